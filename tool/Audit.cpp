#include "doxygen/output/ToIncludeGraph.h"
#include "isolation/MapAudit.h"
#include "report/Acceptance.h"
#include "support/Error.h"
#include "support/Path.h"
#include "tool/Commands.h"
#include "tool/Gate.h"

#include <algorithm>

namespace incmap {
namespace {

Report auditMaps(const std::vector<PublishedDocs>& docs, const Workspace& workspace,
                 const Baseline& baseline) {
  Report report = workspace.startReport();
  report.graph = toIncludeGraph(docs, workspace.root(), workspace.tree(), report.diagnostics);
  for (Diagnostic& unreadGraph : report.diagnostics)
    unreadGraph.gap = Gap::Docs;
  report.isolation = auditPublished(report.graph, workspace.config.policy, baseline);
  applyBaseline(report, baseline);
  return report;
}

bool hasSourcesOfComponents(const Workspace& workspace) {
  return std::ranges::any_of(
      workspace.tree().listSources(workspace.root()).files,
      [&](const std::string& file) { return workspace.config.policy.ownerOf(file) != noId; });
}

/// What the docs draw was on for whoever drew them, so it is more than latent.
void addPublished(const std::vector<Violation>& published, std::vector<Violation>& found) {
  const size_t inSources = found.size();
  for (const Violation& drawn : published) {
    bool isKnown = false;
    for (Violation& written : std::span(found).first(inSources)) {
      const Step& entry = drawn.path.entry;
      if (std::tie(written.rule, written.from, written.to) !=
              std::tie(drawn.rule, drawn.from, drawn.to) ||
          !(entry.file.empty() ? written.documented == true
                               : endsWithPath(written.path.entry.file, entry.file) &&
                                     nameOf(written.path.entry.target) == nameOf(entry.target)))
        continue;
      written.severity = drawn.severity;
      written.baselined |= drawn.baselined;
      isKnown = true;
    }
    if (!isKnown)
      found.push_back(drawn);
  }
}

/// Maps that someone saved may be of any release, so they are audited by themselves.
Report auditWithoutBuild(Workspace& workspace, const Invocation& invocation) {
  const std::vector<PublishedDocs> docs =
      loadDocs(workspace.config.docs, invocation.tree, invocation.workers);
  Report fromMaps = auditMaps(
      docs, workspace, invocation.options.noBaseline ? Baseline() : workspace.readBaseline());
  const IsolationFindings& published = fromMaps.isolation.value(); // NOLINT(*-optional-access)
  const bool areSaved =
      !invocation.options.docs.empty() && std::ranges::none_of(docs, &PublishedDocs::whole);
  if (!areSaved && hasSourcesOfComponents(workspace)) {
    Report report = runGate(workspace, invocation, DocsUse::OnlyForViolations);
    if (report.isolation)
      addPublished(published.violations, report.isolation->violations);
    return report;
  }
  if (!fromMaps.isIncomplete() &&
      std::ranges::all_of(published.components,
                          [](const ComponentSummary& each) { return each.files.empty(); }))
    fail(workspace.configPath,
         "no file in the published graphs belongs to any component; a map gives only base "
         "names, so add patterns such as names: [\"Cl*\"]");
  return fromMaps;
}

} // namespace

ExitStatus runAudit(Invocation& invocation) {
  Workspace workspace(invocation);
  Config& config = workspace.config;
  if (config.policy.rules.empty())
    fail(workspace.configPath, "there are no rules to audit; write some with incmap init, or name "
                               "a configuration with --config");
  const Options& options = invocation.options;
  const auto isAbsent = [&](const std::string& path) { return invocation.tree.isAbsent(path); };
  if (options.docs.empty()) {
    // Docs only add to an audit, and they are often drawn later than the build, or not fetched.
    std::erase_if(config.docs, [&](std::string& path) {
      try {
        path = workspace.openDocs(path);
      } catch (const InputError&) {
        return true;
      }
      return isAbsent(path);
    });
    config.doxyfile = config.docs.empty() ? "" : config.doxyfile;
    workspace.discoverBuild();
  } else {
    for (std::string& path : config.docs)
      path = workspace.openDocs(path);
    if (options.builds.empty())
      std::erase_if(config.builds, isAbsent);
  }
  const bool readsHistory = options.blame || !options.base.empty();
  return invocation.publish(!workspace.hasBuild() && !config.docs.empty() && !readsHistory
                                ? auditWithoutBuild(workspace, invocation)
                                : runGate(workspace, invocation, DocsUse::OnlyForViolations));
}

} // namespace incmap
