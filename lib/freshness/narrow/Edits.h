// Edits.h - What has provably changed in the sources since the docs were drawn.
#pragma once

#include "doxygen/model/DrawGraph.h"
#include "freshness/DocsFindings.h"
#include "freshness/narrow/PublishedLists.h"

namespace incmap::inline freshness {

/// A change to one include of `file` or, with no target and no spelling, to the file as a whole.
struct Edit {
  DocFileId file = noId;
  Change change = Change::Added;
  DocFileId target = noId;    // Today's, or for a removal the old one.
  DocFileId oldTarget = noId; // For Relinked.
  std::string spelling = {};
  unsigned line = 0;
  /// False if they may leave the target out, so that nothing drawn changes.
  bool showsInGraphs = true;
  bool isProven = true; // False if Doxygen may not have taken the directive, or if it is a guess.
  bool wasConditional = false; // For a removal that only a listing shows.

  auto operator<=>(const Edit&) const = default;
};

Edit additionOf(const ListEntry& entry, DocFileId file);

/// Edits to includes: sorted, and quick to search from either end.
class EditSet {
public:
  explicit EditSet(std::vector<Edit> edits = {});

  const std::vector<Edit>& all() const { return edits_; }
  /// Those at which a graph may change on its way out of one of the files, in order.
  std::vector<const Edit*> leaving(const std::set<DocFileId>& files, Direction direction) const;

private:
  std::vector<Edit> edits_;
  ByDirection<std::multimap<DocFileId, size_t>> byStart_;
};

/// From the include lists that the docs give in full.
std::vector<Edit> editsInLists(const IncludeLists& today, const PublishedLists& published,
                               const DoxygenSetup& setup);

/// From one graph that differs from `now`, for files whose lists the docs do not give.
std::vector<Edit> editsInGraph(const PublishedGraph& graph, Direction direction, const Drawing& now,
                               const IncludeLists& today, const PublishedLists& published,
                               const DoxygenSetup& setup);

} // namespace incmap::inline freshness
