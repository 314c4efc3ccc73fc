// WalkScope.h - The files and macros that matter to a symbolic walk.
//
// At first those are the files that lead from its start to its end. They only grow, from one
// attempt at the walk to the next.
#pragma once

#include "latent/SourceIndex.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>

#include <set>

namespace incmap::inline latent {

class WalkScope {
public:
  /// Adds its cost to `steps`.
  WalkScope(FileId start, FileId end, SourceIndex& index, size_t& steps);

  bool leadsToEnd(FileId file) const { return file != noId && route_.contains(file); }
  bool matters(FileId file) const { return file != noId && files_.contains(file); }
  bool matters(std::string_view macro) const { return macros_.contains(macro); }
  bool isTested(const std::string& macro) const { return testedNames_.contains(macro); }
  /// Those that conditions test, as opposed to header guards.
  const std::set<std::string>& tested() const { return tested_; }

  /// Of those, the ones that the file concerns, or that it may change if it is opaque.
  const std::set<std::string_view>& testedIn(FileId file) const;

  /// Both return whether something that was passed by may matter after all.
  bool addTested(const std::string& macro);
  bool addGuard(const std::string& macro, FileId guarded) {
    return !macros_.contains(macro) && addChangers(macro, guarded);
  }

private:
  bool addChangers(const std::string& macro, FileId except);
  /// Returns whether the start leads to the file.
  bool mark(FileId first);

  SourceIndex& index_;
  /// Has all that the start reaches.
  llvm::DenseMap<FileId, llvm::SmallVector<FileId, 2>> includers_;
  std::vector<FileId> opaque_;
  llvm::DenseSet<FileId> route_;
  llvm::DenseSet<FileId> files_;
  llvm::StringSet<> macros_;
  llvm::StringSet<> testedNames_; // As tested_, but quicker to ask.
  std::set<std::string> tested_;
  llvm::DenseMap<FileId, std::set<std::string_view>> testedIn_;
};

} // namespace incmap::inline latent
