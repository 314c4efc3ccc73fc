// Each toolchain's own branch, or else status 3 with advice that works. Nothing here needs the
// toolchain to be installed.
#include "harness/Project.h"

#include <fmt/format.h>

namespace incmap::test {
namespace {

Files filesChoosing(const std::string& condition) {
  return {
      {"a.cpp", "#if " + condition + "\n#include \"yes.h\"\n#else\n#include \"no.h\"\n#endif\n"},
      {"yes.h", ""},
      {"no.h", ""}};
}

using CommandAndTest = std::pair<const char*, const char*>;
using Examples = std::vector<Named<CommandAndTest>>;

class KnownToolchain : public testing::TestWithParam<Named<CommandAndTest>> {};

TEST_P(KnownToolchain, TakesItsOwnBranch) {
  const Project project(filesChoosing(GetParam().value.second));
  project.write("x.cfg", "# A comment.\n-DX=1 -I<CFGDIR>/sub\n");
  project.write("sub/inc/h.h", "");
  project.write("sdk/usr/include/in_sdk.h", "");
  project.commands({std::string(GetParam().value.first) + " " + project.root + "/a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:2 yes.h"));
  const Result result = project.run("graph");
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.err, Not(HasSubstr("warning")));
}

INSTANTIATE_TEST_SUITE_P(
    Toolchains, KnownToolchain,
    testing::ValuesIn(Examples{
        {"Emscripten", {"em++ -s WASM=1 -sMEMORY64 -c", "__EMSCRIPTEN__ && __wasm64__"}},
        {"Zig", {"zig c++ -target x86_64-windows-gnu -c", "__clang__ && _WIN32"}},
        {"MinGw", {R"(D:\MinGW\bin\g++.exe -c)", "__MINGW64__ && !__clang__"}},
        {"ClangOnWindows", {R"(C:\LLVM\bin\clang++.exe -c)", "_MSC_VER && __clang__"}},
        {"MsvcPath",
         {R"(C:\VC\Tools\MSVC\14.16.27023\bin\Hostx64\x86\cl.exe /c)",
          "_MSC_VER == 1916 && _M_IX86"}},
        {"MsvcDefaults", {"cl /std:c++17 /c", "__cplusplus == 199711L && _MSVC_TRADITIONAL"}},
        {"MsvcConformance",
         {"cl /std:c++17 /Zc:__cplusplus /Zc:preprocessor /Zc:wchar_t- /c",
          "__cplusplus == 201703L && !_MSVC_TRADITIONAL && !_NATIVE_WCHAR_T_DEFINED"}},
        {"MsvcSanitizer", {"cl /fsanitize=address /c", "__SANITIZE_ADDRESS__"}},
        {"MsvcEnvironment", {"env CL=/DX INCLUDE=sub cl /c", "X && __has_include(<inc/h.h>)"}},
        {"ClangCl", {"clang-cl /clang:-DX /clang:-mavx2 /c", "X && __AVX2__"}},
        {"MacSdk", {"/usr/bin/c++ -isysroot /X/MacOSX14.0.sdk -c", "__APPLE__ && __clang__"}},
        {"Ios",
         {"xcrun -sdk iphoneos clang -arch arm64 -Xarch_arm64 -DX -Xarch_x86_64 -DY -c",
          "__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ && X && !Y"}},
        {"Nvcc", {"nvcc -DX,Y -Xcompiler=-fPIC,-DZ -x cu -c", "X && Y && Z && __CUDACC__"}},
        {"NvccOnWindows", {"nvcc.exe -Xcompiler=/DX -x cu -c", "X && _MSC_VER && __CUDACC__"}},
        {"FrontendFlag",
         {"clang++ --target=x86_64-linux-gnu -Xclang -target-feature -Xclang +avx2 -c",
          "__AVX2__"}},
        {"PreprocessorFlag", {"clang++ -Xpreprocessor -fopenmp -c", "_OPENMP"}},
        {"ConfigFile", {"clang++ --config=./x.cfg -c", "X && __has_include(<inc/h.h>)"}},
        {"WorkingDirectory", {"clang++ -working-directory sub -Iinc -c", "__has_include(<h.h>)"}},
        {"Cd", {"cd sub && g++ -Iinc -c", "__has_include(<h.h>)"}},
        {"Cpath", {"env CPATH=x:sub/inc g++ -c", "__has_include(<h.h>)"}},
        {"GccSysroot", {"g++ -isysroot sdk -c", "__has_include(<in_sdk.h>)"}},
        {"GccFeatures",
         {"g++ -fcoroutines -Wno-deprecated -c", "__cpp_impl_coroutine && !__DEPRECATED"}},
        {"IntelsFlagIsNoLanguage", {"icpx -xHost -fsycl -c", "SYCL_LANGUAGE_VERSION"}},
        {"HasEmbed", {"/absent/clang++ -c", "!defined(__has_embed) || __has_embed(\"x.cfg\")"}},
        {"OldGccLacksHasEmbed", {"/absent/g++-12 -c", "!defined(__has_embed)"}},
        {"HarmlessUnknownFlags",
         {"g++ -fconserve-stack -mno-odd --specs=nosys.specs -c", "__GNUC__"}},
        {"WrapperThatDecidesNothing", {"wrap.sh -fconserve-stack -DX -c", "X && __cplusplus"}}}),
    testing::PrintToStringParamName());

struct Refusal {
  const char* command;
  const char* condition;
  const char* advice;  // As the message has it.
  const char* applied; // As a user would follow it.
};

class InimitableToolchain : public testing::TestWithParam<Named<Refusal>> {};

TEST_P(InimitableToolchain, IsIncompleteUntilTheAdviceIsFollowed) {
  const Refusal& refusal = GetParam().value;
  const Project project(filesChoosing(refusal.condition));
  project.write("../x.specs", "*cpp:\n+ -DX\n\n");
  project.write("wrap.sh", "#!/bin/sh\necho '#define __WRAPPED__ 1'\n");
  project.shell("chmod +x wrap.sh && cp wrap.sh xtensa-esp32-elf-g++");
  project.commands({std::string(refusal.command) + " -c a.cpp"});
  const Result result = project.run("graph");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, HasSubstr(refusal.advice));
  EXPECT_EQ(project.run(std::string("graph ") + refusal.applied).status, 0);
  EXPECT_THAT(project.edges(refusal.applied), ElementsAre("a.cpp:2 yes.h"));
}

INSTANTIATE_TEST_SUITE_P(
    Toolchains, InimitableToolchain,
    testing::ValuesIn(std::vector<Named<Refusal>>{
        {"WrapperQueried",
         {"./wrap.sh", "__WRAPPED__", "--query-driver '*/wrap.sh'", "--query-driver '*/wrap.sh'"}},
        {"WrapperReplaced",
         {"./wrap.sh", "__clang__", "--remap './wrap.sh=", "--remap ./wrap.sh=/absent/clang"}},
        {"ForeignMacro",
         {"iccarm", "__ICCARM__", "--add-flag=-D__ICCARM__", "--add-flag=-D__ICCARM__"}},
        {"ForeignFlag",
         {"iccarm --odd", "X", "--remove-flag='--odd'", "--remove-flag=--odd --add-flag=-DX"}},
        {"UnknownTargetQueried",
         {"./xtensa-esp32-elf-g++ -mlongcalls", "__WRAPPED__ && !__linux__", "--query-driver",
          "--query-driver '*/xtensa-esp32-elf-g++'"}},
        {"UnknownTargetReplaced",
         {"lm32-none-elf-g++", "__riscv", "--add-flag=--target=", "--add-flag=--target=riscv32"}},
        {"Specs",
         {"g++ --specs=../x.specs", "X", "--query-driver '*/g++'", "--query-driver '*/g++'"}},
        {"SplitIncludePath", {"g++ -I-", "1", "--remove-flag='*-I-'", "--remove-flag='*-I-'"}},
        {"ShellVariable",
         {"g++ $FLAGS", "X", "--remove-flag='*$FLAGS'", "--remove-flag='*$FLAGS' --add-flag=-DX"}},
        {"DroppedFeature",
         {"g++ -fodd-feature", "__cpp_odd_feature", "does not take -fodd-feature",
          "--add-flag=-D__cpp_odd_feature"}},
        {"UnstatedArchitecture",
         {"xcrun clang", "__x86_64__", "--add-flag=--target=x86_64-apple-macosx",
          "--add-flag=--target=x86_64-apple-macosx"}}}),
    testing::PrintToStringParamName());

TEST(Toolchains, ADoubtFollowsTheProjectsMacrosToAnInclude) {
  const Project project(
      {{"a.cpp", "#include \"c.h\"\n#if USE_SSE\n#include <emmintrin.h>\n#endif\n"},
       {"c.h",
        "#ifndef _C_H\n#define _C_H\n#include \"h.h\"\n#ifdef __clang__\n#define IS_CLANG 1\n"
        "#endif\n#define USE_SSE IS_CLANG\n#endif\n"},
       {"h.h", ""}});
  project.commands({"wrap.sh -c a.cpp"});
  EXPECT_EQ(project.run("graph").status, 0);
  project.append("a.cpp", "#if 0\n#elif USE_SSE\n#else\n#include \"h.h\"\n#endif\n");
  const Result result = project.run("graph");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, AllOf(HasSubstr("a.cpp:8"), HasSubstr("depends on __clang__")));
}

TEST(Toolchains, EachArchitectureIsAUnit) {
  const Project project(filesChoosing("__x86_64__"));
  project.commands({"clang++ -arch arm64 -arch x86_64 -c a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:2 yes.h", "a.cpp:4 no.h"));
}

TEST(Toolchains, CompilersOfOneRelativeNameDiffer) {
  const Project project(filesChoosing("__clang__"));
  project.write("one/gcc", "");
  project.write("two/clang", "");
  project.shell("ln -s gcc one/cc && ln -s clang two/cc");
  project.commands({"cd one && ./cc -c ../a.cpp", "cd two && ./cc -c ../a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:2 yes.h", "a.cpp:4 no.h"));
}

TEST(Toolchains, ADatabaseFromWindowsIsReadByItsRules) {
  const Project project({{"src/a.cpp", "#include <Sub\\H.h>\n"},
                         {"inc/sub/h.h", "#include \"G.H\"\n"},
                         {"inc/sub/g.h", ""}});
  for (const char* command : {R"(g++ -I.\\INC)", R"(cl /Ic:\\work\\Inc)"}) {
    project.write("compile_commands.json",
                  fmt::format(R"([{{"directory": "c:\\work", "file": "Src\\a.cpp", )"
                              R"("command": "{} -c Src\\a.cpp"}}])",
                              command));
    EXPECT_THAT(project.edges("--remap C:/Work=."),
                ElementsAre("inc/sub/h.h:1 inc/sub/g.h", "src/a.cpp:1 inc/sub/h.h"))
        << command;
  }
}

TEST(Toolchains, OnlyMsvcReadsUtf16) {
  const Project project({{"plain", "#include \"h.h\"\r\n"}, {"h.h", ""}});
  project.shell("iconv -t UTF-16 plain > a.cpp");
  project.commands({"cl /c a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:1 h.h"));
  project.commands({"g++ -c a.cpp"});
  EXPECT_EQ(project.run("graph").status, 3);
}

TEST(Toolchains, BazelsEntryForAHeaderIsItsSourcesUnit) {
  const Project project({{"a.cc", "#define ON\n#include \"h.h\"\n"},
                         {"h.h", "#ifndef ON\n#include \"no.h\"\n#endif\n"},
                         {"no.h", ""},
                         {"compile_commands.json",
                          R"([{"directory": ".", "file": "h.h", "command": "gcc -xc++ -c a.cc"},
                              {"directory": ".", "file": "a.cc", "command": "gcc -xc++ -c a.cc"}])"}});
  EXPECT_THAT(project.edges(), ElementsAre("a.cc:2 h.h"));
  EXPECT_THAT(project.json("graph").rows("edges", "units"), ElementsAre("1", "0"));
}

TEST(Toolchains, EntriesThatAreNoCAreSkipped) {
  const Project project({{"a.cpp", ""}, {"M.cs", ""}, {"x.def", ""}});
  project.commands({"g++ -c a.cpp", "cl /c M.cs", "g++ -c x.def"});
  const Result result = project.run("graph");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("skipped (M.cs)"), HasSubstr("skipped (x.def)")));
}

TEST(Toolchains, AnOverlayMapsHeadersAndTheCacheSeesItChange) {
  const Project project({{"a.cpp", "#include <h.h>\n"}, {"one.h", ""}, {"two.h", ""}});
  project.commands({"clang++ -ivfsoverlay o.yaml -I/virtual -c a.cpp"});
  EXPECT_EQ(project.run("graph").status, 3);
  for (const char* header : {"one.h", "two.h"}) {
    project.write("o.yaml", fmt::format("{{version: 0, use-external-names: false, roots: [{{name: "
                                        "/virtual/h.h, type: file, external-contents: {}/{}}}]}}",
                                        project.root, header));
    EXPECT_THAT(project.json("graph").rows("edges", "target"), ElementsAre(header));
  }
}

} // namespace
} // namespace incmap::test
