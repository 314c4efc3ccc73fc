// Components that are third-party headers.
#include "harness/MemoryProject.h"
#include "harness/Project.h"

namespace incmap::test {
namespace {

std::string configFor(const std::string& headers = "CL/**",
                      const std::string& rule = "forbid: { from: a, to: cl }",
                      const std::string& top = "") {
  return configWith(rule, top, "  cl: { headers: [\"" + headers + "\"] }\n");
}

/// a reaches OpenCL through a shared header, and then two of an SDK.
class ThirdParty : public testing::Test {
protected:
  Rows violations(const std::string& fields = "file line compiled") const {
    return project.json("check").rows("violations", fields);
  }

  MemoryProject project{{{".incmap.yaml", configFor()},
                         {"a/a.cpp", "#include \"s.h\"\n"},
                         {"s.h", "#include <sdk/plain.h>\n#include <sdk/tensor.h>\n"},
                         {"b/b.h", ""},
                         {"/opt/sdk/plain.h", ""},
                         {"/opt/sdk/tensor.h", "#include \"device.h\"\n"},
                         {"/opt/sdk/device.h", "#ifndef NO_CL\n#include <CL/cl.h>\n#endif\n"},
                         {"/opt/CL/cl.h", ""}},
                        {"g++ -I. -isystem /opt -c a/a.cpp"}};
};

TEST_F(ThirdParty, IsReachedThroughAnSdkAndBlamedOnTheProjectsLastInclude) {
  const Result result = project.json("audit");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.rows("violations", "to file line target sources"),
              ElementsAre("cl s.h 2 /opt/sdk/tensor.h [a/a.cpp]"));
  EXPECT_THAT(result.rows("violations.0.chain", "target"),
              ElementsAre("s.h", "/opt/sdk/tensor.h", "/opt/sdk/device.h", "/opt/CL/cl.h"));
  EXPECT_THAT(result.rows("cuts.0.directives", "file line"), ElementsAre("s.h 2"));
  EXPECT_THAT(project.run("why a cl").out, HasSubstr("/opt/sdk/device.h:2: includes CL/cl.h"));
  EXPECT_THAT(project.run("why a cl --trust /opt").out,
              HasSubstr("/opt/sdk/device.h:2: #include <CL/cl.h>"));
}

TEST_F(ThirdParty, EachWayOutOfTheProjectIsAViolationAndNeedsACut) {
  project.files["a/a.cpp"] += "#include <sdk/device.h>\n";
  EXPECT_THAT(violations(), ElementsAre("a/a.cpp 2 true", "s.h 2 true"));
  EXPECT_THAT(project.json("audit").rows("cuts.0.directives", "file"),
              ElementsAre("a/a.cpp", "s.h"));
}

TEST_F(ThirdParty, MatchesBySpellingOrByPath) {
  for (const char* pattern : {"<CL/cl.h>", "CL", "/opt/CL/**", "../opt/CL/*.h", "**/cl.h"}) {
    project.files[".incmap.yaml"] = configFor(pattern);
    const Result result = project.json("check");
    EXPECT_THAT(result.rows("violations", "file"), ElementsAre("s.h")) << pattern;
    EXPECT_THAT(result.rows("diagnostics", "message"), Not(Contains(HasSubstr("takes no"))))
        << pattern;
  }
}

TEST_F(ThirdParty, NeedNotBeInstalled) {
  project.files.erase("/opt/CL/cl.h");
  EXPECT_THAT(violations(), ElementsAre("s.h 2 true"));
  EXPECT_THAT(project.run("why a cl --trust /opt").out, HasSubstr("CL/cl.h (not found)"));
}

TEST_F(ThirdParty, MayBeCopiedIntoTheProjectAndIgnored) {
  project.files[".incmap.yaml"] = configFor("CL/**", "allow: { a: b }", "ignore: [CL]\n");
  project.files["CL/cl.h"] = "";
  EXPECT_THAT(violations("to chain.3.target"), ElementsAre("cl CL/cl.h"));
}

TEST_F(ThirdParty, AChainThatTheSdkSwitchesOffIsLatentOrImpossible) {
  project.commands = {"g++ -I. -DNO_CL -isystem /opt -c a/a.cpp"};
  EXPECT_THAT(violations("file compiled witness"), ElementsAre("s.h false [-U***]"));
  EXPECT_THAT(project.json("check --trust /opt").rows("violations", "witness"),
              ElementsAre("[-UNO_CL]"));
  project.files["a/a.cpp"].insert(0, "#define NO_CL\n");
  EXPECT_THAT(violations(), IsEmpty());
}

TEST_F(ThirdParty, AMissingHeaderOnTheWayIsAGap) {
  project.files.erase("/opt/sdk/tensor.h");
  const Result result = project.json("check");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.rows("unchecked", "kind files"),
              Contains("unresolved-include [sdk/tensor.h]"));
  project.files[".incmap.yaml"] =
      configFor("CL/**", "forbid: { from: a, to: cl }, except: [{ target: sdk/tensor.h }]");
  const Result excused = project.json("check");
  EXPECT_EQ(excused.status, 0);
  EXPECT_THAT(excused.rows("diagnostics", "message"), Not(Contains(HasSubstr("excuses nothing"))));
}

TEST_F(ThirdParty, ChangesNeitherTheGraphNorExternalRules) {
  const std::string rule = "external: { headers: CL/**, only: b }, direct: false";
  project.files[".incmap.yaml"] = configWith(rule);
  const std::string graph = project.json("graph").out;
  project.files[".incmap.yaml"] = configFor("CL/**", rule);
  EXPECT_EQ(project.json("graph").out, graph);
  EXPECT_THAT(violations(), IsEmpty());
}

TEST_F(ThirdParty, SettingsThatDoNothingAreNamed) {
  project.files[".incmap.yaml"] = configFor("LC/**");
  EXPECT_THAT(project.run("check").out, HasSubstr("'LC/**' of component cl takes no header"));
  project.files[".incmap.yaml"] = configFor("CL/**", "forbid: { from: cl, to: a }");
  EXPECT_THAT(project.json("check").rows("unchecked", "reason"),
              Contains(HasSubstr("no rule starts from third-party headers")));
  project.files[".incmap.yaml"] = "components: { cl: { headers: CL, files: a } }\n";
  EXPECT_TRUE(
      refused(project.run("check"), {"either files and names, or folders, or stems, or headers"}));
}

/// With the real standard library, and an SDK beside the root.
class ThirdPartyOnDisk : public testing::Test {
protected:
  ThirdPartyOnDisk() {
    project.write("../sdk/tensor.h", "#include <CL/cl.h>\n");
    project.write("../sdk/CL/cl.h", "");
    project.commands({"g++ -I../sdk -c a/a.cpp", "g++ -I../sdk -c b/b.cpp"});
  }

  Project project{{{".incmap.yaml", configFor()},
                   {"a/a.cpp", "#include <iostream>\n#include <tensor.h>\n#include <cassert>\n"},
                   {"b/b.cpp", "#include <cstdlib>\n#include <regex>\n"}}};
};

TEST_F(ThirdPartyOnDisk, BothScansSaveTheSameGraph) {
  ASSERT_EQ(project.run("scan -o fast.graph").status, 0);
  ASSERT_EQ(project.run("scan --full-preprocess -o full.graph").status, 0);
  EXPECT_EQ(project.read("fast.graph"), project.read("full.graph"));
  EXPECT_EQ(project.json("check --graph fast.graph").out, project.json("check").out);
}

TEST_F(ThirdPartyOnDisk, TheCacheHidesNoChange) {
  project.write(".incmap.yaml", configWith());
  EXPECT_EQ(project.run("check").status, 0);
  project.write(".incmap.yaml", configFor());
  for (const char* run : {"cold", "warm"})
    EXPECT_EQ(project.run("check").status, 1) << run;
  project.write("../sdk/tensor.h", "");
  EXPECT_EQ(project.run("check").status, 0);
}

TEST_F(ThirdPartyOnDisk, AGraphThatWasSavedWithoutItIsAGap) {
  ASSERT_EQ(project.run("scan --shard 1/2 -o new.graph").status, 0);
  project.write(".incmap.yaml", configWith());
  ASSERT_EQ(project.run("scan -o old.graph").status, 0);
  project.write(".incmap.yaml", configFor());
  const Result result = project.json("check --graph old.graph");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.rows("violations", "file"), IsEmpty());
  EXPECT_THAT(result.rows("unchecked", "kind"), Contains("saved-graph"));
  EXPECT_EQ(project.run("why a cl --graph old.graph").status, 3);
  EXPECT_THAT(project.run("check --graph new.graph --graph old.graph").out,
              HasSubstr("lacks the includes of headers outside the root"));
}

TEST_F(ThirdPartyOnDisk, ABaselineHoldsNoPathOfThisMachine) {
  ASSERT_EQ(project.run("baseline").status, 0);
  EXPECT_THAT(project.read(".incmap-baseline.json"),
              HasSubstr(R"("file": "a/a.cpp", "target": "tensor.h")"));
  EXPECT_EQ(project.run("check").status, 0);
}

} // namespace
} // namespace incmap::test
