// Listings.h - The sources as they were when the docs were drawn, from the docs' own listings.
//
// Doxygen's lexer has no end of slips, and its settings may be unknown, so our model of it can be
// wrong. A listing is evidence that needs no model: if a file's directives are still those of its
// listing, nobody edited them, whatever we predict. Listings are large, so each is read only when
// it is asked for.
#pragma once

#include "doxygen/output/FileIndex.h"
#include "source/FileCache.h"

namespace incmap::inline freshness {

struct ListedSource {
  std::string text;
  LexedFile lexed;
  std::optional<unsigned> firstDirectiveLine; // In the source; `text` lacks its doc comments.
};

/// Shared, thread-safe.
class Listings {
public:
  Listings(const IndexedDocs& docs, FileCache& files);

  /// By the name of the file's page. Null if it has no listing that is current and whole.
  const ListedSource* find(const std::string& page) const;
  /// Today's directives of the file at `path`; null if it cannot be read.
  const LexedFile* today(const std::string& path) const;
  /// The macros that the file now defines or undefines otherwise than in its listing.
  std::set<std::string_view> changedMacros(const std::string& page, const std::string& path) const;
  /// False also if there is no listing to tell.
  bool isUnchanged(const std::string& page, const std::string& path) const;
  /// Whether the comments above the first directive still take as many lines. False also if there
  /// is no listing to tell.
  bool startsAsListed(const std::string& page, const std::string& path) const;
  /// Why each listing that was asked for could not be read, by its path. Not while others ask.
  std::map<std::string, std::string> unread() const;

private:
  struct Slot {
    std::string path;
    std::once_flag once;
    std::optional<ListedSource> source;
    std::string refusal;
  };

  FileCache& files_;
  mutable std::map<std::string, Slot, std::less<>> slots_;
};

/// Line numbers and blanks do not count.
bool haveSameDirectives(const LexedFile& a, const LexedFile& b);

} // namespace incmap::inline freshness
