// Likeness.h - The signs that siblings do one job in different ways. Each says which siblings show
// it, by their index; Families.cpp weighs them.
#pragma once

#include "draft/Siblings.h"

namespace incmap::inline draft {

using SiblingIndexes = std::set<size_t>;

/// A header that most of the siblings include, and that serves mainly them.
struct SharedInterface {
  FileId header = noId;
  SiblingIndexes users;
  bool namesParent = false; // As SDL_sysvideo.h does for video/.
};

std::optional<SharedInterface> findInterface(const std::string& parent, const SiblingSet& siblings,
                                             const Survey& survey);

/// A file that includes several of the siblings, each under a condition of its own.
struct Selector {
  FileId file = noId;
  std::map<size_t, Condition> conditions;
  bool picksOne = false; // With #elif or #else.

  /// A sibling's condition, less the terms that all of them have.
  Condition ownConditionOf(size_t index) const;
};

/// Those with the most siblings come first.
std::vector<Selector> findSelectors(const SiblingSet& siblings, const Survey& survey);

/// Files that differ in name only by whose they are, as X86Subtarget.h and ARMSubtarget.h do.
struct ParallelFiles {
  SiblingIndexes owners;
  std::vector<FileId> example; // Two of them.
};

ParallelFiles findParallelFiles(const SiblingSet& siblings, const Survey& survey);

/// Those that include a header from outside the project that is theirs alone, such as an SDK's.
SiblingIndexes findSdkUsers(const SiblingSet& siblings, const Survey& survey);

/// A file that includes most of the siblings and their interface; noId if there is none.
FileId findRegistry(const SharedInterface& interface, const SiblingSet& siblings,
                    const Survey& survey);

} // namespace incmap::inline draft
