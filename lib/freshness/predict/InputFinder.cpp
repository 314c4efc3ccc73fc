#include "freshness/predict/InputFinder.h"

namespace incmap::inline freshness {
namespace {

std::vector<FileMatcher::Candidate> candidatesIn(const IncludeLists& lists) {
  std::vector<FileMatcher::Candidate> candidates;
  candidates.reserve(lists.files.size());
  for (const InputFile& file : lists.files)
    candidates.push_back({file.path, file.displayPath, file.uniqueName});
  return candidates;
}

} // namespace

InputFinder::InputFinder(const IncludeLists& lists, const std::string& root)
    : root_(root), matcher_(candidatesIn(lists), root, /*caseSensitive=*/true) {
  for (const DocFileId file : lists.files.ids())
    byPage_.try_emplace(lists.files[file].page, file);
}

DocFileId InputFinder::find(const IndexedFile& file) const {
  const auto known = byPage_.find(file.page);
  const DocFileId owner = known != byPage_.end() ? known->second : noId;
  if (file.title.empty() || file.external ||
      (owner != noId && canDisplay(file.title, matcher_.pathOf(owner.index()), root_)))
    return owner;
  const std::vector<size_t> matches = matcher_.match(file);
  return matches.size() == 1 ? DocFileId(matches.front()) : owner;
}

} // namespace incmap::inline freshness
