// The small parts of the model of Doxygen, each by itself.
#include "doxygen/model/Conditionals.h"
#include "doxygen/model/DrawGraph.h"
#include "doxygen/model/comments/CommentCommands.h"
#include "doxygen/model/comments/Sections.h"
#include "doxygen/output/FileMatcher.h"
#include "doxygen/output/Listing.h"
#include "harness/Model.h"

namespace incmap::test {
namespace {

TEST(Release, SomeTypicalVersionHasEachBehaviourAndSomeLacksIt) {
  for (const Behaviour& behaviour : behaviours()) {
    const auto has = [&](DoxygenVersion version) { return Release(version).*behaviour.flag; };
    EXPECT_TRUE(std::ranges::any_of(typicalVersions(), has)) << behaviour.since.str();
    EXPECT_FALSE(std::ranges::all_of(typicalVersions(), has)) << behaviour.since.str();
  }
}

TEST(Outcomes, KeepTheLikeliestTargetFirst) {
  const DocFileId a(0U);
  const DocFileId b(1U);
  Outcomes outcomes(a);
  outcomes.prefer(b);
  EXPECT_TRUE(outcomes.isCertain());
  outcomes.allowTargets(std::array{a});
  outcomes.allow({Outcome::Kind::NotListed});
  outcomes.prefer(noId);
  EXPECT_EQ(outcomes.target(), DocFileId(noId));
  EXPECT_THAT(outcomes.all(), SizeIs(4));
  outcomes.ruleOutOtherTargets();
  EXPECT_FALSE(outcomes.hasSeveralTargets());
  EXPECT_TRUE(outcomes.mayBeUnlisted());
}

TEST(ConditionalStack, CarriesDoubtIntoLaterAndInnerBranches) {
  ConditionalStack stack;
  stack.open();
  stack.enterBranch({.holds = true, .sure = false});
  stack.enterBranch({.holds = true, .sure = true});
  EXPECT_TRUE(stack.inSkippedBranch() && stack.inDoubt() && !stack.surelySkipped());
  stack.open();
  stack.enterBranch({.holds = false, .sure = true});
  EXPECT_TRUE(stack.surelySkipped());
  stack.close();
  stack.close();
  EXPECT_FALSE(stack.inSkippedBranch() || stack.inDoubt());
}

TEST(Sections, AreExpressionsWithoutPrecedence) {
  const std::vector<std::string> enabled{"a", "v1.0"};
  for (const char* label : {"a", "v1.0 and more", "!b", "(b || a)", "a && !(b && a)"})
    EXPECT_TRUE(enablesSection(label, enabled)) << label;
  for (const char* label : {"", "b a", "a || a && b", "(a"})
    EXPECT_FALSE(enablesSection(label, enabled)) << label;
}

TEST(CommentCommands, AreOnlyTextWithinABlock) {
  const std::string text = "/** @code @cond @endcode */\n#if A\n// \\cond X\n/** @verbatim */\n/** "
                           "@endverbatim */\n#endif\n";
  StringPool strings;
  using enum CommentCommand::Kind;
  const auto commands = findCommentCommands(text, lexFile(text, strings).comments);
  ASSERT_THAT(commands, SizeIs(3));
  EXPECT_EQ(std::tie(commands[0].kind, commands[0].label, commands[0].directivesBefore),
            std::tuple(Cond, "X", 1U));
  EXPECT_EQ(std::tie(commands[1].kind, commands[2].kind),
            std::tuple(BlockLeftOpen, BlockClosedLate));
}

Rows labelsOf(const Drawing& drawing) {
  Rows labels;
  for (const DrawnNode& node : drawing.nodes)
    labels.push_back(std::string(node.label) + (node.cut ? " (cut)" : ""));
  return labels;
}

TEST(GraphDrawer, AdmitsBreadthFirstAndMeasuresDepthOnItsFirstWalk) {
  const IncludeLists lists = modelOf({{"src/m.c", "#include \"a.h\"\n#include \"b.h\"\n"},
                                      {"src/a.h", "#include \"b.h\"\n#include <x>\n"},
                                      {"src/b.h", "#include <y>\n"}});
  const GraphDrawer drawer(lists);
  const DocFileId root = idOf(lists, "src/m.c");
  EXPECT_THAT(labelsOf(drawer.draw(root, Direction::Includes, {})),
              ElementsAre("src/m.c", "a.h", "b.h", "x", "y"));
  EXPECT_THAT(labelsOf(drawer.draw(root, Direction::Includes, {4, 0})),
              ElementsAre("src/m.c", "a.h", "b.h (cut)", "x"));
  EXPECT_THAT(labelsOf(drawer.draw(root, Direction::Includes, {50, 2})),
              ElementsAre("src/m.c", "a.h", "b.h (cut)", "x"));
  EXPECT_THAT(labelsOf(drawer.draw(idOf(lists, "src/b.h"), Direction::IncludedBy, {})),
              ElementsAre("src/b.h", "src/a.h", "src/m.c"));
  EXPECT_FALSE(drawer.draws(root, Direction::Includes, {2, 0}));
}

TEST(GraphDrawer, DropsUndocumentedFilesWithAllBehindThem) {
  const Files files{{"src/m.c", "/** @file */\n#include \"t.inl\"\n#include <x>\n"},
                    {"src/t.inl", "#include <y>\n"}};
  const IncludeLists lists = modelOf(files, "EXTRACT_ALL = NO");
  EXPECT_THAT(labelsOf(GraphDrawer(lists).draw(idOf(lists, "src/m.c"), Direction::Includes, {})),
              ElementsAre("src/m.c", "x"));
}

TEST(GraphDrawer, GivesAModuleNoIncluderThatIsAModuleToo) {
  const IncludeLists lists =
      modelOf({{"src/x.cppm", "export module x;\nimport y;\n"}, {"src/m.cpp", "import y;\n"}}, "",
              {1, 9, 8});
  EXPECT_TRUE(lists.files[idOf(lists, "src/x.cppm")].includes.front().isOneWay);
  EXPECT_FALSE(lists.files[idOf(lists, "src/m.cpp")].includes.front().isOneWay);
}

PublishedGraph mapWithIds(std::initializer_list<unsigned> ids) {
  PublishedGraph graph;
  graph.evidence = Evidence::Nodes;
  for (const unsigned id : ids)
    graph.nodes.push_back({id, {}, ""});
  return graph;
}

TEST(ProvenEdges, AreThoseWhoseBoundsMeet) {
  EXPECT_THAT(provenEdges(mapWithIds({1, 2, 4, 3})),
              ElementsAre(Edge(0, 1), Edge(0, 2), Edge(1, 3)));
  EXPECT_THAT(provenEdges(mapWithIds({1, 2, 3})), ElementsAre(Edge(0, 1)));
}

TEST(MayBeCutOff, GoesByWhatTheFormatShows) {
  PublishedGraph graph = mapWithIds({1, 2, 3});
  EXPECT_FALSE(mayBeCutOff(graph, {4, 0}, false, true));
  EXPECT_TRUE(mayBeCutOff(graph, {4, 0}, true, true));
  EXPECT_TRUE(mayBeCutOff(graph, {3, 0}, false, false));
  EXPECT_TRUE(mayBeCutOff(graph, {4, 1}, false, false));
  graph.labelled = true;
  EXPECT_FALSE(mayBeCutOff(graph, {3, 0}, true, true));
}

TEST(FileMatcher, TakesTitlesFromAnyMachine) {
  for (const char* title :
       {"a.h", "src/a.h", "/home/x/src/a.h", "C:\\X\\Src\\A.h", "/project/src/a.h"})
    EXPECT_TRUE(canDisplay(title, "/project/src/a.h", memoryRoot)) << title;
  for (const char* title : {"rc/a.h", "lib/a.h", "/project/lib/src/a.h"})
    EXPECT_FALSE(canDisplay(title, "/project/src/a.h", memoryRoot)) << title;
  const FileMatcher matcher({{"/project/a.h"}, {"/project/src/a.h"}, {"/project/lib/a.h"}},
                            memoryRoot, true);
  EXPECT_THAT(matcher.match({.page = "a_8h", .title = "/home/x/src/a.h"}), ElementsAre(1));
  EXPECT_THAT(matcher.match({.page = "lib_2a_8h", .title = "a.h"}), ElementsAre(2));
}

TEST(FileMatcher, TakesNoFileOutsideTheFoldersOfThePage) {
  const FileMatcher matcher({{"/project/src/a.h"}, {"/project/lib/a.h"}}, memoryRoot, true);
  EXPECT_THAT(matcher.matchWithFoldersOfPage({.page = "lib_2a_8h", .title = "a.h"}),
              ElementsAre(1));
  EXPECT_THAT(matcher.matchWithFoldersOfPage({.page = "gone_2a_8h", .title = "a.h"}), IsEmpty());
}

TEST(EndingIndex, FindsPathsByTheTextAtTheirEnd) {
  const EndingIndex<int> index({{"lib/a.h", 1}, {"a.h", 2}, {"src/lib/a.h", 3}, {"lib/b.h", 4}});
  const auto found = [](std::span<const int> values) {
    return std::set(values.begin(), values.end());
  };
  EXPECT_THAT(found(index.endingWith("ib/a.h")), ElementsAre(1, 3));
  EXPECT_THAT(found(index.endingWith("")), SizeIs(4));
  EXPECT_THAT(found(index.endingWith("x/src/lib/a.h")), IsEmpty());
  EXPECT_THAT(found(index.equalTo("lib/a.h")), ElementsAre(1));
}

TEST(Listing, GivesBackTheRowsOfEveryRelease) {
  const std::string rows =
      R"(<div class="fragment"><div class="line"><a name="l00001"></a><span class="lineno">    1</span>&#160;<span class="preprocessor">#include &lt;a&gt;</span></div>
<div class="foldopen"><div class="line"><span class="lineno"><a class="line" href="x.html">    3</a></span><span>#if A &amp;&amp; B</span></div>)";
  EXPECT_EQ(readListing(rows + "</div><!-- fragment -->"), "#include <a>\n#if A && B\n");
  EXPECT_EQ(readListing(rows), std::nullopt);
  EXPECT_EQ(lineOfFirstDirective(rows), 1);
  EXPECT_EQ(lineOfFirstDirective(R"(<a name="l00001"></a>int i;)"), std::nullopt);
}

} // namespace
} // namespace incmap::test
