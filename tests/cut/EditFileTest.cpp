// The text of a patch. Each is applied by the real patch program.
#include "harness/Project.h"

#include "cut/patch/EditFile.h"
#include "support/Error.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

std::string patched(const std::string& text, const IncludeEdits& edits,
                    const std::string& path = "f.h") {
  const Project project({{path, text}, {"p", editFile(path, text, edits).diff}});
  project.shell("patch -p1 --fuzz=0 < p");
  return project.read(path);
}

std::string without(unsigned line, const std::string& text) {
  return patched(text, {{line}, {}});
}

std::string with(const NewInclude& include, const std::string& text) {
  return patched(text, {{}, {include}});
}

TEST(CutEdit, RemovesTheWholeDirective) {
  EXPECT_EQ(without(2, "int a;\n  #  include \\\n \"x.h\" // why\nint b;\n"), "int a;\nint b;\n");
  EXPECT_EQ(without(1, "#include <x> /* one\n two */\nint b;\n"), "int b;\n");
  EXPECT_EQ(without(2, "/* one\n two */ #include <x>\nint b;\n"), "/* one\n two */\nint b;\n");
  EXPECT_EQ(without(3, "int a;\n\n#include <x>\n\nint b;\n"), "int a;\n\nint b;\n");
}

TEST(CutEdit, KeepsTheBytesOfOddFiles) {
  const std::string mark = "\xEF\xBB\xBF";
  EXPECT_EQ(without(1, mark + "#include <x>\r\nint \xE9;\r\n"), mark + "int \xE9;\r\n");
  EXPECT_EQ(without(2, mark + "int a;\r\n#include <x>"), mark + "int a;\r\n");
  EXPECT_EQ(with({"<y>", {1}}, mark + "Y y;\r\nint b;"),
            mark + "#include <y>\r\n\r\nY y;\r\nint b;");
  EXPECT_EQ(patched(mark + "#include <x>\nY y;\n", {{1}, {{"<y>", {2}}}}),
            mark + "#include <y>\nY y;\n");
  EXPECT_EQ(without(1, "#include <x>\n"), "");
  for (const char* path : {"my dir/a b.h", "a\"b\\c\t.h", "\xC3\xA9.h"})
    EXPECT_EQ(patched("#include <x>\nint b;\n", {{1}, {}}, path), "int b;\n");
  EXPECT_THROW(editFile("f.h", "#include <x>\rint b;\r", {{1}, {}}), InputError);
}

TEST(CutEdit, LeavesNoEmptyBranch) {
  EXPECT_EQ(without(4, "#if A\n#ifdef B\n// For X.\n#include <x>\n#endif\n#endif // A\nint b;\n"),
            "int b;\n");
  EXPECT_EQ(without(4, "#if A\nint a;\n#else\n#include <x>\n#endif\n"), "#if A\nint a;\n#endif\n");
  EXPECT_EQ(without(2, "# ifdef A\n#include <x>\n# else\nint a;\n# endif\n"),
            "# ifndef A\nint a;\n# endif\n");
  EXPECT_EQ(without(2, "#if A || B\n#include <x>\n#elif C\nint c;\n#else\nint d;\n#endif\n"),
            "#if !(A || B) && C\nint c;\n#elif !(A || B)\nint d;\n#endif\n");
  EXPECT_EQ(without(2, "#if A\n#include <x>\n#pragma pack(1)\n#endif\n#if B\n#endif\n"),
            "#if A\n#pragma pack(1)\n#endif\n#if B\n#endif\n");
  EXPECT_EQ(without(3, "#ifndef G\n#define G\n#include <x>\n#endif\n"),
            "#ifndef G\n#define G\n#endif\n");
}

TEST(CutEdit, AddsBesideIncludesOfTheSameKind) {
  const std::string text = "#include \"own.h\"\n\n# include <a>\n# include <c>\n\nB b;\n";
  EXPECT_EQ(with({"<b>", {6}}, text),
            "#include \"own.h\"\n\n# include <a>\n# include <b>\n# include <c>\n\nB b;\n");
  EXPECT_EQ(with({"\"b.h\"", {6}}, text),
            "#include \"own.h\"\n#include \"b.h\"\n\n# include <a>\n# include <c>\n\nB b;\n");
  EXPECT_EQ(with({"<a>", {4}}, "#include \"own.h\"\n#include <b>\n#include <c>\nA a;\n"),
            "#include \"own.h\"\n#include <a>\n#include <b>\n#include <c>\nA a;\n");
  EXPECT_EQ(with({"<b>", {5}}, "#include <a>\nextern \"C\" {\n#include <c.h>\n}\nB b;\n"),
            "#include <a>\n#include <b>\nextern \"C\" {\n#include <c.h>\n}\nB b;\n");
}

TEST(CutEdit, AddsTheFirstIncludeBelowTheGuardOrTheOpeningComment) {
  EXPECT_EQ(with({"<b>", {5}}, "// Mine.\n#ifndef G\n#define G\n\nB b;\n#endif\n"),
            "// Mine.\n#ifndef G\n#define G\n\n#include <b>\n\nB b;\n#endif\n");
  EXPECT_EQ(with({"<b>", {6}}, "/* Mine.\n\n */\n\n// A b.\nB b;\n"),
            "/* Mine.\n\n */\n\n#include <b>\n\n// A b.\nB b;\n");
  EXPECT_EQ(patched("#pragma once\nA a; B b;\n", {{}, {{"<b>", {2}}, {"<a>", {2}}}}),
            "#pragma once\n\n#include <a>\n#include <b>\n\nA a; B b;\n");
}

TEST(CutEdit, AddsUnderTheConditionOfTheUse) {
  const std::string use = "int a;\n#ifdef GPU\nB b;\n#endif\n";
  EXPECT_EQ(with({"<b>", {4}}, "#include <a>\n" + use),
            "#include <a>\n#ifdef GPU\n#include <b>\n#endif\n" + use);
  EXPECT_EQ(with({"<b>", {4}, true}, "#include <a>\n" + use), "#include <a>\n#include <b>\n" + use);
  EXPECT_EQ(patched("#if defined(GPU)\n#include <a>\n#endif\n" + use, {{2}, {{"<b>", {6}}}}),
            "#if defined(GPU)\n#include <b>\n#endif\n" + use);
}

TEST(CutEdit, AddsUnderTheSimplestCondition) {
  const auto opening = [](const std::string& one, const std::string& other) {
    const std::string text =
        with({"<b>", {3, 6}}, "#include <a>\n#if " + one + "\nB b;\n#endif\n#if " + other +
                                  "\nB c;\n#endif\n#define OWN 1\n");
    return std::string(split(text, '\n')[1]);
  };
  EXPECT_EQ(opening("!defined(M) && defined(F)", "defined(F)"), "#ifdef F");
  EXPECT_EQ(opening("F && M", "F && !M"), "#if F");
  EXPECT_EQ(opening("F && M", "G"), "#if (F && M) || G");
  EXPECT_EQ(opening("F && OWN", "F && OWN"), "#if F");
  EXPECT_EQ(opening("F", "!F"), "#include <b>");
}

TEST(CutEdit, KeepsLineNumbersForParsing) {
  const EditedFile edited = editFile(
      "f.h", "#include <x>\n#if A\n#include <a>\nB b;\n#endif\nint c;", {{1}, {{"<b>", {4}}}});
  EXPECT_EQ(edited.forParsing,
            "\n#if A\n#include <a>\n#include <b>\n#line 4\nB b;\n#endif\n#line 6\nint c;\n");
  EXPECT_THAT(edited.originalLines, ElementsAre(1, 2, 3, 0, 0, 4, 5, 0, 6));
}

} // namespace
} // namespace incmap::test
