// MacroTable.h - Which definition each macro name has right now.
#pragma once

#include "source/StringPool.h"

#include <algorithm>
#include <vector>

namespace incmap::inline source {

/// A definition is the text after `#define`, name included. An empty one means undefined.
class MacroTable {
public:
  PooledString operator[](PooledString name) const {
    if (!unknown_.empty()) [[unlikely]]
      hasGivenUnknown_ |= std::ranges::find(unknown_, name) != unknown_.end();
    return name.id() < definitions_.size() ? definitions_[name.id()] : PooledString();
  }

  void set(PooledString name, PooledString definition) {
    if (name.id() >= definitions_.size())
      definitions_.resize(name.id() + name.id() / 4 + 1);
    definitions_[name.id()] = definition;
    touched_.push_back(name.id());
  }

  /// Whether it has been defined or undefined since the table was cleared. This is slow.
  bool wasSet(PooledString name) const {
    return std::ranges::find(touched_, name.id()) != touched_.end();
  }

  /// From now until the table is cleared, the name's definition may be wrong.
  void markUnknown(PooledString name) { unknown_.push_back(name); }
  size_t unknownCount() const { return unknown_.size(); }
  /// Whether such a name has been looked up since.
  bool hasGivenUnknown() const { return hasGivenUnknown_; }

  void clear() {
    unknown_.clear();
    hasGivenUnknown_ = false;
    for (const uint32_t name : touched_)
      definitions_[name] = {};
    touched_.clear();
  }

private:
  std::vector<PooledString> definitions_;
  std::vector<uint32_t> touched_;
  std::vector<PooledString> unknown_;
  mutable bool hasGivenUnknown_ = false;
};

/// Stands for the definition of a macro that Clang implements itself, such as __has_include.
constexpr std::string_view builtinDefinition = "<built in>";

} // namespace incmap::inline source
