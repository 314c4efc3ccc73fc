#include "check/Weighing.h"
#include "report/commands/CostOutput.h"
#include "tool/Commands.h"

namespace incmap::inline tool {

ExitStatus runCost(Invocation& invocation) {
  const ProjectSpec project =
      withRequiredBuild(loadProject(invocation.options, invocation.git), "cost");
  const CostFindings findings =
      checkCosts(invocation.options.operands, project, todayOf(project, invocation.workers),
                 invocation.services());
  if (!invocation.wantsJson())
    invocation.warn(findings.diagnostics);
  invocation.emit(invocation.wantsJson() ? costsAsJson(findings)
                                         : costsAsText(findings.costs, invocation.style()));
  return statusOf(findings.diagnostics);
}

} // namespace incmap::inline tool
