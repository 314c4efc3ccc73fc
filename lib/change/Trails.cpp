#include "change/Trails.h"

#include "change/CompareViolations.h"
#include "git/RevisionView.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline change {
namespace {

/// Whether the parent may lack the step, or have it lead elsewhere.
bool mayBreak(const RouteStep& step, const CommitEdits& edits, FileSummaries& summaries) {
  if (edits.movedNames.contains(nameOf(step.target)) ||
      edits.movedNames.contains(nameOf(step.spelling)))
    return true;
  for (const std::string& end : {step.file, step.target})
    if (const auto change = edits.files.find(end);
        change != edits.files.end() &&
        (isRename(change->second) || change->second.before.kind != GitKind::File))
      return true;
  const auto change = edits.files.find(step.file);
  if (change == edits.files.end() || step.spelling.empty())
    return false;
  const FileSummary& before = summaries.of(change->second.before);
  const FileSummary& after = summaries.of(change->second.after);
  return after.spells(step.spelling) ? !before.spells(step.spelling) : before != after;
}

bool holdsChain(const std::vector<RouteStep>& routes) {
  std::multimap<std::string_view, const RouteStep*> byTarget;
  std::vector<const RouteStep*> open;
  for (const RouteStep& step : routes)
    if (step.isEntry)
      open.push_back(&step);
    else
      byTarget.emplace(step.target, &step);
  while (!open.empty() && !open.back()->isStart) {
    const auto [first, last] = byTarget.equal_range(open.back()->file);
    open.pop_back();
    for (const auto& [target, step] : llvm::make_range(first, last))
      open.push_back(step);
    byTarget.erase(first, last);
  }
  return !open.empty();
}

std::array<std::string, 5> keyOf(const Extent& extent) {
  const Violation& violation = extent.violation;
  return {violation.rule, violation.from, violation.to, extent.file, extent.target};
}

} // namespace

void ViolationTrail::adopt(const Extent& extent) {
  key_ = keyOf(extent);
  routes_ = extent.routes;
  isCycle_ = !extent.violation.cycle.empty();
  baseNames_.clear();
  for (const RouteStep& step : routes_)
    for (const std::string& name : {step.file, step.spelling, step.target})
      baseNames_.emplace(nameOf(name));
}

bool ViolationTrail::isIt(const Extent& extent) const {
  return keyOf(extent) == key_;
}

InParent ViolationTrail::judge(const CommitEdits& edits, FileSummaries& summaries) const {
  if (std::ranges::none_of(
          edits.files, [&](const auto& file) { return baseNames_.contains(nameOf(file.first)); }))
    return InParent::Yes;
  std::vector<RouteStep> left = routes_;
  std::erase_if(left, [&](const RouteStep& step) { return mayBreak(step, edits, summaries); });
  if (holdsChain(left))
    return InParent::Yes;
  return !isCycle_ && isPlainlyNew(edits, summaries) ? InParent::No : InParent::Unknown;
}

/// Whether the commit wrote the entry, and took away nothing that could have been it.
bool ViolationTrail::isPlainlyNew(const CommitEdits& edits, FileSummaries& summaries) const {
  const auto entry = std::ranges::find_if(routes_, &RouteStep::isEntry);
  if (entry == routes_.end() || !edits.files.contains(entry->file) || !edits.renames.empty())
    return false;
  for (const auto& [name, change] : edits.files) {
    if (!mayHoldIncludes(name) && name != entry->file)
      continue;
    const FileSummary& before = summaries.of(change.before);
    const FileSummary& after = summaries.of(change.after);
    const auto staysOrIsOther = [&](const auto& include) {
      return after.spells(include.first) ||
             (name != entry->file && nameOf(include.first) != nameOf(entry->spelling));
    };
    if (!std::ranges::all_of(before.includes, staysOrIsOther) ||
        (name == entry->file && (!after.spells(entry->spelling) || !before.computed.empty() ||
                                 !before.includesLike(entry->spelling).empty())))
      return false;
  }
  return true;
}

void ViolationTrail::pass(const CommitEdits& edits, FileSummaries& summaries) {
  if (std::ranges::any_of(
          edits.files, [&](const auto& file) { return baseNames_.contains(nameOf(file.first)); }))
    std::erase_if(routes_, [&](const RouteStep& step) { return mayBreak(step, edits, summaries); });
}

bool ViolationTrail::findIn(const State& state) {
  const auto found = std::ranges::find_if(state, [&](const Extent& each) { return isIt(each); });
  if (found != state.end())
    adopt(*found);
  return found != state.end();
}

bool ViolationTrail::follow(const State& child, const State& parent) {
  if (findIn(parent))
    return true;
  const std::vector<ViolationChange> changes = compareViolations(parent, child);
  for (size_t index = 0; index < child.size(); ++index) {
    if (isIt(child[index]) && changes[index].before != nullptr) {
      adopt(*changes[index].before);
      return true;
    }
  }
  return false;
}

InParent CauseTrail::judge(const CommitEdits& edits, FileSummaries& summaries) const {
  const auto& [file, change, included] = key_;
  if (edits.files.contains(doxyfile_))
    return InParent::Unknown;
  const auto own = edits.files.find(file);
  if (const InParent answer =
          own != edits.files.end() ? judgeOwnFile(own->second, summaries) : InParent::Yes;
      answer != InParent::Yes)
    return answer;
  return edits.movedNames.contains(nameOf(file)) || edits.movedNames.contains(nameOf(included))
             ? InParent::Unknown
             : InParent::Yes;
}

InParent CauseTrail::judgeOwnFile(const FileChange& edit, FileSummaries& summaries) const {
  const auto& [file, change, included] = key_;
  const InParent broughtIn = isLikely_ ? InParent::Unknown : InParent::No;
  if (isRename(edit))
    return InParent::Unknown;
  if (edit.before.kind == GitKind::Absent)
    return change == Change::NewFile ? broughtIn : InParent::Unknown;
  if (edit.after.kind == GitKind::Absent)
    return change == Change::DeletedFile ? broughtIn : InParent::Unknown;
  const FileSummary& before = summaries.of(edit.before);
  const FileSummary& after = summaries.of(edit.after);
  if (before.hasDocComment != after.hasDocComment ||
      before.hasFileCommand != after.hasFileCommand || before.computed != after.computed)
    return InParent::Unknown;
  if (included.empty())
    return change == Change::NewFile || before == after ? InParent::Yes : InParent::Unknown;

  const auto old = before.includesLike(included);
  const auto now = after.includesLike(included);
  if (old == now)
    return InParent::Yes;
  const auto isPlain = [](const auto& includes) {
    return includes.size() == 1 && includes.front().second.empty();
  };
  return (change == Change::Added && old.empty() && isPlain(now)) ||
                 (change == Change::Removed && now.empty() && isPlain(old))
             ? broughtIn
             : InParent::Unknown;
}

bool CauseTrail::findIn(const State& state) const {
  const auto& [file, change, included] = key_;
  for (auto at = state.causes.lower_bound({file, change, ""});
       at != state.causes.end() && std::get<0>(at->first) == file && at->second.change == change;
       ++at)
    if (at->first == key_ || (!spelling_.empty() && at->second.spelling == spelling_))
      return true;
  return state.unverified.contains(key_);
}

bool CauseTrail::blames(const CommitEdits* edits) const {
  const auto& [file, change, included] = key_;
  if (change == Change::Added || change == Change::NewFile)
    return true;
  return edits != nullptr &&
         !(edits->files.contains(file) && edits->files.at(file).before.kind == GitKind::Absent &&
           change == Change::Removed);
}

} // namespace incmap::inline change
