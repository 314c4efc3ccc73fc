#include "change/CompareViolations.h"

#include "latent/Implications.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline change {
namespace {

/// Those that follow it in the builds, and those that would if they were built.
std::vector<std::string> writtenSources(const Extent& extent) {
  std::vector<std::string> sources = extent.compiledSources;
  for (const auto& [file, needs] : extent.starts)
    if (isCFamilySource(file))
      sources.push_back(file);
  sortUnique(sources);
  return sources;
}

std::vector<std::string> startsOf(const Extent& extent) {
  std::vector<std::string> files;
  files.reserve(extent.starts.size());
  for (const auto& [file, needs] : extent.starts)
    files.push_back(file);
  return files;
}

/// The conditions that some file needed on its way in `from`, and does not in `to`.
std::vector<std::string> conditionsLost(const Extent& from, const Extent& to,
                                        Implications& implications) {
  std::vector<std::string> lost;
  std::set<std::pair<Conjuncts, Conjuncts>> tried;
  for (const auto& [file, needed] : from.starts) {
    const auto still = to.starts.find(file);
    if (still == to.starts.end() || !tried.emplace(needed, still->second).second)
      continue;
    std::vector<Condition> premises;
    for (const auto& [form, condition] : still->second)
      premises.push_back(condition);
    for (const auto& [form, condition] : needed)
      if (!still->second.contains(form) &&
          !implications.implies(Condition::allOf(premises), condition))
        lost.push_back(condition.text());
  }
  sortUnique(lost);
  return lost;
}

class Comparer {
public:
  Comparer(const Extent& before, const Extent& after) : before_(before), after_(after) {}

  ViolationChange run(Implications& implications) && {
    const bool wasLatent = before_.violation.path.isLatent();
    const bool isLatent = after_.violation.path.isLatent();
    if (wasLatent != isLatent)
      (wasLatent ? worse_ : better_)
          .emplace_back(wasLatent ? "it was latent, and is now compiled" : "it is now only latent");
    if (!isLatent && wasLatent)
      change_.gainedSources = after_.compiledSources;
    // A cycle is a matter of components, and is no wider for another file that leads into it.
    const bool countsFiles = after_.violation.cycle.empty();
    if (!isLatent && !wasLatent && countsFiles)
      compareFollowers(before_.compiledSources, after_.compiledSources, "source");
    if (wasLatent == isLatent && countsFiles)
      compareReach();
    const std::vector<std::string> lost = conditionsLost(before_, after_, implications);
    if (!lost.empty())
      worse_.push_back("it no longer needs " + someOf(lost));
    if (const std::vector<std::string> gained = conditionsLost(after_, before_, implications);
        !gained.empty())
      better_.push_back("it now needs " + someOf(gained));
    change_.lostCondition = !lost.empty() || (wasLatent && !isLatent);
    if (countsFiles)
      compareUnbuiltFollowers(isLatent);

    change_.before = &before_;
    change_.since = !worse_.empty() ? Since::Worse : better_.empty() ? Since::Same : Since::Better;
    change_.differences = std::move(worse_.empty() ? better_ : worse_);
    return std::move(change_);
  }

private:
  /// Any newcomer makes it worse, however many others have left.
  void compareFollowers(const std::vector<std::string>& old, const std::vector<std::string>& now,
                        std::string_view noun) {
    const std::vector<std::string> gained = without(now, old);
    const std::string counts = fmt::format("{} -> {}", old.size(), counted(now.size(), noun));
    if (!gained.empty())
      worse_.push_back(now.size() > old.size() ? counts : counts + ", with " + someOf(gained));
    else if (now.size() < old.size())
      better_.push_back(counts);
    llvm::append_range(change_.gainedSources, gained);
  }

  void compareUnbuiltFollowers(bool isLatent) {
    const std::vector<std::string> old = writtenSources(before_);
    const std::vector<std::string> now = writtenSources(after_);
    if (old.empty() && now.empty()) {
      compareFollowers(startsOf(before_), startsOf(after_), "header");
    } else if (isLatent || (worse_.empty() && better_.empty())) {
      compareFollowers(old, now, "source");
      change_.isWorseIfBuilt = !isLatent && !worse_.empty();
    } else if (worse_.empty() && !without(now, old).empty()) {
      compareFollowers(old, now, "source");
      change_.isWorseIfBuilt = true;
    }
    if (change_.isWorseIfBuilt)
      worse_.back() += ", counting those that no given build compiles so";
  }

  void compareReach() {
    const size_t old = before_.reached.size();
    const size_t now = after_.reached.size();
    change_.leadsFurther = now > old;
    if (now != old)
      (now > old ? worse_ : better_)
          .push_back(fmt::format("it leads to {} -> {} of {}", old, counted(now, "file"),
                                 after_.violation.to));
  }

  const Extent& before_;
  const Extent& after_;
  ViolationChange change_;
  std::vector<std::string> worse_;
  std::vector<std::string> better_;
};

/// One way of telling that two violations are one.
struct Likeness {
  std::string (*keyOf)(const Extent&);
  bool (*accepts)(const ViolationChange&, const Extent& after);
};

std::string directiveOf(const Extent& extent) {
  return extent.file + '\0' + extent.target;
}

constexpr std::array<Likeness, 5> likenesses{{
    // A file may name one header several times, under different conditions.
    {directiveOf,
     [](const ViolationChange& change, const Extent&) { return change.since == Since::Same; }},
    {directiveOf, [](const ViolationChange&, const Extent&) { return true; }},
    // A target that was renamed past recognition, or a third party's that moved.
    {[](const Extent& extent) { return extent.file + '\0' + extent.violation.path.entry.spelling; },
     [](const ViolationChange&, const Extent&) { return true; }},
    {[](const Extent& extent) { return extent.target; },
     [](const ViolationChange& change, const Extent&) { return change.since != Since::Worse; }},
    {[](const Extent& extent) { return extent.file; },
     [](const ViolationChange& change, const Extent& after) {
       return after.reached.size() < change.before->reached.size() ||
              std::ranges::binary_search(after.reached, change.before->target);
     }},
}};

} // namespace

std::vector<ViolationChange> compareViolations(const std::vector<Extent>& before,
                                               const std::vector<Extent>& after) {
  Implications implications;
  std::vector<ViolationChange> changes(after.size());
  std::set<const Extent*> taken;
  for (const Likeness& likeness : likenesses) {
    const auto keyOf = [&](const Extent& extent) {
      const Violation& violation = extent.violation;
      return std::array{violation.rule, violation.from, violation.to, likeness.keyOf(extent)};
    };
    std::multimap<std::array<std::string, 4>, const Extent*> open;
    for (const Extent& extent : before)
      if (!taken.contains(&extent))
        open.emplace(keyOf(extent), &extent);
    for (size_t index = 0; index < after.size(); ++index) {
      for (const auto& [key, old] : llvm::make_range(open.equal_range(keyOf(after[index])))) {
        if (changes[index].before != nullptr || taken.contains(old))
          continue;
        if (ViolationChange change = Comparer(*old, after[index]).run(implications);
            likeness.accepts(change, after[index])) {
          taken.insert(old);
          changes[index] = std::move(change);
        }
      }
    }
  }
  for (size_t index = 0; index < after.size(); ++index)
    if (changes[index].before == nullptr)
      changes[index].gainedSources = writtenSources(after[index]);
  return changes;
}

} // namespace incmap::inline change
