// Which chains count, and as what.
#include "harness/MemoryProject.h"

namespace incmap::test {
namespace {

Rows violationsOf(const MemoryProject& project, const std::string& fields) {
  return project.json("check").rows("violations", fields);
}

TEST(IgnoredSources, StillCompileAHeaderOnlyLibrary) {
  MemoryProject project{{{".incmap.yaml", configWith("independent: [a, b]", "ignore: [tests]\n")},
                         {"tests/t.cpp", "#include \"a/a.h\"\n" + leakOfB},
                         {"a/a.cpp", "#include \"a/a.h\"\n"},
                         {"a/a.h", leakOfB},
                         {"b/b.h", ""}},
                        {"g++ -I. -c tests/t.cpp"}};
  EXPECT_THAT(violationsOf(project, "file compiled sources"),
              ElementsAre("a/a.h true [tests/t.cpp]"));
  project.commands.emplace_back("g++ -I. -c a/a.cpp");
  EXPECT_THAT(violationsOf(project, "sources"), ElementsAre("[a/a.cpp]"));
  EXPECT_THAT(project.json("audit").rows("cuts.0.directives", "sources frees"), ElementsAre("1 1"));
}

TEST(LatentChains, TakeOnlyTheirOwnVariantOfADirective) {
  for (const char* line : {"#include TABLE\n", "#include <table.def>\n"}) {
    const MemoryProject project{
        {{".incmap.yaml", configWith()},
         {"shared.inc", line},
         {"a/a.cpp", "#define TABLE \"a/table.def\"\n#include \"shared.inc\"\n"},
         {"b/b.cpp", "#define TABLE \"b/table.def\"\n#include \"shared.inc\"\n"},
         {"a/table.def", "#ifdef X\n" + leakOfB + "#endif\n"},
         {"b/table.def", ""},
         {"b/b.h", ""}},
        {"g++ -I. -Ia -c a/a.cpp", "g++ -I. -Ib -c b/b.cpp"}};
    EXPECT_THAT(violationsOf(project, "file target"), ElementsAre("a/table.def b/b.h")) << line;
  }
}

TEST(LatentChains, PreferTheNearerNamesakeToAnUnrelatedSearchPath) {
  MemoryProject project{{{".incmap.yaml", configWith()},
                         {"a/sub/a.cpp", "#include \"core.h\"\n"},
                         {"b/b.cpp", "#include <core.h>\n"},
                         {"b/core.h", ""}},
                        {"g++ -Ib -c b/b.cpp"}};
  EXPECT_THAT(violationsOf(project, "target"), ElementsAre("b/core.h"));
  project.files["a/include/core.h"] = "";
  EXPECT_THAT(violationsOf(project, "target"), IsEmpty());
}

TEST(LatentChains, TakeAFileThatIncludesItsOwnNameForAWrapperOfTheOneOnTheSearchPath) {
  const MemoryProject project{{{".incmap.yaml", configWith()},
                               {"a/util/core.h", "#include <core.h>\n"},
                               {"a/fuzz/core.h", ""},
                               {"b/b.cpp", "#include <core.h>\n"},
                               {"b/core.h", ""}},
                              {"g++ -Ib -c b/b.cpp"}};
  EXPECT_THAT(violationsOf(project, "target"), ElementsAre("b/core.h"));
}

TEST(LatentChains, WithoutAConditionAreUnbuilt) {
  MemoryProject project{{{"a/a.cpp", "#ifdef X\n#include \"s.h\"\n" + leakOfB + "#endif\n"},
                         {"a/unbuilt.cpp", "#include \"t.h\"\n"},
                         {"t.h", "#include \"s.h\"\n"},
                         {"s.h", leakOfB},
                         {"b/b.h", ""}},
                        {"g++ -I. -c a/a.cpp"}};
  for (const auto& [config, wanted] : std::map<std::string, Rows>{
           {configWith(), {"a/a.cpp warning", "s.h error"}},
           {configWith("independent: [a, b]", "latent: note\n"), {"a/a.cpp note", "s.h note"}},
           {configWith("independent: [a, b]", "unbuilt: error\n"),
            {"a/a.cpp warning", "s.h error"}},
           {configWith("independent: [a, b], unbuilt: ignore", "unbuilt: error\n"),
            {"a/a.cpp warning"}}}) {
    project.files[".incmap.yaml"] = config;
    EXPECT_EQ(violationsOf(project, "file severity"), wanted) << config;
  }
}

TEST(Conditions, LeaveOutAGuardThatHasIncludesOutsideIt) {
  for (const auto& [macro, condition] :
       Files{{"SHARED_H", "defined(X)"}, {"NOMINMAX", "!defined(NOMINMAX) && defined(X)"}}) {
    std::string header = "#include \"config.h\"\n#ifndef ";
    header += macro + "\n#define ";
    header += macro + "\n#ifdef X\n#include \"b/b.h\"\n#endif\n#endif\n";
    for (const std::string flag : {"-DX", "-DY"}) {
      const MemoryProject project{{{".incmap.yaml", configWith()},
                                   {"a/a.cpp", "#include \"shared.h\"\n"},
                                   {"shared.h", header},
                                   {"config.h", ""},
                                   {"b/b.h", ""}},
                                  {"g++ -I. " + flag + " -c a/a.cpp"}};
      EXPECT_THAT(violationsOf(project, "condition"), ElementsAre(condition));
    }
  }
}

TEST(ExternalRules, TakeBracketsAndFollowChainsIfAsked) {
  MemoryProject project{{{"a/a.cpp", leakOfB}, {"b/b.h", "#include <CL/cl.h>\n"}},
                        {"g++ -I. -c a/a.cpp"}};
  for (const auto& [rule, wanted] : std::map<std::string, Rows>{
           {"external: { headers: <CL/cl.h>, only: a }", {"b b/b.h"}},
           {"external: { headers: CL/**, from: a }", {}},
           {"external: { headers: CL/**, from: a }, direct: false", {"a b/b.h"}},
           {"external: { headers: CL/**, only: b }, direct: false", {"a b/b.h"}}}) {
    project.files[".incmap.yaml"] = configWith(rule);
    EXPECT_EQ(violationsOf(project, "from file"), wanted) << rule;
  }
}

} // namespace
} // namespace incmap::test
