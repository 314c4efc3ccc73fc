#include "freshness/predict/NumberedPages.h"

#include "freshness/predict/InputFinder.h"
#include "support/Collections.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

/// How many spellings only one of the two lists has.
size_t distance(const InputFile& file, const PublishedDocs& docs, const std::string& page) {
  std::vector<std::string> today;
  std::vector<std::string> listed;
  std::ranges::transform(file.includes, std::back_inserter(today), &ListEntry::spelling);
  if (const auto published = docs.pages.find(page); published != docs.pages.end())
    std::ranges::transform(published->second.content.includes, std::back_inserter(listed),
                           &PageInclude::spelling);
  sortUnique(today);
  sortUnique(listed);
  return without(today, listed).size() + without(listed, today).size();
}

/// For pages that all bear one title and heading. Among equals, the numbers follow the files'
/// order.
void pairByLists(IncludeLists& lists, const PublishedDocs& docs, const std::string& title,
                 const std::vector<std::string>& pages) {
  std::vector<std::tuple<size_t, DocFileId, std::string>> pairs;
  const auto awaitsNumber = [](const InputFile& file) {
    return !file.isExternal() && !isShortName(file.page) && (file.documented || file.listed);
  };
  for (const DocFileId index : lists.files.ids())
    if (const InputFile& file = lists.files[index]; file.displayPath == title && awaitsNumber(file))
      for (const std::string& page : pages)
        pairs.emplace_back(distance(file, docs, page), index, page);
  std::ranges::sort(pairs);
  std::set<std::string> taken;
  for (const auto& [unlikeness, index, page] : pairs)
    if (!isShortName(lists.files[index].page) && taken.insert(page).second)
      lists.files[index].page = page;
}

} // namespace

void adoptNumberedPages(IncludeLists& lists, const IndexedDocs& docs, const std::string& root) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> byNames;
  for (const auto& [page, named] : docs.index.byPage)
    if (isShortName(page) && !named.external && !named.title.empty())
      byNames[{named.title, named.heading}].push_back(page);
  if (byNames.empty())
    return;
  const InputFinder finder(lists, root);
  for (const auto& [names, pages] : byNames)
    if (const DocFileId file = finder.find(docs.index.byPage.at(pages.front()));
        file != noId && pages.size() == 1)
      lists.files[file].page = pages.front();
  for (const auto& [names, pages] : byNames)
    if (pages.size() > 1)
      pairByLists(lists, docs, names.first, pages);
}

} // namespace incmap::inline freshness
