#include "freshness/Freshness.h"

#include "doxygen/model/Inputs.h"
#include "freshness/Divergences.h"
#include "freshness/explain/Causes.h"
#include "freshness/judge/Comparison.h"
#include "freshness/predict/Predict.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <numeric>

namespace incmap {
namespace {

struct Trial {
  Case subject;
  std::vector<Judgement> judgements;

  size_t failures() const {
    return static_cast<size_t>(std::ranges::count_if(
        judgements, [](const Judgement& each) { return each.verdict.isOutOfDate(); }));
  }
};

/// Maps alone do not state their version, so each that could have drawn them gets a hearing. The
/// one that fits best decides, but cannot condemn a graph that another would still draw.
std::unique_ptr<Trial> tryVersions(const PublishedDocs& docs, const FileIndex& mentions,
                                   const ChosenSettings& chosen, FileCache& files,
                                   const Workers& workers) {
  std::unique_ptr<Trial> best;
  std::map<std::string, DoxygenVersion> freshUnder; // By path.
  for (const DoxygenVersion version : possibleVersions(docs, chosen)) {
    auto trial =
        std::make_unique<Trial>(Trial{{docs, mentions, files.root(), chosen, {}, {}, {}}, {}});
    Case& subject = trial->subject;
    subject.chosen.settings.naming.version = version;
    subject.today = expectedModel(subject.chosen, docs, mentions, files, workers);
    subject.past = reconstructPast(docs, mentions, subject.today, files);
    settleDoubts(subject.today, subject.past);
    subject.edits.add(editsInLists(subject.today, subject.past));
    trial->judgements = subject.judgesPages() ? judgePages(subject) : judgeGraphs(subject, workers);
    for (const Judgement& each : trial->judgements)
      if (!docs.version && each.verdict.verdict == Verdict::Fresh)
        freshUnder.try_emplace(each.verdict.path, version);
    if (!best || trial->failures() < best->failures())
      best = std::move(trial);
    if (best->failures() == 0)
      break;
  }
  for (Judgement& each : best->judgements)
    if (const auto other = freshUnder.find(each.verdict.path);
        each.verdict.isOutOfDate() && other != freshUnder.end())
      each.rule(Verdict::Unverified,
                fmt::format("it is current if Doxygen {} drew it, and only the pages state the "
                            "version; give the whole html folder",
                            other->second.str()));
  return best;
}

void requireSubject(const Trial& trial) {
  const Case& subject = trial.subject;
  if (trial.judgements.empty())
    fail(subject.docs.location,
         "has no include graphs, and its pages list no includes; draw the docs "
         "with HAVE_DOT = YES or SHOW_INCLUDE_FILES = YES");
  const bool anyFound = std::ranges::any_of(
      std::span(subject.past.files).first(subject.past.survivors), &PastFile::mentioned);
  const auto isOrphaned = [](const Judgement& each) {
    return each.verdict.verdict == Verdict::Orphaned;
  };
  if (!anyFound && std::ranges::all_of(trial.judgements, isOrphaned))
    fail(subject.docs.location,
         "none of the files that it describes, such as {}, is under the root {}; name the sources "
         "with --root",
         trial.judgements.front().verdict.file, subject.root);
}

/// What a filter does to a file we cannot see, so a difference there proves nothing.
void excuseFiltered(const Case& subject, const std::vector<Cause>& causes, GraphVerdict& verdict) {
  const Settings& settings = subject.today.settings;
  const auto isFiltered = [&](size_t index) {
    const Cause& cause = causes[index];
    return cause.change != Change::DeletedFile && cause.change != Change::NewFile &&
           cause.change != Change::Leftover &&
           matchesDoxygenPattern(settings.filteredPatterns, joinPath(subject.root, cause.file),
                                 settings);
  };
  if (verdict.isOutOfDate() && std::ranges::all_of(verdict.causes, isFiltered)) {
    verdict.verdict = Verdict::Unverified;
    verdict.reason =
        "it differs from the unfiltered sources, and incmap never runs the Doxyfile's filter";
    verdict.causes.clear();
  }
}

void addPublishedIncludes(const Trial& trial, DocsFindings& findings) {
  const Case& subject = trial.subject;
  const Past& past = subject.past;
  // Without a list, an include counts as published if one graph has both its ends and nothing
  // proves that it was added.
  std::vector<std::vector<uint32_t>> graphsOf(past.files.size());
  const bool lacksLists = std::ranges::any_of(past.files, [&](const PastFile& file) {
    return file.source == ListSource::Unknown &&
           !past.model.files[static_cast<size_t>(&file - past.files.data())].includes.empty();
  });
  for (uint32_t index = 0; lacksLists && index < trial.judgements.size(); ++index)
    if (const Judgement& each = trial.judgements[index];
        each.picture != nullptr && each.root != noId)
      for (const uint32_t file : filesIn(*each.picture, each.root, past))
        if (file != noId)
          graphsOf[file].push_back(index);
  for (uint32_t file = 0; file < past.files.size(); ++file) {
    for (const PredictedInclude& link : past.model.files[file].includes) {
      const auto addsIt = [&](const Edit* edit) { return edit->target == link.target; };
      if (link.target == noId) {
        if (past.files[file].source >= ListSource::Graph)
          findings.publishedIncludes.emplace(subject.nameOfFile(file), link.spelling);
      } else if (past.files[file].source != ListSource::Unknown ||
                 (without(graphsOf[file], graphsOf[link.target]).size() < graphsOf[file].size() &&
                  std::ranges::none_of(subject.edits.leaving({file}, Direction::Includes),
                                       addsIt))) {
        findings.publishedIncludes.emplace(subject.nameOfFile(file),
                                           subject.nameOfFile(link.target));
      }
    }
  }
}

void addNotes(const Case& subject, DocsFindings& findings) {
  const std::string location = shortenPath(subject.docs.location, subject.root);
  const bool hasDoxyfile = !subject.chosen.doxyfile.empty();
  findings.bases.push_back(
      {location, subject.chosen.doxyfile,
       hasDoxyfile ? shortenPath(subject.today.settings.runFolder, subject.root) : "",
       subject.docs.version ? subject.docs.version->str() : "", subject.judgesPages()});
  append(findings.diagnostics, subject.chosen.diagnostics);
  if (!hasDoxyfile)
    findings.diagnostics.push_back(
        {Severity::Note,
         "no Doxyfile fits these docs, so conditional includes pass either way and files that the "
         "docs do not mention go unnoticed; name it with --doxyfile",
         location});
}

/// Merges causes that several sets of docs share, drops unused ones, sorts, and counts.
void tidy(DocsFindings& findings) {
  const auto keyOf = [](const Cause& cause) {
    return std::tuple(cause.file, cause.line, cause.change, cause.spelling, cause.target);
  };
  std::map<decltype(keyOf(Cause())), size_t> firstUse;
  for (const GraphVerdict& graph : findings.graphs)
    for (const size_t cause : graph.causes)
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

DocsFindings checkDocs(const std::vector<PublishedDocs>& allDocs, const std::string& doxyfile,
                       const IncludeGraph* compiled, FileCache& files, const Workers& workers) {
  DocsFindings findings;
  for (const PublishedDocs& docs : allDocs) {
    const FileIndex mentions = indexFiles(docs);
    const std::unique_ptr<Trial> trial =
        tryVersions(docs, mentions, chooseSettings(docs, mentions, doxyfile, files.root(), workers),
                    files, workers);
    requireSubject(*trial);
    const std::vector<Cause> causes = findCauses(trial->subject, trial->judgements);
    addPublishedIncludes(*trial, findings);
    addNotes(trial->subject, findings);
    for (Judgement& judgement : trial->judgements) {
      excuseFiltered(trial->subject, causes, judgement.verdict);
      for (size_t& cause : judgement.verdict.causes)
        cause += findings.causes.size();
      findings.graphs.push_back(std::move(judgement.verdict));
    }
    append(findings.causes, causes);
    if (compiled != nullptr)
      append(findings.divergences, findDivergences(trial->subject.today, *compiled, files));
  }
  tidy(findings);
  return findings;
}

} // namespace incmap
