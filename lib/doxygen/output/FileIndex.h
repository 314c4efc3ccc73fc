// FileIndex.h - The files that the docs name, gathered from all their pages and graphs.
//
// What the docs know of one file is scattered: its page has its title, its graphs link to it, and a
// file without a page appears only as a node. The index joins these by page name. It also tells
// current output from leftovers, because Doxygen never deletes what an earlier run wrote.
#pragma once

#include "doxygen/output/HtmlFolder.h"

namespace incmap::inline doxygen {

struct IndexedFile {
  std::string page;         // Without _source.
  std::string title = {};   // The display path; empty if the file is only ever linked to.
  std::string heading = {}; // As its page's heading has it; empty if it has no page.
  bool documented = false;
  bool listed = false;
  bool external = false;
  bool graphsLinkPage = false;
  bool graphsLinkListing = false;

  std::string baseName() const;
  /// The base name, after enough folders to tell it from its namesakes.
  std::string uniqueName() const;
  /// Whether graphs avoid its page. Empty if they do not tell.
  std::optional<bool> isExcludedAsSymbol() const;
};

struct FileIndex {
  std::map<std::string, IndexedFile, std::less<>> byPage;
  /// By graph: the page of its root, or empty if its name does not tell.
  std::vector<std::string> ownerOf;
  /// By graph: no current page shows it, so it says nothing of the last run.
  std::vector<bool> isLeftover;
  bool isWhole = false; // It has every file that had a page or a listing.
};

FileIndex indexFiles(const PublishedDocs& docs);

class IndexedDocs : public PublishedDocs {
public:
  /// Titles that are absolute paths into another checkout are moved onto the root in the index.
  IndexedDocs(PublishedDocs docs, const std::string& root, const SourceTree& tree);

  std::string localTitle(std::string_view title) const;

  FileIndex index;

private:
  std::string root_;
  std::string formerRoot_;
};

} // namespace incmap::inline doxygen
