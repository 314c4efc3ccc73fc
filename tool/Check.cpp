#include "tool/Commands.h"
#include "tool/Gate.h"

namespace incmap {

ExitStatus runCheck(Invocation& invocation) {
  auto workspace = std::make_unique<Workspace>(invocation);
  auto report = std::make_unique<Report>(runGate(*workspace, invocation, DocsUse::Check));
  const ExitStatus status = invocation.publish(*report);
  invocation.discard(std::move(report));
  invocation.discard(std::move(workspace));
  return status;
}

} // namespace incmap
