#include "check/Rules.h"

#include "check/Suspicions.h"
#include "isolation/Diagrams.h"
#include "isolation/Isolation.h"
#include "isolation/advice/IdleSettings.h"
#include "isolation/advice/ThirdParty.h"
#include "isolation/advice/Unlisted.h"
#include "latent/ChainSolver.h"
#include "latent/ConcealingJudge.h"
#include "scan/unseen/Copies.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline check {
namespace {

/// What could not be read is a gap only if a rule depends on it.
void addUnread(Diagnostics unread, const IncludeGraph& graph, const Policy& policy,
               const Ownership& ownership, RuleFindings& findings) {
  for (Diagnostic& each : unread) {
    if (!bearsOnRules(each.file, graph, policy, ownership)) {
      findings.passedOver.push_back({std::string(toString(each.gap)), each.message, {each.file}});
      each.gap = Gap::None;
    }
    findings.diagnostics.push_back(std::move(each));
  }
}

void addIdleSettings(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
                     IsolationFindings& isolation, Diagnostics& diagnostics) {
  const std::vector<ComponentId> absent = absentComponents(graph, policy);
  for (const ComponentId component : absent)
    isolation.absent.insert(policy.nameOf(component));
  llvm::append_range(diagnostics, findIdleComponents(graph, policy, ownership));
  llvm::append_range(diagnostics, findUnboundNames(policy));
  llvm::append_range(diagnostics, findIdleRules(policy, ownership, absent));
  llvm::append_range(diagnostics, findIdleAllowances(graph, policy, ownership, absent));
}

/// Nobody is asked to find a component for what a build generates.
std::vector<std::string> unassignedFindings(const Coverage& coverage, const Severities& severities,
                                            const std::vector<std::string>& buildFolders) {
  if (severities.unassigned.value_or(Severity::Note) == Severity::Note)
    return {};
  std::vector<std::string> files = coverage.unassigned;
  for (const std::string& folder : buildFolders)
    std::erase_if(files, [&](const std::string& file) { return isUnder(file, folder); });
  return files;
}

FileSet filesInOwnComponents(const Policy& policy, const Ownership& ownership) {
  FileSet files;
  for (const ComponentId owner : ownership.owner)
    files.add(owner != noId && !policy.isThirdParty(owner));
  return files;
}

} // namespace

std::unique_ptr<ChainJudge> judgeFor(const Policy& policy, const IncludeGraph& graph,
                                     const Ownership& ownership, FileCache& files,
                                     std::optional<std::vector<std::string>> buildFolders) {
  const auto& owners = ownership.owner;
  std::unique_ptr<ChainJudge> solver = makeChainSolver(
      graph, files,
      {buildFolders ? std::move(*buildFolders)
                    : findBuildFolders(graph, filesInOwnComponents(policy, ownership), files),
       [&](FileId file) { return owners[file] == noId ? 0 : owners[file].index() + 1; },
       [&](FileId file) {
         return owners[file] == noId ? Condition() : policy.components[owners[file]].assumed;
       }});
  return withConcealedWitnesses(std::move(solver), graph, files);
}

UncompiledRequest uncompiledFor(const Policy& policy) {
  return policy.rules.empty() ? UncompiledRequest{ComputedTargets::Compiled, policy.ignore}
                              : uncompiledOfComponents(policy);
}

UncompiledRequest uncompiledOfComponents(const Policy& policy) {
  // As Policy::ownerOf, which would be slow for each of a large tree's files.
  std::vector<std::pair<std::string_view, const std::string*>> patterns;
  for (const Component& component : policy.components) {
    for (const std::string& pattern : component.files)
      patterns.emplace_back(parentOf(literalPrefix(pattern)), &pattern);
    for (const std::string& folder : component.folders)
      patterns.emplace_back(folder, nullptr);
  }
  for (const NamedSet& set : policy.sets)
    for (const std::string& pattern : set.files)
      patterns.emplace_back(parentOf(literalPrefix(pattern)), &pattern);
  return {ComputedTargets::Defined, policy.ignore, {}, [&policy, patterns](std::string_view path) {
            return std::ranges::any_of(patterns,
                                       [&](const auto& each) {
                                         return path.starts_with(each.first) &&
                                                (each.second != nullptr
                                                     ? matchesPath(*each.second, path)
                                                     : isUnder(path, each.first));
                                       }) &&
                   !matchesAnyPath(policy.ignore, path);
          }};
}

RuleFindings checkRules(const ProjectSpec& project, const State& state, const StateGraph& found,
                        const Baseline& baseline, const Workers& workers) {
  const Policy& policy = project.config.policy;
  const IncludeGraph& graph = found.graph();
  FileCache& files = *state.buildFiles;
  requireDiagrams(policy);
  const Ownership ownership = assignOwners(graph, policy);
  const FileSet inComponent = filesInOwnComponents(policy, ownership);
  if (!std::ranges::all_of(policy.components, &Component::isThirdParty) &&
      !llvm::is_contained(inComponent, true))
    fail(project.configPath,
         "no file under the root {} belongs to any component, so the rules check nothing; "
         "mend the patterns, or name the project's folder with --root",
         project.root);

  RuleFindings findings;
  findings.buildFolders = findBuildFolders(graph, inComponent, files);
  IsolationFindings isolation;
  SuspicionFinder suspicions(policy, state, graph, ownership, baseline, findings.buildFolders);
  workers.runBoth(
      [&] {
        isolation =
            checkIsolation(graph, policy, ownership, baseline,
                           judgeFor(policy, graph, ownership, files, findings.buildFolders).get());
      },
      [&](const Workers&) {
        suspicions.start(findCopies(graph, inComponent, findings.buildFolders, files));
      });
  isolation.suspicions = suspicions.finish(isolation);
  findings.unassigned =
      unassignedFindings(isolation.coverage, project.config.severities, findings.buildFolders);

  Diagnostics& diagnostics = findings.diagnostics;
  addUnread(found.unread, graph, policy, ownership, findings);
  addIdleSettings(graph, policy, ownership, isolation, diagnostics);
  llvm::append_range(diagnostics, findUnrecordedIncludes(graph, thirdPartyInRules(policy)));
  llvm::append_range(diagnostics, findMissingOnTheWay(graph, policy, ownership));
  llvm::append_range(diagnostics,
                     findOtherCheckouts(graph, inComponent, findings.buildFolders, files));
  for (Diagnostic& link : findLinksOutOfComponents(files.sources().symlinks, graph, policy,
                                                   ownership, project.root, project.tree)) {
    findings.passedOver.push_back({"symlink", link.message, {link.file}});
    diagnostics.push_back(std::move(link));
  }
  // With no chain in the sources at all, no build can compile one.
  if (!found.units && !(isolation.violations.empty() && isolation.unreported.empty()))
    diagnostics.push_back(
        {.message = "no build was given, so every chain counts as latent; name one with -p",
         .gap = Gap::NoBuild});
  findings.isolation = std::move(isolation);
  return findings;
}

Report withRuleFindings(Report report, RuleFindings findings) {
  report.isolation = std::move(findings.isolation);
  report.buildFolders = std::move(findings.buildFolders);
  report.unassigned = std::move(findings.unassigned);
  report.passedOver = std::move(findings.passedOver);
  llvm::append_range(report.diagnostics, findings.diagnostics);
  return report;
}

Policy policyAtBase(const ProjectSpec& project, const PastState& base) {
  Policy policy = project.config.policy;
  for (Rule& rule : policy.rules) {
    Rule old = rule;
    loadDiagram(old, policy, project.root, base.tree());
    if (old.diagram && !old.diagram->error)
      rule = std::move(old);
  }
  return policy;
}

PastFindings checkPastRules(const ProjectSpec& project, const Policy& policy, const PastState& past,
                            const Baseline& baseline, const Services& services) {
  Listener nobody; // The effort and the cache problems of today's state are enough to hear.
  const Services quiet{services.workers, services.git, nobody};
  StateGraph found = graphOf(project, past.state(), uncompiledFor(policy), quiet);
  if (const std::vector<std::string> folders = past.foldersLostSince(found.graph());
      !folders.empty())
    found =
        graphOf(project, withSearchFolders(past.state(), folders), uncompiledFor(policy), quiet);
  past.requireWhatWasRead();
  PastFindings findings;
  findings.whole = std::move(found.whole);
  findings.gaps = std::move(found.diagnostics);
  llvm::append_range(findings.gaps, found.unread);
  std::erase_if(findings.gaps, [](const Diagnostic& each) { return each.gap == Gap::None; });
  findings.graph = past.withRulesFollowed(std::move(found.saved.graph));
  findings.ownership = assignOwners(findings.graph, policy);
  findings.isolation = checkIsolation(
      findings.graph, policy, findings.ownership, baseline,
      judgeFor(policy, findings.graph, findings.ownership, *past.state().buildFiles).get());
  return findings;
}

} // namespace incmap::inline check
