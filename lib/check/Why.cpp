#include "check/Why.h"

#include "check/Rules.h"
#include "isolation/RuleQueries.h"
#include "isolation/advice/ThirdParty.h"
#include "project/NamedFiles.h"
#include "support/Collections.h"

#include <algorithm>

namespace incmap::inline check {
namespace {

bool leavesRoot(const FileSet& files, const IncludeGraph& graph) {
  return std::ranges::any_of(graph.files.ids(), [&](FileId file) {
    return files[file] && !graph.files[file].inProject();
  });
}

} // namespace

WhyFindings findWhy(const std::string& from, const std::string& to, const ProjectSpec& project,
                    const State& state, const Services& services) {
  const Policy& policy = project.config.policy;
  const std::vector<ComponentId> targets = policy.idsNamed(to);
  // Between components, as in the rules, ignored files take no part. A file asked for by name does.
  const bool bothComponents = !policy.idsNamed(from).empty() && !targets.empty();
  StateGraph found = graphForQuestion(
      project, state,
      {ComputedTargets::Defined, bothComponents ? policy.ignore : std::vector<std::string>()},
      services);
  const IncludeGraph& graph = found.graph();
  Ownership ownership = assignOwners(graph, policy);
  const FileSet starts = filesNamed(from, graph, ownership, project);
  const FileSet ends = filesNamed(to, graph, ownership, project);
  if (!bothComponents)
    ownership.ignored = FileSet(graph.files.size());

  const ComponentId thirdParty =
      targets.size() == 1 && policy.holdsThirdParty(targets.front()) ? targets.front() : noId;
  Query query{[&](FileId file) { return starts[file]; },
              [&](const Include& include) {
                return include.target != noId
                           ? ends[include.target]
                           : thirdParty != noId && ownership.holdsTarget(thirdParty, include);
              },
              [&](const Include& include) { return !ownership.ignored[include.target]; }};
  if (thirdParty != noId || (graph.hasOutsideIncludes && leavesRoot(ends, graph)))
    query.isForeign = [&, isForeign = foreignTest(graph, policy, ownership)](FileId file) {
      return !starts[file] && isForeign(file);
    };
  std::vector<NamedChain> chains =
      findChains(graph, std::move(query), ownership.ignored,
                 *judgeFor(policy, graph, ownership, *state.buildFiles));
  if (thirdParty != noId)
    llvm::append_range(found.diagnostics, findUnrecordedIncludes(graph, {to}));
  else if (!graph.hasOutsideIncludes && (leavesRoot(starts, graph) || leavesRoot(ends, graph)))
    found.diagnostics.push_back(
        {Severity::Warning, "includes between files outside the root are not recorded, so chains "
                            "through those are missing; declare a component with `headers`, or "
                            "choose a --root that holds them"});
  return {std::move(chains), std::move(found.diagnostics)};
}

} // namespace incmap::inline check
