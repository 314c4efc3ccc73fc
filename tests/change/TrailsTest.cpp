#include "change/Trails.h"
#include "harness/Result.h"

namespace incmap::test {
namespace {

/// a/a.cpp reaches b/b.h through each of these headers, and then through core.h.
Extent leakThrough(const Rows& headers) {
  Extent extent{{}, "core.h", "b/b.h"};
  extent.routes.push_back(
      {.file = "core.h", .spelling = "b.h", .target = "b/b.h", .isEntry = true});
  for (const std::string& header : headers) {
    extent.routes.push_back(
        {.file = "a/a.cpp", .spelling = header, .target = header, .isStart = true});
    extent.routes.push_back({.file = header, .spelling = "core.h", .target = "core.h"});
  }
  return extent;
}

CommitEdits commitAdding(const std::string& file) {
  CommitEdits edits;
  edits.files[file] = {{file}, {file, GitKind::File}};
  edits.movedNames = {file};
  return edits;
}

TEST(ViolationTrail, LastsWhileOneWholeChainIsLeft) {
  FileSummaries summaries;
  ViolationTrail trail(leakThrough({"x.h", "y.h"}));
  EXPECT_EQ(trail.judge(commitAdding("other.h"), summaries), InParent::Yes);
  EXPECT_EQ(trail.judge(commitAdding("y.h"), summaries), InParent::Yes);
  EXPECT_EQ(trail.judge(commitAdding("x.h"), summaries), InParent::Yes);
  trail.pass(commitAdding("x.h"), summaries);
  EXPECT_EQ(trail.judge(commitAdding("y.h"), summaries), InParent::Unknown);
}

TEST(ViolationTrail, TakesOverTheRoutesOfAStateThatHasIt) {
  FileSummaries summaries;
  ViolationTrail trail(leakThrough({"x.h"}));
  EXPECT_FALSE(trail.findIn({}));
  EXPECT_EQ(trail.judge(commitAdding("x.h"), summaries), InParent::Unknown);
  EXPECT_TRUE(trail.findIn({leakThrough({"y.h"})}));
  EXPECT_EQ(trail.judge(commitAdding("x.h"), summaries), InParent::Yes);
}

} // namespace
} // namespace incmap::test
