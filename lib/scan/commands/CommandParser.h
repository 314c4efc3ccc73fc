// CommandParser.h - Understands one command line: launchers, response files, compiler and language.
#pragma once

#include "scan/commands/CompileCommands.h"
#include "scan/commands/CompileDatabase.h"

#include <unordered_map>

namespace incmap {

/// Hands out one CompileOptions for all entries of a database that differ only in their file names.
class CommandParser {
public:
  CommandParser(const CommandEdits& edits, std::string buildFolder, const SourceTree& tree)
      : edits_(edits), buildFolder_(std::move(buildFolder)), tree_(tree) {}

  /// `entry.directory` is absolute.
  std::shared_ptr<const CompileOptions> parse(const DatabaseEntry& entry);

private:
  CompileOptions makeOptions(std::vector<std::string> arguments, const DatabaseEntry& entry) const;

  const CommandEdits& edits_;
  std::string buildFolder_;
  const SourceTree& tree_;
  std::unordered_map<std::string, std::shared_ptr<const CompileOptions>> parsed_;
};

std::shared_ptr<const CompileOptions> unscannable(const Remark& reason);

/// Rewrites a path, or the path within a flag such as -I/old/include.
std::string remapped(const std::string& text, const CommandEdits& edits);

} // namespace incmap
