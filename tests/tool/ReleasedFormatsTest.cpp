// Files that earlier releases wrote. tests/fixtures/README.md says how they were made.
#include "harness/Project.h"

#include "support/Json.h"

namespace incmap::test {
namespace {

namespace json = llvm::json;

class Release : public testing::TestWithParam<std::string> {
protected:
  Release() {
    project.copySample();
    project.append("include/tinynn/Tensor.hpp", "#include <set>\n");
    project.shell("cp '" FIXTURES_DIR "'/" + GetParam() + "/* .");
  }

  Project project;
};

/// Objects may have gained fields; nothing else may differ.
void expectStillHolds(const json::Value& then, const json::Value* now, const std::string& path) {
  ASSERT_NE(now, nullptr) << path;
  ASSERT_EQ(then.kind(), now->kind()) << path;
  if (const json::Object* object = then.getAsObject()) {
    for (const auto& [key, value] : *object)
      expectStillHolds(value, now->getAsObject()->get(key), path + "." + key.str());
  } else if (const json::Array* items = then.getAsArray()) {
    ASSERT_EQ(items->size(), now->getAsArray()->size()) << path;
    for (size_t index = 0; index < items->size(); ++index)
      expectStillHolds((*items)[index], &(*now->getAsArray())[index], path);
  } else {
    EXPECT_EQ(compactJson(then), compactJson(*now)) << path;
  }
}

TEST_P(Release, ItsConfigurationMeansTheSame) {
  const Result result = project.json("check --config drafted.yaml");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(
      result.rows("violations", "rule from to"),
      ElementsAre("backends-are-isolated simd gpu", "shared-code-knows-no-backends common gpu"));
  Rows drafted{"common 1", "gpu 3", "reference 2", "simd 2"};
  if (GetParam() != "release-1")
    drafted.insert(drafted.end(), {"core 1", "public-headers 2"});
  EXPECT_THAT(result.rows("components", "name files"), testing::UnorderedElementsAreArray(drafted));
}

TEST_P(Release, ItsBaselineAcceptsTheSameFindings) {
  EXPECT_EQ(project.run("check -p commands/gpu").status, 1);
  project.shell("cp baseline.json .incmap-baseline.json");
  const Result result = project.json("check -p commands/gpu");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("fixed", "file"), IsEmpty());
}

TEST_P(Release, ItsSavedGraphGivesTheSameViolations) {
  const Result result = project.json("audit --graph saved-graph.json");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.rows("violations", "from to line condition compiled"),
              ElementsAre("simd gpu 8 defined(TINYNN_GPU) true"));
  EXPECT_EQ(result.value("units.total"), "4");
}

TEST_P(Release, EveryFieldOfItsReportIsStillThere) {
  project.shell("cp baseline.json .incmap-baseline.json");
  json::Value then = llvm::cantFail(json::parse(project.read("report.json")));
  const json::Value now = llvm::cantFail(json::parse(project.json("check -p commands/gpu").out));
  then.getAsObject()->erase("diagnostics"); // Messages are for people, and may improve.
  expectStillHolds(then, &now, "");
}

INSTANTIATE_TEST_SUITE_P(Each, Release, testing::Values("release-1", "release-2"));

} // namespace
} // namespace incmap::test
