#include "graph/Search.h"
#include "harness/MemoryTree.h"
#include "scan/uncompiled/Uncompiled.h"

namespace incmap::test {
namespace {

class Search : public testing::Test {
protected:
  Search() {
    FileCache files(treeOf({{"a.h", "#include \"c.h\"\n#include \"missing.h\"\n"},
                            {"b.h", "#include \"a.h\"\n#if 0\n#include \"d.h\"\n#endif\n"},
                            {"c.h", "#include \"b.h\"\n"},
                            {"d.h", "#include \"c.h\"\n"}}),
                    memoryRoot);
    Digests digests;
    EXPECT_THAT(addUncompiledIncludes(graph, {}, digests, files, {}), IsEmpty());
  }

  FileId id(const std::string& path) const { return graph.find(path).value_or(noId); }
  Rows paths(const std::vector<FileId>& files) const {
    Rows all;
    for (const FileId file : files)
      all.push_back(graph.pathOf(file));
    return all;
  }

  IncludeGraph graph;
};

TEST_F(Search, GoesRoundACycleOnceAndOnlyWhereItMay) {
  const auto any = [](const Include&) { return true; };
  const auto isEnabled = [](const Include& include) { return !include.disabled; };
  EXPECT_EQ(paths(reachable(graph, {id("a.h"), id("a.h")}, any)),
            (Rows{"a.h", "c.h", "b.h", "d.h"}));
  EXPECT_EQ(paths(reachable(graph, {id("a.h")}, isEnabled)), (Rows{"a.h", "c.h", "b.h"}));
}

TEST_F(Search, LeadsBackThroughNoDisabledInclude) {
  EXPECT_EQ(paths(Includers(graph).leadingTo(id("c.h"))), (Rows{"c.h", "a.h", "d.h", "b.h"}));
  EXPECT_EQ(paths(Includers(graph).leadingTo(id("d.h"))), Rows{"d.h"});
}

} // namespace
} // namespace incmap::test
