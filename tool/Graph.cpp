#include "graph/Selection.h"
#include "report/commands/GraphOutput.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"

#include <algorithm>

namespace incmap {
namespace {

Selection selectionOf(const Options& options, const Workspace& workspace,
                      const IncludeGraph& graph) {
  if (options.operands.empty())
    return {};
  const FileSet named = workspace.filesNamed(options.operands.front(), graph);
  if (std::count(named.begin(), named.end(), true) > 1)
    fail(options.operands.front(), "is a folder; name one file");
  return {FileId(static_cast<size_t>(std::find(named.begin(), named.end(), true) - named.begin())),
          options.reverse, options.depth};
}

std::string render(const Invocation& invocation, const Workspace& workspace,
                   const Compiled& compiled) {
  const Options& options = invocation.options;
  const IncludeGraph& graph = compiled.saved.graph;
  const std::vector<IncludeId> includes =
      selectIncludes(graph, selectionOf(options, workspace, graph));
  if (!options.components && invocation.wantsJson())
    return edgesAsJson(graph, includes, compiled.diagnostics);
  if (!options.components && options.format == "text")
    return edgesAsText(graph, includes, invocation.style());

  const Diagram diagram = options.components
                              ? diagramOfComponents(graph, includes, workspace.config.policy)
                              : diagramOfFiles(graph, includes, options.external);
  if (options.format == "dot")
    return diagramAsDot(diagram);
  if (options.format == "mermaid")
    return diagramAsMermaid(diagram);
  return invocation.wantsJson() ? diagramAsJson(diagram, compiled.diagnostics)
                                : diagramAsText(diagram, invocation.style());
}

} // namespace

ExitStatus runGraph(Invocation& invocation) {
  const Options& options = invocation.options;
  if (options.operands.empty() && (options.reverse || options.depth != 0))
    fail("", "--reverse and --depth start from a file; name one");
  if (options.external && (options.components || !isOneOf(options.format, {"dot", "mermaid"})))
    fail("", "--external acts only on a diagram of files; give --format dot or mermaid, or leave "
             "it out");
  Workspace workspace(invocation);
  if (options.components && workspace.config.policy.components.empty())
    fail(workspace.configPath, "--components needs components; declare some with incmap init");
  workspace.requireBuild("graph");
  const Compiled compiled = workspace.compileAndRead();
  invocation.emit(render(invocation, workspace, compiled));
  if (!invocation.wantsJson())
    invocation.warn(compiled.diagnostics);
  return statusOf(compiled.diagnostics);
}

} // namespace incmap
