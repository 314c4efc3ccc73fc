#include "tool/Run.h"

#include "project/OwnPlaces.h"
#include "project/Root.h"
#include "report/Console.h"
#include "report/JsonParts.h"
#include "support/Error.h"
#include "tool/CommandLine.h"
#include "tool/Commands.h"

#include <ostream>

namespace incmap::inline tool {
namespace {

ExitStatus dispatch(const Options& options, const Streams& streams, const SourceTree& tree) {
  static const std::map<std::string_view, ExitStatus (*)(Invocation&)> commands{
      {"check", runCheck},       {"audit", runAudit},     {"why", runWhy},   {"graph", runGraph},
      {"show", runShow},         {"diff", runDiff},       {"scan", runScan}, {"init", runInit},
      {"baseline", runBaseline}, {"refresh", runRefresh}, {"cut", runCut},   {"cost", runCost}};
  const SourceTree guarded = guardedDisk(options, tree);
  if (options.command == "show" || options.command == "diff")
    for (const std::string& path : options.operands)
      trustNamedPath(path, guarded);
  Outputs outputs(guarded);
  const SourceTree disk = guarded.watched([&](const PathStatus& file) { outputs.noteRead(file); });
  GitView git(options, disk);
  Invocation invocation(options, streams, git, outputs);
  return commands.at(options.command)(invocation);
}

void reportFailure(const Diagnostic& error, const Options& options, const Streams& streams) {
  const WriteOptions style = styleFor(options, streams.errIsTerminal);
  Console console(style);
  console.diagnostics({error});
  streams.err << console.text();
  if (options.format == "json" && options.output.empty())
    streams.out << jsonFailure(options.command, error);
  if (options.format == "github" && options.output.empty())
    streams.out << githubFailure(error);
}

} // namespace

int run(const std::vector<std::string>& arguments, const Streams& streams, const SourceTree& tree) {
  Options options;
  ExitStatus status = ExitStatus::Unusable;
  try {
    status = parseCommandLine(arguments, options, streams.out) ? dispatch(options, streams, tree)
                                                               : ExitStatus::Passed;
  } catch (const InputError& error) {
    reportFailure({Severity::Error, error.what(), error.file, error.line}, options, streams);
  } catch (const std::bad_alloc&) {
    reportFailure({Severity::Error, std::string(outOfMemory)}, options, streams);
  } catch (const std::exception& error) {
    reportFailure({Severity::Error, error.what()}, options, streams);
  }
  if (!streams.out.flush()) {
    streams.err << "incmap: error: cannot write to standard output; check that it is open, and the "
                   "free space\n";
    status = ExitStatus::Unusable;
  }
  return static_cast<int>(status);
}

} // namespace incmap::inline tool
