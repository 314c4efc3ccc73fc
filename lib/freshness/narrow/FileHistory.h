// FileHistory.h - What one file's listing and published list say of each of today's includes.
//
// An entry in doubt passes either way, but only if it was already there when the docs were drawn.
// For a new one, the docs' silence is no answer. Either its branch is known, which settles it, or
// the graphs that it may change cannot be verified.
#pragma once

#include "freshness/narrow/Edits.h"
#include "freshness/narrow/Listings.h"

namespace incmap::inline freshness {

struct FileHistory {
  std::set<unsigned> takenLines; // Of entries in doubt that Doxygen would surely list.
  /// What the listing shows and the published list cannot.
  std::vector<Edit> edits;
  /// Without a listing: the entries in doubt that may be new, or newly switched off.
  std::vector<Edit> doubts;
};

/// For an input of today, with `predicted` as its entries stand before narrowing. `changedMacros`
/// are those of any file, as they may turn any condition in doubt.
FileHistory historyOf(DocFileId file, const IncludeLists& predicted,
                      const PublishedLists& published, const Listings& listings,
                      const NameLookup& lookup, const std::set<std::string_view>& changedMacros);

/// Whether the edit adds an include outside all conditions that the file's listing has too,
/// whatever else has changed in the file.
bool wasThereAlready(const Edit& edit, const IncludeLists& today, const PublishedLists& published,
                     const Listings& listings);

} // namespace incmap::inline freshness
