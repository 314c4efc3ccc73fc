// --blame, on real repositories.
#include "harness/GitProject.h"

#include "support/Text.h"

#include <random>

namespace incmap::test {
namespace {

class Blame : public testing::Test {
protected:
  void SetUp() override {
    project.replace(utils, leakOfCl, "// Here.\n");
    project.configure();
    first = project.commit();
  }

  void otherWork(int commits = 3) const {
    project.sh(fmt::format(
        "for n in $(seq {}); do echo 'int more;' >>src/neon/Relu.cpp; git commit -qam work; done",
        commits));
  }
  std::string addLeak() const {
    project.replace(utils, "// Here.\n", leakOfCl);
    return project.commit("Reuse the reduction");
  }
  Rows blamed(const std::string& list = "violations") const {
    const Result result =
        project.json("check --blame" + std::string(list == "causes" ? " --docs ../html" : ""));
    EXPECT_NE(result.status, 2) << result;
    return result.rows(list, "commit");
  }
  Rows matched() const {
    return project.json("check --blame --docs ../html").rows("docs", "matched_commit");
  }
  std::string draw(const std::string& settings = "") const {
    project.doxygen("OUTPUT_DIRECTORY = ..\n" + settings);
    return project.commit();
  }

  GitProject project{leakyBackends()};
  std::string first;
};

TEST_F(Blame, LooksPastMovedLinesReformattingAndRenames) {
  otherWork();
  const std::string culprit = addLeak();
  project.replace(utils, leakOfCl, "\n\n#  include   <cl/Reduce.h> // Tidied.\n");
  project.commit();
  project.sh("git mv src/common/Utils.h src/common/Helpers.h && git mv src/cl/Reduce.h src/cl/Sum.h"
             " && sed -i s/Utils/Helpers/\\;s/Reduce/Sum/ src/*/*");
  project.commit();
  project.write("src/common/Gpu.h", "#ifdef CL\n#include \"cl/Sum.h\"\n#endif\n");
  project.replace("src/common/Helpers.h", "#  include   <cl/Sum.h>", "#include \"Gpu.h\"");
  project.commit();
  otherWork();
  project.sh("mv src/common/Gpu.h src/common/Device.h && sed -i s/Gpu/Device/ src/*/*");
  EXPECT_THAT(blamed(), ElementsAre(culprit));
  EXPECT_THAT(project.run("check --blame").out,
              AllOf(HasSubstr("brought in by " + culprit.substr(0, 10)),
                    HasSubstr("Test): Reuse the reduction")));
}

TEST_F(Blame, NamesTheLastTimeThatItCameBack) {
  addLeak();
  otherWork(9);
  project.replace(utils, leakOfCl, "// Here.\n");
  project.commit();
  const std::string again = addLeak();
  otherWork(2);
  EXPECT_THAT(blamed(), ElementsAre(again));
}

TEST_F(Blame, NamesTheCommitThatJoinedTheChain) {
  project.sh("sed -i /Utils/d src/neon/*");
  addLeak();
  project.append("src/neon/Pool.cpp", "#include \"common/Utils.h\"\n");
  const std::string joined = project.commit();
  project.append("src/neon/Conv.cpp", "#include \"common/Utils.h\"\n");
  project.commit();
  project.sh("sed -i /Utils/d src/neon/Pool.cpp");
  project.commit();
  EXPECT_THAT(blamed(), ElementsAre(joined));
}

TEST_F(Blame, GoesIntoTheBranchThatAMergeBrought) {
  project.sh("git switch -qc feature");
  const std::string culprit = addLeak();
  project.commit();
  project.sh("git switch -q main");
  otherWork();
  project.sh("git merge -q --no-edit feature");
  EXPECT_THAT(blamed(), ElementsAre(culprit));
}

TEST_F(Blame, HasNoCommitForWhatIsNotCommitted) {
  project.replace(utils, "// Here.\n", leakOfCl);
  EXPECT_THAT(blamed(), ElementsAre("null"));
  EXPECT_THAT(project.run("check --blame").out, HasSubstr("not committed yet"));
  EXPECT_THAT(blamed(), ElementsAre("null"));
  const std::string only = project.sh("git commit -qa --amend --no-edit && git rev-parse HEAD");
  EXPECT_THAT(blamed(), ElementsAre(only));
}

TEST_F(Blame, NamesEachCauseAndTheLastCommitThatTheDocsMatch) {
  draw();
  otherWork();
  const std::string last = project.commit();
  EXPECT_THAT(matched(), ElementsAre(last));
  project.append("src/cl/Add.h", "#include <vector>\n");
  const std::string added = project.commit();
  project.replace("src/cl/All.h", "#include \"Reduce.h\"\n", "");
  const std::string removed = project.commit();
  project.write("src/neon/Extra.cpp", "#include <map>\n");
  const std::string created = project.commit();
  project.replace("src/cl/Add.h", "#include <vector>", "\n# include <vector>");
  otherWork();
  project.append("src/neon/Relu.cpp", "#include <set>\n");
  EXPECT_THAT(blamed("causes"), ElementsAre(added, removed, created, "null"));
  EXPECT_THAT(matched(), ElementsAre(last));
}

TEST_F(Blame, TheDocsMatchNoCommitBetweenTwoCauses) {
  const std::string drawn = draw();
  project.append("src/cl/Add.h", "#include <vector>\n");
  project.commit();
  project.replace("src/cl/Add.h", "<vector>", "<list>");
  const std::string second = project.commit();
  EXPECT_THAT(blamed("causes"), ElementsAre(second));
  EXPECT_THAT(matched(), ElementsAre(drawn));
}

TEST_F(Blame, FindsASettingOrAMacroThatSpoiledTheDocs) {
  project.write("src/common/Config.h", "\n");
  project.append("src/cl/Add.h",
                 "#include \"../common/Config.h\"\n#ifdef LISTS\n#include <list>\n#endif\n");
  project.append("src/cl/Reduce.h", "#ifdef MAPS\n#include <map>\n#endif\n");
  draw("VERBATIM_HEADERS = NO");
  otherWork(5);
  project.append("src/common/Config.h", "#define LISTS\n");
  const std::string macro = project.commit();
  otherWork(6);
  project.append("Doxyfile", "PREDEFINED = MAPS\n");
  const std::string setting = project.commit();
  otherWork();
  EXPECT_THAT(blamed("causes"), ElementsAre(macro, setting));
}

TEST_F(Blame, AnUnverifiedGraphIsNoMatch) {
  project.append("src/cl/Reduce.h", "#ifdef MAPS\n#include <map>\n#endif\n");
  const std::string drawn = draw();
  project.append("Doxyfile", "PREDEFINED = MAPS\n");
  project.commit();
  otherWork();
  EXPECT_THAT(project.json("check --docs ../html").rows("graphs", "verdict"),
              Contains("unverified"));
  EXPECT_THAT(matched(), ElementsAre(drawn));
}

TEST_F(Blame, DocsOfOtherSourcesMatchNoCommit) {
  project.append("src/cl/Add.h", "#include <vector>\n");
  project.doxygen("OUTPUT_DIRECTORY = ..");
  project.sh("git checkout -q src");
  project.commit();
  otherWork();
  EXPECT_THAT(blamed("causes"), ElementsAre("null"));
  EXPECT_THAT(matched(), ElementsAre("null"));
}

// The shortcuts must give what checking every commit gives.
TEST(RandomBlame, IsTheOldestCommitOfTheUnbrokenRun) {
  const Rows files{"src/neon/A.cpp", "src/neon/B.h", "src/common/C.h", "src/common/D.h",
                   "src/cl/E.h"};
  size_t compared = 0;
  for (unsigned seed = 1; seed <= 4; ++seed) {
    std::mt19937 random(seed); // NOLINT(*-predictable-seed,cert-*)
    const GitProject project({{".incmap.yaml", leakyBackends().at(".incmap.yaml")}});
    for (const std::string& file : files)
      project.write(file, "#pragma once\n");
    std::map<std::string, std::string> since; // By file.
    for (int step = 0; step < 16; ++step) {
      const size_t from = random() % 4;
      const std::string line =
          "#include \"" + files[from + 1 + random() % (4 - from)].substr(4) + "\"\n";
      const std::string text = project.read(files[from]);
      project.write(files[from], contains(text, line) ? replaceAll(text, line, "") : text + line);
      const std::string commit = project.commit();
      std::map<std::string, std::string> now;
      for (const std::string& file : project.json("check").rows("violations", "file"))
        now[file] = since.contains(file) ? since[file] : commit;
      since = now;
      if (step % 4 != 3)
        continue;
      Rows expected;
      for (const auto& [file, start] : since)
        expected.push_back(fmt::format("{} {}", file, start));
      Rows found = project.json("check --blame").rows("violations", "file commit");
      EXPECT_EQ(found, expected) << "seed " << seed << ", step " << step;
      compared += expected.size();
    }
  }
  EXPECT_GT(compared, 15);
}

} // namespace
} // namespace incmap::test
