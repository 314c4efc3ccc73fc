#include "change/Blame.h"

#include "change/CompareViolations.h"

#include <bit>

namespace incmap::inline change {
namespace {

/// From a commit to one of its parents.
struct Descent {
  std::string parent;
  CommitEdits edits;
  std::shared_ptr<const Renames> toToday; // From the parent's names.
};

} // namespace

/// A commit and its first parents, numbered from 0.
class Blamer::Line {
public:
  Line(const Blamer& blamer, const std::string& newest, const Renames& toToday)
      : blamer_(blamer), history_(blamer.repository_, newest),
        newestToToday_(std::make_shared<Renames>(toToday)) {}

  const HistoryStep& at(size_t index) { return *history_.at(index); }

  const std::shared_ptr<const Renames>& toToday(size_t index) {
    return index == 0 ? newestToToday_ : descent(index - 1, 0).toToday;
  }

  /// Those to first parents have to be asked for in order.
  const Descent& descent(size_t index, size_t parent) {
    if (const auto known = descents_.find({index, parent}); known != descents_.end())
      return known->second;
    const HistoryStep& step = at(index);
    const std::shared_ptr<const Renames> later = toToday(index);
    CommitEdits edits = editsOf(
        parent == 0 ? step.changes
                    : changesBetween(step.parents[parent], step.commit, blamer_.repository_),
        blamer_.root_, *later);
    auto all =
        edits.renames.empty() ? later : std::make_shared<Renames>(edits.renames.then(*later));
    return descents_[{index, parent}] = {step.parents[parent], std::move(edits), std::move(all)};
  }

private:
  const Blamer& blamer_;
  History history_;
  std::shared_ptr<const Renames> newestToToday_;
  std::map<std::pair<size_t, size_t>, Descent> descents_;
};

/// Follows findings of one kind, and checks no commit twice.
template <typename Trail>
class Blamer::Search {
public:
  using State = Trail::State;

  Search(Blamer& blamer, const CheckCommit<State>& check) : blamer_(blamer), check_(check) {}

  const State& stateAt(Line& line, size_t index) {
    return stateOf(line.at(index).commit, *line.toToday(index));
  }

  /// The place on the line of the oldest commit that has the finding without a break since `start`.
  size_t findOldest(Trail& trail, Line& line, size_t start) {
    size_t seen = start; // Where a check last found it.
    for (size_t index = start;; ++index) {
      const bool isFirst = line.at(index).parents.empty();
      const Descent* descent = isFirst ? nullptr : &line.descent(index, 0);
      InParent answer =
          isFirst ? InParent::Unknown : trail.judge(descent->edits, blamer_.summaries_);
      // What the trail cannot watch shows up in a check at every fourfold distance.
      const bool isDue =
          trail.hasOtherCauses() && std::has_single_bit(index) && std::countr_zero(index) % 2 == 0;
      if (index > seen && (answer == InParent::Unknown || isDue)) {
        if (!trail.findIn(stateAt(line, index))) {
          index = bisect(trail, line, seen, index);
          descent = &line.descent(index, 0);
          answer = InParent::Unknown;
        }
        seen = index;
      }
      if (descent == nullptr || !descend(trail, answer, line, index, *descent))
        return index;
      if (answer == InParent::Unknown)
        seen = index + 1;
    }
  }

  /// For a finding that the commit has and its first parent has not.
  std::string findAuthor(Trail& trail, Line& line, size_t index) {
    const HistoryStep& step = line.at(index);
    for (size_t parent = 1; parent < step.parents.size(); ++parent) {
      const Descent& descent = line.descent(index, parent);
      if (!descend(trail, trail.judge(descent.edits, blamer_.summaries_), line, index, descent))
        continue;
      Line& branch = blamer_.lineFrom(descent.parent, *descent.toToday);
      return findAuthor(trail, branch, findOldest(trail, branch, 0));
    }
    return trail.blames(step.parents.empty() ? nullptr : &line.descent(index, 0).edits)
               ? step.commit
               : "";
  }

private:
  const State& stateOf(const std::string& commit, const Renames& toToday) {
    const auto known = states_.find(commit);
    return known != states_.end() ? known->second : states_[commit] = check_(commit, toToday);
  }

  /// Returns whether the parent has the finding. If so, the trail has gone on to it.
  bool descend(Trail& trail, InParent answer, Line& line, size_t index, const Descent& descent) {
    if (answer == InParent::Unknown)
      return trail.follow(stateAt(line, index), stateOf(descent.parent, *descent.toToday));
    if (answer == InParent::Yes)
      trail.pass(descent.edits, blamer_.summaries_);
    return answer == InParent::Yes;
  }

  /// A commit that has the finding, and whose first parent does not.
  size_t bisect(Trail& trail, Line& line, size_t with, size_t without) {
    while (without - with > 1) {
      const size_t middle = with + (without - with) / 2;
      (trail.findIn(stateAt(line, middle)) ? with : without) = middle;
    }
    return with;
  }

  Blamer& blamer_;
  const CheckCommit<State>& check_;
  std::map<std::string, State> states_;
};

Blamer::Blamer(const GitRepository& repository, std::string root, std::string head,
               Renames sinceHead)
    : repository_(repository), root_(std::move(root)), head_(std::move(head)),
      sinceHead_(std::move(sinceHead)) {}

Blamer::~Blamer() = default;

Blamer::Line& Blamer::lineFrom(const std::string& commit, const Renames& toToday) {
  std::unique_ptr<Line>& line = lines_[commit];
  if (!line)
    line = std::make_unique<Line>(*this, commit, toToday);
  return *line;
}

std::vector<std::string> Blamer::blame(const std::vector<Extent>& today,
                                       const CheckCommit<std::vector<Extent>>& check) {
  std::vector<std::string> commits;
  if (today.empty())
    return commits;
  Search<ViolationTrail> search(*this, check);
  Line& line = lineFrom(head_, sinceHead_);
  for (const ViolationChange& change : compareViolations(search.stateAt(line, 0), today)) {
    commits.emplace_back();
    if (change.before == nullptr)
      continue;
    ViolationTrail trail(*change.before);
    commits.back() = search.findAuthor(trail, line, search.findOldest(trail, line, 0));
  }
  return commits;
}

DocsBlame Blamer::blame(const std::string& doxyfile, const CheckCommit<PastCauses>& check) {
  Search<CauseTrail> search(*this, check);
  Line& line = lineFrom(head_, sinceHead_);
  DocsBlame found;
  // No commit can match that is newer than the start of any of its causes, so all those are
  // skipped.
  for (size_t index = 0;;) {
    const PastCauses& state = search.stateAt(line, index);
    if (state.isUsable && state.causes.empty() && found.nearlyMatchedCommit.empty())
      found.nearlyMatchedCommit = line.at(index).commit;
    if (state.causes.empty() && state.unverified.empty()) {
      found.matchedCommit = state.isUsable ? line.at(index).commit : "";
      return found;
    }
    size_t oldest = index;
    const auto isExhausted = [&] { return line.at(oldest).parents.empty(); };
    for (const auto& [key, cause] : state.causes) {
      if (index > 0 && isExhausted())
        break;
      CauseTrail trail(key, cause.isLikely, doxyfile, cause.spelling);
      const size_t start = search.findOldest(trail, line, index);
      oldest = std::max(oldest, start);
      if (index == 0)
        found.commits[key] = search.findAuthor(trail, line, start);
    }
    if (state.causes.empty()) {
      CauseTrail trail(*state.unverified.begin(), true, doxyfile);
      oldest = search.findOldest(trail, line, index);
    }
    if (isExhausted())
      return found;
    index = oldest + 1;
  }
}

} // namespace incmap::inline change
