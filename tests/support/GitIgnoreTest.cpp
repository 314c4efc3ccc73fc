#include "harness/Result.h"
#include "support/files/Checkout.h"

namespace incmap::test {
namespace {

TEST(GitIgnore, TheLastLineThatMatchesDecides) {
  EXPECT_EQ(gitIgnores("*.h\r\n!keep.h\r\n", "a/x.h", false), true);
  EXPECT_EQ(gitIgnores("*.h\r\n!keep.h\r\n", "a/keep.h", false), false);
  EXPECT_EQ(gitIgnores("# x.h\n", "x.h", false), std::nullopt);
}

TEST(GitIgnore, ASlashAnchorsAPatternOrAsksForAFolder) {
  EXPECT_EQ(gitIgnores("/gen", "gen", true), true);
  EXPECT_EQ(gitIgnores("/gen", "a/gen", true), std::nullopt);
  EXPECT_EQ(gitIgnores("/gen", "gen/x.h", false), std::nullopt);
  EXPECT_EQ(gitIgnores("gen/", "a/gen", true), true);
  EXPECT_EQ(gitIgnores("gen/", "a/gen", false), std::nullopt);
}

} // namespace
} // namespace incmap::test
