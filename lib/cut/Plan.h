// Plan.h - The patch as it stands: the removals that may still go, and the includes that they need.
#pragma once

#include "cut/FileNotes.h"
#include "cut/JudgeCuts.h"
#include "cut/Readers.h"
#include "cut/parse/ParseUnit.h"

namespace incmap::inline cut {

/// An include that some removals need.
struct Remedy {
  FileId target = noId; // noId for a header that the graph does not hold.
  std::set<unsigned> uses;
  bool isStandard = false;
  std::set<size_t> removals;
  Condition proviso = {}; // As in NewInclude.
};

/// A patch, ready to be tried.
struct Trial {
  EditedFiles edits;
  std::vector<Place> removals; // One that stays has no file.
};

/// Removals are numbered as the request's directives are.
class Plan {
public:
  /// Settles at once those that cannot be judged, or that a pragma keeps.
  Plan(const std::vector<RequestedCut>& directives, const IncludeGraph& graph, FileCache& files,
       FileNotes& notes);

  /// Whether any directive was not named by its line, so that the aim is a set that can go.
  bool isSurvey() const;
  bool stands(size_t removal) const { return stands_[removal]; }
  std::vector<size_t> standing() const;
  /// One for each target that the line has.
  const std::vector<IncludeId>& includesOf(size_t removal) const { return includes_[removal]; }
  std::vector<FileId> targetsOf(const std::vector<size_t>& removed) const;
  FileId includerOf(size_t removal) const { return directives_[removal].file; }
  const std::vector<UnitId>& takersOf(size_t removal) const { return takers_[removal]; }
  IdVector<IncludeId, bool> removedIncludes() const;
  const std::map<Addition, Remedy>& remedies() const { return remedies_; }
  /// Each file that the patch edits, with the removals for which it does.
  std::map<FileId, std::set<size_t>> editedFiles() const;

  /// Takes it out of the patch. What is known to be needed stays so.
  void settle(size_t removal, CutVerdict verdict, const std::string& reason);
  /// One that was not named by its line leaves the patch, until turnToUsed().
  void markUsed(size_t removal);
  /// Gives the standing removals their additions, and has those stand instead that were used.
  void turnToUsed();
  void addRemedy(const Addition& addition, const Remedy& remedy);

  /// Valid until the plan changes.
  const Trial& trial();
  Trial trialOf(const std::vector<size_t>& removed, const std::map<Addition, Remedy>& added) const;

  /// Null if the file is not there.
  const SourceFile* findFile(FileId file) const;
  const SourceFile& fileOf(FileId file) const { return *findFile(file); }

  const Readers readers;
  std::vector<Removal> removals;

private:
  void describe(size_t index, FileNotes& notes);
  void withdraw(size_t removal);

  const std::vector<RequestedCut>& directives_;
  const IncludeGraph& graph_;
  FileCache& files_;
  std::vector<std::vector<IncludeId>> includes_; // By removal, like the next three.
  std::vector<std::vector<UnitId>> takers_;
  std::vector<bool> stands_;
  std::vector<bool> waits_; // It is used, and not judged yet.
  bool holdsBackUsed_ = true;
  std::map<Addition, Remedy> remedies_;
  std::optional<Trial> trial_;
  mutable IdVector<FileId, const SourceFile*> sources_;
};

} // namespace incmap::inline cut
