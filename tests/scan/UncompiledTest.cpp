#include "scan/uncompiled/Uncompiled.h"
#include "harness/MemoryTree.h"

namespace incmap::test {
namespace {

struct Searched {
  explicit Searched(const SourceTree& tree, const UncompiledRequest& request = {})
      : files(tree, memoryRoot) {
    Digests digests;
    unread = addUncompiledIncludes(graph, request, digests, files, {});
  }

  Rows edges() const {
    Rows all;
    for (const Include& include : graph.includes)
      if (include.target != noId)
        all.push_back(graph.pathOf(include.file) + " " + graph.pathOf(include.target));
    return all;
  }

  FileCache files;
  IncludeGraph graph;
  Diagnostics unread;
};

TEST(Uncompiled, ReadsAnIgnoredFileOnlyIfAnotherNamesIt) {
  const Searched found(treeOf({{"a.h", "#include \"v/used.h\"\n"},
                               {"v/used.h", "#include \"end.h\"\n"},
                               {"v/unused.h", "#include \"end.h\"\n"},
                               {"v/end.h", ""}}),
                       {.ignore = {"v"}});
  EXPECT_EQ(found.edges(), (Rows{"a.h v/used.h", "v/used.h v/end.h"}));
}

TEST(Uncompiled, GivesAComputedIncludeItsDefinedTargetOnRequest) {
  const SourceTree tree = treeOf({{"a.h", "#define TABLE \"t.h\"\n#include TABLE\n"}, {"t.h", ""}});
  EXPECT_THAT(Searched(tree).edges(), IsEmpty());
  EXPECT_EQ(Searched(tree, {ComputedTargets::Defined}).edges(), Rows{"a.h t.h"});
}

TEST(Uncompiled, NamesWhatItCannotRead) {
  const Searched found(treeOf({{"a.h", ""}, {"b.h", ""}}, {"b.h"}));
  ASSERT_THAT(found.unread, SizeIs(1));
  EXPECT_EQ(found.unread[0].file, "b.h");
  EXPECT_EQ(found.unread[0].gap, Gap::Unreadable);
}

} // namespace
} // namespace incmap::test
