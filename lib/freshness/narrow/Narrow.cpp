#include "freshness/narrow/Narrow.h"

#include "doxygen/model/Inputs.h"
#include "freshness/narrow/FileHistory.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using Entries = std::vector<ListEntry>;
using Correction = Outcomes::Correction;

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

/// If a file is named twice and the first time is in doubt, so is its place in the list. An old
/// release may also have met it earlier, in the context of an includer.
bool hasDoubtfulOrder(const Entries& entries, const Release& release) {
  return std::ranges::any_of(entries, [&](const ListEntry& entry) {
    return entry.outcomes.mayBeUnlisted() &&
           (!release.listsEachFileAlone ||
            std::ranges::any_of(entries, [&](const ListEntry& other) {
              return &other != &entry && other.namesSameAs(entry);
            }));
  });
}

Entries narrowList(Entries entries, DocFileId file, const FileHistory& history,
                   const PublishedLists& published, const Settings& settings) {
  for (ListEntry& entry : entries)
    if (history.takenLines.contains(entry.line))
      entry.outcomes.ruleOut(Outcome::Kind::NotListed);
  const Entries& shown = published.lists.files[file].includes;
  if (published.facts[file].source == ListSource::Page &&
      hasDoubtfulOrder(entries, settings.release()))
    std::ranges::stable_sort(entries, {}, [&](const ListEntry& entry) {
      const ListEntry* found = published.findEntry(entry, file);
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

std::set<std::string_view> findChangedMacros(const IncludeLists& predicted,
                                             const PublishedLists& published,
                                             const Listings& listings, const Workers& workers) {
  std::vector<std::set<std::string_view>> changed(workers.count);
  workers.run("reading listings", predicted.files.size(), [&](size_t index, unsigned worker) {
    const DocFileId file(index);
    if (published.facts[file].isNamed && !predicted.files[file].isAmbiguous)
      changed[worker].merge(
          listings.changedMacros(published.lists.files[file].page, predicted.files[file].path));
  });
  for (auto& names : llvm::drop_begin(changed))
    changed.front().merge(names);
  return std::move(changed.front());
}

/// Today's entries, with the edits that the file's listing shows undone.
Entries asListed(Entries entries, const FileHistory& history) {
  for (const Edit& edit : history.edits) {
    if (edit.change == Change::Removed)
      entries.push_back({edit.target, edit.spelling});
    else if (edit.isProven)
      std::erase_if(entries, [&](const ListEntry& entry) { return entry.line == edit.line; });
  }
  return entries;
}

/// Fills a published list with what its source does not show, so that it can be redrawn.
Entries completeList(DocFileId file, const IncludeLists& predicted, const IncludeLists& today,
                     const FileHistory& history, const PublishedLists& published) {
  const Entries now = asListed(today.files[file].includes, history);
  const PublishedFile& facts = published.facts[file];
  if (facts.source == ListSource::Unknown)
    return facts.isNew ? Entries() : now;

  Entries list = published.lists.files[file].includes;
  const Entries& asPredicted = predicted.files[file].includes;
  for (ListEntry& entry : list)
    if (const auto same = std::ranges::find(asPredicted, entry.target(), &ListEntry::target);
        same != asPredicted.end())
      std::tie(entry.metAt, entry.isOneWay) = std::tie(same->metAt, same->isOneWay);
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
  Sighting seen{published.findEntry(entry, file), facts.source == ListSource::Page};
  seen.mayBeNameless = seen.entry == nullptr && facts.namelessEntries > 0;

  Outcomes outcomes = entry.outcomes;
  if (outcomes.correction != Correction::Never && published.hasList(file))
    narrowTargets(outcomes, seen, published);
  if (!mayStillBeLeftOut(entry, outcomes, seen, settings))
    outcomes.ruleOut(Outcome::Kind::LeftOutOfGraphs);
  if (!outcomes.mayBeUnlisted() || !published.hasList(file) ||
      (seen.mayBeNameless && mayBeDrawnWithoutLink(outcomes, published)))
    return outcomes;
  outcomes.ruleOut(Outcome::Kind::NotListed);
  return seen.entry != nullptr ? std::optional(outcomes) : std::nullopt;
}

NarrowedLists narrow(const IncludeLists& predicted, const IndexedDocs& docs,
                     const DoxygenSetup& setup, const Listings& listings, FileCache& files,
                     const Workers& workers) {
  const NameLookup lookup(predicted, setup.settings, files);
  PublishedLists published = readPublishedLists(docs, predicted, setup, lookup);
  const std::set<std::string_view> changedMacros =
      setup.settings.macrosUnknown ? findChangedMacros(predicted, published, listings, workers)
                                   : std::set<std::string_view>();
  IdVector<DocFileId, FileHistory> histories(predicted.files.size());
  workers.run("reading listings", histories.size(), [&](size_t index, unsigned) {
    histories[DocFileId(index)] =
        historyOf(DocFileId(index), predicted, published, listings, lookup, changedMacros);
  });

  IncludeLists today = predicted;
  IdVector<DocFileId, bool> lostAnEntry;
  for (const DocFileId file : predicted.files.ids()) {
    Entries& entries = today.files[file].includes;
    entries = narrowList(std::move(entries), file, histories[file], published, setup.settings);
    lostAnEntry.add(entries.size() < predicted.files[file].includes.size());
    published.lists.files[file].includes =
        completeList(file, predicted, today, histories[file], published);
  }
  std::vector<Edit> edits = editsInLists(today, published, setup);
  // A listing names the includes that a map only counts.
  std::erase_if(edits, [&](const Edit& edit) {
    return edit.spelling.empty() && edit.target == noId && !histories[edit.file].edits.empty();
  });
  std::vector<Edit> doubts;
  for (const FileHistory& history : histories) {
    llvm::append_range(edits, history.edits);
    llvm::append_range(doubts, history.doubts);
  }
  return {std::move(today), std::move(published), EditSet(std::move(edits)),
          EditSet(std::move(doubts)), std::move(lostAnEntry)};
}

std::shared_ptr<const NarrowedLists> Narrower::narrow(const DoxygenSetup& setup) const {
  const std::shared_ptr<const Prediction> prediction = predictor_.predict(setup.settings);
  if (prediction != latestPrediction_ || setup.limits != latestLimits_)
    latest_ = std::make_shared<const NarrowedLists>(
        incmap::narrow(prediction->lists, docs_, setup, listings_, files_, workers_));
  latestPrediction_ = prediction;
  latestLimits_ = setup.limits;
  return latest_;
}

} // namespace incmap::inline freshness
