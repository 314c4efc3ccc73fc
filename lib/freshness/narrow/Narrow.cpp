#include "freshness/narrow/Narrow.h"

#include "doxygen/model/Inputs.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap {
namespace {

using Entries = std::vector<ListEntry>;
using Correction = Outcomes::Correction;

/// The entry of the file's published list that stands for today's; null if there is none.
const ListEntry* findPublished(const ListEntry& entry, DocFileId file,
                               const PublishedLists& published) {
  const Entries& list = published.lists.files[file].includes;
  const InputFile* target = published.lists.find(entry.target());
  const auto sameSpelling = std::ranges::find(list, entry.spelling, &ListEntry::spelling);
  const auto sameFile = std::ranges::find_if(list, [&](const ListEntry& other) {
    const InputFile* shown = published.lists.find(other.target());
    return shown != nullptr &&
           (llvm::is_contained(entry.outcomes.all(), Outcome::leadingTo(other.target())) ||
            (target != nullptr && shown->page == target->page));
  });
  if (sameSpelling == list.end())
    return sameFile != list.end() ? &*sameFile : nullptr;
  // In a graph, the label of a linked node may be how another file spells it.
  const bool spellingTells =
      published.facts[file].source == ListSource::Page || sameSpelling->target() == noId;
  return spellingTells || sameFile == list.end() ? &*sameSpelling : &*sameFile;
}

/// What a file's published list shows of one of today's entries.
struct Sighting {
  const ListEntry* entry = nullptr;
  bool onPage = false;
  bool mayBeNameless = false; // It was not found, but the map has nodes without names.
};

void narrowTargets(Outcomes& outcomes, const Sighting& seen, const PublishedLists& published) {
  if (!outcomes.hasSeveralTargets() && outcomes.correction != Correction::ToAnyFile)
    return;
  if (seen.mayBeNameless) {
    outcomes.allow({Outcome::Kind::Unlinked});
    return;
  }
  // A page does not link undocumented files, so it cannot choose among those.
  const auto isUndocumented = [&](const Outcome& outcome) {
    return outcome.file != noId && !published.lists.files[outcome.file].documented;
  };
  const bool isUnlinkedOnPage =
      seen.onPage && seen.entry != nullptr && seen.entry->target() == noId;
  const bool staysOpen = isUnlinkedOnPage && outcomes.hasSeveralTargets() &&
                         std::ranges::any_of(outcomes.all(), isUndocumented);
  if (seen.entry != nullptr && !published.isGone(seen.entry->target()))
    outcomes.prefer(seen.entry->target());
  if (!staysOpen)
    outcomes.ruleOutOtherTargets();
}

/// A graph that shows the entry did not leave it out, and no graph leaves out a listed header.
bool mayStillBeLeftOut(const ListEntry& entry, const Outcomes& outcomes, const Sighting& seen,
                       const Settings& settings) {
  return outcomes.target() == noId &&
         (seen.entry != nullptr ? seen.onPage : !isListedHeader(entry.spelling, settings));
}

bool mayBeDrawnWithoutLink(const Outcomes& outcomes, const PublishedLists& published) {
  return outcomes.target() == noId || outcomes.hasSeveralTargets() ||
         !published.lists.files[outcomes.target()].isLinked();
}

/// If a file is named twice and the first time is in doubt, so is its place in the list.
bool hasDoubtfulOrder(const Entries& entries) {
  return std::ranges::any_of(entries, [&](const ListEntry& entry) {
    return entry.outcomes.mayBeUnlisted() &&
           std::ranges::any_of(entries, [&](const ListEntry& other) {
             return &other != &entry && other.namesSameAs(entry);
           });
  });
}

Entries narrowList(Entries entries, DocFileId file, const PublishedLists& published,
                   const Settings& settings) {
  const Entries& shown = published.lists.files[file].includes;
  if (published.facts[file].source == ListSource::Page && hasDoubtfulOrder(entries))
    std::ranges::stable_sort(entries, {}, [&](const ListEntry& entry) {
      const ListEntry* found = findPublished(entry, file, published);
      return found != nullptr ? found - shown.data() : std::ssize(shown);
    });
  Entries kept;
  for (ListEntry& entry : entries) {
    if (std::optional<Outcomes> outcomes = narrowOutcomes(entry, file, published, settings)) {
      entry.outcomes = std::move(*outcomes);
      kept.push_back(std::move(entry));
    }
  }
  return kept;
}

/// Fills a published list with what its source does not show, so that it can be redrawn.
Entries completeList(DocFileId file, const IncludeLists& predicted, const IncludeLists& today,
                     const PublishedLists& published) {
  const Entries& now = today.files[file].includes;
  const PublishedFile& facts = published.facts[file];
  if (facts.source == ListSource::Unknown)
    return facts.isNew ? Entries() : now;

  Entries list = published.lists.files[file].includes;
  const Entries& asPredicted = predicted.files[file].includes;
  for (ListEntry& entry : list)
    if (const auto same = std::ranges::find(asPredicted, entry.target(), &ListEntry::target);
        same != asPredicted.end())
      entry.metAt = same->metAt;
  if (facts.source == ListSource::NamelessMap)
    std::ranges::copy_if(now, std::back_inserter(list), [&](const ListEntry& entry) {
      return entry.target() == noId || !today.files[entry.target()].isLinked();
    });
  // Graphviz writes edges in an order of its own, so today's is the best guess at the old one.
  if (facts.source != ListSource::Page)
    std::ranges::stable_sort(list, {}, [&](const ListEntry& entry) {
      return std::ranges::find_if(now, [&](const auto& other) { return other.namesSameAs(entry); });
    });
  return list;
}

} // namespace

std::optional<Outcomes> narrowOutcomes(const ListEntry& entry, DocFileId file,
                                       const PublishedLists& published, const Settings& settings) {
  const PublishedFile& facts = published.facts[file];
  Sighting seen{findPublished(entry, file, published), facts.source == ListSource::Page};
  seen.mayBeNameless = seen.entry == nullptr && facts.namelessEntries > 0;

  Outcomes outcomes = entry.outcomes;
  if (outcomes.correction != Correction::Never) {
    if (published.hasList(file))
      narrowTargets(outcomes, seen, published);
    if (!mayStillBeLeftOut(entry, outcomes, seen, settings))
      outcomes.ruleOut(Outcome::Kind::LeftOutOfGraphs);
  }
  if (!outcomes.mayBeUnlisted() || !published.hasList(file) ||
      (seen.mayBeNameless && mayBeDrawnWithoutLink(outcomes, published)))
    return outcomes;
  outcomes.ruleOut(Outcome::Kind::NotListed);
  return seen.entry != nullptr ? std::optional(outcomes) : std::nullopt;
}

NarrowedLists narrow(const IncludeLists& predicted, const IndexedDocs& docs,
                     const DoxygenSetup& setup, FileCache& files) {
  PublishedLists published = readPublishedLists(docs, predicted, setup, files);
  IncludeLists today = predicted;
  IdVector<DocFileId, bool> lostAnEntry;
  for (const DocFileId file : predicted.files.ids()) {
    const Entries& entries = predicted.files[file].includes;
    today.files[file].includes = narrowList(entries, file, published, setup.settings);
    lostAnEntry.add(today.files[file].includes.size() < entries.size());
    published.lists.files[file].includes = completeList(file, predicted, today, published);
  }
  EditSet edits(editsInLists(today, published, setup));
  return {std::move(today), std::move(published), std::move(edits), std::move(lostAnEntry)};
}

} // namespace incmap
