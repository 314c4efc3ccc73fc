#include "harness/MemoryProject.h"
#include "harness/Project.h"

#include "isolation/Cycles.h"

#include <random>
#include <set>

namespace incmap::test {
namespace {

using Standing = ComponentEdge::Standing;

bool hasCycleThrough(const ComponentEdge& edge, const std::vector<ComponentEdge>& edges) {
  std::set<ComponentId> reached{edge.to};
  for (size_t round = 0; round < edges.size(); ++round)
    for (const ComponentEdge& each : edges)
      if (reached.contains(each.from))
        reached.insert(each.to);
  return reached.contains(edge.from);
}

// Takes a baseline of a random graph, then drops, reweighs and adds edges.
TEST(BlameCycles, OnlyNewEdgesGetNewBlameAndEveryNewCycleHasSome) {
  size_t newCycles = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::vector<ComponentEdge> before;
    std::vector<ComponentEdge> after;
    for (size_t pair = 0; pair < 25; ++pair) {
      const ComponentEdge edge{ComponentId(pair / 5), ComponentId(pair % 5), random() % 3, 3,
                               Standing::New};
      if (const auto draw = random() % 12; edge.from != edge.to && draw < 5)
        (draw == 0 ? after : before).push_back(edge);
    }
    const std::vector<Blame> first = blameCycles(before);
    for (size_t index = 0; index < before.size(); ++index)
      if (random() % 4 != 0)
        after.push_back({before[index].from, before[index].to, random() % 3, 3,
                         first[index].wayBack.empty() ? Standing::Wanted : Standing::Blamed});

    const std::vector<Blame> second = blameCycles(after);
    std::vector<ComponentEdge> passing;
    for (size_t index = 0; index < after.size(); ++index) {
      const bool isBlamed = !second[index].wayBack.empty();
      if (after[index].standing != Standing::New) {
        ASSERT_EQ(isBlamed, after[index].standing == Standing::Blamed &&
                                hasCycleThrough(after[index], after));
      }
      if (after[index].standing != Standing::New || !isBlamed)
        passing.push_back(after[index]);
    }
    newCycles += after.size() - passing.size();
    for (const ComponentEdge& edge : passing)
      ASSERT_FALSE(edge.standing == Standing::New && hasCycleThrough(edge, passing));
  }
  EXPECT_GT(newCycles, 100U);
}

/// a includes b twice, and b includes a once.
class Cycles : public testing::Test {
protected:
  Cycles() { project.commands({"g++ -I. a/a.cpp", "g++ -I. b/b.cpp", "g++ -I. c/c.cpp"}); }

  void include(const std::string& file, const Rows& headers) const {
    for (const std::string& header : headers) {
      project.write(header, "");
      project.append(file, "#include \"" + header + "\"\n");
    }
  }

  Rows newViolations() const {
    const Result result = project.json("check");
    EXPECT_THAT(result.rows("fixed", "file"), IsEmpty());
    Rows rows = result.rows("violations", "baselined severity file target");
    std::erase_if(rows, [](const std::string& row) { return row.starts_with("true"); });
    for (std::string& row : rows)
      row.erase(0, row.find(' ') + 1);
    return rows;
  }

  Project project{{{".incmap.yaml", configWith("acyclic: true", "", "  c: { files: [c] }\n")},
                   {"a/a.cpp", "#include \"b/1.h\"\n#include \"b/2.h\"\n"},
                   {"b/b.cpp", "#include \"a/1.h\"\n"},
                   {"c/c.cpp", ""},
                   {"a/1.h", ""},
                   {"b/1.h", ""},
                   {"b/2.h", ""}}};
};

TEST_F(Cycles, DeletingIncludesNeverFails) {
  project.run("baseline");
  project.write("a/a.cpp", "#include \"b/1.h\"\n");
  EXPECT_THAT(newViolations(), IsEmpty());
}

TEST_F(Cycles, GrowthIsBlamedOnTheNewLines) {
  project.run("baseline");
  include("b/b.cpp", {"a/2.h", "a/3.h"});
  EXPECT_THAT(newViolations(), ElementsAre("error b/b.cpp a/2.h", "error b/b.cpp a/3.h"));
}

TEST_F(Cycles, ANewOneFailsOnItsNewEdgeHoweverHeavy) {
  include("a/a.cpp", {"c/1.h"});
  project.run("baseline");
  include("c/c.cpp", {"b/1.h", "b/2.h"});
  EXPECT_THAT(newViolations(), ElementsAre("error c/c.cpp b/1.h", "error c/c.cpp b/2.h"));
  project.run("baseline --prune");
  EXPECT_THAT(newViolations(), SizeIs(2));
  project.run("baseline");
  EXPECT_THAT(newViolations(), IsEmpty());
}

TEST_F(Cycles, OneThatNoBuildCompilesStaysLatent) {
  project.write("c/unbuilt.cpp", "#include \"b/1.h\"\n");
  project.run("baseline");
  include("b/b.cpp", {"c/1.h"});
  EXPECT_THAT(newViolations(), ElementsAre("warning b/b.cpp c/1.h"));
}

TEST_F(Cycles, TheFirstReleasesEntriesKeepTheirEffectAndPruningCompletesThem) {
  project.shell("cp '" FIXTURES_DIR "/release-1/cycle-baseline.json' .incmap-baseline.json");
  project.write("a/a.cpp", "#include \"b/1.h\"\n");
  EXPECT_THAT(newViolations(), IsEmpty());
  EXPECT_THAT(project.run("check").out, HasSubstr("baseline --prune"));
  project.run("baseline --prune");
  include("a/a.cpp", {"c/1.h"});
  include("c/c.cpp", {"b/1.h"});
  EXPECT_THAT(newViolations(), SizeIs(1));
}

} // namespace
} // namespace incmap::test
