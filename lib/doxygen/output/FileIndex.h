// FileIndex.h - The files that the docs speak of, and how to tell which file on disk is meant.
#pragma once

#include "doxygen/output/HtmlFolder.h"

namespace incmap {

struct IndexedFile {
  std::string title;   // The display path; empty if the file is only ever linked to.
  std::string heading; // Its unique name, if it has a page.
  bool documented = false;
  bool listed = false;
  bool external = false;
  bool graphsLinkPage = false;
  bool graphsLinkListing = false;

  std::string baseName(std::string_view page) const;
  /// Whether graphs avoid its page. Empty if they do not tell.
  std::optional<bool> isExcludedAsSymbol() const;
};

struct FileIndex {
  std::map<std::string, IndexedFile, std::less<>> byPage; // Without _source.
  /// By graph: the page of its root, or empty if its name does not tell.
  std::vector<std::string> ownerOf;
  /// By graph: no current page shows it, so it says nothing of the last run.
  std::vector<bool> isLeftover;
};

FileIndex indexFiles(const PublishedDocs& docs);

/// Whether a display path, perhaps from another machine, can stand for the file at `path`.
bool canDisplay(std::string_view title, std::string_view path, std::string_view root);

} // namespace incmap
