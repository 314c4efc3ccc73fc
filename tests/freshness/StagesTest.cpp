// The five stages of the docs check, on docs and sources in memory.
#include "freshness/compare/CompareGraphs.h"
#include "freshness/explain/Causes.h"
#include "freshness/infer/InferSetup.h"
#include "freshness/judge/Verdicts.h"
#include "freshness/narrow/Branches.h"
#include "harness/Model.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

/// A map as Doxygen 1.9.4 writes it. Each area is its number, then its page if it is linked.
std::string mapOf(const std::string& title, const Rows& areas) {
  std::string text = fmt::format("<map id=\"{0}\" name=\"{0}\">\n", title);
  for (const std::string& area : areas) {
    const auto parts = split(area, ' ');
    text += fmt::format(
        "<area shape=\"rect\" id=\"node{}\" {} title=\" \" alt=\"\" coords=\"0,0,1,1\"/>\n",
        parts[0], parts.size() > 1 ? fmt::format("href=\"${}.html\"", parts[1]) : "");
  }
  return text + "</map>\n";
}

std::string pageOf(const std::string& title, const Rows& includes) {
  std::string text =
      fmt::format("<html><title>P: {} File Reference</title><div class=\"textblock\">", title);
  for (const std::string& include : includes)
    text += fmt::format("<code>#include &lt;{}&gt;</code><br />", include);
  return text + "</div></html>";
}

const Files stagedFiles{
    {"Doxyfile", "INPUT = src\nEXTRACT_ALL = YES\n"},
    {"src/m.c", "#include \"a.h\"\n#include \"b.h\"\n"},
    {"src/a.h", "#include <x>\n#include <y>\n"},
    {"src/b.h", "#include <z>\n"},
    {"src/c.h", ""},
    {"docs/m_8c__incl.map", mapOf("src/m.c", {"1", "2 a_8h", "5 b_8h", "3", "4", "6"})}};

Files with(Files files, const Files& changes) {
  for (const auto& [path, text] : changes)
    if (text == "gone")
      files.erase(path);
    else
      files[path] = text;
  return files;
}

/// Runs every stage, and keeps what each returned.
struct Stages {
  explicit Stages(const Files& changes) : tree(treeOf(with(stagedFiles, changes))) {}

  Rows causes() const {
    Rows rows;
    for (const Cause& cause : explanation.causes)
      rows.push_back(fmt::format("{}{} {} {}", cause.isLikely ? "likely " : "",
                                 toString(cause.change), cause.file, cause.included()));
    return rows;
  }
  /// Each node after its parent, with a sign for what changed.
  Rows picture() const {
    const auto sign = [](Picture::State state) {
      return std::array{"", "+", "-"}[static_cast<size_t>(state)];
    };
    const std::vector<Picture::Node>& nodes = explanation.graphs.begin()->second.picture.nodes;
    Rows rows;
    for (const Picture::Node& node : nodes)
      rows.push_back(
          (node.parent ? fmt::format("{} {}> ", nodes[*node.parent].name, sign(node.edge)) : "") +
          sign(node.state) + node.name);
    return rows;
  }
  const PublishedGraph& graph() const { return docs.graphs.front().content; }

  SourceTree tree;
  Workers workers;
  FileCache files{tree, memoryRoot};
  IndexedDocs docs{std::move(loadDocs({memoryRoot + "/docs"}, tree, workers).front()), memoryRoot,
                   tree};
  DoxyfileChoice choice = findDoxyfile(docs, "", memoryRoot, tree, workers);
  Narrower narrower{docs, files, workers};
  DocsContext context{docs, files, inferSetup(docs, choice, Release(), narrower, files, workers),
                      narrower};
  std::vector<Comparison> comparisons = compareDocs(context, workers);
  Verdicts verdicts = judge(comparisons, {}, context);
  Explanation explanation =
      explain(verdicts.attribution.differences, context, /*withPictures=*/true);
};

TEST(Infer, PrefersTheDoxyfileThatWritesTheDocs) {
  EXPECT_EQ(Stages(Files{{"writer.doxy", "INPUT = lib\nHTML_OUTPUT = docs\n"}, {"lib/n.c", ""}})
                .choice.name,
            "writer.doxy");
}

TEST(Infer, NamesADoxyfileThatItRejects) {
  const Stages stages(Files{{"Doxyfile", "INPUT = lib\n"}, {"lib/n.c", ""}});
  EXPECT_FALSE(stages.context.setup.hasDoxyfile());
  ASSERT_THAT(stages.choice.unusable, SizeIs(1));
  EXPECT_THAT(stages.choice.unusable.front().message, HasSubstr("only 0 of the 3 files"));
}

TEST(Infer, TriesOnlyReleasesThatWriteSuchMaps) {
  const Stages stages(Files{});
  Rows versions;
  for (const Release& release : possibleReleases(stages.docs, stages.choice))
    versions.push_back(release.version.str());
  EXPECT_THAT(versions, ElementsAre("1.9.4", "1.9.1"));
}

TEST(Infer, RaisesALimitThatAGraphHasOutgrown) {
  const Stages stages(
      Files{{"Doxyfile", stagedFiles.at("Doxyfile") + "DOT_GRAPH_MAX_NODES = 4\n"}});
  EXPECT_GE(stages.context.setup.limits.maxNodes, 6U);
  EXPECT_TRUE(stages.context.setup.overruled.contains("DOT_GRAPH_MAX_NODES"));
}

TEST(Infer, KeepsALimitThatWouldOnlyHideAnEdit) {
  const Stages stages(Files{{"src/b.h", "#include <z>\n#include <new>\n"}});
  EXPECT_EQ(stages.context.setup.limits, GraphLimits());
}

TEST(Predict, LeavesConditionsOpenOnlyWithoutADoxyfile) {
  const auto predicted = [](const Files& changes) {
    const Stages stages(with({{"src/b.h", "#ifdef A\n#include <z>\n#endif\n"}}, changes));
    return listOf(stages.narrower.predictor().predict(stages.context.setup.settings)->lists,
                  "src/b.h");
  };
  EXPECT_THAT(predicted({}), IsEmpty());
  EXPECT_THAT(predicted({{"Doxyfile", "# Nothing.\n"}}), ElementsAre("z?"));
}

TEST(Narrow, KeepsWhatThePageShowsAndProvesAnEditInATakenBranch) {
  const Stages stages(
      {{"Doxyfile", "gone"},
       {"docs/b_8h.html", pageOf("src/b.h", {"z"})},
       {"src/b.h", "#ifdef A\n#include <z>\n#include <new>\n#else\n#include <off>\n#endif\n"}});
  EXPECT_THAT(listOf(stages.context.today, "src/b.h"), ElementsAre("z", "new"));
  EXPECT_THAT(stages.causes(), ElementsAre("added src/b.h new"));
}

TEST(Branches, FollowFromThoseThatAreKnown) {
  const std::string text = "#ifndef G\n#define G\n#if A\n#elif B\n#if "
                           "C\n#else\n#endif\n#else\n#endif\n#if D\n#endif\n#endif\n";
  StringPool strings;
  const LexedFile lexed = lexFile(text, strings);
  const BranchTree tree(lexed);
  constexpr auto unknown = std::nullopt;
  EXPECT_THAT(tree.conclude({3}, {}), ElementsAre(true, false, true, true, false, false, unknown));
  EXPECT_THAT(tree.conclude({}, {1, 2}),
              ElementsAre(true, false, false, false, false, true, unknown));
  EXPECT_THAT(tree.conclude({}, {2}),
              ElementsAre(true, unknown, false, false, false, unknown, unknown));
}

Likeness likenessAfter(const Files& changes) {
  const Stages stages(changes);
  return compare(stages.graph(),
                 stages.context.drawers.now.draw(idOf(stages.context.today, "src/m.c"),
                                                 Direction::Includes, {}),
                 stages.context.published);
}

TEST(Compare, AsksWhetherAnyOrderCouldGiveTheMap) {
  EXPECT_EQ(likenessAfter({}), Likeness::Same);
  EXPECT_EQ(likenessAfter({{"src/m.c", "#include \"b.h\"\n#include \"a.h\"\n"}}), Likeness::Same);
  EXPECT_EQ(likenessAfter({{"src/b.h", ""}}), Likeness::OtherNodes);
  EXPECT_EQ(
      likenessAfter({{"src/a.h", "#include <x>\n"}, {"src/b.h", "#include <y>\n#include <z>\n"}}),
      Likeness::OtherOrder);
}

TEST(Compare, BoundsTakeAnyMapBetweenTheLeastAndTheMost) {
  const auto fits = [](const std::string& header) {
    const Stages stages(Files{{"Doxyfile", "gone"}, {"src/b.h", header}});
    const auto draw = [&](const GraphDrawer& drawer) {
      return drawer.draw(idOf(stages.context.today, "src/m.c"), Direction::Includes, {});
    };
    const Drawers& drawers = stages.context.drawers;
    return isWithinBounds(stages.graph(), {draw(drawers.least()), draw(drawers.most())},
                          stages.context.published);
  };
  EXPECT_TRUE(fits("#if A\n#include <z>\n#include <w>\n#endif\n"));
  EXPECT_FALSE(fits("#include <z>\n#include <w>\n#if A\n#include <v>\n#endif\n"));
}

TEST(Judge, GivesNoVerdictOnWhatItCannotSee) {
  const auto verdictAfter = [](const Files& changes) {
    return Stages(changes).verdicts.graphs.front();
  };
  EXPECT_EQ(verdictAfter({}).verdict, Verdict::Fresh);
  EXPECT_EQ(verdictAfter({{"src/b.h", "gone"}}).verdict, Verdict::Stale);
  const GraphVerdict generated = verdictAfter({{"src/b.h", "gone"}, {".gitignore", "b.h\n"}});
  EXPECT_EQ(generated.verdict, Verdict::Unverified);
  EXPECT_THAT(generated.reason, HasSubstr("git ignores it"));
  EXPECT_EQ(verdictAfter(
                {{"src/b.h", ""}, {"Doxyfile", stagedFiles.at("Doxyfile") + "INPUT_FILTER = f\n"}})
                .verdict,
            Verdict::Unverified);
}

TEST(Explain, LinesAMapUpToNameTheLikeliestEdit) {
  EXPECT_THAT(Stages(Files{{"src/a.h", "#include <x>\n"}}).causes(),
              ElementsAre("likely removed src/a.h "));
  EXPECT_THAT(Stages(Files{{"src/b.h", "#include <z>\n#include <w>\n"}}).causes(),
              ElementsAre("likely added src/b.h w"));
  EXPECT_THAT(
      Stages(Files{{"src/m.c", "#include \"a.h\"\n#include <w>\n#include \"b.h\"\n"}}).causes(),
      ElementsAre("likely added src/m.c w"));
}

TEST(Explain, FindsAnUnlinkedEditBesideAProvenOne) {
  EXPECT_THAT(
      Stages(Files{{"src/a.h", "#include <x>\n"}, {"src/b.h", "#include <z>\n#include \"c.h\"\n"}})
          .causes(),
      UnorderedElementsAre("added src/b.h src/c.h", "likely removed src/a.h "));
}

TEST(Explain, PicturesEveryNewNodeAndOnlyTheWayToIt) {
  const Stages stages(Files{{"docs/b_8h.html", pageOf("src/b.h", {"z"})},
                            {"src/b.h", "#include <z>\n#include \"c.h\"\n"},
                            {"src/c.h", "#include <w>\n"}});
  EXPECT_THAT(stages.picture(),
              ElementsAre("src/m.c", "src/m.c > src/b.h", "src/b.h +> +src/c.h", "src/c.h +> +w"));
}

TEST(Explain, PicturesARemovedNodeWhereItWas) {
  const Stages stages(Files{{"docs/b_8h.html", pageOf("src/b.h", {"z"})}, {"src/b.h", ""}});
  EXPECT_THAT(stages.picture(), ElementsAre("src/m.c", "src/m.c > src/b.h", "src/b.h -> -z"));
}

TEST(Explain, ListsTheNodesOnOneSide) {
  const Stages stages(Files{{"src/a.h", "#include <x>\n#include \"c.h\"\n"}});
  const GraphExplanation& graph = stages.explanation.graphs.begin()->second;
  EXPECT_THAT(graph.nodes.onlyPublished, ElementsAre(""));
  EXPECT_THAT(graph.nodes.onlyExpected, ElementsAre("src/c.h"));
  EXPECT_THAT(graph.place, HasSubstr("under src/a.h"));
}

} // namespace
} // namespace incmap::test
