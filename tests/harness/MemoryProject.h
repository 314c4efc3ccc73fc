// MemoryProject.h - A project that exists only in memory, and incmap run on it as a user would.
// Commands that write files need a Project.
#pragma once

#include "harness/MemoryTree.h"

namespace incmap::test {

struct MemoryProject {
  Files files;
  std::vector<std::string> commands = {}; // The last word of each is its file.
  std::vector<std::string> unreadable = {};

  /// The files, with a database of the commands.
  SourceTree tree() const;
  Result run(const std::string& arguments) const;
  Result json(const std::string& arguments) const { return run(arguments + " --format json"); }
};

/// A configuration with the components a and b, in folders of those names, and one rule, r.
std::string configWith(const std::string& rule = "independent: [a, b]", const std::string& top = "",
                       const std::string& moreComponents = "");
/// A line that breaks that rule.
inline const std::string leakOfB = "#include \"b/b.h\"\n";

} // namespace incmap::test
