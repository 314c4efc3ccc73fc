// Mender.h - Changes the plan after a trial: adds the includes that are lacking, or gives up the
// removals that no include can replace.
#pragma once

#include "cut/Agenda.h"
#include "cut/Objections.h"
#include "cut/Speller.h"

namespace incmap::inline cut {

class Mender {
public:
  Mender(const IncludeGraph& graph, const Policy& policy, Plan& plan, Trials& trials,
         FileCache& files, FileNotes& notes)
      : graph_(graph), plan_(plan), trials_(trials), files_(files), notes_(notes),
        objections_(graph, policy), speller_(graph, files) {}

  /// For errands that have just been tried with the plan as it is. For each that has a difference,
  /// the plan then differs in a file that it reads.
  void learnFrom(const std::vector<Errand>& errands);

  Diagnostics diagnostics;

private:
  /// A reliance, with the include that would serve it.
  struct Proposal {
    Reliance reliance;
    std::optional<AddedInclude> added;
    std::string objection = {}; // To any removal.
  };

  /// Empty unless one of them is untried.
  std::vector<Proposal> propose(const Errand& errand, Certainty certainty);
  Proposal proposalFor(Reliance reliance, UnitId unit);
  std::string objectionTo(const Proposal& proposal, size_t removal) const;
  void guessAt(const Errand& errand);
  bool replaceByParts(const Errand& errand);
  std::vector<size_t> culpritsAmong(std::span<const size_t> removals, const TrialUnit& subject);
  void giveUpOn(const Errand& errand, const std::string& within = "");
  void adopt(std::vector<Proposal> proposals);
  Condition provisoOf(const Proposal& proposal, size_t removal) const;
  void record(const Proposal& proposal, size_t removal, const std::string& objection);

  const IncludeGraph& graph_;
  Plan& plan_;
  Trials& trials_;
  FileCache& files_;
  FileNotes& notes_;
  Objections objections_;
  Speller speller_;
  std::map<TrialUnit, unsigned> rounds_;
  std::map<std::tuple<FileId, const SourceFile*, UnitId>, std::optional<Addition>> spellings_;
  std::map<std::pair<Place::Key, std::vector<size_t>>, std::vector<size_t>> culprits_;
};

} // namespace incmap::inline cut
