#include "cut/JudgeCuts.h"

#include "cut/Mender.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline cut {
namespace {

class Judge {
public:
  Judge(const CutRequest& request, const IncludeGraph& graph, const Policy& policy,
        FileCache& files, const Workers& workers)
      : request_(request), notes_(files), plan_(request.directives, graph, files, notes_),
        trials_(graph, request, files, notes_, workers),
        agenda_(graph, plan_, trials_, files, notes_),
        mender_(graph, policy, plan_, trials_, files, notes_) {}

  CutFindings run() && {
    if (!plan_.isSurvey())
      takeFirstLook();
    settleAll();
    describePatch();
    plan_.turnToUsed();
    if (!plan_.standing().empty())
      request_.say(fmt::format("judging {} whose names are used, for their verdicts alone",
                               counted(plan_.standing().size(), "include")));
    settleAll();
    plan_.turnToUsed();

    for (const auto& [key, lines] : saved_)
      plan_.removals[key.first].linesSaved += lines;
    for (Removal& removal : plan_.removals)
      sortUnique(removal.uses);
    findings_.removals = std::move(plan_.removals);
    findings_.unitsParsed = parsed_.size();
    llvm::append_range(findings_.diagnostics, mender_.diagnostics);
    sortUnique(findings_.diagnostics);
    return std::move(findings_);
  }

private:
  /// Batches grow while the patch holds, so that little is parsed for a removal that is given up.
  static constexpr size_t smallestBatch = 16;

  static std::vector<TrialUnit> subjectsOf(const std::vector<Errand>& errands) {
    std::vector<TrialUnit> subjects;
    std::ranges::transform(errands, std::back_inserter(subjects), &Errand::subject);
    return subjects;
  }

  /// Every unit sees every removal once, so that even a needed one gets all of its uses.
  void takeFirstLook() {
    const std::vector<size_t> all = plan_.standing();
    std::vector<Errand> units = agenda_.errands();
    std::erase_if(units, [](const Errand& errand) { return !errand.subject.isUnit(); });
    if (!units.empty())
      request_.say(
          fmt::format("parsing {} before and after the edit", counted(units.size(), "unit")));
    for (const bool isLate : {false, true}) {
      std::vector<Errand> batch = units;
      std::erase_if(batch, [&](const Errand& errand) { return errand.isLate != isLate; });
      tryOn(batch, plan_.trialOf(all, plan_.remedies()));
    }
  }

  void tryOn(const std::vector<Errand>& errands, const Trial& trial) {
    std::vector<TrialUnit> stale = subjectsOf(errands);
    std::erase_if(stale,
                  [&](const TrialUnit& subject) { return !trials_.isStale(subject, trial); });
    trials_.run(stale, trial);
    for (const Errand& errand : errands) {
      if (!errand.subject.isUnit())
        continue;
      parsed_.insert(errand.subject.unit);
      const std::vector<size_t>& saved = trials_.resultOf(errand.subject)->linesSaved;
      for (const size_t removal : saved.empty() ? std::span<const size_t>() : errand.removals)
        saved_[{removal, errand.subject.unit}] = saved[removal];
    }
    mender_.learnFrom(errands);
  }

  /// What has passed with an earlier patch comes last, as the patch may well change again.
  std::vector<Errand> dueErrands() {
    std::vector<Errand> due = agenda_.errands();
    std::erase_if(due, [&](const Errand& errand) {
      const TrialResult* result = trials_.resultOf(errand.subject);
      return !trials_.isStale(errand.subject, plan_.trial()) && !result->difference &&
             !(result->problem && errand.subject.isUnit());
    });
    for (Errand& errand : due)
      if (const TrialResult* result = trials_.resultOf(errand.subject))
        errand.isLate = !result->difference;
    std::ranges::stable_sort(due, {}, [&](const Errand& errand) {
      return errand.isLate ? (trials_.resultOf(errand.subject) == nullptr ? 1 : 2) : 0;
    });
    return due;
  }

  /// Returns once everything that the patch touches has passed with that very patch.
  void settleAll() {
    for (size_t size = smallestBatch; !plan_.standing().empty();) {
      const size_t standing = plan_.standing().size();
      std::vector<Errand> due = dueErrands();
      const bool hasUntriedUnit = std::ranges::any_of(due, [&](const Errand& errand) {
        return errand.subject.isUnit() && trials_.resultOf(errand.subject) == nullptr;
      });
      const bool isLate = due.empty() || due.front().isLate;
      if ((isLate || std::exchange(hasProbed_, false)) &&
          agenda_.reviewUnseen(hasUntriedUnit ? Agenda::Scope::UnbuiltFiles : Agenda::Scope::All)) {
        size = smallestBatch;
        continue;
      }
      if (due.empty() && !askCompilers())
        return;
      if (due.empty())
        continue;
      request_.say(fmt::format("{} of {} left; parsing {} of {} with the patch", standing,
                               counted(plan_.removals.size(), "include"),
                               std::min(size, due.size()), counted(due.size(), "file")));
      const auto end = std::ranges::find(due, !isLate, &Errand::isLate);
      due.resize(std::min(size, static_cast<size_t>(end - due.begin())));
      tryOn(due, plan_.trial());
      hasProbed_ = std::ranges::any_of(due, [&](const Errand& errand) {
        return errand.isForUnseen && trials_.resultOf(errand.subject)->problem;
      });
      size = plan_.standing().size() == standing ? 2 * size : smallestBatch;
    }
  }

  /// Returns whether there was anything to ask.
  bool askCompilers() {
    std::vector<Errand> errands = agenda_.errands();
    std::erase_if(errands, [&](const Errand& errand) {
      return !errand.needsCompiler || !trials_.awaitsCompiler(errand.subject);
    });
    if (errands.empty())
      return false;
    request_.say(
        fmt::format("checking {} with the build's compiler", counted(errands.size(), "file")));
    trials_.compile(subjectsOf(errands), plan_.trial());
    return true;
  }

  void describePatch() {
    std::vector<std::string> diffs;
    for (const auto& [file, edit] : plan_.trial().edits)
      diffs.push_back(edit.diff);
    std::ranges::sort(diffs);
    findings_.patch = join(diffs, "");

    std::vector<std::string> objects;
    std::vector<std::string> unasked;
    for (const Errand& errand : agenda_.errands()) {
      if (!errand.subject.isUnit())
        continue;
      const TrialResult& result = *trials_.resultOf(errand.subject);
      llvm::append_range(objects, result.idleObjectsLost);
      if (result.compiler.empty())
        unasked.push_back(trials_.optionsOf(errand.subject.unit)->compiler.name);
      else
        findings_.verifiedBy.push_back(result.compiler);
    }
    for (std::vector<std::string>* names : {&objects, &unasked, &findings_.verifiedBy})
      sortUnique(*names);
    if (!objects.empty())
      findings_.diagnostics.push_back(
          {.severity = Severity::Note,
           .message = fmt::format("the units also lose the start-up code of {} from system "
                                  "headers, which they do not use: {}",
                                  counted(objects.size(), "object"), someOf(objects)),
           .details = objects});
    if (!unasked.empty())
      findings_.diagnostics.push_back(
          {.severity = Severity::Note,
           .message = fmt::format("only Clang has checked the patch for {}; if that is installed "
                                  "and like GCC, let it check too with --query-driver",
                                  someOf(unasked)),
           .details = unasked});
  }

  const CutRequest& request_;
  FileNotes notes_;
  Plan plan_;
  Trials trials_;
  Agenda agenda_;
  Mender mender_;

  bool hasProbed_ = false; // A probe has failed, so a removal may be given up before the next.
  std::set<UnitId> parsed_;
  std::map<std::pair<size_t, UnitId>, size_t> saved_; // Lines, by removal and unit.
  CutFindings findings_;
};

} // namespace

CutFindings judgeCuts(const CutRequest& request, const IncludeGraph& graph, const Policy& policy,
                      FileCache& files, const Workers& workers) {
  return Judge(request, graph, policy, files, workers).run();
}

} // namespace incmap::inline cut
