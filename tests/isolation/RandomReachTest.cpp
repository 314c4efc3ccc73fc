// Violations and cuts on seeded random graphs, against a plain search of each unit and brute force.
#include "harness/Result.h"

#include "graph/GraphBuilder.h"
#include "isolation/Isolation.h"

#include <bit>
#include <random>
#include <set>

namespace incmap::test {
namespace {

/// A file's folder is its component: a, b, or s for shared.
const Rows files{"a/0.cpp", "a/1.cpp", "a/2.h", "s/3.h", "s/4.h",
                 "s/5.h",   "s/6.cpp", "b/7.h", "b/8.h"};

using Directive = std::pair<size_t, size_t>; // Its line is its index plus one.

struct RandomUnit {
  size_t source = 0;
  uint32_t taken = 0; // A bit for each directive.
};

/// The files that `starts` reach, as bits. With `stopAtB`, b is never entered.
uint32_t closure(uint32_t starts, uint32_t taken, const std::vector<Directive>& directives,
                 bool stopAtB) {
  for (size_t round = 0; round < files.size(); ++round)
    for (size_t i = 0; i < directives.size(); ++i)
      if ((taken >> i & starts >> directives[i].first & 1U) != 0 &&
          !(stopAtB && files[directives[i].second][0] == 'b'))
        starts |= 1U << directives[i].second;
  return starts;
}

/// The directives by which the unit's files of a enter b, once `removed` are gone.
uint32_t entriesOf(const RandomUnit& unit, const std::vector<Directive>& directives,
                   uint32_t removed = 0) {
  constexpr uint32_t filesOfA = 0b111;
  const uint32_t starts = closure(1U << unit.source, unit.taken, directives, false) & filesOfA;
  const uint32_t reached = closure(starts, unit.taken & ~removed, directives, true);
  uint32_t entries = 0;
  for (size_t i = 0; i < directives.size(); ++i)
    if (((unit.taken & ~removed) >> i & reached >> directives[i].first & 1U) != 0 &&
        files[directives[i].second][0] == 'b')
      entries |= 1U << i;
  return entries;
}

IsolationFindings check(const std::vector<RandomUnit>& units,
                        const std::vector<Directive>& directives) {
  GraphBuilder builder;
  const SearchPath path;
  for (const RandomUnit& unit : units) {
    const uint32_t reached = closure(1U << unit.source, unit.taken, directives, false);
    std::vector<IncludeId> includes;
    for (unsigned i = 0; i < directives.size(); ++i)
      if ((unit.taken >> i & reached >> directives[i].first & 1U) != 0)
        includes.push_back(
            builder.addInclude({builder.addFile(files[directives[i].first]), i + 1, "", false,
                                builder.addFile(files[directives[i].second])}));
    builder.addUnit({builder.addFile(files[unit.source]), "build", 1, &path}, includes);
  }
  const IncludeGraph graph = std::move(builder).finish();
  Policy policy;
  policy.components = {{"a", {"a"}, {}}, {"b", {"b"}, {}}};
  Rule& rule = policy.rules.emplace_back();
  rule.bans = {{ComponentId(0), ComponentSet({ComponentId(1)})}};
  rule.latent = rule.unbuilt = std::nullopt;
  return checkIsolation(graph, policy, assignOwners(graph, policy));
}

TEST(RandomReach, AgreesWithAPlainSearchAndCutsAreMinimal) {
  size_t cutsOfSeveral = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::vector<Directive> directives(16);
    for (Directive& directive : directives)
      directive = {random() % (files.size() - 1), 2 + random() % (files.size() - 2)};
    std::vector<RandomUnit> units;
    for (const size_t source : {0U, 1U, 0U, 1U, 6U}) {
      const auto half = random();
      units.push_back({source, static_cast<uint32_t>(half | random())});
    }

    std::map<unsigned, std::set<std::string>> wanted;
    for (const RandomUnit& unit : units)
      for (uint32_t entries = entriesOf(unit, directives); entries != 0; entries &= entries - 1)
        wanted[static_cast<unsigned>(std::countr_zero(entries)) + 1].insert(files[unit.source]);
    const IsolationFindings findings = check(units, directives);
    std::map<unsigned, std::set<std::string>> found;
    for (const Violation& violation : findings.violations)
      found[violation.path.entry.line].insert(violation.path.sources.begin(),
                                              violation.path.sources.end());
    ASSERT_EQ(found, wanted);
    if (wanted.empty())
      continue;

    const auto endsEveryChain = [&](uint32_t removed) {
      return std::ranges::all_of(
          units, [&](const RandomUnit& unit) { return entriesOf(unit, directives, removed) == 0; });
    };
    uint32_t cut = 0;
    for (const CutStep& step : findings.brokenPairs.at(0).cut)
      cut |= 1U << (step.step.line - 1);
    EXPECT_TRUE(endsEveryChain(cut));
    for (uint32_t smaller = 0; smaller < 1U << directives.size(); ++smaller)
      ASSERT_FALSE(std::popcount(smaller) == std::popcount(cut) - 1 && endsEveryChain(smaller));
    cutsOfSeveral += std::popcount(cut) > 1 ? 1U : 0U;
  }
  EXPECT_GT(cutsOfSeveral, 100U);
}

} // namespace
} // namespace incmap::test
