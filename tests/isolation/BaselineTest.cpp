#include "harness/MemoryProject.h"
#include "harness/Project.h"

namespace incmap::test {
namespace {

/// Each build forces a generated header that includes b.
class GeneratedLeak : public testing::Test {
protected:
  void configure(const std::string& folder) const {
    project.write(folder + "/pch.h", "#include \"b/b.h\"\n");
    project.commands({"g++ -I. -include " + folder + "/pch.h -c a/a.cpp"}, folder);
  }

  Project project{{{".incmap.yaml", configWith()}, {"a/a.cpp", ""}, {"b/b.h", ""}}};
};

TEST_F(GeneratedLeak, IsAcceptedInAnyBuildFolder) {
  configure("build");
  project.run("baseline -p build");
  for (const std::string folder : {"out/ci", "../beside"}) {
    configure(folder);
    const Result result = project.json("check -p " + folder);
    EXPECT_THAT(result.rows("violations", "baselined"), ElementsAre("true")) << folder;
    EXPECT_THAT(result.rows("fixed", "file"), IsEmpty());
  }
}

TEST_F(GeneratedLeak, TheFirstReleasesKeyStillHoldsAndIsRewritten) {
  configure("build");
  project.shell("cp '" FIXTURES_DIR "/release-1/build-baseline.json' .incmap-baseline.json");
  const Result result = project.json("check -p build");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("fixed", "file"), IsEmpty());
  EXPECT_THAT(project.run("baseline -p build").out, HasSubstr("1 finding: 0 added, 0 dropped"));
  EXPECT_THAT(project.read(".incmap-baseline.json"), HasSubstr(R"("file": "<build>/pch.h")"));
}

TEST_F(GeneratedLeak, IsShownOnAFileThatTheRepositoryHolds) {
  const auto places = [&](const std::string& build) {
    return project.run("check --format sarif -p " + build)
        .rows("runs.0.results", "locations.0.physicalLocation.artifactLocation.uri");
  };
  project.shell("git init -q");
  configure("build");
  EXPECT_THAT(places("build"), ElementsAre("a/a.cpp"));
  project.write("gen/deep/pch.h", "#include \"b/b.h\"\n");
  project.commands({"g++ -I. -include gen/deep/pch.h -c a/a.cpp"});
  for (const auto& [lines, place] : Files{{"", "gen/deep/pch.h"},
                                          {"/gen/\n", "a/a.cpp"},
                                          {"gen/*/*.h\n", "a/a.cpp"},
                                          {"*.h\n!pch.h\n", "gen/deep/pch.h"}}) {
    project.write(".gitignore", lines);
    EXPECT_THAT(places("."), ElementsAre(place)) << lines;
  }
  project.write(".gitignore", "gen\n");
  project.shell("git add -f gen");
  EXPECT_THAT(places("."), ElementsAre("gen/deep/pch.h"));
}

MemoryProject acceptedLeak(const std::string& config, const std::string& source) {
  return {{{".incmap.yaml", config},
           {".incmap-baseline.json", R"({"format": "incmap-baseline", "version": 1, "causes": [],
 "violations": [{"file": "a/a.cpp", "target": "c/c.h", "rule": "r", "from": "a", "to": "c"}]})"},
           {"a/a.cpp", source},
           {"b/b.h", ""}},
          {"clang++ -I. -c a/a.cpp"}};
}

TEST(FixedEntries, AreNotThoseThatOnlyThisRunCannotSee) {
  const std::string rule = "independent: [a, b, c], latent: ignore";
  MemoryProject project =
      acceptedLeak(configWith(rule, "", "  c: { files: [c], optional: true }\n"),
                   "#ifdef X\n#include \"c/c.h\"\n#endif\n");
  EXPECT_THAT(project.json("check").rows("fixed", "file"), IsEmpty()) << "c is absent";
  project.files["c/c.h"] = "";
  EXPECT_THAT(project.json("check").rows("fixed", "file"), IsEmpty()) << "the chain is latent";
  project.files["a/a.cpp"] = "#ifdef X\n#include <c.h>\n#endif\n";
  EXPECT_THAT(project.json("check").rows("fixed", "file"), IsEmpty()) << "another build has -Ic";
  project.files["a/a.cpp"] = "";
  EXPECT_THAT(project.json("check").rows("fixed", "file"), ElementsAre("a/a.cpp"));
}

TEST(FixedEntries, HaveTheSeverityThatIsSet) {
  for (const auto& [setting, lead] : Files{{"error", "error: this entry"},
                                           {"warning", "warning: this entry"},
                                           {"note", "note: 1 entry"},
                                           {"ignore", "note: left out"}}) {
    const Result result =
        acceptedLeak(configWith("independent: [a, b]", "fixed: " + setting + "\n"), "")
            .run("check");
    EXPECT_EQ(result.status, setting == "error" ? 1 : 0);
    EXPECT_THAT(result.out, StartsWith("incmap: " + lead));
  }
}

TEST(UnassignedFiles, CanBeAccepted) {
  const Project project({{".incmap.yaml", configWith("independent: [a, b]", "unassigned: error\n")},
                         {"a/a.cpp", ""},
                         {"b/b.h", ""},
                         {"old.h", ""}});
  project.commands({"g++ -c a/a.cpp"}, "build");
  project.run("baseline");
  project.write("build/generated.h", "");
  EXPECT_EQ(project.run("check").status, 0);
  project.write("new.h", "");
  EXPECT_THAT(project.run("check").out, StartsWith("new.h: error: this file is in no component"));
}

} // namespace
} // namespace incmap::test
