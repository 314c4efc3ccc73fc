// InferredInputs.h - Without a Doxyfile, the inputs are the files that the docs name.
//
// FileMatcher gives each name its candidates. Where that leaves several, the other names help: no
// file has two pages, and all titles lost the same leading folders.
#pragma once

#include "doxygen/config/Settings.h"
#include "doxygen/model/IncludeLists.h"
#include "doxygen/output/FileIndex.h"

namespace incmap::inline freshness {

/// `paths` are all files under the root, relative to it. Returns inputs in parsing order, with the
/// docs' own page names. If a name still fits several files, each of them is there as ambiguous.
std::vector<InputFile> inferInputs(const std::vector<std::string>& paths, const Settings& settings,
                                   const FileIndex& index, const std::string& root);

} // namespace incmap::inline freshness
