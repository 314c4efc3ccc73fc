#include "scan/preprocess/HeaderLookup.h"

#include "support/Path.h"

namespace incmap {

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
}

FoundHeader HeaderLookup::find(PooledString name, bool angled, const PathEntry& beside) {
  if (!angled || isAbsolute(name.text()))
    if (const PathEntry* entry = lookIn(beside, name))
      return {entry};
  return search(name, angled ? firstAngled_ : 0);
}

FoundHeader HeaderLookup::findNext(PooledString name, bool angled, const PathEntry& beside,
                                   int after) {
  if (after < 0 || isAbsolute(name.text()))
    return find(name, angled, beside);
  return search(name, static_cast<unsigned>(after) + 1);
}

FoundHeader HeaderLookup::search(PooledString name, unsigned start) {
  const auto [known, isNew] = searches_.try_emplace({name.id(), start});
  for (unsigned i = start; isNew && i < folders_.size(); ++i)
    if (const PathEntry* entry = lookIn(*folders_[i], name))
      return known->second = {entry, static_cast<int>(i)};
  return known->second;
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

} // namespace incmap
