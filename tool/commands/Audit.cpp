#include "check/Audit.h"
#include "tool/Commands.h"

namespace incmap::inline tool {

ExitStatus runAudit(Invocation& invocation) {
  return invocation.publish(audit(loadProject(invocation.options, invocation.git),
                                  invocation.checkRequest(), invocation.services()));
}

} // namespace incmap::inline tool
