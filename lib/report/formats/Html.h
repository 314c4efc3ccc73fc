// Html.h - The parts of the HTML report that more than one of its files needs.
#pragma once

#include "freshness/DocsFindings.h"

namespace incmap {

/// Safe in an element and in a quoted attribute.
std::string htmlText(std::string_view text);

/// A figure of the published graph against today's, laid out by Graphviz. Without `dot` on the
/// PATH, or without `mayDraw`, the same changes as a list.
std::string htmlFigure(const Excerpt& excerpt, size_t number, bool mayDraw);

extern const std::string_view reportStyle;
extern const std::string_view reportScript;

} // namespace incmap
