// Packing.h - Numbers and text as compact bytes, for the caches.
//
// A cache is read only by the very program that wrote it, and only if its checksum holds. So the
// bytes carry no names or version, and reading them checks nothing.
#pragma once

#include "support/Id.h"

#include <llvm/Support/LEB128.h>

#include <array>
#include <cstring>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

namespace incmap {

/// Specialise it to name a record's fields once, for both directions:
///   template <> constexpr std::tuple fieldsOf<Point>{&Point::x, &Point::y};
template <typename Record>
constexpr std::tuple<> fieldsOf;

template <typename Record, typename... Field>
constexpr bool namesEveryField(std::tuple<Field Record::*...> /*fields*/) {
  return !requires { Record{std::declval<Field>()..., {}}; };
}

/// Text that is kept in some pool, such as a Spelling.
template <typename T>
concept PooledText = requires(const T& value) { std::string_view(value.text()); };
template <typename T>
concept PackedId = requires(const T& value) { T(value.index()) == noId; };

class Packer {
public:
  void number(uint64_t value) {
    if (value < 0x80) { // Most are.
      bytes_ += static_cast<char>(value);
      return;
    }
    std::array<uint8_t, 10> encoded{};
    bytes_.append(reinterpret_cast<const char*>(encoded.data()),
                  llvm::encodeULEB128(value, encoded.data()));
  }
  /// For a number that uses all its bits, such as a hash.
  void word(uint64_t value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof value); }
  void text(std::string_view value) {
    number(value.size());
    bytes_ += value;
  }
  template <typename Range, typename PackItem>
  void list(const Range& items, PackItem packItem) {
    number(items.size());
    for (const auto& item : items)
      packItem(item);
  }
  /// Packs numbers, text, ids, containers of those, and records that have their fieldsOf.
  template <typename T>
  void value(const T& item) {
    if constexpr (std::is_same_v<T, uint64_t>) {
      word(item);
    } else if constexpr (std::is_scalar_v<T>) {
      number(static_cast<uint64_t>(item));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      text(item);
    } else if constexpr (PooledText<T>) {
      text(item.text());
    } else if constexpr (PackedId<T>) {
      number(item == noId ? 0 : uint64_t{item.index()} + 1);
    } else if constexpr (std::ranges::range<T>) {
      list(item, [&](const auto& each) { value(each); });
    } else if constexpr (requires { item.has_value(); }) {
      list(std::span(item ? &*item : nullptr, item ? 1 : 0),
           [&](const auto& each) { value(each); });
    } else {
      static_assert(namesEveryField(fieldsOf<T>), "the cache would lose a field");
      std::apply([&](auto... field) { (value(item.*field), ...); }, fieldsOf<T>);
    }
  }

  const std::string& bytes() const { return bytes_; }

private:
  std::string bytes_;
};

/// The text that it returns points into the bytes.
class Unpacker {
public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <typename Number = uint64_t>
  Number number() {
    if (const auto first = static_cast<uint8_t>(rest_.front()); first < 0x80) {
      rest_.remove_prefix(1);
      return static_cast<Number>(first);
    }
    unsigned size = 0;
    const uint64_t value =
        llvm::decodeULEB128(reinterpret_cast<const uint8_t*>(rest_.data()), &size);
    rest_.remove_prefix(size);
    return static_cast<Number>(value);
  }
  uint64_t word() {
    uint64_t value = 0;
    std::memcpy(&value, rest_.data(), sizeof value);
    rest_.remove_prefix(sizeof value);
    return value;
  }
  std::string_view text() {
    const auto size = number<size_t>();
    const std::string_view value = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return value;
  }
  std::string string() { return std::string(text()); }
  template <typename UnpackItem>
  void list(UnpackItem unpackItem) {
    for (auto left = number<size_t>(); left > 0; --left)
      unpackItem();
  }
  template <typename T>
  T value() {
    T item{};
    read(item, [](auto& pooled, std::string_view each) { pooled = each; });
    return item;
  }
  /// `intern` sets a PooledText to the given text.
  template <typename T, typename Intern>
  void read(T& item, const Intern& intern) {
    if constexpr (std::is_same_v<T, uint64_t>) {
      item = word();
    } else if constexpr (std::is_scalar_v<T>) {
      item = number<T>();
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      item = text();
    } else if constexpr (PooledText<T>) {
      intern(item, text());
    } else if constexpr (PackedId<T>) {
      const auto next = number<size_t>();
      item = next == 0 ? T() : T(next - 1);
    } else if constexpr (std::ranges::range<T>) {
      item = T(number<size_t>());
      for (auto& each : item)
        read(each, intern);
    } else if constexpr (requires { item.has_value(); }) {
      list([&] { read(item.emplace(), intern); });
    } else {
      std::apply([&](auto... field) { (read(item.*field, intern), ...); }, fieldsOf<T>);
    }
  }

private:
  std::string_view rest_;
};

} // namespace incmap
