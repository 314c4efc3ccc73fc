#include "harness/Project.h"

#include "support/Text.h"

namespace incmap::test {
namespace {

TEST(Config, FaultsAreRefusedWithTheirLineAndTheFix) {
  const Project project;
  const std::string components = "components:\n  neon: { files: [neon] }\n  cl: { files: [cl] }\n";
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"", "is empty"},
           {"version: 3\nfuture: 1\n", ":1: error: version '3'"},
           {"version: 1\nrulez: []\n", ":2: error: unknown key 'rulez'; did you mean 'rules'?"},
           {components + "rules:\n  - independent:\n    - cl\n    - noen\n",
            ":7: error: unknown component 'noen'; did you mean 'neon'?"},
           {components + "rules:\n  - independent: [cl]\n", "at least two"},
           {components + "rules:\n  - name: x\n", "exactly one of"},
           {components + "rules:\n  - forbid: { from: [cl] }\n", "'to' is missing"},
           {components + "rules:\n  - { acyclic: true, severity: eror }\n",
            "did you mean 'error'?"},
           {components + "rules:\n  - { acyclic: true, except: [{ reason: x }] }\n",
            "cover everything"},
           {components + "  cl: { files: [x] }\n", ":4: error: 'cl' is given twice"},
           {"ignore: [*.h]\n", "quote"},
           {"build: [a\n", "not valid YAML"},
           {"docs: a\n---\ndocs: b\n", "first YAML document"},
           {"docs: " + std::string(1000, '[') + "\n", "nested deeper"}}) {
    project.write(".incmap.yaml", text);
    EXPECT_TRUE(refused(project.run("check"), {".incmap.yaml", message})) << text;
  }
  EXPECT_TRUE(refused(project.run("check --config absent.yaml"), {"absent.yaml"}));
}

TEST(Config, APatternThatMatchesNothingIsAWarning) {
  const Project project;
  project.copySample();
  project.shell(
      R"(sed -i 's,^components:,&\n  typo: { files: [scr/**] }\n  later: { files: [x/**]\, optional: true },' .incmap.yaml)");
  const Result result = project.json("check");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("diagnostics", "severity file line"),
              ElementsAre("warning .incmap.yaml 7"));
}

TEST(Config, RulesThatCoverNoFileAreNoPass) {
  const Project project({{"a.cpp", ""},
                         {".incmap.yaml", "components: { x: { files: [x] }, y: { files: [y] } "
                                          "}\nrules: [{ independent: [x, y] }]\n"}});
  project.commands({"g++ a.cpp"});
  EXPECT_TRUE(refused(project.run("check"), {"check nothing"}));
}

TEST(Config, PathsStartAtTheRootFromAnyFolderAndInAnyEncoding) {
  Project project;
  project.copySample();
  const std::string clean = project.json("check").out;
  for (const char* file : {".incmap.yaml", "docs/Doxyfile", "commands/cpu/compile_commands.json"})
    project.shell(
        replaceAll("sed 's/$/\\r/' FILE | iconv -t UTF-16 > x && mv x FILE", "FILE", file));
  project.workingFolder += "/src/core";
  EXPECT_EQ(project.json("check").out, clean);
}

TEST(Config, Latin1InACommentChangesNothingAndInAValueIsNamed) {
  const Project project;
  project.copySample();
  const std::string clean = project.json("check").out;
  for (const char* file : {".incmap.yaml", "docs/Doxyfile"})
    project.append(file, "# Andr\xE9\n");
  EXPECT_EQ(project.json("check").out, clean);
  project.write(".incmap.yaml", "flags: { add: [-DAndr\xE9] }\n" + project.read(".incmap.yaml"));
  const Result result = project.json("check");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("diagnostics", "line message"),
              Contains(StartsWith("1 this line is not UTF-8")));
}

TEST(Config, TheArmNnSettingsLetDynamicUseReference) {
  const Project project(
      {{"src/backends/dynamic/d.cpp", "#include <reference/r.h>\n#include <cl/c.h>\n"},
       {"src/backends/reference/r.h", ""},
       {"src/backends/cl/c.h", ""},
       {"src/backends/cl/test/t.cpp", "#include <reference/r.h>\n"}});
  project.commands({"g++ -Isrc/backends src/backends/dynamic/d.cpp",
                    "g++ -Isrc/backends src/backends/cl/test/t.cpp"});
  EXPECT_THAT(project.json("audit --config " SAMPLES_DIR "/armnn/.incmap.yaml")
                  .rows("violations", "from to"),
              ElementsAre("dynamic cl"));
}

TEST(Init, FindsTheProjectAndNeverOverwrites) {
  const Project project;
  project.copySample();
  project.shell("rm .incmap.yaml && doxygen docs/Doxyfile");
  ASSERT_EQ(project.run("init").status, 0);
  const std::string written = project.read(".incmap.yaml");
  EXPECT_THAT(written,
              AllOf(HasSubstr(R"(build: ["commands/cpu", "commands/gpu"])"),
                    HasSubstr(R"(docs: ["build/html"])"), HasSubstr(R"(doxyfile: "docs/Doxyfile")"),
                    HasSubstr("independent: [backends]")));
  EXPECT_THAT(project.json("check").rows("violations", "from to"),
              ElementsAre("simd gpu", "common gpu"));
  EXPECT_TRUE(refused(project.run("init"), {"never overwrites"}));
  EXPECT_EQ(project.read(".incmap.yaml"), written);
}

} // namespace
} // namespace incmap::test
