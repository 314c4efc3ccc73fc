#include "doxygen/output/FileIndex.h"

#include "doxygen/config/ForeignPaths.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringMap.h>

namespace incmap::inline doxygen {
namespace {

IndexedFile& addFile(FileIndex& index, std::string_view link) {
  const std::string_view page = withoutSourceSuffix(link);
  auto known = index.byPage.find(page);
  if (known == index.byPage.end())
    known = index.byPage.emplace(page, IndexedFile{std::string(page)}).first;
  (isListingPage(link) ? known->second.listed : known->second.documented) = true;
  return known->second;
}

/// `byLink` spares searching the ordered map for each of a great many nodes.
void addNodes(FileIndex& index, const PublishedGraph& content,
              llvm::StringMap<IndexedFile*>& byLink) {
  for (const PublishedNode& node : content.nodes) {
    if (node.link.page.empty())
      continue;
    IndexedFile*& known = byLink[node.link.page];
    if (known == nullptr) {
      known = &addFile(index, node.link.page);
      (isListingPage(node.link.page) ? known->graphsLinkListing : known->graphsLinkPage) = true;
    }
    IndexedFile& linked = *known;
    if (linked.title.empty()) {
      linked.external = node.link.external;
      linked.title = content.direction == Direction::IncludedBy ? node.label : "";
    }
  }
}

} // namespace

std::string IndexedFile::baseName() const {
  return std::string(
      nameOf(title.empty() ? decodePageName(page).name : replaceAll(title, "\\", "/")));
}

std::string IndexedFile::uniqueName() const {
  return isShortName(page) || isHashedName(page) ? heading : decodePageName(page).name;
}

std::optional<bool> IndexedFile::isExcludedAsSymbol() const {
  return documented && graphsLinkPage != graphsLinkListing ? std::optional(graphsLinkListing)
                                                           : std::nullopt;
}

FileIndex indexFiles(const PublishedDocs& docs) {
  FileIndex index;
  index.isWhole = docs.whole;
  std::map<std::string_view, std::string_view> pageShowing;
  for (const auto& [name, page] : docs.pages) {
    if (page.leftover)
      continue;
    IndexedFile& described = addFile(index, name);
    described.title = page.content.title;
    described.heading = page.content.heading;
    for (const auto& [graph, direction] : page.content.graphs)
      pageShowing[graph] = name;
  }

  llvm::StringMap<IndexedFile*> byLink;
  for (const GraphFiles& graph : docs.graphs) {
    const PublishedGraph& content = graph.content;
    const auto shown = pageShowing.find(content.name);
    const std::string owner(shown != pageShowing.end() ? shown->second
                                                       : pageOfGraphName(content.name));
    const auto page = docs.pages.find(owner);
    const bool hasSoundPage = page != docs.pages.end() && page->second.defect.empty();
    const bool isLeftover =
        shown == pageShowing.end() &&
        ((page != docs.pages.end() && page->second.leftover) ||
         (!pageShowing.empty() && (hasSoundPage || (owner.empty() && docs.whole))));
    index.ownerOf.push_back(owner);
    index.isLeftover.push_back(isLeftover);
    if (isLeftover)
      continue;
    if (!owner.empty()) {
      IndexedFile& root = addFile(index, owner);
      root.external = false;
      root.title = content.title.empty() ? root.title : content.title;
    }
    addNodes(index, content, byLink);
  }

  for (const auto& [name, page] : docs.pages)
    for (const PageInclude& include : page.content.includes)
      if (!page.leftover && !include.link.page.empty() &&
          !index.byPage.contains(withoutSourceSuffix(include.link.page))) {
        IndexedFile& linked = addFile(index, withoutSourceSuffix(include.link.page));
        linked.external = include.link.external;
      }
  return index;
}

IndexedDocs::IndexedDocs(PublishedDocs docs, const std::string& root, const SourceTree& tree)
    : PublishedDocs(std::move(docs)), index(indexFiles(*this)), root_(root) {
  constexpr size_t enoughToTell = 200;
  std::vector<std::string> absolute;
  for (const auto& [page, file] : index.byPage)
    if (!file.external && isAbsoluteAnywhere(file.title) && absolute.size() < enoughToTell)
      absolute.push_back(file.title);
  formerRoot_ = findFormerRoot(absolute, root, tree);
  for (auto& [page, file] : index.byPage)
    file.title = localTitle(file.title);
}

std::string IndexedDocs::localTitle(std::string_view title) const {
  return movedPath(title, formerRoot_, root_);
}

} // namespace incmap::inline doxygen
