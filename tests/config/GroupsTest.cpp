#include "harness/MemoryProject.h"

#include "draft/Draft.h"
#include "support/Glob.h"

namespace incmap::test {
namespace {

/// a and b use each other's public headers.
MemoryProject splitLayout() {
  return {{{"src/a/a.cpp", "#include \"p/b/b.h\"\n"},
           {"src/b/b.cpp", "#include \"p/a/a.h\"\n"},
           {"include/p/a/a.h", ""},
           {"include/p/b/b.h", ""},
           {"examples/a/demo.cpp", ""}},
          {"g++ -Iinclude -c src/a/a.cpp", "g++ -Iinclude -c src/b/b.cpp"}};
}

TEST(Groups, MergeFoldersOfOneNameOnlyIfAsked) {
  MemoryProject project = splitLayout();
  for (const auto& [merge, wanted] : std::map<std::string, Rows>{
           {"false", {"a 1", "b 1", "include/p/a 1", "include/p/b 1"}}, {"true", {"a 2", "b 2"}}}) {
    project.files[".incmap.yaml"] =
        "components: { all: { folders: [src/*, include/p/*], merge: " + merge +
        " } }\nrules: [{ acyclic: [all] }]\n";
    EXPECT_EQ(project.json("audit").rows("components", "name files"), wanted);
  }
}

TEST(Groups, TakeAFoldersNameLiterally) {
  const MemoryProject project{
      {{".incmap.yaml", "components: { all: { folders: src/* } }\nrules: [{ independent: all }]\n"},
       {"src/a[old]/a.cpp", "#include \"ao/b.h\"\n"},
       {"src/ao/b.h", ""}},
      {"g++ -Isrc -c src/a[old]/a.cpp"}};
  EXPECT_THAT(project.json("check").rows("violations", "from to"), ElementsAre("a[old] ao"));
}

TEST(Patterns, MatchANameWithBracketsAsItIsWritten) {
  for (const char* pattern : {"src/a[old]", "src/a[old]/**", "*/a[old]/*.h"})
    EXPECT_TRUE(matchesPath(pattern, "src/a[old]/a.h")) << pattern;
}

TEST(Patterns, TellWhetherTheyCouldMatchBelowAFolder) {
  for (const char* pattern : {"src", "src/a/b", "src/*/x.h", "**/x.h", "s*/**"})
    EXPECT_TRUE(mayMatchBelow(pattern, "src/a")) << pattern;
  for (const char* pattern : {"src/b", "src/ab/**", "src/*.h", "*"})
    EXPECT_FALSE(mayMatchBelow(pattern, "src/a")) << pattern;
}

TEST(Draft, GivesPublicHeadersToTheirComponents) {
  MemoryProject project = splitLayout();
  project.files[".incmap.yaml"] = draftConfig(memoryRoot, {}, treeOf(project.files)).text;
  const Result result = project.json("check");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.rows("components", "name files"), ElementsAre("examples 1", "a 2", "b 2"));
}

TEST(Draft, WithALonePeerStillPasses) {
  MemoryProject project{{{"backends/common/c.cpp", ""}, {"backends/gpu/g.h", ""}},
                        {"g++ -c backends/common/c.cpp"}};
  project.files[".incmap.yaml"] = draftConfig(memoryRoot, {}, treeOf(project.files)).text;
  const Result result = project.json("check");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("components", "name"), ElementsAre("common", "gpu"));
}

} // namespace
} // namespace incmap::test
