// LostNamesakes.h - Traces of a deleted input that had neither a page nor a listing.
//
// The docs never name such a file, and graphs leave it out. Say a file includes "io/x.inl" and
// "x.inl", and io/x.inl is deleted while core/x.inl stays. The first name, which was left out, is
// now drawn unlinked. The second, which was ambiguous and drawn unlinked, is now left out. The page
// lists the same names, and the map has as many nameless nodes, so only the broken include gives it
// away.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "support/files/SourceTree.h"

namespace incmap::inline freshness {

/// Refers to the lists.
class LostNamesakes {
public:
  LostNamesakes(const IncludeLists& today, const SourceTree& tree, const std::string& root);

  /// The file's include that may have led to such an input; null if it has none.
  const ListEntry* in(DocFileId file) const;

private:
  std::map<DocFileId, const ListEntry*> entries_;
};

} // namespace incmap::inline freshness
