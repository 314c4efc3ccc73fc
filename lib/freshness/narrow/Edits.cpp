#include "freshness/narrow/Edits.h"

#include "support/Collections.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using EntrySpan = std::span<const ListEntry>;
using FilePair = std::pair<DocFileId, DocFileId>;

EntrySpan entriesOf(DocFileId file, const IncludeLists& lists) {
  const InputFile* found = lists.find(file);
  return found != nullptr ? found->includes : EntrySpan();
}

bool hasEntry(EntrySpan list, const ListEntry& entry, const IncludeLists& today) {
  return std::ranges::any_of(list, [&](const ListEntry& other) {
    if (today.isAmbiguous(entry.target()) || today.isAmbiguous(other.target()))
      return nameOf(other.spelling) == nameOf(entry.spelling);
    return other.namesSameAs(entry);
  });
}

/// A map gives only the number of a file's unlinked includes.
void compareNamelessCounts(DocFileId file, size_t before, const IncludeLists& today,
                           std::vector<Edit>& edits) {
  std::vector<const ListEntry*> unlinked;
  for (const ListEntry& entry : today.files[file].includes) {
    const DocFileId target = entry.target();
    if (!entry.isCertain())
      return;
    const auto isSame = [&](const ListEntry* other) { return other->namesSameAs(entry); };
    if ((target == noId || (!today.files[target].isLinked() && !today.drops(target))) &&
        std::ranges::none_of(unlinked, isSame))
      unlinked.push_back(&entry);
  }
  if (before == 0)
    for (const ListEntry* entry : unlinked)
      edits.push_back(additionOf(*entry, file));
  else if (unlinked.size() != before)
    edits.push_back({file, unlinked.size() > before ? Change::Added : Change::Removed});
}

/// An unlinked name such as "table.inc" may have been an input without a listing.
bool mayHaveBeenLeftOut(const ListEntry& entry) {
  const std::string_view extension = extensionOf(entry.spelling);
  return entry.target() == noId && !extension.empty() && !extension.starts_with('h');
}

void compareLists(DocFileId file, const IncludeLists& today, const PublishedLists& published,
                  const DoxygenSetup& setup, std::vector<Edit>& edits) {
  const EntrySpan now = entriesOf(file, today);
  const EntrySpan before = published.lists.files[file].includes;
  const PublishedFile& facts = published.facts[file];
  const bool isFromPage = facts.source == ListSource::Page;
  std::vector<const ListEntry*> lost;
  for (const ListEntry& entry : before)
    if (!hasEntry(now, entry, today))
      lost.push_back(&entry);

  for (const ListEntry& entry : now) {
    const bool wouldShow =
        !entry.outcomes.mayBeUnlisted() && (isFromPage || !today.drops(entry.target()));
    if (!wouldShow || hasEntry(before, entry, today))
      continue;
    Edit& edit = edits.emplace_back(additionOf(entry, file));
    if (const auto old = std::ranges::find(lost, entry.spelling, &ListEntry::spelling);
        old != lost.end()) {
      edit.change = Change::Relinked;
      edit.oldTarget = (*old)->target();
      lost.erase(old);
    }
  }
  for (const ListEntry* entry : lost)
    edits.push_back(
        {.file = file,
         .change = Change::Removed,
         .target = entry->target(),
         .spelling = entry->spelling,
         .showsInGraphs = !isFromPage || setup.knowsInputs() || !mayHaveBeenLeftOut(*entry)});
  if (facts.source == ListSource::NamelessMap && !facts.isGone)
    compareNamelessCounts(file, facts.namelessEntries, today, edits);
}

/// Null unless the first file includes the second today.
const ListEntry* findInclude(FilePair include, const IncludeLists& today) {
  const EntrySpan entries = entriesOf(include.first, today);
  const auto found = std::ranges::find(entries, include.second, &ListEntry::target);
  return found != entries.end() ? &*found : nullptr;
}

/// The edges between files that the graph shows or that its order proves.
std::set<FilePair> knownEdges(const PublishedGraph& graph, const std::vector<DocFileId>& files) {
  std::set<FilePair> edges;
  for (const auto& [from, to] :
       graph.evidence == Evidence::Edges ? graph.edges : provenEdges(graph))
    if (files[from] != noId && files[to] != noId)
      edges.emplace(files[from], files[to]);
  return edges;
}

} // namespace

Edit additionOf(const ListEntry& entry, DocFileId file) {
  return {.file = file,
          .change = Change::Added,
          .target = entry.target(),
          .spelling = entry.spelling,
          .line = entry.line,
          .showsInGraphs = entry.isCertain()};
}

EditSet::EditSet(std::vector<Edit> edits) : edits_(std::move(edits)) {
  sortUnique(edits_);
  for (size_t index = 0; index < edits_.size(); ++index) {
    byStart_.includes.emplace(edits_[index].file, index);
    for (const DocFileId target : {edits_[index].target, edits_[index].oldTarget})
      if (target != noId)
        byStart_.includedBy.emplace(target, index);
  }
}

std::vector<const Edit*> EditSet::leaving(const std::set<DocFileId>& files,
                                          Direction direction) const {
  std::vector<const Edit*> found;
  for (const DocFileId file : files)
    for (auto [at, end] = byStart_[direction].equal_range(file); at != end; ++at)
      found.push_back(&edits_[at->second]);
  sortUnique(found);
  return found;
}

std::vector<Edit> editsInLists(const IncludeLists& today, const PublishedLists& published,
                               const DoxygenSetup& setup) {
  std::vector<Edit> edits;
  for (const DocFileId id : published.facts.ids())
    if (const InputFile& file = published.lists.files[id];
        published.hasList(id) && file.parsedAsC && !file.isAmbiguous)
      compareLists(id, today, published, setup, edits);
  return edits;
}

std::vector<Edit> editsInGraph(const PublishedGraph& graph, Direction direction, const Drawing& now,
                               const IncludeLists& today, const PublishedLists& published,
                               const DoxygenSetup& setup) {
  const std::vector<DocFileId> files = published.filesIn(graph, now.nodes.front().file);
  const std::set<DocFileId> shown(files.begin(), files.end());
  const std::set<FilePair> shownEdges = knownEdges(graph, files);
  const bool mayBeCut = mayBeCutOff(graph, setup.limits, !setup.knowsInputs(), now.isCut());
  const auto asInclude = [&](FilePair edge) {
    return direction == Direction::Includes ? edge : FilePair(edge.second, edge.first);
  };

  std::vector<Edit> edits;
  for (const FilePair& edge : shownEdges)
    if (const FilePair include = asInclude(edge);
        !published.hasList(include.first) && findInclude(include, today) == nullptr)
      edits.push_back({include.first, Change::Removed, include.second});

  for (const auto& [from, to] : now.edges) {
    const FilePair edge{now.nodes[from].file, now.nodes[to].file};
    if (now.nodes[to].page.empty() || edge.first == noId || !shown.contains(edge.first))
      continue;
    const bool isNew = shown.contains(edge.second)
                           ? graph.evidence == Evidence::Edges && !shownEdges.contains(edge)
                           : !mayBeCut;
    const FilePair include = asInclude(edge);
    if (!isNew || published.hasList(include.first))
      continue;
    const bool wasRenamed = published.lists.files[edge.second].linkedPage() != now.nodes[to].page;
    if (const ListEntry* entry = findInclude(include, today);
        !wasRenamed && entry != nullptr && entry->isCertain())
      edits.push_back(additionOf(*entry, include.first));
  }
  return edits;
}

} // namespace incmap::inline freshness
