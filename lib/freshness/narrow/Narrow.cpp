// Settles the links that the model is unsure of, by what the docs show.
#include "freshness/narrow/PublishedLists.h"

#include "doxygen/model/Inputs.h"
#include "support/Collections.h"

#include <algorithm>

namespace incmap {
namespace {

/// The published entry that stands for the link; null if there is none.
const PredictedInclude* findEntry(const PredictedInclude& link,
                                  const std::vector<PredictedInclude>& published, ListSource source,
                                  const Past& past) {
  const auto sameSpelling =
      std::ranges::find(published, link.spelling, &PredictedInclude::spelling);
  const auto sameFile = std::ranges::find_if(published, [&](const PredictedInclude& entry) {
    return entry.target != noId &&
           (entry.target == link.target || has(link.alternatives, entry.target) ||
            (link.target != noId &&
             past.model.files[entry.target].page == past.model.files[link.target].page));
  });
  // In a graph, the label of a linked node may be how another file spells it.
  if (sameSpelling != published.end() &&
      (source == ListSource::Page || sameSpelling->target == noId || sameFile == published.end()))
    return &*sameSpelling;
  return sameFile != published.end() ? &*sameFile : nullptr;
}

/// If a file is named twice and the first time is in doubt, so is its place in the list.
bool hasDoubtfulOrder(const std::vector<PredictedInclude>& links) {
  return std::ranges::any_of(links, [&](const PredictedInclude& link) {
    return link.maybeAbsent && std::ranges::any_of(links, [&](const PredictedInclude& other) {
             return &other != &link && other.namesSameAs(link);
           });
  });
}

/// Graphviz writes edges in an order of its own, so today's is the best guess at the old one.
void restoreOrder(std::vector<PredictedInclude>& published,
                  const std::vector<PredictedInclude>& links) {
  std::ranges::stable_sort(published, {}, [&](const PredictedInclude& entry) {
    return std::ranges::find_if(
        links, [&](const PredictedInclude& link) { return link.namesSameAs(entry); });
  });
}

/// False if the link goes.
bool settle(PredictedInclude& link, const std::vector<PredictedInclude>& published,
            const PastFile& known, const Past& past) {
  const PredictedInclude* entry = findEntry(link, published, known.source, past);
  const bool mayBeNameless = known.namelessEntries > 0 && entry == nullptr;
  if (!link.drawnOddly && (link.maybeElsewhere || !link.alternatives.empty())) {
    // A page does not link undocumented files, so it cannot choose among those.
    const bool pageIsSilent =
        entry != nullptr && entry->target == noId && known.source == ListSource::Page &&
        std::ranges::any_of(link.alternatives,
                            [&](uint32_t file) { return !past.model.files[file].documented; });
    if (entry != nullptr && !past.isGone(entry->target))
      link.target = entry->target;
    if (mayBeNameless && link.target != noId && link.alternatives.empty())
      link.alternatives.push_back(link.target);
    else if (!pageIsSilent && !mayBeNameless)
      link.alternatives.clear();
  }
  if (link.maybeDropped && !link.drawnOddly)
    link.maybeDropped = link.target == noId &&
                        (entry != nullptr ? known.source == ListSource::Page
                                          : !isListedHeader(link.spelling, past.model.settings));
  if (!link.maybeAbsent || (mayBeNameless && (link.target == noId || !link.alternatives.empty() ||
                                              past.model.files[link.target].linkedPage().empty())))
    return true;
  link.maybeAbsent = false;
  return entry != nullptr;
}

} // namespace

void settleDoubts(IncludeLists& today, Past& past) {
  for (uint32_t file = 0; file < past.survivors; ++file) {
    std::vector<PredictedInclude>& links = today.files[file].includes;
    std::vector<PredictedInclude>& published = past.model.files[file].includes;
    const PastFile& known = past.files[file];
    if (known.source == ListSource::Unknown) {
      for (PredictedInclude& link : links)
        link.maybeDropped &= link.drawnOddly || !isListedHeader(link.spelling, today.settings);
      published = known.isNew ? std::vector<PredictedInclude>() : links;
      continue;
    }
    for (PredictedInclude& entry : published)
      if (const auto same = std::ranges::find(links, entry.target, &PredictedInclude::target);
          same != links.end())
        entry.metAt = same->metAt;
    if (known.source == ListSource::Page && hasDoubtfulOrder(links))
      std::ranges::stable_sort(links, {}, [&](const PredictedInclude& link) {
        const PredictedInclude* entry = findEntry(link, published, known.source, past);
        return entry != nullptr ? entry - published.data() : std::ssize(published);
      });
    std::vector<PredictedInclude> kept;
    for (PredictedInclude& link : links)
      if (settle(link, published, known, past))
        kept.push_back(std::move(link));
    past.files[file].lacksALink = kept.size() < links.size();
    links = std::move(kept);
    if (known.source == ListSource::NamelessMap)
      std::ranges::copy_if(links, std::back_inserter(published), [&](const PredictedInclude& link) {
        return link.target == noId || today.files[link.target].linkedPage().empty();
      });
    if (known.source != ListSource::Page)
      restoreOrder(published, links);
  }
}

} // namespace incmap
