#include "check/Check.h"

#include "check/Examine.h"
#include "check/Weighing.h"
#include "check/baseline/Acceptance.h"
#include "check/baseline/BaselineMigration.h"
#include "check/baseline/Sight.h"
#include "commands/CompileDatabase.h"
#include "freshness/Freshness.h"
#include "project/BranchDocs.h"
#include "project/Discovery.h"
#include "project/Root.h"
#include "support/Error.h"

namespace incmap::inline check {
namespace {

void requireHistory(const ProjectSpec& project, const CheckRequest& request, GitView& git) {
  const std::string_view option = request.base.empty() ? "--blame" : "--base";
  git.repository(option);
  if (!project.given.graphs.empty() && (request.blame || request.baseGraphs.empty()))
    fail("",
         "{} scans other commits, and a saved graph has no commands for that; give -p in place "
         "of --graph{}",
         option, request.blame ? "" : ", or add --base-graph");
}

// With a configuration, only what it names is checked, so that a gate does not vary with what
// happens to lie around.
std::vector<std::string> docsToCheck(const ProjectSpec& project, GitView& git) {
  const Config& config = project.config;
  std::vector<std::string> docs = config.docs;
  for (std::string& path : docs)
    path = openDocs(project, path, git);
  if (!docs.empty() || (!project.configPath.empty() && config.doxyfile.empty()))
    return docs;
  std::string html = discoverDocs(project.root, config.doxyfile, project.tree).html;
  if (html.empty() && project.configPath.empty())
    html = discoverBranchDocs(project.root, git);
  if (!html.empty())
    docs = {html};
  return docs;
}

[[noreturn]] void refuseForLackOfWork(const ProjectSpec& project, GitView& git) {
  for (const std::string& build : project.config.builds)
    findDatabase(build, project.tree); // The likelier mistake is worth naming first.
  fail("",
       "nothing to check under {}: name Doxygen's html folder with --docs, or write rules with "
       "incmap init{}",
       project.root,
       git.findRepository() == nullptr
           ? ""
           : "; for docs on a branch that this clone lacks, run git fetch origin "
             "gh-pages:refs/remotes/origin/gh-pages");
}

ProjectSpec withInputsOfOptions(ProjectSpec project, const CheckRequest& request) {
  const Overrides& given = project.given;
  for (const auto& [name, isGiven] : {std::pair{"--add-flag", !given.addFlags.empty()},
                                      {"--remove-flag", !given.removeFlags.empty()},
                                      {"--remap", !given.remaps.empty()},
                                      {"--query-driver", !given.queryDriver.empty()},
                                      {"--no-query-driver", given.noQueryDriver},
                                      {"--full-preprocess", given.fullPreprocessing},
                                      {"--fail-on-divergence", given.failOnDivergence}})
    if (isGiven && !project.hasBuild())
      project = withRequiredBuild(project, name);
  for (const auto& [name, isGiven] : {std::pair{"--doxyfile", !given.doxyfile.empty()},
                                      {"--doxygen", !request.doxygen.empty()},
                                      {"--fail-on-divergence", given.failOnDivergence}})
    if (isGiven && project.config.docs.empty())
      fail("", "{} acts on docs, and there are none; name them with --docs, or leave it out", name);
  return project;
}

} // namespace

Report checkProject(const Overrides& given, const CheckRequest& request, const SourceTree& disk,
                    const Workers& workers) {
  GitView git(given, guardedDisk(given, disk));
  Listener nobody;
  const ProjectSpec project = withWorkToCheck(loadProject(given, git), request, git);
  return checkState({project, todayOf(project, workers), request, {workers, git, nobody}});
}

ProjectSpec withWorkToCheck(ProjectSpec project, const CheckRequest& request, GitView& git) {
  if (project.given.readsGit() && !request.doxygen.empty())
    fail("", "Doxygen reads only the working tree, so --doxygen cannot go with {}; drop one",
         project.given.staged ? "--staged" : "--rev");
  if (request.base.empty() && !(request.baseGraphs.empty() && request.baseConfigure.empty()))
    fail("", "--base-graph and --base-configure act on the base of a change; add --base, or leave "
             "them out");
  if (request.readsHistory())
    requireHistory(project, request, git);
  project.config.docs = docsToCheck(project, git);
  if (!project.config.policy.rules.empty())
    project = withDiscoveredBuild(std::move(project));
  else if (project.config.docs.empty())
    refuseForLackOfWork(project, git);
  if (project.config.failOnDivergence && !project.given.failOnDivergence &&
      !project.config.docs.empty())
    project = withRequiredBuild(std::move(project), "divergences: error");
  return withInputsOfOptions(std::move(project), request);
}

Report checkState(const CheckContext& context) {
  const CheckRequest& request = context.request;
  const Baseline baseline = request.noBaseline ? Baseline() : context.project.readBaseline();
  Examination examined =
      request.base.empty() ? examine(context, baseline) : examineChange(context, baseline);
  Report report = std::move(examined.report);
  llvm::append_range(report.diagnostics, adviseOnOldCycles(context.project, baseline));
  sortDiagnostics(report.diagnostics);
  if (request.base.empty())
    applyBaseline(report, baseline);
  if (!report.fixed.empty())
    keepUnseenEntries(report, context.project, context.services.git);
  if (request.blame)
    report = withBlame(std::move(report), examined.docs, context);
  // Last, as no baseline accepts a growth and no one commit is to blame for it.
  applyBudgets(report, context.project.config.policy);
  context.services.git.requireWhatWasRead();
  if (report.docs)
    report.docs = withLeftoversMerged(std::move(*report.docs));
  return report;
}

} // namespace incmap::inline check
