#include "freshness/narrow/Edits.h"

#include "support/Collections.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap {
namespace {

bool hasEntry(const std::vector<PredictedInclude>& list, const PredictedInclude& link,
              const IncludeLists& today) {
  return std::ranges::any_of(list, [&](const PredictedInclude& other) {
    if (today.isAmbiguous(link.target) || today.isAmbiguous(other.target))
      return nameOf(other.spelling) == nameOf(link.spelling);
    return other.namesSameAs(link);
  });
}

void compareNamelessCounts(uint32_t file, const IncludeLists& today, const Past& past,
                           std::vector<Edit>& edits) {
  std::vector<const PredictedInclude*> unlinked;
  for (const PredictedInclude& link : today.files[file].includes) {
    if (!link.isCertain())
      return;
    if (link.target == noId ||
        (today.files[link.target].linkedPage().empty() && !today.drops(link.target)))
      unlinked.push_back(&link);
  }
  const size_t before = past.files[file].namelessEntries;
  if (before == 0)
    for (const PredictedInclude* link : unlinked)
      edits.push_back({file, Change::Added, link->target, noId, link->spelling, link->line});
  else if (unlinked.size() != before)
    edits.push_back({file, unlinked.size() > before ? Change::Added : Change::Removed});
}

void compareLists(uint32_t file, const IncludeLists& today, const Past& past,
                  std::vector<Edit>& edits) {
  static const std::vector<PredictedInclude> none;
  const std::vector<PredictedInclude>& now = past.isGone(file) ? none : today.files[file].includes;
  const std::vector<PredictedInclude>& before = past.model.files[file].includes;
  const ListSource source = past.files[file].source;
  std::vector<const PredictedInclude*> lost;
  for (const PredictedInclude& entry : before)
    if (!hasEntry(now, entry, today))
      lost.push_back(&entry);

  for (const PredictedInclude& link : now) {
    if (hasEntry(before, link, today) || link.maybeAbsent ||
        (source != ListSource::Page && today.drops(link.target)))
      continue;
    Edit edit{file, Change::Added, link.target, noId, link.spelling, link.line, link.isCertain()};
    if (const auto old = std::ranges::find(lost, link.spelling, &PredictedInclude::spelling);
        old != lost.end()) {
      edit.change = Change::Relinked;
      edit.oldTarget = (*old)->target;
      lost.erase(old);
    }
    edits.push_back(std::move(edit));
  }
  for (const PredictedInclude* entry : lost) {
    const bool mayHaveBeenDropped =
        source == ListSource::Page && today.settings.inputsUnknown && entry->target == noId &&
        !extensionOf(entry->spelling).empty() && !extensionOf(entry->spelling).starts_with('h');
    edits.push_back(
        {file, Change::Removed, entry->target, noId, entry->spelling, 0, !mayHaveBeenDropped});
  }
  if (source == ListSource::NamelessMap && !past.isGone(file))
    compareNamelessCounts(file, today, past, edits);
}

const PredictedInclude* linkTo(const IncludeLists& today, uint32_t file, uint32_t target) {
  if (file >= today.files.size())
    return nullptr;
  const std::vector<PredictedInclude>& links = today.files[file].includes;
  const auto found = std::ranges::find(links, target, &PredictedInclude::target);
  return found != links.end() ? &*found : nullptr;
}

} // namespace

void EditSet::add(const std::vector<Edit>& more) {
  append(edits_, more);
  sortUnique(edits_);
  byStart_ = {};
  auto& [byIncluder, byIncluded] = byStart_;
  for (size_t index = 0; index < edits_.size(); ++index) {
    byIncluder.emplace(edits_[index].file, index);
    for (const uint32_t target : {edits_[index].target, edits_[index].oldTarget})
      if (target != noId)
        byIncluded.emplace(target, index);
  }
}

std::vector<const Edit*> EditSet::leaving(const std::set<uint32_t>& files,
                                          Direction direction) const {
  std::vector<const Edit*> found;
  for (const uint32_t file : files)
    for (auto [at, end] = byStart_[static_cast<size_t>(direction)].equal_range(file); at != end;
         ++at)
      found.push_back(&edits_[at->second]);
  sortUnique(found);
  return found;
}

std::vector<Edit> editsInLists(const IncludeLists& today, const Past& past) {
  std::vector<Edit> edits;
  for (uint32_t file = 0; file < past.files.size(); ++file)
    if (past.files[file].source != ListSource::Unknown && past.model.files[file].parsedAsC &&
        !past.model.files[file].maybeInput)
      compareLists(file, today, past, edits);
  return edits;
}

std::vector<uint32_t> filesIn(const PublishedGraph& published, uint32_t root, const Past& past) {
  std::vector<uint32_t> files{root};
  for (const PublishedNode& node : std::span(published.nodes).subspan(published.hasRoot() ? 1 : 0))
    files.push_back(past.fileOf(node.link));
  return files;
}

std::vector<Edit> editsInGraph(const PublishedGraph& published, Direction direction,
                               const Drawing& now, const IncludeLists& today, const Past& past) {
  const std::vector<uint32_t> files = filesIn(published, now.nodes.front().file, past);
  const std::set<uint32_t> shown(files.begin(), files.end());
  const GraphLimits limits = today.settings.limits;
  const bool mayBeCut =
      published.isCut().value_or(limits.maxDepth != 0 || files.size() >= limits.maxNodes ||
                                 (published.evidence == Evidence::Links && now.isCut()));
  const auto asInclude = [&](uint32_t parent, uint32_t child) {
    return direction == Direction::Includes ? Edge(parent, child) : Edge(child, parent);
  };
  const auto isOpen = [&](uint32_t includer) {
    return past.files[includer].source == ListSource::Unknown;
  };

  std::vector<Edit> edits;
  std::set<Edge> shownEdges;
  for (const auto& [from, to] :
       published.evidence == Evidence::Edges ? published.edges : provenEdges(published)) {
    if (files[from] == noId || files[to] == noId)
      continue;
    shownEdges.emplace(files[from], files[to]);
    const auto [includer, included] = asInclude(files[from], files[to]);
    if (isOpen(includer) && linkTo(today, includer, included) == nullptr)
      edits.push_back({includer, Change::Removed, included});
  }
  for (const auto& [from, to] : now.edges) {
    const Edge drawn{now.nodes[from].file, now.nodes[to].file};
    if (now.nodes[to].page.empty() || drawn.first == noId || !shown.contains(drawn.first))
      continue;
    const bool isNew = shown.contains(drawn.second)
                           ? published.evidence == Evidence::Edges && !shownEdges.contains(drawn)
                           : !mayBeCut;
    const auto [includer, included] = asInclude(drawn.first, drawn.second);
    const PredictedInclude* link = linkTo(today, includer, included);
    const bool wasRenamed = past.model.files[drawn.second].linkedPage() != now.nodes[to].page;
    if (isNew && !wasRenamed && isOpen(includer) && link != nullptr && link->isCertain())
      edits.push_back({includer, Change::Added, included, noId, link->spelling, link->line});
  }
  return edits;
}

} // namespace incmap
