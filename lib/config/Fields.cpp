#include "config/Fields.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline config {

void Fields::expectKeys(const YamlNode& node, const std::vector<std::string>& keys) const {
  if (node.kind != YamlNode::Kind::Map && node.kind != YamlNode::Kind::Null)
    failAt(path_, node.line, "expected keys with values here, out of: {}", join(keys, ", "));
  for (const YamlNode& item : node.items)
    if (!llvm::is_contained(keys, item.key))
      failAt(path_, item.line, "unknown key '{}'; {}", item.key, suggestion(item.key, keys));
}

const YamlNode& Fields::required(const YamlNode& map, const std::string& key) const {
  const YamlNode* node = map.find(key);
  if (node == nullptr || items(node).empty())
    failAt(path_, map.line, "'{}' is missing or empty; add it", key);
  return *node;
}

std::vector<const YamlNode*> Fields::items(const YamlNode* node) const { // NOLINT(*-to-static)
  if (node == nullptr || node->kind == YamlNode::Kind::Null)
    return {};
  if (node->kind != YamlNode::Kind::List)
    return {node};
  std::vector<const YamlNode*> all;
  all.reserve(node->items.size());
  for (const YamlNode& item : node->items)
    all.push_back(&item);
  return all;
}

std::string Fields::text(const YamlNode* node) const {
  if (node == nullptr)
    return "";
  if (node->kind == YamlNode::Kind::List || node->kind == YamlNode::Kind::Map)
    failAt(path_, node->line,
           "expected a single value here; put it in quotes if it has brackets or a colon");
  return node->text;
}

std::vector<std::string> Fields::texts(const YamlNode* node) const {
  std::vector<std::string> all;
  for (const YamlNode* item : items(node)) {
    all.push_back(text(item));
    if (all.back().empty())
      failAt(path_, item->line, "a value is empty; fill it in or remove it");
  }
  return all;
}

std::vector<std::string> Fields::patterns(const YamlNode* node) const {
  for (const YamlNode* item : items(node))
    if (item->hasTag)
      failAt(path_, item->line, "YAML reads a leading ! as a tag; put the pattern in quotes");
  std::vector<std::string> all = texts(node);
  for (std::string& pattern : all) {
    if (const size_t start = isExclusion(pattern) ? 1 : 0; pattern.substr(start, 2) == "./")
      pattern.erase(start, 2);
    if (pattern.ends_with('/'))
      pattern += "**";
  }
  // At the start of a list, an exclusion can only be meant for what follows.
  std::ranges::rotate(all, std::ranges::find_if_not(all, isExclusion));
  return all;
}

std::vector<std::string> Fields::headerPatterns(const YamlNode* node) const {
  std::vector<std::string> all = patterns(node);
  for (std::string& pattern : all)
    if (const size_t start = isExclusion(pattern) ? 1 : 0;
        pattern.size() > start + 2 &&
        isOneOf(std::string{pattern[start], pattern.back()}, {"<>", "\"\""}))
      pattern.erase(start, 1).pop_back();
  return all;
}

size_t Fields::choice(const YamlNode& node, const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, lowerCase(text(&node)));
  if (found == choices.end())
    failAt(path_, node.line, "'{}' is not a value of '{}'; {}", node.text, node.key,
           suggestion(node.text, choices));
  return static_cast<size_t>(found - choices.begin());
}

bool Fields::flag(const YamlNode* node) const {
  return node != nullptr && choice(*node, {"false", "true", "no", "yes"}) % 2 == 1;
}

Reporting Fields::reporting(const YamlNode* node, Reporting byDefault) const {
  if (node == nullptr)
    return byDefault;
  const size_t index = choice(*node, {"error", "warning", "note", "ignore"});
  return index < 3 ? std::optional(static_cast<Severity>(index)) : std::nullopt;
}

} // namespace incmap::inline config
