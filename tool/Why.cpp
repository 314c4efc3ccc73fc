#include "isolation/Chains.h"
#include "isolation/RuleQueries.h"
#include "isolation/ThirdParty.h"
#include "report/commands/WhyOutput.h"
#include "tool/Commands.h"
#include "tool/Rules.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap {

ExitStatus runWhy(Invocation& invocation) {
  Workspace workspace(invocation);
  workspace.requireBuild("why");
  const Policy& policy = workspace.config.policy;
  // Between components, as in the rules, ignored files take no part. A file asked for by name does.
  const bool bothComponents =
      std::ranges::all_of(invocation.options.operands, [&](const std::string& operand) {
        return std::ranges::count(policy.components, operand, &Component::name) > 0;
      });
  Compiled compiled = workspace.compileAndRead(
      {ComputedTargets::Defined, bothComponents ? policy.ignore : std::vector<std::string>()});
  const IncludeGraph& graph = compiled.saved.graph;
  Ownership ownership = assignOwners(graph, policy);

  const auto filesOf = [&](const std::string& operand) {
    const auto component = std::ranges::find(policy.components, operand, &Component::name);
    if (component == policy.components.end())
      return workspace.filesNamed(operand, graph);
    FileSet files;

    for (const ComponentId owner : ownership.owner)
      files.add(owner == policy.components.idOf(*component));
    return files;
  };
  const std::string& from = invocation.options.operands.front();
  const std::string& to = invocation.options.operands.back();
  const FileSet starts = filesOf(from);
  const FileSet ends = filesOf(to);
  if (!bothComponents)
    ownership.ignored = FileSet(graph.files.size());

  const auto named = std::ranges::find(policy.components, to, &Component::name);
  const ComponentId thirdParty = named != policy.components.end() && named->isThirdParty()
                                     ? policy.components.idOf(*named)
                                     : noId;
  Query query{[&](FileId file) { return starts[file]; },
              [&](const Include& include) {
                return include.target != noId
                           ? ends[include.target]
                           : thirdParty != noId && ownership.ownerOfTarget(include) == thirdParty;
              },
              [&](const Include& include) { return !ownership.ignored[include.target]; }};
  const auto isOutside = [&](const FileSet& files) {
    return std::ranges::any_of(graph.files.ids(), [&](FileId file) {
      return files[file] && !graph.files[file].inProject();
    });
  };
  if (thirdParty != noId || (graph.hasOutsideIncludes && isOutside(ends)))
    query.isForeign = [&, isForeign = foreignTest(graph, policy, ownership)](FileId file) {
      return !starts[file] && isForeign(file);
    };
  const std::vector<NamedChain> chains =
      findChains(graph, std::move(query), ownership.ignored,
                 *judgeFor(workspace.config.policy, graph, ownership, workspace.files));
  if (thirdParty != noId)
    llvm::append_range(compiled.diagnostics, findUnrecordedIncludes(graph, {to}));
  else if (!graph.hasOutsideIncludes && (isOutside(starts) || isOutside(ends)))
    compiled.diagnostics.push_back(
        {Severity::Warning, "includes between files outside the root are not recorded, so chains "
                            "through those are missing; declare a component with `headers`, or "
                            "choose a --root that holds them"});

  if (!invocation.wantsJson())
    invocation.warn(compiled.diagnostics);
  invocation.emit(invocation.wantsJson()
                      ? chainsAsJson(chains, compiled.diagnostics)
                      : chainsAsText(chains, from, to, workspace.root(), invocation.style()));
  return statusOf(compiled.diagnostics);
}

} // namespace incmap
