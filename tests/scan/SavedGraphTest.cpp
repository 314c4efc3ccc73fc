#include "harness/Project.h"

namespace incmap::test {
namespace {

class Saved : public testing::Test {
protected:
  Saved() { project.copySample(); }

  Project project;
};

TEST_F(Saved, ShardsMergeIntoASingleRunsGraph) {
  for (const char* index : {"1", "2", "3"})
    ASSERT_EQ(
        project
            .run(std::string("scan -p commands/gpu -o part") + index + " --shard " + index + "/3")
            .status,
        0);
  project.run("scan -p commands/gpu -o whole");
  project.run("scan --graph part3 --graph part1 --graph part2 -o merged");
  EXPECT_EQ(project.read("merged"), project.read("whole"));
  EXPECT_EQ(project.json("check --graph part1 --graph part2 --graph part3").out,
            project.json("check -p commands/gpu").out);
}

TEST_F(Saved, SeveralBuildsMerge) {
  project.run("scan -p commands/gpu -o gpu");
  project.run("scan -p commands/cpu -o cpu");
  EXPECT_EQ(project.json("audit --graph gpu --graph cpu --graph gpu").out,
            project.json("audit -p commands/cpu -p commands/gpu").out);
}

TEST_F(Saved, AMissingShardIsReported) {
  project.run("scan -o part --shard 1/2");
  const Result result = project.run("check --graph part");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("missing shard 2/2"));
  EXPECT_TRUE(refused(project.run("scan -o part --shard 3/2"), {"--shard"}));
}

TEST_F(Saved, AGraphOlderThanTheSourcesIsReported) {
  project.run("scan -o saved");
  project.append("src/core/Main.cpp", "// An edit.\n");
  const Result result = project.run("check --graph saved");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("older than the sources"), HasSubstr("src/core/Main.cpp")));
}

TEST_F(Saved, DoesNotDependOnTheCheckoutsPathOrTheThreads) {
  project.run("scan -o saved -j1");
  const Project elsewhere;
  elsewhere.copySample();
  elsewhere.run("scan -o saved -j4");
  EXPECT_EQ(elsewhere.read("saved"), project.read("saved"));
}

TEST_F(Saved, DamageAndNewerVersionsAreRefused) {
  project.run("scan -o saved");
  project.shell("head -c 200 saved > cut && sed 's/\"version\": 1/\"version\": 2/' saved > newer "
                "&& sed 's/^\\[[0-9]*,\\[/[999,[/' saved > wild");
  EXPECT_TRUE(refused(project.run("graph --graph cut"), {"cut", "incmap scan"}));
  EXPECT_TRUE(refused(project.run("graph --graph newer"), {"version 2", "upgrade"}));
  EXPECT_TRUE(refused(project.run("graph --graph wild"), {"damaged"}));
}

// Users have files like this one. It must open in every later release.
TEST(SavedFormat, Version1Opens) {
  const Project project({{"a.cpp", "#include \"h.h\"\n"},
                         {"h.h", ""},
                         {"saved", R"json({"format": "incmap-graph", "version": 1,
      "shards": [], "builds": ["build"], "files": [["a.cpp", "", 0], ["h.h", "ef46db3751d8e999", 1]],
      "includes": [[0, 1, "h.h", false, 1, "defined(A)"]], "views": [[0, [0]], [1, []]], "search_paths": [[0, ["."]]],
      "remarks": [["missing-header", "gone.h", "", 0]], "units": [[0, 0, 4, 0, [], [0], ""]]})json"}});
  const Result result = project.json("graph --graph saved");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("edges", "file line target condition compiled command.entry"),
              ElementsAre("a.cpp 1 h.h defined(A) true 4"));
  EXPECT_THAT(result.rows("diagnostics", "details"), ElementsAre("[gone.h]"));
}

} // namespace
} // namespace incmap::test
