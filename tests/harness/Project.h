// Project.h - A scratch project on disk, as the working folder, and incmap run on it as a user
// would.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

namespace incmap::test {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;
using testing::UnorderedElementsAre;

using Rows = std::vector<std::string>;
using Files = std::map<std::string, std::string>; // Text by path.

struct Result {
  int status = -1;
  std::string out;
  std::string err;

  /// For each item of the list at the dotted path, its dotted fields joined by spaces.
  Rows rows(const std::string& list, const std::string& fields) const;
  std::string value(const std::string& path) const;
};

std::ostream& operator<<(std::ostream& stream, const Result& result);

/// Exit status 2, with each of the words in the message.
testing::AssertionResult refused(const Result& result, const std::vector<std::string>& words);

class Project {
public:
  explicit Project(const Files& files = {});
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project();

  void write(const std::string& path, const std::string& text) const;
  void append(const std::string& path, const std::string& text) const;
  std::string read(const std::string& path) const;
  /// Fails the test if the command does.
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

private:
  std::string formerFolder_;
};

} // namespace incmap::test
