#include "doxygen/output/PublishedGraph.h"

#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <map>

namespace incmap::inline doxygen {
namespace {

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        llvm::tryGetHexFromNibbles(text[i + 1], text[i + 2], byte)) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

/// What CREATE_SUBDIRS puts before a page's name, such as `../../d2/d62/`.
bool isOwnFolder(std::string_view folder) {
  if (folder.starts_with("../../"))
    folder.remove_prefix(6);
  return folder.empty() || (folder.size() == 7 && folder[0] == 'd' && folder.substr(2, 2) == "/d");
}

} // namespace

PageLink parseLink(std::string_view written, StringStore& strings) {
  PageLink link;
  // Links in SVG have no marker and seldom a folder, and a forward search is much the quicker.
  const size_t marker = contains(written, "$") ? written.rfind('$') : std::string_view::npos;
  link.marked = marker == 0;
  link.href = strings.keep(written.substr(marker + 1));
  const std::string_view path = link.href.substr(0, link.href.find('#'));
  const std::string_view name = contains(path, "/") ? nameOf(path) : path;
  link.page = name.substr(0, name.find('.'));
  if (contains(link.page, "%"))
    link.page = strings.keep(percentDecoded(link.page));
  link.external = (marker != std::string_view::npos && marker > 0) ||
                  !isOwnFolder(path.substr(0, path.size() - name.size()));
  return link;
}

std::string pageOfLink(std::string_view written) {
  StringStore strings;
  return std::string(parseLink(written, strings).page);
}

std::optional<bool> PublishedGraph::isCut() const {
  if (labelled)
    return std::ranges::any_of(nodes, &PublishedNode::cut);
  // Since 1.9.7 ids count the nodes of the whole graph, so a gap is a node that was cut.
  if (evidence == Evidence::Edges &&
      std::ranges::any_of(nodes, [&](const PublishedNode& node) { return node.id > nodes.size(); }))
    return true;
  return std::nullopt;
}

bool mayBeCutOff(const PublishedGraph& graph, GraphLimits limits, bool limitsAreGuessed,
                 bool expectedCut) {
  const bool countTells = graph.evidence != Evidence::Links && !limitsAreGuessed;
  return graph.isCut().value_or(limits.maxDepth != 0 || graph.nodes.size() >= limits.maxNodes ||
                                (!countTells && expectedCut));
}

bool indexEdges(PublishedGraph& graph) {
  llvm::DenseMap<uint64_t, NodeIndex> indices(static_cast<unsigned>(graph.nodes.size()));
  for (NodeIndex index = 0; index < graph.nodes.size(); ++index)
    indices[graph.nodes[index].id] = index;
  const auto indexOf = [&](uint32_t id) {
    const auto found = indices.find(id);
    return found != indices.end() ? found->second : noNode;
  };
  for (Edge& edge : graph.edges)
    edge = {indexOf(edge.first), indexOf(edge.second)};
  return std::erase_if(graph.edges, [](const Edge& edge) {
           return edge.first == noNode || edge.second == noNode;
         }) == 0;
}

// Graphviz writes the areas sorted by lowest-numbered parent, then by id. So that parent rises at
// every drop in id, and is below the node's own id. Where the two bounds meet, the edge is proven.
std::vector<Edge> provenEdges(const PublishedGraph& graph) {
  const std::vector<PublishedNode>& nodes = graph.nodes;
  if (graph.evidence != Evidence::Nodes || graph.partial || !graph.hasRoot())
    return {};
  const auto dropsAt = [&](size_t i) { return i < nodes.size() && nodes[i].id < nodes[i - 1].id; };
  std::vector<int64_t> highest(nodes.size() + 1, noNode);
  for (size_t i = nodes.size(); i-- > 1;)
    highest[i] =
        std::min<int64_t>(int64_t{nodes[i].id} - 1, highest[i + 1] - (dropsAt(i + 1) ? 1 : 0));

  PublishedGraph proven = graph;
  unsigned lowest = 1;
  for (size_t i = 1; i < nodes.size(); ++i) {
    lowest += dropsAt(i) ? 1U : 0U;
    if (lowest == highest[i])
      proven.edges.emplace_back(lowest, nodes[i].id);
  }
  indexEdges(proven);
  return proven.edges;
}

std::vector<LikelyParent> likelyParents(const PublishedGraph& graph) {
  const std::vector<PublishedNode>& nodes = graph.nodes;
  if (graph.evidence != Evidence::Nodes || graph.partial || !graph.hasRoot())
    return {};
  std::map<unsigned, NodeIndex> linked{{1, 0}}; // By number.
  for (NodeIndex at = 1; at < nodes.size(); ++at)
    if (!nodes[at].link.href.empty())
      linked.emplace(nodes[at].id, at);
  // Areas are sorted by their parents' numbers, and where the areas' own numbers drop, that rises.
  std::vector<LikelyParent> parents(nodes.size());
  unsigned bound = noNode;
  for (size_t at = nodes.size(); at-- > 1;) {
    bound = std::max(std::min(bound, nodes[at].id - 1), 1U);
    auto parent = std::prev(linked.upper_bound(bound));
    // Only an include that closes a cycle points upwards, and no node is first reached by one.
    while (parent != linked.begin() && nodes[parent->second].top > nodes[at].top)
      --parent;
    parents[at].node = parent->second;
    bound = parent->first - (nodes[at].id < nodes[at - 1].id ? 1 : 0);
  }
  for (const auto& [from, to] : provenEdges(graph))
    parents[to] = {from, true};
  return parents;
}

} // namespace incmap::inline doxygen
