// Findings.h - A report as a flat list of things to fix, worded once for all formats.
#pragma once

#include "check/Report.h"

namespace incmap::inline report {

constexpr std::string_view staleRule = "stale-docs";
constexpr std::string_view diagramRule = "stale-diagram";
constexpr std::string_view divergenceRule = "docs-divergence";
constexpr std::string_view unverifiedRule = "unverified-docs";
constexpr std::string_view fixedRule = "fixed-in-baseline";
constexpr std::string_view gapRule = "not-checked";
constexpr std::string_view coverageRule = "left-out";

struct Finding {
  Severity severity = Severity::Error;
  std::string rule;
  std::string file;
  unsigned line = 0;
  std::string message;
  std::vector<std::string> details; // Further lines: the circumstances, then the remedy.
  std::string fingerprint;          // Stays the same when lines move.
  const Violation* violation = nullptr;
  const Cause* cause = nullptr;
  const Divergence* divergence = nullptr;
  const GraphVerdict* graph = nullptr; // One that is unverified.
  const DiagramFault* fault = nullptr;

  std::vector<Location> alsoAt = {}; // Further lines of the change that are to blame.
  /// The words in `details` that count what it affects, such as "14 sources".
  std::string extent = {};
  /// If it stands for several findings, the file of each.
  std::vector<std::string> alike = {};

  /// The message, details and chain, for formats that have one field for them.
  std::string fullText() const;
};

/// What else to list as findings, for services that show nothing but those.
enum class Extras : uint8_t { None, Gaps, GapsAndCoverage };

enum class Listed : uint8_t { Open, OpenAndOld, Settled };

/// Errors first, and what is new before what is only worse. Leaves out what the baseline accepts
/// and, unless asked, what is older than the change. Refers to the report.
std::vector<Finding> findingsOf(const Report& report, Extras extras = Extras::None,
                                Listed which = Listed::Open);
/// What findingsOf() leaves out: the accepted, the old, the ignored causes, and the fixed entries
/// of the baseline where those are only counted.
std::vector<Finding> settledFindingsOf(const Report& report);
/// One finding stands for all graphs that are unverified for the same reason, and one for all files
/// in no component.
std::vector<Finding> folded(std::vector<Finding> findings);
/// For text that people read: folded, unless `unfolded`, and saying so.
std::vector<Finding> findingsToRead(const Report& report, bool unfolded);

std::string describeRule(const Report& report, std::string_view rule);
/// To follow a graph's reason, as in "; only published: a.h". Empty if both sides have the same
/// nodes.
std::string describeSides(const NodeDifference& nodes);

std::string locationOf(std::string_view file, unsigned line);
/// "file:line: ", printable, to start a message with. Empty without a file.
std::string leadOf(std::string_view file, unsigned line);
/// "a.cpp:3 -> b.h:7 -> c.h". With `brief`, later steps lose the folders that all steps share.
std::string chainText(const NamedChain& path, bool brief);
/// "when X; 14 sources", or why the path is latent.
std::string circumstancesOf(const NamedChain& path, bool namesBuilds);
/// What a latent chain takes: the flags that compile it, and each target that was guessed.
std::vector<std::string> provisosOf(const NamedChain& path);

} // namespace incmap::inline report
