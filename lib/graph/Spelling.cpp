#include "graph/Spelling.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <array>
#include <mutex>

namespace incmap::inline graph {

Spelling::Spelling(std::string_view text) {
  struct Shard {
    std::mutex lock;
    llvm::StringMap<bool, llvm::BumpPtrAllocator> texts;
  };
  static std::array<Shard, 64> shards; // So that threads seldom wait for each other.
  if (text.empty())
    return;
  Shard& shard = shards[llvm::hash_value(llvm::StringRef(text)) % shards.size()];
  const std::scoped_lock guard(shard.lock);
  entry_ = &*shard.texts.try_emplace(text).first;
}

} // namespace incmap::inline graph
