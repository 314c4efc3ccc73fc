// ChangeSummary.h - What a change does besides its findings, worded once for all formats.
#pragma once

#include "check/Report.h"

namespace incmap::inline report {

struct ChangeLine {
  std::string text;
  // What it is about, if anything: a place, or else a pair of components.
  Location place = {};
  std::string from = {};
  std::string to = {};
};

struct ChangeSection {
  std::string title;
  std::vector<ChangeLine> lines;
};

/// Leaves out empty sections. The includes come last, as they are the longest and matter least.
std::vector<ChangeSection> sectionsOfChange(const Report& report);

/// "Since main (1a2b3c4d5e): 1 worse, 3 unchanged, 1 resolved." Empty without --base.
std::string summaryOfChange(const Report& report);

/// "The build's input grows by 31.0 kB (4.2%), most through a.h:3." Empty if it stays the same.
std::string summaryOfInput(const ChangeFindings& change);

} // namespace incmap::inline report
