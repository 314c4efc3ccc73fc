// ParseUnit.h - Has Clang parse one unit, with some of its files edited in memory.
#pragma once

#include "cut/parse/ParseSetup.h"
#include "cut/parse/UnitMeaning.h"
#include "cut/patch/EditFile.h"

namespace incmap::inline cut {

using EditedFiles = std::map<const SourceFile*, EditedFile>;

/// Whatever keeps Clang from finishing, a crash included, is an error among the complaints.
UnitMeaning parseUnit(const std::string& source, const ParseSetup& setup, const EditedFiles& edits,
                      FileCache& files);

} // namespace incmap::inline cut
