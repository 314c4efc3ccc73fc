#include "cut/JudgeCuts.h"
#include "report/Acceptance.h"
#include "report/commands/CutOutput.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "tool/Commands.h"
#include "tool/Rules.h"

#include <ostream>

namespace incmap {
namespace {

using Directives = std::vector<std::pair<FileId, unsigned>>;

std::pair<FileId, unsigned> directiveNamed(const std::string& operand, Workspace& workspace,
                                           const IncludeGraph& graph) {
  // A colon may follow, as when the place is copied from a report.
  const std::string place = operand.substr(0, operand.find_last_not_of(':') + 1);
  const size_t colon = place.rfind(':');
  const unsigned line =
      colon == std::string::npos ? 0 : parseNumber(place.substr(colon + 1)).value_or(0);
  if (line == 0 || colon == 0)
    fail("", "cut takes FILE:LINE, such as src/Util.h:12, not '{}'", operand);
  const std::string name = place.substr(0, colon);
  const FileSet named = workspace.filesNamed(name, graph);
  const FileId file(static_cast<size_t>(std::ranges::find(named, true) - named.begin()));
  if (std::ranges::count(named, true) > 1 || workspace.tree().isFolder(name))
    fail(name, "is a folder; name the file that has the include");

  // The graph has imports, but no computed include that no build expands.
  std::vector<unsigned> lines;
  for (const Include& include : graph.includesOf(file))
    if (!include.forced())
      lines.push_back(include.line);
  if (SourceFile* source =
          workspace.files.probe(joinPath(workspace.root(), graph.pathOf(file))).file) {
    const LexedFile& lexed = workspace.files.lexed(*source);
    if (!lexed.refusal.empty())
      fail(graph.pathOf(file), "{}", lexed.refusal);
    for (const Directive& directive : lexed.directives)
      if (directive.isInclude())
        lines.push_back(directive.line);
  }
  if (llvm::is_contained(lines, line))
    return {file, line};
  if (lines.empty())
    failAt(graph.pathOf(file), line, "this line is no include, and the file has none");
  const auto distance = [&](unsigned other) {
    return std::max(other, line) - std::min(other, line);
  };
  failAt(graph.pathOf(file), line, "no include starts on this line; the nearest is on line {}",
         std::ranges::min(lines, {}, distance));
}

/// Those that `audit` lists. Whatever might have hidden one from it joins the diagnostics.
Directives proposedCuts(Workspace& workspace, Compiled& compiled) {
  Report report = workspace.startReport();
  report.severities = workspace.config.severities;
  const Baseline baseline = workspace.readBaseline();
  checkRules(workspace, compiled, baseline, report);
  applyBaseline(report, baseline);
  llvm::append_range(compiled.diagnostics, report.diagnostics);
  Directives cuts;
  for (const BrokenPair& pair : report.isolation->brokenPairs)
    for (const CutStep& cut : pair.cut)
      cuts.emplace_back(*compiled.saved.graph.find(cut.step.file), cut.step.line);
  return cuts;
}

} // namespace

ExitStatus runCut(Invocation& invocation) {
  const Options& options = invocation.options;
  Workspace workspace(invocation);
  if (options.operands.empty() && workspace.config.policy.rules.empty())
    fail(workspace.configPath, "there are no rules, so nothing proposes a cut; name an include as "
                               "FILE:LINE, or write rules with incmap init");
  // The name of the patch is easy to forget, and the first operand then takes its place.
  if (isCFamilyFile(split(options.patch, ':').front()))
    fail(options.patch, "--patch names the diff to write, and cut overwrites no source");
  workspace.requireBuild("cut");

  Compiled compiled = options.operands.empty() ? workspace.compile() : workspace.compileAndRead();
  const IncludeGraph& graph = compiled.saved.graph;
  CutRequest request{{}, workspace.scanRequest(), [&](const std::string& step) {
                       invocation.streams.err << "incmap: " << step << '\n' << std::flush;
                     }};
  if (options.operands.empty())
    request.directives = proposedCuts(workspace, compiled);
  for (const std::string& operand : options.operands)
    request.directives.push_back(directiveNamed(operand, workspace, graph));
  sortUnique(request.directives);

  CutFindings findings =
      judgeCuts(request, graph, workspace.config.policy, workspace.files, invocation.workers);
  llvm::append_range(findings.diagnostics, compiled.diagnostics);
  sortDiagnostics(findings.diagnostics);
  const std::string report = invocation.wantsJson()
                                 ? cutsAsJson(findings, options.patch)
                                 : cutsAsText(findings, options.patch == "-" ? "" : options.patch,
                                              workspace.root(), invocation.style());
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

} // namespace incmap
