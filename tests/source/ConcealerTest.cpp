#include "harness/MemoryTree.h"

#include "source/Concealer.h"

namespace incmap::test {
namespace {

TEST(Trust, CoversTheCheckoutButNotGitsFolderOrANeighbour) {
  Trust trust("/work/p");
  trust.add("/sdk");
  for (const char* path :
       {"/work/p", "/work/p/a.h", "/work/p/.github/x", "/sdk/a.h", "/usr/include/a.h"})
    EXPECT_TRUE(trust.covers(path)) << path;
  for (const char* path : {"/work", "/work/p2/a.h", "/work/p/.git", "/work/p/.git/config",
                           "/work/p/sub/.git/config", "/sdk/.git/config", "/etc/passwd"})
    EXPECT_FALSE(trust.covers(path)) << path;
}

TEST(Concealer, ShowsOnlyWordsThatATrustedFileHas) {
  const SourceTree tree = treeOf({{"a.c", "int own = OTHER;"}, {"/outside.h", "secret own 123456"}})
                              .guarded(std::make_shared<Trust>(memoryRoot));
  FileCache files(tree, memoryRoot);
  const std::vector<const SourceFile*> read{files.probe("/project/a.c").file,
                                            files.probe("/outside.h").file};
  Concealer concealer(files);
  EXPECT_FALSE(concealer.areTrusted(read));
  EXPECT_EQ(concealer.conceal("own/secret.h, ownsecret = 123456 + 12", read, "h"),
            "own/***.h, *** = *** + 12");
}

TEST(Concealer, KeepsWhatTheRulesNeedOfADirective) {
  EXPECT_EQ(concealedSpelling("CL/x/y.h", "/sdk/a.h", 3, {"**", "CL/**", "GL/**"}), "CL/**");
  EXPECT_EQ(concealedSpelling("y.h", "/sdk/a.h", 3, {"CL/**"}), "the header of a.h:3");
  EXPECT_TRUE(concealedCondition({}, 3).empty());
  EXPECT_TRUE(concealedCondition(Condition::parse("0"), 3).isNever());
  EXPECT_NE(concealedCondition(Condition::parse("A"), 3),
            concealedCondition(Condition::parse("B"), 7));
}

} // namespace
} // namespace incmap::test
