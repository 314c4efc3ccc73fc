#include "tool/Commands.h"

namespace incmap::inline tool {

ExitStatus runCheck(Invocation& invocation) {
  const CheckRequest request = invocation.checkRequest();
  const ProjectSpec project =
      withWorkToCheck(loadProject(invocation.options, invocation.git), request, invocation.git);
  auto today = std::make_unique<State>(todayOf(project, invocation.workers));
  auto report =
      std::make_unique<Report>(checkState({project, *today, request, invocation.services()}));
  const ExitStatus status = invocation.publish(*report);
  invocation.discard(std::move(report));
  invocation.discard(std::move(today));
  return status;
}

} // namespace incmap::inline tool
