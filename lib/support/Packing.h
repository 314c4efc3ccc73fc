// Packing.h - Numbers and text as compact bytes, for the caches.
//
// A cache is read only by the very program that wrote it, and only if its checksum holds. So the
// bytes carry no names or version, and reading them checks nothing.
#pragma once

#include <llvm/Support/LEB128.h>

#include <array>
#include <cstring>
#include <string>
#include <string_view>

namespace incmap {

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
  void flags(std::initializer_list<bool> values) {
    uint64_t bits = 0;
    for (const bool value : values)
      bits = bits << 1 | (value ? 1 : 0);
    number(bits);
  }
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
  template <size_t Count>
  std::array<bool, Count> flags() {
    const uint64_t bits = number();
    std::array<bool, Count> values{};
    for (size_t index = 0; index < Count; ++index)
      values[index] = (bits >> (Count - 1 - index) & 1) != 0;
    return values;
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
  /// Appends to a vector or an IdVector.
  template <typename Items, typename UnpackItem>
  void list(Items& items, UnpackItem unpackItem) {
    const auto count = number<size_t>();
    items.reserve(items.size() + count);
    for (size_t index = 0; index < count; ++index) {
      if constexpr (requires { items.ids(); })
        items.add(unpackItem());
      else
        items.push_back(unpackItem());
    }
  }

private:
  std::string_view rest_;
};

} // namespace incmap
