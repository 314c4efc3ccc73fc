// PublishedGraph.h - One graph that Doxygen published, as far as the file that holds it tells.
//
// The same graph may come as SVG, as dot text or as a map, which is the list of clickable areas
// that goes with a picture. They tell very different amounts, from every edge and label down to a
// bare list of links. One type holds them all, and its Evidence says what may be concluded from it.
#pragma once

#include "doxygen/config/PageNames.h"
#include "support/StringStore.h"

#include <vector>

namespace incmap::inline doxygen {

/// From the poorest to the richest.
enum class Evidence : uint8_t {
  Page,  // A file page's list of direct includes.
  Links, // A map before 1.8.15: the linked nodes only.
  Nodes, // A map before 1.9.7: every node, nameless unless linked, in a telling order.
  Edges, // A later map, SVG or dot text.
};

constexpr std::string_view toString(Evidence evidence) {
  constexpr std::array<std::string_view, 4> names{"page", "links", "nodes", "edges"};
  return names[static_cast<size_t>(evidence)];
}

/// Where a node or an entry of an include list leads.
struct PageLink {
  std::string_view href; // As written, without Doxygen's `$` marker. Empty if there is no link.
  std::string_view page; // Its bare name, with any _source suffix.
  bool external = false; // Into other docs, through a tag file.
  bool marked = false;   // It was written with the marker.
};

PageLink parseLink(std::string_view written, StringStore& strings);
std::string pageOfLink(std::string_view written);

struct PublishedNode {
  unsigned id = 0;
  PageLink link;
  std::string_view label; // Empty in a map.
  bool cut = false;       // Drawn red.
  unsigned top = 0;       // In the picture; only from a map.
};

struct PublishedGraph {
  std::string name;  // The file name that Doxygen gave it, without extension, if that is known.
  std::string title; // The root's display path.
  std::optional<Direction> direction;
  Evidence evidence = Evidence::Edges;
  bool labelled = false;            // SVG and dot text; they also show which nodes are cut.
  bool partial = false;             // A side of a diff that leaves out unchanged lines.
  std::vector<PublishedNode> nodes; // In the file's order, which has the root first if at all.
  std::vector<Edge> edges;
  StringStore strings; // Of the links and labels.

  bool hasRoot() const { return !nodes.empty() && nodes.front().id == 1; }
  /// Empty if the file does not show it.
  std::optional<bool> isCut() const;
};

/// Whether Doxygen may have left nodes out of the graph, so that an absent node proves nothing.
/// Most maps do not show it, and then only a depth limit or a full count of nodes suggests it.
/// That count says nothing if the map hides unlinked nodes or the limits are a guess;
/// `expectedCut`, which tells whether our own drawing overflows the limits, then decides.
bool mayBeCutOff(const PublishedGraph& graph, GraphLimits limits, bool limitsAreGuessed,
                 bool expectedCut);

/// Turns edges between node ids into edges between indices. False if one names no node.
bool indexEdges(PublishedGraph& graph);

constexpr std::string_view damageRemedy = "restore the file or run incmap refresh";

// Each reader takes decoded text and throws InputError, naming `path`, unless it holds a whole
// graph.
PublishedGraph readMap(std::string_view text, const std::string& path);
PublishedGraph readSvg(std::string_view text, const std::string& path);
PublishedGraph readDot(std::string_view text, const std::string& path);

struct LikelyParent {
  NodeIndex node = 0;
  bool isProven = false;
};

/// For each node of a node-only map, the likeliest of its includers: the last linked node that the
/// map's order allows and that is drawn above it. Empty for any other graph.
std::vector<LikelyParent> likelyParents(const PublishedGraph& graph);

/// The edges that the order of a node-only map proves, as indices. Most edges cannot be proven.
std::vector<Edge> provenEdges(const PublishedGraph& graph);

} // namespace incmap::inline doxygen
