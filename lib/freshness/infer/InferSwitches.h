// InferSwitches.h - The yes-or-no settings of Doxygen that its output gives away.
//
// An edit and a changed setting can look alike: a file may lose its page because its \file comment
// went, or because EXTRACT_ALL did. One file is taken for an edit, and most files for a setting.
#pragma once

#include "doxygen/model/DrawGraph.h"
#include "freshness/DoxygenSetup.h"
#include "freshness/narrow/PublishedLists.h"

namespace incmap::inline freshness {

/// Each is empty where the docs prove nothing.
struct ProvenSwitches {
  std::optional<bool> caseSensitiveNames;
  std::optional<bool> unicodeNames;
  std::optional<bool> fullPathNames;
  std::optional<bool> showsFiles;
  std::optional<bool> extractsAll;
  ByDirection<std::optional<bool>> drawsGraphs;
};

/// From the names and titles of the pages.
ProvenSwitches switchesShownByNames(const FileIndex& index);

/// From which files have pages and graphs, against those that `setup` would give them.
ProvenSwitches switchesShownByPages(const IndexedDocs& docs, const DoxygenSetup& setup,
                                    const IncludeLists& predicted);

/// A kind of graph was switched off if a whole folder has none, although its own lists would have
/// given one. `drawer` draws those lists.
ProvenSwitches switchesShownByAbsentGraphs(const IndexedDocs& docs, GraphLimits limits,
                                           const PublishedLists& published,
                                           const GraphDrawer& drawer);

} // namespace incmap::inline freshness
