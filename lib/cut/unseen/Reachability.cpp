#include "cut/unseen/Reachability.h"

#include <algorithm>

namespace incmap::inline cut {

Reachability::Reachability(const IncludeGraph& graph, const Plan& plan, FileNotes& notes)
    : graph_(graph), isRemoved_(plan.removedIncludes()) {
  for (const Include& include : graph.includes) {
    Terms terms;
    if (graph.files[include.file].inProject())
      addTerms(terms, include.condition);
    if (const SourceFile* target =
            terms.empty() || include.target == noId ? nullptr : plan.findFile(include.target))
      std::erase(terms, notes.branchesOf(*target).guard());
    conditions_.add(Condition::allOf(terms));
  }
  for (const auto& [addition, remedy] : plan.remedies()) {
    const FileId file = *graph.find(addition.file);
    std::vector<Condition> cases;
    cases.reserve(remedy.uses.size());
    for (const unsigned use : remedy.uses)
      cases.push_back(remedy.isStandard ? Condition()
                                        : notes.conditionAt({&plan.fileOf(file), use}));
    if (remedy.target != noId)
      added_.emplace(file, std::pair(remedy.target, std::move(cases)));
  }
}

bool Reachability::mayTake(const Include& include) const {
  return !include.disabled && !include.forced() &&
         (include.compiled || graph_.files[include.file].inProject() ||
          (!graph_.isCompiled(include.file) && include.condition.empty()));
}

Reached
Reachability::walk(FileId start, llvm::function_ref<bool(const Include&)> follows,
                   llvm::function_ref<bool(const std::vector<Condition>&)> followsAdded) const {
  Reached reached;
  std::vector<FileId> open;
  const auto enter = [&](FileId file, const Include* by) {
    if (file != noId && reached.try_emplace(file, by).second)
      open.push_back(file);
  };
  enter(start, nullptr);
  for (size_t next = 0; next < open.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
    for (const Include& include : graph_.includesOf(open[next]))
      if (mayTake(include) && follows(include))
        enter(include.target, &include);
    for (auto [each, end] = added_.equal_range(open[next]); each != end; ++each)
      if (followsAdded(each->second.second))
        enter(each->second.first, nullptr);
  }
  return reached;
}

Reached Reachability::before(FileId start, unsigned end) const {
  return walk(
      start, [&](const Include& include) { return include.file != start || include.line < end; },
      [](const auto&) { return false; });
}

Reached Reachability::after(FileId start) const {
  return walk(
      start,
      [&](const Include& include) { return include.compiled && !isRemoved_[graph_.idOf(include)]; },
      [](const auto&) { return true; });
}

Reached Reachability::surelyAfter(FileId start, const Terms& given) const {
  const auto holds = [&](const Condition& condition) { return hasTerms(given, condition); };
  return walk(
      start,
      [&](const Include& include) {
        return !isRemoved_[graph_.idOf(include)] && holds(conditionOf(include));
      },
      [&](const std::vector<Condition>& cases) { return std::ranges::any_of(cases, holds); });
}

std::vector<const Include*> Reachability::chainTo(FileId file, const Reached& reached) {
  std::vector<const Include*> chain;
  for (const Include* by = reached.lookup(file); by != nullptr; by = reached.lookup(by->file))
    chain.push_back(by);
  return chain;
}

} // namespace incmap::inline cut
