#include "cut/Plan.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline cut {

Plan::Plan(const std::vector<RequestedCut>& directives, const IncludeGraph& graph, FileCache& files,
           FileNotes& notes)
    : readers(graph), directives_(directives), graph_(graph), files_(files),
      includes_(directives.size()), stands_(directives.size(), true), waits_(directives.size()),
      sources_(graph.files.size()) {
  for (size_t index = 0; index < directives.size(); ++index)
    describe(index, notes);
}

void Plan::describe(size_t index, FileNotes& notes) {
  const auto [file, line, isNamed] = directives_[index];
  for (const Include& each : graph_.includesOf(file))
    if (each.line == line)
      includes_[index].push_back(graph_.idOf(each));
  const Include include =
      includes_[index].empty() ? Include{file, line} : graph_.includes[includes_[index].front()];
  takers_.push_back(readers.taking(file, includes_[index]));
  Removal& removal = removals.emplace_back(Removal{.file = graph_.pathOf(file),
                                                   .line = line,
                                                   .spelling = include.spelling.str(),
                                                   .isNamed = isNamed});
  removal.units = takers_.back().size();
  for (const UnitId unit : takers_.back()) {
    removal.sources.push_back(graph_.pathOf(graph_.units[unit].source));
    removal.builds.push_back(graph_.builds[graph_.units[unit].build]);
  }
  sortUnique(removal.sources);
  sortUnique(removal.builds);
  removal.notCovered = readers.unreadIncluders(file);

  const auto pragmasOf = [&](FileId each) -> const IwyuPragmas& {
    static const IwyuPragmas none;
    return each != noId && findFile(each) != nullptr ? notes.pragmasOf(fileOf(each)) : none;
  };
  if (include.forced() || include.imported)
    settle(index, CutVerdict::Unchecked,
           include.forced() ? "the compile command forces it, so there is no line to remove"
                            : "it imports a module, and modules are not parsed");
  else if (!graph_.files[file].inProject())
    settle(index, CutVerdict::Unchecked, "it lies outside the root, which no patch can reach");
  else if (pragmasOf(file).exported.contains(line))
    settle(index, CutVerdict::Needed, "an IWYU pragma exports it, so other code may count on it");
  else if (pragmasOf(file).kept.contains(line) || pragmasOf(include.target).isAlwaysKept)
    settle(index, CutVerdict::Needed, "an IWYU pragma says to keep it");
  else if (removal.units == 0)
    settle(index, CutVerdict::Unchecked,
           include.condition.empty()
               ? "no given build compiles it; name one that does with -p"
               : fmt::format("no given build compiles it; name one with -p in which {} holds",
                             include.condition.text()));
}

const SourceFile* Plan::findFile(FileId file) const {
  if (sources_[file] == nullptr)
    sources_[file] = files_.probe(joinPath(files_.root(), graph_.pathOf(file))).file;
  return sources_[file];
}

bool Plan::isSurvey() const {
  return !std::ranges::all_of(directives_, &RequestedCut::isNamed);
}

std::vector<size_t> Plan::standing() const {
  std::vector<size_t> all;
  for (size_t removal = 0; removal < stands_.size(); ++removal)
    if (stands_[removal])
      all.push_back(removal);
  return all;
}

std::vector<FileId> Plan::targetsOf(const std::vector<size_t>& removed) const {
  std::vector<FileId> targets;
  for (const size_t removal : removed)
    for (const IncludeId id : includes_[removal])
      if (graph_.includes[id].target != noId)
        targets.push_back(graph_.includes[id].target);
  return targets;
}

IdVector<IncludeId, bool> Plan::removedIncludes() const {
  IdVector<IncludeId, bool> isRemoved(graph_.includes.size());
  for (const size_t removal : standing())
    for (const IncludeId id : includes_[removal])
      isRemoved[id] = true;
  return isRemoved;
}

std::map<FileId, std::set<size_t>> Plan::editedFiles() const {
  std::map<FileId, std::set<size_t>> edited;
  for (const size_t removal : standing())
    edited[includerOf(removal)].insert(removal);
  for (const auto& [addition, remedy] : remedies_)
    edited[*graph_.find(addition.file)].insert(remedy.removals.begin(), remedy.removals.end());
  return edited;
}

void Plan::withdraw(size_t removal) {
  stands_[removal] = false;
  for (auto& [addition, remedy] : remedies_)
    remedy.removals.erase(removal);
  std::erase_if(remedies_, [](const auto& each) { return each.second.removals.empty(); });
  trial_.reset();
}

void Plan::settle(size_t removal, CutVerdict verdict, const std::string& reason) {
  withdraw(removal);
  Removal& settled = removals[removal];
  if (settled.verdict == CutVerdict::Needed || settled.verdict == verdict)
    return;
  settled.verdict = verdict;
  settled.reason = reason;
}

void Plan::markUsed(size_t removal) {
  removals[removal].isUsed = true;
  if (holdsBackUsed_ && stands_[removal] && !directives_[removal].isNamed) {
    withdraw(removal);
    removals[removal].uses.clear();
    waits_[removal] = true;
  }
}

void Plan::turnToUsed() {
  for (const auto& [addition, remedy] : std::exchange(remedies_, {}))
    for (const size_t removal : remedy.removals) {
      removals[removal].verdict = CutVerdict::NeedsIncludes;
      removals[removal].additions.push_back(addition);
    }
  for (const size_t removal : standing())
    removals[removal].inPatch = holdsBackUsed_;
  stands_ = std::exchange(waits_, std::vector<bool>(waits_.size()));
  holdsBackUsed_ = false;
  trial_.reset();
}

void Plan::addRemedy(const Addition& addition, const Remedy& remedy) {
  Remedy& whole = remedies_[addition];
  whole.target = remedy.target;
  if (whole.uses.empty() || whole.proviso != remedy.proviso)
    whole.proviso = whole.uses.empty() ? remedy.proviso : Condition();
  whole.uses.insert(remedy.uses.begin(), remedy.uses.end());
  whole.isStandard |= remedy.isStandard;
  whole.removals.insert(remedy.removals.begin(), remedy.removals.end());
  trial_.reset();
}

const Trial& Plan::trial() {
  if (!trial_)
    trial_ = trialOf(standing(), remedies_);
  return *trial_;
}

Trial Plan::trialOf(const std::vector<size_t>& removed,
                    const std::map<Addition, Remedy>& added) const {
  Trial trial{{}, std::vector<Place>(removals.size())};
  std::map<FileId, IncludeEdits> changes;
  for (const size_t removal : removed) {
    trial.removals[removal] = {&fileOf(includerOf(removal)), removals[removal].line};
    changes[includerOf(removal)].removed.insert(removals[removal].line);
  }
  for (const auto& [addition, remedy] : added)
    if (std::ranges::find_first_of(remedy.removals, removed) != remedy.removals.end())
      changes[*graph_.find(addition.file)].added.push_back(
          {addition.written(), remedy.uses, remedy.isStandard, remedy.proviso});
  for (const auto& [file, change] : changes)
    trial.edits[&fileOf(file)] =
        editFile(graph_.pathOf(file), files_.bytes(*files_.probe(fileOf(file).path).file), change);
  return trial;
}

} // namespace incmap::inline cut
