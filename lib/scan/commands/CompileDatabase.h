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
  bool fromWindows = false;
  std::string defect; // Why the entry cannot be used; empty if it can.
};

/// `buildPath` is a database or the folder of one.
std::string findDatabase(const std::string& buildPath, const SourceTree& tree);

/// Throws InputError unless the text is a whole JSON array with at least one entry.
void parseDatabase(std::string_view text, const std::string& path,
                   const std::function<void(DatabaseEntry&)>& consume);

/// Splits as a compiler splits a response file.
std::vector<std::string> splitArguments(std::string_view text, bool windowsRules);

} // namespace incmap
