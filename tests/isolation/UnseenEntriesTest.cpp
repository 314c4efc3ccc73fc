// `baseline` drops an entry only if the run could have found it.
#include "harness/GitProject.h"
#include "harness/MemoryProject.h"

namespace incmap::test {
namespace {

class UnseenEntries : public testing::Test {
protected:
  UnseenEntries() { project.commands({"gcc -I. -c a/a.c"}, "build"); }

  /// Runs `baseline`, and returns the end of what it says.
  std::string rewrite(const std::string& options = "") const {
    const Result result = project.run("baseline " + options);
    return result.out.substr(result.out.rfind(',') + 2);
  }
  void accept(const std::string& options = "") const {
    ASSERT_THAT(project.run("baseline " + options).out, Not(HasSubstr(" 0 added")));
  }

  const std::string kept = "0 dropped.\n";
  const std::string dropped = "1 dropped.\n";
  GitProject project{{{".incmap.yaml", configWith()}, {"a/a.c", ""}, {"b/b.h", ""}}};
};

TEST_F(UnseenEntries, StayWhileTheirSubmoduleIsAway) {
  project.write("a/sub/k.c", leakOfB);
  project.write(".gitmodules", "[submodule \"sub\"]\n  path = a/sub\n");
  accept();
  project.shell("rm a/sub/k.c");
  EXPECT_EQ(rewrite(), kept);
  project.write("a/sub/other.c", "");
  EXPECT_EQ(rewrite(), dropped);
}

TEST_F(UnseenEntries, StayWhileTheStartOfTheirChainIsAway) {
  project.write("a/sub/k.c", "#include \"shared.h\"\n");
  project.write("shared.h", leakOfB);
  project.write(".gitmodules", "[submodule \"sub\"]\n  path = a/sub\n");
  accept();
  project.shell("rm a/sub/k.c");
  EXPECT_EQ(rewrite(), kept);
  project.write("shared.h", "");
  EXPECT_EQ(rewrite(), dropped);
}

TEST_F(UnseenEntries, StayInASparseCheckout) {
  project.write("a/more/k.c", leakOfB);
  accept();
  project.commit();
  project.sh("git sparse-checkout set --no-cone '/*' '!/a/more'");
  EXPECT_EQ(rewrite(), kept);
  project.sh("git sparse-checkout disable && git rm -r a/more");
  EXPECT_EQ(rewrite(), dropped);
}

TEST_F(UnseenEntries, StayWhileTheirFileIsNotGenerated) {
  project.write("a/gen.h", leakOfB);
  project.write("a/gen.h.in", "");
  accept();
  project.shell("rm a/gen.h");
  EXPECT_EQ(rewrite(), kept);
  project.shell("rm a/gen.h.in");
  EXPECT_EQ(rewrite(), dropped);
}

TEST_F(UnseenEntries, StayWithoutTheBuildThatShowsThem) {
  project.write(".incmap.yaml", configWith("independent: [a, b]", "build: [build, other]\n"));
  project.write("a/a.c", "#ifdef WHICH\n#include WHICH\n#endif\n");
  project.commands({"gcc -I. '-DWHICH=<b/b.h>' -c a/a.c"}, "other");
  accept();
  EXPECT_EQ(rewrite("-p build"), kept);
  project.commands({"gcc -I. -c a/a.c"}, "other");
  EXPECT_EQ(rewrite("-p build -p other"), dropped);
}

TEST_F(UnseenEntries, StayWhileAnotherConfigurationHasTheirRule) {
  project.write("a/a.c", leakOfB);
  project.write("strict.yaml", configWith() + "  - { name: stricter, allow: { a: [] } }\n");
  accept("--config strict.yaml");
  EXPECT_EQ(rewrite(), kept);
  project.shell("rm strict.yaml");
  EXPECT_EQ(rewrite(), dropped);
}

TEST_F(UnseenEntries, StayWithoutTheDocsThatShowThem) {
  project.shell("rm .incmap.yaml");
  project.write("b/b.h", "#include <set>\n");
  project.write("a/a.c", "#include <set>\n");
  project.doxygen("INPUT = b\nHTML_OUTPUT = other");
  project.shell("mv Doxyfile Doxyfile.other");
  project.doxygen("INPUT = a");
  project.append("b/b.h", "#include <map>\n");
  accept("--docs other");
  EXPECT_EQ(rewrite("--docs html"), kept);
  project.write("b/b.h", "#include <set>\n");
  EXPECT_EQ(rewrite("--docs html"), kept);
  EXPECT_EQ(rewrite("--docs other"), dropped);
}

} // namespace
} // namespace incmap::test
