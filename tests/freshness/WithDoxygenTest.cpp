// The two commands that run the real Doxygen: check --doxygen, and refresh.
#include "harness/Project.h"

namespace incmap::test {
namespace {

class WithDoxygen : public testing::Test {
protected:
  /// A program that answers --version as Doxygen does, and otherwise runs the commands.
  void writeWrapper(const std::string& commands,
                    const std::string& version = "doxygen --version") const {
    project.write("../wrapper",
                  "#!/bin/sh\n[ \"$1\" = --version ] && exec " + version + "\n" + commands + "\n");
    project.shell("chmod +x ../wrapper");
  }

  Project project{{{"src/m.cpp", "#include \"a.h\"\n#include <set>\n"},
                   {"src/old.cpp", "#include <list>\nstruct A {};\nstruct B : A {};\n"},
                   {"src/other.cpp", "#include <array>\n"},
                   {"src/a.h", "#include <map>\n"}}};
};

using Confirm = WithDoxygen;
using Refresh = WithDoxygen;

TEST_F(Confirm, RunsNothingIfTheModelPasses) {
  project.doxygen();
  writeWrapper("touch ran", "touch ran");
  EXPECT_EQ(project.run("check --doxygen ../wrapper").status, 0);
  EXPECT_FALSE(project.exists("ran"));
  EXPECT_TRUE(refused(project.run("check --doxygen absent-program"),
                      {"absent-program", "no such program"}));
}

TEST_F(Confirm, IsAdvisedForAReleaseThatIsNewerThanAnyKnown) {
  project.doxygen();
  EXPECT_THAT(project.run("check").out, Not(HasSubstr("newer than")));
  project.shell(R"(sed -i 's/Doxygen 1[.0-9]*/Doxygen 2.3.0/' html/*.html)");
  EXPECT_THAT(project.run("check").out, HasSubstr("Doxygen 2.3.0 is newer than incmap knows"));
}

TEST_F(Confirm, ClearsWhatTheModelGetsWrongAndWritesNothing) {
  project.write("filter", "#!/bin/sh\ngrep -v map \"$1\"\n");
  project.shell("chmod +x filter");
  project.doxygen("INPUT_FILTER = ./filter\nGENERATE_TAGFILE = out.tag\nGENERATE_XML = "
                  "YES\nWARN_LOGFILE = log");
  project.shell("rm -r out.tag xml log");
  const Files before = project.snapshot();
  EXPECT_EQ(project.run("check").status, 3);
  const Result result = project.run("check --doxygen doxygen");
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.out, HasSubstr("confirmed by Doxygen"));
  EXPECT_TRUE(project.snapshot() == before);
}

TEST_F(Confirm, TurnsADoubtIntoAVerdict) {
  for (const char* settings : {"", "SHORT_NAMES = YES", "HAVE_DOT = NO"}) {
    project.write("src/a.h", "#ifdef ON\n#include <on>\n#endif\n");
    project.shell("rm -rf html");
    project.doxygen(settings);
    project.append("Doxyfile", "PREDEFINED = ON\n");
    EXPECT_EQ(project.run("check").status, 3) << settings;
    EXPECT_THAT(project.json("check --doxygen doxygen").rows("causes", "change file spelling"),
                ElementsAre("added src/a.h on"))
        << settings;
  }
}

TEST_F(Confirm, DecidesWhatANewNamesakesCapitalsDo) {
  project.doxygen("CASE_SENSE_NAMES = NO");
  project.write("src/sub/A.h", "#include <new>\n");
  EXPECT_THAT(project.json("check --doxygen doxygen").rows("graphs", "verdict"),
              AllOf(Contains("missing"), Not(Contains("unverified"))));
}

TEST_F(Confirm, SaysIfTheReleaseDiffersAndRefusesAFailure) {
  project.doxygen();
  project.append("src/m.cpp", "#include <new>\n");
  writeWrapper("exec doxygen \"$@\"", "echo 1.2.3");
  const Result result = project.run("check --doxygen ../wrapper");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("the one that was run is 1.2.3"));
  writeWrapper("echo 'error: broken'; exit 1");
  EXPECT_TRUE(refused(project.run("check --doxygen ../wrapper"), {"status 1", "broken"}));
  project.shell("rm Doxyfile");
  EXPECT_TRUE(refused(project.run("check --docs html --doxygen doxygen"), {"--doxyfile"}));
}

TEST_F(Refresh, GivesTheFilesOfACleanDrawing) {
  for (const std::string settings :
       {"GENERATE_TREEVIEW = YES",
        "CREATE_SUBDIRS = YES\nCREATE_SUBDIRS_LEVEL = 2\nDOT_CLEANUP = NO"}) {
    project.write("src/old.cpp", "#include <list>\nstruct A {};\nstruct B : A {};\n");
    project.shell("rm -rf html clean");
    project.doxygen(settings);
    project.shell("rm src/old.cpp && truncate -s 99 $(find html -name m_8cpp__incl.png)");
    const Result result = project.run("refresh");
    EXPECT_EQ(result.status, 0) << result;
    EXPECT_THAT(result.out, HasSubstr("1 graph drawn, 3 reused"));
    EXPECT_THAT(result.err, HasSubstr("running Doxygen"));
    project.doxygen(settings + "\nHTML_OUTPUT = clean");
    project.shell("diff -r html clean && test \"$(ls -A | xargs)\" = 'Doxyfile clean html src'");
  }
}

TEST_F(Refresh, MendsAGraphThatDoxygenWouldTakeFromItsCache) {
  project.doxygen("DOT_IMAGE_FORMAT = svg");
  project.shell("sed -i 's/href=\"a_8h/href=\"$a_8h/' html/m_8cpp__incl.svg && cp "
                "html/a_8h__incl.map html/other_8cpp__incl.map");
  project.append("src/a.h", "#include <new>\n");
  project.append("src/other.cpp", "#include <new>\n");
  EXPECT_THAT(project.outOfDate(), Contains("unverified src/m.cpp includes"));
  EXPECT_EQ(project.run("refresh").status, 0);
  EXPECT_THAT(project.outOfDate(), IsEmpty());
}

TEST_F(Refresh, CarriesOverWhatIsNotDoxygens) {
  project.doxygen();
  project.shell("cp -r html v1 && mv v1 html && cd html && cp index.html 404.html && mkdir .git && "
                "touch CNAME .nojekyll .git/HEAD logo.png app.js about.html search/mine.txt && ln "
                "-s v1 stable");
  project.shell("rm src/old.cpp");
  EXPECT_EQ(project.run("refresh --docs html").status, 0);
  project.shell("cd html && ls CNAME .nojekyll .git/HEAD logo.png app.js about.html "
                "search/mine.txt 404.html stable/old_8cpp.html && test -L stable");
  EXPECT_FALSE(project.exists("html/old_8cpp.html"));
}

TEST_F(Refresh, AFailureLeavesTheOldFolderWhole) {
  project.doxygen();
  project.append("src/a.h", "#include <new>\n");
  project.shell("mkdir ../idle && ln -s /bin/true ../idle/dot");
  const Files before = project.snapshot();
  for (const char* failure : {"doxygen \"$@\"; exit 1", "kill -9 $$", "exit 0",
                              "(cat \"$1\"; echo DOT_PATH=../idle) | doxygen -; exit 0"}) {
    writeWrapper(failure);
    EXPECT_EQ(project.run("refresh --doxygen ../wrapper").status, 2) << failure;
    EXPECT_TRUE(project.snapshot() == before) << failure;
  }
  project.write(".html.incmap-refresh-killed/html/left_8h.html", "From a run that was killed.");
  project.shell("chmod 1700 .html.incmap-refresh-killed");
  EXPECT_EQ(project.run("refresh").status, 0);
  EXPECT_FALSE(project.exists(".html.incmap-refresh-killed") ||
               project.exists("html/left_8h.html"));
}

TEST_F(Refresh, ReplacesNothingButAnHtmlFolder) {
  project.doxygen();
  project.shell("mkdir maps && cp html/*.map maps");
  for (const char* docs : {"maps", "html/m_8cpp__incl.map"})
    EXPECT_TRUE(
        refused(project.run(std::string("refresh --docs ") + docs), {"not a whole html folder"}));
  project.doxygen("HTML_OUTPUT = .");
  EXPECT_TRUE(refused(project.run("refresh --docs ."), {"holds the project itself"}));
}

TEST_F(Refresh, DoesNotDropWhatACloneLacksUnlessForced) {
  project.doxygen();
  project.shell("rm src/a.h && echo a.h > .gitignore");
  EXPECT_TRUE(refused(project.run("refresh"), {"src/a.h", "--force"}));
  EXPECT_EQ(project.run("refresh --force").status, 0);
  EXPECT_THAT(project.outOfDate(), IsEmpty());
}

} // namespace
} // namespace incmap::test
