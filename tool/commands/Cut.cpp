#include "check/Cuts.h"
#include "report/commands/CutOutput.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "tool/Commands.h"

#include <ostream>

namespace incmap::inline tool {

ExitStatus runCut(Invocation& invocation) {
  const Options& options = invocation.options;
  ProjectSpec project = loadProject(invocation.options, invocation.git);
  const CutChoice choice{options.operands, options.costliest};
  if (choice.isByRules() && project.config.policy.rules.empty())
    fail(project.configPath, "there are no rules, so nothing proposes a cut; name a FILE or a "
                             "FILE:LINE, give --costliest N, or write rules with incmap init");
  // The name of the patch is easy to forget, and the first operand then takes its place.
  if (isCFamilyFile(split(options.patch, ':').front()))
    fail(options.patch, "--patch names the diff to write, and cut overwrites no source");
  project = withRequiredBuild(std::move(project), "cut");

  const CutFindings findings =
      checkCuts(choice, project, todayOf(project, invocation.workers), invocation.services(),
                [&](const std::string& step) { invocation.say(step); });
  const std::string report = invocation.wantsJson()
                                 ? cutsAsJson(findings, options.patch)
                                 : cutsAsText(findings, options.patch == "-" ? "" : options.patch,
                                              project.root, choice.isByRules(), invocation.style());
  // An empty patch replaces an older one, which nothing has checked against today's sources.
  if (options.patch == "-")
    invocation.streams.out << findings.patch;
  else if (!options.patch.empty())
    invocation.writeFile(options.patch, findings.patch);
  if (options.patch == "-" && options.output.empty())
    invocation.streams.err << report;
  else
    invocation.emit(report);
  return statusOf(findings);
}

} // namespace incmap::inline tool
