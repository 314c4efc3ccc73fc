#include "freshness/infer/InferSetup.h"

#include "freshness/infer/InferLimits.h"
#include "freshness/infer/InferSwitches.h"

#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

void noteOverruled(DoxygenSetup& setup, std::string_view key, std::string_view value) {
  setup.overruled[std::string(key)] = value;
  // Unless the Doxyfile states it, the case of names goes by the system that Doxygen ran on.
  if (setup.parsed && (key != "CASE_SENSE_NAMES" || setup.parsed->statesFlag(key)))
    setup.diagnostics.push_back(
        {Severity::Note,
         fmt::format("contradicts the docs, which were drawn with {} = {}; trusting the docs", key,
                     value),
         setup.doxyfile});
}

/// Sets a switch to what the docs show, if they show anything.
void overrule(DoxygenSetup& setup, std::string_view key, bool& setting, std::optional<bool> shown) {
  if (shown && std::exchange(setting, *shown) != *shown)
    noteOverruled(setup, key, *shown ? "YES" : "NO");
}

void overrule(DoxygenSetup& setup, const ProvenSwitches& proven) {
  Settings& settings = setup.settings;
  overrule(setup, "CASE_SENSE_NAMES", settings.naming.caseSensitive, proven.caseSensitiveNames);
  overrule(setup, "ALLOW_UNICODE_NAMES", settings.naming.unicode, proven.unicodeNames);
  overrule(setup, "FULL_PATH_NAMES", settings.fullPathNames, proven.fullPathNames);
  overrule(setup, "SHOW_FILES", settings.showsFiles, proven.showsFiles);
  overrule(setup, "EXTRACT_ALL", settings.extractsAll, proven.extractsAll);
  overrule(setup, "INCLUDE_GRAPH", settings.drawsGraphs.includes, proven.drawsGraphs.includes);
  overrule(setup, "INCLUDED_BY_GRAPH", settings.drawsGraphs.includedBy,
           proven.drawsGraphs.includedBy);
}

void overrule(DoxygenSetup& setup, GraphLimits limits) {
  if (limits.maxNodes != setup.limits.maxNodes)
    noteOverruled(setup, "DOT_GRAPH_MAX_NODES",
                  limits.maxNodes == GraphLimits::mostNodes ? "a higher limit"
                                                            : std::to_string(limits.maxNodes));
  if (limits.maxDepth != setup.limits.maxDepth)
    noteOverruled(setup, "MAX_DOT_GRAPH_DEPTH", std::to_string(limits.maxDepth));
  setup.limits = limits;
}

void noteDoubts(DoxygenSetup& setup, const Doxyfile& doxyfile) {
  if (!doxyfile.formerRoot.empty())
    setup.diagnostics.push_back(
        {Severity::Note,
         "has absolute paths into another checkout, which are read as paths under the root",
         setup.doxyfile});
  if (!setup.settings.filteredPatterns.empty())
    setup.diagnostics.push_back(
        {Severity::Warning,
         "INPUT_FILTER or FILTER_PATTERNS could change includes, and incmap never runs a filter; "
         "a graph that differs because of a filtered file is unverified",
         setup.doxyfile});
  if (setup.settings.inputsUnknown || setup.settings.macrosUnknown)
    setup.diagnostics.push_back(
        {Severity::Warning,
         fmt::format("{} use unset variables or placeholders, so those are inferred from the docs; "
                     "set the variables, or name the generated Doxyfile",
                     someOf({doxyfile.doubtful.begin(), doxyfile.doubtful.end()})),
         setup.doxyfile});
}

DoxygenSetup setupFromDoxyfile(const PublishedDocs& docs, const Doxyfile& doxyfile,
                               const DoxyfileChoice& choice, const SourceTree& tree) {
  DoxygenSetup setup{choice.name, settingsFrom(doxyfile, tree), limitsFrom(doxyfile),
                     choice.unusable, doxyfile};
  setup.writesTheDocs = choice.writesTheDocs;
  noteDoubts(setup, doxyfile);
  // Its default differs between builds of Doxygen, so only a stated value can be contradicted.
  const bool hasGraphs = !docs.graphs.empty();
  if (doxyfile.flag("HAVE_DOT", hasGraphs) != hasGraphs)
    noteOverruled(setup, "HAVE_DOT", hasGraphs ? "YES" : "NO");
  if (choice.coversNoFile && !std::exchange(setup.settings.inputsUnknown, true))
    noteOverruled(setup, "INPUT", "other files");
  return setup;
}

DoxygenSetup setupWithoutDoxyfile(const PublishedDocs& docs, const DoxyfileChoice& choice,
                                  const std::string& root) {
  DoxygenSetup setup{"", unknownSettings(root), {}, choice.unusable};
  if (docs.whole)
    setup.settings.listsHeaders = docs.hasListings;
  return setup;
}

/// What the first sound map holds; empty if there is no map.
std::optional<Evidence> styleOfMaps(const PublishedDocs& docs) {
  for (const GraphFiles& graph : docs.graphs)
    if (graph.defect.empty() && !graph.content.labelled)
      return graph.content.evidence;
  return std::nullopt;
}

Evidence styleOfMaps(const Release& release) {
  if (release.mapsShowEdges)
    return Evidence::Edges;
  return release.mapsShowUnlinkedNodes ? Evidence::Nodes : Evidence::Links;
}

} // namespace

std::vector<Release> possibleReleases(const PublishedDocs& docs, const DoxyfileChoice& choice) {
  if (docs.version)
    return {Release(*docs.version)};
  const std::optional<Evidence> style = styleOfMaps(docs);
  // Allowing for the oldest releases lets conditional includes pass either way, so it needs ground.
  const bool mayBeOld =
      style == Evidence::Links || (style && (!choice.doxyfile || choice.doxyfile->writtenFor18));
  std::vector<Release> releases;
  for (const DoxygenVersion version : typicalVersions()) {
    const Release release(version);
    if ((!style || style == styleOfMaps(release)) && (release.listsEachFileAlone || mayBeOld))
      releases.push_back(release);
  }
  assert(!releases.empty());
  return releases;
}

DoxygenSetup inferSetup(const IndexedDocs& docs, const DoxyfileChoice& choice,
                        const Release& release, const Narrower& narrower, FileCache& files,
                        const Workers& workers) {
  DoxygenSetup setup = choice.doxyfile
                           ? setupFromDoxyfile(docs, *choice.doxyfile, choice, files.tree())
                           : setupWithoutDoxyfile(docs, choice, files.root());
  setup.settings.naming.release = release;
  setup.settings.docsShowEveryInput = docs.extractsAll.value_or(false);
  overrule(setup, switchesShownByNames(docs.index));
  overrule(setup,
           switchesShownByPages(docs, setup, narrower.predictor().predict(setup.settings)->lists));
  if (docs.graphs.empty())
    return setup;

  const std::shared_ptr<const NarrowedLists> lists = narrower.narrow(setup);
  const GraphDrawer drawer(lists->published.lists);
  overrule(setup, inferLimits(docs, setup, lists->published, drawer, workers));
  overrule(setup, switchesShownByAbsentGraphs(docs, setup.limits, lists->published, drawer));
  return setup;
}

} // namespace incmap::inline freshness
