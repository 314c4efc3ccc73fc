#include "harness/Project.h"

namespace incmap::test {
namespace {

/// a reaches b through shared.h, if LEAK is defined.
class Rules : public testing::Test {
protected:
  Rules() {
    project.commands({"g++ -I. -DLEAK -c a/a.cpp", "g++ -I. -c b/b.cpp"}, "leaky");
    project.commands({"g++ -I. -c a/a.cpp", "g++ -I. -DLEAK -c b/b.cpp"}, "clean");
    rule("independent: [a, b]");
  }

  void rule(const std::string& text, const std::string& top = "") const {
    project.write(".incmap.yaml", "version: 1\nbuild: [leaky]\n" + top +
                                      "components:\n  a: { files: [a/**], names: [A*] }\n"
                                      "  b: { files: [b/**], names: [B*] }\n  shared: { files: "
                                      "[shared/**] }\nrules:\n  - { name: r, " +
                                      text + " }\n");
  }

  Rows violations(const std::string& arguments = "") const {
    return project.json("audit " + arguments).rows("violations", "from to file line compiled");
  }

  Project project{{{"a/a.cpp", "#include <shared/s.h>\n"},
                   {"shared/s.h", "#pragma once\n#ifdef LEAK\n#include <b/b.h>\n#endif\n"},
                   {"b/b.cpp", "#include <shared/s.h>\n"},
                   {"b/b.h", ""}}};
};

TEST_F(Rules, AnIndirectLeakComesWithItsChain) {
  const Result result = project.json("check");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(
      result.rows("violations",
                  "rule from to file line target condition compiled documented baselined sources"),
      ElementsAre("r a b shared/s.h 3 b/b.h defined(LEAK) true null false [a/a.cpp]"));
  EXPECT_THAT(result.rows("violations.0.chain", "file line"),
              ElementsAre("a/a.cpp 1", "shared/s.h 3"));
}

TEST_F(Rules, AChainThatOnlyTheUnionOfUnitsHoldsIsLatent) {
  EXPECT_THAT(violations("-p clean"), ElementsAre("a b shared/s.h 3 false"));
  EXPECT_EQ(project.run("check -p clean").status, 0);
  rule("independent: [a, b]", "latent: error\n");
  EXPECT_EQ(project.run("check -p clean").status, 1);
  rule("independent: [a, b], latent: ignore", "latent: error\n");
  EXPECT_THAT(violations("-p clean"), IsEmpty());
}

TEST_F(Rules, AFindingNamesTheBuildsThatCompileIt) {
  EXPECT_THAT(project.json("audit -p clean -p leaky").rows("violations", "builds"),
              ElementsAre("[leaky]"));
}

TEST_F(Rules, UncompiledFilesAreSearchedAndCountedButNotIfZero) {
  project.write("b/unbuilt.cpp", "#include \"a/a.h\"\n#if 0\n#include \"a/dead.h\"\n#endif\n");
  project.write("a/a.h", "");
  project.write("a/dead.h", "");
  EXPECT_THAT(violations(), ElementsAre("b a b/unbuilt.cpp 1 false", "a b shared/s.h 3 true"));
  EXPECT_THAT(project.json("audit").rows("components", "name files uncompiled"),
              ElementsAre("a 3 2", "b 3 1", "shared 1 0"));
}

TEST_F(Rules, HeadersBehindIsystemOrASymlinkCount) {
  project.shell("mkdir ../links && ln -s ../project/b ../links/alias");
  project.write("a/a.cpp", "#include <alias/b.h>\n");
  project.commands({"g++ -isystem ../links -c a/a.cpp"}, "leaky");
  EXPECT_THAT(violations(), ElementsAre("a b a/a.cpp 1 true"));
}

TEST_F(Rules, IgnoredFilesTakeNoPart) {
  rule("independent: [a, b]", "ignore: [shared/s.h]\n");
  EXPECT_THAT(violations(), IsEmpty());
}

TEST_F(Rules, EachKindOfRule) {
  const std::string sharedToB = "shared b shared/s.h 3 true";
  for (const auto& [text, wanted] : std::map<std::string, Rows>{
           {"forbid: { from: [shared], to: [a, b] }", {sharedToB}},
           {"forbid: { from: a, to: b }, direct: true", {}},
           {"layers: [[a, b], shared]", {sharedToB}},
           {"layers: [a, shared, b]", {"b shared b/b.cpp 1 true"}},
           {"allow: { a: [shared], b: [] }", {"b shared b/b.cpp 1 true"}},
           {"acyclic: true", {sharedToB}},
           {"external: { headers: [b/*.h], only: [b] }", {"shared b/*.h shared/s.h 3 true"}},
           {"external: { headers: [b/*.h], from: [a] }", {}},
           {"independent: [a, b], except: [{ from: a, to: b }]", {}},
           {"independent: [a, b], except: [{ file: a/a.cpp, target: shared/** }]", {}},
           {"independent: [a, b], except: [{ from: b }]", {"a b shared/s.h 3 true"}}}) {
    rule(text);
    EXPECT_EQ(violations(), wanted) << text;
  }
}

TEST_F(Rules, SeverityAndReasonGoWithTheFinding) {
  rule("independent: [a, b], severity: warning, reason: They ship apart.");
  const Result result = project.run("check");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, AllOf(StartsWith("shared/s.h:3: warning: a reaches b [r]"),
                                HasSubstr("They ship apart.")));
}

TEST_F(Rules, OnePatternCoversAFolderTheDayItAppears) {
  project.write(".incmap.yaml", "build: [clean]\nlatent: error\ncomponents:\n  shared: { files: "
                                "[shared] }\n  all: { folders: \"*\" }\n"
                                "rules: [{ independent: [all] }]\n");
  project.write("c/c.cpp", "#include <b/b.h>\n");
  EXPECT_THAT(violations(), ElementsAre("c b c/c.cpp 1 false", "a b shared/s.h 3 false"));
}

TEST_F(Rules, WhyGivesChainsOrNoPath) {
  EXPECT_EQ(
      project.run("why a b").out,
      "a reaches b: when defined(LEAK); 1 source in leaky\n  a/a.cpp:1: #include <shared/s.h>\n"
      "  shared/s.h:3: #include <b/b.h>  when defined(LEAK)\n  b/b.h\n");
  EXPECT_THAT(project.json("why b.cpp b/b.h").rows("chains", "compiled"), ElementsAre("false"));
  EXPECT_EQ(project.run("why b a").out, "no path from b to a\n");
  EXPECT_TRUE(refused(project.run("why a sharde"), {"did you mean 'shared'"}));
}

TEST_F(Rules, AuditShowsTheMatrixAndWhatToCut) {
  EXPECT_THAT(project.run("audit").out,
              AllOf(HasSubstr(" 1  a          1             0    -     .!    1\n"),
                    HasSubstr("a -> b [r]: 1 include\n  shared/s.h:3  b/b.h  frees 1 source\n")));
}

TEST_F(Rules, AViolationSaysWhetherTheDocsShowIt) {
  project.doxygen("INPUT = a b shared");
  EXPECT_THAT(project.json("check --docs html").rows("violations", "documented"),
              ElementsAre("false"));
  project.doxygen("INPUT = a b shared\nPREDEFINED = LEAK");
  EXPECT_THAT(project.json("audit --docs html").rows("violations", "documented"),
              ElementsAre("true"));
}

TEST_F(Rules, MapsAloneCanBeAudited) {
  project.shell("mv b/b.h b/Bee.h && sed -i s/b.h/Bee.h/ shared/s.h && touch shared/t.h && sed -i "
                "'1i #include <shared/t.h>' a/a.cpp");
  project.doxygen("INPUT = a b shared\nPREDEFINED = LEAK");
  project.shell("mkdir maps && cp html/?_8cpp__incl.map maps && rm -r a b shared leaky");
  const Result result = project.json("audit --docs maps");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.rows("violations",
                          "from to file line target condition compiled documented sources chain"),
              ElementsAre("a b null null Bee.h null null true [a/a.cpp] null"));
}

TEST_F(Rules, OnlyNewFindingsFailAfterABaseline) {
  ASSERT_EQ(project.run("baseline").status, 0);
  project.write("shared/s.h", "\n\n" + project.read("shared/s.h"));
  const Result moved = project.json("check");
  EXPECT_EQ(moved.status, 0);
  EXPECT_THAT(moved.rows("violations", "line baselined"), ElementsAre("5 true"));
  EXPECT_EQ(project.run("check --no-baseline").status, 1);
  project.append("a/a.cpp", "#include <b/b.h>\n");
  EXPECT_EQ(project.run("check").status, 1);
}

TEST_F(Rules, FixedEntriesAreListedAndPruningOnlyShrinks) {
  project.run("baseline");
  const std::string accepted = project.read(".incmap-baseline.json");
  project.write("shared/s.h", "");
  project.append("a/a.cpp", "#include <b/b.h>\n");
  EXPECT_THAT(project.json("check").rows("fixed", "file target"), ElementsAre("shared/s.h b/b.h"));
  EXPECT_EQ(project.read(".incmap-baseline.json"), accepted);
  project.run("baseline --prune");
  EXPECT_THAT(project.read(".incmap-baseline.json"), Not(HasSubstr("b/b.h")));
  project.write(".incmap-baseline.json", "<<<<<<< HEAD");
  EXPECT_TRUE(refused(project.run("check"), {".incmap-baseline.json", "not valid JSON"}));
}

// Users have files like this one. It must open in every later release.
TEST_F(Rules, BaselineVersion1AcceptsViolationsAndStaleCauses) {
  project.doxygen("INPUT = a b shared");
  project.append("b/b.h", "#include <set>\n");
  const std::string version1 = R"({
  "format": "incmap-baseline",
  "version": 1,
  "violations": [
    {"file": "shared/s.h", "target": "b/b.h", "rule": "r", "from": "a", "to": "b"}
  ],
  "causes": [
    {"file": "b/b.h", "target": "set", "change": "added"}
  ]
}
)";
  project.write(".incmap-baseline.json", version1);
  EXPECT_EQ(project.run("check --docs html").status, 0);
  project.run("baseline"); // Without the docs, it cannot know that their entry is fixed.
  EXPECT_EQ(project.read(".incmap-baseline.json"), version1);
  project.append("b/b.h", "#include <map>\n");
  EXPECT_EQ(project.run("check --docs html").status, 1);
}

} // namespace
} // namespace incmap::test
