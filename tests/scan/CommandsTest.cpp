// Compile commands as real builds write them.
#include "harness/Project.h"

namespace incmap::test {
namespace {

const Files oneEdge{{"a.cpp", "#include \"h.h\"\n"}, {"h.h", ""}};

class HarmlessCommand : public testing::TestWithParam<Named<const char*>> {};

TEST_P(HarmlessCommand, GivesTheEdgeAndWritesNothing) {
  const Project project(oneEdge);
  project.commands({std::string(GetParam().value) + " a.cpp"});
  const auto before = project.snapshot();
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:1 h.h"));
  EXPECT_EQ(project.run("graph").status, 0);
  EXPECT_EQ(project.snapshot(), before);
}

INSTANTIATE_TEST_SUITE_P(
    Commands, HarmlessCommand,
    testing::ValuesIn(std::vector<Named<const char*>>{
        {"Warnings", "g++ -Werror -Wno-maybe-uninitialized -c"},
        {"Ccache", "ccache g++ -c"},
        {"Sccache", "/usr/bin/sccache clang++ -c"},
        {"Icecc", "icecc g++ -c"},
        {"Env", "env X=1 -u Y ccache g++ -c"},
        {"Assignment", "X=1 distcc g++ -c"},
        {"CMakeEnv", "cmake -E env X=1 g++ -c"},
        {"DependencyFile", "g++ -MD -MF a.d -MT a.o -o a.o -c"},
        {"ForwardedDependencyFile", "g++ -Wp,-MMD,a.d -c"},
        {"LongDependencyOption", "g++ --write-dependencies -c"},
        {"SerializedDiagnostics", "clang++ --serialize-diagnostics a.dia -c"},
        {"SideFiles", "clang++ -MJ a.json -ftime-trace -save-temps -c"},
        {"FrontendDependencyFile", "clang++ -Xclang -dependency-file -Xclang a.d -c"},
        {"FrontendPlugin", "clang++ -Xclang -load -Xclang x.so -c"},
        {"PluginsAndSpecs", "g++ -fplugin=x.so -fpass-plugin=x.so -B. -specs=nosys.specs -c"},
        {"Printing", "clang++ -v -H -### --version -print-targets -Xclang -print-stats -c"},
        {"HeaderModules", "clang++ -fmodules -fmodules-cache-path=m -Xclang -fmodules -c"},
        {"UnknownValues", "g++ -march=unheard-of -mfpu=neon -std=gnu++99 -c"},
        {"Instrumentation", "g++ -fsanitize=address -flto=auto -fprofile-use=x -c"},
        {"Assembly", "g++ -S"},
        {"PreprocessOnly", "g++ -E"}}),
    testing::PrintToStringParamName());

TEST(Commands, UnknownFlagsAreDroppedAndListedOnce) {
  const Project project(oneEdge);
  project.commands({"g++ -fconserve-stack -c a.cpp", "g++ -fconserve-stack -DX -c a.cpp"});
  EXPECT_THAT(project.json("graph").rows("diagnostics", "severity details"),
              ElementsAre("note [-fconserve-stack]"));
}

std::string choosing(const std::string& condition) {
  return "#if " + condition + "\n#include \"yes.h\"\n#else\n#include \"no.h\"\n#endif\n";
}

using CommandAndTest = std::pair<const char*, const char*>;

class OwnBranch : public testing::TestWithParam<Named<CommandAndTest>> {};

TEST_P(OwnBranch, IsTaken) {
  const Project project(
      {{"a.cpp", choosing(GetParam().value.second)}, {"yes.h", ""}, {"no.h", ""}});
  project.commands({std::string(GetParam().value.first) + " a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:2 yes.h"));
}

INSTANTIATE_TEST_SUITE_P(
    Commands, OwnBranch,
    testing::ValuesIn(std::vector<Named<CommandAndTest>>{
        {"Gcc", {"g++ -c", "__GNUC__ >= 5 && !defined(__clang__)"}},
        {"AbsentOldGcc",
         {"/absent/g++-9 -c",
          "__GNUC__ == 9 && __cplusplus == 201402L && !defined(__has_builtin)"}},
        {"Clang", {"clang++ -c", "defined(__clang__)"}},
        {"Aarch64", {"aarch64-linux-gnu-g++ -c", "defined(__aarch64__) && !defined(__x86_64__)"}},
        {"AbsentRiscV",
         {"/absent/riscv64-unknown-elf-g++ -c",
          "defined(__riscv) && !defined(__linux__) && !defined(__clang__)"}},
        {"CortexM", {"arm-none-eabi-g++ -mcpu=cortex-m4 -mthumb -c", "defined(__ARM_ARCH_7EM__)"}},
        {"MinGw", {"x86_64-w64-mingw32-g++ -c", "defined(_WIN32)"}},
        {"Android",
         {"aarch64-linux-android21-clang++ -c", "defined(__ANDROID__) && defined(__clang__)"}},
        {"LanguageC", {"gcc -x c -c", "!defined(__cplusplus)"}},
        {"ForwardedMacros",
         {"g++ -O2 -pthread -Wp,-DA=3 -Xpreprocessor -DB -c",
          "__OPTIMIZE__ && _REENTRANT && A == 3 && B"}},
        {"Msvc",
         {"cl.exe /DA /std:c++20 /EHsc /Foa.obj /c", "_MSC_VER && A && !defined(__clang__)"}},
        {"Nvcc",
         {"nvcc -x cu -DA -gencode arch=compute_70,code=sm_70 -Xcompiler -fPIC -c",
          "A && defined(__CUDACC__)"}}}),
    testing::PrintToStringParamName());

TEST(Commands, ReadsAQuotedWindowsCompilerInClMode) {
  const Project project({{"a.cpp", "#include <h.h>\n"}, {"inc/h.h", ""}});
  project.commands({"\"C:/Program Files/x/cl.exe\" /Iinc /c a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:1 inc/h.h"));
}

TEST(Commands, ExpandsResponseFilesFromTheEntrysDirectory) {
  Project project({{"a.cpp", "#include <h.h>\n"},
                   {"inc/h.h", ""},
                   {"flags.rsp", "@more.rsp"},
                   {"more.rsp", "-Iinc"},
                   {"other/x", ""}});
  project.commands({"g++ @flags.rsp -c a.cpp"});
  project.workingFolder += "/other";
  EXPECT_THAT(project.edges("--root .. -p .."), ElementsAre("a.cpp:1 inc/h.h"));
}

TEST(Commands, AMissingOrCircularResponseFileLeavesTheUnitIncomplete) {
  const Project project(oneEdge);
  project.commands({"g++ @flags.rsp -c a.cpp"});
  for (int round = 0; round < 2; ++round) {
    const Result result = project.run("graph");
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.err, AllOf(HasSubstr("incomplete (a.cpp)"), HasSubstr("flags.rsp")));
    project.write("flags.rsp", "@flags.rsp");
  }
}

TEST(Commands, RelativePathsStartAtEachEntrysDirectory) {
  const Project project(
      {{"d1/a.cpp", "#include <h.h>\n"},
       {"d1/h.h", ""},
       {"d2/a.cpp", "#include <h.h>\n"},
       {"d2/h.h", ""},
       {"build/x", ""},
       {"compile_commands.json",
        R"([{"directory": "d1", "file": "a.cpp", "arguments": ["g++", "-I.", "a.cpp"]},
                             {"directory": "d2", "file": "a.cpp", "command": "g++ -I. a.cpp"},
                             {"directory": "build", "file": "../d1/a.cpp", "command": "g++ -I../d1 ../d1/a.cpp"}])"}});
  for (const char* jobs : {"-j1", "-j3"})
    EXPECT_THAT(project.edges(jobs), ElementsAre("d1/a.cpp:1 d1/h.h", "d2/a.cpp:1 d2/h.h"));
}

TEST(Commands, BadEntriesAreNamedAndTheOthersGoOn) {
  const Project project(oneEdge);
  project.write("compile_commands.json",
                R"([{"directory": "", "file": "e.cpp", "command": "g++ e.cpp"},
      {"directory": "gone", "file": "g.cpp", "command": "g++ g.cpp"}, 7,
      {"directory": ".", "file": "n.cpp"},
      {"directory": ".", "file": "absent.cpp", "command": "g++ absent.cpp"},
      {"directory": ".", "file": "a.cpp", "command": "g++ a.cpp"}])");
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:1 h.h"));
  const Result result = project.run("graph");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("e.cpp"), HasSubstr("g.cpp"), HasSubstr("not a JSON object"),
                    HasSubstr("compile_commands.json:3"), HasSubstr("absent.cpp")));
}

TEST(Commands, BrokenDatabasesAreRefusedWithTheCause) {
  const Project project(oneEdge);
  EXPECT_TRUE(refused(project.run("graph -p build"), {"build", "no such file"}));
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"", "is empty"},
                                          {"[]", "no compile commands"},
                                          {"{}", "not a JSON array"},
                                          {R"([{"file": "a)", "cut off"},
                                          {"[{\"file\" 1}]", "not valid JSON"},
                                          {"[{}]", "no usable entry"},
                                          {"[{}] []", "text after"},
                                          {std::string(100'000, '['), "nested deeper"}}) {
    project.write("compile_commands.json", text);
    EXPECT_TRUE(refused(project.run("graph"), {"compile_commands.json", cause}));
  }
}

TEST(Commands, ADatabaseFromAnotherCheckoutNamesBothPathsAndCanBeRemapped) {
  const Project project(
      {{"src/a.cpp", "#include <h.h>\n"},
       {"inc/h.h", ""},
       {"compile_commands.json",
        R"([{"directory": "/ci/w", "file": "/ci/w/src/a.cpp", "command": "g++ -I/ci/w/inc -c /ci/w/src/a.cpp"}])"}});
  EXPECT_TRUE(refused(project.run("graph"), {"/ci/w", project.root, "--remap"}));
  EXPECT_THAT(project.edges("--remap /ci/w=."), ElementsAre("src/a.cpp:1 inc/h.h"));
  project.write(".incmap.yaml", "remap: { /ci/w/: . }\n");
  EXPECT_THAT(project.edges(), ElementsAre("src/a.cpp:1 inc/h.h"));
}

TEST(Commands, NoEntryUnderTheRootIsNeverAPass) {
  const Project project(oneEdge);
  project.commands({"g++ -c a.cpp"});
  project.write("empty/x", "");
  EXPECT_TRUE(
      refused(project.run("graph -p . --root empty"), {"no entry lies under the root", "--root"}));
}

TEST(Commands, DotsAfterASymlinkGoWhereTheKernelTakesThem) {
  const Project project({{"a.cpp", "#include <lib/x.h>\n"},
                         {"real/lib/x.h", "#include \"../y.h\"\n"},
                         {"real/y.h", ""},
                         {"include/y.h", ""}});
  project.shell("ln -s ../real/lib include/lib");
  project.commands({"g++ -Iinclude -c a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:1 real/lib/x.h", "real/lib/x.h:1 real/y.h"));
}

TEST(Commands, PrecompiledHeadersAreReadAsTextAndMarkedForced) {
  const Project project(
      {{"a.cpp", ""}, {"p.h", "#include \"h.h\"\n"}, {"h.h", ""}, {"p.h.gch", "not a header"}});
  for (const char* flags :
       {"g++ -include p.h",
        "clang++ -Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang p.h",
        "clang++ -include-pch p.h.gch", "cl /FIp.h /Yup.h /Fpp.pch"}) {
    project.commands({std::string(flags) + " -c a.cpp"});
    EXPECT_THAT(project.edges(), ElementsAre("a.cpp:null p.h", "p.h:1 h.h")) << flags;
    EXPECT_THAT(project.json("graph").rows("edges", "forced"), ElementsAre("true", "false"));
  }
}

TEST(Commands, EachEdgeKnowsItsCommandAndEqualCommandsRunOnce) {
  const Project project({{"a.cpp", choosing("CL")}, {"yes.h", ""}, {"no.h", ""}});
  project.commands({"g++ -DCL -o 1.o -c a.cpp", "g++ -DNEON -c a.cpp", "g++ -DCL -o 2.o -c a.cpp"});
  EXPECT_THAT(project.json("graph").rows("edges", "target units command.entry"),
              ElementsAre("yes.h 1 1", "no.h 1 2"));
}

TEST(Commands, OtherLanguagesAreScannedOrSkippedWithTheReason) {
  const Project project({{"a.cpp", ""},
                         {"a.S", "#include \"h.h\"\n# a comment\n"},
                         {"a.s", ""},
                         {"x.asm", ""},
                         {"a.cu", "#include \"h.h\"\n"},
                         {"h.h", ""}});
  project.commands({"nasm x.asm", "gcc -c a.s", "gcc -c a.S", "nvcc -x cu a.cu",
                    "clang++ -cc1 -emit-obj a.cpp",
                    "g++ -std=c++20 -fmodules-ts -fmodule-mapper=a.modmap -c a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.S:1 h.h", "a.cu:1 h.h"));
  const Result result = project.json("graph");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("diagnostics", "message"),
              UnorderedElementsAre(HasSubstr("skipped (x.asm)"), HasSubstr("skipped (a.s)"),
                                   HasSubstr("-cc1"), HasSubstr("GPU sources"),
                                   HasSubstr("-fmodule-mapper")));
}

TEST(Commands, FlagsCanBeAddedAndRemoved) {
  const Project project({{"a.cpp", choosing("A && !B && !C")}, {"yes.h", ""}, {"no.h", ""}});
  project.commands({"g++ -DB -D C=1 -c a.cpp"});
  EXPECT_THAT(project.edges("--add-flag -DA --remove-flag=-DB --remove-flag '-DC*'"),
              ElementsAre("a.cpp:2 yes.h"));
  project.write(".incmap.yaml", "flags: { add: [-DA], remove: [\"-D[BC]*\"] }\n");
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:2 yes.h"));
}

TEST(Commands, ACompilerIsRunOnlyIfAllowed) {
  const Project project({{"a.cpp", choosing("VENDOR == 7") + "#include <own.h>\n"},
                         {"yes.h", ""},
                         {"no.h", ""},
                         {"sys/own.h", ""}});
  project.write("odd-none-elf-gcc", "#!/bin/sh\ntouch " + project.root +
                                        "/ran\necho '#define VENDOR 7'\n"
                                        "printf '#include <...> search starts here:\\n " +
                                        project.root + "/sys\\nEnd\\n' >&2\n");
  project.shell("chmod +x odd-none-elf-gcc");
  project.commands({"./odd-none-elf-gcc -c a.cpp"});
  const Result guessed = project.run("graph --query-driver '/usr/*'");
  EXPECT_EQ(guessed.status, 3);
  EXPECT_THAT(guessed.err, HasSubstr("--query-driver"));
  EXPECT_FALSE(project.exists("ran"));
  EXPECT_THAT(project.edges("--query-driver '*/odd-none-elf-gcc'"),
              ElementsAre("a.cpp:2 yes.h", "a.cpp:6 sys/own.h"));
}

TEST(Commands, BuiltInHeadersResolveOrGiveOneSetUpError) {
  const Project project(Files{{"a.cpp", "#include <stddef.h>\n"}});
  project.commands({"clang++ -c a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre(testing::EndsWith("/include/stddef.h")));
  ::setenv("INCMAP_RESOURCE_DIR", "/absent", 1); // NOLINT(concurrency-mt-unsafe)
  EXPECT_TRUE(refused(project.run("graph"), {"built-in headers", "libclang-common"}));
  ::unsetenv("INCMAP_RESOURCE_DIR"); // NOLINT(concurrency-mt-unsafe)
}

class BuildSystem : public testing::TestWithParam<Named<const char*>> {};

TEST_P(BuildSystem, WritesADatabaseThatGivesTheEdges) {
  const Project project(
      {{"a.cpp", "#ifdef ON\n#include <h.h>\n#endif\nint main() {}\n"},
       {"b.cpp", ""},
       {"inc/h.h", ""},
       {"p.h", ""},
       {"CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(p CXX)\nset(CMAKE_EXPORT_COMPILE_COMMANDS "
        "ON)\n"
        "add_executable(p a.cpp b.cpp)\ntarget_include_directories(p PRIVATE inc)\n"
        "target_compile_definitions(p PRIVATE ON)\ntarget_precompile_headers(p PRIVATE p.h)\n"},
       {"meson.build", "project('p', 'cpp')\nexecutable('p', 'a.cpp', include_directories: 'inc', "
                       "cpp_args: '-DON', cpp_pch: 'inc/h.h')\n"},
       {"Makefile", "a.o: a.cpp\n\tg++ -DON -Iinc -MD -c a.cpp\n"}});
  project.shell(GetParam().value);
  EXPECT_THAT(project.edges("-p ../build"), Contains("a.cpp:2 inc/h.h"));
  const Result result = project.run("graph -p ../build");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
}

INSTANTIATE_TEST_SUITE_P(
    Commands, BuildSystem,
    testing::ValuesIn(std::vector<Named<const char*>>{
        {"CMakeResponseFiles",
         "cmake -B ../build -G 'Unix Makefiles' -DCMAKE_CXX_USE_RESPONSE_FILE_FOR_INCLUDES=ON"},
        {"CMakeUnity", "cmake -B ../build -G Ninja -DCMAKE_UNITY_BUILD=ON"},
        {"CMakeCross", "cmake -B ../build -G Ninja -DCMAKE_SYSTEM_NAME=Linux "
                       "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++"},
        {"Meson", "meson setup ../build"},
        {"Bear", "mkdir ../build && env -u http_proxy -u https_proxy bear --output "
                 "../build/compile_commands.json -- make"}}),
    testing::PrintToStringParamName());

} // namespace
} // namespace incmap::test
