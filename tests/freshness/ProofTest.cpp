// What counts as proof that docs are out of date, on docs that real Doxygen draws.
#include "harness/Project.h"

namespace incmap::test {
namespace {

class Proofs : public testing::Test {
protected:
  Rows causes(const std::string& docs = "html") const {
    return project.json("check --docs " + docs).rows("causes", "change file");
  }

  Project project{
      {{"src/m.cpp", "/** @file */\n#include \"a.h\"\n#include <set>\n"},
       {"src/a.h",
        "#include <map>\n#ifdef ON\n#include <on>\n#endif\n#ifdef OFF\n#include <off>\n#endif\n"}}};
};

TEST_F(Proofs, AFileThatEqualsItsListingWasNotEdited) {
  project.doxygen("PREDEFINED = ON");
  project.append("Doxyfile", "PREDEFINED = OFF\n");
  const Result result = project.run("check --docs html");
  EXPECT_EQ(result.status, 3) << result;
  EXPECT_THAT(result.out, HasSubstr("the includes of src/a.h are those of its listing"));
  project.shell("rm html/a_8h_source.html");
  EXPECT_THAT(causes(), ElementsAre("removed src/a.h", "added src/a.h"));
}

TEST_F(Proofs, WithoutADoxyfileTheListingTellsWhichBranchesWereTaken) {
  project.doxygen("PREDEFINED = ON");
  project.shell("rm Doxyfile && cp src/a.h ..");
  const auto statusAfter = [&](const std::string& edit) {
    project.shell("sed '" + edit + "' ../a.h > src/a.h");
    return project.run("check --docs html").status;
  };
  EXPECT_EQ(statusAfter(""), 0);
  EXPECT_EQ(statusAfter("1i #define OFF"), 3);
  EXPECT_EQ(statusAfter("1i #define OTHER"), 0);
  EXPECT_EQ(statusAfter("/<on>/a #include <new>"), 1);
  EXPECT_EQ(statusAfter("/<off>/a #include <new>"), 0);
  EXPECT_EQ(statusAfter("/<off>/a #else\\n#include <new>"), 1);
  EXPECT_EQ(statusAfter("$a #ifdef OTHER\\n#include <new>\\n#endif"), 3);
}

TEST_F(Proofs, AListingShowsWhatTheMapOfAnUndocumentedHeaderHides) {
  project.doxygen("EXTRACT_ALL = NO");
  project.shell("sed -i s/map/list/ src/a.h");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/m.cpp includes"));
  EXPECT_THAT(project.json("check --docs html").rows("graphs", "only_published only_expected"),
              ElementsAre(AllOf(HasSubstr("map"), HasSubstr("list"))));
}

TEST_F(Proofs, AnIncludeThatAPageLacksIsAFindingThoughNoGraphShowsIt) {
  project.write("src/t.inl", "");
  project.doxygen("EXTRACT_ALL = NO");
  project.append("src/m.cpp", "#include \"t.inl\"\n");
  EXPECT_THAT(project.json("check --docs html").rows("graphs", "path verdict"),
              ElementsAre("html/m_8cpp.html stale", "html/m_8cpp__incl.map fresh"));
}

TEST_F(Proofs, WithoutADoxyfileAFileBesideTheInputsIsNotPassedOver) {
  project.write("src/excluded.h", "#include <list>\n");
  project.append("src/m.cpp", "#include \"excluded.h\"\n");
  project.doxygen("EXCLUDE = src/excluded.h");
  project.shell("rm Doxyfile && mkdir tests && cp src/m.cpp tests");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.write("src/n.cpp", "#include \"a.h\"\n");
  EXPECT_THAT(project.outOfDate(), UnorderedElementsAre("unverified src/n.cpp includes",
                                                        "unverified src/a.h included-by"));
}

TEST_F(Proofs, WithoutADoxyfileAFileCommentThatComesOrGoesIsNotPassedOver) {
  project.write("src/n.cpp", "/** @file */\n#include <list>\n");
  project.doxygen("EXTRACT_ALL = NO");
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.write("src/n.cpp", "#include <list>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("unverified src/n.cpp includes"));
  project.append("src/a.h", "/** @file */\n");
  EXPECT_THAT(project.outOfDate(), Contains("unverified src/m.cpp includes"));
}

TEST_F(Proofs, AnEmptySubmoduleIsNamedAndNotCalledDeleted) {
  project.write("src/qr/qr.h", "#include <list>\n");
  project.append("src/m.cpp", "#include \"qr/qr.h\"\n");
  project.doxygen();
  project.shell("rm src/qr/qr.h");
  EXPECT_THAT(causes(), ElementsAre("deleted-file src/qr/qr.h"));
  project.write(".gitmodules", "[submodule \"qr\"]\n\tpath = src/qr\n");
  const Result result = project.run("check --docs html");
  EXPECT_EQ(result.status, 3) << result;
  EXPECT_THAT(result.out, HasSubstr("the submodule src/qr"));
  project.append("src/m.cpp", "#include <array>\n");
  EXPECT_THAT(causes(), ElementsAre("added src/m.cpp"));
}

TEST_F(Proofs, AnAbsentInputOutsideTheRootIsNotCalledDeleted) {
  project.write("../generated/g.h", "#include <list>\n");
  project.doxygen("INPUT += ../generated");
  project.shell("rm -r ../generated");
  EXPECT_THAT(project.outOfDate(), ElementsAre("unverified g.h includes"));
}

TEST_F(Proofs, ANamesakeThatComesOrGoesIsTheOneCause) {
  project.write("src/sub/user.cpp", "#include <a.h>\n");
  project.doxygen();
  project.write("src/other/a.h", "");
  EXPECT_THAT(causes(), ElementsAre("new-file src/other/a.h"));
  project.shell("rm -r html");
  project.doxygen();
  project.shell("rm -r src/other");
  EXPECT_THAT(causes(), ElementsAre("deleted-file src/other/a.h"));
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), Contains("unverified src/sub/user.cpp includes"));
}

TEST_F(Proofs, LeftoversAreOneFinding) {
  for (const char* file : {"src/x.cpp", "src/y.cpp"})
    project.write(file, "#include <set>\n");
  project.doxygen();
  project.shell("rm src/x.cpp src/y.cpp");
  project.doxygen();
  EXPECT_THAT(project.json("check --docs html").rows("causes", "change file graphs other_files"),
              ElementsAre(AllOf(StartsWith("leftover src/x.cpp 2"), HasSubstr("src/y.cpp"))));
}

TEST_F(Proofs, NoFindingShowsAPathOfTheAuthors) {
  project.write("src/sub/m.cpp", "#include <list>\n");
  project.doxygen("STRIP_FROM_PATH = /nowhere");
  project.shell(
      "sed -i \"s,$PWD,/home/author/work,g\" html/*.html html/*.map && rm -r Doxyfile src/sub");
  EXPECT_THAT(causes(), ElementsAre("deleted-file src/sub/m.cpp"));
}

TEST_F(Proofs, AVagueEntryOfAnOldBaselineAcceptsItsEditAndNoOther) {
  project.doxygen();
  project.shell("mkdir maps && cp html/*.map maps");
  project.append("src/a.h", "#include <list>\n");
  project.write(".incmap-baseline.json",
                R"({"format": "incmap-baseline", "version": 1, "violations": [],
    "causes": [{"file": "src/a.h", "change": "changed", "target": ""}]})");
  const Result accepted = project.run("check --docs maps");
  EXPECT_EQ(accepted.status, 0) << accepted;
  project.append("src/m.cpp", "#include <thread>\n");
  EXPECT_EQ(project.run("check --docs maps").status, 1);
}

TEST_F(Proofs, OtherLanguagesAndLayoutsAreFreshAsDrawn) {
  project.write("src/k.F90", "#include \"a.h\"\nmodule k\nend module\n");
  project.write("src/scan.l", "%{\n#include \"a.h\"\n#include \"x.def\"\n%}\n%%\n%%\n");
  project.write("src/x.def", "X(a)\n");
  project.append("src/a.h", "/** F. */\nvoid f();\n");
  project.write("layout.xml",
                R"(<doxygenlayout version="1.0"><file><memberdef><functions title=""/></memberdef>
    <includes visible="yes"/><includegraph visible="yes"/><includedbygraph visible="yes"/></file></doxygenlayout>)");
  project.doxygen("FILE_PATTERNS += *.F90 *.def\nLAYOUT_FILE = layout.xml");
  EXPECT_THAT(project.json("check --docs html").rows("graphs", "verdict"),
              AllOf(SizeIs(6), Each("fresh")));
  project.shell("sed -i s/map/list/ src/a.h");
  EXPECT_THAT(causes(), ElementsAre("removed src/a.h", "added src/a.h"));
}

TEST_F(Proofs, WithoutABuildAnAmbiguousNameThatMayBreakARuleIsNoPass) {
  project.write("src/a/a.cpp", "#include \"config.h\"\n");
  for (const char* header : {"src/b/config.h", "src/c/config.h"})
    project.write(header, "");
  project.write(".incmap.yaml", "version: 1\ndocs: [html]\nrules: [{independent: [a, b]}]\n"
                                "components: {a: {files: [src/a]}, b: {files: [src/b]}}\n");
  project.doxygen();
  const Result result = project.run("check");
  EXPECT_EQ(result.status, 3) << result;
  EXPECT_THAT(result.out, HasSubstr("cannot tell whether a reaches b"));
  project.write("src/a/config.h", "");
  project.shell("rm -r html");
  project.doxygen();
  EXPECT_EQ(project.run("check").status, 0);
}

TEST_F(Proofs, TheHtmlFolderIsFoundBelowTheOneNamed) {
  project.doxygen();
  project.shell("mkdir -p pages/api && mv html pages/api/latest");
  EXPECT_THAT(project.json("check --docs pages").rows("docs", "path"),
              ElementsAre("pages/api/latest"));
  project.shell("cp -r pages/api/latest pages/api/v1");
  EXPECT_TRUE(refused(project.run("check --docs pages"), {"several", "api/v1"}));
}

TEST(Outsiders, MayHaveGivenTheirIncludesToANamesake) {
  const Project project({{"include/a.cpp", "/** \\file */\n#include <set>\n"},
                         {"src/deep/a.cpp", "/** \\file */\n#include <map>\n"},
                         {"src/b.h", "/** \\file */\n#include <list>\n"}});
  project.doxygen("INPUT = include src\nEXTRACT_ALL = NO\nSTRIP_FROM_INC_PATH = include");
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), AllOf(Not(IsEmpty()), Each(StartsWith("unverified"))));
}

TEST(Namesakes, MayHaveGivenAConditionalIncludeToEachOther) {
  const Project project({{"include/a.h", "#ifndef OFF\n#include <set>\n#endif\n"},
                         {"src/deep/a.h", "#include <map>\n"}});
  project.doxygen("INPUT = src include\nSTRIP_FROM_INC_PATH = include src");
  project.append("src/deep/a.h", "#include <map>\n");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), AllOf(Not(IsEmpty()), Each(StartsWith("unverified"))));
}

TEST(Outsiders, DoNotMakeTheTargetsOfTheirIncludesLookNew) {
  const Project project({{"src/Core.h", "/** \\file */\n#include <io/util.h>\n"},
                         {"src/io/Core.h", "/** \\file */\n"},
                         {"src/io/util.h", "/** \\file */\n"},
                         {"src/io/Util.h", "/** \\file */\n"}});
  project.doxygen("INPUT = src\nEXTRACT_ALL = NO\nCASE_SENSE_NAMES = NO\nFULL_PATH_NAMES = NO\n"
                  "STRIP_FROM_INC_PATH = src");
  project.shell("rm Doxyfile");
  EXPECT_THAT(project.outOfDate(), AllOf(Not(IsEmpty()), Each(StartsWith("unverified"))));
}

} // namespace
} // namespace incmap::test
