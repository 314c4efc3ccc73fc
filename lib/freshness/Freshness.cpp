#include "freshness/Freshness.h"

#include "freshness/Divergences.h"
#include "freshness/explain/Causes.h"
#include "freshness/explain/PublishedIncludes.h"
#include "freshness/infer/InferSetup.h"
#include "freshness/judge/Verdicts.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap {
namespace {

/// The docs against today's sources, under one release of Doxygen.
struct ComparedDocs {
  std::unique_ptr<const DocsContext> context;
  std::vector<Comparison> comparisons;
  Diagnostics unread; // What the prediction could not read.

  auto countDifferences() const {
    return std::ranges::count_if(comparisons, &Conclusion::differs, &Comparison::conclusion);
  }
};

/// Maps alone do not state their release, so each that could have drawn them is tried until one
/// finds no difference. Returns the one that finds fewest.
std::pair<ComparedDocs, MatchingReleases> compareUnderBestRelease(const IndexedDocs& docs,
                                                                  const std::string& doxyfile,
                                                                  FileCache& files,
                                                                  const Workers& workers) {
  const DoxyfileChoice choice = findDoxyfile(docs, doxyfile, files.root(), files.tree(), workers);
  const Predictor predictor(docs, files, workers);
  ComparedDocs best;
  MatchingReleases matching;
  for (const Release& release : possibleReleases(docs, choice)) {
    const DoxygenSetup setup = inferSetup(docs, choice, release, predictor, files, workers);
    const std::shared_ptr<const Prediction> prediction = predictor.predict(setup.settings);
    auto context = std::make_unique<const DocsContext>(
        docs, files, setup, narrow(prediction->lists, docs, setup, files));
    std::vector<Comparison> comparisons = compareDocs(*context, workers);

    for (const Comparison& each : comparisons)
      if (!docs.version && each.conclusion.kind == Conclusion::Kind::Same)
        matching.try_emplace(each.subject.path, release.version);
    ComparedDocs compared{std::move(context), std::move(comparisons), prediction->diagnostics};
    if (!best.context || compared.countDifferences() < best.countDifferences())
      best = std::move(compared);
    if (best.countDifferences() == 0)
      break;
  }
  return {std::move(best), std::move(matching)};
}

void requireSomethingToCheck(const std::vector<GraphVerdict>& graphs, const DocsContext& context) {
  if (graphs.empty())
    fail(context.docs.location,
         "has no include graphs, and its pages list no includes; draw the docs "
         "with HAVE_DOT = YES or SHOW_INCLUDE_FILES = YES");
  const auto isFound = [](const PublishedFile& file) { return file.isNamed && !file.isGone; };
  const auto isOrphaned = [](const GraphVerdict& each) {
    return each.verdict == Verdict::Orphaned;
  };
  if (std::ranges::none_of(context.published.facts, isFound) &&
      std::ranges::all_of(graphs, isOrphaned))
    fail(context.docs.location,
         "none of the files that it describes, such as {}, is under the root {}; name the sources "
         "with --root",
         graphs.front().file, context.root);
}

void addBasis(const DocsContext& context, DocsFindings& findings) {
  const DoxygenSetup& setup = context.setup;
  const std::string location = shortenPath(context.docs.location, context.root);
  findings.bases.push_back(
      {.docs = location,
       .doxyfile = setup.doxyfile,
       .runFolder = setup.hasDoxyfile() ? shortenPath(setup.settings.runFolder, context.root) : "",
       .version = context.docs.version ? context.docs.version->str() : "",
       .pagesOnly = context.judgesPages()});
  llvm::append_range(findings.diagnostics, setup.diagnostics);
  if (!setup.hasDoxyfile())
    findings.diagnostics.push_back(
        {Severity::Note,
         "no Doxyfile fits these docs, so conditional includes pass either way and files that the "
         "docs do not mention go unnoticed; name it with --doxyfile",
         location});
}

void addFindings(const IndexedDocs& docs, const std::string& doxyfile, const IncludeGraph* compiled,
                 FileCache& files, const Workers& workers, DocsFindings& findings) {
  const auto [compared, matching] = compareUnderBestRelease(docs, doxyfile, files, workers);
  const DocsContext& context = *compared.context;
  const Verdicts verdicts = judge(compared.comparisons, matching, context);
  requireSomethingToCheck(verdicts.graphs, context);
  const Explanation explanation = explain(verdicts.attribution.differences, context);

  for (size_t index = 0; index < verdicts.graphs.size(); ++index) {
    GraphVerdict& graph = findings.graphs.emplace_back(verdicts.graphs[index]);
    if (graph.isOutOfDate())
      for (const size_t cause : explanation.causesOf.at(&compared.comparisons[index]))
        graph.causes.push_back(findings.causes.size() + cause);
  }
  llvm::append_range(findings.causes, explanation.causes);
  findings.publishedIncludes.merge(
      findPublishedIncludes(compared.comparisons, verdicts.attribution.edits, context));
  llvm::append_range(findings.diagnostics, compared.unread);
  addBasis(context, findings);
  if (compiled != nullptr)
    llvm::append_range(findings.divergences,
                       findDivergences(context.today, context.setup, *compiled, files));
}

/// Merges causes that several sets of docs share, sorts, and counts.
void tidy(DocsFindings& findings) {
  const auto keyOf = [](const Cause& cause) {
    return std::tuple(cause.file, cause.line, cause.change, cause.spelling, cause.target);
  };
  std::map<decltype(keyOf(Cause())), size_t> firstUse;
  for (size_t cause = 0; cause < findings.causes.size(); ++cause)
    firstUse.try_emplace(keyOf(findings.causes[cause]), cause);
  std::vector<Cause> sorted;
  sorted.reserve(firstUse.size());
  for (auto& [key, index] : firstUse)
    sorted.push_back(findings.causes[std::exchange(index, sorted.size())]);
  for (GraphVerdict& graph : findings.graphs) {
    for (size_t& cause : graph.causes)
      cause = firstUse.at(keyOf(findings.causes[cause]));
    sortUnique(graph.causes);
    for (const size_t cause : graph.causes)
      ++sorted[cause].graphs;
  }
  findings.causes = std::move(sorted);
  std::ranges::stable_sort(findings.graphs, {}, [](const GraphVerdict& graph) {
    return std::tie(graph.path, graph.file);
  });
  sortUnique(findings.divergences);
}

} // namespace

DocsFindings checkDocs(std::vector<PublishedDocs> allDocs, const std::string& doxyfile,
                       const IncludeGraph* compiled, FileCache& files, const Workers& workers) {
  DocsFindings findings;
  for (PublishedDocs& docs : allDocs)
    addFindings(IndexedDocs(std::move(docs)), doxyfile, compiled, files, workers, findings);
  tidy(findings);
  return findings;
}

} // namespace incmap
