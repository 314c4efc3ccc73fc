// Yaml.h - LLVM's one-pass YAML stream as a tree that remembers lines.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline config {

struct YamlNode {
  enum class Kind : uint8_t { Null, Text, List, Map };

  Kind kind = Kind::Null;
  unsigned line = 0;
  std::string key; // Set for the items of a map.
  std::string text;
  std::vector<YamlNode> items;
  bool hasTag = false;      // An unquoted `!word` came first, and is not in the text.
  bool isPlainNull = false; // Written as `null` or `~`, without quotes.

  const YamlNode* find(std::string_view name) const;
};

/// Throws InputError for bad syntax, a repeated key, an alias or too deep nesting.
YamlNode parseYaml(std::string_view text, const std::string& path);

} // namespace incmap::inline config
