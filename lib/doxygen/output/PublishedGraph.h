// GraphFiles.h - One published graph, as far as the file that holds it tells.
#pragma once

#include "doxygen/model/DrawGraph.h"
#include "support/StringStore.h"

namespace incmap {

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
};

PageLink parseLink(std::string_view written, StringStore& strings);
std::string pageOfLink(std::string_view written);

struct PublishedNode {
  unsigned id = 0;
  PageLink link;
  std::string_view label; // Empty in a map.
  bool cut = false;       // Drawn red.
};

struct PublishedGraph {
  std::string name;  // The file name that Doxygen gave it, without extension, if that is known.
  std::string title; // The root's display path.
  std::optional<Direction> direction;
  Evidence evidence = Evidence::Edges;
  bool labelled = false;            // SVG and dot text; they also show which nodes are cut.
  bool partial = false;             // A side of a diff that leaves out unchanged lines.
  std::vector<PublishedNode> nodes; // In the file's order, which has the root first if at all.
  std::vector<Edge> edges;          // Indices into the nodes.
  StringStore strings;              // Of the links and labels.

  bool hasRoot() const { return !nodes.empty() && nodes.front().id == 1; }
  /// Empty if the file does not show it.
  std::optional<bool> isCut() const;
};

/// Turns edges between node ids into edges between indices. False if one names no node.
bool indexEdges(PublishedGraph& graph);

constexpr std::string_view damageRemedy = "restore the file or run Doxygen again";

// Each reader takes decoded text and throws InputError, naming `path`, unless it holds a whole
// graph.
PublishedGraph readMap(std::string_view text, const std::string& path);
PublishedGraph readSvg(std::string text, const std::string& path);
PublishedGraph readDot(std::string_view text, const std::string& path);

/// The edges that the order of a node-only map proves, as indices. Most edges cannot be proven.
std::vector<Edge> provenEdges(const PublishedGraph& graph);

} // namespace incmap
