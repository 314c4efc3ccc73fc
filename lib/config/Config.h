// Config.h - .incmap.yaml. docs/configuration.md describes every key.
#pragma once

#include "commands/CompileCommands.h"
#include "isolation/Policy.h"

namespace incmap::inline config {

constexpr std::string_view configName = ".incmap.yaml";

/// Paths are absolute.
struct Config {
  std::vector<std::string> builds;
  std::vector<std::string> docs;
  std::string doxyfile;
  CommandEdits commands;
  bool failOnDivergence = false;
  Severities severities;
  bool statesStale = false; // As opposed to leaving it at its default.
  Policy policy;
  Diagnostics warnings;
};

/// Looks at the root's folders only to expand `folders` patterns. Throws InputError at the first
/// fault.
Config parseConfig(std::string_view text, const std::string& path, const std::string& root,
                   const SourceTree& tree);

/// From OLD and NEW as a user wrote them; a relative NEW starts at `base`.
std::pair<std::string, std::string> makeRemap(std::string_view from, std::string_view to,
                                              const std::string& base, const SourceTree& tree);

} // namespace incmap::inline config
