// Project.h - A scratch project on disk, and incmap run on it as a user would.
#pragma once

#include "harness/Result.h"
#include "support/files/SourceTree.h"

namespace incmap::test {

class Project {
public:
  explicit Project(const Files& files = {});
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project();

  void write(const std::string& path, const std::string& text) const;
  void append(const std::string& path, const std::string& text) const;
  std::string read(const std::string& path) const;
  bool exists(const std::string& path) const;
  /// Runs in the root. Ends the test if the command fails.
  void shell(const std::string& command) const;
  void copySample() const;

  /// Writes a database. The last word of each command is its file.
  void commands(const std::vector<std::string>& lines, const std::string& folder = ".") const;
  /// Writes a Doxyfile with these settings on top of usual ones, and runs Doxygen into html/.
  void doxygen(const std::string& settings = "") const;

  /// Splits the arguments as a shell would. The cache is the project's own.
  Result run(const std::string& arguments) const;
  Result json(const std::string& arguments) const { return run(arguments + " --format json"); }
  /// The compiled edges as "file:line target". Fails the test unless full preprocessing agrees.
  Rows edges(const std::string& arguments = "") const;
  /// The graphs that are not fresh, as "verdict file kind".
  Rows outOfDate(const std::string& arguments = "--docs html") const;

  /// Every file's content, by path.
  Files snapshot() const;

  std::string scratch; // Holds the root and the cache.
  std::string root;
  std::string workingFolder; // Where incmap runs; at first the root.
  Clock clock = std::time;
};

} // namespace incmap::test
