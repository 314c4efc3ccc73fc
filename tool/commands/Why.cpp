#include "check/Why.h"
#include "report/commands/WhyOutput.h"
#include "tool/Commands.h"

namespace incmap::inline tool {

ExitStatus runWhy(Invocation& invocation) {
  const ProjectSpec project =
      withRequiredBuild(loadProject(invocation.options, invocation.git), "why");
  const std::string& from = invocation.options.operands.front();
  const std::string& to = invocation.options.operands.back();
  const auto [chains, diagnostics] =
      findWhy(from, to, project, todayOf(project, invocation.workers), invocation.services());
  if (!invocation.wantsJson())
    invocation.warn(diagnostics);
  invocation.emit(invocation.wantsJson()
                      ? chainsAsJson(chains, diagnostics)
                      : chainsAsText(chains, from, to, project.root, invocation.style()));
  return statusOf(diagnostics);
}

} // namespace incmap::inline tool
