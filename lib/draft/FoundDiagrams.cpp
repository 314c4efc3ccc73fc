#include "draft/FoundDiagrams.h"

#include "diagram/Diagram.h"
#include "diagram/Embedded.h"
#include "doxygen/output/HtmlFolder.h"
#include "draft/Vocabulary.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace incmap::inline draft {
namespace {

bool isDrawing(std::string_view path) {
  return isOneOf(lowerCase(extensionOf(path)), {"dot", "gv", "mmd", "mermaid"});
}

/// Leaves out what builds and Doxygen wrote.
std::vector<std::string> documentsIn(const Survey& survey, const std::string& root,
                                     const SourceTree& tree) {
  std::vector<std::string> documents;
  for (std::vector<std::string> folders{""}; !folders.empty();) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    for (const FolderEntry& entry : tree.listFolder(joinPath(root, folder)).entries) {
      std::string path = joinPath(folder, entry.name);
      if (entry.isSymlink || entry.name.starts_with('.'))
        continue;
      if (entry.kind == PathKind::Folder && !namesIgnoredCode(entry.name) &&
          !llvm::is_contained(survey.buildFolders, path) &&
          !isHtmlFolder(joinPath(root, path), tree))
        folders.push_back(std::move(path));
      else if (entry.kind == PathKind::File &&
               (isDrawing(path) ||
                isOneOf(lowerCase(extensionOf(path)), {"md", "markdown", "dox"})))
        documents.push_back(std::move(path));
    }
  }
  std::ranges::sort(documents);
  return documents;
}

/// What picks each of the document's diagrams.
std::set<std::string> headingsIn(const std::string& text, const std::string& path) {
  if (isDrawing(path))
    return {""};
  const std::vector<DiagramBlock> blocks = findDiagramBlocks(replaceAll(text, "\r", ""), path);
  std::set<std::string> headings;
  for (const DiagramBlock& block : blocks)
    headings.insert(blocks.size() == 1 || block.anchors.empty() ? "" : block.anchors.back());
  return headings;
}

/// A document that cannot be read is no loss to a draft, and a rule that names it says why.
template <typename Read>
auto orNothing(const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const InputError&) {
    return {};
  }
}

} // namespace

std::vector<FoundDiagram> findDiagrams(const std::vector<std::string>& components,
                                       const Survey& survey, const std::string& root,
                                       const SourceTree& tree) {
  constexpr size_t most = 3;
  const std::set<std::string> names(components.begin(), components.end());
  const auto isKnown = [&](const Diagram::Node& node) {
    return !node.isBox && (names.contains(node.id) || names.contains(node.label));
  };
  std::vector<FoundDiagram> found;
  for (const std::string& path : documentsIn(survey, root, tree)) {
    const std::string text = orNothing(
        [&] { return std::string(tree.readText(joinPath(root, path), limits::settingsBytes)); });
    for (const std::string& heading : orNothing([&] { return headingsIn(text, path); }))
      if (const Diagram read = orNothing([&] { return readDiagram(text, heading, path); });
          !read.arrows.empty())
        found.push_back(
            {heading.empty() ? path : fmt::format("{}#{}", path, heading),
             static_cast<size_t>(std::ranges::count(read.nodes, false, &Diagram::Node::isBox)),
             static_cast<size_t>(std::ranges::count_if(read.nodes, isKnown))});
  }
  std::ranges::stable_sort(found, std::greater(), &FoundDiagram::known);
  while (found.size() > most || (found.size() > 1 && found.back().known < 2))
    found.pop_back();
  return found;
}

} // namespace incmap::inline draft
