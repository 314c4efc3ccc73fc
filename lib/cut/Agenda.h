// Agenda.h - All that a patch has to be tried on.
//
// That is each unit that it reaches; each header that leads to it, compiled alone; each source that
// a precompiled header or a unity build may cover for; and the code that no unit compiles, under
// flags that do compile it.
#pragma once

#include "cut/Trials.h"
#include "cut/unseen/UnseenUses.h"
#include "latent/Implications.h"

namespace incmap::inline cut {

/// A subject, with the removals that bear on it.
struct Errand {
  TrialUnit subject;
  std::vector<size_t> removals;
  bool needsCompiler = true;
  bool isLate = false; // One of the bulk of units, which wait for all that is cheaper.
  bool isForUnseen = false;
};

class Agenda {
public:
  Agenda(const IncludeGraph& graph, Plan& plan, const Trials& trials, FileCache& files,
         FileNotes& notes);

  /// Those first that are likeliest to change the patch, so that the rest are parsed only once.
  std::vector<Errand> errands();

  enum class Scope : bool { UnbuiltFiles, All };
  /// Gives each unseen use a probe, or settles its removal as unchecked if no probe shows it.
  /// Returns whether it did either. Scope::All needs every unit to have been parsed.
  bool reviewUnseen(Scope scope);

private:
  /// The project's files that lead to a standing removal, each with those removals.
  std::map<FileId, std::vector<size_t>> losers();
  void addAlone(FileId file, const std::vector<size_t>& removals, bool needsCompiler,
                std::vector<Errand>& errands);
  const std::vector<UnitId>& configurationsOf(FileId file);
  bool forcesAnyOf(UnitId unit, const std::vector<size_t>& removals) const;
  UnitId nearestUnit(FileId file);
  /// In the order in which to try them. Empty if no build can have the use.
  std::optional<std::vector<TrialUnit>> probesFor(const UnseenUse& use);
  void giveUpOn(const UnseenUse& use, const std::vector<TrialUnit>& probes);

  const IncludeGraph& graph_;
  Plan& plan_;
  const Trials& trials_;
  FileCache& files_;
  FileNotes& notes_;
  UnseenUses unseen_;
  Implications solver_;
  std::map<TrialUnit, std::set<size_t>> probes_; // With the removals that they were made for.
  std::map<FileId, std::vector<UnitId>> configurations_;
  std::map<FileId, UnitId> nearest_;
  std::map<std::pair<Condition, bool>, std::optional<Words>> witnesses_;
};

} // namespace incmap::inline cut
