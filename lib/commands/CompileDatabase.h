// CompileDatabase.h - Reads compile_commands.json one entry at a time, so that size costs little
// memory and one bad entry spoils no other.
#pragma once

#include "support/Error.h"
#include "support/files/SourceTree.h"

#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline commands {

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

/// Finds where the entries lie, and parses each when asked. Refers to the text. Shared,
/// thread-safe.
class Database {
public:
  Database(std::string_view text, std::string path);

  size_t size() const { return entries_.size(); }
  /// Throws InputError if it is not valid JSON.
  DatabaseEntry entry(size_t index) const;
  /// Throws InputError unless the text is a whole JSON array with at least one entry. Ask last: a
  /// stray quote in an entry also seems to cut the array off, and the entry is the better message.
  void requireWhole() const;

private:
  struct EntryText {
    unsigned line = 0;
    std::string_view json;
  };

  void findEntries(std::string_view text);

  std::string path_;
  std::vector<EntryText> entries_;
  std::optional<InputError> defect_;
};

/// Splits as a compiler splits a response file.
std::vector<std::string> splitArguments(std::string_view text, bool windowsRules);

} // namespace incmap::inline commands
