// SvgGroups.h - A shortcut through the bulk of an SVG: its nodes and edges, as long as they are
// laid out exactly as Graphviz writes them.
//
// Large docs hold hundreds of megabytes of SVG, and building an XML tree of it all makes their
// check about 40% slower. Whatever this does not recognise goes to the XML parser, and a test holds
// the two ways to the same graph.
#pragma once

#include "doxygen/output/PublishedGraph.h"

namespace incmap::inline doxygen {

/// Adds the first run of such groups to the graph, with edges between node ids. Returns the rest of
/// the text.
std::string takePlainGroups(std::string_view svg, PublishedGraph& graph);

/// The outline of a node whose children are not all drawn.
constexpr bool isCutColour(std::string_view stroke) {
  return stroke == "red" || stroke == "#ff0000";
}

} // namespace incmap::inline doxygen
