#include "harness/Project.h"

#include "support/Error.h"
#include "support/Glob.h"
#include "support/Id.h"
#include "support/Json.h"
#include "support/Parallel.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/OutputFile.h"

#include <llvm/ADT/DenseSet.h>

#include <thread>

namespace incmap::test {
namespace {

TEST(Id, NoneIsAKeyLikeAnyOther) {
  using RowId = Id<struct Row>;
  llvm::DenseSet<RowId> rows{RowId(0), RowId(7)};
  EXPECT_FALSE(rows.contains(noId));
  EXPECT_TRUE(rows.insert(noId).second);
  EXPECT_THAT(rows, testing::UnorderedElementsAre(RowId(0), RowId(7), RowId()));
}

TEST(Text, SpellsOutControlCharacters) {
  EXPECT_EQ(printable("a\x1b[31m\n\xC2\x9B\xC3\xA9"), "a\\x1b[31m\\x0a\\x9b\xC3\xA9");
}

TEST(Text, SpellsOutWhatReordersTextOrBreaksXml) {
  EXPECT_EQ(printable("\xE2\x80\xA8\xE2\x81\xA9\xEF\xBF\xBF\xF0\x9F\x98\x80"),
            "\\u2028\\u2069\\uffff\xF0\x9F\x98\x80");
}

TEST(Text, ShortensBetweenCharacters) {
  EXPECT_EQ(shortened("a\xC3\xA9", 3), "a\xC3\xA9");
  EXPECT_EQ(shortened("a\xC3\xA9", 2), "a...");
}

TEST(Glob, StarStaysInAFolderAndDoubleStarCrosses) {
  EXPECT_TRUE(matchesPath("src/*.h", "src/a.h"));
  EXPECT_FALSE(matchesPath("src/*.h", "src/x/a.h"));
  EXPECT_TRUE(matchesPath("**/test/**", "test/a.h"));
  EXPECT_TRUE(matchesPath("**/test/**", "a/b/test/c/d.h"));
  EXPECT_FALSE(matchesPath("**/test/**", "a/tests/d.h"));
  EXPECT_TRUE(matchesPath("src/cl", "src/cl/a.h"));
  EXPECT_FALSE(matchesPath("src/cl", "src/clang/a.h"));
  EXPECT_TRUE(matchesPath("src/**", "src/x/a.h"));
  EXPECT_FALSE(matchesPath("src/**", "src"));
  EXPECT_TRUE(matchesPath("**/x/?.h", "x/x/a.h"));
  EXPECT_FALSE(matchesPath("**/x/?.h", "x/a.h/b"));
  EXPECT_TRUE(matchesPath("**/a\\.h", "x/a.h"));
}

TEST(Path, RemovesDotsAsText) {
  EXPECT_EQ(withoutDots("/a/./b/../../../c"), "/c");
  EXPECT_EQ(withoutDots("../a//b/.."), "../a");
  EXPECT_EQ(withoutDots("//a/b/"), "/a/b");
}

TEST(Path, SplitsAtTheLastSlashAndDot) {
  EXPECT_EQ(parentOf("/a"), "/");
  EXPECT_EQ(parentOf("/"), "/");
  EXPECT_EQ(parentOf("a"), "");
  EXPECT_EQ(parentOf("a//b"), "a");
  EXPECT_EQ(parentOf("a/b/"), "a/b");
  EXPECT_EQ(nameOf("a/b/"), "");
  EXPECT_EQ(stemOf("a.d/b.tar.gz"), "b.tar");
  EXPECT_EQ(extensionOf("a.d/b"), "");
  EXPECT_EQ(extensionOf("a/b.h"), "h");
  EXPECT_EQ(joinPath("a/", "b"), "a/b");
  EXPECT_EQ(joinPath("a", "/b"), "/b");
  EXPECT_EQ(joinPath("a", ""), "a");
}

TEST(OutputFile, ReplacesThroughASymlinkAndKeepsThePermissions) {
  const Project project(Files{{"100%/real", "old"}});
  project.shell("chmod 640 100%/real && ln -s 100%/real link");
  writeAtomically(project.root + "/link", "new");
  EXPECT_EQ(project.read("100%/real"), "new");
  EXPECT_THAT(SourceTree::onDisk(project.root).listFolder("100%").entries, SizeIs(1));
  project.shell("test -L link && test $(stat -c %a 100%/real) = 640");
  EXPECT_THROW(writeAtomically(project.root + "/absent/file", "x"), InputError);
}

TEST(Workers, RethrowsTheFailureOfTheLowestTask) {
  const auto failFromTen = [](size_t index, unsigned) {
    if (index >= 10)
      fail("", "{}", index);
  };
  EXPECT_THAT([&] { Workers{4}.run("", 100, failFromTen); },
              testing::ThrowsMessage<InputError>(testing::StrEq("10")));
}

TEST(Workers, ShareTheirThreadsBetweenTwoJobs) {
  for (const unsigned count : {1U, 2U, 3U}) {
    std::atomic<unsigned> running = 0;
    std::atomic<unsigned> done = 0;
    const auto job = [&](const Workers& workers) {
      workers.run("", 50, [&](size_t, unsigned worker) {
        EXPECT_LE(++running, count);
        EXPECT_LT(worker, count);
        std::this_thread::yield();
        --running;
        ++done;
      });
    };
    const Workers workers{count};
    workers.runBoth([&] { job(workers); }, job);
    EXPECT_EQ(done, 100U);
    EXPECT_EQ(*workers.busy, 0);
  }
}

TEST(Workers, ShowTheProgressOfTheJobAsideAfterTheMainOne) {
  Rows shown;
  const Workers workers{
      1, [&](std::string_view activity, size_t, size_t) { shown.emplace_back(activity); }};
  workers.runBoth([&] { workers.run("main", 0, {}); },
                  [](const Workers& own) { own.run("aside", 0, {}); });
  EXPECT_THAT(shown, ElementsAre("main", "aside"));
}

TEST(Workers, GiveUpTheJobAsideOnceTheMainOneFails) {
  const auto endless = [](const Workers& workers) {
    workers.run("", SIZE_MAX, [](size_t, unsigned) {});
  };
  EXPECT_THROW(Workers{2}.runBoth([] { fail("", "main"); }, endless), InputError);
  EXPECT_THROW(Workers{2}.runBoth([] {}, [](const Workers&) { fail("", "aside"); }), InputError);
}

TEST(Json, EndsAStringOnlyAtAQuoteThatIsNotEscaped) {
  for (const std::string value : {R"([""])", R"(["\"]"])", R"(["\\"])", R"(["\\\"]", "]"])"})
    EXPECT_EQ(endOfJsonValue(value + "]", 0, ""), value.size()) << value;
  EXPECT_EQ(endOfJsonValue(R"(["\"])", 0, ""), std::string_view::npos);
}

} // namespace
} // namespace incmap::test
