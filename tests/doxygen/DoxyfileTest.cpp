#include "harness/MemoryTree.h"

#include "doxygen/config/Doxyfile.h"
#include "doxygen/config/PageNames.h"
#include "support/Error.h"

namespace incmap::test {
namespace {

Doxyfile parse(const std::string& text) {
  return parseDoxyfile(text, "docs/Doxyfile", memoryRoot, "/top",
                       treeOf({{"parts/base", "INPUT = a\n"}, {"loop", "@INCLUDE = loop\n"}}));
}

TEST(Doxyfile, SplitsListsAsDoxygenDoes) {
  const Doxyfile doxyfile = parse("INPUT = old\r\nINPUT = a,b \\\r\n  \"c d\" # e\nINPUT += "
                                  "f\nPREDEFINED = F(x,y)=x G=\"q r\"\n"
                                  "RECURSIVE = yes\nEXTRACT_ALL = perhaps\n");
  EXPECT_THAT(doxyfile.list("INPUT"), ElementsAre("a", "b", "c d", "f"));
  EXPECT_THAT(doxyfile.list("PREDEFINED"), ElementsAre("F(x,y)=x", "G=q r"));
  EXPECT_TRUE(doxyfile.flag("RECURSIVE", false));
  EXPECT_TRUE(doxyfile.flag("EXTRACT_ALL", true));
}

TEST(Doxyfile, ACommentEndsItsStatement) {
  const Doxyfile doxyfile =
      parse("INPUT = a \\\n# b \\\n c\nEXCLUDE = a#b \"\nPREDEFINED = \"A=#\" # $(INCMAP_UNSET)\n");
  EXPECT_THAT(doxyfile.list("INPUT"), ElementsAre("a"));
  EXPECT_THAT(doxyfile.list("EXCLUDE"), ElementsAre("a"));
  EXPECT_THAT(doxyfile.list("PREDEFINED"), ElementsAre("A=#"));
  EXPECT_THAT(doxyfile.doubtful, IsEmpty());
}

TEST(Doxyfile, DoubtsUnsetVariablesAndPlaceholders) {
  const Doxyfile doxyfile =
      parse("INPUT = $(INCMAP_UNSET)/src\nPREDEFINED = @DEFINES@\nEXCLUDE = $(PATH)\n");
  EXPECT_THAT(doxyfile.doubtful, ElementsAre("INPUT", "PREDEFINED"));
}

TEST(Doxyfile, IncludesFromTheRunFolderAndRefusesCycles) {
  EXPECT_THAT(parse("@INCLUDE_PATH = parts\n@INCLUDE = base\nINPUT += b\n").list("INPUT"),
              ElementsAre("a", "b"));
  EXPECT_THAT([] { parse("@INCLUDE = loop\n"); },
              testing::ThrowsMessage<InputError>(HasSubstr("include itself")));
  EXPECT_THAT([] { parse("@INCLUDE = base\n"); },
              testing::ThrowsMessage<InputError>(HasSubstr("not found")));
}

TEST(PageNames, EscapeByVersionAndSetting) {
  EXPECT_EQ(pageNameOf("q/My_Main+.cpp", {Release({1, 9, 4}), false}), "q_2_my___main_09_8cpp");
  EXPECT_EQ(pageNameOf("a~\xC3\xA9.h", {Release({1, 9, 4})}), "a~_xC3_xA9_8h");
  EXPECT_EQ(pageNameOf("a~.h", {Release({1, 9, 7})}), "a_0i_8h");
  EXPECT_EQ(pageNameOf("\xC3\xA9"
                       "1.h",
                       {Release({1, 9, 4}), true, true}),
            "\xC3\xA9_8h");
  EXPECT_TRUE(isHashedName(graphNameOf(std::string(121, 'a') + ".h", Direction::Includes, {})));
  EXPECT_EQ(decodePageName("q_2_my___main_09_xC3_xA9_8cpp").name, "q/My_Main+\xC3\xA9.cpp");
}

} // namespace
} // namespace incmap::test
