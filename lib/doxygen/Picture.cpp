#include "doxygen/Picture.h"

#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap {
namespace {

std::string percentDecoded(std::string_view text) {
  if (!contains(text, "%"))
    return std::string(text);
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

PageLink parseLink(std::string_view written) {
  PageLink link;
  const size_t marker = written.rfind('$');
  link.href = written.substr(marker + 1);
  const std::string_view path = std::string_view(link.href).substr(0, link.href.find('#'));
  const std::string_view name = nameOf(path);
  link.page = percentDecoded(name.substr(0, name.find('.')));
  link.external = (marker != std::string_view::npos && marker > 0) ||
                  !isOwnFolder(path.substr(0, path.size() - name.size()));
  return link;
}

std::optional<bool> Picture::isCut() const {
  if (labelled)
    return std::ranges::any_of(nodes, &PictureNode::cut);
  // Since 1.9.7 ids count the nodes of the whole graph, so a gap is a node that was cut.
  if (evidence == Evidence::Edges &&
      std::ranges::any_of(nodes, [&](const PictureNode& node) { return node.id > nodes.size(); }))
    return true;
  return std::nullopt;
}

bool indexEdges(Picture& picture) {
  llvm::DenseMap<uint64_t, uint32_t> indices;
  for (uint32_t index = 0; index < picture.nodes.size(); ++index)
    indices[picture.nodes[index].id] = index;
  const size_t written = picture.edges.size();
  std::erase_if(picture.edges, [&](const Edge& edge) {
    return indices.count(edge.first) == 0 || indices.count(edge.second) == 0;
  });
  for (Edge& edge : picture.edges)
    edge = {indices[edge.first], indices[edge.second]};
  return picture.edges.size() == written;
}

// Graphviz writes the areas sorted by lowest-numbered parent, then by id. So that parent rises at
// every drop in id, and is below the node's own id. Where the two bounds meet, the edge is proven.
std::vector<Edge> provenEdges(const Picture& picture) {
  const std::vector<PictureNode>& nodes = picture.nodes;
  if (picture.evidence != Evidence::Nodes || picture.partial || !picture.hasRoot())
    return {};
  const auto dropsAt = [&](size_t i) { return i < nodes.size() && nodes[i].id < nodes[i - 1].id; };
  std::vector<int64_t> highest(nodes.size() + 1, noId);
  for (size_t i = nodes.size(); i-- > 1;)
    highest[i] =
        std::min<int64_t>(int64_t{nodes[i].id} - 1, highest[i + 1] - (dropsAt(i + 1) ? 1 : 0));

  Picture proven = picture;
  unsigned lowest = 1;
  for (size_t i = 1; i < nodes.size(); ++i) {
    lowest += dropsAt(i) ? 1U : 0U;
    if (lowest == highest[i])
      proven.edges.emplace_back(lowest, nodes[i].id);
  }
  indexEdges(proven);
  return proven.edges;
}

} // namespace incmap
