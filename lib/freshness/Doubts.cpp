// Settles the links that the model is unsure of, by what the docs show.
#include "freshness/Past.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

bool isHeaderName(std::string_view name) {
  return isOneOf(lowerCase(extensionOf(name)), {"h", "hh", "hxx", "hpp", "h++"});
}

/// The published entry that stands for the link; null if there is none.
const Link* findEntry(const Link& link, const std::vector<Link>& published, ListSource source,
                      const Past& past) {
  const auto sameSpelling = std::ranges::find(published, link.spelling, &Link::spelling);
  const auto sameFile = std::ranges::find_if(published, [&](const Link& entry) {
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

/// A page has a file's first directive that Doxygen took. If that is a later one, this was not
/// taken.
bool isOvertaken(const Link& link, const std::vector<Link>& links,
                 const std::vector<Link>& published, const PastFile& known) {
  if (!link.maybeAbsent || link.target == noId || known.source != ListSource::Page)
    return false;
  const auto entry = std::ranges::find(published, link.target, &Link::target);
  return entry != published.end() && entry->spelling != link.spelling &&
         std::ranges::any_of(links, [&](const Link& other) {
           return other.target == link.target && other.spelling == entry->spelling;
         });
}

/// False if the link goes.
bool settle(Link& link, const std::vector<Link>& published, const PastFile& known,
            const Past& past) {
  const Link* entry = findEntry(link, published, known.source, past);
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
    link.maybeDropped = link.target == noId && (entry != nullptr ? known.source == ListSource::Page
                                                                 : !isHeaderName(link.spelling));
  if (!link.maybeAbsent || (mayBeNameless && (link.target == noId || !link.alternatives.empty() ||
                                              past.model.files[link.target].linkedPage().empty())))
    return true;
  link.maybeAbsent = false;
  return entry != nullptr;
}

} // namespace

void settleDoubts(Model& today, Past& past) {
  for (uint32_t file = 0; file < past.survivors; ++file) {
    std::vector<Link>& links = today.files[file].includes;
    std::vector<Link>& published = past.model.files[file].includes;
    const PastFile& known = past.files[file];
    if (known.source == ListSource::Unknown) {
      for (Link& link : links) // A header gets a listing unless VERBATIM_HEADERS is off.
        link.maybeDropped &= link.drawnOddly || !isHeaderName(link.spelling);
      published = known.isNew ? std::vector<Link>() : links;
      continue;
    }
    for (Link& entry : published)
      if (const auto same = std::ranges::find(links, entry.target, &Link::target);
          same != links.end())
        entry.metAt = same->metAt;
    std::vector<Link> kept;
    for (Link link : links)
      if (!isOvertaken(link, links, published, known) && settle(link, published, known, past))
        kept.push_back(std::move(link));
    past.files[file].lacksALink = kept.size() < links.size();
    links = std::move(kept);
    if (known.source == ListSource::NamelessMap)
      std::ranges::copy_if(links, std::back_inserter(published), [&](const Link& link) {
        return link.target == noId || today.files[link.target].linkedPage().empty();
      });
  }
}

} // namespace incmap
