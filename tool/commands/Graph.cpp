#include "report/commands/GraphOutput.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"

namespace incmap::inline tool {
namespace {

ChartRequest chartRequestOf(const Options& options) {
  const bool isPicture = isOneOf(options.format, {"dot", "mermaid"});
  if (options.operands.empty() && (options.reverse || options.depth != 0))
    fail("", "--reverse and --depth start from a file, a folder or a component; name one");
  if (options.external && (options.components || !isPicture))
    fail("", "--external acts only on a diagram of files; give --format dot or mermaid, or leave "
             "it out");
  if (!options.components && (options.reduce || !options.only.empty()))
    fail("", "--only and --reduce act on components; add --components, or leave them out");
  ChartRequest request{.around = options.operands.empty() ? "" : options.operands.front(),
                       .reverse = options.reverse,
                       .depth = options.depth,
                       .ofComponents = options.components,
                       .withExternal = options.external,
                       .reduces = options.reduce,
                       .passesUnowned = isPicture};
  for (const std::string& list : options.only)
    for (const std::string_view name : split(list, ','))
      request.only.emplace_back(trimmed(name));
  return request;
}

} // namespace

ExitStatus runGraph(Invocation& invocation) {
  const Options& options = invocation.options;
  const ChartRequest request = chartRequestOf(options);
  ProjectSpec project = loadProject(invocation.options, invocation.git);
  if (options.components && project.config.policy.components.empty())
    fail(project.configPath, "--components needs components; declare some with incmap init");
  project = withRequiredBuild(std::move(project), "graph");
  auto [found, includes, chart] =
      viewGraph(request, project, todayOf(project, invocation.workers), invocation.services());
  if (invocation.wantsJson())
    invocation.emit(options.components ? chartAsJson(chart, found.diagnostics)
                                       : edgesAsJson(found.graph(), includes, found.diagnostics));
  else if (options.format != "text")
    invocation.emit(chartAsPicture(chart, options.format, found.diagnostics));
  else
    invocation.emit(options.components ? chartAsText(chart, invocation.style())
                                       : edgesAsText(found.graph(), includes, invocation.style()));
  if (!invocation.wantsJson())
    invocation.warn(found.diagnostics);
  return statusOf(found.diagnostics);
}

} // namespace incmap::inline tool
