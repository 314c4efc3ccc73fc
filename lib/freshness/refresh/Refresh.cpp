#include "freshness/refresh/Refresh.h"

#include "doxygen/config/PageNames.h"
#include "freshness/confirm/Confirm.h"
#include "freshness/refresh/Install.h"
#include "freshness/refresh/LostPictures.h"
#include "freshness/refresh/Seeds.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/ScratchFolder.h"

#include <unistd.h>

#include <filesystem>

namespace incmap::inline freshness {
namespace {

void requireHtmlFolder(const PublishedDocs& docs, const std::string& folder,
                       const FileCache& files) {
  if (!docs.whole || !(docs.version || isHtmlFolder(folder, files.tree())))
    fail(docs.location, "is not a whole html folder of Doxygen's, and refresh replaces nothing "
                        "else; name that folder with --docs");
  if (isUnder(files.root(), folder))
    fail(docs.location, "holds the project itself, so it cannot be replaced; give the docs a "
                        "folder of their own with HTML_OUTPUT");
}

/// Docs drawn without a submodule, say, would lose its pages.
void requireAllInputs(const CheckedDocs& checked, const IndexedDocs& docs, const SourceTree& tree) {
  const auto refuse = [&](std::string_view reason) {
    fail(docs.location,
         "would lose what this checkout cannot draw: {}. To refresh all the same, add --force",
         reason);
  };
  for (const GraphVerdict& graph : checked.findings.graphs)
    if (graph.lacksInput)
      refuse(graph.reason);
  for (const Diagnostic& diagnostic : checked.findings.diagnostics)
    if (diagnostic.gap != Gap::None)
      refuse(diagnostic.file + ": " + diagnostic.message);
  const auto isExternal = [](const auto& entry) { return entry.second.external; };
  for (const std::string& tagFile : checked.setup.settings.tagFiles)
    if (tree.isAbsent(tagFile) && std::ranges::any_of(docs.index.byPage, isExternal))
      refuse(fmt::format("the tag file {} is absent; build that first", tagFile));
}

/// The Doxyfile is obeyed. Where it is silent and defaults vary, the docs stay as they were.
SettingOverrides overridesFor(const DoxygenSetup& setup, const Doxyfile& doxyfile,
                              const PublishedDocs& docs, Diagnostics& diagnostics) {
  SettingOverrides overrides;
  if (!doxyfile.statesFlag("HAVE_DOT") && !docs.graphs.empty())
    overrides["HAVE_DOT"] = "YES";
  for (const auto& [key, value] : setup.overruled) {
    if (key == "CASE_SENSE_NAMES" && !doxyfile.statesFlag(key))
      overrides[key] = value;
    else
      diagnostics.push_back(
          {Severity::Warning,
           fmt::format("the old docs were drawn with {} = {}; the new ones follow this file", key,
                       value),
           setup.doxyfile});
  }
  return overrides;
}

void requireWhole(const PublishedDocs& drawn, const std::string& location) {
  const auto refuse = [&](std::string_view defect) {
    fail(location,
         "is unchanged, because Doxygen's new output is not whole: {}; check Graphviz, and the "
         "space on the disk",
         defect);
  };
  std::set<std::string_view> graphs;
  for (const GraphFiles& graph : drawn.graphs) {
    if (!graph.defect.empty())
      refuse(graph.defect.substr(0, graph.defect.find(';')));
    graphs.insert(graph.content.name);
  }
  for (const auto& [name, page] : drawn.pages) {
    if (!page.defect.empty())
      refuse(page.defect.substr(0, page.defect.find(';')));
    for (const auto& [graph, direction] : page.content.graphs)
      if (directionOfGraphName(graph) && !graphs.contains(graph))
        refuse(graph + " is missing");
  }
}

std::vector<GraphVerdict> findUnfresh(PublishedDocs docs, const std::string& doxyfile,
                                      FileCache& files, const Workers& workers) {
  std::vector<GraphVerdict> graphs =
      checkOneSet(IndexedDocs(std::move(docs), files.root(), files.tree()), {doxyfile}, nullptr,
                  files, workers)
          .findings.graphs;
  std::erase_if(graphs, [](const GraphVerdict& graph) { return graph.verdict == Verdict::Fresh; });
  return graphs;
}

/// Doxygen has just drawn these docs, so any fault that the model finds is the model's.
std::vector<std::string> findDoubtedFiles(PublishedDocs drawn, const std::string& doxyfile,
                                          Refreshed& result, FileCache& files,
                                          const Workers& workers) {
  const auto listsIncludes = [](const auto& page) { return !page.second.content.includes.empty(); };
  if (drawn.graphs.empty() && std::ranges::none_of(drawn.pages, listsIncludes)) {
    result.diagnostics.push_back({Severity::Warning,
                                  "the new docs have no include graphs and list no includes",
                                  result.folder});
    return {};
  }
  std::vector<std::string> doubted;
  for (const GraphVerdict& graph : findUnfresh(std::move(drawn), doxyfile, files, workers))
    doubted.push_back(graph.file);
  sortUnique(doubted);
  if (!doubted.empty())
    result.diagnostics.push_back(
        {Severity::Warning,
         fmt::format("is fresh, but incmap by itself cannot tell that for {}; give check the "
                     "option --doxygen",
                     someOf(doubted)),
         result.folder, 0, doubted});
  return doubted;
}

/// The kept files that check takes for part of the docs, and over which it fails.
std::vector<std::string> findKeptInTheWay(const std::vector<std::string>& kept,
                                          const std::vector<std::string>& doubted,
                                          const std::string& folder, const std::string& doxyfile,
                                          FileCache& files, const Workers& workers) {
  std::vector<std::string> suspects;
  for (const std::string& path : kept)
    if (isOutputSubfolder(path) || contains(extensionOf(path), "htm") ||
        contains(nameOf(path), "_8") || isOneOf(extensionOf(path), {"map", "svg", "dot", "php"}))
      suspects.push_back(path);
  if (suspects.empty())
    return {};
  std::vector<std::string> named;
  bool fails = false;
  try {
    for (const GraphVerdict& graph :
         findUnfresh(loadHtmlFolder(folder, files.tree(), workers), doxyfile, files, workers)) {
      fails |= !std::ranges::binary_search(doubted, graph.file);
      const std::string path = shortenPath(joinPath(files.root(), graph.path), folder);
      std::ranges::copy_if(suspects, std::back_inserter(named), [&](const std::string& suspect) {
        return isUnder(path, suspect) || graphPathOf(path) == graphPathOf(suspect);
      });
    }
  } catch (const InputError&) {
    fails = true;
  }
  sortUnique(named);
  return named.empty() && fails ? suspects : named;
}

/// Doxygen passes over a diagram that it cannot draw, and says so only among its warnings.
std::string askForSkippedDiagram(const Doxygen& doxygen, const Doxyfile& doxyfile,
                                 SettingOverrides overrides, const References& references,
                                 const SourceTree& tree) {
  const ScratchFolder scratch;
  const std::string log = joinPath(scratch.path(), "warnings");
  overrides["WARN_LOGFILE"] = fmt::format("\"{}\"", log);
  overrides["WARNINGS"] = overrides["WARN_IF_DOC_ERROR"] = "YES";
  doxygen.writeDotText(doxyfile, std::move(overrides), scratch.path());
  return findSkippedDiagram(tree.readBytes(log, limits::docsFileBytes), references);
}

/// Beside the html folder, so that the two can change places.
std::string scratchPrefixFor(const std::string& folder) {
  const std::string parent(parentOf(folder));
  return joinPath(::access(parent.c_str(), W_OK) == 0 ? parent : temporaryFolder(),
                  fmt::format(".{}.incmap-refresh-", nameOf(folder)));
}

} // namespace

Refreshed refreshDocs(PublishedDocs published, const RefreshOptions& options, FileCache& files,
                      const Workers& workers) try {
  const SourceTree& tree = files.tree();
  const std::string folder = tree.resolvedPath(published.location);
  requireHtmlFolder(published, folder, files);
  const FolderLock lock(folder);
  const IndexedDocs docs(std::move(published), files.root(), tree);
  const CheckedDocs checked = checkOneSet(docs, {options.doxyfile}, nullptr, files, workers);
  const Doxyfile& doxyfile = requireRunnable(checked.setup, docs.location);
  if (doxyfile.isTemplate())
    fail(
        doxyfile.path,
        "is a template, in which {} have placeholders; name the generated Doxyfile with --doxyfile",
        someOf({doxyfile.unfilled.begin(), doxyfile.unfilled.end()}));
  if (!options.force)
    requireAllInputs(checked, docs, tree);

  const Doxygen doxygen(options.doxygen, tree, workers);
  Refreshed result{.folder = shortenPath(folder, files.root()),
                   .version = doxygen.version().str(),
                   .diagnostics =
                       doxygen.compareRelease(docs.version, shortenPath(folder, files.root()))};
  const ScratchFolder scratch(scratchPrefixFor(folder));
  std::set<std::string> unsound;
  for (const GraphVerdict& graph : checked.findings.graphs)
    if (graph.verdict != Verdict::Fresh)
      unsound.emplace(stemOf(graph.path));
  const std::string drawn = joinPath(scratch.path(), "html");
  const Seeds seeds(folder, drawn, unsound, !doxyfile.flag("DOT_CLEANUP", true), tree, workers);

  options.say(fmt::format("running Doxygen {} in {}, with {} to reuse", result.version,
                          shortenPath(doxyfile.runFolder, files.root()),
                          counted(seeds.size(), "graph")));
  const SettingOverrides overrides =
      overridesFor(checked.setup, doxyfile, docs, result.diagnostics);
  doxygen.draw(doxyfile, overrides, scratch.path());

  options.say("checking the new docs");
  const References references = readNewReferences(drawn, tree, workers);
  result.graphsKept = seeds.prune(references);
  result.graphsDrawn = seeds.requireSoundGraphs(docs.location) - result.graphsKept;
  PublishedDocs fresh = loadHtmlFolder(drawn, tree, workers);
  requireWhole(fresh, docs.location);
  const std::vector<std::string> doubted =
      findDoubtedFiles(std::move(fresh), doxyfile.path, result, files, workers);

  RefreshPlan plan = planRefresh(folder, drawn, references, tree, workers);
  if (const auto undrawn = findUndrawnPictures(plan.oldDrawings, references, folder, drawn, tree);
      !undrawn.empty())
    fail(docs.location,
         "is unchanged, because Doxygen did not draw {}, and the old pictures may show something "
         "else; run Doxygen to see why LaTeX or the diagram's tool fails",
         someOf(undrawn));
  if (const auto pages = findPagesWithFewerDiagrams(plan.oldDrawings, references, drawn, tree);
      !pages.empty() && !options.force)
    if (const std::string warning =
            askForSkippedDiagram(doxygen, doxyfile, overrides, references, tree);
        !warning.empty())
      fail(docs.location,
           "is unchanged, because {} would lose a diagram ({}); mend that, or add --force",
           someOf(pages), warning);

  result.savedIn = installDocs(plan, drawn, folder, options.cacheFolder);
  result.inTheWay = findKeptInTheWay(plan.kept, doubted, folder, doxyfile.path, files, workers);
  result.removed = std::move(plan.removed);
  result.replaced = std::move(plan.replaced);
  result.kept = std::move(plan.kept);
  return result;
} catch (const std::filesystem::filesystem_error& error) {
  fail(error.path1().string(),
       "{}, so the docs are unchanged; check the permissions, and the space on the disk",
       error.code().message());
}

} // namespace incmap::inline freshness
