#include "graph/Selection.h"
#include "project/NamedFiles.h"
#include "report/commands/GraphOutput.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"

#include <algorithm>

namespace incmap::inline tool {
namespace {

Selection selectionOf(const Options& options, const ProjectSpec& project,
                      const IncludeGraph& graph) {
  if (options.operands.empty())
    return {};
  if (const std::string& name = options.operands.front();
      std::ranges::count(project.config.policy.components, name, &Component::name) > 0 &&
      !project.tree.isFile(name))
    fail("", "'{}' is a component; name one of its files, or add --components and leave it out",
         name);
  const FileSet named = filesNamed(options.operands.front(), graph, project);
  if (std::count(named.begin(), named.end(), true) > 1)
    fail(options.operands.front(), "is a folder; name one file");
  return {FileId(static_cast<size_t>(std::find(named.begin(), named.end(), true) - named.begin())),
          options.reverse, options.depth};
}

std::string render(const Invocation& invocation, const ProjectSpec& project,
                   const StateGraph& compiled) {
  const Options& options = invocation.options;
  const IncludeGraph& graph = compiled.saved.graph;
  const std::vector<IncludeId> includes =
      selectIncludes(graph, selectionOf(options, project, graph));
  if (!options.components && invocation.wantsJson())
    return edgesAsJson(graph, includes, compiled.diagnostics);
  if (!options.components && options.format == "text")
    return edgesAsText(graph, includes, invocation.style());

  const Diagram diagram = options.components
                              ? diagramOfComponents(graph, includes, project.config.policy)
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
  ProjectSpec project = loadProject(invocation.options, invocation.git);
  if (options.components && project.config.policy.components.empty())
    fail(project.configPath, "--components needs components; declare some with incmap init");
  project = withRequiredBuild(std::move(project), "graph");
  const StateGraph compiled =
      graphForQuestion(project, todayOf(project, invocation.workers), {}, invocation.services());
  invocation.emit(render(invocation, project, compiled));
  if (!invocation.wantsJson())
    invocation.warn(compiled.diagnostics);
  return statusOf(compiled.diagnostics);
}

} // namespace incmap::inline tool
