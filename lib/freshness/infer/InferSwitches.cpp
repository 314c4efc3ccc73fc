#include "freshness/infer/InferSwitches.h"

#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using FilesByPage = std::map<std::string_view, const InputFile*>;

void inferPageSwitches(const FilesByPage& byPage, const FileIndex& index, const Settings& settings,
                       ProvenSwitches& proven) {
  size_t withPage = 0;
  size_t withUnexpectedPage = 0;
  bool anyOnlyListed = false;
  for (const auto& [page, shown] : index.byPage) {
    if (const auto file = byPage.find(page); file != byPage.end() && file->second->parsedAsC) {
      withPage += shown.documented ? 1U : 0U;
      withUnexpectedPage += shown.documented && !file->second->documented ? 1U : 0U;
      anyOnlyListed |= !shown.documented && !file->second->excludedAsSymbol;
    }
  }
  if (!settings.showsFiles) {
    if (withUnexpectedPage > 0)
      proven.showsFiles = true;
  } else if (settings.extractsAll && anyOnlyListed) {
    proven.extractsAll = false;
  } else if (withUnexpectedPage > 1 && 2 * withUnexpectedPage > withPage) {
    proven.extractsAll = true;
  }
}

void inferGraphSwitches(const FilesByPage& byPage, const IndexedDocs& docs,
                        ProvenSwitches& proven) {
  ByDirection<long> unexpectedGraphs; // Less the expected ones.
  for (size_t graph = 0; graph < docs.graphs.size(); ++graph) {
    const std::optional<Direction> direction = docs.graphs[graph].content.direction;
    const auto root = byPage.find(docs.index.ownerOf[graph]);
    if (direction && root != byPage.end() && !docs.index.isLeftover[graph])
      unexpectedGraphs[*direction] += root->second->drawsGraph[*direction] ? -1 : 1;
  }
  for (const Direction direction : directions)
    if (unexpectedGraphs[direction] > 0)
      proven.drawsGraphs[direction] = true;
}

bool hasGraphs(const PublishedDocs& docs, Direction direction) {
  const auto isOne = [&](const GraphFiles& graph) {
    return graph.content.direction.value_or(Direction::Includes) == direction;
  };
  const auto showsOne = [&](const auto& page) { return page.second.content.showsGraph(direction); };
  return std::ranges::any_of(docs.graphs, isOne) || std::ranges::any_of(docs.pages, showsOne);
}

/// Whether an include that the docs themselves list would have given the file such a graph.
bool shouldHaveGraph(DocFileId file, Direction direction, GraphLimits limits,
                     const PublishedLists& published, const GraphDrawer& drawer) {
  if (published.facts[file].page == nullptr || !drawer.draws(file, direction, limits))
    return false;
  const Drawing drawing = drawer.draw(file, direction, GraphLimits::oneLevel());
  return std::ranges::any_of(drawing.edges, [&](const Edge& edge) {
    const NodeIndex includer = direction == Direction::Includes ? edge.first : edge.second;
    return edge.first == 0 && published.hasList(drawing.nodes[includer].file);
  });
}

} // namespace

ProvenSwitches switchesShownByNames(const FileIndex& index) {
  constexpr size_t beforeAnyHash = 90; // The end of a long name is hex digits.
  ProvenSwitches proven;
  bool anyFolderShown = false;
  bool anyNamesakes = false; // Their titles have folders whatever the setting.
  for (const auto& [page, file] : index.byPage) {
    const DecodedName decoded =
        file.external ? DecodedName() : decodePageName(page.substr(0, beforeAnyHash));
    if (decoded.caseSensitive)
      proven.caseSensitiveNames = decoded.caseSensitive;
    if (decoded.unicode)
      proven.unicodeNames = decoded.unicode;
    anyFolderShown |= contains(file.title, "/") && file.title != file.heading;
    anyNamesakes |= contains(page, "_2") || isShortName(page);
  }
  if (anyFolderShown && !anyNamesakes)
    proven.fullPathNames = true;
  return proven;
}

ProvenSwitches switchesShownByPages(const IndexedDocs& docs, const DoxygenSetup& setup,
                                    const IncludeLists& predicted) {
  FilesByPage byPage;
  for (const InputFile& file : predicted.files)
    byPage[file.page] = &file;
  ProvenSwitches proven;
  if (setup.knowsInputs()) // Inputs that were inferred from the docs agree with them on pages.
    inferPageSwitches(byPage, docs.index, setup.settings, proven);
  inferGraphSwitches(byPage, docs, proven);
  return proven;
}

ProvenSwitches switchesShownByAbsentGraphs(const IndexedDocs& docs, GraphLimits limits,
                                           const PublishedLists& published,
                                           const GraphDrawer& drawer) {
  ProvenSwitches proven;
  for (const Direction direction : directions) {
    const auto lacksOne = [&](DocFileId file) {
      return shouldHaveGraph(file, direction, limits, published, drawer);
    };
    if (docs.whole && !hasGraphs(docs, direction) &&
        std::ranges::any_of(published.facts.ids(), lacksOne))
      proven.drawsGraphs[direction] = false;
  }
  return proven;
}

} // namespace incmap::inline freshness
