#include "check/Why.h"
#include "report/commands/GraphOutput.h"
#include "report/commands/WhyOutput.h"
#include "tool/Commands.h"

namespace incmap::inline tool {

ExitStatus runWhy(Invocation& invocation) {
  const ProjectSpec project =
      withRequiredBuild(loadProject(invocation.options, invocation.git), "why");
  const std::string& from = invocation.options.operands.front();
  const std::string& to = invocation.options.operands.back();
  auto [chains, diagnostics] =
      findWhy(from, to, project, todayOf(project, invocation.workers), invocation.services());
  const std::string& format = invocation.options.format;
  std::string output;
  if (format == "text")
    output = chainsAsText(chains, from, to, project.root, invocation.style());
  else if (invocation.wantsJson())
    output = chainsAsJson(chains, diagnostics);
  else
    output = chartAsPicture(chartOfChains(chains), format, diagnostics);
  if (!invocation.wantsJson())
    invocation.warn(diagnostics);
  invocation.emit(output);
  return statusOf(diagnostics);
}

} // namespace incmap::inline tool
