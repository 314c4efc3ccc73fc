// ComputedNames.h - The headers that a computed include may name, such as `#include
// QUOTE(DIR/x.h)`.
//
// It tries each combination of the definitions that it is given, whatever their conditions. So it
// finds candidates only, and the search for latent chains decides which of them a build can reach.
#pragma once

#include "source/Directives.h"

#include <llvm/ADT/StringMap.h>

#include <set>

namespace incmap::inline scan {

/// The #define lines of each macro, each from its name on. The likeliest come first.
using Definitions = llvm::StringMap<std::vector<std::string_view>>;

void addDefinitions(const LexedFile& file, Definitions& definitions);

/// Each with its quotes or brackets.
std::set<std::string> headerNamesOf(std::string_view operand, const Definitions& definitions);

} // namespace incmap::inline scan
