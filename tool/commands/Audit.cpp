#include "check/Audit.h"
#include "tool/Commands.h"

namespace incmap {

ExitStatus runAudit(Invocation& invocation) {
  return invocation.publish(audit(loadProject(invocation.options, invocation.git),
                                  invocation.checkRequest(), invocation.services()));
}

} // namespace incmap
