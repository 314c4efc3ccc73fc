#include "check/Audit.h"

#include "check/Examine.h"
#include "check/baseline/Acceptance.h"
#include "doxygen/output/ToIncludeGraph.h"
#include "isolation/MapAudit.h"
#include "support/Error.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline check {
namespace {

/// Also puts those side by side that one header lets in.
void addMapChains(std::vector<Violation>& violations, const MapChains& chains) {
  for (Violation& violation : violations) {
    for (const std::string& source : violation.path.sources) {
      const auto chain = chains.find({source, violation.path.entry.target});
      if (!violation.path.entry.file.empty() || chain == chains.end())
        continue;
      violation.mapChain = chain->second.files;
      violation.isMapChainProven = chain->second.isProven;
      break;
    }
  }
  std::ranges::stable_sort(violations, {}, &Violation::includerInMap);
}

Report auditMaps(const std::vector<PublishedDocs>& docs, const ProjectSpec& project,
                 const CheckRequest& request, GitView& git) {
  const Baseline baseline = request.noBaseline ? Baseline() : project.readBaseline();
  Report report = startReport(project, request, DocsUse::OnlyForViolations, git);
  MapChains chains;
  report.graph = toIncludeGraph(docs, project.root, project.tree, report.diagnostics, &chains);
  for (Diagnostic& unreadGraph : report.diagnostics)
    unreadGraph.gap = Gap::Docs;
  report.isolation = auditPublished(report.graph, project.config.policy, baseline);
  addMapChains(report.isolation->violations, chains);
  applyBaseline(report, baseline);
  return report;
}

bool hasSourcesOfComponents(const ProjectSpec& project) {
  return std::ranges::any_of(
      project.tree.listSources(project.root).files,
      [&](const std::string& file) { return project.config.policy.ownerOf(file) != noId; });
}

/// What the docs draw was on for whoever drew them, so it is more than latent.
/// With a build, what the sources show keeps its own severity.
void addPublished(const std::vector<Violation>& published, bool hasBuild,
                  std::vector<Violation>& found) {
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
      if (!hasBuild) {
        written.severity = drawn.severity;
        written.baselined |= drawn.baselined;
      }
      isKnown = true;
    }
    if (!isKnown)
      found.push_back(drawn);
  }
}

Report auditSources(ProjectSpec project, const CheckRequest& request, const Services& services) {
  project = withWorkToCheck(std::move(project), request, services.git);
  return checkState(
      {project, todayOf(project, services.workers), request, services, DocsUse::OnlyForViolations});
}

bool areSaved(const std::vector<PublishedDocs>& docs, const ProjectSpec& project) {
  return !project.given.docs.empty() && std::ranges::none_of(docs, &PublishedDocs::whole);
}

/// Saved maps may show code that the checkout lacks, so what only they show is kept.
Report auditWithBuild(const ProjectSpec& project, const CheckRequest& request,
                      const Services& services) {
  Report report = auditSources(project, request, services);
  if (project.given.docs.empty() || !report.isolation)
    return report;
  const std::vector<PublishedDocs> docs =
      loadDocs(project.config.docs, project.tree, services.workers);
  if (areSaved(docs, project))
    if (const Report fromMaps = auditMaps(docs, project, request, services.git); fromMaps.isolation)
      addPublished(fromMaps.isolation->violations, /*hasBuild=*/true, report.isolation->violations);
  return report;
}

/// Maps that someone saved may be of any release, so they are audited by themselves.
Report auditWithoutBuild(const ProjectSpec& project, const CheckRequest& request,
                         const Services& services) {
  const std::vector<PublishedDocs> docs =
      loadDocs(project.config.docs, project.tree, services.workers);
  Report fromMaps = auditMaps(docs, project, request, services.git);
  const IsolationFindings& published = fromMaps.isolation.value(); // NOLINT(*-optional-access)
  if (!areSaved(docs, project) && hasSourcesOfComponents(project)) {
    Report report = auditSources(project, request, services);
    if (report.isolation)
      addPublished(published.violations, /*hasBuild=*/false, report.isolation->violations);
    return report;
  }
  if (!fromMaps.isIncomplete() &&
      std::ranges::all_of(published.components,
                          [](const ComponentSummary& each) { return each.files.empty(); }))
    fail(project.configPath,
         "no file in the published graphs belongs to any component; a map gives only base "
         "names, so add patterns such as names: [\"Cl*\"]");
  return fromMaps;
}

/// Leaves out the configured docs and builds that an audit can do without.
ProjectSpec withWorkToAudit(ProjectSpec project, GitView& git) {
  Config& config = project.config;
  const auto isAbsent = [&](const std::string& path) { return project.tree.isAbsent(path); };
  if (!project.given.docs.empty()) {
    for (std::string& path : config.docs)
      path = openDocs(project, path, git);
    if (project.given.builds.empty())
      std::erase_if(config.builds, isAbsent);
    return project;
  }
  // Docs only add to an audit, and they are often drawn later than the build, or not fetched.
  std::erase_if(config.docs, [&](std::string& path) {
    try {
      path = openDocs(project, path, git);
    } catch (const InputError&) {
      return true;
    }
    const FolderListing listing = project.tree.listFolder(path);
    return isAbsent(path) || (project.tree.isFolder(path) && !listing.error &&
                              std::ranges::all_of(listing.entries, [](const FolderEntry& each) {
                                return each.name.starts_with('.');
                              }));
  });
  config.doxyfile = config.docs.empty() ? "" : config.doxyfile;
  return withDiscoveredBuild(std::move(project));
}

} // namespace

Report audit(ProjectSpec project, const CheckRequest& request, const Services& services) {
  if (project.config.policy.rules.empty())
    fail(project.configPath, "there are no rules to audit; write some with incmap init, or name "
                             "a configuration with --config");
  project = withWorkToAudit(std::move(project), services.git);
  if (project.config.docs.empty() || request.readsHistory())
    return auditSources(std::move(project), request, services);
  return project.hasBuild() ? auditWithBuild(project, request, services)
                            : auditWithoutBuild(project, request, services);
}

} // namespace incmap::inline check
