#include "harness/Result.h"

#include "graph/GraphBuilder.h"

namespace incmap::test {
namespace {

/// Each unit's source includes shared.h, which includes the unit's extra header.
IncludeGraph graphOf(const std::vector<std::pair<std::string, std::string>>& units) {
  GraphBuilder builder;
  const SearchPath path;
  for (const auto& [source, extra] : units) {
    const FileId file = builder.addFile(source);
    const FileId shared = builder.addFile("shared.h");
    builder.addUnit({file, "build", 1, &path},
                    {builder.addInclude({file, 1, "shared.h", false, shared}),
                     builder.addInclude({shared, 1, extra, false, builder.addFile(extra)})});
  }
  return std::move(builder).finish();
}

TEST(GraphBuilder, StoresOnlyWhatDiffersFromTheCommonestView) {
  const IncludeGraph graph =
      graphOf({{"c.cpp", "rare.h"}, {"a.cpp", "usual.h"}, {"b.cpp", "usual.h"}});
  EXPECT_THAT(graph.units[UnitId(0)].unusualViews, IsEmpty());
  EXPECT_THAT(graph.units[UnitId(2)].unusualViews, SizeIs(1));
  Rows reached;
  UnitWalker walker(graph);
  for (const ViewId view : walker.viewsOf(graph.units[UnitId(2)]))
    reached.push_back(graph.pathOf(graph.views[view].file));
  EXPECT_THAT(reached, ElementsAre("c.cpp", "shared.h", "rare.h"));
}

TEST(Spelling, ComparesAsItsTextDoes) {
  const Spelling later = std::string("z/spelled.h");
  EXPECT_EQ(later, Spelling("z/spelled.h"));
  EXPECT_LT(Spelling("a/spelled.h"), later);
  EXPECT_EQ(Spelling(""), Spelling());
  EXPECT_EQ(later.text(), "z/spelled.h");
}

TEST(GraphBuilder, GivesTheSameGraphInAnyOrder) {
  const IncludeGraph one = graphOf({{"a.cpp", "x.h"}, {"b.cpp", "y.h"}});
  const IncludeGraph other = graphOf({{"b.cpp", "y.h"}, {"a.cpp", "x.h"}});
  EXPECT_EQ(one.includes, other.includes);
  EXPECT_EQ(one.usualView, other.usualView);
  EXPECT_EQ(one.units, other.units);
}

} // namespace
} // namespace incmap::test
