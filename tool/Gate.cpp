#include "tool/Gate.h"

#include "config/Discovery.h"
#include "doxygen/run/DoxygenRun.h"
#include "freshness/Freshness.h"
#include "report/Acceptance.h"
#include "scan/commands/CompileDatabase.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "tool/BranchDocs.h"
#include "tool/Rules.h"
#include "tool/Sight.h"

namespace incmap {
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

void requireInputsOfOptions(Workspace& workspace, const Options& options) {
  for (const auto& [name, isGiven] : {std::pair{"--add-flag", !options.addFlags.empty()},
                                      {"--remove-flag", !options.removeFlags.empty()},
                                      {"--remap", !options.remaps.empty()},
                                      {"--query-driver", !options.queryDriver.empty()},
                                      {"--full-preprocess", options.fullPreprocessing},
                                      {"--fail-on-divergence", options.failOnDivergence}})
    if (isGiven && !workspace.hasBuild())
      workspace.requireBuild(name);
  for (const auto& [name, isGiven] : {std::pair{"--doxyfile", !options.doxyfile.empty()},
                                      {"--doxygen", !options.doxygen.empty()},
                                      {"--fail-on-divergence", options.failOnDivergence}})
    if (isGiven && workspace.config.docs.empty())
      fail("", "{} acts on docs, and there are none; name them with --docs, or leave it out", name);
}

} // namespace

// With a configuration, only what it names is checked, so that a gate does not vary with what
// happens to lie around.
void findWork(Workspace& workspace, const Invocation& invocation) {
  Config& config = workspace.config;
  const std::string& root = workspace.root();
  for (std::string& path : config.docs)
    path = workspace.openDocs(path);
  if (config.docs.empty() && (workspace.configPath.empty() || !config.doxyfile.empty())) {
    std::string html = discoverDocs(root, config.doxyfile, workspace.tree()).html;
    if (html.empty() && workspace.configPath.empty())
      html = discoverBranchDocs(root, invocation.git);
    if (!html.empty())
      config.docs = {html};
  }
  if (config.docs.empty() && config.policy.rules.empty()) {
    for (const std::string& build : config.builds)
      findDatabase(build, workspace.tree()); // The likelier mistake is worth naming first.
    fail("",
         "nothing to check under {}: name Doxygen's html folder with --docs, or write rules with "
         "incmap init{}",
         root,
         invocation.git.findRepository() == nullptr
             ? ""
             : "; for docs on a branch that this clone lacks, run git fetch origin "
               "gh-pages:refs/remotes/origin/gh-pages");
  }
  if (!config.policy.rules.empty())
    workspace.discoverBuild();
  requireInputsOfOptions(workspace, invocation.options);
}

Examination examine(Workspace& workspace, const Invocation& invocation, const Baseline& baseline,
                    DocsUse docsUse) {
  const Options& options = invocation.options;
  const Config& config = workspace.config;
  Examination examined{workspace.startReport()};
  Report& report = examined.report;
  report.failOnDivergence = config.failOnDivergence;
  report.severities = config.severities;
  report.diagnostics = config.warnings;

  Compiled compiled = config.policy.rules.empty()
                          ? workspace.compile()
                          : workspace.compileBefore({.ignore = config.policy.ignore});
  if (!config.policy.rules.empty())
    checkRules(workspace, compiled, baseline, report);
  else if (!options.base.empty()) // Only to list the includes that the change adds.
    std::ignore = workspace.addUncompiled(compiled, {.ignore = config.policy.ignore});
  if (!config.docs.empty()) {
    const bool checksDocs = docsUse == DocsUse::Check;
    const DocsOptions docsOptions{
        config.doxyfile,
        checksDocs && !options.doxygen.empty() ? findDoxygen(options.doxygen, invocation.tree) : "",
        checksDocs && invocation.wantsHtml()};
    std::vector<PublishedDocs> published =
        loadDocs(config.docs, invocation.tree, invocation.workers);
    if (!checksDocs)
      llvm::append_range(report.diagnostics, findUnreadDocs(published, workspace.root()));
    if (checksDocs && (options.blame || !options.base.empty()))
      examined.docs = published;
    DocsFindings docs = checkDocs(std::move(published), docsOptions,
                                  checksDocs && compiled.units ? &compiled.saved.graph : nullptr,
                                  workspace.files, invocation.workers);
    if (report.isolation)
      markDocumented(report.isolation->violations, docs.publishedIncludes);
    if (checksDocs) {
      llvm::append_range(report.diagnostics, docs.diagnostics);
      report.docs = std::move(docs);
    }
  }
  workspace.storeLexed();
  report.units = compiled.units;
  llvm::append_range(report.diagnostics, compiled.diagnostics);
  sortDiagnostics(report.diagnostics);
  if (invocation.wantsHtml() && config.policy.rules.empty() && options.base.empty())
    report.unlisted = workspace.addUncompiled(compiled, {}); // So that any file can be looked up.
  examined.graph = std::move(compiled.saved.graph);
  return examined;
}

Report runGate(Workspace& workspace, const Invocation& invocation, DocsUse docsUse) {
  const Options& options = invocation.options;
  if (options.blame || !options.base.empty()) {
    const std::string_view option = options.base.empty() ? "--blame" : "--base";
    invocation.git.repository(option);
    if (!options.graphs.empty())
      fail("",
           "{} scans other commits, and a saved graph has no commands for that; give -p in place "
           "of --graph",
           option);
  }
  findWork(workspace, invocation);
  const Baseline baseline = options.noBaseline ? Baseline() : workspace.readBaseline();
  Examination examined = options.base.empty()
                             ? examine(workspace, invocation, baseline, docsUse)
                             : examineChange(workspace, invocation, baseline, docsUse);
  if (options.base.empty())
    applyBaseline(examined.report, baseline);
  keepUnseenEntries(examined.report, examined.graph, workspace, invocation.git);
  if (options.blame)
    addBlame(examined, workspace, invocation);
  if (std::optional<DocsFindings>& docs = examined.report.docs)
    docs = withLeftoversMerged(std::move(*docs));
  examined.report.graph = std::move(examined.graph);
  return std::move(examined.report);
}

} // namespace incmap
