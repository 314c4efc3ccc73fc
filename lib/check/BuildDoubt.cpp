#include "check/BuildDoubt.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline check {
namespace {

bool looksOld(const Violation& violation, const Policy& policy) {
  const auto rule = std::ranges::find(policy.rules, violation.rule, &Rule::name);
  return (violation.provenance.isOld() || violation.path.isLatent()) && !violation.baselined &&
         rule != policy.rules.end() && rule->severity == Severity::Error &&
         (violation.severity == Severity::Error ||
          (rule->newLatent == Severity::Error && !violation.isCycleLatent));
}

} // namespace

Diagnostics doubtBorrowedBuild(const Report& report, const PastState& base,
                               const ProjectSpec& project) {
  const Policy& policy = project.config.policy;
  const auto isSuspect = [&](const Violation& each) { return looksOld(each, policy); };
  if (!report.isolation || !report.units || base.state().builds.ownGraph ||
      std::ranges::none_of(report.isolation->violations, isSuspect))
    return {};
  const BuildEdits edits = base.buildEdits();
  std::vector<std::string> causes = edits.files;
  const auto isGenerated = [&](const std::string& file) { return base.isGenerated(file); };
  const auto isCopyOfEdited = [&](const std::string& file) {
    const std::optional<FileId> id = report.graph.find(file);
    const std::string original = id ? report.graph.files[*id].original : "";
    const std::vector<std::string> edited =
        base.editedSourcesNamed(nameOf(original.empty() ? file : original));
    llvm::append_range(causes, edited);
    return !edited.empty();
  };
  std::vector<std::string> doubted;
  for (const Violation& violation : report.isolation->violations) {
    if (!isSuspect(violation) || violation.provenance.since == Since::New)
      continue;
    const NamedChain& path = violation.path;
    std::vector<std::string> files(path.sources.begin(), path.sources.end());
    for (const Step& step : path.chain)
      files.push_back(step.file);
    std::vector<std::string> generated;
    std::ranges::copy_if(files, std::back_inserter(generated), isGenerated);
    // A generated source, such as a unity build's, may hold any other.
    const bool isNamed =
        std::ranges::any_of(files,
                            [&](const std::string& file) {
                              return edits.namedFiles.contains(std::string(nameOf(file)));
                            }) ||
        (!generated.empty() && !edits.files.empty());
    const bool mayBeNewlyCompiled =
        !path.isLatent() && !base.hasOwnBuild() && (edits.changesSettings || isNamed);
    if (mayBeNewlyCompiled || (!generated.empty() && edits.changesSettings) ||
        std::ranges::any_of(generated, isCopyOfEdited))
      doubted.push_back(fmt::format("{}:{}", path.entry.file, path.entry.line));
  }
  if (doubted.empty() || !report.change)
    return {};
  sortUnique(doubted);
  sortUnique(causes);
  return {
      {.message = fmt::format(
           "the change edits {0}, so the build may have turned on the forbidden include at {1}. To "
           "settle it, add "
           "--base-configure 'YOUR COMMAND'. Or run git worktree add ../base {2}, configure there, "
           "run incmap scan -o base.graph "
           "there, and add --base-graph ../base/base.graph. incmap baseline accepts what is old",
           someOf(causes), someOf(doubted), abbreviated(report.change->commit)),
       .details = doubted,
       .gap = Gap::BaseBuild}};
}

Diagnostics doubtLinks(const Report& report, const PastState& base, const ProjectSpec& project) {
  const Policy& policy = project.config.policy;
  Diagnostics doubts;
  for (const Rule& rule : policy.rules) {
    if (!report.isolation || !rule.diagram || !rule.diagram->isLinks ||
        base.textOf(joinPath(project.root, rule.diagram->file)))
      continue;
    std::vector<std::string> doubted;
    for (const Violation& each : report.isolation->violations)
      if (each.rule == rule.name && each.provenance.isOld() && looksOld(each, policy))
        doubted.push_back(fmt::format("{}:{}", each.path.entry.file, each.path.entry.line));
    if (const BuildEdits edits = doubted.empty() ? BuildEdits() : base.buildEdits();
        edits.changesSettings)
      doubts.push_back(
          {.message = fmt::format("the change edits {}, so it may have removed the "
                                  "link that permitted the include at {} [{}]; add the "
                                  "link, or accept what is old with incmap baseline",
                                  someOf(edits.files), someOf(doubted), rule.name),
           .details = doubted,
           .gap = Gap::BaseBuild});
  }
  return doubts;
}

void reviewGenerated(std::vector<Violation>& violations, const IncludeGraph& graph,
                     const PastState& base) {
  std::optional<BuildEdits> edits;
  const auto isNamedAnew = [&](const Step& step) {
    if (!edits)
      edits = base.buildEdits();
    return edits->newWords.contains(step.spelling);
  };
  const auto mayBeOld = [&](const Step& step) {
    if (!base.regenerated().contains(step.file))
      return false;
    const std::span<const Include> includes =
        graph.includesOf(graph.find(step.file).value_or(noId));
    const auto include = std::ranges::find(includes, step.line, &Include::line);
    return include != includes.end() && !include->compiled && !isNamedAnew(step);
  };
  for (Violation& violation : violations) {
    const NamedChain& path = violation.path;
    if (path.isLatent() && base.isGenerated(path.entry.file) && isNamedAnew(path.entry))
      violation.provenance = {.since = Since::New};
    else if (path.isLatent() && !violation.provenance.isOld() &&
             std::ranges::any_of(path.chain, mayBeOld))
      violation.provenance = {.since = Since::Same};
  }
}

Diagnostics doubtFiltered(std::vector<Violation>& violations, const PastState& base) {
  Diagnostics doubts;
  for (Violation& violation : violations) {
    const std::vector<Step>& chain = violation.path.chain;
    const auto step =
        std::ranges::find_if(chain, [&](const Step& each) { return base.isFiltered(each.file); });
    if (violation.provenance.isOld() || step == chain.end())
      continue;
    violation.provenance = {.since = Since::Same};
    doubts.push_back({.message = fmt::format("cannot tell whether it is new that {} reaches {} "
                                             "[{}]: a filter stores this file, so the "
                                             "base's cannot be read; check without --base",
                                             violation.from, violation.to, violation.rule),
                      .file = step->file,
                      .line = step->line,
                      .gap = Gap::Unreadable});
  }
  return doubts;
}

} // namespace incmap::inline check
