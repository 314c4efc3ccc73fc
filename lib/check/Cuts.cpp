#include "check/Cuts.h"

#include "check/Acceptance.h"
#include "check/BaselineMigration.h"
#include "check/Rules.h"
#include "project/NamedFiles.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline check {
namespace {

std::pair<FileId, unsigned> directiveNamed(const std::string& operand, const ProjectSpec& project,
                                           FileCache& files, const IncludeGraph& graph) {
  // A colon may follow, as when the place is copied from a report.
  const std::string place = operand.substr(0, operand.find_last_not_of(':') + 1);
  const size_t colon = place.rfind(':');
  const unsigned line =
      colon == std::string::npos ? 0 : parseNumber(place.substr(colon + 1)).value_or(0);
  if (line == 0 || colon == 0)
    fail("", "cut takes FILE:LINE, such as src/Util.h:12, not '{}'", operand);
  const std::string name = place.substr(0, colon);
  const FileSet named = filesNamed(name, graph, project);
  const FileId file(static_cast<size_t>(std::ranges::find(named, true) - named.begin()));
  if (std::ranges::count(named, true) > 1 || project.tree.isFolder(name))
    fail(name, "is a folder; name the file that has the include");

  // The graph has imports, but no computed include that no build expands.
  std::vector<unsigned> lines;
  for (const Include& include : graph.includesOf(file))
    if (!include.forced())
      lines.push_back(include.line);
  if (SourceFile* source = files.probe(joinPath(project.root, graph.pathOf(file))).file) {
    const LexedFile& lexed = files.lexed(*source);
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

struct Proposal {
  std::vector<std::pair<FileId, unsigned>> directives;
  Diagnostics diagnostics; // Whatever might have hidden a directive from the rules.
};

Proposal proposeCuts(const ProjectSpec& project, const State& state, const StateGraph& found,
                     const Workers& workers) {
  const Baseline baseline = project.readBaseline();
  RuleFindings findings = checkRules(project, state, found, baseline, workers);
  Proposal proposal;
  for (const BrokenPair& pair : findings.isolation.brokenPairs)
    for (const CutStep& cut : pair.cut)
      proposal.directives.emplace_back(*found.graph().find(cut.step.file), cut.step.line);
  // The baseline decides which suspected violations are worth a message.
  Report report = withRuleFindings({}, std::move(findings));
  llvm::append_range(report.diagnostics, adviseOnOldCycles(project, baseline));
  applyBaseline(report, baseline);
  proposal.diagnostics = std::move(report.diagnostics);
  return proposal;
}

} // namespace

CutFindings checkCuts(const std::vector<std::string>& places, const ProjectSpec& project,
                      const State& state, const Services& services,
                      const std::function<void(const std::string&)>& say) {
  const Policy& policy = project.config.policy;
  const StateGraph found = places.empty() ? graphOf(project, state, uncompiledFor(policy), services)
                                          : graphForQuestion(project, state, {}, services);
  Proposal proposal =
      places.empty() ? proposeCuts(project, state, found, services.workers) : Proposal();
  for (const std::string& place : places)
    proposal.directives.push_back(directiveNamed(place, project, *state.files, found.graph()));
  sortUnique(proposal.directives);

  CutFindings findings = judgeCuts(
      {proposal.directives, state.builds.commands.get(), project.scanRequest().query, say},
      found.graph(), policy, *state.files, services.workers);
  llvm::append_range(findings.diagnostics, found.diagnostics);
  llvm::append_range(findings.diagnostics, proposal.diagnostics);
  sortDiagnostics(findings.diagnostics);
  return findings;
}

} // namespace incmap::inline check
