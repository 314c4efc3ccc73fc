#include "config/Discovery.h"
#include "doxygen/run/DoxygenRun.h"
#include "freshness/Freshness.h"
#include "report/Acceptance.h"
#include "scan/commands/CompileDatabase.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "tool/Commands.h"
#include "tool/Rules.h"

namespace incmap {
namespace {

/// With a configuration, only what it names is checked, so that a gate does not vary with what
/// happens to lie around.
void findWork(Workspace& workspace) {
  Config& config = workspace.config;
  if (config.docs.empty() && (workspace.configPath.empty() || !config.doxyfile.empty()))
    if (const std::string html =
            discoverDocs(workspace.root(), config.doxyfile, workspace.tree()).html;
        !html.empty())
      config.docs = {html};
  if (config.docs.empty() && config.policy.rules.empty()) {
    for (const std::string& build : config.builds)
      findDatabase(build, workspace.tree()); // The likelier mistake is worth naming first.
    fail("",
         "nothing to check under {}: name Doxygen's html folder with --docs, or write rules with "
         "incmap init",
         workspace.root());
  }
  if (config.docs.empty())
    workspace.requireBuild("checking the rules");
  else if (!config.policy.rules.empty())
    workspace.discoverBuild();
}

} // namespace

Report examine(Workspace& workspace, const Invocation& invocation, const Baseline& baseline,
               DocsUse docsUse) {
  findWork(workspace);
  const Config& config = workspace.config;
  Report report = workspace.startReport();
  report.failOnDivergence = config.failOnDivergence;
  report.severities = config.severities;
  report.diagnostics = config.warnings;
  if (invocation.options.failOnDivergence && !workspace.hasBuild())
    workspace.requireBuild("--fail-on-divergence");

  Compiled compiled = workspace.compile();
  if (!config.policy.rules.empty())
    checkRules(workspace, compiled, baseline, report);
  if (!config.docs.empty()) {
    const bool checksDocs = docsUse == DocsUse::Check;
    const std::string& doxygen = invocation.options.doxygen;
    const DocsOptions options{config.doxyfile, checksDocs && !doxygen.empty()
                                                   ? findDoxygen(doxygen, invocation.tree)
                                                   : ""};
    DocsFindings docs =
        checkDocs(loadDocs(config.docs, invocation.tree, invocation.workers), options,
                  checksDocs && compiled.units ? &compiled.saved.graph : nullptr, workspace.files,
                  invocation.workers);
    if (report.isolation)
      markDocumented(report.isolation->violations, docs.publishedIncludes);
    if (checksDocs) {
      llvm::append_range(report.diagnostics, docs.diagnostics);
      report.docs = std::move(docs);
    }
  }
  report.units = compiled.units;
  llvm::append_range(report.diagnostics, compiled.diagnostics);
  sortDiagnostics(report.diagnostics);
  return report;
}

ExitStatus runCheck(Invocation& invocation) {
  Workspace workspace(invocation);
  const Baseline baseline = invocation.options.noBaseline ? Baseline() : workspace.readBaseline();
  Report report = examine(workspace, invocation, baseline);
  applyBaseline(report, baseline);
  if (report.docs)
    report.docs = withLeftoversMerged(std::move(*report.docs));
  return invocation.publish(report);
}

} // namespace incmap
