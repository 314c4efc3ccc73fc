#include "harness/Project.h"

namespace incmap::test {
namespace {

class Sample : public testing::Test {
protected:
  Sample() { project.copySample(); }

  Project project;
};

TEST_F(Sample, ItsGraphsAreFreshAndItsLeakIsLatentUntilCompiled) {
  const Result cpu = project.json("check");
  EXPECT_EQ(cpu.status, 0);
  EXPECT_THAT(cpu.rows("graphs", "verdict"), AllOf(SizeIs(18), Each("fresh")));
  EXPECT_THAT(cpu.rows("violations", "from to compiled documented"),
              ElementsAre("simd gpu false true"));
  EXPECT_EQ(project.run("check -p commands/gpu").status, 1);
}

TEST_F(Sample, ACheckLeavesEveryFolderUnchanged) {
  project.shell("cmake -B build -DTINYNN_GPU=ON && doxygen docs/Doxyfile");
  project.run("baseline");
  const auto before = project.snapshot();
  for (const char* command : {"check", "check --full-preprocess", "audit", "check --format html"})
    EXPECT_EQ(project.run(command + std::string(" -p build --docs build/html")).status, 0)
        << command;
  EXPECT_EQ(project.snapshot(), before);
}

TEST_F(Sample, AllIsWellInOneLine) {
  project.shell("rm .incmap.yaml");
  EXPECT_EQ(project.run("check --docs docs/graphs").out,
            "18 graphs: 18 fresh. Checked docs (docs/Doxyfile, run from the root).\n");
}

TEST_F(Sample, RulesWithoutABuildAreNotPassedIfAChainIsWritten) {
  project.shell("sed -i /^build/d .incmap.yaml");
  EXPECT_EQ(project.run("check").status, 3);
}

TEST_F(Sample, OutputIsTheSameAtAnyThreadCount) {
  for (const auto& [command, status] : {std::pair{"check", 1}, {"audit", 1}, {"graph", 0}}) {
    const std::string arguments = command + std::string(" --no-cache -p commands/gpu -j");
    const Result alone = project.json(arguments + "1");
    EXPECT_EQ(alone.status, status) << alone;
    EXPECT_EQ(project.json(arguments + "8").out, alone.out);
  }
}

TEST_F(Sample, OptionsMayComeFirstEvenIfAValueNamesACommand) {
  project.shell("mv docs/graphs manual");
  const Result result = project.run("--no-cache --docs manual check");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("18 fresh"));
}

TEST_F(Sample, GraphSelectsAroundAFileOrByComponent) {
  EXPECT_THAT(project.json("graph SimdBackend.cpp --depth 1").rows("edges", "spelling"),
              ElementsAre("SimdBackend.hpp", "common/Reduce.hpp", "numeric"));
  EXPECT_THAT(project.json("graph SimdBackend.cpp").rows("edges", "file"),
              Not(Contains("src/backends/gpu/GpuKernels.hpp")));
  EXPECT_THAT(project.json("graph Reduce.hpp --reverse").rows("edges", "file"),
              ElementsAre("src/backends/gpu/GpuBackend.cpp", "src/backends/simd/SimdBackend.cpp"));
  EXPECT_EQ(project.run("graph --components --format mermaid").out,
            "flowchart LR\n  n0[\"common\"]\n  n1[\"gpu\"]\n  n2[\"reference\"]\n  n3[\"simd\"]\n"
            "  n0 -.->|1| n1\n  n1 -.->|1| n0\n  n3 -->|1| n0\n  linkStyle 0 "
            "stroke:red,stroke-width:3px\n");
}

TEST(CommandLine, WrongUsageIsStatus2WithTheFix) {
  const Project project;
  EXPECT_TRUE(refused(project.run(""), {"no command"}));
  EXPECT_TRUE(refused(project.run("chek"), {"did you mean 'check'"}));
  EXPECT_TRUE(refused(project.run("check --doc x"), {"did you mean '--docs'"}));
  EXPECT_TRUE(refused(project.run("show x --format sarif"), {"--format"}));
  EXPECT_TRUE(refused(project.run("why one"), {"incmap why --help"}));
  EXPECT_TRUE(refused(project.run("scan"), {"-o"}));
  EXPECT_TRUE(refused(project.run("audit"), {"no rules"}));
}

TEST(CommandLine, AFailureIsStillOneJsonObject) {
  const Result result = Project().json("check --docs absent");
  EXPECT_EQ(result.value("schema"), "1");
  EXPECT_THAT(result.rows("graphs", "path"), IsEmpty());
  EXPECT_THAT(result.rows("diagnostics", "severity file"), ElementsAre("error absent"));
}

TEST(CommandLine, HelpAndVersion) {
  const Project project;
  for (const char* command :
       {"", "check ", "audit ", "why ", "graph ", "show ", "diff ", "scan ", "init ", "baseline "})
    EXPECT_THAT(project.run(command + std::string("--help")).out,
                HasSubstr("Examples:\n  incmap "));
  EXPECT_THAT(project.run("--version").out,
              AllOf(StartsWith("incmap 0."), HasSubstr("clang version")));
}

} // namespace
} // namespace incmap::test
