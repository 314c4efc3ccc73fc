// Trails.h - One finding, as it is followed back through history.
//
// Checking a commit costs about as much as checking the working tree, so it is done only where a
// commit's own edits leave doubt. A trail knows what its finding rests on, and most commits touch
// none of that. Files have today's names throughout.
#pragma once

#include "change/CommitEdits.h"
#include "change/CompareCauses.h"
#include "change/Extent.h"

namespace incmap::inline change {

/// Whether the parent of a commit has a finding that the commit has.
enum class InParent : uint8_t { Yes, No, Unknown };

/// A violation rests on its routes, and lasts as long as they still hold one whole chain.
class ViolationTrail {
public:
  using State = std::vector<Extent>;

  explicit ViolationTrail(const Extent& extent) { adopt(extent); }

  InParent judge(const CommitEdits& edits, FileSummaries& summaries) const;
  /// Goes on to the parent, after judge() has said Yes.
  void pass(const CommitEdits& edits, FileSummaries& summaries);
  /// Returns whether `state` has this violation. If so, the trail takes over its routes there.
  bool findIn(const State& state);
  /// As findIn(parent), but also finds the violation where the child has it under another entry.
  bool follow(const State& child, const State& parent);

  /// Whether something other than its routes could have brought it in.
  bool hasOtherCauses() const { return isCycle_; }
  static bool blames(const CommitEdits* /*edits*/) { return true; }

private:
  void adopt(const Extent& extent);
  bool isIt(const Extent& extent) const;
  bool isPlainlyNew(const CommitEdits& edits, FileSummaries& summaries) const;

  std::array<std::string, 5> key_;
  std::vector<RouteStep> routes_;
  std::set<std::string, std::less<>> baseNames_; // Of the files on the routes.
  bool isCycle_ = false;
};

struct PastCauses {
  std::map<CauseKey, Cause> causes;
  std::set<CauseKey> unverified; // Each graph, as if it were a cause.
  bool isUsable = true;          // False if the docs are not about these sources at all.
};

/// A cause rests on one file and on the Doxyfile, and at times on macros from anywhere.
class CauseTrail {
public:
  using State = PastCauses;

  CauseTrail(CauseKey key, bool isLikely, std::string doxyfile, std::string spelling = "")
      : key_(std::move(key)), isLikely_(isLikely), doxyfile_(std::move(doxyfile)),
        spelling_(std::move(spelling)) {}

  InParent judge(const CommitEdits& edits, FileSummaries& summaries) const;
  static void pass(const CommitEdits& /*edits*/, FileSummaries& /*summaries*/) {}
  /// An include is known by its spelling too, as its header may have lain elsewhere.
  bool findIn(const State& state) const;
  bool follow(const State& /*child*/, const State& parent) const { return findIn(parent); }

  static bool hasOtherCauses() { return true; }
  /// A commit that adds the file removed nothing from it, so what the docs have beyond that came
  /// from elsewhere. `edits` is null for the first commit.
  bool blames(const CommitEdits* edits) const;

private:
  InParent judgeOwnFile(const FileChange& change, FileSummaries& summaries) const;

  CauseKey key_;
  bool isLikely_;
  std::string doxyfile_;
  std::string spelling_;
};

} // namespace incmap::inline change
