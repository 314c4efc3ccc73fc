#include "cut/JudgeCuts.h"

#include "cut/Objections.h"
#include "cut/Readers.h"
#include "cut/Speller.h"
#include "cut/Trials.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline cut {
namespace {

/// Each round adds includes or gives up a removal. After this many, it only gives up.
constexpr unsigned mostRounds = 8;
/// One unit in this many goes first, so that the rest are parsed with what a shared header lacks.
constexpr size_t sampleStep = 16;

/// An include that some removals need.
struct Remedy {
  std::set<unsigned> uses;
  bool isStandard = false;
  std::set<size_t> removals;
};

/// A reliance, with the include that would serve it.
struct Proposal {
  const Reliance* reliance = nullptr;
  std::optional<AddedInclude> added;
  std::string objection; // To any removal.
};

class Judge {
public:
  Judge(const CutRequest& request, const IncludeGraph& graph, const Policy& policy,
        FileCache& files, const Workers& workers)
      : request_(request), graph_(graph), files_(files), readers_(graph),
        includes_(includesAt(request.directives, graph)), objections_(graph, policy, includes_),
        speller_(graph, files), trials_(graph, request, files, workers) {}

  CutFindings run() && {
    for (size_t removal = 0; removal < includes_.size(); ++removal)
      describe(removal);
    // The first look has every removal, so that each gets all of its uses.
    const std::vector<bool> all = standing();
    std::vector<UnitId> units = affectedUnits();
    if (!units.empty())
      request_.say(
          fmt::format("parsing {} before and after the edit", counted(units.size(), "unit")));
    std::vector<UnitId> sample;
    for (size_t index = sampleStep / 2; index < units.size(); index += sampleStep)
      sample.push_back(units[index]);
    tryOn(sample, makeTrial(all));
    tryOn(without(units, sample), makeTrial(all));

    for (;; ++round_) {
      const Trial trial = makeTrial(standing());
      units = affectedUnits();
      const std::vector<UnitId> stale = trials_.stale(units, trial);
      if (!stale.empty())
        request_.say(fmt::format("parsing {} with the patch", counted(stale.size(), "unit")));
      trials_.run(stale, trial);
      if (!learnFrom(units, trial))
        return finish(trial);
    }
  }

private:
  static std::vector<std::vector<IncludeId>>
  includesAt(const std::vector<std::pair<FileId, unsigned>>& directives,
             const IncludeGraph& graph) {
    std::vector<std::vector<IncludeId>> all;
    for (const auto& [file, line] : directives) {
      all.emplace_back();
      for (const Include& include : graph.includesOf(file))
        if (include.line == line)
          all.back().push_back(graph.idOf(include));
    }
    return all;
  }

  void describe(size_t index) {
    const auto [file, line] = request_.directives[index];
    const Include include =
        includes_[index].empty() ? Include{file, line} : graph_.includes[includes_[index].front()];
    takers_.push_back(readers_.taking(file, includes_[index]));
    Removal& removal = findings_.removals.emplace_back(Removal{.file = graph_.pathOf(include.file),
                                                               .line = include.line,
                                                               .spelling = include.spelling.str()});
    removal.units = takers_.back().size();
    for (const UnitId unit : takers_.back()) {
      removal.sources.push_back(graph_.pathOf(graph_.units[unit].source));
      removal.builds.push_back(graph_.builds[graph_.units[unit].build]);
    }
    sortUnique(removal.sources);
    sortUnique(removal.builds);
    removal.notCovered = readers_.unreadIncluders(include.file);
    if (include.forced() || include.imported)
      settle(index, CutVerdict::Unchecked,
             include.forced() ? "the compile command forces it, so there is no line to remove"
                              : "it imports a module, and modules are not parsed");
    else if (!graph_.files[include.file].inProject())
      settle(index, CutVerdict::Unchecked, "it lies outside the root, which no patch can reach");
    else if (removal.units == 0)
      settle(index, CutVerdict::Unchecked,
             include.condition.empty()
                 ? "no given build compiles it; name one that does with -p"
                 : fmt::format("no given build compiles it; name one with -p in which {} holds",
                               include.condition.text()));
  }

  /// What is known to be needed stays so, whatever else could not be checked.
  void settle(size_t index, CutVerdict verdict, const std::string& reason) {
    Removal& removal = findings_.removals[index];
    if (removal.verdict == CutVerdict::Needed || removal.verdict == verdict)
      return;
    removal.verdict = verdict;
    removal.reason = reason;
  }

  std::vector<bool> standing() const {
    std::vector<bool> all;
    all.reserve(findings_.removals.size());
    for (const Removal& removal : findings_.removals)
      all.push_back(removal.canGo());
    return all;
  }

  bool isWanted(const Remedy& remedy) const {
    return std::ranges::any_of(remedy.removals,
                               [&](size_t each) { return findings_.removals[each].canGo(); });
  }

  /// The removals that the unit takes, or whose additions it reads.
  std::vector<size_t> removalsTouching(UnitId unit, const Trial& trial) const {
    std::vector<size_t> touching;
    for (size_t removal = 0; removal < takers_.size(); ++removal)
      if (std::ranges::binary_search(takers_[removal], unit))
        touching.push_back(removal);
    for (const auto& [addition, remedy] : remedies_)
      if (isWanted(remedy) &&
          std::ranges::binary_search(readers_.reading(*graph_.find(addition.file)), unit))
        llvm::append_range(touching, remedy.removals);
    std::erase_if(touching, [&](size_t each) { return trial.removals[each].file == nullptr; });
    sortUnique(touching);
    return touching;
  }

  std::vector<UnitId> affectedUnits() const {
    std::vector<UnitId> units;
    for (size_t removal = 0; removal < takers_.size(); ++removal)
      if (findings_.removals[removal].canGo())
        llvm::append_range(units, takers_[removal]);
    for (const auto& [addition, remedy] : remedies_)
      if (isWanted(remedy))
        llvm::append_range(units, readers_.reading(*graph_.find(addition.file)));
    sortUnique(units);
    return units;
  }

  SourceFile& fileNamed(const std::string& name) const {
    return *files_.probe(joinPath(files_.root(), name)).file;
  }

  Trial makeTrial(const std::vector<bool>& removes) const {
    Trial trial;
    std::map<std::string, IncludeEdits> changes;
    for (size_t index = 0; index < removes.size(); ++index) {
      const Removal& removal = findings_.removals[index];
      trial.removals.push_back(removes[index] ? Place{&fileNamed(removal.file), removal.line}
                                              : Place());
      if (removes[index])
        changes[removal.file].removed.insert(removal.line);
    }
    for (const auto& [addition, remedy] : remedies_)
      if (isWanted(remedy))
        changes[addition.file].added.push_back(
            {addition.written(), remedy.uses, remedy.isStandard});
    for (const auto& [name, change] : changes)
      trial.edits[&fileNamed(name)] = editFile(name, files_.bytes(fileNamed(name)), change);
    return trial;
  }

  void tryOn(const std::vector<UnitId>& units, const Trial& trial) {
    trials_.run(units, trial);
    learnFrom(units, trial);
  }

  /// Returns whether the patch has to change.
  bool learnFrom(const std::vector<UnitId>& units, const Trial& trial) {
    culprits_.clear();
    std::vector<Proposal> proposals;
    std::vector<UnitId> unexplained;
    std::vector<UnitId> unparsed;
    for (const UnitId unit : units) {
      const TrialResult& result = trials_.resultOf(unit);
      if (result.problem)
        unparsed.push_back(unit);
      else if (result.difference && (round_ >= mostRounds || !propose(unit, trial, proposals)))
        unexplained.push_back(unit);
      for (size_t removal = 0; removal < result.linesSaved.size(); ++removal)
        if (trial.removals[removal].file != nullptr)
          saved_[{removal, unit}] = result.linesSaved[removal];
    }
    for (const UnitId unit : unexplained)
      giveUpOn(unit, trial);
    for (const UnitId unit : unparsed) {
      findings_.diagnostics.push_back(*trials_.resultOf(unit).problem);
      for (const size_t removal : removalsTouching(unit, trial))
        settle(removal, CutVerdict::Unchecked,
               graph_.pathOf(graph_.units[unit].source) + " does not parse as it stands");
    }
    adopt(proposals);
    return !proposals.empty() || !unexplained.empty() || !unparsed.empty();
  }

  /// Takes the surest reliances that suggest something untried. False if none does.
  bool propose(UnitId unit, const Trial& trial, std::vector<Proposal>& proposals) {
    for (const Certainty certainty :
         {Certainty::Certain, Certainty::Likely, Certainty::Possible, Certainty::None}) {
      const std::vector<size_t> culprits =
          certainty == Certainty::None ? culpritsIn(unit, trial) : std::vector<size_t>();
      std::vector<Proposal> found;
      for (const Reliance& reliance : trials_.resultOf(unit).reliances)
        if (reliance.certainty == certainty &&
            (certainty != Certainty::None ||
             llvm::is_contained(culprits, reliance.removals.front())))
          found.push_back(proposalFor(reliance));
      if (std::ranges::any_of(found,
                              [&](const Proposal& each) { return isUntried(each, trial); })) {
        llvm::append_range(proposals, found);
        return true;
      }
    }
    return false;
  }

  bool isUntried(const Proposal& proposal, const Trial& trial) const {
    const Reliance& reliance = *proposal.reliance;
    if (reliance.mayBeServed || std::ranges::none_of(reliance.removals, [&](size_t each) {
          return trial.removals[each].file != nullptr;
        }))
      return false;
    const auto remedy = proposal.added ? remedies_.find(proposal.added->addition) : remedies_.end();
    return remedy == remedies_.end() || !isWanted(remedy->second) ||
           !remedy->second.uses.contains(proposal.added->line);
  }

  /// Where nothing names the removal that changes a unit: each that does so alone, or else all.
  /// Units that change at the same place share the answer, as finding it costs a parse for each.
  std::vector<size_t> culpritsIn(UnitId unit, const Trial& trial) {
    std::vector<size_t> touching = removalsTouching(unit, trial);
    if (touching.size() < 2)
      return touching;
    const auto [known, isNew] =
        culprits_.try_emplace({trials_.resultOf(unit).difference->place.key(), touching});
    for (const size_t removal : isNew ? touching : std::vector<size_t>()) {
      std::vector<bool> alone(trial.removals.size());
      alone[removal] = true;
      if (trials_.changes(unit, makeTrial(alone)))
        known->second.push_back(removal);
    }
    return known->second.empty() ? touching : known->second;
  }

  void giveUpOn(UnitId unit, const Trial& trial) {
    const UnitDifference& difference = *trials_.resultOf(unit).difference;
    const std::string file = files_.nameInGraph(difference.place.file->path);
    const std::string within =
        round_ >= mostRounds ? fmt::format(" within the limit of {} rounds", mostRounds) : "";
    for (const size_t removal : culpritsIn(unit, trial)) {
      findings_.removals[removal].uses.push_back(
          {file, difference.place.line, difference.name, "", true});
      settle(removal, CutVerdict::Needed,
             fmt::format("no added include mends {}:{}{}: {}", file, difference.place.line, within,
                         difference.what));
    }
  }

  Proposal proposalFor(const Reliance& reliance) {
    const std::string name = files_.nameInGraph(reliance.user.file->path);
    const std::optional<FileId> user = graph_.find(name);
    if (!user || !reliance.user.file->inProject)
      return {&reliance, std::nullopt, name + " lies outside the root, which no patch can reach"};
    const unsigned line = std::max(reliance.user.line, 1U);
    if (reliance.standardHeaders) {
      // If the very header that goes has the name, another that has it too would be no gain.
      const std::vector<std::string_view> headers = split(reliance.standardHeaders.text(), ' ');
      std::string_view chosen = headers.front();
      for (const size_t removal : reliance.removals)
        if (const auto same =
                std::ranges::find(headers, "<" + findings_.removals[removal].spelling + ">");
            same != headers.end())
          chosen = *same;
      return {
          &reliance,
          AddedInclude{{name, std::string(chosen.substr(1, chosen.size() - 2)), true}, noId, line},
          ""};
    }
    const std::string header = files_.nameInGraph(reliance.header->path);
    const auto [spelled, isNew] = spellings_.try_emplace({*user, reliance.header});
    if (isNew)
      spelled->second = speller_.spell(*user, *reliance.header, readers_.reading(*user));
    if (!spelled->second)
      return {&reliance, std::nullopt,
              fmt::format("not every unit that reads {} can find {}", name, header)};
    return {&reliance, AddedInclude{*spelled->second, graph_.find(header).value_or(noId), line},
            ""};
  }

  void adopt(std::vector<Proposal>& proposals) {
    std::map<Addition, AddedInclude> distinct;
    for (const Proposal& proposal : proposals)
      if (proposal.added)
        distinct.emplace(proposal.added->addition, *proposal.added);
    std::vector<AddedInclude> added;
    llvm::append_range(added, llvm::make_second_range(distinct));
    const std::vector<std::string> breaches = objections_.byRules(added);

    std::map<std::pair<size_t, Addition>, std::string> returns;
    for (const Proposal& proposal : proposals) {
      const Reliance& reliance = *proposal.reliance;
      for (const size_t removal : reliance.removals) {
        std::string objection = proposal.objection;
        if (proposal.added) {
          const Addition& addition = proposal.added->addition;
          const auto [known, isNew] = returns.try_emplace({removal, addition});
          if (isNew)
            known->second = objections_.toReturn(removal, *proposal.added);
          if (isNew && known->second.empty())
            known->second = breaches[static_cast<size_t>(
                std::distance(distinct.begin(), distinct.find(addition)))];
          if (!known->second.empty())
            objection =
                fmt::format("{} needs {}, so {}", addition.file, addition.written(), known->second);
        }
        record(proposal, removal, objection);
      }
    }
  }

  void record(const Proposal& proposal, size_t removal, const std::string& objection) {
    const Reliance& reliance = *proposal.reliance;
    const SourceFile* declared = reliance.declaration.file;
    findings_.removals[removal].uses.push_back(
        {files_.nameInGraph(reliance.place.file->path), reliance.place.line, reliance.name,
         declared != nullptr ? files_.nameInGraph(declared->path) : "", !objection.empty()});
    if (!objection.empty()) {
      settle(removal, CutVerdict::Needed, objection);
    } else if (!reliance.mayBeServed) {
      Remedy& remedy = remedies_[proposal.added->addition];
      remedy.uses.insert(proposal.added->line);
      remedy.isStandard |= static_cast<bool>(reliance.standardHeaders);
      remedy.removals.insert(removal);
    }
  }

  void noteIdleObjects() {
    std::vector<std::string> names;
    for (const UnitId unit : affectedUnits())
      llvm::append_range(names, trials_.resultOf(unit).idleObjectsLost);
    sortUnique(names);
    if (!names.empty())
      findings_.diagnostics.push_back(
          {.severity = Severity::Note,
           .message = fmt::format("the units also lose the start-up code of {} from system "
                                  "headers, which they do not use: {}",
                                  counted(names.size(), "object"), someOf(names)),
           .details = names});
  }

  CutFindings finish(const Trial& trial) {
    for (const auto& [key, lines] : saved_)
      findings_.removals[key.first].linesSaved += lines;
    for (const auto& [addition, remedy] : remedies_)
      for (const size_t index : remedy.removals)
        if (Removal& removal = findings_.removals[index]; removal.canGo()) {
          removal.verdict = CutVerdict::NeedsIncludes;
          removal.additions.push_back(addition);
        }
    for (Removal& removal : findings_.removals)
      sortUnique(removal.uses);
    std::vector<std::string> diffs;
    for (const auto& [file, edit] : trial.edits)
      diffs.push_back(edit.diff);
    std::ranges::sort(diffs);
    findings_.patch = join(diffs, "");
    noteIdleObjects();
    findings_.unitsParsed = trials_.unitsTried();
    sortUnique(findings_.diagnostics);
    return std::move(findings_);
  }

  const CutRequest& request_;
  const IncludeGraph& graph_;
  FileCache& files_;
  Readers readers_;
  std::vector<std::vector<IncludeId>> includes_; // By removal, like `takers_`.
  std::vector<std::vector<UnitId>> takers_;
  Objections objections_;
  Speller speller_;
  Trials trials_;

  unsigned round_ = 0;
  std::map<Addition, Remedy> remedies_;
  std::map<std::pair<FileId, const SourceFile*>, std::optional<Addition>> spellings_;
  std::map<std::pair<size_t, UnitId>, size_t> saved_; // Lines, by removal and unit.
  std::map<std::pair<Place::Key, std::vector<size_t>>, std::vector<size_t>> culprits_;
  CutFindings findings_;
};

} // namespace

CutFindings judgeCuts(const CutRequest& request, const IncludeGraph& graph, const Policy& policy,
                      FileCache& files, const Workers& workers) {
  return Judge(request, graph, policy, files, workers).run();
}

} // namespace incmap::inline cut
