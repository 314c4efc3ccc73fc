#include "freshness/refresh/Refresh.h"

#include "freshness/confirm/Confirm.h"
#include "freshness/refresh/ForeignFiles.h"
#include "freshness/refresh/Seeds.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"

#include <llvm/Support/Errno.h>

#include <fcntl.h>

#include <cstdio>
#include <filesystem>

namespace incmap {
namespace {

void requireHtmlFolder(const PublishedDocs& docs, const std::string& folder,
                       const FileCache& files) {
  if (!docs.whole || !(docs.version || files.tree().isFile(joinPath(folder, "doxygen.css"))))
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
Overrides overridesFor(const DoxygenSetup& setup, const Doxyfile& doxyfile,
                       const PublishedDocs& docs, Diagnostics& diagnostics) {
  Overrides overrides;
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

/// Doxygen has just drawn these docs, so any fault that the model finds is the model's.
Diagnostics checkNewDocs(PublishedDocs drawn, const std::string& doxyfile,
                         const std::string& location, FileCache& files, const Workers& workers) {
  std::vector<std::string> doubted;
  const auto listsIncludes = [](const auto& page) { return !page.second.content.includes.empty(); };
  if (drawn.graphs.empty() && std::ranges::none_of(drawn.pages, listsIncludes))
    return {
        {Severity::Warning, "the new docs have no include graphs and list no includes", location}};
  for (const GraphVerdict& graph :
       checkOneSet(IndexedDocs(std::move(drawn), files.root(), files.tree()), {doxyfile}, nullptr,
                   files, workers)
           .findings.graphs)
    if (graph.verdict != Verdict::Fresh)
      doubted.push_back(graph.file);
  sortUnique(doubted);
  if (doubted.empty())
    return {};
  return {{Severity::Warning,
           fmt::format("is fresh, but incmap by itself cannot tell that for {}; give check the "
                       "option --doxygen",
                       someOf(doubted)),
           location, 0, doubted}};
}

void exchangeFolders(const std::string& drawn, const std::string& folder) {
  std::filesystem::permissions(drawn, std::filesystem::status(folder).permissions());
  if (::renameat2(AT_FDCWD, drawn.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) != 0)
    fail(folder,
         "is unchanged, because it cannot be swapped for the new docs: {}; if it is a mount point "
         "or on a network, refresh a copy on a local disk",
         llvm::sys::StrError());
}

} // namespace

Refreshed refreshDocs(PublishedDocs published, const RefreshOptions& options, FileCache& files,
                      const Workers& workers) try {
  const SourceTree& tree = files.tree();
  const std::string folder = tree.resolvedPath(published.location);
  requireHtmlFolder(published, folder, files);
  const IndexedDocs docs(std::move(published), files.root(), tree);
  const CheckedDocs checked = checkOneSet(docs, {options.doxyfile}, nullptr, files, workers);
  const Doxyfile& doxyfile = requireRunnable(checked.setup, docs.location);
  if (std::ranges::any_of(doxyfile.unfilled, [](const std::string& key) {
        return !isOneOf(key, {"OUTPUT_DIRECTORY", "HTML_OUTPUT"});
      }))
    fail(
        doxyfile.path,
        "is a template, in which {} have placeholders; name the generated Doxyfile with --doxyfile",
        someOf({doxyfile.unfilled.begin(), doxyfile.unfilled.end()}));
  if (!options.force)
    requireAllInputs(checked, docs, tree);

  const Doxygen doxygen(options.doxygen, tree, workers);
  Refreshed result{.folder = shortenPath(folder, files.root()),
                   .version = doxygen.version().str(),
                   .carriedOver = {},
                   .diagnostics =
                       doxygen.compareRelease(docs.version, shortenPath(folder, files.root()))};
  const ScratchFolder scratch(
      joinPath(parentOf(folder), fmt::format(".{}.incmap-refresh", nameOf(folder))));
  std::set<std::string> unsound;
  for (const GraphVerdict& graph : checked.findings.graphs)
    if (graph.verdict != Verdict::Fresh)
      unsound.emplace(stemOf(graph.path));
  const std::string drawn = joinPath(scratch.path(), "html");
  const Seeds seeds(folder, drawn, unsound, !doxyfile.flag("DOT_CLEANUP", true), tree, workers);

  options.say(fmt::format("running Doxygen {} in {}, with {} to reuse", result.version,
                          shortenPath(doxyfile.runFolder, files.root()),
                          counted(seeds.size(), "graph")));
  doxygen.draw(doxyfile, overridesFor(checked.setup, doxyfile, docs, result.diagnostics),
               scratch.path());

  options.say("checking the new docs");
  result.graphsKept = seeds.prune();
  result.graphsDrawn = seeds.requireSoundGraphs(docs.location) - result.graphsKept;
  PublishedDocs fresh = loadHtmlFolder(drawn, tree, workers);
  requireWhole(fresh, docs.location);
  llvm::append_range(result.diagnostics,
                     checkNewDocs(std::move(fresh), doxyfile.path, result.folder, files, workers));

  const Leftovers leftovers = findLeftovers(folder, drawn, docs, tree);
  for (const std::string& path : leftovers.foreign)
    carryOver(joinPath(folder, path), joinPath(drawn, path));
  result.carriedOver = leftovers.foreign;
  result.filesRemoved = leftovers.doxygens;
  exchangeFolders(drawn, folder);
  return result;
} catch (const std::filesystem::filesystem_error& error) {
  fail(error.path1().string(),
       "{}, so the docs are unchanged; check the permissions, and the space on the disk",
       error.code().message());
}

} // namespace incmap
