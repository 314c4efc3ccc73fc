// What check says that a change costs, and the `budget` rule, on real repositories.
#include "harness/GitProject.h"

#include "support/Text.h"

namespace incmap::test {
namespace {

class Budget : public testing::Test {
protected:
  void SetUp() override {
    project.write("../sdk/big.h", "#include <part.h>\n" + std::string(982, ' '));
    project.write("../sdk/part.h", std::string(9000, ' '));
    project.configure("-ffreestanding -isystem ../sdk");
    project.commit();
  }

  Result check(const std::string& options = "--base main") const {
    return project.json("check " + options);
  }

  const std::string useBig = "#include <big.h>\n";
  /// The input is 10,085 bytes, and only c.cpp reads big.h.
  GitProject project{{{".incmap.yaml", "rules:\n  - budget: { growth: 2.5% }\n"},
                      {"src/hub.h", "// The hub.\n"},
                      {"src/a.cpp", "#include \"hub.h\"\n"},
                      {"src/b.cpp", "#include \"hub.h\"\n"},
                      {"src/c.cpp", "#include <big.h>\n// Heavy.\n"}}};
};

TEST_F(Budget, FailsOnTheLineThatAddsMost) {
  project.append("src/hub.h", useBig);
  const Result result = check();
  EXPECT_EQ(result.status, 1) << result;
  EXPECT_EQ(result.value("cost.before"), "10085");
  EXPECT_EQ(result.value("cost.after"), "30119");
  EXPECT_THAT(result.rows("cost.includes", "file line bytes"), ElementsAre("src/hub.h 2 20000"));
  EXPECT_THAT(result.rows("violations", "rule file line since"),
              ElementsAre("budget src/hub.h 2 new"));
  EXPECT_THAT(result.rows("violations.0.chain", "file line"),
              ElementsAre("src/a.cpp 1", "src/hub.h 2"));
  EXPECT_THAT(project.run("check --base main --blame").out,
              HasSubstr("input grows by 20.0 kB (198.7%), most through src/hub.h:2."));
  for (const std::string format :
       {"text", "markdown", "sarif", "gitlab", "github", "junit", "html"})
    EXPECT_THAT(project.run("check --base main --format " + format).out,
                HasSubstr("this line adds 20.0 kB"))
        << format;
  EXPECT_EQ(check("").status, 0) << "There is no change to weigh.";
}

TEST_F(Budget, PassesWhatTheChangeSavesElsewhere) {
  project.append("src/a.cpp", useBig);
  project.replace("src/c.cpp", useBig, "");
  const Result result = check();
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.rows("cost.includes", "file line bytes"),
              ElementsAre("src/a.cpp 2 10000", "src/c.cpp 1 -10000"));
}

TEST_F(Budget, CountsAFilesOwnTextInEachUnit) {
  project.append("src/hub.h", std::string(126, ' '));
  EXPECT_EQ(check().status, 0) << check();
  project.append("src/hub.h", " ");
  EXPECT_THAT(check().rows("violations", "file line"), ElementsAre("src/hub.h null"));
  EXPECT_THAT(project.run("check --base main").out,
              AllOf(HasSubstr("this file adds 254 B"), Not(HasSubstr("forced"))));
}

TEST_F(Budget, WeighsOnlyWhatIsStaged) {
  project.append("src/a.cpp", useBig);
  project.sh("git add -A");
  project.append("src/b.cpp", useBig);
  EXPECT_EQ(check("--staged").value("cost.after"), "20102");
}

TEST_F(Budget, WeighsABaseThatHasItsOwnGraph) {
  ASSERT_EQ(project.run("scan -o ../base.graph").status, 0);
  project.append("src/a.cpp", useBig);
  EXPECT_EQ(check("--base main --base-graph ../base.graph").value("cost.before"), "10085");
}

TEST_F(Budget, IsNotCheckedWithoutABuild) {
  project.sh("rm -r build");
  EXPECT_EQ(check().status, 3) << check();
}

TEST_F(Budget, WarnsWhenTheChangeRaisesIt) {
  project.replace(".incmap.yaml", "2.5%", "2%");
  EXPECT_EQ(check().value("base.weakenings"), "[]");
  project.replace(".incmap.yaml", "2%", "3%");
  EXPECT_THAT(check().value("base.weakenings"), HasSubstr("over 2.5% is no longer an error"));
}

TEST_F(Budget, TakesOnlyAPercentage) {
  for (const std::string rule : {"2%", "{ growth: 2 }", "{ growth: -1% }", "{ growth: nan% }", "{}",
                                 "{ growth: 2% }\n    direct: true"}) {
    project.write(".incmap.yaml", "rules:\n  - budget: " + rule + "\n");
    EXPECT_EQ(check("").status, 2) << rule;
  }
}

/// The one scan of a change also keeps the system's includes, which the rules must not notice.
TEST_F(Budget, LeavesTheRulesTheGraphOfAPlainCheck) {
  project.write("../sdk/part.h", "#include <hook.h>\n#include <iso646.h>\n");
  project.write("src/hooks/hook.h", "");
  project.configure("-isystem ../sdk -Isrc/hooks");
  for (const std::string thirdParty : {"", "  iso: { headers: [iso646.h] }\n"}) {
    project.write(".incmap.yaml",
                  "components:\n  app: { files: [src/*.cpp] }\n  hooks: { files: [src/hooks] }\n" +
                      thirdParty +
                      "rules:\n  - forbid: { from: app, to: \"*\" }\n"
                      "  - external: { headers: [stdc-predef.h, iso646.h], from: app }\n"
                      "    direct: false\n");
    const Rows plain = check("").rows("violations", "rule to file line target");
    EXPECT_THAT(plain, Contains(HasSubstr("hook.h")));
    EXPECT_EQ(check().rows("violations", "rule to file line target"), plain);
  }
}

} // namespace
} // namespace incmap::test
