// Baseline.h - The findings that a team has accepted. No key has a line number or the name of a
// build folder, so neither moving code nor building elsewhere brings a finding back.
#pragma once

#include "isolation/IsolationFindings.h"

#include <functional>
#include <set>

namespace incmap::inline isolation {

constexpr std::string_view baselineName = ".incmap-baseline.json";

/// The name under which a file in no component is reported.
constexpr std::string_view unassignedRule = "no-component";

struct BaselineEntry {
  bool isViolation = true; // Else the cause of stale docs.
  std::string file;
  std::string target;
  std::string kind; // The rule, or the kind of change.
  std::string from = {};
  std::string to = {};
  std::string digest = {}; // As in Cause.

  auto operator<=>(const BaselineEntry&) const = default;
};

struct Baseline {
  std::set<BaselineEntry> entries;
  /// Cycles.h says what these are for.
  std::set<WantedDependency> dependencies;
  /// Under --base, whether the one file included the other there. It is not stored.
  std::function<bool(const std::string&, const std::string&)> baseIncludes = {};

  bool knowsDependenciesOf(const std::string& rule) const;
};

/// In a key, stands for whichever build folder holds the file.
constexpr std::string_view anyBuildFolder = "<build>";

/// Build folders are named as the graph names files.
BaselineEntry baselineEntryOf(const Violation& violation,
                              const std::vector<std::string>& buildFolders);

BaselineEntry baselineEntryOf(const DiagramFault& fault);

/// For a file in no component.
BaselineEntry baselineEntryOfFile(const std::string& file);

/// Such as "a.h -> b.h [rule]".
std::string describeEntry(const BaselineEntry& entry);

/// Throws InputError unless the text is a baseline that this release can read.
Baseline parseBaseline(std::string_view text, const std::string& path);
/// Sorted, one entry to a line.
std::string writeBaseline(const Baseline& baseline);

} // namespace incmap::inline isolation
