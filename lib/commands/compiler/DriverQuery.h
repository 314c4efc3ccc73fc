// DriverQuery.h - Asks a GCC-like compiler for its macros, its include folders and its features.
#pragma once

#include "commands/CompileCommands.h"
#include "support/OnceMap.h"

#include <functional>
#include <map>

namespace incmap::inline commands {

/// Which compilers may be run, and where their answers outlast the run.
struct QueryPolicy {
  std::vector<std::string> patterns = {}; // The user's wildcards.
  /// Whether to ask any GCC or Clang that lies outside the checkout and the `buildFolders`.
  bool asksInstalled = false;
  std::vector<std::string> buildFolders = {}; // Real paths.
  /// Empty functions remember nothing. `recall` gives an empty text for a key that it lacks.
  std::function<std::string(const std::string& key)> recall = {};
  std::function<void(const std::string& key, std::string_view answer)> remember = {};
};

/// The path to run for a compiler, if one of the user's wildcard `patterns` allows that.
///
/// A checkout can put a program of its own under any name. So that `*/gcc` does not run such a one,
/// a pattern must start with the checkout's path, or else end in the whole name of a program that
/// is not installed.
std::optional<std::string> allowedProgram(const std::string& path,
                                          const std::vector<std::string>& patterns,
                                          const SourceTree& tree);

/// The path to run for a GCC or Clang that neither the checkout nor a build can have put there.
std::optional<std::string> installedProgram(const CompileOptions& options,
                                            const std::vector<std::string>& buildFolders,
                                            const SourceTree& tree);

struct DriverAnswer {
  std::map<std::string, std::string> macros; // By name, with any parameters.
  Words lackedOperators;                     // Such as __has_feature.
  Words folderFlags;                         // -isystem FOLDER and the like.
};

/// Shared, thread-safe. A compiler runs in an empty folder and with none of our variables. A
/// `command` is its path and its flags.
class DriverQueries {
public:
  DriverQueries(const QueryPolicy& policy, const SourceTree& tree) : policy_(policy), tree_(tree) {}

  static Words commandFor(const std::string& program, const CompileOptions& options);
  /// Empty if the compiler fails.
  std::optional<DriverAnswer> describe(const Words& command);
  /// Whether each call, such as `__has_attribute(cold)`, holds. Empty if the compiler fails.
  std::optional<std::vector<bool>> test(const Words& command, const Words& calls);

private:
  /// All that it prints, or nothing if it fails.
  const std::string& outputOf(const Words& command, const std::string& input);
  std::string run(Words command, const std::string& input, std::string key) const;

  const QueryPolicy& policy_;
  const SourceTree& tree_;
  OnceMap<std::string> outputs_;
};

} // namespace incmap::inline commands
