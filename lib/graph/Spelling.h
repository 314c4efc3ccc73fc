// Spelling.h - The name of a header, as an include writes it.
//
// A large project has hundreds of thousands of includes, and most repeat a few names. As strings
// they would be the bulk of a graph, and of the time to build, copy and free one. So each name is
// stored once, for as long as the process lives.
#pragma once

#include <llvm/ADT/StringMapEntry.h>

#include <compare>
#include <string>
#include <string_view>

namespace incmap::inline graph {

/// An immutable value that is cheap to copy. Any thread may make one.
class Spelling {
public:
  Spelling() = default;
  Spelling(std::string_view text);
  Spelling(const std::string& text) : Spelling(std::string_view(text)) {}
  Spelling(const char* text) : Spelling(std::string_view(text)) {}

  std::string_view text() const {
    return entry_ != nullptr ? entry_->first() : llvm::StringRef("");
  }
  std::string str() const { return std::string(text()); }

  bool operator==(const Spelling&) const = default;
  std::strong_ordering operator<=>(const Spelling& other) const { return text() <=> other.text(); }

private:
  const llvm::StringMapEntry<bool>* entry_ = nullptr; // Null for the empty text.
};

} // namespace incmap::inline graph
