#include "tool/Rules.h"

#include "isolation/IdleSettings.h"
#include "isolation/Isolation.h"
#include "isolation/ThirdParty.h"
#include "isolation/Unlisted.h"
#include "report/Unchecked.h"
#include "scan/latent/ChainSolver.h"
#include "scan/latent/ConcealingJudge.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "tool/Suspicions.h"

#include <algorithm>

namespace incmap {
namespace {

/// What could not be read is a gap only if a rule depends on it.
void addUnread(Diagnostics unread, const IncludeGraph& graph, const Policy& policy,
               const Ownership& ownership, Report& report) {
  for (Diagnostic& each : unread) {
    if (!bearsOnRules(each.file, graph, policy, ownership)) {
      report.passedOver.push_back({std::string(toString(each.gap)), each.message, {each.file}});
      each.gap = Gap::None;
    }
    report.diagnostics.push_back(std::move(each));
  }
}

void addIdleSettings(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
                     IsolationFindings& isolation, Diagnostics& diagnostics) {
  const std::vector<ComponentId> absent = absentComponents(graph, policy);
  for (const ComponentId component : absent)
    isolation.absent.insert(policy.nameOf(component));
  llvm::append_range(diagnostics, findIdleComponents(graph, policy, ownership));
  llvm::append_range(diagnostics, findIdleRules(policy, ownership, absent));
  llvm::append_range(diagnostics, findIdleAllowances(graph, policy, ownership, absent));
}

/// Nobody is asked to find a component for what a build generates.
std::vector<std::string> unassignedFindings(const Coverage& coverage, const Report& report) {
  if (report.severities.unassigned.value_or(Severity::Note) == Severity::Note)
    return {};
  std::vector<std::string> files = coverage.unassigned;
  for (const std::string& folder : report.buildFolders)
    std::erase_if(files, [&](const std::string& file) { return isUnder(file, folder); });
  return files;
}

/// The first release recorded only the blamed side of each cycle.
void adviseOnOldCycles(const Policy& policy, const Baseline& baseline, const std::string& path,
                       Diagnostics& diagnostics) {
  for (const Rule& rule : policy.rules)
    if (!rule.acyclic.empty() && !baseline.knowsDependenciesOf(rule.name) &&
        std::ranges::count(baseline.entries, rule.name, &BaselineEntry::kind) > 0)
      diagnostics.push_back(
          {Severity::Note,
           fmt::format("the cycles that it accepts for {} could hide a new one, as it does not "
                       "record their other dependencies; run incmap baseline --prune to add them",
                       rule.name),
           path});
}

FileSet filesInOwnComponents(const Policy& policy, const Ownership& ownership) {
  FileSet files;
  for (const ComponentId owner : ownership.owner)
    files.add(owner != noId && !policy.isThirdParty(owner));
  return files;
}

} // namespace

std::unique_ptr<ChainJudge> judgeFor(const Policy& policy, const IncludeGraph& graph,
                                     const Ownership& ownership, FileCache& files) {
  return judgeFor(policy, graph, ownership, files,
                  findBuildFolders(graph, filesInOwnComponents(policy, ownership), files));
}

std::unique_ptr<ChainJudge> judgeFor(const Policy& policy, const IncludeGraph& graph,
                                     const Ownership& ownership, FileCache& files,
                                     const std::vector<std::string>& buildFolders) {
  const auto& owners = ownership.owner;
  std::unique_ptr<ChainJudge> solver = makeChainSolver(
      graph, files,
      {buildFolders,
       [&](FileId file) { return owners[file] == noId ? 0 : owners[file].index() + 1; },
       [&](FileId file) {
         return owners[file] == noId ? Condition() : policy.components[owners[file]].assumed;
       }});
  return withConcealedWitnesses(std::move(solver), graph, files);
}

void checkRules(Workspace& workspace, Compiled& compiled, const Baseline& baseline,
                Report& report) {
  const Policy& policy = workspace.config.policy;
  Diagnostics unread = workspace.addUncompiled(compiled, {ComputedTargets::Defined, policy.ignore});
  const IncludeGraph& graph = compiled.saved.graph;
  const Ownership ownership = assignOwners(graph, policy);
  const FileSet inComponent = filesInOwnComponents(policy, ownership);
  if (!std::ranges::all_of(policy.components, &Component::isThirdParty) &&
      !llvm::is_contained(inComponent, true))
    fail(workspace.configPath,
         "no file under the root {} belongs to any component, so the rules check nothing; "
         "mend the patterns, or name the project's folder with --root",
         workspace.root());

  report.buildFolders = findBuildFolders(graph, inComponent, workspace.files);
  IsolationFindings isolation;
  SuspicionFinder suspicions(workspace, graph, ownership, baseline, report.buildFolders);
  workspace.workers().runBoth(
      [&] {
        isolation = checkIsolation(
            graph, policy, ownership, baseline,
            judgeFor(policy, graph, ownership, workspace.files, report.buildFolders).get());
      },
      [&](const Workers&) {
        suspicions.start(findCopies(graph, inComponent, report.buildFolders, workspace.files));
      });
  isolation.suspicions = suspicions.finish(isolation);
  report.unassigned = unassignedFindings(isolation.coverage, report);

  Diagnostics& diagnostics = report.diagnostics;
  addUnread(std::move(unread), graph, policy, ownership, report);
  addIdleSettings(graph, policy, ownership, isolation, diagnostics);
  llvm::append_range(diagnostics, findUnrecordedIncludes(graph, thirdPartyInRules(policy)));
  llvm::append_range(diagnostics, findMissingOnTheWay(graph, policy, ownership));
  llvm::append_range(diagnostics,
                     findOtherCheckouts(graph, inComponent, report.buildFolders, workspace.files));
  for (Diagnostic& link :
       findLinksOutOfComponents(workspace.files.sources().symlinks, graph, policy, ownership,
                                workspace.root(), workspace.tree())) {
    report.passedOver.push_back({"symlink", link.message, {link.file}});
    diagnostics.push_back(std::move(link));
  }
  if (report.command != "baseline")
    adviseOnOldCycles(
        policy, baseline,
        shortenPath(workspace.tree().resolvedPath(workspace.baselinePath()), workspace.root()),
        diagnostics);
  // With no chain in the sources at all, no build can compile one.
  if (!compiled.units && !(isolation.violations.empty() && isolation.unreported.empty()))
    diagnostics.push_back(
        {.message = "no build was given, so every chain counts as latent; name one with -p",
         .gap = Gap::NoBuild});
  report.isolation = std::move(isolation);
}

} // namespace incmap
