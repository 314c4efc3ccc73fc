#include "harness/MemoryTree.h"

#include "scan/commands/CompileDatabase.h"
#include "scan/commands/FlagFilter.h"

namespace incmap::test {
namespace {

Flags select(const std::string& arguments, bool clMode = false) {
  return selectFlags(splitArguments(arguments, /*windowsRules=*/false), clMode, memoryRoot,
                     treeOf({{"pch.h", ""}}));
}

TEST(FlagFilter, SortsFlagsByWhatTheyChange) {
  const Flags flags = select("-std=c++17 -Iinc -O2 -DA=1 -x c++ -Wall -g -c a.cpp");
  EXPECT_THAT(flags.dialect, ElementsAre("-std=c++17", "-O2"));
  EXPECT_THAT(flags.preprocessor, ElementsAre("-I", "inc", "-D", "A=1"));
  EXPECT_EQ(flags.language, "c++");
  EXPECT_THAT(flags.remarks, IsEmpty());
}

TEST(FlagFilter, DropsWhatWritesLoadsOrRuns) {
  const Flags flags =
      select("-MD -MF a.d -fplugin=x.so -Xclang -load -Xclang x.so -ftime-trace -Wp,-MMD,a.d,-DA");
  EXPECT_THAT(flags.dialect, IsEmpty());
  EXPECT_THAT(flags.preprocessor, ElementsAre("-D", "A"));
}

TEST(FlagFilter, APrecompiledHeaderNeedsItsText) {
  EXPECT_THAT(select("-include-pch pch.h.gch").preprocessor, Contains("pch.h"));
  EXPECT_THAT(select("-include-pch other.pch").remarks,
              ElementsAre(testing::Field(&Remark::kind, RemarkKind::Unchecked)));
}

TEST(FlagFilter, ReadsTheSpellingsOfClMode) {
  const Flags flags = select("/DA /std:c++20 /TP /Foa.obj", /*clMode=*/true);
  EXPECT_THAT(flags.dialect, ElementsAre("/std:c++20"));
  EXPECT_THAT(flags.preprocessor, Contains(HasSubstr("A")));
  EXPECT_EQ(flags.language, "c++");
}

} // namespace
} // namespace incmap::test
