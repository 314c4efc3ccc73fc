// Trials.h - Tries an edit on units: parses each as it stands and as edited, and compares.
//
// A unit is tried again only if the files that it reads are edited otherwise than last time, and
// its facts as it stands are kept for that while they fit in memory.
#pragma once

#include "cut/JudgeCuts.h"
#include "cut/Reliances.h"
#include "cut/parse/ParseUnit.h"
#include "source/Concealer.h"

namespace incmap::inline cut {

/// What became of one unit.
struct TrialResult {
  std::optional<Diagnostic> problem;        // Why it cannot be judged.
  std::optional<UnitDifference> difference; // Empty if it means the same.
  std::vector<Reliance> reliances;
  std::vector<size_t> linesSaved; // By removal.
  std::vector<std::string> idleObjectsLost;
};

struct Trial {
  EditedFiles edits;
  std::vector<Place> removals; // One that stays has no file.
};

class Trials {
public:
  Trials(const IncludeGraph& graph, const CutRequest& request, FileCache& files,
         const Workers& workers);

  /// Those of the units whose last result does not hold for this trial.
  std::vector<UnitId> stale(const std::vector<UnitId>& units, const Trial& trial) const;
  void run(const std::vector<UnitId>& units, const Trial& trial);
  /// Leaves the unit's last result as it is.
  bool changes(UnitId unit, const Trial& trial);

  const TrialResult& resultOf(UnitId unit) const { return units_.at(unit).result; }
  size_t unitsTried() const { return units_.size(); }

private:
  struct UnitState {
    std::vector<std::unique_ptr<UnitMeaning>> before; // By command; null if not kept.
    std::vector<const SourceFile*> filesRead;         // In either parse.
    uint64_t edits = 0;                               // A hash of those files' edits.
    TrialResult result;
  };

  struct SharedSetup {
    std::once_flag made;
    ParseSetup setup;
  };

  UnitMeaning parse(const CompileCommand& command, const EditedFiles& edits);
  void concealNames(const UnitMeaning& before, TrialResult& result);
  const ParseSetup& setupFor(const CompileOptions& options);
  TrialResult attempt(UnitId unit, UnitState& state, const Trial& trial);

  const IncludeGraph& graph_;
  FileCache& files_;
  const Workers& workers_;
  Toolchains toolchains_;
  Concealer concealer_;
  /// By build and entry. One entry may compile for several architectures.
  std::map<std::pair<std::string, uint32_t>, std::vector<CompileCommand>> commands_;
  std::map<const CompileOptions*, SharedSetup> setups_;
  std::map<UnitId, UnitState> units_;
  std::atomic<size_t> bytesKept_ = 0;
};

} // namespace incmap::inline cut
