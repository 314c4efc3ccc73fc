// WatchedTree.h - A SourceTree that notes each question and its answer.
//
// Whatever was worked out from such a tree alone holds for as long as the answers do, so the code
// that asks need not know of any cache.
#pragma once

#include "support/Packing.h"
#include "support/files/SourceTree.h"

namespace incmap::inline scan {

class WatchedTree {
public:
  explicit WatchedTree(const SourceTree& tree);

  /// Shared, thread-safe.
  const SourceTree& tree() const { return tree_; }
  void packAnswers(Packer& out) const;

private:
  class Watcher;
  Watcher* watcher_; // The tree owns it.
  SourceTree tree_;
};

/// Whether the tree gives all the answers that were packed. If so, it has read past them.
bool givesSameAnswers(const SourceTree& tree, Unpacker& in);

} // namespace incmap::inline scan
