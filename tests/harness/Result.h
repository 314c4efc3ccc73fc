// Result.h - What one run of incmap printed, and ways to pick its JSON apart.
#pragma once

#include "support/files/SourceTree.h"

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

/// Splits the arguments as a shell would, and runs the whole program in this process.
Result runIncmap(const std::string& arguments, const SourceTree& tree);

/// Exit status 2, with each of the words in the message.
testing::AssertionResult refused(const Result& result, const std::vector<std::string>& words);

/// One input of a parameterised test, under the name that the test is listed by.
template <typename T>
struct Named {
  const char* name;
  T value;

  friend std::ostream& operator<<(std::ostream& stream, const Named& named) {
    return stream << named.name;
  }
};

} // namespace incmap::test
