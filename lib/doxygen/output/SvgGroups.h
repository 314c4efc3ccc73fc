// SvgGroups.h - A shortcut through the bulk of an SVG: its nodes and edges, as long as they are
// laid out exactly as Graphviz writes them. It spares building a tree of them.
#pragma once

#include "doxygen/output/PublishedGraph.h"

namespace incmap {

/// Moves the first run of such groups from `svg` to the picture, with edges between node ids.
/// Whatever it does not recognise stays in the text.
void takePlainGroups(std::string& svg, PublishedGraph& graph);

/// The outline of a node whose children are not all drawn.
constexpr bool isCutColour(std::string_view stroke) {
  return stroke == "red" || stroke == "#ff0000";
}

} // namespace incmap
