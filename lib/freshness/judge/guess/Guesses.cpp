#include "freshness/judge/guess/Guesses.h"

#include "support/Collections.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

/// 0 unless the graph shows how many nodes it has.
long surplusOf(const Drawn& drawn) {
  const PublishedGraph* graph = drawn.comparison->graph;
  if (graph == nullptr || graph->evidence == Evidence::Links ||
      drawn.subject().direction != Direction::Includes)
    return 0;
  return std::ssize(drawn.drawing.nodes) - std::ssize(graph->nodes);
}

} // namespace

Guesser::Guesser(const std::vector<Drawn>& all, const DocsContext& context) : context_(context) {
  for (size_t graph = 0; graph < context.docs.graphs.size(); ++graph)
    if (context.docs.graphs[graph].content.direction == Direction::Includes)
      cleared_.insert(context.published.rootOf[graph]);
  for (const Drawn& drawn : all)
    if (drawn.subject().direction == Direction::Includes)
      cleared_.erase(drawn.subject().root);
}

LineUp Guesser::lineUpOf(const Drawn& drawn, std::span<const Edit* const> proven) const {
  const Comparison& comparison = *drawn.comparison;
  const auto lacksList = [&](DocFileId file) { return !context_.published.hasList(file); };
  if (comparison.graph == nullptr || comparison.graph->evidence != Evidence::Nodes ||
      drawn.subject().direction != Direction::Includes || !drawn.isComparable() ||
      std::ranges::none_of(drawn.now, lacksList))
    return {};
  LineUp found = lineUp(
      *comparison.graph, drawn.subject().root, context_.limits(), context_.today,
      context_.drawers.now, context_.published,
      [&](DocFileId file) {
        return lacksList(file) && !cleared_.contains(file) && !context_.isUnchanged(file);
      },
      proven);
  if (!std::ranges::all_of(found.edits, lacksList, &Edit::file))
    found.edits.clear();
  return found;
}

std::optional<LineUp> Guesser::inherit(const Drawn& drawn) const {
  LineUp inherited;
  long least = 0;
  long most = 0;
  for (const Guess& guess : guesses_) {
    if (!drawn.shows(guess.root))
      continue;
    llvm::append_range(inherited.edits, guess.lineUp.edits);
    inherited.parting = inherited.parting ? inherited.parting : guess.lineUp.parting;
    (guess.surplus < 0 ? least : most) += guess.surplus;
  }
  const long surplus = surplusOf(drawn);
  if (inherited.edits.empty() || surplus < least || surplus > most)
    return std::nullopt;
  return inherited;
}

/// If every file that has no published list is as its listing shows it, the first of them.
DocFileId Guesser::findUnchangedSuspect(const Drawn& drawn) const {
  DocFileId first = noId;
  for (const DocFileId file : drawn.now) {
    if (context_.published.hasList(file) || context_.today.files[file].isExternal())
      continue;
    if (!context_.isUnchanged(file))
      return noId;
    first = first != noId ? first : file;
  }
  return first;
}

LineUp Guesser::guess(const Drawn& drawn) {
  const Subject& subject = drawn.subject();
  const Conclusion::Kind kind = drawn.comparison->conclusion.kind;
  if (subject.root == noId || subject.leftover)
    return {{}, {{subject.root, Change::Leftover}}};
  if (std::optional<LineUp> inherited = inherit(drawn))
    return std::move(*inherited);
  if (kind == Conclusion::Kind::Lacking &&
      context_.published.facts[subject.root].source == ListSource::Page)
    return {{}, {{subject.root, Change::Absent}}};

  LineUp found = lineUpOf(drawn);
  if (found.edits.empty()) {
    const DocFileId unchanged =
        kind == Conclusion::Kind::Different ? findUnchangedSuspect(drawn) : noId;
    found.edits = {{unchanged != noId ? unchanged : subject.root, Change::Changed}};
  }
  if (subject.direction == Direction::Includes)
    guesses_.push_back({subject.root, surplusOf(drawn), found});
  return found;
}

LineUp Guesser::guessBeside(const Drawn& drawn, std::span<const Edit* const> proven) const {
  LineUp found = lineUpOf(drawn, proven);
  std::erase_if(found.edits, [](const Edit& edit) { return edit.target != noId; });
  // One name added and another removed is what a mere reordering looks like.
  if (2 * std::ranges::count(found.edits, Change::Added, &Edit::change) == std::ssize(found.edits))
    found.edits.clear();
  return found;
}

} // namespace incmap::inline freshness
