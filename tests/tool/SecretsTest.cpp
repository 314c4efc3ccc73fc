// A marker lies outside the checkout and in the environment. The checkout reaches for it, and no
// output may show it.
#include "harness/GitProject.h"
#include "harness/MemoryProject.h"

#include "report/formats/Writers.h"
#include "support/Text.h"

#include <random>

namespace incmap::test {
namespace {

const std::string marker = "canary7391";

/// Files outside the checkout, in the forms that incmap's readers take.
const Files secretsByName{
    {"env", "TOKEN=@\n@: example\n-@\n$@\n#error @\n"},
    {"config", "@: 1\n"},
    {"rules", "components: {a: {files: [a]}, b: {files: [b]}}\n"
              "rules: [{name: @, independent: [a, b]}]\n"},
    {"baseline", R"({"format": "incmap-baseline", "version": 1, "causes": [], "violations": [
      {"file": "a/@.h", "target": "@", "rule": "r", "from": "a", "to": "b"}]})"},
    {"db/compile_commands.json",
     R"([{"directory": "/", "file": "/@.c", "command": "@ --@ /@.c"}])"},
    {"flags", "--@ -DFLAG=\\\"@.h\\\" -include @.h -march=@"},
    {"specs", "*cpp:\n+ -DFLAG=\"@.h\"\n"},
    {"doxyfile", "INPUT = @\nTAGFILES = @\n@INCLUDE = @\n"},
    {"tags", "<tagfile><compound kind=\"file\"><name>tagged.h</name><path>@/</path>"
             "<filename>tagged_8h</filename><includes id=\"tagged_8h\">@.h</includes>"
             "</compound></tagfile>"},
    {"map", R"(<map id="@.h" name="@.h"><area shape="rect" id="node1" title="@" coords="1,1,2,2"/>
      <area shape="rect" id="node2" href="$@_8h.html" coords="1,3,2,4"/></map>)"},
    {"page",
     "<html><head><title>P: @.h File Reference</title></head><body><div class=\"textblock\">"
     "<code>#include &lt;@.h&gt;</code><br /></div></body></html>"},
    {"includes.h", "#include \"@.h\" // @\n#ifndef @_A\n#include <b/b.h> // @\n#endif\n"
                   "#ifdef @_B\n#include <@/b.h>\n#include <b/b2.h>\n#endif\nimport @;\n"},
    {"macros.h", "#define TOKEN \"@.h\"\n#define WORD @\n#define NUMBER 73917391\n"
                 "#define CALL @_function()\nint @_function(void);\n"},
    {"code.h", "@ @ = \"@\";\n"},
    {"cmake/CMakeFiles/1/CMakeCCompiler.cmake",
     "set(CMAKE_C_COMPILER \"gcc\")\nset(CMAKE_C_COMPILER_ID \"GNU\")\n"
     "set(CMAKE_C_COMPILER_VERSION \"@\")\n"}};

/// Shell commands in the checkout, in which $S is the folder of the secrets. Some end the run.
const Rows fatalReaches{
    "ln -sf $S/env .incmap.yaml",
    "ln -sf $S/config .incmap.yaml",
    "ln -sf $S/rules .incmap.yaml",
    "ln -sf .git/secret .incmap.yaml",
    "ln -sf $S/baseline .incmap-baseline.json",
    "ln -sf $S/db/compile_commands.json build/",
    "sed -i \"s|^build:.*|build: $S/db|\" .incmap.yaml",
    "sed -i \"s|^docs:.*|docs: $S/map|\" .incmap.yaml",
    "echo \"doxyfile: $S/doxyfile\" >>.incmap.yaml",
    "echo 'doxyfile: Doxyfile' >>.incmap.yaml; echo '@INCLUDE = $(INCMAP_SECRET)' >>Doxyfile"};

const Rows reaches{
    "ln -sf $S/doxyfile Doxyfile", "echo \"@INCLUDE = $S/doxyfile\" >>Doxyfile",
    "echo \"TAGFILES = $S/tags\" >>Doxyfile; echo '#include <tagged.h>' >>a/a.h",
    "echo \"INPUT += $S/includes.h\" >>Doxyfile; echo '#include <includes.h>' >>a/a.h",
    "echo 'TAGFILES += $(INCMAP_SECRET) x/$(INCMAP_SECRET)=y $(INCMAP_PLACE)' >>Doxyfile",
    "echo 'INPUT += $(INCMAP_SECRET) $(INCMAP_PLACE)' >>Doxyfile",
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long commands take two lines.
    "echo 'INCLUDE_PATH = $(INCMAP_SECRET)' >>Doxyfile; echo 'c*' >>.gitignore; "
    "echo '#include \"gen.h\"' >>a/a.h",
    // NOLINTEND(bugprone-suspicious-missing-comma)
    "printf '%s\\n' 'PREDEFINED = V=<$(INCMAP_SECRET)>' MACRO_EXPANSION=YES >>Doxyfile; "
    "printf '#ifdef V\\n#include V\\n#endif\\n' >>a/a.h",
    "for key in $(doxygen -s -g - | sed -n '/^INPUT /d; s/ *=.*//p'); do "
    "echo \"$key = \\$(INCMAP_SECRET)\"; done >>Doxyfile",
    "ln -sf $S/map html/a_8c__incl.map", "ln -sf $S/page html/a_8h.html",
    "ln -sf $S/includes.h a/a.h", "ln -s $S/cmake/CMakeFiles build/",
    "echo \"#include \\\"$S/includes.h\\\"\" >>a/a.c", "echo \"#include \\\"$S/env\\\"\" >>a/a.c",
    "echo \"#include \\\"$S/code.h\\\"\" >>a/a.c", "echo '#include \"../.git/secret\"' >>a/a.c",
    "printf '#ifdef LATENT\\n#include \"%s\"\\n#endif\\n' $S/includes.h >>a/a.c",
    "printf '#include \"%s\"\\n#include TOKEN\\n' $S/macros.h >>a/a.c; "
    "echo MACRO_EXPANSION=YES >>Doxyfile",
    "printf '#include \"%s\"\\n#ifdef NO\\n#include TOKEN\\n#endif\\n' $S/macros.h >>a/a.c",
    "ln -s loop a/loop; printf '#include \"%s\"\\n#define Q(x) #x\\n#define S(x) Q(x)\\n"
    "#include S(loop/WORD)\\n' $S/macros.h >>a/a.c",
    "printf '#include \"%s\"\\n#if WORD && X == NUMBER\\n#include <b/b2.h>\\n#endif\\n' "
    "$S/macros.h >>a/a.c",
    "printf '#include \"%s\"\\n_Static_assert(0, TOKEN);\\n' $S/macros.h >>a/a.c",
    "echo \"#include \\\"$S/macros.h\\\"\" >>b/b.h; echo 'int f(void) { return CALL; }' >>a/a.c",
    "sed -i \"s|-I\\.|& @$S/flags @$S/env|\" build/*.json; echo '#include FLAG' >>a/a.c",
    "sed -i \"s|-I\\.|& -specs=$S/specs -include $S/includes.h|\" build/*.json; "
    "echo '#include FLAG' >>a/a.c",
    "sed -i 's|gcc|cl.exe /external:env:INCMAP_SECRET|' build/*.json",
    "sed -i 's|^components:|&\\n  lib: {headers: [\"**/b2.h\", \"x/**\"]}|' .incmap.yaml; "
    "echo '  - {forbid: {from: [a], to: [lib]}}' >>.incmap.yaml"};

class Secrets : public testing::Test {
protected:
  Secrets() {
    for (const auto& [name, text] : secretsByName)
      project.write("../secrets/" + name,
                    replaceAll(replaceAll(text, "@", marker), marker + "INCLUDE", "@INCLUDE"));
    project.write("../place-" + marker + "/seen.h", "#include <set>\n");
    project.write(".git/secret", project.read("../secrets/env"));
    project.commands({"gcc -I. -c a/a.c"}, "build");
    project.doxygen("INPUT = a b");
    project.commit();
    project.shell("cp -r . ../pristine");
    // NOLINTBEGIN(concurrency-mt-unsafe)
    ::setenv("INCMAP_SECRET", marker.c_str(), 1);
    ::setenv("INCMAP_PLACE", (project.scratch + "/place-" + marker).c_str(), 1);
    // NOLINTEND(concurrency-mt-unsafe)
  }

  void reach(const Rows& commands) const {
    project.shell("find . -mindepth 1 -delete; cp -r ../pristine/. .");
    for (const std::string& command : commands)
      project.shell("S=" + project.scratch + "/secrets; " + command);
  }

  /// What every command prints and writes, in every format.
  std::string allOutput(const std::string& more = "") const {
    std::string everyFormat;
    for (const ReportFormat& format : reportFormats)
      everyFormat += fmt::format(" --report {0}=../written/{0}", format.name);
    std::string text;
    project.shell("rm -rf ../written; mkdir ../written");
    for (const std::string& arguments :
         Rows{"check --all" + everyFormat, "audit --all", "check --base HEAD --format json",
              "graph --format json", "graph --format dot --external", "why a b",
              "cut a/a.c:1 --all", "cut --format json --patch -", "scan -o ../written/saved",
              "baseline", "init --config ../written/draft", "show html/a_8c__incl.map",
              "diff html ../pristine/html"}) {
      const Result result = project.run(arguments + more);
      text += result.out + result.err;
    }
    return text + project.sh("cat ../written/*; [ -L .incmap-baseline.json ] || "
                             "cat .incmap-baseline.json; true");
  }

  void expectNoMarker(const Rows& commands) const {
    reach(commands);
    const std::string output = lowerCase(allOutput());
    for (const std::string_view secret : {std::string_view(marker), std::string_view("73917391")})
      if (const size_t at = output.find(secret); at != std::string::npos)
        ADD_FAILURE() << join(commands, "\n")
                      << "\nshows: " << output.substr(at - std::min<size_t>(at, 200), 300);
  }

  GitProject project{
      {{".incmap.yaml", configWith("independent: [a, b]", "build: build\ndocs: html\n")},
       {"a/a.c", leakOfB + "#include \"a.h\"\n"},
       {"a/a.h", "#include <stddef.h>\n"},
       {"b/b.h", ""},
       {"b/b2.h", ""}}};
};

TEST_F(Secrets, StayOutOfTheMessageThatRefusesThem) {
  for (const std::string& command : fatalReaches) {
    expectNoMarker({command});
    EXPECT_GE(project.run("check").status, 2) << command;
  }
}

TEST_F(Secrets, StayOutOfReportsWhicheverWayTheCheckoutReaches) {
  for (const std::string& command : reaches)
    expectNoMarker({command});
}

TEST_F(Secrets, StayOutOfReportsWhenItReachesInSeveralWays) {
  std::mt19937 random(7391);
  for (int round = 0; round < 12; ++round) {
    Rows chosen;
    // Not the first, as later commands would append to the secret that it links to.
    std::ranges::sample(reaches.begin() + 1, reaches.end() - 1, std::back_inserter(chosen), 4,
                        random);
    std::ranges::stable_partition(chosen,
                                  [](const auto& each) { return !each.starts_with("ln -sf"); });
    chosen.push_back(reaches.back());
    expectNoMarker(chosen);
  }
}

TEST_F(Secrets, AreShownOnceTheUserTrustsThem) {
  for (const char* command : {"ln -sf $S/rules .incmap.yaml", "ln -sf $S/includes.h a/a.h",
                              "printf '#include \"%s\"\\n#include TOKEN\\n' $S/macros.h >>a/a.c"}) {
    reach({command});
    EXPECT_THAT(allOutput(" --trust ../secrets"), HasSubstr(marker)) << command;
  }
}

TEST(OwnPlaces, TheConfigurationMayNameABuildAndDocsBesideTheCheckout) {
  const Project project(
      {{".incmap.yaml", configWith("independent: [a, b]", "build: ../build\ndocs: ../build/html\n"
                                                          "doxyfile: ../site/Doxyfile\n")},
       {"../build/flags", "-I."},
       {"a/a.c", "#include <set>\n"},
       {"b/b.h", ""}});
  project.commands({"g++ @../build/flags -c a/a.c"}, "../build");
  project.doxygen("INPUT = a b\nOUTPUT_DIRECTORY = ../build");
  project.shell("mkdir ../site && mv Doxyfile ../site");
  EXPECT_EQ(project.run("check").status, 0);
  project.shell("mv ../build/html ../site && sed -i s,build/html,site/html, .incmap.yaml");
  EXPECT_EQ(project.run("check").status, 0);
}

TEST(OwnPlaces, AMissingHeaderOfALibraryIsStillKnownToTheRules) {
  const Project project({{".incmap.yaml", configWith("forbid: { from: [a], to: [gpu] }", "",
                                                     "  gpu: { headers: [\"CL/**\"] }\n")},
                         {"../sdk/lib.h", "#include <CL/absent.h>\n"},
                         {"a/a.c", "#include <lib.h>\n"},
                         {"b/b.h", ""}});
  project.commands({"gcc -I../sdk -c a/a.c"});
  EXPECT_THAT(project.json("check").rows("violations", "to chain.1.spelling"),
              ElementsAre("gpu CL/**"));
  EXPECT_THAT(project.json("check --trust ../sdk").rows("violations", "to chain.1.spelling"),
              ElementsAre("gpu CL/absent.h"));
}

} // namespace
} // namespace incmap::test
