// Packing.h - Numbers and text as compact bytes, for the caches.
//
// A cache is read only by the very program that wrote it, and only if its checksum holds. So the
// bytes carry no names or version, and reading them checks nothing.
#pragma once

#include <llvm/Support/LEB128.h>

#include <array>
#include <string>
#include <string_view>

namespace incmap {

class Packer {
public:
  void number(uint64_t value) {
    std::array<uint8_t, 10> encoded{};
    bytes_.append(reinterpret_cast<const char*>(encoded.data()),
                  llvm::encodeULEB128(value, encoded.data()));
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
    unsigned size = 0;
    const uint64_t value =
        llvm::decodeULEB128(reinterpret_cast<const uint8_t*>(rest_.data()), &size);
    rest_.remove_prefix(size);
    return static_cast<Number>(value);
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

private:
  std::string_view rest_;
};

} // namespace incmap
