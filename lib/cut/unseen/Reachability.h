// Reachability.h - What a file reaches in any build, before and after a patch, and on which
// conditions.
#pragma once

#include "cut/Plan.h"
#include "cut/patch/Branches.h"

namespace incmap::inline cut {

/// The files that were reached, each with the include by which it was; null for the start and for
/// what an addition brings.
using Reached = llvm::DenseMap<FileId, const Include*>;

class Reachability {
public:
  Reachability(const IncludeGraph& graph, const Plan& plan, FileNotes& notes);

  /// Without the start's includes from the line `end` on.
  Reached before(FileId start, unsigned end = UINT_MAX) const;
  /// With the patch, in the given builds.
  Reached after(FileId start) const;
  /// With the patch, in every build in which the `given` terms hold.
  Reached surelyAfter(FileId start, const Terms& given) const;

  /// The includes by which a file was reached, from the last to the first.
  static std::vector<const Include*> chainTo(FileId file, const Reached& reached);
  /// None counts in a library, whose includes are as the units took them. Nor does a test of the
  /// header's own guard.
  const Condition& conditionOf(const Include& include) const {
    return conditions_[graph_.idOf(include)];
  }

private:
  bool mayTake(const Include& include) const;
  Reached walk(FileId start, llvm::function_ref<bool(const Include&)> follows,
               llvm::function_ref<bool(const std::vector<Condition>&)> followsAdded) const;

  const IncludeGraph& graph_;
  IdVector<IncludeId, bool> isRemoved_;
  IdVector<IncludeId, Condition> conditions_;
  /// By includer: each target, with the conditions of which one has to hold.
  std::multimap<FileId, std::pair<FileId, std::vector<Condition>>> added_;
};

} // namespace incmap::inline cut
