// CompareViolations.h - Finds each violation of a later state among those of an earlier one, and
// says whether it has grown.
#pragma once

#include "change/Extent.h"

namespace incmap::inline change {

struct ViolationChange {
  const Extent* before = nullptr; // Null for a new one.
  Since since = Since::New;
  std::vector<std::string> differences =
      {}; // In words; if it is worse, only the ways in which it is.
  std::vector<std::string> gainedSources = {}; // All of them, for a new one.
  bool leadsFurther = false;
  bool lostCondition = false; // Or has come to be compiled.
  /// It is worse only by sources that no given build compiles.
  bool isWorseIfBuilt = false;
};

/// One for each of `after`. A directive is the same one if it has the same file and target, on
/// whatever line. One that went to another file is the same too, unless it grew on the way, and so
/// is one that now names a wider or a narrower header.
std::vector<ViolationChange> compareViolations(const std::vector<Extent>& before,
                                               const std::vector<Extent>& after);

} // namespace incmap::inline change
