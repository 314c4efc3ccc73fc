#include "tool/Run.h"

#include "config/OwnPlaces.h"
#include "report/Console.h"
#include "report/JsonParts.h"
#include "support/Checkout.h"
#include "support/Error.h"
#include "tool/CommandLine.h"
#include "tool/Commands.h"

#include <ostream>

namespace incmap {
namespace {

void trustOptions(const Options& options, const SourceTree& tree) {
  for (const std::string& path : options.trusted) {
    if (tree.isAbsent(path) || tree.leavesCheckoutByLink(path))
      fail(path, "{}; give --trust the real path of a file or a folder",
           tree.isAbsent(path) ? "no such file or folder" : "leaves the checkout by a symlink");
    tree.trust().add(tree.resolvedPath(path));
  }
  for (const std::string& build : options.builds)
    trustNamedBuild(build, tree);
  const bool readsOperands = options.command == "show" || options.command == "diff";
  for (const std::vector<std::string>& paths :
       {options.graphs,
        options.docs,
        {options.config, options.doxyfile},
        readsOperands ? options.operands : std::vector<std::string>()})
    for (const std::string& path : paths)
      trustNamedPath(path, tree);
}

ExitStatus dispatch(const Options& options, const Streams& streams, const SourceTree& tree) {
  static const std::map<std::string_view, ExitStatus (*)(Invocation&)> commands{
      {"check", runCheck},       {"audit", runAudit},     {"why", runWhy},   {"graph", runGraph},
      {"show", runShow},         {"diff", runDiff},       {"scan", runScan}, {"init", runInit},
      {"baseline", runBaseline}, {"refresh", runRefresh}, {"cut", runCut}};
  const std::string root = findRoot(options, tree);
  const SourceTree guarded =
      tree.guarded(std::make_shared<Trust>(findWorkTreeTop(root, tree).value_or(root)));
  trustOptions(options, guarded);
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

} // namespace incmap
