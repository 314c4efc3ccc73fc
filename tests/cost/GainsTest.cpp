// What one graph's units gain over another's, in memory.
#include "cost/Gains.h"

#include "graph/GraphBuilder.h"
#include "harness/Result.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

/// Each unit is its source and its edges, as in "m.c m.c>a.h". An edge's line is its place there.
IncludeGraph graphOfUnits(const Rows& units) {
  GraphBuilder builder;
  const SearchPath searchPath;
  uint32_t entry = 0;
  for (const std::string& unit : units) {
    const std::vector<std::string_view> words = split(unit, ' ');
    std::vector<IncludeId> includes;
    for (unsigned line = 1; line < words.size(); ++line) {
      const std::vector<std::string_view> ends = split(words[line], '>');
      includes.push_back(builder.addInclude({.file = builder.addFile(std::string(ends[0])),
                                             .line = line,
                                             .target = builder.addFile(std::string(ends[1]))}));
    }
    builder.addUnit({builder.addFile(std::string(words[0])), "build", ++entry, &searchPath},
                    includes);
  }
  return std::move(builder).finish();
}

/// "file:line bytes units" for each gain. Every earlier file has 10 bytes, and old.h became new.h.
Rows gainsBetween(const Rows& before, const Rows& after, uint64_t laterSize = 10) {
  const IncludeGraph earlier = graphOfUnits(before);
  const IncludeGraph later = graphOfUnits(after);
  const Gains gains =
      findGains({earlier, FileSizes(earlier.files.size(), 10)},
                {later, FileSizes(later.files.size(), laterSize)},
                [](const std::string& name) { return name == "new.h" ? "old.h" : name; });
  Rows rows;
  for (const auto& [place, gain] : gains.byLine)
    rows.push_back(fmt::format("{}:{} {} {}", later.pathOf(place.first), place.second, gain.bytes,
                               gain.units.size()));
  return rows;
}

TEST(Gains, CountOnlyInTheUnitsThatLackedAFile) {
  EXPECT_THAT(gainsBetween({"m.c m.c>a.h", "n.c n.c>a.h n.c>b.h b.h>/c.h"},
                           {"m.c m.c>a.h a.h>b.h b.h>/c.h", "n.c n.c>a.h a.h>b.h b.h>/c.h"}),
              ElementsAre("a.h:2 20 1"));
}

TEST(Gains, CountOnceWhatTwoLinesBring) {
  EXPECT_THAT(gainsBetween({"m.c"}, {"m.c m.c>a.h m.c>b.h a.h>c.h b.h>c.h"}),
              ElementsAre("m.c:1 20 1", "m.c:2 10 1"));
}

TEST(Gains, FallOnTheLastLineInTheProject) {
  EXPECT_THAT(gainsBetween({"m.c m.c>/a.h"}, {"m.c m.c>/a.h /a.h>/b.h"}),
              ElementsAre("m.c:1 10 1"));
}

TEST(Gains, HaveLineZeroForAFilesOwnText) {
  EXPECT_THAT(gainsBetween({"m.c m.c>a.h"}, {"m.c m.c>a.h", "n.c n.c>a.h"}, 13),
              ElementsAre("a.h:0 3 1", "m.c:0 3 1", "n.c:0 13 1", "n.c:1 13 1"));
}

TEST(Gains, FollowUnitsAndFilesThatMove) {
  EXPECT_THAT(gainsBetween({"k.c", "m.c m.c>old.h", "m.c"}, {"m.c m.c>new.h", "m.c"}), IsEmpty());
}

} // namespace
} // namespace incmap::test
