// The quick ways through a graph, against the plain ones, on seeded random graphs.
#include "harness/Result.h"

#include "graph/GraphBuilder.h"

#include <random>

namespace incmap::test {
namespace {

/// Its seed decides all about a unit. Includes may go round in circles, or lead nowhere.
void addRandomUnit(unsigned seed, GraphBuilder& builder) {
  constexpr unsigned fileCount = 300;
  std::mt19937 random(seed);
  const auto pathOf = [](unsigned number) { return "f" + std::to_string(number); };
  const SearchPath path{{pathOf(seed % 7)}};
  std::vector<unsigned> reached{seed % fileCount};
  UnitFacts facts{builder.addFile(pathOf(reached.front())), pathOf(seed % 3), seed,
                  seed % 17 != 0 ? &path : nullptr};
  facts.remarks.push_back({RemarkKind::Note, pathOf(seed % 50)});
  std::vector<IncludeId> includes;
  for (size_t next = 0; facts.searchPath != nullptr && next < reached.size(); ++next) {
    const unsigned file = reached[next];
    for (unsigned line = 1; line <= 3; ++line) {
      const unsigned target = ((file / 2) + (line * line)) % fileCount;
      if (random() % 4 == 0)
        continue;
      const bool isMissing = random() % 20 == 0;
      includes.push_back(builder.addInclude({builder.addFile(pathOf(file)), line, "", false,
                                             isMissing ? noId : builder.addFile(pathOf(target))}));
      if (!isMissing && std::ranges::count(reached, target) == 0)
        reached.push_back(target);
    }
  }
  builder.addUnit(facts, includes);
}

IncludeGraph randomGraph(unsigned firstSeed, unsigned units) {
  GraphBuilder builder;
  for (unsigned seed = firstSeed; seed < firstSeed + units; ++seed)
    addRandomUnit(seed, builder);
  return std::move(builder).finish();
}

TEST(BatchWalker, FindsWhatUnfoldingEachUnitDoes) {
  for (const unsigned units : {1U, 63U, 64U, 65U, 200U}) {
    const IncludeGraph graph = randomGraph(units * 1000, units);
    const FileSet marked = [&] {
      FileSet files(graph.files.size());
      files[FileId(graph.files.size() / 2)] = true;
      return files;
    }();
    IdVector<ViewId, std::vector<UnitId>> expected(graph.views.size());
    UnitSet reachesMarked(graph.units.size());
    UnitWalker walker(graph);
    for (const UnitId unit : graph.units.ids()) {
      for (const ViewId view : walker.viewsOf(graph.units[unit])) {
        expected[view].push_back(unit);
        if (marked[graph.views[view].file])
          reachesMarked[unit] = true;
      }
    }
    EXPECT_TRUE(unitsReaching(graph, ViewSet(graph.views.size(), true)) == expected) << units;
    EXPECT_TRUE(unitsReachingAny(graph, marked) == reachesMarked) << units;
  }
}

TEST(GraphBuilder, GivesTheSameFromAnEarlierGraphAsFromNothing) {
  for (const unsigned dropped : {0U, 1U, 70U, 130U}) {
    IncludeGraph earlier = randomGraph(0, 130);
    UnitSet kept;
    for (const Unit& unit : earlier.units)
      kept.add(unit.entry >= dropped);
    GraphBuilder builder(std::move(earlier), kept);
    for (unsigned seed = 130; seed < 150; ++seed)
      addRandomUnit(seed, builder);
    const IncludeGraph patched = std::move(builder).finish();
    const IncludeGraph fresh = randomGraph(dropped, 150 - dropped);

    const auto tablesOf = [](const IncludeGraph& graph) {
      return std::tie(graph.includes, graph.views, graph.usualView, graph.units, graph.builds,
                      graph.searchPaths, graph.remarks, graph.firstInclude);
    };
    EXPECT_TRUE(tablesOf(patched) == tablesOf(fresh)) << dropped;
    EXPECT_TRUE(std::ranges::equal(patched.files, fresh.files, {}, &File::path, &File::path));
  }
}

TEST(IncludeGraph, GivesEachFileItsOwnIncludes) {
  const IncludeGraph graph = randomGraph(5, 20);
  for (const FileId file : graph.files.ids()) {
    EXPECT_EQ(std::ssize(graph.includesOf(file)),
              std::ranges::count(graph.includes, file, &Include::file));
    EXPECT_THAT(graph.includesOf(file), Each(testing::Field(&Include::file, file)));
  }
  EXPECT_TRUE(graph.includesOf(noId).empty());
}

} // namespace
} // namespace incmap::test
