#include "isolation/Chains.h"
#include "report/commands/WhyOutput.h"
#include "tool/Commands.h"

#include <algorithm>

namespace incmap {

ExitStatus runWhy(Invocation& invocation) {
  Workspace workspace(invocation);
  workspace.requireBuild("why");
  Compiled compiled = workspace.compileAndRead();
  const IncludeGraph& graph = compiled.saved.graph;
  const Policy& policy = workspace.config.policy;
  Ownership ownership = assignOwners(graph, policy);

  // Between components, as in the rules, ignored files take no part. A file asked for by name does.
  bool bothComponents = true;
  const auto filesOf = [&](const std::string& operand) {
    const auto component = std::ranges::find(policy.components, operand, &Component::name);
    bothComponents &= component != policy.components.end();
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
  const std::vector<NamedChain> chains = findChains(graph, starts, ends, ownership.ignored);
  const auto isOutside = [&](FileId file) {
    return (starts[file] || ends[file]) && !graph.files[file].inProject();
  };
  if (std::ranges::any_of(graph.files.ids(), isOutside))
    compiled.diagnostics.push_back(
        {Severity::Warning, "includes between files outside the root are not recorded, so chains "
                            "through those are missing; choose a --root that holds them"});

  if (!invocation.wantsJson())
    invocation.warn(compiled.diagnostics);
  invocation.emit(invocation.wantsJson()
                      ? chainsAsJson(chains, compiled.diagnostics)
                      : chainsAsText(chains, from, to, workspace.root(), invocation.style()));
  return statusOf(compiled.diagnostics);
}

} // namespace incmap
