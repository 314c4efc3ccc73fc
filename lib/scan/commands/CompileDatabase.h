// CompileDatabase.h - Reads compile_commands.json one entry at a time, so that size costs little
// memory and one bad entry spoils no other.
#pragma once

#include "support/SourceTree.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

struct DatabaseEntry {
  unsigned line = 0;
  std::string directory; // As written, like `file`.
  std::string file;
  std::vector<std::string> arguments;
  std::string defect; // Why the entry cannot be used; empty if it can.
};

/// `buildPath` is a database or the folder of one.
std::string findDatabase(const std::string& buildPath, const SourceTree& tree);

/// Throws InputError unless the text is a whole JSON array with at least one entry.
void parseDatabase(std::string_view text, const std::string& path,
                   const std::function<void(DatabaseEntry&)>& consume);

/// Splits as the shell would, or as Windows would if the program looks like one of its own.
std::vector<std::string> splitCommand(std::string_view command);
std::vector<std::string> splitArguments(std::string_view text, bool windowsRules);

} // namespace incmap
