// Which comments give a file its page, in the model and in the real Doxygen.
#include "doxygen/model/comments/FileComments.h"
#include "harness/Model.h"
#include "harness/Project.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

const std::string commentSettings =
    "EXTRACT_ALL = NO\nHAVE_DOT = NO\nENABLED_SECTIONS = shown\n"
    "ALIASES = header{1}=\"@file ^^ @brief \\1\" top=\"@header{Top.}\"\n";

/// A comment, where NAME is the file's name; whether it documents the file; and whether it does
/// with JAVADOC_BANNER and INTERNAL_DOCS.
const std::vector<std::tuple<std::string, bool, bool>> commentExamples{
    {"/** @file */", true, true},
    {"//! \\file NAME", true, true},
    {"/** @file src/NAME Some words. */", true, true},
    {"/**\n * @file   : NAME\n */", true, true},
    {"/** @file <NAME>, and more. */", true, true},
    {"/** @file \"NAME\" */", true, true},
    {"/** @file\n * other.c\n */", true, true},
    {"/** @header{Text.} */", true, true},
    {"/** @top */", true, true},
    {"/** @file\n * @internal Text. */", true, true},
    {"/** @if shown\n @file\n @endif */", true, true},
    {"/** @if hidden\n Text.\n @else\n @file\n @endif */", true, true},
    {"/********************************//**\n * @file\n */", true, true},
    {"/*******\n * @file\n ******/", false, true},
    {"/** @internal\n @file */", false, true},
    {"/// @internal\n/// @file", false, true},
    {"/* @file */", false, false},
    {"//// @file", false, false},
    {"/** @file wrong.c */", false, false},
    {"/** \\file \\brief Text. */", false, false},
    {"/** @ifnot shown\n @file\n @endif */", false, false},
    {"/** Write `@file` at the top. */", false, false},
    {"/** Ask me@file.org */", false, false},
    {"/** @code\n @file\n @endcode */", false, false},
    {"/// @cond\n/** @file */\n/// @endcond", false, false},
    {"#if 0\n/** @file */\n#endif", false, false},
};

class FileComments : public testing::TestWithParam<Named<bool>> {};

TEST_P(FileComments, DocumentTheSameFilesAsInTheRealDoxygen) {
  const bool isLenient = GetParam().value;
  const std::string all =
      commentSettings + (isLenient ? "JAVADOC_BANNER = YES\nINTERNAL_DOCS = YES\n" : "");
  Files files;
  for (size_t index = 0; index < commentExamples.size(); ++index)
    files[fmt::format("src/e{}.c", index)] =
        replaceAll(std::get<0>(commentExamples[index]), "NAME", fmt::format("e{}.c", index)) +
        "\n#include <a>\n";
  const IncludeLists lists = modelOf(files, all);
  const Project project(files);
  project.doxygen(all);
  for (size_t index = 0; index < commentExamples.size(); ++index) {
    const auto& [comment, plainly, leniently] = commentExamples[index];
    const InputFile& file = lists.files[idOf(lists, fmt::format("src/e{}.c", index))];
    EXPECT_EQ(file.documented, isLenient ? leniently : plainly) << comment;
    EXPECT_FALSE(file.mayBeDocumented) << comment;
    EXPECT_EQ(project.exists(fmt::format("html/e{}_8c.html", index)), file.documented) << comment;
  }
}

INSTANTIATE_TEST_SUITE_P(Settings, FileComments,
                         testing::Values(Named<bool>{"Default", false},
                                         Named<bool>{"BannersAndInternalDocs", true}),
                         testing::PrintToStringParamName());

TEST(FileComment, MayStandInAnotherFileOrInMarkdown) {
  const IncludeLists lists = modelOf({{"src/a.c", ""},
                                      {"src/b.c", ""},
                                      {"src/c.c", ""},
                                      {"src/all.dox", "/** @file a.c */\n"},
                                      {"src/notes.md", "@file b.c\n\n```\n@file c.c\n```\n"}},
                                     commentSettings);
  EXPECT_TRUE(lists.files[idOf(lists, "src/a.c")].documented);
  EXPECT_TRUE(lists.files[idOf(lists, "src/b.c")].documented);
  EXPECT_FALSE(lists.files[idOf(lists, "src/c.c")].documented);
}

TEST(FileComment, SaysWhatAnUnknownDoxyfileWouldHaveToEnable) {
  const Settings unknown = unknownSettings(memoryRoot);
  const auto needsOf = [&](const std::string& text) {
    StringPool strings;
    Rows needs;
    for (const FileComment& comment :
         FileCommentReader(unknown).inSource(text, lexFile(text, strings).comments).files)
      needs.push_back(comment.needs);
    return needs;
  };
  EXPECT_THAT(needsOf("/** @file */"), ElementsAre(""));
  EXPECT_THAT(needsOf("/** @if A\n @file\n @endif */"), ElementsAre("\\if A"));
  EXPECT_THAT(needsOf("/** @internal\n @file */"), ElementsAre("\\internal"));
  EXPECT_THAT(needsOf("/*****\n * @file\n *****/"), ElementsAre("JAVADOC_BANNER"));
  EXPECT_THAT(needsOf("/** @header{Text.} */"), ElementsAre("\\header"));
  EXPECT_THAT(needsOf("/** @brief Text. */\n/** @header{Text.} */"), IsEmpty());
  EXPECT_THAT(needsOf("/* @file */"), IsEmpty());
}

TEST(FileComment, HidesAGraphOnlyInItsOwnCommentAndInNewerReleases) {
  const Files files{{"src/a.c", "/// @file\n/// @hideincludegraph\n"},
                    {"src/b.c", "/** @file */\n/** @hideincludegraph */\nint f();\n"}};
  const IncludeLists lists = modelOf(files, "", {1, 9, 8});
  EXPECT_EQ(lists.files[idOf(lists, "src/a.c")].drawsGraph, (ByDirection<bool>{false, true}));
  EXPECT_TRUE(lists.files[idOf(lists, "src/b.c")].drawsGraph.includes);
  EXPECT_TRUE(modelOf(files, "", {1, 9, 7}).files[idOf(lists, "src/a.c")].drawsGraph.includes);
}

TEST(FileComment, WithoutShowFilesNeedsAGroupThatExists) {
  const IncludeLists lists = modelOf({{"src/a.h", "/** @file\n @ingroup g */"},
                                      {"src/b.h", "/** @file\n @ingroup absent */"},
                                      {"src/c.h", "/** @file */\n/** @defgroup g G */"}},
                                     "SHOW_FILES = NO");
  EXPECT_TRUE(lists.files[idOf(lists, "src/a.h")].documented);
  EXPECT_FALSE(lists.files[idOf(lists, "src/b.h")].documented);
  EXPECT_FALSE(lists.files[idOf(lists, "src/c.h")].documented);
}

} // namespace
} // namespace incmap::test
