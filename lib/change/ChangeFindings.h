// ChangeFindings.h - What a change does, besides the findings that it makes new or worse. Files
// have the names that they have today.
#pragma once

#include "freshness/DocsFindings.h"
#include "isolation/IsolationFindings.h"

namespace incmap::inline change {

/// How many sources follow any forbidden chain from one component to another.
struct ReachChange {
  std::string from;
  std::string to;
  size_t before = 0;
  size_t after = 0;
};

/// The bytes that all units together read.
struct InputChange {
  uint64_t before = 0;
  uint64_t after = 0;
  /// What each of the change's added includes brings, and each of its removed ones brought.
  std::vector<uint64_t> added = {};
  std::vector<uint64_t> removed = {};
  /// The line that adds most. It is line 0 with no chain if a file's own text does.
  NamedChain largest = {};
  uint64_t largestBytes = 0;
};

struct ChangeFindings {
  std::string revision; // As the user named it.
  std::string commit;   // The merge base.
  std::vector<Step> addedIncludes = {};
  std::vector<Step> removedIncludes = {};
  /// Pairs of components that only one side joins by a direct include.
  std::vector<Dependency> addedDependencies = {};
  std::vector<Dependency> removedDependencies = {};
  std::vector<ReachChange> reach = {}; // Only where the counts differ.
  /// What the base had, and today has not.
  std::vector<Violation> resolvedViolations = {};
  std::vector<Cause> resolvedCauses = {};
  /// Each way in which the configuration or the baseline now lets more through.
  Diagnostics weakenings = {};
  std::optional<InputChange> input = {}; // Empty without compile commands.
};

} // namespace incmap::inline change
