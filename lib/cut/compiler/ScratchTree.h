// ScratchTree.h - A copy of what some units read, with a patch applied, for a real compiler.
//
// Each file lies at its own absolute path below the scratch folder, so that `..` and symlinks lead
// where they did. The system's headers stay where they are.
#pragma once

#include "cut/parse/ParseUnit.h"
#include "support/OnceMap.h"
#include "support/files/ScratchFolder.h"

namespace incmap::inline cut {

/// Shared, thread-safe. It refers to all that it was given. Throws InputError if it cannot write.
class ScratchTree {
public:
  /// Has each folder and symlink that `files` has been asked about so far.
  ScratchTree(const IncludeGraph& graph, FileCache& files, const EditedFiles& edits);

  void add(const SourceFile& file);
  /// Where a compiler finds what has this absolute path.
  std::string pathOf(const std::string& path) const;
  const std::string& folder() const { return folder_.path(); }

private:
  const IncludeGraph& graph_;
  FileCache& files_;
  const EditedFiles& edits_;
  ScratchFolder folder_;
  OnceMap<bool> added_;
};

} // namespace incmap::inline cut
