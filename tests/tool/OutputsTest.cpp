#include "harness/MemoryProject.h"
#include "harness/Project.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace incmap::test {
namespace {

class OutputFiles : public testing::Test {
protected:
  OutputFiles() { project.commands({"gcc -I. @flags -c a/a.c"}); }

  Project project{{{".incmap.yaml", configWith()},
                   {"a/a.c", leakOfB + "#include \"table\"\n"},
                   {"a/table", "int table;\n"},
                   {"flags", "-DX"},
                   {"unused.cpp", ""},
                   {"b/b.h", ""},
                   {"../outside", "precious"}}};
};

TEST_F(OutputFiles, ReplaceNoSourceAndNoInput) {
  project.run("baseline");
  project.run("scan -o saved");
  project.shell("ln -s a/a.c link && cp .incmap.yaml other-name");
  const Files before = project.snapshot();
  for (const std::string file : {"a/a.c", "a/table", "unused.cpp", "link", "flags", ".incmap.yaml",
                                 ".incmap-baseline.json", "compile_commands.json"})
    for (const char* start : {"graph -o ", "scan -o ", "check --report json=", "cut --patch ",
                              "why a b --no-cache -o "})
      EXPECT_TRUE(refused(project.run(start + file), {file})) << start;
  EXPECT_TRUE(refused(project.run("check --config other-name -o other-name"), {"an input"}));
  EXPECT_TRUE(refused(project.run("check --graph saved --report json=first -o saved"), {"saved"}));
  EXPECT_EQ(project.snapshot(), before);
}

TEST_F(OutputFiles, ReplaceNoDocs) {
  project.doxygen("INPUT = a b");
  project.shell("cp html/index.html html/unread.html");
  const Files before = project.snapshot();
  for (const std::string file : {"html/a_8c__incl.map", "html/unread.html", "Doxyfile"})
    EXPECT_TRUE(refused(project.run("check --docs html -o " + file), {file}));
  EXPECT_EQ(project.snapshot(), before);
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(project.run("check --docs html --report html=html/incmap.html").status, 1);
}

TEST_F(OutputFiles, AreEachAFileOfTheirOwn) {
  project.shell("ln -s . here");
  EXPECT_TRUE(
      refused(project.run("cut --patch out -o here/out"), {"the patch", "the text report"}));
  EXPECT_TRUE(refused(project.run("check -o out --report json=./out"), {"own file"}));
  EXPECT_FALSE(project.exists("out"));
  EXPECT_EQ(project.run("check -o /dev/null --report json=/dev/null").status, 1);
}

TEST_F(OutputFiles, FollowNoLinkOutOfTheCheckout) {
  project.shell("git init -q && ln -s ../outside file && ln -s .. folder && ln -s .git/config git");
  const std::string config = project.read(".git/config");
  for (const char* arguments :
       {"check -o file", "check --report sarif=folder/outside", "scan -o folder/new",
        "cut --patch file", "check -o git", "check --cache-dir folder", "init --config folder/new"})
    EXPECT_TRUE(refused(project.run(arguments), {"symlink"})) << arguments;
  project.shell("ln -s ../outside .incmap-baseline.json");
  EXPECT_EQ(project.run("baseline").status, 2);
  EXPECT_EQ(project.read("../outside"), "precious");
  EXPECT_EQ(project.read(".git/config"), config);
  EXPECT_FALSE(project.exists("../new"));

  project.shell("rm .incmap-baseline.json && ln -s outside ../own && touch in && ln -s in inner");
  EXPECT_EQ(project.run("check -o ../own --report json=inner").status, 1);
  EXPECT_THAT(project.read("../outside"), HasSubstr("a reaches b"));
  EXPECT_THAT(project.read("in"), StartsWith("{"));
}

TEST_F(OutputFiles, OfRefreshFollowNoLinkOutOfTheCheckout) {
  project.doxygen("INPUT = a b");
  project.shell("mv html .. && ln -s ../html html");
  EXPECT_TRUE(refused(project.run("refresh"), {"symlink"}));
  EXPECT_TRUE(refused(project.run("refresh --docs html"), {"symlink"}));
  EXPECT_EQ(project.run("refresh --docs ../html").status, 0);
}

TEST_F(OutputFiles, OfTheCacheTakeThePlaceOfLinksAndPipes) {
  ASSERT_EQ(project.run("check --cache-dir cache").status, 1);
  for (const char* plant : {"mkfifo", "ln -s ../../outside"}) {
    project.shell(std::string("for file in cache/* cache/llvmcache.timestamp; do rm -f $file; ") +
                  plant + " $file; done");
    EXPECT_EQ(project.run("check --cache-dir cache").status, 1);
    EXPECT_THAT(project.run("check --cache-dir cache --stats").err, HasSubstr("1 cached"));
  }
  EXPECT_EQ(project.read("../outside"), "precious");
}

TEST_F(OutputFiles, OfTheCacheGoOnceTheyAreOld) {
  project.shell("mkdir cache && touch -d '40 days ago' cache/llvmcache-incmap-old cache/other");
  project.run("check --cache-dir cache");
  EXPECT_FALSE(project.exists("cache/llvmcache-incmap-old"));
  EXPECT_TRUE(project.exists("cache/other"));
}

TEST_F(OutputFiles, ClearTheTemporaryFilesOfKilledRunsOnly) {
  for (const char* name : {".incmap-0000dead.tmp", ".incmap-0000a11e.tmp", ".incmap-notes.tmp"})
    project.write(std::string("out/") + name, "half");
  const int live = ::open((project.root + "/out/.incmap-0000a11e.tmp").c_str(), O_RDONLY);
  ASSERT_EQ(::flock(live, LOCK_EX), 0);
  project.run("check -o out/report");
  ::close(live);
  EXPECT_FALSE(project.exists("out/.incmap-0000dead.tmp"));
  EXPECT_TRUE(project.exists("out/.incmap-0000a11e.tmp"));
  EXPECT_TRUE(project.exists("out/.incmap-notes.tmp"));
}

} // namespace
} // namespace incmap::test
