#include "scan/preprocess/HeaderLookup.h"

#include "support/Collections.h"
#include "support/Path.h"

#include <numeric>

namespace incmap::inline scan {

const SourceFile* findOnPath(std::string_view name, bool angled, std::string_view beside,
                             const SearchPath& path, FileCache& files) {
  const auto lookIn = [&](std::string_view folder) {
    return files.probe(joinPath(joinPath(files.root(), folder), name)).file;
  };
  const SourceFile* found = angled ? nullptr : lookIn(beside);
  for (size_t at = angled ? path.firstAngled : 0; found == nullptr && at < path.folders.size();
       ++at)
    found = lookIn(path.folders[at]);
  return found;
}

void HeaderLookup::use(const std::vector<const PathEntry*>& folders, unsigned firstAngled,
                       PathRules rules) {
  constexpr size_t maxEntries = 500'000;
  firstAngled_ = firstAngled;
  if (folders == folders_ && rules == rules_)
    return;
  folders_ = folders;
  searches_.clear();
  if (entries_.size() > maxEntries || rules != rules_)
    entries_.clear();
  rules_ = rules;

  places_.clear();
  unlisted_.clear();
  for (unsigned place = 0; place < folders_.size(); ++place) {
    if (files_.folders().add(*folders_[place]))
      places_.emplace_back(folders_[place], place);
    else
      unlisted_.push_back(place);
  }
  std::ranges::sort(places_);
}

FoundHeader HeaderLookup::find(PooledString name, bool angled, const PathEntry& beside) {
  if (!angled || isAbsolute(name.text()))
    if (const PathEntry* entry = lookIn(beside, name))
      return {entry};
  return search(name, angled ? firstAngled_ : 0);
}

FoundHeader HeaderLookup::findNext(PooledString name, bool angled, const PathEntry& beside,
                                   int start) {
  if (start < 0 || isAbsolute(name.text()))
    return find(name, angled, beside);
  return search(name, static_cast<unsigned>(start));
}

FoundHeader HeaderLookup::search(PooledString name, unsigned start) {
  const auto [known, isNew] = searches_.try_emplace({name.id(), start});
  if (isNew)
    for (const unsigned place : placesToTry(name))
      if (const PathEntry* entry = place >= start ? lookIn(*folders_[place], name) : nullptr)
        return known->second = {entry, static_cast<int>(place)};
  return known->second;
}

const std::vector<unsigned>& HeaderLookup::placesToTry(PooledString name) {
  const std::optional<FolderIndex::Folders> holders =
      files_.folders().mayHold(name.text(), folders_.size());
  if (!holders) {
    toTry_.resize(folders_.size());
    std::iota(toTry_.begin(), toTry_.end(), 0U);
    return toTry_;
  }
  toTry_ = unlisted_;
  for (const PathEntry* folder : *holders)
    for (const Place& place : std::ranges::equal_range(places_, folder, {}, &Place::first))
      toTry_.push_back(place.second);
  std::ranges::sort(toTry_);
  return toTry_;
}

const PathEntry* HeaderLookup::lookIn(const PathEntry& folder, PooledString name) {
  const auto [known, isNew] = entries_.try_emplace({&folder, name.id()}, nullptr);
  if (isNew) {
    const PathEntry& entry = files_.probe(folder, name.text(), rules_);
    if (entry.kind != PathKind::Absent && entry.kind != PathKind::Folder)
      known->second = &entry;
  }
  return known->second;
}

} // namespace incmap::inline scan
