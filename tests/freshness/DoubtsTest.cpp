// Edits that the docs cannot prove must not pass, and current docs must. Real Doxygen draws them.
#include "harness/Project.h"

namespace incmap::test {
namespace {

class WithADoxyfile : public testing::Test {
protected:
  Project project{{{"src/m.cpp", "/** @file */\n#include <set>\n"}}};
};

TEST_F(WithADoxyfile, AHiddenInputThatIsDeletedDoesNotPassOnANamelessMap) {
  project.write("src/io/x.inl", "");
  project.write("src/core/x.inl", "");
  project.write("src/m.cpp", "/** @file */\n#include \"x.inl\"\n#include \"io/x.inl\"\n");
  project.doxygen("EXTRACT_ALL = NO");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.shell("rm src/io/x.inl");
  EXPECT_THAT(project.outOfDate(), ElementsAre("unverified src/m.cpp includes"));
}

TEST_F(WithADoxyfile, AFileCommentThatFitsSeveralFilesKeepsNoPage) {
  project.write("src/io/a.h", "/** @file */\n#include <map>\n");
  project.write("src/sub/io/a.h", "");
  project.doxygen("EXTRACT_ALL = NO");
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.write("src/io/a.h", "/** @file io/a.h */\n#include <map>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("orphaned src/io/a.h includes"));
  project.shell("rm -r html");
  project.doxygen("EXTRACT_ALL = NO");
  EXPECT_FALSE(project.exists("html/io_2a_8h.html"));
  EXPECT_THAT(project.outOfDate(), IsEmpty());
}

TEST_F(WithADoxyfile, AGraphIsNotCalledOverwrittenUnderANameThatIsUnsure) {
  project.write("src/io/Util.h", "#include <map>\n");
  project.doxygen("CASE_SENSE_NAMES = NO");
  project.write("src/util.h", "#include <list>\n");
  EXPECT_THAT(project.outOfDate(), AllOf(Contains("missing src/io/Util.h includes"),
                                         Not(Contains(StartsWith("stale")))));
}

class WithoutADoxyfile : public testing::Test {
protected:
  /// Draws the docs, which must then pass.
  void draw(const std::string& settings = "") const {
    project.doxygen(settings);
    project.shell("rm Doxyfile");
    EXPECT_THAT(project.outOfDate(), IsEmpty());
  }

  Project project{{{"src/m.cpp", "/** @file */\n#include \"a.h\"\n"},
                   {"src/a.h", "/** @file */\n#include <map>\n"}}};
};

TEST_F(WithoutADoxyfile, TheListOfFilesTellsThatEveryInputHasAPage) {
  draw();
  project.write("src/scan.l", "%{\n#include \"a.h\"\n%}\n%%\n%%\n");
  EXPECT_THAT(project.outOfDate(), UnorderedElementsAre("unverified src/scan.l includes",
                                                        "unverified src/a.h included-by"));
  project.shell("rm src/scan.l");
  project.write("src/table.def", "");
  project.append("src/m.cpp", "#include \"table.def\"\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/m.cpp includes"));
}

TEST_F(WithoutADoxyfile, CommentsThatNeedOneSettingMustAgree) {
  const std::string enabled = "/** @header */\n#include <set>\n";
  const std::string disabled = "/** @internal\n @file */\n#include <set>\n";
  project.write("src/on.h", enabled);
  project.write("src/off.h", disabled);
  project.write("src/off.cpp", disabled);
  draw("EXTRACT_ALL = NO\nALIASES = header=@file");
  project.write("src/off.cpp", enabled);
  EXPECT_THAT(project.outOfDate(), ElementsAre("unverified src/off.cpp includes"));
  project.write("src/off.cpp", disabled);
  project.write("src/a.h", "/** @internal\n @file */\n#include <map>\n");
  EXPECT_THAT(project.outOfDate(), Contains("unverified src/a.h includes"));
}

TEST_F(WithoutADoxyfile, ACommentThatAloneNeedsASettingPassesOnlyIfItLooksOld) {
  const std::string needsSection = "/** @if SHOWN\n @file\n @endif */\n";
  project.write("src/b.h", "#include <set>\n");
  project.write("src/off.h", "/** @internal\n @file */\n#include <set>\n");
  draw("EXTRACT_ALL = NO\nENABLED_SECTIONS = SHOWN");
  project.write("src/b.h", needsSection + "#include <set>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("unverified src/b.h includes"));
  project.write("src/b.h", "#include <set>\n");
  project.write("src/m.cpp", "/** @if HIDDEN\n @file\n @endif */\n#include \"a.h\"\n");
  EXPECT_THAT(project.outOfDate(), Contains("unverified src/m.cpp includes"));
}

TEST_F(WithoutADoxyfile, ANameThatWasAmbiguousDoesNotProveThatANewFileIsOld) {
  project.write("src/x/b.h", "#include <set>\n");
  project.write("src/y/b.h", "#include <set>\n");
  project.append("src/m.cpp", "#include \"b.h\"\n");
  draw();
  project.write("src/b.h", "");
  EXPECT_THAT(project.outOfDate(), Contains("unverified src/m.cpp includes"));
}

TEST_F(WithoutADoxyfile, ADeletedFileIsNotReplacedByANamesake) {
  project.write("vendor/a.h", "#include <map>\n");
  draw();
  project.shell("rm src/a.h");
  EXPECT_THAT(project.outOfDate(), Contains("stale src/m.cpp includes"));
  project.write("src/moved/a.h", "#include <map>\n");
  EXPECT_THAT(project.outOfDate(), Contains(testing::EndsWith("src/m.cpp includes")));
}

TEST_F(WithoutADoxyfile, TwoPagesAreNotAboutOneFile) {
  project.write("src/sub/a.h", "#include <list>\n");
  draw("STRIP_FROM_PATH = src");
  project.shell("rm src/a.h");
  EXPECT_THAT(project.outOfDate(), Contains("orphaned src/sub/a.h includes"));
}

TEST_F(WithoutADoxyfile, ANewNamesakeIsNoticedUnderBareTitles) {
  draw("FULL_PATH_NAMES = NO");
  project.write("src/sub/a.h", "#include <map>\n");
  EXPECT_THAT(project.outOfDate(), Contains("unverified src/m.cpp includes"));
}

TEST_F(WithoutADoxyfile, ANewAmbiguousIncludeMayLeadToAnyNamesake) {
  project.write("src/x/b.h", "");
  project.write("src/y/b.h", "");
  draw("INCLUDE_PATH = src/x");
  project.append("src/m.cpp", "#include <b.h>\n");
  EXPECT_THAT(project.outOfDate(), testing::IsSupersetOf({"unverified src/x/b.h included-by",
                                                          "unverified src/y/b.h included-by"}));
}

TEST_F(WithoutADoxyfile, AFirstIncludeInDoubtMayBringAGraph) {
  project.write("src/b.h", "");
  draw();
  project.write("src/b.h", "#ifdef ON\n#include <set>\n#endif\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("unverified src/b.h includes"));
}

TEST_F(WithoutADoxyfile, AnIncludeInDoubtDoesNotStandInForARemovedOne) {
  project.write("src/b.h", "#ifdef OFF\n#include <set>\n#endif\n#include <set>\n");
  draw();
  project.write("src/b.h", "#ifdef OFF\n#include <set>\n#endif\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("unverified src/b.h includes"));
}

} // namespace
} // namespace incmap::test
