#include "freshness/predict/NumberedPages.h"

#include "freshness/predict/Predict.h"
#include "support/Collections.h"

#include <algorithm>

namespace incmap {
namespace {

/// How many spellings only one of the two lists has.
size_t distance(const InputFile& file, const PublishedDocs& docs, const std::string& page) {
  std::vector<std::string> today;
  std::vector<std::string> listed;
  std::ranges::transform(file.includes, std::back_inserter(today), &PredictedInclude::spelling);
  if (const auto published = docs.pages.find(page); published != docs.pages.end())
    std::ranges::transform(published->second.content.includes, std::back_inserter(listed),
                           &ListedInclude::spelling);
  sortUnique(today);
  sortUnique(listed);
  return without(today, listed).size() + without(listed, today).size();
}

/// For pages that all bear one title and heading. Among equals, the numbers follow the files'
/// order.
void pairByLists(IncludeLists& model, const PublishedDocs& docs, const std::string& title,
                 const std::vector<std::string>& pages) {
  std::vector<std::tuple<size_t, uint32_t, std::string>> pairs;
  for (uint32_t index = 0; index < model.files.size(); ++index)
    if (const InputFile& file = model.files[index]; file.displayPath == title &&
                                                    !file.isExternal() && !isShortName(file.page) &&
                                                    (file.documented || file.listed))
      for (const std::string& page : pages)
        pairs.emplace_back(distance(file, docs, page), index, page);
  std::ranges::sort(pairs);
  std::set<std::string> taken;
  for (const auto& [unlikeness, index, page] : pairs)
    if (!isShortName(model.files[index].page) && taken.insert(page).second)
      model.files[index].page = page;
}

} // namespace

void adoptNumberedPages(IncludeLists& model, const PublishedDocs& docs, const FileIndex& mentions,
                        const std::string& root) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> byNames;
  for (const auto& [page, mention] : mentions.byPage)
    if (isShortName(page) && !mention.external && !mention.title.empty())
      byNames[{mention.title, mention.heading}].push_back(page);
  if (byNames.empty())
    return;
  const FileLocator locator(model, root);
  for (const auto& [names, pages] : byNames)
    if (const uint32_t file = locator.locate(pages.front(), mentions.byPage.at(pages.front()));
        file != noId && pages.size() == 1)
      model.files[file].page = pages.front();
  for (const auto& [names, pages] : byNames)
    if (pages.size() > 1)
      pairByLists(model, docs, names.first, pages);
}

} // namespace incmap
