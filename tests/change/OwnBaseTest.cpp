// A change is judged against its own base, and fails only for what its author did.
#include "harness/TwoBackends.h"

#include "project/BuildEdits.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include <random>

namespace incmap::test {
namespace {

using AChange = TwoBackends;

TEST_F(AChange, FailsForANewLatentLeakAndNotForAnOldOne) {
  project.commit();
  project.write("a/a.c", leakIf("defined OFF"));
  EXPECT_THAT(violations("line severity", "--base HEAD"), ElementsAre("2 error"));
  configure("latent: warning");
  EXPECT_EQ(status("--base HEAD"), 0);
  project.replace(".incmap.yaml", "latent: warning", "");
  project.commit();
  EXPECT_EQ(status("--base HEAD"), 0);
}

TEST_F(AChange, ThatOnlyWidensALeakHasTheSeverityOfWorse) {
  project.write("a/a.c", leak);
  project.write("b/more.h", "");
  project.commit();
  project.write("b/b.h", "#include \"more.h\"\n");
  EXPECT_EQ(status("--base HEAD"), 1);
  configure("worse: warning");
  EXPECT_EQ(status("--base HEAD"), 0);
  EXPECT_THAT(project.run("check --base HEAD").out, HasSubstr("worse goes from error to warning"));
}

TEST_F(AChange, IsWarnedOfANewAssumption) {
  project.commit();
  project.replace(".incmap.yaml", "[a] }", "[a], assume: '!GPU' }");
  EXPECT_THAT(project.run("check --base HEAD").out, HasSubstr("a now assumes !GPU"));
}

TEST_F(AChange, MayRespellAnIncludeOrMoveTheProject) {
  project.write("a/a.c", "#include \"b.h\"\n");
  project.commit();
  project.write("a/a.c", leak);
  EXPECT_THAT(violations("since", "--base HEAD"), ElementsAre("same"));
  project.commit();
  project.sh("mkdir sub && git mv a b .incmap.yaml sub");
  project.workingFolder += "/sub";
  project.write("sub/compile_commands.json",
                R"([{"directory": ".", "file": "a/a.c", "command": "gcc -I. -c a/a.c"}])");
  EXPECT_THAT(violations("since", "--base HEAD"), ElementsAre("same"));
}

TEST_F(AChange, MayLeadAnotherSourceIntoACycle) {
  project.replace(".incmap.yaml", "independent: [a, b]", "acyclic: true");
  project.write("a/a.h", leak);
  project.write("a/kind.h", "");
  project.write("a/a.c", "#include \"a.h\"\n" + leak);
  project.write("a/other.c", "");
  project.write("b/b.h", "#include \"a/kind.h\"\n");
  project.commands({"gcc -I. -c a/a.c", "gcc -I. -c a/other.c"}, "build");
  project.commit();
  project.write("a/other.c", "#include \"a.h\"\n");
  EXPECT_THAT(violations("since", "--base HEAD"), ElementsAre("same"));
}

TEST_F(AChange, IsWorseForAnotherSourceOfAUnityBuild) {
  project.write("a/a.h", leak);
  project.write("a/a.c", "#include \"a.h\"\n");
  project.write("a/other.c", "");
  project.write("build/unity.c", "#include \"a/a.c\"\n#include \"a/other.c\"\n");
  project.commands({"gcc -I. -c build/unity.c"}, "build");
  configure("unbuilt: warning");
  project.commit();
  project.write("a/other.c", "#include \"a.h\"\n");
  EXPECT_THAT(violations("since severity", "--base HEAD"), ElementsAre("worse error"));
}

TEST_F(AChange, OfTheDocsIsSeenWhateverTheirSize) {
  project.write("a/a.c", "#include \"../b/b.h\"\n");
  project.write("b/c.h", "int c;\n");
  project.doxygen("INPUT = a b");
  project.commit();
  project.replace("html/a_8c__incl.map", "b_8h.html", "c_8h.html");
  EXPECT_EQ(status("--base HEAD --docs html"), 1);
}

TEST_F(AChange, KeepsItsOldFindingsForGitlab) {
  project.write("a/a.c", leak);
  project.commit();
  EXPECT_EQ(project.run("check --base HEAD --format gitlab").out,
            project.run("check --format gitlab").out);
}

using AClone = TwoBackends;

TEST_F(AClone, ServesIfItHoldsWhatTheAnswerNeeds) {
  project.write("model.bin", std::string(5000, 'x'));
  project.commit();
  project.write("model.bin", std::string(5000, 'y'));
  project.write("a/a.c", "#include \"../b/b.h\"\n");
  project.commit();
  project.sh("git config uploadpack.allowFilter true && git checkout -qb other HEAD~ && git commit "
             "-qm other --allow-empty && "
             "git merge -q --no-ff main -m merge && git clone -q --depth 2 --filter=blob:limit=1k "
             "file://$PWD ../clone");
  project.workingFolder = project.scratch + "/clone";
  EXPECT_THAT(violations("since", "--base HEAD^1"), ElementsAre("new"));
}

TEST_F(AClone, DoesNotServeForARootThatItIgnores) {
  project.append(".gitignore", "/inner/\n");
  project.commit();
  project.sh("mkdir inner && cp -r a b .incmap.yaml inner");
  EXPECT_TRUE(refused(project.run("check --root inner --base HEAD"), {"knows no file"}));
}

TEST_F(AClone, GivesAFilteredFileOnlyAsItIsCheckedOut) {
  project.sh("git config filter.rot.clean 'touch ../ran; tr a-z n-za-m' && git config "
             "filter.rot.smudge 'tr a-z n-za-m'");
  project.write(".gitattributes", "a/a.c filter=rot\n");
  project.write("a/a.c", leak);
  project.sh("touch -d yesterday a/a.c");
  project.commit();
  EXPECT_EQ(status("--rev HEAD"), 1);
  project.sh("rm ../ran");
  project.write("a/a.c", "");
  EXPECT_NE(status("--rev HEAD"), 0);
  EXPECT_FALSE(project.exists("../ran"));
}

using Staged = TwoBackends;

TEST_F(Staged, JudgesTheIndexAndNotTheDisk) {
  project.sh("git add -A");
  EXPECT_EQ(status("--staged"), 0); // There is no commit yet.
  project.commit();
  project.write("a/a.c", leak);
  project.write("a/new.c", leak);
  project.commands({"gcc -I. -c a/a.c", "gcc -I. -c a/new.c"}, "build");
  EXPECT_EQ(status("--staged"), 0);
  project.sh("git add a/a.c");
  project.write("a/a.c", "");
  EXPECT_THAT(violations("file since", "--staged"), ElementsAre("a/a.c new"));
}

TEST(BuildEdits, TellListsOfSourcesAndCommentsFromSettings) {
  const auto editsOf = [](const std::string& file, std::string_view before,
                          std::string_view after) {
    BuildEdits edits;
    addBuildEdit(file, before, after, edits);
    return edits;
  };
  EXPECT_THAT(editsOf("CMakeLists.txt", "lib(a a.c)", "# Why.\nlib(a\r\n  a.c)").files, IsEmpty());
  const BuildEdits moved =
      editsOf("CMakeLists.txt", "lib(a a.c m.c) lib(b)", "lib(a a.c x/n.c) lib(b m.c)");
  EXPECT_FALSE(moved.changesSettings);
  EXPECT_THAT(moved.namedFiles, ElementsAre("m.c", "n.c"));
  EXPECT_TRUE(editsOf("CMakeLists.txt", "glob(a/*.c)", "glob(b/*.c)").changesSettings);
  EXPECT_THAT(editsOf("config.h.in", "", "# include <b/b.h>").newWords, Contains("b/b.h"));
}

/// Its build is a script, which reads flags, a list of sources and a template.
class ScriptedBuild : public TwoBackends {
protected:
  void SetUp() override {
    project.write("configure.sh", R"sh(mkdir -p build && cp config.h.in build/config.h && { s='['
for f in $(cat sources); do
  printf '%s{"directory": "%s", "file": "%s", "command": "gcc -I. -Ibuild %s -c %s"}' "$s" "$PWD" $f "$(cat flags)" $f
  s=,
done; echo ']'; } >build/compile_commands.json)sh");
    for (const char* file : {"flags", "config.h.in"})
      project.write(file, "");
    project.write("sources", "a/a.c\n");
  }
  void runScript() const { project.shell("sh configure.sh"); }
  void saveBase() const {
    runScript();
    project.commit();
    ASSERT_EQ(project.run("scan -o ../base.graph").status, 0);
  }
};

TEST_F(ScriptedBuild, AFlagThatMayTurnALeakOnNeverPasses) {
  project.write("a/a.c", leakIf("GPU"));
  saveBase();
  project.write("flags", "-DGPU");
  runScript();
  EXPECT_THAT(project.json("check --base HEAD").rows("unchecked", "kind"), Contains("base-build"));
  EXPECT_THAT(violations("since", "--base HEAD --base-graph ../base.graph"), ElementsAre("worse"));
  EXPECT_EQ(status("--base HEAD --base-configure 'sh configure.sh'"), 1);
  EXPECT_TRUE(
      refused(project.run("check --base HEAD --base-configure 'echo why; false'"), {"why"}));
  ASSERT_EQ(project.run("baseline").status, 0);
  EXPECT_EQ(status("--base HEAD"), 0);
}

TEST_F(ScriptedBuild, AGeneratedHeaderThatChangedIsNotBlamedForAnEditedLine) {
  project.write("config.h.in", "#define GPU 0\n#define RELEASE 1\n");
  project.write("a/a.c", "#include <config.h>\n#define OWN 0\n" + leakIf("GPU || OWN"));
  saveBase();
  project.replace("config.h.in", "RELEASE 1", "RELEASE 2");
  project.replace("a/a.c", "OWN 0", "OWN 1");
  runScript();
  const Result result = project.run("check --base HEAD --base-graph ../base.graph --format github");
  EXPECT_THAT(result.out, HasSubstr("file=a/a.c,line=2"));
  EXPECT_THAT(result.out, Not(HasSubstr("config.h,")));
}

TEST_F(ScriptedBuild, AnotherSourceInAListCausesNoDoubtAndRunsNothing) {
  project.write("a/a.c", leak);
  saveBase();
  project.write("a/new.c", "");
  project.append("sources", "a/new.c\n");
  runScript();
  EXPECT_EQ(status("--base HEAD --base-configure false"), 0);
}

TEST_F(ScriptedBuild, AGraphOfOtherBuildFilesIsRefused) {
  saveBase();
  project.write("flags", "-DGPU");
  ASSERT_EQ(project.run("scan -o ../edited.graph").status, 0);
  EXPECT_TRUE(refused(project.run("check --base HEAD --base-graph ../edited.graph"),
                      {"other build files"}));
  project.commit();
  EXPECT_TRUE(refused(project.run("check --base HEAD --base-graph ../base.graph"),
                      {"not the build of the base"}));
}

struct Leak {
  bool isCompiled = false;
  bool isError = false;
  Rows sources;
};

TEST_F(ScriptedBuild, RandomChangesHaveTheStatusThatTwoPlainChecksImply) {
  const auto leaks = [&] {
    const Result result = project.json("check");
    std::map<std::string, Leak> found;
    for (size_t index = 0; index < result.rows("violations", "file").size(); ++index) {
      const auto field = [&](const char* name) { return result.rows("violations", name)[index]; };
      found[field("file")] = {field("compiled") == "true", field("severity") == "error",
                              result.rows(fmt::format("violations.{}.sources", index), "")};
    }
    return found;
  };
  std::mt19937 random(7); // NOLINT(cert-msc51-cpp,cert-msc32-c,bugprone-random-generator-seed)
  const auto chance = [&] { return random() % 2 == 0; };
  const auto edit = [&](unsigned what) {
    const std::string name = fmt::format("a/s{}.c", random() % 3);
    const std::string text = chance() ? "" : leakIf(fmt::format("defined F{}", name[3]));
    if (what == 0)
      project.write(name, (chance() ? "#include \"config.h\"\n" : "") + text);
    else if (what == 1)
      project.write("flags",
                    fmt::format("{} {}", chance() ? "-DF0" : "", chance() ? "-DF1 -DG" : ""));
    else if (what == 2)
      project.write("sources", fmt::format("a/a.c a/s0.c {}\n", chance() ? "a/s1.c a/s2.c" : ""));
    else
      project.write("config.h.in", fmt::format("#define V {}\n{}", random() % 2,
                                               chance() ? leakIf("defined G") : ""));
  };
  for (const char* name : {"a/s0.c", "a/s1.c", "a/s2.c"})
    project.write(name, "");
  std::map<std::pair<int, int>, int> seen;
  for (int round = 0; round < 60; ++round) {
    saveBase();
    const auto before = leaks();
    for (auto left = 1 + (random() % 2); left > 0; --left)
      edit(static_cast<unsigned>(random() % 4));
    runScript();
    const auto fails = [&](const auto& each) {
      const auto old = before.find(each.first);
      const auto isOld = [&](const std::string& source) {
        return llvm::is_contained(old->second.sources, source);
      };
      return old == before.end() ||
             (each.second.isError &&
              (!old->second.isCompiled || !std::ranges::all_of(each.second.sources, isOld)));
    };
    const int expected = std::ranges::any_of(leaks(), fails) ? 1 : 0;
    const Result exact = project.run("check --base HEAD --base-graph ../base.graph");
    EXPECT_EQ(exact.status, expected) << round << exact << project.sh("git diff");
    const int borrowed = status("--base HEAD");
    EXPECT_TRUE(expected == 0 || borrowed != 0) << round << project.sh("git diff");
    ++seen[{expected, borrowed}];
  }
  EXPECT_THAT(seen,
              testing::IsSupersetOf({testing::Key(std::pair(0, 0)), testing::Key(std::pair(1, 1)),
                                     testing::Key(std::pair(1, 3))}));
}

} // namespace
} // namespace incmap::test
