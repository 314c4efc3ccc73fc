#include "check/Examine.h"

#include "check/Rules.h"
#include "check/Weighing.h"
#include "doxygen/run/DoxygenRun.h"
#include "freshness/Freshness.h"
#include "git/History.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline check {
namespace {

/// No verdict of an audit rests on the docs, so these are no gaps.
Diagnostics findUnreadDocs(const std::vector<PublishedDocs>& sets, const std::string& root) {
  std::vector<std::string> defects;
  for (const PublishedDocs& docs : sets) {
    llvm::append_range(defects, llvm::make_second_range(docs.unread));
    for (const GraphFiles& graph : docs.graphs)
      if (!graph.defect.empty())
        defects.push_back(graph.defect);
  }
  if (defects.empty())
    return {};
  return {{Severity::Warning,
           "violations are not looked up in what cannot be read: " + someOf(defects, 1),
           shortenPath(sets.front().location, root), 0, defects}};
}

ReportSubject findSubject(const ProjectSpec& project, GitView& git) {
  const std::string& root = project.root;
  const GitRepository* repository = git.findRepository();
  const std::string& top = repository != nullptr ? repository->top() : root;
  ReportSubject subject{shortenPath(root, parentOf(top))};
  subject.isWorkingTree = project.given.rev.empty();
  try {
    if (repository != nullptr)
      subject.commit = describeCommit(git.head(), *repository);
  } catch (const InputError&) {
    return subject; // The check itself may need neither git nor a commit.
  }
  return subject;
}

/// For a reader who looks up what includes a file. No verdict rests on these.
void readIgnoredFiles(const CheckContext& context, Report& report) {
  const Policy& policy = context.project.config.policy;
  if (policy.ignore.empty() || (report.isolation && report.isolation->fromMaps))
    return;
  report.withIgnored = report.graph;
  Digests digests;
  report.unlisted =
      addUncompiledIncludes(report.withIgnored, {.thirdPartyHeaders = policy.thirdPartyHeaders()},
                            digests, *context.today.buildFiles, context.services.workers);
}

/// Adds today's docs to a report that has its violations.
Examination withDocs(Report report, const CheckContext& context) {
  const auto& [project, today, request, services, docsUse] = context;
  const bool checksDocs = docsUse == DocsUse::Check;
  const DocsOptions options{
      project.config.doxyfile,
      checksDocs && !request.doxygen.empty() ? findDoxygen(request.doxygen, project.tree) : "",
      checksDocs && request.withDetail, checksDocs ? neverTrackedIn(context) : nullptr};
  std::vector<PublishedDocs> published =
      loadDocs(project.config.docs, project.tree, services.workers);
  if (!checksDocs)
    llvm::append_range(report.diagnostics, findUnreadDocs(published, project.root));
  std::vector<PublishedDocs> kept;
  if (checksDocs && request.readsHistory())
    kept = published;
  DocsFindings docs =
      checkDocs(std::move(published), options, checksDocs && report.units ? &report.graph : nullptr,
                *today.files, services.workers);
  if (report.isolation)
    markDocumented(report.isolation->violations, docs.publishedIncludes);
  if (checksDocs) {
    llvm::append_range(report.diagnostics, docs.diagnostics);
    report.docs = std::move(docs);
  }
  return {std::move(report), std::move(kept)};
}

} // namespace

FindNeverTracked neverTrackedIn(const CheckContext& context) {
  return [&git = context.services.git, root = context.project.root](const auto& names) {
    return git.findNeverTracked(names, root);
  };
}

Report startReport(const ProjectSpec& project, const CheckRequest& request, DocsUse docsUse,
                   GitView& git) {
  Report report;
  report.command = docsUse == DocsUse::Check ? "check" : "audit";
  report.root = project.root;
  llvm::append_range(report.gitPaths, llvm::make_first_range(git.mounted()));
  report.configuration =
      project.configPath.empty() ? "" : project.tree.resolvedPath(project.configPath);
  if (request.withDetail)
    report.subject = findSubject(project, git);
  return report;
}

Examination examine(const CheckContext& context, const Baseline& baseline) {
  const auto& [project, today, request, services, docsUse] = context;
  const Config& config = project.config;
  Report report = startReport(project, request, docsUse, services.git);
  report.failOnDivergence = config.failOnDivergence;
  report.severities = config.severities;
  report.diagnostics = config.warnings;

  // Without rules, the uncompiled includes serve to list what a change adds, or to look a file up.
  const bool hasRules = !config.policy.rules.empty();
  const bool comparesIncludes = hasRules || !request.base.empty();
  std::optional<UncompiledRequest> uncompiled;
  if (comparesIncludes || request.withDetail)
    uncompiled = comparesIncludes ? uncompiledFor(config.policy) : UncompiledRequest();
  State state = today;
  state.isWeighed = !request.base.empty();
  StateGraph found = graphOf(project, state, uncompiled, services);
  if (hasRules)
    report = withRuleFindings(std::move(report),
                              checkRules(project, today, found, baseline, services.workers));
  if (!comparesIncludes)
    report.unlisted = std::move(found.unread);
  if (request.withDetail && !today.builds.paths.empty())
    report.costs = state.isWeighed ? weighGraph(found.whole, today, services.workers)
                                   : weighState(project, today, services);
  report.units = std::move(found.units);
  report.graph = std::move(found.saved.graph);
  if (request.withDetail)
    readIgnoredFiles(context, report);

  Examination examined =
      config.docs.empty() ? Examination{std::move(report)} : withDocs(std::move(report), context);
  examined.whole = std::move(found.whole);
  storeLexed(today, services.listener);
  llvm::append_range(examined.report.diagnostics, found.diagnostics);
  sortDiagnostics(examined.report.diagnostics);
  return examined;
}

} // namespace incmap::inline check
