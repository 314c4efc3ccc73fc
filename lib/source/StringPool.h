// StringPool.h - Interned text, so that macro names and definitions compare as integers.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline source {

/// Ids are dense but depend on timing: never let one decide the order of output.
class PooledString {
public:
  PooledString() = default;
  PooledString(std::string_view text, uint32_t id)
      : data_(text.data()), size_(static_cast<uint32_t>(text.size())), id_(id) {}

  std::string_view text() const { return {data_, size_}; }
  std::string str() const { return std::string(text()); }
  uint32_t id() const { return id_; }
  explicit operator bool() const { return id_ != 0; }
  bool operator==(const PooledString& other) const { return id_ == other.id_; }

private:
  const char* data_ = "";
  uint32_t size_ = 0;
  uint32_t id_ = 0; // 0 for the empty text.
};

/// Shared, thread-safe. Its strings live as long as the pool.
class StringPool {
public:
  /// More shards let more threads use it at once.
  explicit StringPool(size_t shards = 64);
  StringPool(const StringPool&) = delete;
  StringPool& operator=(const StringPool&) = delete;
  ~StringPool();

  PooledString intern(std::string_view text);

private:
  struct Shard;
  std::vector<Shard> shards_;
  std::atomic<uint32_t> lastId_ = 0;
};

} // namespace incmap::inline source
