#include "freshness/Freshness.h"

#include "freshness/Divergences.h"
#include "freshness/confirm/Confirm.h"
#include "freshness/explain/Causes.h"
#include "freshness/explain/ConcealNames.h"
#include "freshness/explain/PublishedIncludes.h"
#include "freshness/infer/InferSetup.h"
#include "freshness/judge/Verdicts.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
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
std::pair<ComparedDocs, MatchingReleases>
compareUnderBestRelease(const IndexedDocs& docs, const std::string& doxyfile,
                        const Narrower& narrower, FileCache& files, const Workers& workers) {
  const DoxyfileChoice choice = findDoxyfile(docs, doxyfile, files.root(), files.tree(), workers);
  ComparedDocs best;
  MatchingReleases matching;
  for (const Release& release : possibleReleases(docs, choice)) {
    const DoxygenSetup setup = inferSetup(docs, choice, release, narrower, files, workers);
    const std::shared_ptr<const Prediction> prediction =
        narrower.predictor().predict(setup.settings);
    auto context = std::make_unique<const DocsContext>(docs, files, setup, narrower);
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
      std::ranges::all_of(graphs, isOrphaned) && !context.setup.writesTheDocs)
    fail(context.docs.location,
         "none of the files that it describes, such as {}, is under the root {}; name the sources "
         "with --root",
         graphs.front().file, context.root);
}

std::optional<Evidence> onlyEvidenceOf(const PublishedDocs& docs) {
  std::optional<Evidence> poorest;
  for (const GraphFiles& graph : docs.graphs)
    if (docs.pages.empty() && graph.defect.empty() && !graph.content.labelled)
      poorest = std::min(graph.content.evidence, poorest.value_or(Evidence::Edges));
  return poorest;
}

Redrawing redrawingOf(const DocsContext& context) {
  const DoxygenSetup& setup = context.setup;
  if (!context.docs.whole || !setup.parsed || setup.overruled.contains("INPUT"))
    return Redrawing::ByHand;
  return setup.parsed->isTemplate() || setup.settings.inputsUnknown || setup.settings.macrosUnknown
             ? Redrawing::RefreshOnceConfigured
             : Redrawing::Refresh;
}

void addBasis(const DocsContext& context, DocsFindings& findings) {
  const DoxygenSetup& setup = context.setup;
  const std::string location = shortenPath(context.docs.location, context.root);
  findings.bases.push_back(
      {.docs = location,
       .doxyfile = setup.doxyfile,
       .runFolder = setup.hasDoxyfile() ? shortenPath(setup.settings.runFolder, context.root) : "",
       .version = context.docs.version ? context.docs.version->str() : "",
       .pagesOnly = context.judgesPages(),
       .onlyEvidence = onlyEvidenceOf(context.docs),
       .redrawing = redrawingOf(context)});
  llvm::append_range(findings.diagnostics, setup.diagnostics);
  if (const std::optional<DoxygenVersion>& version = context.docs.version;
      version && DoxygenVersion{version->major, version->minor, 0} > newestKnownVersion)
    findings.diagnostics.push_back(
        {Severity::Note,
         fmt::format("Doxygen {} is newer than incmap knows, so these docs are judged as those of "
                     "{}; --doxygen confirms what seems stale",
                     version->str(), newestKnownVersion.str()),
         location});
  std::vector<std::string> importing;
  for (const GraphFiles& graph : context.docs.graphs)
    if (const std::string name = decodePageName(pageOfGraphName(graph.content.name)).name;
        languageOf(name, setup.settings) == Language::Importing)
      importing.push_back(name);
  sortUnique(importing);
  if (!importing.empty())
    findings.diagnostics.push_back(
        {Severity::Note,
         fmt::format("the graphs of {} show Java or D imports, which incmap does not check",
                     someOf(importing)),
         location, 0, importing});
  if (!setup.hasDoxyfile())
    findings.diagnostics.push_back(
        {Severity::Note,
         "no Doxyfile fits these docs, so changed settings and new folders beside the top ones go "
         "unnoticed; name it with --doxyfile",
         location});
}

void addVerdicts(const std::vector<Comparison>& comparisons, const Verdicts& verdicts,
                 const DocsContext& context, bool withPictures, DocsFindings& findings) {
  Explanation explanation = explain(verdicts.attribution.differences, context, withPictures);
  findings.graphs = verdicts.graphs;
  for (size_t index = 0; index < findings.graphs.size(); ++index) {
    if (GraphVerdict& graph = findings.graphs[index]; graph.isOutOfDate()) {
      GraphExplanation& found = explanation.graphs.at(&comparisons[index]);
      graph.causes = std::move(found.causes);
      graph.nodes = std::move(found.nodes);
      graph.picture = std::move(found.picture);
      graph.reason += found.place.empty() ? "" : "; " + found.place;
    }
  }
  findings.causes = std::move(explanation.causes);
}

DocsScope scopeOf(const DocsContext& context) {
  DocsScope scope;
  std::set<std::string>& files = context.docs.whole ? scope.inWholeDocs : scope.inPartialDocs;
  for (const DocFileId file : context.today.files.ids())
    if (context.setup.knowsInputs() || context.published.facts[file].isNamed)
      files.insert(context.nameOfFile(file));
  for (const std::string& input : context.setup.settings.input)
    scope.folders.insert(shortenPath(input, context.root));
  if (!context.setup.knowsInputs())
    for (const std::string& file : files)
      scope.folders.emplace(contains(file, "/") ? parentOf(file) : ".");
  return scope;
}

void append(DocsFindings& all, DocsFindings more) {
  for (GraphVerdict& graph : more.graphs)
    for (size_t& cause : graph.causes)
      cause += all.causes.size();
  std::ranges::move(more.graphs, std::back_inserter(all.graphs));
  llvm::append_range(all.bases, more.bases);
  llvm::append_range(all.causes, more.causes);
  llvm::append_range(all.divergences, more.divergences);
  llvm::append_range(all.diagnostics, more.diagnostics);
  all.publishedIncludes.merge(more.publishedIncludes);
  all.scope.inWholeDocs.merge(more.scope.inWholeDocs);
  all.scope.inPartialDocs.merge(more.scope.inPartialDocs);
  all.scope.folders.merge(more.scope.folders);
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

DocsFindings withLeftoversMerged(DocsFindings findings) {
  std::vector<Cause> causes;
  std::vector<size_t> newIndex;
  std::map<std::pair<bool, bool>, size_t> merged; // Accepted and old ones stay apart from the open.
  for (Cause& cause : findings.causes) {
    newIndex.push_back(
        cause.change == Change::Leftover
            ? merged.try_emplace({cause.baselined, cause.provenance.isOld()}, causes.size())
                  .first->second
            : causes.size());
    if (newIndex.back() == causes.size()) {
      causes.push_back(std::move(cause));
      continue;
    }
    causes[newIndex.back()].otherFiles.push_back(cause.file);
    causes[newIndex.back()].graphs += cause.graphs;
  }
  findings.causes = std::move(causes);
  for (GraphVerdict& graph : findings.graphs) {
    for (size_t& cause : graph.causes)
      cause = newIndex[cause];
    sortUnique(graph.causes);
  }
  return findings;
}

CheckedDocs checkOneSet(const IndexedDocs& docs, const DocsOptions& options,
                        const IncludeGraph* compiled, FileCache& files, const Workers& workers) {
  const Narrower narrower(docs, files, workers);
  auto [compared, matching] =
      compareUnderBestRelease(docs, options.doxyfile, narrower, files, workers);
  const DocsContext& context = *compared.context;
  std::vector<Comparison>& comparisons = compared.comparisons;
  DocsFindings findings;
  findings.diagnostics = compared.unread;
  addBasis(context, findings);

  PublishedDocs redrawn;
  const auto isSame = [](const Comparison& each) {
    return each.conclusion.kind == Conclusion::Kind::Same;
  };
  if (!options.doxygen.empty() && !std::ranges::all_of(comparisons, isSame)) {
    const Doxygen doxygen(options.doxygen, files.tree(), workers);
    redrawn = redraw(context, doxygen, workers);
    comparisons = confirm(std::move(comparisons), redrawn, context);
    findings.bases.back().confirmedBy = doxygen.version().str();
    llvm::append_range(findings.diagnostics,
                       doxygen.compareRelease(docs.version, findings.bases.back().docs));
  }

  const Verdicts verdicts = judge(comparisons, matching, context, options.findNeverTracked);
  requireSomethingToCheck(verdicts.graphs, context);
  addVerdicts(comparisons, verdicts, context, options.withPictures, findings);
  findings.publishedIncludes =
      findPublishedIncludes(comparisons, verdicts.attribution.edits, context);
  if (compiled != nullptr)
    findings.divergences = findDivergences(context.today, context.setup, *compiled, files);
  findings.scope = scopeOf(context);
  return {withNamesConcealed(std::move(findings), context), context.setup};
}

DocsFindings checkDocs(std::vector<PublishedDocs> allDocs, const DocsOptions& options,
                       const IncludeGraph* compiled, FileCache& files, const Workers& workers) {
  DocsFindings findings;
  for (PublishedDocs& docs : allDocs)
    append(findings, checkOneSet(IndexedDocs(std::move(docs), files.root(), files.tree()), options,
                                 compiled, files, workers)
                         .findings);
  tidy(findings);
  return findings;
}

} // namespace incmap::inline freshness
