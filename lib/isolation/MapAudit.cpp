#include "isolation/MapAudit.h"

#include "isolation/Diagrams.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Path.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace incmap::inline isolation {
namespace {

/// A path may start on someone else's machine, so each of its endings is tried.
Ownership guessOwners(const IncludeGraph& graph, const Policy& policy) {
  Ownership ownership;
  IdVector<FileId, std::string_view> paths;
  for (const File& file : graph.files) {
    const bool unknown = file.path.starts_with(unknownFilePrefix);
    ComponentId owner = noId;
    std::string_view ending = file.path;
    for (size_t slash = 0; !unknown && slash != std::string_view::npos;
         slash = file.path.find('/', slash + 1)) {
      const std::string_view candidate =
          std::string_view(file.path).substr(slash == 0 ? 0 : slash + 1);
      owner = policy.ownerOf(candidate);
      if (owner != noId) {
        ending = candidate;
        break;
      }
    }
    if (!unknown && nameOf(file.path) == file.path && owner == noId)
      owner = policy.ownerOfName(file.path);
    const bool ignored = !unknown && matchesAnyPath(policy.ignore, ending);
    ownership.owner.add(ignored ? noId : owner);
    ownership.ignored.add(ignored);
    ownership.unknown.add(unknown);
    paths.add(unknown ? "" : ending);
  }
  assignThirdParty(graph, policy, ownership);
  assignSets(policy, [&](FileId file) { return paths[file]; }, ownership);
  return ownership;
}

} // namespace

IsolationFindings auditPublished(const IncludeGraph& graph, const Policy& policy,
                                 const Baseline& baseline) {
  requireDiagrams(policy);
  Policy strict = policy; // Nothing is compiled here, yet what the maps show is no mere latency.
  for (Rule& rule : strict.rules)
    rule.latent = rule.unbuilt = Severity::Error;
  IsolationFindings findings = checkIsolation(graph, strict, guessOwners(graph, policy), baseline);
  findings.fromMaps = true;
  findings.brokenPairs.clear();
  findings.diagrams.clear(); // Maps show too few includes to tell that an arrow is unused.
  findings.coverage.uncompiled.clear();
  std::erase_if(findings.coverage.unassigned,
                [](const std::string& file) { return file.starts_with(unknownFilePrefix); });

  std::map<std::array<std::string, 5>, Violation> merged;
  std::set<std::array<std::string, 4>> reported;
  for (Violation& violation : findings.violations) {
    NamedChain& path = violation.path;
    const auto isUnknown = [](const Step& step) {
      return step.file.starts_with(unknownFilePrefix);
    };
    // Of one map's nodes in a component, only the first is surely where a chain enters it.
    const std::string map = path.entry.file.substr(0, path.entry.file.rfind(' '));
    if (isUnknown(path.entry) &&
        !reported.insert({map, violation.rule, violation.from, violation.to}).second)
      continue;
    if (std::ranges::any_of(path.chain, isUnknown))
      path.chain.clear();
    if (isUnknown(path.entry))
      path.entry.file.clear();
    path.compiled.reset();
    violation.documented = true;
    const auto [known, isNew] = merged.try_emplace(
        {path.entry.file, violation.rule, violation.from, violation.to, path.entry.target},
        violation);
    if (!isNew) {
      std::vector<std::string> sources = known->second.path.sources;
      llvm::append_range(sources, path.sources);
      sortUnique(sources);
      known->second.path.sources = std::move(sources);
    }
  }
  findings.violations.clear();
  for (auto& [key, violation] : merged)
    findings.violations.push_back(std::move(violation));
  return findings;
}

} // namespace incmap::inline isolation
