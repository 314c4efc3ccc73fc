// CommandParser.h - From one database entry to the options under which its source is compiled.
//
// The steps are: find the compiler's own command (Launchers.h), expand its response files, turn
// nvcc's or emcc's options into the usual ones (FrontDrivers.h), apply the user's edits, identify
// the compiler (Compiler.h), and choose the flags for Clang (FlagFilter.h).
#pragma once

#include "commands/CompileCommands.h"
#include "commands/CompileDatabase.h"
#include "commands/Launchers.h"

#include <mutex>
#include <unordered_map>

namespace incmap::inline commands {

using SharedOptions = std::shared_ptr<const CompileOptions>;

struct ParsedEntry {
  std::string source;                 // Absolute.
  std::vector<SharedOptions> options; // One for each -arch, else just one.
};

/// Hands out one CompileOptions for all entries of a database that differ only in their file names.
/// Shared, thread-safe.
class CommandParser {
public:
  CommandParser(const CommandEdits& edits, std::string buildFolder, const SourceTree& tree)
      : edits_(edits), buildFolder_(std::move(buildFolder)), tree_(tree) {}

  /// `entry.directory` is absolute.
  ParsedEntry parse(const DatabaseEntry& entry);

private:
  /// What all the units with the same options have in common.
  struct Command {
    CompilerCall call;
    std::string directory;
    std::string file; // Only its extension counts.
    Host host = Host::Local;
    std::string appleSystem = {}; // As far as the command line itself tells.
    std::string language = {};    // If something other than a flag states it.
    std::vector<Remark> remarks = {};
  };

  struct Shared {
    std::once_flag made;
    std::vector<SharedOptions> options;
  };

  Shared& sharedBy(const Command& command);
  std::vector<SharedOptions> makeOptions(Command command);
  CompileOptions makeOptions(const Command& command, const Words& arguments,
                             Compiler compiler) const;
  const Compiler& identify(const Command& command);

  const CommandEdits& edits_;
  std::string buildFolder_;
  const SourceTree& tree_;
  std::mutex lock_;
  llvm::StringMap<Shared> parsed_;
  std::unordered_map<std::string, Compiler> compilers_;
};

SharedOptions unscannable(const Remark& reason);

} // namespace incmap::inline commands
