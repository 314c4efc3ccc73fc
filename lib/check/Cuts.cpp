#include "check/Cuts.h"

#include "check/Rules.h"
#include "check/Weighing.h"
#include "check/baseline/Acceptance.h"
#include "check/baseline/BaselineMigration.h"
#include "project/NamedFiles.h"
#include "scan/unseen/Copies.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline check {
namespace {

/// The line that an operand ends in; 0 if it has none. A colon may follow, as when the place is
/// copied from a report.
std::pair<std::string, unsigned> splitOperand(const std::string& operand) {
  const std::string place = operand.substr(0, operand.find_last_not_of(':') + 1);
  const size_t colon = place.rfind(':');
  if (colon == std::string::npos && !place.empty())
    return {place, 0};
  const unsigned line = place.empty() ? 0 : parseNumber(place.substr(colon + 1)).value_or(0);
  if (line == 0 || colon == 0)
    fail("", "cut takes a FILE, a FOLDER or a FILE:LINE such as src/Util.h:12, not '{}'", operand);
  return {place.substr(0, colon), line};
}

RequestedCut directiveNamed(const std::string& name, unsigned line, const ProjectSpec& project,
                            FileCache& files, const IncludeGraph& graph) {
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

/// Every include of the files, or else those that save most. A build would write its own files
/// anew.
std::vector<RequestedCut> survey(const std::vector<std::string>& names, size_t costliest,
                                 const ProjectSpec& project, const State& state,
                                 const IncludeGraph& graph, const Workers& workers) {
  FileSet chosen(graph.files.size());
  for (const std::string& name : names) {
    const FileSet named = filesNamed(name, graph, project);
    for (const FileId file : named.ids())
      chosen[file] = chosen[file] || named[file];
  }
  const std::vector<std::string> generated =
      findBuildFolders(graph, FileSet(graph.files.size()), *state.files);
  const auto isChosen = [&](FileId file) {
    const std::string& path = graph.pathOf(file);
    return (names.empty() || chosen[file]) && graph.files[file].inProject() &&
           (costliest == 0 || !names.empty() ||
            (!matchesAnyPath(project.config.policy.ignore, path) &&
             std::ranges::none_of(generated,
                                  [&](const std::string& each) { return isUnder(path, each); })));
  };
  std::vector<RequestedCut> directives;
  if (costliest == 0) {
    for (const Include& include : graph.includes)
      if (isChosen(include.file) && !include.forced() && !include.disabled)
        directives.push_back({include.file, include.line, /*isNamed=*/false});
    return directives;
  }
  for (const IncludeCost& include : weighGraph(graph, state, workers).includes)
    if (const FileId file = *graph.find(include.file);
        directives.size() < costliest && include.bytes > 0 && isChosen(file))
      directives.push_back({file, include.line, /*isNamed=*/false});
  return directives;
}

struct Proposal {
  std::vector<Step> cuts;
  Diagnostics diagnostics; // Whatever might have hidden a directive from the rules.
};

Proposal proposeCuts(const ProjectSpec& project, const State& state, const Services& services) {
  const Baseline baseline = project.readBaseline();
  const StateGraph found = graphOf(project, state, uncompiledFor(project.config.policy), services);
  RuleFindings findings = checkRules(project, state, found, baseline, services.workers);
  Proposal proposal;
  for (const BrokenPair& pair : findings.isolation.brokenPairs)
    for (const CutStep& cut : pair.cut)
      proposal.cuts.push_back(cut.step);
  // The baseline decides which suspected violations are worth a message.
  Report report = withRuleFindings({}, std::move(findings));
  llvm::append_range(report.diagnostics, adviseOnOldCycles(project, baseline));
  applyBaseline(report, baseline);
  proposal.diagnostics = std::move(report.diagnostics);
  return proposal;
}

} // namespace

CutFindings checkCuts(const CutChoice& choice, const ProjectSpec& project, const State& state,
                      const Services& services,
                      const std::function<void(const std::string&)>& say) {
  const Policy& policy = project.config.policy;
  const Proposal proposal = choice.isByRules() ? proposeCuts(project, state, services) : Proposal();
  StateGraph found =
      graphForQuestion(project, withWholeInput(state), uncompiledFor(policy), services);
  markGeneratedCopies(found.saved.graph, *state.files);
  const IncludeGraph& graph = found.graph();

  std::vector<RequestedCut> directives;
  directives.reserve(proposal.cuts.size());
  for (const Step& cut : proposal.cuts)
    directives.push_back({*graph.find(cut.file), cut.line});
  std::vector<std::string> names;
  for (const std::string& operand : choice.operands) {
    if (auto [name, line] = splitOperand(operand); line != 0)
      directives.push_back(directiveNamed(name, line, project, *state.files, graph));
    else
      names.push_back(std::move(name));
  }
  if (!names.empty() || choice.costliest != 0)
    llvm::append_range(directives,
                       survey(names, choice.costliest, project, state, graph, services.workers));
  // A line that is named stays so, though its file is named too.
  const auto placeOf = [](const RequestedCut& each) { return std::pair(each.file, each.line); };
  std::ranges::stable_sort(directives, {}, placeOf);
  directives.erase(std::ranges::unique(directives, {}, placeOf).begin(), directives.end());

  CutFindings findings =
      judgeCuts({directives, state.builds.commands.get(), project.scanRequest().query, say}, graph,
                policy, *state.files, services.workers);
  llvm::append_range(findings.diagnostics, found.diagnostics);
  llvm::append_range(findings.diagnostics, proposal.diagnostics);
  sortDiagnostics(findings.diagnostics);
  return findings;
}

} // namespace incmap::inline check
