// Sections.h - Whether the label of a \cond or \if command is enabled.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline doxygen {

/// A label may be an expression with `!`, `&&`, `||` and parentheses. Whatever follows a whole
/// expression is ignored, so `internal stuff` is judged by its first word.
bool enablesSection(std::string_view label, const std::vector<std::string>& enabledSections);

} // namespace incmap::inline doxygen
