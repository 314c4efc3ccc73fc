// check --base, on real repositories.
#include "harness/GitProject.h"

namespace incmap::test {
namespace {

const std::string useUtils = "#include \"common/Utils.h\"\n";

class Base : public testing::Test {
protected:
  void SetUp() override {
    project.configure();
    startBranch();
  }

  void startBranch() const {
    project.commit();
    project.sh("git checkout -q -B main && git checkout -q -B work");
  }
  Result check() const { return project.json("check --base main"); }
  Rows since() const { return check().rows("violations", "since"); }
  /// The places that a pull request would show.
  Rows annotated() const {
    Rows places =
        project.run("check --base main --format sarif")
            .rows("runs.0.results", "locations.0.physicalLocation.artifactLocation.uri "
                                    "locations.0.physicalLocation.region.startLine ruleId");
    return places;
  }
  std::string text(const std::string& format = "text") const {
    return project.run("check --base main --format " + format).out;
  }

  GitProject project{leakyBackends()};
};

TEST_F(Base, AnOldLeakPassesAndIsAnnotatedNowhere) {
  project.append("src/neon/Relu.cpp", "int unrelated;\n");
  EXPECT_EQ(project.run("check").status, 1);
  EXPECT_EQ(check().status, 0) << check();
  EXPECT_THAT(since(), ElementsAre("same"));
  EXPECT_THAT(check().rows("resolved", "file"), IsEmpty());
  EXPECT_THAT(annotated(), IsEmpty());
}

TEST_F(Base, OneMoreSourceFailsOnItsOwnLineDespiteTheBaseline) {
  ASSERT_EQ(project.run("baseline").status, 0);
  startBranch();
  project.append("src/neon/Relu.cpp", useUtils);
  EXPECT_EQ(project.run("check").status, 0);
  for (int isCommitted = 0; isCommitted < 2; ++isCommitted, project.commit()) {
    EXPECT_EQ(check().status, 1);
    EXPECT_THAT(since(), ElementsAre("worse"));
    EXPECT_THAT(annotated(), ElementsAre("src/neon/Relu.cpp 3 isolated"));
    EXPECT_THAT(text(), HasSubstr("neon/Relu.cpp:3 -> common/Utils.h:4 -> cl/Reduce.h"));
    EXPECT_THAT(text("markdown"), AllOf(HasSubstr("neon reaches cl: 2 -> 3 sources"),
                                        HasSubstr("src/neon/Relu.cpp:3: common/Utils.h")));
  }
}

TEST_F(Base, ASourceThatJoinsIsNotOffsetByOneThatLeaves) {
  project.replace("src/neon/Pool.cpp", useUtils, "");
  EXPECT_THAT(since(), ElementsAre("better"));
  EXPECT_EQ(check().status, 0);
  project.append("src/neon/Relu.cpp", useUtils);
  EXPECT_THAT(since(), ElementsAre("worse"));
}

TEST_F(Base, AnUntrackedSourceIsPartOfTheChange) {
  project.write("src/neon/New.cpp", useUtils);
  EXPECT_THAT(check().rows("violations", "since severity"), ElementsAre("worse warning"));
  project.configure();
  EXPECT_THAT(check().rows("violations", "since severity"), ElementsAre("worse error"));
  EXPECT_THAT(annotated(), ElementsAre("src/neon/New.cpp 1 isolated"));
}

TEST_F(Base, AWiderLeakFails) {
  project.append("src/cl/Reduce.h", "#include \"Add.h\"\n");
  EXPECT_THAT(since(), ElementsAre("worse"));
  EXPECT_THAT(annotated(), ElementsAre("src/cl/Reduce.h 3 isolated"));
  project.sh("git checkout -q .");
  project.replace(utils, "cl/Reduce.h", "cl/All.h");
  EXPECT_THAT(since(), ElementsAre("worse"));
  EXPECT_THAT(annotated(), ElementsAre("src/common/Utils.h 4 isolated"));
  EXPECT_THAT(text(), HasSubstr("1 -> 3 files of cl"));
  startBranch();
  project.replace(utils, "cl/All.h", "cl/Add.h");
  EXPECT_THAT(since(), ElementsAre("better"));
}

TEST_F(Base, AnotherTargetIsAnotherLeak) {
  project.replace(utils, "cl/Reduce.h", "cl/Add.h");
  EXPECT_THAT(since(), ElementsAre("new"));
  EXPECT_THAT(check().rows("resolved", "rule file target"),
              ElementsAre("isolated src/common/Utils.h src/cl/Reduce.h"));
}

TEST_F(Base, ALostConditionFailsAndARewordedOneDoesNot) {
  const std::string original = project.read(utils);
  for (const auto& [condition, expected, line] :
       {std::tuple{"#ifdef CL", "same", 0},
        {"#if !( !defined CL )", "same", 0},
        {"#if CL", "better", 0},
        {"#if defined(CL) && !defined(TINY)", "better", 0},
        {"#if defined(CL) || defined(GL)", "worse", 3},
        {"#if 1", "worse", 4}}) {
    project.write(utils, original);
    project.replace(utils, "#if defined(CL)", condition);
    EXPECT_THAT(since(), ElementsAre(expected)) << condition;
    EXPECT_EQ(annotated().size(), line != 0 ? 1 : 0) << condition;
    if (line != 0) {
      EXPECT_THAT(annotated(), ElementsAre(StartsWith(utils + " 3"))) << condition;
    }
  }
  project.write(utils, original);
  project.replace(utils, "#if defined(CL)\n" + leakOfCl + "#endif\n", leakOfCl);
  EXPECT_EQ(check().status, 1);
  EXPECT_THAT(text(),
              HasSubstr("Utils.h:3: error: neon reaches cl: it no longer needs defined(CL)"));
}

TEST_F(Base, AMacroThatCompilesALatentLeakIsToBlame) {
  project.write("src/common/Config.h", "#pragma once\n");
  project.replace(utils, "#if defined(CL)", "#include \"Config.h\"\n#if defined(CL)");
  project.configure("-Isrc");
  startBranch();
  project.append("src/common/Config.h", "#define OTHER\n#define CL 1\n");
  EXPECT_THAT(check().rows("violations", "since compiled"), ElementsAre("worse true"));
  EXPECT_THAT(annotated(), ElementsAre("src/common/Config.h 3 isolated"));
}

TEST_F(Base, RenamesAndMovedLinesAreFollowed) {
  project.sh(
      "mv src/common/Utils.h src/common/Helpers.h && mv src/neon/Conv.cpp src/neon/Conv2d.cpp"
      " && mv src/cl/Reduce.h src/cl/Sum.h && sed -i "
      "s/Utils/Helpers/\\;s/UTILS/HELPERS/\\;s/Reduce/Sum/ src/*/*");
  project.replace("src/common/Helpers.h", "#if defined", "\n// Moved down.\n#  if defined");
  project.configure();
  for (int isCommitted = 0; isCommitted < 2; ++isCommitted, project.commit()) {
    const Result result = check();
    EXPECT_EQ(result.status, 0) << result;
    EXPECT_THAT(result.rows("violations", "file line since"),
                ElementsAre("src/common/Helpers.h 6 same"));
    EXPECT_THAT(result.rows("resolved", "file"), IsEmpty());
    EXPECT_THAT(result.rows("base.added_includes", "file"), IsEmpty());
    EXPECT_THAT(result.rows("diagnostics", "message"), IsEmpty());
  }
}

TEST_F(Base, ALeakThatMovesToAnotherHeaderIsTheSame) {
  project.write("src/common/Gpu.h", "#ifdef CL\n" + leakOfCl + "#endif\n");
  project.replace(utils, "#if defined(CL)\n" + leakOfCl + "#endif\n", "#include \"Gpu.h\"\n");
  EXPECT_THAT(check().rows("violations", "file since"), ElementsAre("src/common/Gpu.h same"));
}

TEST_F(Base, FoldersMayMoveWithTheirRulesAndSearchPaths) {
  project.sh("mkdir src/backends && git mv src/cl src/neon src/common src/backends"
             " && sed -i s,src/,src/backends/, .incmap.yaml");
  project.configure("-Isrc/backends -DCL");
  const Result result = check();
  EXPECT_THAT(result.rows("violations", "since"), ElementsAre("same"));
  EXPECT_THAT(result.rows("diagnostics", "message"), IsEmpty());
}

TEST_F(Base, AFileThatMovesIntoAComponentComesUnderItsRules) {
  project.write("src/common/Tool.cpp", "#include \"cl/Add.h\"\n");
  startBranch();
  project.sh("git mv src/common/Tool.cpp src/neon");
  project.configure();
  EXPECT_THAT(check().rows("violations", "file since"), Contains("src/neon/Tool.cpp new"));
}

TEST_F(Base, ANewHeaderThatShadowsAnotherIsNotAtTheBase) {
  project.write("src/neon/Relu.cpp", "#include <Math.h>\n");
  project.write("src/common/Math.h", "");
  startBranch();
  project.write("src/cl/Math.h", "");
  project.configure("-Isrc/cl -Isrc/common -Isrc -DCL");
  EXPECT_THAT(check().rows("violations", "target since"), Contains("src/cl/Math.h new"));
}

TEST_F(Base, AGeneratedHeaderIsAtTheBaseEvenIfGitDoesNotIgnoreIt) {
  project.replace(utils, "#if defined(CL)", "#include \"Generated.h\"\n#if defined(CL)");
  startBranch();
  project.write("src/Generated.h", "#define CL\n");
  project.configure("-Isrc");
  EXPECT_THAT(check().rows("violations", "since compiled"), ElementsAre("same true"));
}

TEST_F(Base, ListsWhatIsResolvedAndWhichDependenciesChange) {
  project.replace(utils, leakOfCl, "");
  project.append("src/cl/Backend.cpp", useUtils);
  const Result result = check();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("resolved", "from to"), ElementsAre("neon cl"));
  EXPECT_THAT(result.rows("base.added_dependencies", "from to"), ElementsAre("cl common"));
  EXPECT_THAT(result.rows("base.removed_dependencies", "from to"), ElementsAre("common cl"));
  EXPECT_THAT(result.rows("base.removed_includes", "file target"),
              ElementsAre(utils + " src/cl/Reduce.h"));
  EXPECT_THAT(text("markdown"), AllOf(HasSubstr("### Resolved"), HasSubstr("2 -> 0 sources")));
}

TEST_F(Base, WhatTheBranchDidSinceIsNotTheChange) {
  project.sh("git checkout -q main");
  project.replace(utils, leakOfCl, "");
  project.commit();
  project.sh("git checkout -q work");
  EXPECT_THAT(since(), ElementsAre("same"));
}

TEST_F(Base, ACycleIsBlamedOnTheNewSide) {
  project.replace(".incmap.yaml", "independent: [cl, neon]", "acyclic: [common, neon]");
  project.write("src/neon/Api.h", "");
  startBranch();
  project.write("src/common/A.h", "#include \"neon/Api.h\"\n");
  project.append(utils, "#include \"A.h\"\n#include \"neon/Api.h\"\n");
  project.append("src/common/A.h", "#include \"neon/Api.h\"\n");
  EXPECT_THAT(check().rows("violations", "from since"), AllOf(SizeIs(3), Each("common new")));
}

TEST_F(Base, AddingToTheBaselinePassesAndIsCalledOut) {
  project.append("src/neon/Relu.cpp", "#include \"cl/Add.h\"\n");
  EXPECT_EQ(check().status, 1);
  project.run("baseline");
  EXPECT_EQ(check().status, 0);
  EXPECT_THAT(text("markdown"), HasSubstr("adds 2 entries to the baseline"));
  EXPECT_THAT(text("github"), HasSubstr("::warning file=.incmap-baseline.json"));
}

TEST_F(Base, AnEntryThatWasLeftInTheBaselineExcusesNothing) {
  project.run("baseline");
  project.replace(utils, leakOfCl, "// Gone.\n");
  startBranch();
  project.replace(utils, "// Gone.\n", leakOfCl);
  EXPECT_EQ(check().status, 1);
}

TEST_F(Base, WeakerRulesAreCalledOut) {
  project.append(".incmap.yaml", "    except: [{ file: src/common/Utils.h }]\nstale: warning\n");
  EXPECT_THAT(check().rows("diagnostics", "message"),
              UnorderedElementsAre(HasSubstr("new exception, file src/common/Utils.h"),
                                   HasSubstr("stale goes from error to warning")));
}

TEST_F(Base, OnlyNewFilesWithoutAComponentFail) {
  project.append(".incmap.yaml", "unassigned: error\n");
  project.write("src/Old.h", "int old;\n");
  startBranch();
  EXPECT_EQ(check().status, 0);
  project.write("src/New.h", "class Fresh {};\n");
  EXPECT_THAT(annotated(), ElementsAre("src/New.h 1 no-component"));
}

TEST_F(Base, WorksWithoutABuild) {
  project.sh("rm -r build");
  EXPECT_EQ(project.run("check").status, 3);
  EXPECT_EQ(check().status, 0);
  project.append("src/neon/Relu.cpp", useUtils);
  EXPECT_THAT(since(), ElementsAre("worse"));
  EXPECT_EQ(check().status, 3);
}

TEST_F(Base, DocsThatWereStaleBeforeAreNotItsFault) {
  project.doxygen();
  project.append(".incmap.yaml", "docs: [html]\n");
  project.append("src/cl/Add.h", "#include <vector>\n");
  startBranch();
  EXPECT_THAT(check().rows("causes", "file since"), ElementsAre("src/cl/Add.h same"));
  EXPECT_EQ(check().status, 0);

  project.replace("src/cl/All.h", "#include \"Reduce.h\"\n", "");
  EXPECT_THAT(check().rows("causes", "file since"), Contains("src/cl/All.h new"));
  EXPECT_THAT(annotated(), ElementsAre("src/cl/All.h 3 stale-docs"));
  EXPECT_EQ(check().status, 1);

  project.sh("rm -r html && doxygen");
  EXPECT_THAT(check().rows("resolved", "rule file"), ElementsAre("stale-docs src/cl/Add.h"));
  EXPECT_EQ(check().status, 0);
}

TEST_F(Base, SpoilingDocsOnAnotherBranchOnlyWarnsUnlessAskedToFail) {
  project.doxygen();
  project.sh("mv html .. && git add -A && git commit -qm Doxyfile && git branch -f main && git "
             "switch -q --orphan gh-pages"
             " && mv ../html . && git add html && git commit -qm docs && git switch -q work");
  project.append(".incmap.yaml", "docs: [\"gh-pages:html\"]\n");
  project.append("src/cl/Add.h", "#include <vector>\n");
  EXPECT_EQ(check().status, 0) << check();
  EXPECT_THAT(text(), HasSubstr("Add.h:3: warning: include is missing from the docs"));
  project.append(".incmap.yaml", "stale: error\n");
  EXPECT_EQ(check().status, 1);
}

TEST(BaseAndThirdParty, ASourceThatComesToReachItsHeadersIsWorse) {
  const GitProject project(leakyBackends());
  project.write("../sdk/sdk.h", "#include <CL/cl.h>\n");
  project.write("../sdk/CL/cl.h", "");
  project.replace(".incmap.yaml", "rules:\n",
                  "  opencl: { headers: [\"CL/**\"] }\nrules:\n"
                  "  - { name: no-opencl, forbid: { from: [neon], to: [opencl] } }\n");
  project.replace(utils, "cl/Reduce.h", "sdk.h");
  project.configure("-Isrc -DCL -I../sdk");
  project.commit();
  EXPECT_THAT(project.json("check --base main").rows("violations", "to since"),
              ElementsAre("opencl same"));
  project.append("src/neon/Relu.cpp", "#include \"common/Utils.h\"\n");
  const Result result = project.json("check --base main");
  EXPECT_THAT(result.rows("violations", "to since edits.0.file"),
              ElementsAre("opencl worse src/neon/Relu.cpp"));
  EXPECT_EQ(result.status, 1);
}

} // namespace
} // namespace incmap::test
