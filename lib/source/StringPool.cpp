#include "source/StringPool.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <mutex>

namespace incmap::inline source {

struct StringPool::Shard {
  std::mutex lock;
  llvm::StringMap<uint32_t, llvm::BumpPtrAllocator> ids;
};

StringPool::StringPool(size_t shards) : shards_(shards) {}

StringPool::~StringPool() = default;

PooledString StringPool::intern(std::string_view text) {
  if (text.empty())
    return {};
  const size_t spread = text.size() + 7 * static_cast<size_t>(text[text.size() / 2]);
  Shard& shard = shards_[spread % shards_.size()];
  const std::scoped_lock lock(shard.lock);
  const auto [entry, isNew] = shard.ids.try_emplace(text, 0);
  if (isNew)
    entry->second = ++lastId_;
  return {entry->first(), entry->second};
}

} // namespace incmap::inline source
