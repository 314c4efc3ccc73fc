#include "tool/Commands.h"
#include "tool/Gate.h"

namespace incmap {

ExitStatus runCheck(Invocation& invocation) {
  Workspace workspace(invocation);
  return invocation.publish(runGate(workspace, invocation, DocsUse::Check));
}

} // namespace incmap
