// FilePage.h - What the HTML page of a source file says about its includes.
#pragma once

#include "doxygen/output/PublishedGraph.h"

#include <map>
#include <set>

namespace incmap::inline doxygen {

struct PageInclude {
  std::string spelling;
  PageLink link; // Only a documented file gets one.
};

struct FilePage {
  std::string title;   // The file's display path; empty if the page is not about a file.
  std::string heading; // Its unique name.
  std::vector<PageInclude> includes;
  std::map<std::string, Direction> graphs; // The images that it shows, by name.
  StringStore strings;                     // Of the links.

  /// Whether it shows a graph whose name proves it to be of this kind.
  bool showsGraph(Direction direction) const;
};

/// Throws InputError if the page is cut off.
FilePage readFilePage(std::string_view html, const std::string& path);

/// From the generator tag, the comment or the footer of any page.
std::optional<DoxygenVersion> versionInPage(std::string_view html);

/// EXTRACT_ALL, as the sentence above the list in files.html gives it away. Empty unless that is
/// Doxygen's own, in English.
std::optional<bool> extractAllInIndex(std::string_view html);

/// The pages that an index such as files.html links to.
std::set<std::string> linkedPages(std::string_view html);

} // namespace incmap::inline doxygen
