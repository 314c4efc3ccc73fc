#include "doxygen/output/ToIncludeGraph.h"
#include "isolation/MapAudit.h"
#include "report/Acceptance.h"
#include "support/Error.h"
#include "tool/Commands.h"

#include <algorithm>

namespace incmap {
namespace {

Report auditMaps(Workspace& workspace, const Invocation& invocation, const Baseline& baseline) {
  Report report = workspace.startReport();
  const IncludeGraph graph =
      toIncludeGraph(loadDocs(workspace.config.docs, invocation.tree, invocation.workers),
                     workspace.root(), invocation.tree, report.diagnostics);
  for (Diagnostic& unreadGraph : report.diagnostics)
    unreadGraph.gap = Gap::Docs;
  const IsolationFindings& isolation =
      report.isolation.emplace(auditPublished(graph, workspace.config.policy, baseline));
  if (!report.isIncomplete() &&
      std::ranges::all_of(isolation.components,
                          [](const ComponentSummary& each) { return each.files == 0; }))
    fail(workspace.configPath,
         "no file in the published graphs belongs to any component; a map gives only base "
         "names, so add patterns such as names: [\"Cl*\"]");
  return report;
}

} // namespace

ExitStatus runAudit(Invocation& invocation) {
  Workspace workspace(invocation);
  Config& config = workspace.config;
  if (config.policy.rules.empty())
    fail(workspace.configPath, "there are no rules to audit; write some with incmap init, or name "
                               "a configuration with --config");
  const Baseline baseline = invocation.options.noBaseline ? Baseline() : workspace.readBaseline();
  const Options& options = invocation.options;
  if (options.docs.empty()) {
    // Docs only add to an audit, and they are often drawn later than the build.
    std::erase_if(config.docs,
                  [&](const std::string& path) { return invocation.tree.isAbsent(path); });
    config.doxyfile = config.docs.empty() ? "" : config.doxyfile;
    workspace.discoverBuild();
  } else if (options.builds.empty()) {
    std::erase_if(config.builds,
                  [&](const std::string& path) { return invocation.tree.isAbsent(path); });
  }

  Report report = !workspace.hasBuild() && !config.docs.empty()
                      ? auditMaps(workspace, invocation, baseline)
                      : examine(workspace, invocation, baseline, DocsUse::OnlyForViolations);
  applyBaseline(report, baseline);
  return invocation.publish(report);
}

} // namespace incmap
