#include "doxygen/output/GraphFile.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

std::string graphNameIn(std::string_view path) {
  std::string_view name = nameOf(path);
  name = name.substr(0, name.find('.'));
  return std::string(name.ends_with("_org") ? name.substr(0, name.size() - 4) : name);
}

/// A page saved from a browser may have the file's path above the graph.
std::string_view titleLineOf(std::string_view text) {
  for (const std::string_view line :
       split(text.substr(0, std::min(text.find('<'), size_t{4096})), '\n'))
    if (const size_t at = line.find("__incl."); at != std::string_view::npos)
      return line.substr(line.find_last_of(" \t\\|", at) + 1);
  return {};
}

} // namespace

PublishedGraph readGraph(std::string_view text, const std::string& path) {
  const std::string_view titleLine = titleLineOf(text);
  const std::string name = graphNameIn(titleLine.empty() ? path : titleLine);
  const std::string_view head = text.substr(0, 1 << 16);
  const std::string_view extension = extensionOf(path);
  PublishedGraph graph;
  if (extension == "svg" || (extension != "map" && contains(head, "<svg")))
    graph = readSvg(text, path);
  else if (extension == "dot" || (extension != "map" && contains(head, "digraph \"")))
    graph = readDot(text, path);
  else
    graph = readMap(text, path);
  graph.name = name;
  if (const std::optional<Direction> named = directionOfGraphName(name))
    graph.direction = named;
  return graph;
}

std::vector<PublishedGraph> readGraphFile(const std::string& path, const SourceTree& tree) {
  const FileContent text = tree.readText(path, limits::docsFileBytes);
  if (!isPatch(text))
    return {readGraph(text, path)};
  std::vector<PublishedGraph> graphs;
  for (PatchedGraph& change : readPatch(text, path).changes)
    for (std::optional<PublishedGraph>* side : {&change.before, &change.after})
      if (*side)
        graphs.push_back(std::move(**side));
  return graphs;
}

bool isIncludeGraph(const PublishedGraph& graph) {
  return directionOfGraphName(graph.name) || isCFamilyFile(graph.title);
}

} // namespace incmap::inline doxygen
