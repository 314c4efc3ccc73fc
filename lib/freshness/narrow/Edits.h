// Edits.h - The includes that differ between the past and today, each with proof.
#pragma once

#include "freshness/DocsFindings.h"
#include "freshness/narrow/PublishedLists.h"

namespace incmap {

/// Files are indices into the past's model.
struct Edit {
  uint32_t file = noId;
  Change change = Change::Added; // Added, Removed or Relinked.
  uint32_t target = noId;        // Today's, or for a removal the old one.
  uint32_t oldTarget = noId;     // For Relinked.
  std::string spelling = {};
  unsigned line = 0;
  bool sure = true; // False if graphs may leave the target out, so that nothing drawn has changed.

  auto operator<=>(const Edit&) const = default;
};

/// Sorted, and quick to search from either end.
class EditSet {
public:
  void add(const std::vector<Edit>& more);

  bool empty() const { return edits_.empty(); }
  /// Those at which a graph may change on its way out of one of the files, in order.
  std::vector<const Edit*> leaving(const std::set<uint32_t>& files, Direction direction) const;

private:
  std::vector<Edit> edits_;
  std::array<std::multimap<uint32_t, size_t>, 2> byStart_; // By Direction.
};

/// From the include lists that the docs give in full.
std::vector<Edit> editsInLists(const IncludeLists& today, const Past& past);

/// From one graph that differs, for files whose lists the docs do not give.
std::vector<Edit> editsInGraph(const PublishedGraph& published, Direction direction,
                               const Drawing& now, const IncludeLists& today, const Past& past);

/// The files in a published graph, root first; noId for an unlinked node.
std::vector<uint32_t> filesIn(const PublishedGraph& published, uint32_t root, const Past& past);

} // namespace incmap
