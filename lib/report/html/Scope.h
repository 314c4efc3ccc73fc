// Scope.h - The part of the HTML report that says what the run checked, and what it did not.
#pragma once

#include "check/Report.h"

namespace incmap::inline report {

/// A list that the page only counts, and that the script shows.
struct NamedList {
  std::string title;
  std::vector<std::string> items;
  std::vector<IncludeId> includes = {};
  std::vector<UnitId> units = {};
};

/// Adds to `lists` those that it links to, by their index.
std::string htmlScope(const Report& report, std::vector<NamedList>& lists);

} // namespace incmap::inline report
