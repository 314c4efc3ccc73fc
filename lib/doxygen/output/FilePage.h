// FilePage.h - What the HTML page of a source file says about its includes.
#pragma once

#include "doxygen/output/PublishedGraph.h"

namespace incmap {

struct ListedInclude {
  std::string spelling;
  PageLink link; // Only a documented file gets one.
};

struct FilePage {
  std::string title;   // The file's display path; empty if the page is not about a file.
  std::string heading; // Its unique name.
  std::vector<ListedInclude> includes;
  std::map<std::string, Direction> graphs; // The images that it shows, by name.
  StringStore strings;                     // Of the links.
};

/// Throws InputError if the page is cut off.
FilePage readFilePage(std::string_view html, const std::string& path);

/// The pages that an index such as files.html links to.
std::set<std::string> linkedPages(std::string_view html);

} // namespace incmap
