// Verdicts on docs that real Doxygen draws. scripts/verify/differential does the same at random.
#include "harness/Project.h"

namespace incmap::test {
namespace {

const Files chain{
    {"src/m.cpp",
     "#include \"a.h\"\n#include <vector>\n#include \"c.h\"\n#ifdef OFF\n#include <off>\n#endif\n"},
    {"src/a.h", "#include \"b.h\"\n"},
    {"src/b.h", "#include <map>\n"},
    {"src/c.h", ""}};

class EveryFormat : public testing::TestWithParam<Named<const char*>> {
protected:
  EveryFormat() { project.doxygen(GetParam().value); }

  Rows causes() const {
    return project.json("check --docs html").rows("causes", "change file line spelling target");
  }

  Project project{chain};
};

TEST_P(EveryFormat, ReorderingAndUntakenBranchesAreNoChange) {
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.write(
      "src/m.cpp",
      "#include <vector>\n#include <c.h>\n#if OFF\n#include \"b.h\"\n#endif\n#include \"./a.h\"\n");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
}

TEST_P(EveryFormat, AnAddedIncludeIsOneCauseAtItsLine) {
  project.append("src/b.h", "#include \"c.h\"\n");
  EXPECT_THAT(project.outOfDate(), Contains("stale src/b.h includes"));
  EXPECT_THAT(causes(), ElementsAre("added src/b.h 2 c.h src/c.h"));
}

TEST_P(EveryFormat, ASwappedSystemHeaderIsNoticed) {
  project.write("src/b.h", "#include <set>\n");
  EXPECT_THAT(causes(), ElementsAre("removed src/b.h null map null", "added src/b.h 1 set null"));
}

TEST_P(EveryFormat, ANewOrDeletedFileIsOneCause) {
  project.write("src/n.cpp", "#include \"a.h\"\n#include \"c.h\"\n");
  EXPECT_THAT(project.outOfDate(), Contains("missing src/n.cpp includes"));
  EXPECT_THAT(causes(), ElementsAre("new-file src/n.cpp null null null"));
  project.shell("rm src/n.cpp src/b.h");
  EXPECT_THAT(project.outOfDate(), Contains("orphaned src/b.h includes"));
  EXPECT_THAT(causes(), ElementsAre("deleted-file src/b.h null null null"));
}

INSTANTIATE_TEST_SUITE_P(
    Verdicts, EveryFormat,
    testing::ValuesIn(std::vector<Named<const char*>>{
        {"Png", ""},
        {"Svg", "DOT_IMAGE_FORMAT = svg"},
        {"PagesOnly", "HAVE_DOT = NO"},
        {"ShortNames", "SHORT_NAMES = YES"},
        {"SubfoldersAndLowerCase",
         "CREATE_SUBDIRS = YES\nHTML_FILE_EXTENSION = .xhtml\nCASE_SENSE_NAMES = NO"}}),
    testing::PrintToStringParamName());

class Verdicts : public testing::Test {
protected:
  Project project{chain};
};

TEST_F(Verdicts, StateTheirEvidence) {
  project.doxygen();
  project.write("src/b.h", "#include <set>\n");
  const Rows graphs = project.json("check --docs html").rows("graphs", "verdict evidence");
  EXPECT_THAT(graphs, AllOf(Contains("stale page"), Contains("fresh nodes")));
}

TEST_F(Verdicts, MapsAloneStillNameTheCause) {
  project.doxygen();
  project.shell("mkdir maps && cp html/*.map maps");
  project.append("src/b.h", "#include \"c.h\"\n");
  EXPECT_THAT(project.json("check --docs maps").rows("causes", "change file line"),
              ElementsAre("added src/b.h 2"));
  project.write("src/b.h", "#include <map>\n");
  project.write("src/a.h", "#include <map>\n");
  EXPECT_THAT(project.json("check --docs maps").rows("causes", "change file target"),
              ElementsAre("removed src/a.h src/b.h"));
}

TEST_F(Verdicts, AMapsOrderCanProveAMovedEdge) {
  project.doxygen();
  project.write("src/a.h", "");
  project.write("src/c.h", "#include \"b.h\"\n");
  EXPECT_THAT(project.json("check --docs html/m_8cpp__incl.map").rows("graphs", "verdict reason"),
              ElementsAre(StartsWith("stale no order")));
}

TEST_F(Verdicts, OldOutputIsOrphanedAfterARerun) {
  project.doxygen();
  project.write("src/b.h", "");
  project.shell("rm src/c.h");
  project.doxygen();
  EXPECT_THAT(project.outOfDate(),
              ElementsAre("orphaned src/b.h includes", "orphaned src/c.h included-by"));
  EXPECT_THAT(project.run("check --docs html").out, HasSubstr("run incmap refresh"));
}

TEST_F(Verdicts, OnlyAWholeFolderCanLackAGraph) {
  project.doxygen();
  project.shell("rm html/a_8h__incl.* && mkdir maps && cp html/*.map maps");
  EXPECT_THAT(project.outOfDate(), ElementsAre("missing src/a.h includes"));
  EXPECT_THAT(project.outOfDate("--docs maps"), IsEmpty());
}

TEST_F(Verdicts, ACutOffOrEmptyMapIsUnverified) {
  project.doxygen();
  project.shell("truncate -s 150 html/m_8cpp__incl.map && truncate -s 0 html/a_8h__incl.map");
  EXPECT_THAT(project.outOfDate(),
              ElementsAre("unverified src/a.h includes", "unverified src/m.cpp includes"));
  EXPECT_EQ(project.run("check --docs html").status, 3);
}

TEST_F(Verdicts, MapIdsMayComeFromAnotherMachine) {
  project.doxygen();
  for (const char* rewrite : {"s,\"src/,\"/home/x/old\\&#45;name/src/,g",
                              "s,\"/home/x/,\"C:/Users/X/,g", "s,\"C:[^\"]*/,\",g"}) {
    project.shell(std::string("mkdir -p maps && cp -n html/*.map maps; sed -i '") + rewrite +
                  "' maps/*");
    EXPECT_THAT(project.outOfDate("--docs maps"), IsEmpty()) << rewrite;
  }
}

TEST_F(Verdicts, ClassAndDirectoryGraphsArePassedOver) {
  project.write("src/sub/k.h", "#include \"../c.h\"\nstruct A {};\nstruct B : A { A a; };\n");
  project.doxygen("DIRECTORY_GRAPH = YES\nHTML_OUTPUT = long");
  project.shell("mkdir maps && cp long/*.map maps");
  EXPECT_THAT(project.outOfDate("--docs maps"), IsEmpty());
  project.doxygen("DIRECTORY_GRAPH = YES\nSHORT_NAMES = YES");
  EXPECT_THAT(project.json("check --docs html").rows("graphs", "verdict"),
              AllOf(SizeIs(7), Each("fresh")));
}

TEST_F(Verdicts, OddFileCommandsAndDirectivesRaiseNoAlarm) {
  const char* const oddDirectives =
      "/** @file */\n#include /**/ <a>\n#include_next <b>\n#import <c>\n#define D <d>\n#include D";
  int number = 0;
  for (const char* text :
       {"/*****\n * @file\n *****/", "//// @file", "/* @file */", "/** @internal\n @file */",
        "/** @file: f5.h */", "/** @file wrong.h */",
        "/** @file */\n// \\cond\n#include <hidden>\n// \\endcond", oddDirectives})
    project.write("src/f" + std::to_string(++number) + ".h",
                  std::string(text) + "\n#include <vector>\n");
  project.doxygen("EXTRACT_ALL = NO");
  EXPECT_THAT(project.json("check --docs html").rows("graphs", "verdict"),
              AllOf(SizeIs(3), Each("fresh")));
}

TEST_F(Verdicts, CommentsThatMisleadDoxygenRaiseNoAlarm) {
  int number = 0;
  for (const char* text : {"/** @code x */", "/* \\verbatim x */", "/** \\f$ x */",
                           "/**\n * ```\n */", "/**\n~~~~\n */", "/** {@code x} */",
                           "#if 0\na 3\" disk\n#endif", "/// `\\cond` hides", "// me@cond.org"})
    project.write("src/f" + std::to_string(++number) + ".h",
                  "#include <set>\n" + std::string(text) + "\n#include <vector>\n");
  project.doxygen();
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  // What comes before such a comment is still checked, and a new include after it does not pass.
  project.shell("sed -i s/set/list/ src/f?.h");
  EXPECT_THAT(project.outOfDate(), AllOf(SizeIs(number), Each(StartsWith("stale"))));
  project.shell("sed -i 's/list/set/; $a #include <new>' src/f?.h");
  EXPECT_THAT(project.outOfDate(), SizeIs(number));
}

TEST_F(Verdicts, IncludesAfterAClosedBlockAreStillChecked) {
  project.write("src/f.h",
                "/** @code x @endcode \\f$ y \\f$ {@code z}\n * ```\n * @code\n * ```\n */\n"
                "/** @code */\n/** @endcode */\n/*\n * ~~~\n */\n#error 3\"\n#include <set>\n");
  project.doxygen();
  project.append("src/f.h", "#include <vector>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/f.h includes"));
}

TEST_F(Verdicts, ASectionThatAHeaderLeavesOpenSpoilsItsFirstReader) {
  project.write("src/open.h", "/// @cond\n");
  for (const char* file : {"src/first.cpp", "src/second.cpp"})
    project.write(file, "#include \"open.h\"\n#include <set>\n");
  project.doxygen();
  project.commands({"g++ -c src/first.cpp"});
  EXPECT_THAT(project.json("check --docs html -p .").rows("divergences", "file line remedy"),
              ElementsAre("src/first.cpp 2 add the missing \\endcond"));
  project.append("src/second.cpp", "#include <vector>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/second.cpp includes"));

  // Which file reads it first is then unknown, and only listings show that no line is new.
  project.doxygen("NUM_PROC_THREADS = 2\nSOURCE_BROWSER = YES");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
}

TEST_F(Verdicts, AnUndefinedMacroIsDrawnUnderItsOwnName) {
  project.doxygen("MACRO_EXPANSION = YES");
  project.append("src/m.cpp", "#include USER_CONFIG\n#include USER_CONFIG\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/m.cpp includes"));
  project.doxygen("MACRO_EXPANSION = YES");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
}

TEST_F(Verdicts, ExcludedSymbolsTakeInFilesByName) {
  for (const char* file : {"src/detail.h", "src/detail.cpp", "src/details.cpp", "src/fooImpl.cpp"})
    project.write(file, "#include \"c.h\"\n");
  project.append("src/m.cpp", "#include \"detail.h\"\n");
  project.doxygen("EXCLUDE_SYMBOLS = detail *Impl*");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.shell("mkdir maps && cp html/*.map maps");
  EXPECT_THAT(project.outOfDate("--docs maps"), IsEmpty());
  project.append("src/fooImpl.cpp", "#include \"b.h\"\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/fooImpl.cpp includes"));
  project.append("src/details.cpp", "#include \"b.h\"\n");
  EXPECT_THAT(project.outOfDate(), Contains("stale src/b.h included-by"));
}

// The docs say nothing of a new file, so only the patterns can decide.
TEST_F(Verdicts, ExcludedSymbolsDecideWhetherANewFileIsDrawn) {
  const std::string settings = "EXCLUDE_SYMBOLS = detail ^io *.x* [*";
  for (const auto& [file, isDrawn] : {std::pair("detail/new.cpp", true),
                                      {"my-detail.cpp", false},
                                      {"my_detail.cpp", true},
                                      {"io.cpp", false},
                                      {"my-io.cpp", true},
                                      {"box.cpp", false}}) {
    SCOPED_TRACE(file);
    const Project edited{chain};
    edited.doxygen(settings);
    const std::string published = edited.read("html/a_8h__dep__incl.map");
    edited.write(std::string("src/") + file, "#include \"a.h\"\n");
    EXPECT_EQ(testing::Value(edited.outOfDate(), Contains("stale src/a.h included-by")), isDrawn);
    edited.doxygen(settings);
    EXPECT_EQ(edited.read("html/a_8h__dep__incl.map") != published, isDrawn);
  }
}

TEST_F(Verdicts, AHeaderWithoutAnExtensionIsCheckedToo) {
  project.write("src/Core", "#include \"a.h\"\n");
  project.append("src/m.cpp", "#include \"Core\"\n");
  const std::string settings =
      "FILE_PATTERNS = *\nEXTENSION_MAPPING = no_extension=C++\nSOURCE_BROWSER = YES\n";
  project.doxygen(settings);
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.shell("rm -r html");
  project.doxygen(settings + "HAVE_DOT = NO\nHTML_DYNAMIC_MENUS = NO");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.append("src/Core", "#include <set>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/Core includes"));
}

TEST_F(Verdicts, NumberedNamesakesWithBareTitlesAreToldApart) {
  project.write("src/x/m.cpp", "#include \"../x/c.h\"\n");
  project.write("src/x/c.h", "");
  project.doxygen("SHORT_NAMES = YES\nFULL_PATH_NAMES = NO");
  // As newer releases write them.
  project.shell("sed -i 's|>x/\\([a-z.]* File Reference\\)|>\\1|' html/a0*.html");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.append("src/x/m.cpp", "#include <set>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/x/m.cpp includes"));
}

TEST_F(Verdicts, TheDoxyfileAndItsFolderAreFound) {
  project.doxygen("PREDEFINED = OFF");
  project.shell("mkdir doc && mv Doxyfile doc && echo 'INPUT = absent' > doc/Doxyfile.other");
  EXPECT_THAT(project.json("check").rows("docs", "path doxyfile run_folder"),
              ElementsAre("html doc/Doxyfile ."));
  project.shell("sed -i 's,= src,= ../src,' doc/Doxyfile");
  EXPECT_THAT(project.json("check").rows("docs", "doxyfile run_folder"),
              ElementsAre("doc/Doxyfile doc"));
  EXPECT_THAT(project.outOfDate(), IsEmpty());
}

TEST_F(Verdicts, TheDocsOverruleADoxyfileThatContradictsThem) {
  project.write("src/Up.h", "#include \"a.h\"\n");
  for (const auto& [drawn, claimed] :
       std::map<std::string, std::string>{{"CASE_SENSE_NAMES = NO", "CASE_SENSE_NAMES = YES"},
                                          {"DOT_GRAPH_MAX_NODES = 4", "DOT_GRAPH_MAX_NODES = 50"},
                                          {"MAX_DOT_GRAPH_DEPTH = 1", "MAX_DOT_GRAPH_DEPTH = 0"},
                                          {"EXTRACT_ALL = YES", "EXTRACT_ALL = NO"},
                                          {"INCLUDED_BY_GRAPH = NO", "INCLUDED_BY_GRAPH = YES"},
                                          {"HAVE_DOT = YES", "HAVE_DOT = NO"}}) {
    project.shell("rm -rf html");
    project.doxygen(drawn);
    project.append("Doxyfile", claimed + "\n");
    const Result result = project.run("check --docs html");
    EXPECT_EQ(result.status, 0) << result;
    EXPECT_THAT(result.out, HasSubstr(drawn + "; trusting the docs"));
  }
}

TEST_F(Verdicts, TheDocsOverruleATemplateToo) {
  project.doxygen();
  project.append("Doxyfile", "INPUT = @SOURCES@\nINCLUDE_GRAPH = NO\nINCLUDED_BY_GRAPH = NO\n");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  EXPECT_THAT(project.run("check").out, HasSubstr("INCLUDE_GRAPH = YES"));
  project.append("src/m.cpp", "#include <set>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/m.cpp includes"));
}

TEST_F(Verdicts, WhereDotFailedThePagesAreChecked) {
  project.write("bin/dot", "#!/bin/sh\nexit 0\n");
  project.shell("chmod +x bin/dot");
  project.doxygen("DOT_PATH = bin\nDOT_IMAGE_FORMAT = svg");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.append("src/m.cpp", "#include <set>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/m.cpp includes"));
}

// The graph of whole.cpp has the edge from hub.h to last.h before that to <map>, against the
// source.
TEST_F(Verdicts, ALimitIsInferredWhateverOrderGraphvizGivesTheEdges) {
  const Project undocumented{
      {{"src/whole.cpp", "/// \\file\n#include \"hub.h\"\n"},
       {"src/cut.cpp", "/// \\file\n#include \"hub.h\"\n#include <set>\n"},
       {"src/hub.h", "#include \"first.h\"\n#include <map>\n#include \"last.h\"\n"},
       {"src/first.h", "#include \"last.h\"\n"},
       {"src/last.h", ""}}};
  undocumented.doxygen("EXTRACT_ALL = NO\nDOT_IMAGE_FORMAT = svg\nDOT_GRAPH_MAX_NODES = 5");
  undocumented.shell("rm -f Doxyfile html/*.dot");
  EXPECT_THAT(undocumented.json("check --docs html").rows("graphs", "file verdict"),
              UnorderedElementsAre("src/whole.cpp fresh", "src/cut.cpp fresh"));
}

TEST_F(Verdicts, ANewFileAtTheEndOfAGraphIsNotTakenForALimit) {
  project.doxygen();
  project.write("src/n.cpp", "#include \"a.h\"\n");
  EXPECT_THAT(project.outOfDate(),
              ElementsAre("stale src/a.h included-by", "stale src/b.h included-by",
                          "missing src/n.cpp includes"));
}

TEST_F(Verdicts, OrderDecidesWhatACutOffGraphShows) {
  project.write("src/b.h", "#include <map>\n#include <set>\n");
  project.doxygen("DOT_GRAPH_MAX_NODES = 3");
  project.write("src/b.h", "#include <set>\n#include <map>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/a.h includes"));
}

TEST_F(Verdicts, FilesThatDifferOnlyInCaseRaiseNoAlarm) {
  project.write("src/Twin.h", "/** @file */\n#include \"d.h\"\n");
  project.write("src/twin.h", "/** @file */\n#include \"d.h\"\n#include <set>\n");
  project.write("src/d.h", "/** @file */\n#include <list>\n");
  for (const std::string extracts : {"YES", "NO"}) {
    project.shell("rm -rf html");
    project.doxygen("CASE_SENSE_NAMES = NO\nEXTRACT_ALL = " + extracts);
    EXPECT_THAT(project.outOfDate(),
                Each(testing::MatchesRegex("unverified src/([Tt]win.h includes|d.h included-by)")));
    project.append("src/d.h", "#include <array>\n");
    EXPECT_THAT(project.outOfDate(), Contains("stale src/d.h includes"));
    project.write("src/d.h", "/** @file */\n#include <list>\n");
  }
}

TEST_F(Verdicts, TwoSpellingsOfAHeaderThatIsNoInputAreOneNode) {
  project.write("vendor/v.h", "");
  project.write("src/c.h", "#include <v.h>\n#include \"../vendor/v.h\"\n");
  project.doxygen("INCLUDE_PATH = vendor\nSOURCE_BROWSER = YES");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
}

TEST_F(Verdicts, WithoutADoxyfileAnUnlistedHeaderMayBeLeftOut) {
  project.write("src/n.cpp", "/** @file */\n#include <set>\n");
  project.doxygen("EXTRACT_ALL = NO\nVERBATIM_HEADERS = NO");
  project.shell("rm Doxyfile");
  project.append("src/n.cpp", "#include \"a.h\"\n");
  EXPECT_THAT(project.json("check --docs html").rows("graphs", "path verdict"),
              ElementsAre("html/n_8cpp.html stale", "html/n_8cpp__incl.map unverified"));
}

TEST_F(Verdicts, ThePageOfADeletedNamesakeIsNotTakenForTheSurvivors) {
  project.write("src/sub/b.h", "#include <set>\n");
  project.doxygen("FULL_PATH_NAMES = NO\nHAVE_DOT = NO");
  project.shell("rm src/sub/b.h");
  EXPECT_THAT(project.outOfDate(), ElementsAre(StartsWith("orphaned")));
}

TEST_F(Verdicts, WithoutADoxyfileAConditionalIncludeThatIsListedPassesEitherWay) {
  for (const char* settings :
       {"PREDEFINED = OFF", "DOT_GRAPH_MAX_NODES = 4", "DOT_IMAGE_FORMAT = svg"}) {
    project.write("src/c.h", "");
    project.shell("rm -rf html");
    project.doxygen(std::string("SOURCE_BROWSER = YES\n") + settings);
    project.shell("rm Doxyfile");
    EXPECT_THAT(project.outOfDate(), IsEmpty()) << settings;
    project.write("src/c.h", "#include \"b.h\"\n");
    EXPECT_THAT(project.outOfDate(), Contains("stale src/b.h included-by")) << settings;
  }
}

TEST_F(Verdicts, WithoutADoxyfileACopyOfTheSourcesHidesNoEdit) {
  project.doxygen();
  project.shell("rm Doxyfile && mkdir old && cp -r src old");
  project.append("src/b.h", "#include \"c.h\"\n");
  EXPECT_THAT(project.outOfDate(), Contains("stale src/b.h includes"));
  project.shell("mkdir work && mv src work");
  EXPECT_THAT(project.json("check --docs html").rows("graphs", "kind verdict"),
              AllOf(Contains("includes unverified"), Not(Contains("includes fresh"))));
}

TEST_F(Verdicts, WithoutADoxyfileANamesakeThatIsNoInputHidesNoEdit) {
  project.write("vendor/b.h", "#include <set>\n#include <list>\n#include <array>\n");
  project.write("src/m.cpp", "#include \"a.h\"\n");
  project.doxygen("FULL_PATH_NAMES = NO");
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.append("src/b.h", "#include <string>\n");
  EXPECT_EQ(project.run("check --docs html").status, 3);
}

TEST_F(Verdicts, ADoxyfileIsFoundNearDocsDeepInTheRoot) {
  project.doxygen();
  project.shell("mkdir -p libs/a/b/doc && mv src html libs/a/b && mv Doxyfile libs/a/b/doc");
  EXPECT_THAT(project.json("check --docs libs/a/b/html").rows("docs", "doxyfile run_folder"),
              ElementsAre("libs/a/b/doc/Doxyfile libs/a/b"));
}

// Doxygen takes `true` for 0 before 1.9.3. Here one map speaks for each reading.
TEST_F(Verdicts, MapsAloneAreNotCondemnedForAGuessAtTheVersion) {
  project.write("src/x.cpp", "#include <x>\n#include \"c.h\"\n");
  project.write("src/y.cpp", "#include <y>\n");
  project.doxygen();
  project.shell("mkdir maps && cp html/[xy]_8cpp__incl.map maps");
  project.write("src/x.cpp", "#include <x>\n#if true\n#include \"c.h\"\n#endif\n");
  EXPECT_THAT(project.outOfDate("--docs maps"), IsEmpty());
  project.append("src/y.cpp", "#if true\n#include \"c.h\"\n#endif\n");
  EXPECT_THAT(project.outOfDate("--docs maps"), ElementsAre("unverified src/y.cpp includes"));
}

TEST_F(Verdicts, AFilterIsNeverRunAndItsFilesAreNotCalledStale) {
  project.write("filter", "#!/bin/sh\ntouch ran\ngrep -v map \"$1\"\n");
  project.shell("chmod +x filter");
  project.doxygen("FILTER_PATTERNS = */b.h=./filter");
  project.shell("rm ran");
  const Result result = project.run("check --docs html");
  EXPECT_EQ(result.status, 3) << result;
  EXPECT_THAT(result.out, HasSubstr("never runs a filter"));
  project.shell("test ! -e ran");
}

TEST_F(Verdicts, ALinkIsNeverFollowed) {
  project.doxygen();
  project.shell("mkfifo ../secret.html && sed -i 's,\\$c_8h,$../../secret,' html/m_8cpp__incl.map");
  EXPECT_THAT(project.outOfDate(),
              ElementsAre("stale src/m.cpp includes")); // Opening it would hang.
}

TEST_F(Verdicts, NothingToCheckIsNeverAPass) {
  EXPECT_TRUE(refused(project.run("check"), {"nothing to check"}));
  EXPECT_TRUE(refused(project.run("check --docs src"), {"no include graphs"}));
  project.doxygen();
  project.write("empty/x", "");
  EXPECT_TRUE(refused(project.run("check --docs html --root empty"), {"--root"}));
  EXPECT_TRUE(refused(project.run("check --docs html --doxyfile absent"), {"absent"}));
}

// The map is Doxygen 1.8.13's for these sources, less its coordinates. Later releases draw b.cpp.
TEST(OldReleases, MeetIncludersInsideOtherFiles) {
  const Project project(
      {{"a.cpp", "#include \"z.h\"\n"},
       {"b.cpp", "#include \"t.h\"\n"},
       {"z.h", "#include \"t.h\"\n"},
       {"t.h", "#include \"r.h\"\n"},
       {"r.h", ""},
       {"Doxyfile", "EXTRACT_ALL = YES\nDOT_GRAPH_MAX_NODES = 3\n"},
       {"maps/r_8h__dep__incl.map",
        R"(<map id="r.h"><area id="node2" href="$t_8h.html"/><area id="node3" href="$z_8h.html"/></map>)"}});
  EXPECT_THAT(project.outOfDate("--docs maps"), IsEmpty());
  project.write("a.cpp", "");
  EXPECT_THAT(project.outOfDate("--docs maps"), ElementsAre("stale r.h included-by"));
}

TEST(Divergences, NameTheirReasonAndRemedyAndFailOnlyOnRequest) {
  const Project project(
      {{"src/m.cpp", "#include <time.h>\n#ifdef __linux__\n#include \"a.h\"\n#endif\n#ifdef "
                     "DOCS\n#include <docs>\n#endif\n"
                     "#include <twin.h>\n/// \\cond\n#include <vector>\n/// \\endcond\n"},
       {"src/a.h", ""},
       {"src/own/time.h", ""},
       {"src/x/twin.h", ""},
       {"src/y/twin.h", ""},
       {"src/p.h", ""}});
  project.doxygen("PREDEFINED = DOCS");
  project.commands({"g++ -Isrc/y -include src/p.h -c src/m.cpp"});
  const Result result = project.json("check --docs html -p .");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("divergences", "line kind remedy"),
              ElementsAre("1 wrong-target INCLUDE_PATH += /usr/include",
                          "3 hidden PREDEFINED += __linux__", StartsWith("6 not-compiled"),
                          "8 unlinked INCLUDE_PATH += src/y", HasSubstr("ENABLED_SECTIONS")));
  EXPECT_EQ(project.run("check --docs html -p . --fail-on-divergence").status, 1);
}

} // namespace
} // namespace incmap::test
