// HtmlFolder.h - Finds and loads the include graphs and file pages of one run of Doxygen.
//
// Files are found by listing the folder; no link in them is ever followed. A file that is damaged
// or unreadable does not stop the load. It is kept with its defect, so that its verdict can say so.
#pragma once

#include "doxygen/output/FilePage.h"
#include "support/Parallel.h"
#include "support/files/SourceTree.h"

namespace incmap::inline doxygen {

struct GraphFiles {
  std::string path; // Of its map, if it has one.
  /// From the richest of its files. Only the name is set if it has a defect.
  PublishedGraph content;
  /// From its other files, where they have other nodes than the richest.
  std::vector<PublishedGraph> dissenting;
  std::string defect; // Why one of its files could not be read.
};

struct PublishedPage {
  std::string path;
  FilePage content;
  bool leftover = false; // files.html no longer lists it. Doxygen never deletes old output.
  std::string defect;
};

struct PublishedDocs {
  std::string location;
  bool whole = false;       // An html folder, as opposed to some files out of one.
  bool hasListings = false; // Of source files.
  std::optional<DoxygenVersion> version;
  std::vector<GraphFiles> graphs;
  /// The paths of the source listings that are no leftovers, by the name of their file's page.
  std::map<std::string, std::string> listings = {};
  /// By page name. A source listing is here only if its file has no other page.
  std::map<std::string, PublishedPage, std::less<>> pages;
  std::optional<bool> extractsAll = {}; // Empty unless the list of files tells.
  /// Why each page or listing that is no leftover cannot be read, by its path.
  std::map<std::string, std::string> unread = {};
};

/// Files of which Doxygen writes one or more beside its pages. HTML_STYLESHEET replaces the first.
constexpr std::array<std::string_view, 3> htmlFolderMarks{"doxygen.css", "dynsections.js",
                                                          "doxygen.svg"};

bool isHtmlFolder(const std::string& folder, const SourceTree& tree);

/// One PublishedDocs for each folder, and one for all single files together. A folder that holds no
/// docs itself stands for the html folder below it. Throws InputError if there is none, or several.
std::vector<PublishedDocs> loadDocs(const std::vector<std::string>& paths, const SourceTree& tree,
                                    const Workers& workers);

/// Empty of graphs and pages, if the folder is.
PublishedDocs loadHtmlFolder(const std::string& folder, const SourceTree& tree,
                             const Workers& workers);

} // namespace incmap::inline doxygen
