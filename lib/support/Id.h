// Id.h - Indices that the compiler can tell apart.
//
// Graphs here are tables whose rows refer to each other by index. With plain integers, a file's
// index could be used where an include's is wanted, or "none" could be used as an index, and
// nothing would notice. Each table therefore has an Id type of its own, and is an IdVector, which
// takes only that type and asserts that the id is in range.
#pragma once

#include <llvm/ADT/DenseMapInfo.h>
#include <llvm/ADT/Hashing.h>

#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ranges>
#include <utility>
#include <vector>

namespace incmap {

/// Converts to any kind of id, and means "none".
constexpr struct NoId {
} noId;

/// `Tag` only makes the type distinct. Ids sort by index, and none sorts last.
template <typename Tag>
class Id {
public:
  constexpr Id() = default;
  constexpr Id(NoId /*none*/) {}
  constexpr explicit Id(size_t index) : index_(static_cast<uint32_t>(index)) {}

  constexpr uint32_t index() const {
    assert(*this != noId);
    return index_;
  }

  constexpr auto operator<=>(const Id&) const = default;
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's name.
  friend llvm::hash_code hash_value(Id id) { return llvm::hash_value(id.index_); }

private:
  friend struct llvm::DenseMapInfo<Id>;
  uint32_t index_ = std::numeric_limits<uint32_t>::max();
};

/// A vector that is indexed by one kind of id.
template <typename IdType, typename T>
class IdVector {
public:
  using value_type = T; // NOLINT(readability-identifier-naming): as in every container.

  IdVector() = default;
  explicit IdVector(size_t size, const T& value = T()) : items_(size, value) {}
  IdVector(std::initializer_list<T> items) : items_(items) {}

  decltype(auto) operator[](IdType id) {
    assert(has(id));
    return items_[id.index()];
  }
  decltype(auto) operator[](IdType id) const {
    assert(has(id));
    return items_[id.index()];
  }

  /// False for none, and for an id past the end.
  bool has(IdType id) const { return id != noId && id.index() < items_.size(); }
  /// The id of an item that lies in this vector.
  IdType idOf(const T& item) const {
    assert(&item >= items_.data() && &item < items_.data() + items_.size());
    return IdType(static_cast<size_t>(&item - items_.data()));
  }
  /// Every id, in order.
  auto ids() const {
    return std::views::transform(std::views::iota(size_t{0}, items_.size()),
                                 [](size_t index) { return IdType(index); });
  }

  IdType add(T item) {
    items_.push_back(std::move(item));
    return IdType(items_.size() - 1);
  }

  /// The items after one that goes get other ids.
  void keepOnly(const IdVector<IdType, bool>& kept) {
    std::erase_if(items_, [&](const T& item) { return !kept[idOf(item)]; });
  }

  void reserve(size_t count) { items_.reserve(count); }
  size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

  bool operator==(const IdVector&) const = default;

private:
  std::vector<T> items_;
};

} // namespace incmap

/// Lets an id be a key of LLVM's hash tables. Their marks for free slots differ from none, or a
/// search for none would find a free slot.
template <typename Tag>
struct llvm::DenseMapInfo<incmap::Id<Tag>> {
  using Id = incmap::Id<Tag>;
  using Index = DenseMapInfo<uint32_t>;

  static Id getEmptyKey() { return Id(std::numeric_limits<uint32_t>::max() - 1); }
  static Id getTombstoneKey() { return Id(std::numeric_limits<uint32_t>::max() - 2); }
  static unsigned getHashValue(Id id) { return Index::getHashValue(id.index_); }
  static bool isEqual(Id a, Id b) { return a == b; }
};
