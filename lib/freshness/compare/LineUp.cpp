#include "freshness/compare/LineUp.h"

#include "freshness/compare/CompareGraphs.h"
#include "support/Collections.h"

#include <algorithm>
#include <numeric>

namespace incmap::inline freshness {
namespace {

using Step = GraphDrawer::Step;

/// A drawing in the order in which a map numbers it. Places count from 0.
struct Sequence {
  std::vector<const DrawnNode*> nodes;
  std::vector<size_t> parents; // On the walk.
  std::vector<size_t> areaOrder;

  explicit Sequence(const Drawing& drawing) {
    std::vector<std::vector<NodeIndex>> children(drawing.nodes.size());
    for (const auto& [from, to] : drawing.edges)
      children[from].push_back(to);
    std::vector<size_t> placeOf(children.size(), noNode);
    for (std::vector<std::pair<NodeIndex, size_t>> due{{0, 0}}; !due.empty();) {
      const auto [node, parent] = due.back();
      due.pop_back();
      if (placeOf[node] != noNode)
        continue;
      placeOf[node] = nodes.size();
      nodes.push_back(&drawing.nodes[node]);
      parents.push_back(parent);
      for (const NodeIndex child : llvm::reverse(children[node]))
        due.emplace_back(child, placeOf[node]);
    }
    std::vector<size_t> lowestParent = parents;
    for (const auto& [from, to] : drawing.edges)
      lowestParent[placeOf[to]] = std::min(lowestParent[placeOf[to]], placeOf[from]);
    areaOrder.resize(nodes.size());
    std::iota(areaOrder.begin(), areaOrder.end(), 0);
    std::ranges::stable_sort(areaOrder, {}, [&](size_t place) { return lowestParent[place]; });
  }

  /// noId for a node without a link.
  DocFileId linkedAt(size_t place) const {
    return place == 0 || !nodes[place]->page.empty() ? nodes[place]->file : noId;
  }
};

/// Today's lists with some edits undone.
struct Attempt {
  GraphDrawer::Amendments amendments;
  std::vector<Edit> edits;
  Parting parting;

  // How well it fits the map, in order of weight.
  size_t agreed = 0;
  bool givesMap = false;
  bool givesAreaOrder = false;
  bool isSuspect = false;

  auto fit() const { return std::tie(agreed, givesMap, givesAreaOrder, isSuspect); }
};

class Search {
public:
  Search(const PublishedGraph& map, DocFileId root, GraphLimits limits, const IncludeLists& today,
         const GraphDrawer& drawer, const PublishedLists& published)
      : map_(map), root_(root), limits_(limits), today_(today), drawer_(drawer),
        published_(published) {
    const std::vector<DocFileId> files = published.filesIn(map, root);
    std::vector<size_t> areas(files.size());
    std::iota(areas.begin(), areas.end(), 0);
    std::ranges::sort(areas, {}, [&](size_t area) { return map.nodes[area].id; });
    areaOrder_.resize(areas.size());
    for (const size_t area : areas) {
      areaOrder_[area] = shown_.size();
      shown_.push_back(files[area]);
    }
  }

  LineUp run(const std::function<bool(DocFileId)>& isSuspect,
             std::span<const Edit* const> known) const {
    constexpr size_t mostEdits = 4;
    Attempt best;
    for (const Edit* edit : known)
      if (edit->change == Change::Added && edit->target != noId)
        std::erase_if(
            best.amendments.try_emplace(edit->file, drawer_.includesOf(edit->file)).first->second,
            [&](const Step& step) { return step.node == edit->target.index(); });
    measure(best);
    LineUp result;
    while (best.edits.size() < mostEdits && !best.givesMap) {
      std::vector<Attempt> next = attemptsAfter(best);
      if (next.empty())
        break;
      for (Attempt& attempt : next) {
        attempt.isSuspect = isSuspect(attempt.edits.back().file);
        measure(attempt);
      }
      Attempt& chosen = *std::ranges::max_element(next, {}, &Attempt::fit);
      result.parting = result.parting.value_or(chosen.parting);
      if (chosen.agreed < best.agreed)
        break;
      best = std::move(chosen);
    }
    if (best.givesMap)
      result.edits = std::move(best.edits);
    return result;
  }

private:
  Drawing draw(const Attempt& attempt) const {
    return drawer_.draw(root_, Direction::Includes, limits_, attempt.amendments);
  }

  void measure(Attempt& attempt) const {
    const Drawing drawing = draw(attempt);
    const Sequence sequence(drawing);
    const size_t shorter = std::min(shown_.size(), sequence.nodes.size());
    attempt.agreed = 0;
    while (attempt.agreed < shorter && shown_[attempt.agreed] == sequence.linkedAt(attempt.agreed))
      ++attempt.agreed;
    attempt.givesMap = compare(map_, drawing, published_) == Likeness::Same;
    const auto agreedPart = [&](std::vector<size_t> places) {
      std::erase_if(places, [&](size_t place) { return place >= attempt.agreed; });
      return places;
    };
    attempt.givesAreaOrder = agreedPart(sequence.areaOrder) == agreedPart(areaOrder_);
  }

  /// Among equals the first is chosen: the outermost header, and the last of its includes.
  std::vector<Attempt> attemptsAfter(const Attempt& base) const {
    const Drawing drawing = draw(base);
    const Sequence sequence(drawing);
    const size_t place = base.agreed;
    size_t lastLinked = place - 1;
    while (sequence.linkedAt(lastLinked) == noId)
      --lastLinked;
    const auto start = [&](size_t owner) {
      Attempt attempt = base;
      const DocFileId file = sequence.nodes[owner]->file;
      attempt.parting = {file, sequence.linkedAt(lastLinked)};
      attempt.amendments.try_emplace(file, drawer_.includesOf(file));
      return attempt;
    };

    std::vector<Attempt> attempts;
    if (place < sequence.nodes.size()) // Any of a run of nameless nodes may be the new one.
      for (size_t added = place;
           added == place || (added > lastLinked && sequence.linkedAt(place) == noId); --added)
        attempts.push_back(withoutInclude(start(sequence.parents[added]), *sequence.nodes[added]));
    const auto firstInsertion = std::ssize(attempts);
    if (place < shown_.size() && !published_.isGone(shown_[place])) {
      for (size_t owner = lastLinked;; owner = sequence.parents[owner]) {
        attempts.insert(
            attempts.begin() + firstInsertion,
            withInclude(start(owner), nextChild(sequence, owner, place), shown_[place]));
        if (owner == 0)
          break;
      }
    }
    return attempts;
  }

  /// The first node at or after `place` that the walk reaches from `owner`; null if there is none.
  static const DrawnNode* nextChild(const Sequence& sequence, size_t owner, size_t place) {
    for (; place < sequence.nodes.size(); ++place)
      if (sequence.parents[place] == owner)
        return sequence.nodes[place];
    return nullptr;
  }

  Attempt withoutInclude(Attempt attempt, const DrawnNode& node) const {
    const DocFileId file = attempt.parting.under;
    std::erase_if(attempt.amendments[file],
                  [&](const Step& step) { return step.node == node.key; });
    const std::vector<ListEntry>& entries = today_.files[file].includes;
    const ListEntry wanted{node.file, std::string(node.label)};
    const auto entry = std::ranges::find_if(
        entries, [&](const ListEntry& each) { return each.namesSameAs(wanted); });
    attempt.edits.push_back(additionOf(entry != entries.end() ? *entry : wanted, file));
    attempt.edits.back().isProven = false;
    return attempt;
  }

  Attempt withInclude(Attempt attempt, const DrawnNode* before, DocFileId target) const {
    const DocFileId file = attempt.parting.under;
    std::vector<Step>& steps = attempt.amendments[file];
    const auto position =
        before != nullptr ? std::ranges::find(steps, before->key, &Step::node) : steps.end();
    steps.insert(position,
                 target != noId ? Step{target.index(), ""} : drawer_.newName(attempt.edits.size()));
    attempt.edits.push_back(
        {.file = file, .change = Change::Removed, .target = target, .isProven = false});
    return attempt;
  }

  const PublishedGraph& map_;
  const DocFileId root_;
  const GraphLimits limits_;
  const IncludeLists& today_;
  const GraphDrawer& drawer_;
  const PublishedLists& published_;
  std::vector<DocFileId> shown_;  // By number.
  std::vector<size_t> areaOrder_; // Places in `shown_`.
};

} // namespace

LineUp lineUp(const PublishedGraph& map, DocFileId root, GraphLimits limits,
              const IncludeLists& today, const GraphDrawer& drawer, const PublishedLists& published,
              const std::function<bool(DocFileId)>& isSuspect, std::span<const Edit* const> known) {
  if (!map.hasRoot())
    return {};
  return Search(map, root, limits, today, drawer, published).run(isSuspect, known);
}

} // namespace incmap::inline freshness
