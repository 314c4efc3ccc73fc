// Which files Doxygen takes, what it calls them, and where it links their includes.
#include "doxygen/model/Inputs.h"
#include "doxygen/config/DoxyfileSearch.h"
#include "harness/Model.h"
#include "harness/Project.h"
#include "support/Path.h"

namespace incmap::test {
namespace {

template <typename Field>
Rows fieldOf(const IncludeLists& lists, Field field) {
  Rows values;
  for (const InputFile& file : lists.files)
    values.push_back(shortenPath(file.*field, memoryRoot));
  return values;
}

Rows targetsOf(const IncludeLists& lists, const std::string& path) {
  Rows targets;
  for (const ListEntry& entry : lists.files[idOf(lists, path)].includes)
    targets.push_back(entry.target() != noId ? lists.files[entry.target()].displayPath
                                             : "unlinked");
  return targets;
}

TEST(Inputs, FollowPatternsAndExclusions) {
  const Files files{{"src/m.cpp", ""},
                    {"src/k.cu", ""},
                    {"src/s.l", ""},
                    {"src/t/t.cpp", ""},
                    {"src/t/k.cu", ""}};
  const auto inputs = [&](const std::string& settings) {
    return fieldOf(modelOf(files, settings), &InputFile::path);
  };
  EXPECT_THAT(inputs("EXCLUDE = src/t"), ElementsAre("src/m.cpp", "src/s.l"));
  EXPECT_THAT(inputs("EXCLUDE = src/t\nFILE_PATTERNS = *.cu"), ElementsAre("src/k.cu"));
  EXPECT_THAT(inputs("EXCLUDE = src/t\nFILE_PATTERNS += *.cu"),
              ElementsAre("src/k.cu", "src/m.cpp", "src/s.l"));
  EXPECT_THAT(inputs("EXCLUDE = src/t\nINPUT = src/t/k.cu src/t/t.cpp"), ElementsAre("src/t/k.cu"));
}

TEST(Inputs, AreReadByLanguage) {
  const SourceTree tree = treeOf({{"src/m.c", ""}});
  const Settings settings = settingsOf("EXTENSION_MAPPING = \"cu = C++\" h=cpp .inc=C", tree);
  for (const char* name : {"a.cu", "a.h", "a.inc", "a.l"})
    EXPECT_EQ(languageOf(name, settings), Language::C) << name;
  EXPECT_EQ(languageOf("a.F90", settings), Language::Preprocessed);
  EXPECT_EQ(languageOf("a.f90", settings), Language::Other);
  EXPECT_EQ(languageOf("A.java", settings), Language::Importing);
  EXPECT_EQ(languageOf("a.def", settings), Language::Unknown);
}

TEST(Inputs, AStrayBackslashOrSlashIsNotTheWholeDisk) {
  const SourceTree tree = treeOf({{"src/m.c", ""}});
  EXPECT_THAT(settingsOf("INPUT = src \\ # note\n lib", tree).input, ElementsAre("/project/src"));
  EXPECT_THAT(settingsOf("INPUT = src /", tree).input, ElementsAre("/project/src"));
}

TEST(Inputs, NamesakesKeepTheFoldersThatDoxygenLeavesThem) {
  const auto names = [](const Files& files) {
    return fieldOf(modelOf(files), &InputFile::uniqueName);
  };
  EXPECT_THAT(names({{"src/p/s.h", ""}, {"src/p/q/s.h", ""}}), ElementsAre("q/s.h", "s.h"));
  EXPECT_THAT(names({{"src/lib/a/s.h", ""}, {"src/lib_std/b/s.h", ""}}),
              ElementsAre("a/s.h", "std/b/s.h"));
  EXPECT_THAT(names({{"src/lib/s.h", ""}, {"src/lib_std/s.h", ""}}),
              ElementsAre("lib/s.h", "lib_std/s.h"));
  EXPECT_THAT(names({{"src/io-x/a/s.h", ""}, {"src/io/b/s.h", ""}}),
              ElementsAre("io-x/a/s.h", "io/b/s.h"));
}

TEST(Inputs, SymlinkedFoldersGoByRelease) {
  const Project project({{"src/m.cpp", ""}, {"real/e.h", ""}});
  project.shell("ln -s ../real src/ext && ln -s real linked && ln -s .. src/up");
  const SourceTree disk = SourceTree::onDisk(project.root);
  const auto inputs = [&](const std::string& text, DoxygenVersion version) {
    Settings settings =
        settingsFrom(parseDoxyfile("RECURSIVE = YES\nEXCLUDE_PATTERNS = */up\n" + text, "Doxyfile",
                                   project.root, project.root, disk),
                     disk);
    settings.naming.release = Release(version);
    Rows paths;
    for (const std::string& path : listInputs(settings, disk).files)
      paths.push_back(shortenPath(path, project.root));
    return paths;
  };
  EXPECT_THAT(inputs("INPUT = src", {1, 9, 4}), ElementsAre("src/ext/e.h", "src/m.cpp"));
  EXPECT_THAT(inputs("INPUT = src", {1, 9, 5}), ElementsAre("real/e.h", "src/m.cpp"));
  EXPECT_THAT(inputs("INPUT = src linked\nEXCLUDE_SYMLINKS = YES", {1, 9, 5}),
              ElementsAre("src/m.cpp"));
  EXPECT_THAT(inputs("INPUT = linked\nEXCLUDE_SYMLINKS = YES", {1, 9, 4}),
              ElementsAre("linked/e.h"));
}

TEST(NameLookup, GoesBesideThenAlongThePathThenByName) {
  const Files files{
      {"src/m.cpp",
       "#include <a.h>\n#include <b.h>\n#include <ib/c.h>\n#include <d.h>\n#include <core>\n"},
      {"src/a.h", ""},
      {"src/lib/a.h", ""},
      {"src/lib/b.h", ""},
      {"src/other/b.h", ""},
      {"src/other/lib/c.h", ""},
      {"src/x/d.h", ""},
      {"src/y/d.h", ""},
      {"src/core/x.h", ""},
      {"src/lib/core", ""}};
  EXPECT_THAT(targetsOf(modelOf(files, "INCLUDE_PATH = src/lib\nFILE_PATTERNS = *"), "src/m.cpp"),
              ElementsAre("src/a.h", "src/lib/b.h", "src/other/lib/c.h", "unlinked", "unlinked"));
}

TEST(NameLookup, StripFromIncPathCanGiveOneNamesakeBothLists) {
  const Files files{{"include/foo/c.h", "#include <map>\n"}, {"src/foo/c.h", "#include <set>\n"}};
  const IncludeLists lists =
      modelOf(files, "INPUT = src include\nSTRIP_FROM_INC_PATH = include src");
  EXPECT_THAT(listOf(lists, "src/foo/c.h"), ElementsAre("set", "map"));
  EXPECT_THAT(listOf(lists, "include/foo/c.h"), IsEmpty());
}

TEST(NameLookup, EarlierReleasesGiveBothListsToTheLastNamesakeInInput) {
  const Files files{{"include/c.h", "#include <map>\n"}, {"src/c.h", "#include <set>\n"}};
  const IncludeLists lists =
      modelOf(files, "STRIP_FROM_INC_PATH = include src\nINPUT = src include", {1, 9, 1});
  EXPECT_THAT(listOf(lists, "include/c.h"), UnorderedElementsAre("set", "map"));
  EXPECT_THAT(listOf(lists, "src/c.h"), IsEmpty());
}

TEST(NameLookup, FilesThatDifferOnlyInCasePutTheNamesakeThatGetsTheirListsInDoubt) {
  const Files files{{"include/c.h", "#include <map>\n"},
                    {"include/C.h", "#include <list>\n"},
                    {"src/x/c.h", "#include <set>\n"}};
  const IncludeLists lists =
      modelOf(files, "INPUT = src include\nSTRIP_FROM_INC_PATH = include\nCASE_SENSE_NAMES = NO");
  EXPECT_TRUE(lists.hasCaseTwin(idOf(lists, "src/x/c.h")));
}

TEST(NameLookup, LaterReleasesGiveBothListsToTheFirstNamesakeByPath) {
  const Files files{{"include/c.h", "#include <map>\n"}, {"src/c.h", "#include <set>\n"}};
  for (const std::string input : {"src include", "include src"}) {
    const IncludeLists lists =
        modelOf(files, "STRIP_FROM_INC_PATH = include src\nINPUT = " + input, {1, 18, 0});
    EXPECT_THAT(listOf(lists, "include/c.h"), UnorderedElementsAre("set", "map")) << input;
    EXPECT_THAT(listOf(lists, "src/c.h"), IsEmpty()) << input;
  }
}

TEST(TagFiles, TheirIncludesLeadToOwnFilesOfThatName) {
  const Files files{
      {"src/x.h", ""},
      {"ext.tag", R"(<tagfile><compound kind="file"><name>e.h</name><filename>e_8h.html</filename>
    <includes id="x_8h" name="x.h">x.h</includes></compound></tagfile>)"}};
  const IncludeLists lists = modelOf(files, "TAGFILES = ext.tag=elsewhere absent.tag");
  ASSERT_THAT(lists.files[DocFileId(1U)].includes, SizeIs(1));
  EXPECT_EQ(lists.files[DocFileId(1U)].includes.front().target(), idOf(lists, "src/x.h"));
  EXPECT_THAT(lists.unreadTagFiles, ElementsAre("/project/absent.tag"));
  EXPECT_THAT(
      modelOf(files, "TAGFILES = ext.tag\nCREATE_SUBDIRS = YES").files[DocFileId(1U)].includes,
      IsEmpty());
}

Rows inputsOf(const Files& files, const std::string& doxyfile = "Doxyfile") {
  const SourceTree tree = treeOf(files);
  return pathsIn(readFromEachFolder(joinPath(memoryRoot, doxyfile), memoryRoot, tree).front(),
                 "INPUT");
}

TEST(DoxyfileSearch, MovesAnotherCheckoutsPathsOntoTheRoot) {
  for (const char* input : {"/home/me/old/src", "C:\\Users\\me\\old\\src", "/copy/src"})
    EXPECT_THAT(inputsOf({{"Doxyfile", std::string("INPUT = ") + input + "\n"},
                          {"src/m.c", ""},
                          {"/copy/src/m.c", ""}}),
                ElementsAre("/project/src"))
        << input;
  EXPECT_THAT(inputsOf({{"Doxyfile", "INPUT = /home/me/old\n"}}), ElementsAre("/project"));
}

TEST(DoxyfileSearch, KeepsARealInputOutsideTheRoot) {
  EXPECT_THAT(inputsOf({{"Doxyfile", "INPUT = src /usr/include\n"},
                        {"src/m.c", ""},
                        {"include/a.h", ""},
                        {"/usr/include/b.h", ""}}),
              ElementsAre("/project/src", "/usr/include"));
}

TEST(DoxyfileSearch, NeverLeavesTheRootIfAReadingStaysInIt) {
  const SourceTree tree =
      treeOf({{"docs/Doxyfile", "INPUT = ../src\n"}, {"src/m.c", ""}, {"/src/m.c", ""}});
  const std::vector<Doxyfile> readings =
      readFromEachFolder("/project/docs/Doxyfile", memoryRoot, tree);
  ASSERT_THAT(readings, SizeIs(1));
  EXPECT_EQ(readings.front().runFolder, "/project/docs");
}

TEST(DoxyfileSearch, TriesTheSourceFolderThatABuildFolderMirrors) {
  EXPECT_THAT(inputsOf({{"build/lib/Doxyfile.docs", "INPUT = src\n"}, {"lib/src/m.c", ""}},
                       "build/lib/Doxyfile.docs"),
              ElementsAre("/project/lib/src"));
}

TEST(DoxyfileSearch, PassesOverWhatDoxygenItselfWrote) {
  EXPECT_THAT(findDoxyfiles(memoryRoot, treeOf({{"Doxyfile", ""},
                                                {"docs/xml/Doxyfile.xml", ""},
                                                {"docs/xml/doxyfile.xsd", ""}})),
              ElementsAre("/project/Doxyfile"));
}

} // namespace
} // namespace incmap::test
