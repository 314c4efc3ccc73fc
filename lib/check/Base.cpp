// --base: the same checks on the merge base, so that only what the change does can fail.
#include "change/CompareCauses.h"
#include "change/ReviewRules.h"
#include "check/BuildDoubt.h"
#include "check/Examine.h"
#include "check/Loosenings.h"
#include "check/Rules.h"
#include "check/Weighing.h"
#include "check/baseline/Acceptance.h"
#include "freshness/Freshness.h"
#include "project/BaseBuild.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline check {
namespace {

/// Empty where the base has no docs that can be checked, so that all of today's findings are new.
DocsFindings checkBaseDocs(const PastState& base, const IncludeGraph& graph, Examination& today,
                           const CheckContext& context) {
  const Config& config = context.project.config;
  const Workers& workers = context.services.workers;
  try {
    std::vector<std::string> paths = config.docs;
    std::erase_if(paths, [&](const std::string& path) { return base.tree().isAbsent(path); });
    return checkDocs(base.hasTodaysDocs() ? today.docs : loadDocs(paths, base.tree(), workers),
                     {.doxyfile = config.doxyfile, .findNeverTracked = neverTrackedIn(context)},
                     today.report.units ? &graph : nullptr, *base.state().files, workers);
  } catch (const InputError& error) {
    today.report.diagnostics.push_back(
        {Severity::Note,
         fmt::format(
             "the docs cannot be checked at the base, so all their findings count as new: {}",
             error.what())});
    return {};
  }
}

void reviewDocs(const DocsFindings& before, const SourceEdits& edits, const Renames& renames,
                DocsFindings& docs, ChangeFindings& change) {
  change.resolvedCauses = compareCauses(before, docs, renames);
  for (Cause& cause : docs.causes)
    if (!cause.provenance.isOld())
      cause.provenance.edits = edits.behind(cause, docs.bases.front().doxyfile);
}

/// Nobody can redraw the docs of another branch in the same change.
bool areDocsElsewhere(const Config& config, GitView& git) {
  return std::ranges::all_of(config.docs, [&](const std::string& path) {
    const auto mount = git.mounted().find(path);
    return mount != git.mounted().end() && mount->second != git.head();
  });
}

void dropOldUpkeep(const IsolationFindings& base, const Renames& renames, Report& report) {
  std::set<std::string> unassigned;
  for (const std::string& file : base.coverage.unassigned)
    unassigned.insert(renames.after(file));
  std::erase_if(report.unassigned,
                [&](const std::string& file) { return unassigned.contains(file); });
}

/// A chain that no build shows is the change's doubt only if the change bears on it.
void dropOldDoubt(const SourceEdits& edits, Report& report) {
  const auto isUntouched = [&](const Violation& violation) {
    return violation.provenance.isOld() && !edits.redefinesMacroOf(violation.path.condition);
  };
  if (report.isolation && report.isolation->unreported.empty() &&
      std::ranges::all_of(report.isolation->violations, isUntouched))
    for (Diagnostic& each : report.diagnostics)
      if (each.gap == Gap::NoBuild)
        each = {Severity::Note, each.message};
}

void addGaps(const PastState& base, const Diagnostics& baseGaps, Report& report) {
  // Less at the base can only make today look worse, so it is no reason to withhold a pass.
  for (const Diagnostic& gap : baseGaps)
    if (std::ranges::count(report.diagnostics, gap.message, &Diagnostic::message) == 0)
      report.diagnostics.push_back(
          {Severity::Warning, "at the base, so that old findings may look new: " + gap.message,
           gap.file, 0, gap.details});
  if (const std::vector<std::string>& files = base.unseenEdits(); !files.empty())
    report.diagnostics.push_back(
        {.message =
             fmt::format("the change edits {}, which this sparse checkout leaves out; run git "
                         "sparse-checkout disable",
                         someOf(files)),
         .details = files,
         .gap = Gap::Unreadable});
}

/// An error that is only worse has the severity of `worse`, and a new latent one may be an error.
void setSeverities(std::vector<Violation>& violations, const Config& config) {
  for (Violation& violation : violations) {
    const Rule& rule = *std::ranges::find(config.policy.rules, violation.rule, &Rule::name);
    const NamedChain& path = violation.path;
    if (violation.provenance.since == Since::Worse && !config.severities.worse)
      violation.provenance = {.since = Since::Same};
    else if (violation.provenance.since == Since::Worse)
      violation.severity = std::max(violation.severity, *config.severities.worse);
    else if (violation.provenance.since == Since::New && path.isLatent() && !path.isUnbuilt &&
             !violation.isCycleLatent && rule.newLatent && path.witness.flags &&
             std::ranges::none_of(path.chain, &Step::guessed))
      violation.severity = std::max(rule.severity, *rule.newLatent);
  }
}

std::shared_ptr<const SavedGraph> named(SavedGraph graph, const CheckContext& context) {
  std::vector<std::string> builds;
  for (const CompileCommand& command : context.today.builds.commands.get())
    if (!llvm::is_contained(builds, command.build))
      builds.push_back(command.build);
  sortUnique(builds);
  return std::make_shared<SavedGraph>(
      withBuildsNamed(std::move(graph), builds, context.project.root));
}

/// The base's own graph lacks the system's headers, so today's commands weigh that base too.
InputChange weighSince(const PastState& base, const IncludeGraph& whole, const Examination& today,
                       const ChangeFindings& change, const CheckContext& context) {
  const Services& services = context.services;
  const auto weigh = [&](const WeighedState& before) {
    return weighChange(before, {context.today, today.whole}, base.toToday(), change,
                       services.workers);
  };
  if (!base.state().builds.ownGraph)
    return weigh({base.state(), whole});
  const PastState borrowing(context.project, context.today, services.git,
                            {.commit = change.commit, .cacheName = "base", .isWeighed = true});
  Listener nobody;
  return weigh({borrowing.state(), graphOf(context.project, borrowing.state(), {},
                                           {services.workers, services.git, nobody})
                                       .whole});
}

/// `mayHangOnBuild` is set if the base's own build could change the status.
Examination compareWithBase(const CheckContext& context, Baseline baseline, PastRequest past,
                            bool& mayHangOnBuild) {
  const ProjectSpec& project = context.project;
  const Config& config = project.config;
  GitView& git = context.services.git;
  ChangeFindings change{context.request.base, past.commit};
  const PastState base(project, context.today, git, std::move(past));
  const Renames& renames = base.toToday();
  baseline = renamed(baseline, renames);
  const Policy oldPolicy = policyAtBase(project, base);
  PastFindings old = checkPastRules(project, oldPolicy, base, baseline, context.services);

  Baseline withCycles = renamed(withCyclesOf(old.isolation, {}), renames);
  withCycles.entries.insert(baseline.entries.begin(), baseline.entries.end());
  withCycles.dependencies.insert(baseline.dependencies.begin(), baseline.dependencies.end());
  withCycles.baseIncludes = [&](const std::string& file, const std::string& target) {
    const auto idOf = [&](const std::string& name) {
      return old.graph.find(renames.before(name)).value_or(old.graph.find(name).value_or(noId));
    };
    return idOf(target) != noId &&
           std::ranges::any_of(old.graph.includesOf(idOf(file)), [&](const Include& include) {
             return include.target == idOf(target) && !include.disabled;
           });
  };
  Examination today = examine(context, withCycles);
  Report& report = today.report;
  const SourceEdits edits({old.graph, *base.state().files}, {report.graph, *context.today.files},
                          renames);
  change.addedIncludes = edits.added();
  change.removedIncludes = edits.removed();
  if (!context.today.builds.paths.empty())
    change.input = weighSince(base, old.whole, today, change, context);
  if (report.isolation) {
    const Ownership ownership = assignOwners(report.graph, config.policy);
    reviewRules({oldPolicy, old.graph, old.ownership, old.isolation},
                {config.policy, report.graph, ownership, *report.isolation}, renames, edits,
                change);
    reviewGenerated(report.isolation->violations, report.graph, base);
    llvm::append_range(report.diagnostics, doubtFiltered(report.isolation->violations, base));
    setSeverities(report.isolation->violations, config);
    dropOldUpkeep(old.isolation, renames, report);
    dropOldDoubt(edits, report);
  }
  if (report.docs) {
    reviewDocs(checkBaseDocs(base, old.graph, today, context), edits, renames, *report.docs,
               change);
    if (!config.statesStale && areDocsElsewhere(config, git))
      report.severities.stale = Severity::Warning;
  }
  addGaps(base, old.gaps, report);

  const Baseline added = entriesAddedSince(base, project, baseline);
  change.weakenings = findLoosenings(base, project, report.graph, added);
  llvm::append_range(report.diagnostics, change.weakenings);
  report.change = std::move(change);
  applyBaselineToChange(report, baseline, added);
  const Diagnostics doubt = doubtBorrowedBuild(report, base, project);
  llvm::append_range(report.diagnostics, doubt);
  llvm::append_range(report.diagnostics, doubtLinks(report, base, project));
  sortDiagnostics(report.diagnostics);
  base.requireWhatWasRead();
  mayHangOnBuild = !context.request.baseConfigure.empty() && !base.state().builds.ownGraph &&
                   report.units &&
                   (!doubt.empty() ||
                    (report.status() == ExitStatus::Failed && !base.buildEdits().files.empty()));
  return today;
}

} // namespace

Examination examineChange(const CheckContext& context, const Baseline& baseline) {
  const CheckRequest& request = context.request;
  GitView& git = context.services.git;
  PastRequest past{.commit = git.repository().mergeBase(request.base, git.head()),
                   .cacheName = "base",
                   .docs = PastDocs::Own,
                   .isWeighed = true};
  if (!request.baseGraphs.empty())
    past.ownGraph = named(loadBaseGraph(request.baseGraphs, past.commit, context.project), context);
  bool mayHangOnBuild = false;
  Examination examined = compareWithBase(context, baseline, past, mayHangOnBuild);
  if (!mayHangOnBuild)
    return examined;
  past.ownGraph =
      named(configureBase(request.baseConfigure, past.commit, context.project, context.services),
            context);
  return compareWithBase(context, baseline, past, mayHangOnBuild);
}

} // namespace incmap::inline check
