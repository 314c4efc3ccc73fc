#include "harness/MemoryTree.h"

#include "commands/CompileDatabase.h"
#include "commands/flags/FlagFilter.h"

namespace incmap::test {
namespace {

using testing::Field;

Flags select(const std::string& arguments, const std::string& compiler = "clang++") {
  const SourceTree tree = treeOf({{"pch.h", ""},
                                  {"link.specs", "*link:\n+ -z now\n"},
                                  {"macro.specs", "*cpp:\n+ -DX\n"},
                                  {"folder.specs", "*cpp:\n+ -Iinc\n"},
                                  {"/sdk/folder.specs", "*cpp:\n+ -Iinc\n"}})
                              .guarded(std::make_shared<Trust>(memoryRoot));
  return selectFlags(splitArguments(arguments, /*windowsRules=*/false),
                     {compilerFromName(compiler), memoryRoot, {{"SDK", "a;b"}}, tree});
}

Rows textsOf(const Flags& flags, RemarkKind kind) {
  Rows texts;
  for (const Remark& remark : flags.remarks)
    if (remark.kind == kind)
      texts.push_back(remark.text);
  return texts;
}

TEST(FlagFilter, SortsFlagsByWhatTheyChange) {
  const Flags flags = select("-std=c++17 -Iinc -O2 -DA=1 -x c++ -Wall -g -c a.cpp -MD -lm");
  EXPECT_THAT(flags.dialect, ElementsAre(Words{"-std=c++17"}, Words{"-O2"}));
  EXPECT_THAT(flags.preprocessor, ElementsAre("-I", "inc", "-D", "A=1"));
  EXPECT_EQ(flags.language, "c++");
  EXPECT_THAT(flags.remarks, IsEmpty());
}

TEST(FlagFilter, KeepsWhatNoRuleNames) {
  EXPECT_THAT(select("-faligned-new=8 -Xclang -target-feature -Xclang +avx2").dialect,
              ElementsAre(Words{"-faligned-new=8"},
                          Words{"-Xclang", "-target-feature", "-Xclang", "+avx2"}));
}

TEST(FlagFilter, DropsAndListsWhatWritesLoadsOrRuns) {
  const Flags flags = select("-MD -MF a.d -fplugin=x.so -Xclang -load -Xclang x.so -ftime-trace "
                             "-Wp,-MMD,a.d,-DA -MJ a.json --offload-arch=native -mcpu=help");
  EXPECT_THAT(flags.dialect, IsEmpty());
  EXPECT_THAT(flags.forQuery, IsEmpty());
  EXPECT_THAT(flags.preprocessor, ElementsAre("-D", "A"));
  EXPECT_THAT(textsOf(flags, RemarkKind::DroppedFlag),
              UnorderedElementsAre("-fplugin=x.so", "-load x.so", "-ftime-trace", "-MJ",
                                   "--offload-arch=native", "-print-supported-cpus"));
}

TEST(FlagFilter, AQueryGetsFlagsThatClangLacksButNoneThatActs) {
  EXPECT_THAT(select("-mlongcalls -Bbin -wrapper x -fdump-tree-all -fopt-info-vec --sysroot=/sdk "
                     "-specs=nano.specs",
                     "g++")
                  .forQuery,
              ElementsAre("-mlongcalls", "--sysroot=/sdk", "-specs=nano.specs"));
}

TEST(FlagFilter, AQueryGetsOnlyListedFlagsAndNoPathInThem) {
  EXPECT_THAT(select("-fno-rtti -fsanitize=address -O2 -target arm-none-eabi -fnew-in-gcc-99 "
                     "-fsyntax-only -fno-integrated-cc1 -mllvm x -mmcu=../../x --target=../x "
                     "-std=@flags -module-file-info -Wl,x")
                  .forQuery,
              ElementsAre("-fno-rtti", "-fsanitize=address", "-O2", "-target", "arm-none-eabi"));
}

TEST(FlagFilter, AQueryGetsSpecsOnlyFromOutsideTheCheckout) {
  EXPECT_THAT(select("-specs=folder.specs -specs=/sdk/../project/link.specs", "g++").forQuery,
              IsEmpty());
  EXPECT_THAT(select("-specs=/sdk/folder.specs", "g++").forQuery,
              ElementsAre("-specs=/sdk/folder.specs"));
  EXPECT_THAT(select("--sysroot=sys -specs=nano.specs -mmcu=atmega8", "g++").forQuery,
              ElementsAre("--sysroot=/project/sys"))
      << "GCC seeks both in the sysroot";
}

TEST(FlagFilter, ALanguageAppliesToTheFilesAfterIt) {
  EXPECT_EQ(select("-x c <source> -x c++").language, "c");
  EXPECT_EQ(select("<source> -x c").language, "");
  EXPECT_EQ(select("<source> /TP", "cl").language, "c++");
}

TEST(FlagFilter, APrecompiledHeaderNeedsItsText) {
  EXPECT_THAT(select("-include-pch pch.h.gch").preprocessor, Contains("pch.h"));
  EXPECT_THAT(textsOf(select("-include-pch other.pch"), RemarkKind::Unchecked), SizeIs(1));
}

TEST(FlagFilter, ReadsTheSpellingsOfClMode) {
  const Flags flags = select("/DA /std:c++20 /TP /Foa.obj /clang:-DB /external:env:SDK", "cl");
  EXPECT_THAT(flags.dialect, ElementsAre(Words{"/std:c++20"}));
  EXPECT_THAT(flags.preprocessor, ElementsAre("/D", "A", "/external:I", "a", "/external:I", "b",
                                              "/clang:-D", "/clang:B"));
  EXPECT_EQ(flags.language, "c++");
}

TEST(FlagFilter, RewritesWhatGccReadsOtherwise) {
  const Flags flags = select("-isysroot /sdk -I$SYSROOT/a -iprefix /p/ -iwithprefix b -B/c", "g++");
  EXPECT_THAT(flags.dialect, ElementsAre(Words{"--sysroot=/sdk"}));
  EXPECT_THAT(flags.preprocessor,
              ElementsAre("-isystem", "/c/include", "-I", "/sdk/a", "-isystem", "/p/b"));
}

TEST(FlagFilter, DoubtsASpecsFileOnlyIfItMayPreprocess) {
  EXPECT_THAT(select("-specs=link.specs", "g++").doubts, IsEmpty());
  EXPECT_THAT(select("--specs macro.specs -DY", "g++").preprocessor, ElementsAre("-DX", "-D", "Y"));
  EXPECT_THAT(select("--specs folder.specs", "g++").doubts,
              ElementsAre(Field(&Doubt::macros, IsEmpty())));
  EXPECT_THAT(select("--specs=nano.specs", "g++").doubts,
              ElementsAre(Field(&Doubt::macros, Contains("newlib"))));
}

} // namespace
} // namespace incmap::test
