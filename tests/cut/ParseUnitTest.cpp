#include "cut/parse/ParseUnit.h"
#include "commands/CompileCommands.h"
#include "harness/MemoryProject.h"

namespace incmap::test {
namespace {

/// What a.cpp means. Only its texts and counts may be used, as its files are gone.
UnitMeaning meaningOfUnit(const Files& sources) {
  FileCache files(MemoryProject{sources, {"g++ -c a.cpp"}}.tree(), memoryRoot);
  const CompileCommand command =
      loadCommands({memoryRoot}, {}, memoryRoot, files.tree(), {}).front();
  Toolchains toolchains({}, files.tree());
  return parseUnit(command.source, setUpParsing(*command.options, toolchains, files), {}, files);
}

TEST(ParseUnit, RecordsAnIncludeThatItsGuardSkipsAndWhatIsEmitted) {
  const UnitMeaning meaning =
      meaningOfUnit({{"a.cpp", "#include \"a.h\"\n#include \"a.h\"\nint f() { return 1; }\n"},
                     {"a.h", "#pragma once\ninline int unused() { return 2; }\n"}});
  EXPECT_EQ(meaning.firstError(), nullptr);
  EXPECT_THAT(meaning.includes, SizeIs(2));
  EXPECT_THAT(meaning.emissions, SizeIs(1));
}

TEST(ParseUnit, ShowsTheProjectTheMacrosOfItsOwnCompiler) {
  const UnitMeaning meaning =
      meaningOfUnit({{"a.cpp", "#ifndef __clang__\nOnlyForGcc value;\n#endif\n"}});
  ASSERT_NE(meaning.firstError(), nullptr);
  EXPECT_THAT(meaning.firstError()->message, HasSubstr("OnlyForGcc"));
}

} // namespace
} // namespace incmap::test
