#include "config/Discovery.h"
#include "freshness/Freshness.h"
#include "isolation/Isolation.h"
#include "scan/commands/CompileDatabase.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "tool/Commands.h"

#include <algorithm>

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

void checkRules(Workspace& workspace, Compiled& compiled, Report& report) {
  const Policy& policy = workspace.config.policy;
  workspace.addUncompiled(compiled);
  const IncludeGraph& graph = compiled.saved.graph;
  const Ownership ownership = assignOwners(graph, policy);
  if (!policy.components.empty() &&
      std::ranges::all_of(ownership.owner, [](ComponentId owner) { return owner == noId; }))
    fail(workspace.configPath,
         "no file under the root {} belongs to any component, so the rules check nothing; "
         "mend the patterns, or name the project's folder with --root",
         workspace.root());
  const IsolationFindings& isolation =
      report.isolation.emplace(checkIsolation(graph, policy, ownership));
  llvm::append_range(report.diagnostics, findIdlePatterns(graph, policy));
  // With no chain in the sources at all, no build can compile one.
  if (!compiled.units && !isolation.violations.empty())
    report.diagnostics.push_back(
        {.message = "no build was given, so every chain counts as latent; name one with -p",
         .gap = Gap::NoBuild});
}

} // namespace

Report examine(Workspace& workspace, const Invocation& invocation, DocsUse docsUse) {
  findWork(workspace);
  const Config& config = workspace.config;
  Report report = workspace.startReport();
  report.failOnDivergence = config.failOnDivergence;
  report.diagnostics = config.warnings;
  if (invocation.options.failOnDivergence && !workspace.hasBuild())
    workspace.requireBuild("--fail-on-divergence");

  Compiled compiled = workspace.compile();
  if (!config.policy.rules.empty())
    checkRules(workspace, compiled, report);
  if (!config.docs.empty()) {
    const bool checksDocs = docsUse == DocsUse::Check;
    DocsFindings docs =
        checkDocs(loadDocs(config.docs, invocation.tree, invocation.workers), {config.doxyfile},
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
  sortUnique(report.diagnostics);
  return report;
}

ExitStatus runCheck(Invocation& invocation) {
  Workspace workspace(invocation);
  const Baseline baseline = invocation.options.noBaseline ? Baseline() : workspace.readBaseline();
  Report report = examine(workspace, invocation);
  applyBaseline(report, baseline);
  return invocation.publish(report);
}

} // namespace incmap
