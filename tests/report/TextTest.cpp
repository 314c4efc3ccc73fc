#include "harness/MemoryProject.h"

#include "support/Text.h"

namespace incmap::test {
namespace {

/// s/s.h includes a header of b. Two sources of a and two of c include s/s.h.
MemoryProject sharedLeak(const std::string& secondRule = "") {
  MemoryProject project{
      {{"s/s.h", "#include <b/b.h>\n"},
       {"b/b.h", ""},
       {".incmap.yaml", "components: { all: { folders: \"*\" } }\nrules:\n"
                        "  - { name: apart, independent: [a, b], reason: They ship apart. }\n"
                        "  - { name: shared, forbid: { from: [s], to: [b] }" +
                            secondRule + " }\n"}}};
  for (const std::string source : {"a/1.cpp", "a/deep/2.cpp", "c/x/3.cpp", "c/x/4.cpp"}) {
    project.files[source] = "#include <s/s.h>\n";
    project.commands.push_back("clang++ -I. -c " + source);
  }
  return project;
}

/// Each of the components part0, part1, ... includes all before it, but none may reach part0.
MemoryProject manyComponents(unsigned count, const std::string& stem = "part") {
  MemoryProject project{
      {{".incmap.yaml", fmt::format("components: {{ all: {{ folders: \"*\" }} }}\n"
                                    "rules: [{{ forbid: {{ from: [all], to: "
                                    "[{}0] }} }}]\n",
                                    stem)}}};
  std::string includes;
  for (unsigned index = 0; index < count; ++index) {
    project.files[fmt::format("{}{}/h.h", stem, index)] = includes;
    includes += fmt::format("#include \"../{}{}/h.h\"\n", stem, index);
  }
  project.files["main.cpp"] = "";
  project.commands = {"clang++ -c main.cpp"};
  return project;
}

std::string matrixOf(const Result& audit) {
  return std::string(between(audit.out, "Direct includes", "\n\n"));
}

TEST(Text, ADirectiveThatBreaksTwoRulesIsOneEntryThatSaysWhoseTheSourcesAre) {
  EXPECT_THAT(sharedLeak().run("check").out, StartsWith("s/s.h:1: error: a reaches b [apart]\n"
                                                        "    1 | #include <b/b.h>\n"
                                                        "  2 sources (all in a)\n"
                                                        "  They ship apart.\n"
                                                        "  a/1.cpp:1 -> s/s.h:1 -> b/b.h\n"
                                                        "  also: s reaches b [shared]\n"
                                                        "    4 sources (2 in a, 2 in c/x)\n\n"
                                                        "2 violations."));
  EXPECT_THAT(sharedLeak().json("check").rows("violations", "rule"),
              ElementsAre("apart", "shared"));
}

TEST(Text, AMilderViolationJoinsTheEntryAndKeepsItsSeverity) {
  EXPECT_THAT(sharedLeak(", severity: warning").run("check").out,
              AllOf(HasSubstr("  also, as a warning: s reaches b [shared]\n"),
                    Not(HasSubstr("s/s.h:1: warning"))));
}

TEST(Text, ALongEntryIsFoldedUnlessAllIsAskedFor) {
  const MemoryProject project = manyComponents(8);
  EXPECT_THAT(project.run("check").out, HasSubstr("\n  ... and 4 more violations; --all shows"));
  EXPECT_THAT(project.run("check --all").out, Not(HasSubstr("more violations")));
}

TEST(Text, PairsThatOneCutEndsAreListedTogetherAndPointToTheCutCommand) {
  EXPECT_THAT(sharedLeak().run("audit").out, HasSubstr("What to cut\na -> b [apart]: 1 include\n"
                                                       "  s/s.h:1  b/b.h  frees 2 sources\n"
                                                       "  the same cut ends s -> b [shared]\n"
                                                       "Run incmap cut "));
}

TEST(Text, AMatrixOfAnySizeFitsATerminal) {
  for (const unsigned count : {3U, 11U, 12U, 30U}) {
    for (const std::string& stem : {std::string("part"), std::string(40, 'n')}) {
      const std::string matrix = matrixOf(manyComponents(count, stem).run("audit --all"));
      EXPECT_THAT(matrix, HasSubstr(stem + std::to_string(count - 1)));
      EXPECT_THAT(split(matrix, '\n'), Each(SizeIs(testing::Le(100U)))) << matrix;
    }
  }
}

TEST(Text, AWideMatrixListsWhatBreaksARuleFirstAndFoldsTheRest) {
  const MemoryProject project = manyComponents(30);
  EXPECT_THAT(
      matrixOf(project.run("audit")),
      HasSubstr("\npart9      1             1  part0 1?, part1 1, part2 1, part3 1, 5 more\n"));
  EXPECT_THAT(matrixOf(project.run("audit --all")), Not(HasSubstr("more")));
}

} // namespace
} // namespace incmap::test
