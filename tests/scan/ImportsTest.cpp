// C++20 imports as edges.
#include "harness/Project.h"

namespace incmap::test {
namespace {

class Imports : public testing::Test {
protected:
  Imports() {
    project.commands({"g++ -std=c++20 -fmodules-ts -c app/main.cpp",
                      "clang++ -std=c++20 -DGPU @gone.modmap -x c++-module -c lib/m.cppm",
                      "clang++ -std=c++20 -c lib/part.cppm", "clang++ -std=c++20 -c lib/m.cpp"});
  }

  Project project{
      {{"app/main.cpp", "import std;\n#ifdef NEVER\nimport other;\n#else\nimport my.m;\n#endif\n"},
       {"lib/m.cppm", "module;\n#if GPU\n#include \"../gpu/g.h\"\n#endif\nexport module my.m;\n"
                      "export import :part;\nmodule :private;\n"},
       {"lib/part.cppm", "export module my.m:part;\n"},
       {"lib/m.cpp", "module my.m;\n"},
       {"lib/other.cppm", "export module other;\n"},
       {"gpu/g.h", ""},
       {".incmap.yaml", "version: 1\ncomponents: {app: {files: [app]}, lib: {files: [lib]}, gpu: "
                        "{files: [gpu]}}\nrules: [{independent: [app, gpu]}]\n"}}};
};

TEST_F(Imports, LeadToTheInterfaceFile) {
  EXPECT_THAT(project.edges(), ElementsAre("app/main.cpp:5 lib/m.cppm", "lib/m.cpp:1 lib/m.cppm",
                                           "lib/m.cppm:3 gpu/g.h", "lib/m.cppm:6 lib/part.cppm"));
  EXPECT_THAT(project.json("graph").rows("edges", "spelling condition"),
              AllOf(Contains("my.m !defined(NEVER)"), Contains("my.m:part null")));
}

TEST_F(Imports, CarryOnThroughTheInterfaceUnderItsOwnFlags) {
  const Result check = project.run("check");
  EXPECT_EQ(check.status, 1) << check;
  EXPECT_THAT(project.run("why app/main.cpp gpu/g.h").out, HasSubstr("lib/m.cppm:3"));
}

TEST_F(Imports, ThatNoBuildTakesAreLatent) {
  project.write("app/main.cpp", "#ifdef NEVER\nimport my.m;\n#endif\n");
  EXPECT_THAT(project.json("check").rows("violations", "target compiled"),
              ElementsAre("gpu/g.h false"));
}

TEST_F(Imports, SurviveShardsAndSavedGraphs) {
  for (const char* shard : {"1", "2", "3"})
    EXPECT_EQ(project.run(std::string("scan --shard ") + shard + "/3 -o ../" + shard).status, 0);
  EXPECT_EQ(project.json("graph --graph ../1 --graph ../2 --graph ../3").out,
            project.json("graph").out);
}

TEST_F(Imports, FindAModuleThatAppearsLaterOrThatNoBuildCompiles) {
  project.write("app/main.cpp", "import late;\n");
  EXPECT_THAT(project.run("graph").err, HasSubstr("no source declares the module late"));
  project.write("lib/other.cppm", "export module late;\n");
  EXPECT_THAT(project.json("graph").rows("edges", "file target"),
              Contains("app/main.cpp lib/other.cppm"));
}

TEST_F(Imports, OfHeadersAreEdgesToo) {
  project.write("app/main.cpp", "import \"own.h\";\n");
  project.write("app/own.h", "#include \"../gpu/g.h\"\n");
  EXPECT_THAT(project.edges(),
              AllOf(Contains("app/main.cpp:1 app/own.h"), Contains("app/own.h:1 gpu/g.h")));
}

TEST_F(Imports, ThatFormACycleEnd) {
  project.append("lib/part.cppm", "import my.m;\n");
  EXPECT_THAT(project.edges(), Contains("lib/part.cppm:2 lib/m.cppm"));
}

} // namespace
} // namespace incmap::test
