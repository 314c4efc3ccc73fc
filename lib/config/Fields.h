// Fields.h - Typed access to the configuration's YAML, with errors that name the line and the fix.
#pragma once

#include "config/Yaml.h"
#include "support/Severities.h"

namespace incmap::inline config {

class Fields {
public:
  explicit Fields(std::string path) : path_(std::move(path)) {}

  const std::string& path() const { return path_; }

  /// The node is a map, or empty, and has no other keys.
  void expectKeys(const YamlNode& node, const std::vector<std::string>& keys) const;
  const YamlNode& required(const YamlNode& map, const std::string& key) const;

  /// A single value counts as a list of one. A null node gives none.
  std::vector<const YamlNode*> items(const YamlNode* node) const;
  std::string text(const YamlNode* node) const;
  std::vector<std::string> texts(const YamlNode* node) const;
  /// Without a leading `./` or a trailing slash, and with no exclusion first unless all are.
  std::vector<std::string> patterns(const YamlNode* node) const;
  /// As patterns(), and without the brackets or quotes of an include.
  std::vector<std::string> headerPatterns(const YamlNode* node) const;
  /// The index of the value among the choices.
  size_t choice(const YamlNode& node, const std::vector<std::string>& choices) const;
  bool flag(const YamlNode* node) const;
  /// Empty for `ignore`.
  Reporting reporting(const YamlNode* node, Reporting byDefault) const;

private:
  std::string path_;
};

} // namespace incmap::inline config
