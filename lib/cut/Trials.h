// Trials.h - Tries a patch on sources: parses each as it stands and as edited, and compares.
//
// A source is tried again only if the files that it reads are edited otherwise than last time, and
// its facts as it stands are kept for that while they fit in memory.
#pragma once

#include "cut/Plan.h"
#include "cut/Reliances.h"
#include "cut/compiler/RealCompiler.h"
#include "cut/unseen/ParsedLines.h"
#include "source/Concealer.h"

namespace incmap::inline cut {

/// What a patch is tried on: a unit, or a *probe*, which is some file under a unit's command.
struct TrialUnit {
  UnitId unit;
  FileId file = noId;      // noId for the unit itself.
  bool keepsForced = true; // The headers that the command forces, such as a precompiled one.
  Words flags = {};        // Added to the command.

  bool isUnit() const { return file == noId; }
  auto operator<=>(const TrialUnit&) const = default;
};

struct TrialResult {
  std::optional<Diagnostic> problem;        // Why it cannot be judged.
  std::optional<UnitDifference> difference; // Empty if it means the same.
  std::vector<Reliance> reliances;
  std::vector<size_t> linesSaved; // By removal.
  std::vector<size_t> used;       // The removals whose file uses the names of their header.
  std::vector<std::string> idleObjectsLost;
  std::string compiler; // The real one that has accepted it, if any.
};

class Trials {
public:
  Trials(const IncludeGraph& graph, const CutRequest& request, FileCache& files, FileNotes& notes,
         const Workers& workers);

  /// Null if it has not been tried.
  const TrialResult* resultOf(const TrialUnit& subject) const;
  /// Whether it has no result that holds for this trial.
  bool isStale(const TrialUnit& subject, const Trial& trial) const;
  void run(const std::vector<TrialUnit>& subjects, const Trial& trial);
  /// Leaves the last result as it is.
  bool changes(const TrialUnit& subject, const Trial& trial);

  /// For one that Clang has passed: whether its own compiler may be run, and has not been yet.
  bool awaitsCompiler(const TrialUnit& subject);
  /// A rejection becomes a difference, or a problem if the source fails without the patch too.
  void compile(const std::vector<TrialUnit>& subjects, const Trial& trial);

  /// Null if the unit's command is gone.
  const CompileOptions* optionsOf(UnitId unit) const;
  const ParsedLines& coverageOfUnits() const { return coverage_; }
  const ParsedLines& coverageOf(const TrialUnit& probe) const { return states_.at(probe).coverage; }

private:
  struct SubjectState {
    std::vector<std::unique_ptr<UnitMeaning>> before; // By command; null if not kept.
    std::vector<const SourceFile*> filesRead;         // In either parse.
    uint64_t edits = 0;                               // A hash of those files' edits.
    TrialResult result;
    ParsedLines coverage;    // Of a probe.
    bool wasRefused = false; // By the real compiler, so that Clang alone cannot pass it.
  };

  std::vector<CompileCommand> commandsOf(const TrialUnit& subject) const;
  const ParseSetup& setupFor(const CompileOptions& options);
  bool mayQuoteUntrusted(const std::vector<const SourceFile*>& read);
  UnitMeaning parse(const CompileCommand& command, const EditedFiles& edits);
  void concealNames(const UnitMeaning& before, TrialResult& result);
  Diagnostic problemOf(const TrialUnit& subject, const std::string& cause, Place place) const;
  TrialResult attempt(const TrialUnit& subject, SubjectState& state, const Trial& trial,
                      const Complaint* refusal = nullptr);
  void compare(const TrialUnit& subject, const UnitMeaning& before, const UnitMeaning& after,
               const Trial& trial, TrialResult& result);
  Compilation compileOne(const TrialUnit& subject, ScratchTree& tree);

  const IncludeGraph& graph_;
  FileCache& files_;
  FileNotes& notes_;
  const Workers& workers_;
  Toolchains toolchains_;
  Concealer concealer_;
  /// By build and entry. One entry may compile for several architectures.
  std::map<std::pair<std::string, uint32_t>, std::vector<CompileCommand>> commands_;
  OnceMap<ParseSetup> setups_;
  std::map<TrialUnit, SubjectState> states_;
  std::mutex coverageLock_;
  ParsedLines coverage_;
  std::atomic<size_t> bytesKept_ = 0;
};

} // namespace incmap::inline cut
