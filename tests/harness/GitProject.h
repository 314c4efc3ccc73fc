// GitProject.h - A scratch project that is a real git repository.
#pragma once

#include "harness/Project.h"

namespace incmap::test {

class GitProject : public Project {
public:
  /// Commits nothing yet. Its branch is main, and git ignores build/.
  explicit GitProject(const Files& files = {});

  /// Runs a shell command in which git has a user, and none of this machine's settings. Returns its
  /// output without the last line end.
  std::string sh(const std::string& command) const;
  /// Commits every change, and returns the hash.
  std::string commit(const std::string& message = "change") const;
  void replace(const std::string& path, const std::string& from, const std::string& to) const;
  /// Writes build/compile_commands.json, with a command for each .cpp file under src/.
  void configure(const std::string& flags = "-Isrc -DCL") const;
};

/// Two backends, and a shared header through which two of neon's three sources reach cl.
Files leakyBackends();
/// That header, and its line that leaks.
inline const std::string utils = "src/common/Utils.h";
inline const std::string leakOfCl = "#include \"cl/Reduce.h\"\n";

} // namespace incmap::test
