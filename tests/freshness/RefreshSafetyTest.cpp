// That refresh loses nothing, with the real Doxygen.
#include "harness/Project.h"
#include "support/Path.h"
#include "support/Text.h"

#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>
#include <random>

namespace incmap::test {
namespace {

class RefreshSafety : public testing::Test {
protected:
  static constexpr uid_t nobody = 65534;
  static constexpr int notPrepared = 77;

  /// Refreshes in a child process, which `prepare` gives other rights or mounts. Returns the
  /// status.
  int refreshApart(const std::function<bool()>& prepare) const {
    const pid_t child = ::fork();
    if (child == 0) {
      if (!prepare())
        ::_exit(notPrepared);
      const Result result = project.run("refresh --docs html");
      std::cerr << (result.status == 0 ? "" : result.err);
      ::_exit(result.status == 0 ? project.run("check --docs html").status : result.status);
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  static bool becomeNobody() {
    return ::setgroups(0, nullptr) == 0 && ::setgid(nobody) == 0 && ::setuid(nobody) == 0;
  }

  static bool haveOwnMounts() {
    return ::unshare(CLONE_NEWNS) == 0 &&
           ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
  }

  static std::string savedFolderIn(const Result& result) {
    return std::string(between(result.err, "next refresh, see ", "\n"));
  }

  Project project{
      {{"src/m.cpp", "#include \"a.h\"\n"},
       {"src/a.h", "#include <map>\n"},
       {"src/old.h",
        "/** @page tale A tale */\n#include <list>\n/** @defgroup g G */\nnamespace n { /** "
        "@ingroup g */ struct A { int z; }; struct B : A {}; }\n"}}};
};

TEST_F(RefreshSafety, LosesNoFileOfTheUsersUnderNamesLikeDoxygens) {
  const Rows stems{"a20240101",       "a00003",      "form_1",         "class_overview",
                   "structure",       "notes_8h",    "notes_8h__incl", "notes_8h_source",
                   "inherit_graph_7", "dir_1f_dep",  "group__mine",    "examples",
                   "all_1f",          "synonyms_de", "dot_sketch",     "classA__coll__graph"};
  const Rows extensions{"html", "png", "svg", "jpg", "map", "md5", "dot", "js", "cmapx", "json"};
  const Rows folders{"", "", "", "search/", "db/", "d1/d2f/"};
  project.doxygen("GENERATE_TREEVIEW = YES");
  project.shell("rm src/old.h && mv html drawn");
  std::map<std::string, Rows> real; // Doxygen's contents, by extension.
  for (const auto& [path, text] : project.snapshot())
    real[std::string(extensionOf(path))].push_back(text);

  for (unsigned seed = 0; seed < 3; ++seed) {
    std::mt19937 random(seed);
    const auto oneOf = [&](const Rows& rows) { return rows[random() % rows.size()]; };
    project.shell("rm -rf html && cp -r drawn html");
    Files own;
    for (unsigned count = 0; count < 150; ++count) {
      const std::string stem = oneOf(folders) + oneOf(stems);
      const std::string extension = oneOf(extensions);
      const bool isCopy = random() % 3 != 0 && !real[extension].empty();
      own[stem + "." + extension] = isCopy ? oneOf(real[extension]) : "Mine " + stem;
    }
    for (const auto& [path, text] : own)
      project.write("html/" + path, text);
    const Result result = project.run("refresh --force --docs html --doxyfile Doxyfile");
    ASSERT_EQ(result.status, 0) << result;
    for (const auto& [path, text] : own)
      EXPECT_TRUE(project.exists("html/" + path) && project.read("html/" + path) == text)
          << path << " with seed " << seed;
    EXPECT_FALSE(project.exists("html/old_8h.html") || project.exists("html/structn_1_1B.html"));
  }
}

TEST_F(RefreshSafety, ClearsLeftoversAfterOtherSettingsOrARunInPlace) {
  const std::string source = project.read("src/old.h");
  for (const auto& [settings, runsInPlace] :
       {std::pair("CREATE_SUBDIRS = YES\nCREATE_SUBDIRS_LEVEL = 0", false),
        {"SHORT_NAMES = YES", false},
        {"", true}}) {
    project.write("src/old.h", source);
    project.shell("rm -rf html clean");
    project.doxygen(settings + std::string("\nGENERATE_TREEVIEW = YES"));
    project.shell("rm src/old.h");
    project.doxygen("GENERATE_TREEVIEW = YES\nDOT_IMAGE_FORMAT = svg\nHTML_OUTPUT = clean");
    project.append("Doxyfile", "HTML_OUTPUT = html\n");
    if (runsInPlace)
      project.shell("doxygen");
    const Result result = project.run("refresh --docs html");
    EXPECT_THAT(result.out, AllOf(HasSubstr("is fresh"), Not(HasSubstr("kept")))) << result;
    project.shell("test \"$(cd html && find . | sort)\" = \"$(cd clean && find . | sort)\"");
  }
}

TEST_F(RefreshSafety, KeepsOtherDocsLinksAndEmptyFolders) {
  project.write("db/table.c", "#include <stdio.h>\n");
  project.doxygen();
  for (const std::string folder : {"db", "d1/d2f"})
    project.shell("mkdir -p html/" + folder + " && (cat Doxyfile; echo INPUT = db; echo " +
                  "HTML_OUTPUT = html/" + folder + ") | doxygen -");
  project.shell(
      "mkdir html/da html/empty && ln -s old_8h__incl.png html/form_0.png && rm src/old.h "
      "&& cp -a html before");
  const Result result = project.run("refresh --docs html --doxyfile Doxyfile");
  ASSERT_EQ(result.status, 0) << result;
  project.shell(
      "for each in db d1 da empty form_0.png; do diff -r before/$each html/$each || exit; "
      "done; test -L html/form_0.png");
  EXPECT_EQ(contains(result.out, "is fresh"),
            project.run("check --docs html --doxyfile Doxyfile").status == 0)
      << result;
}

TEST_F(RefreshSafety, NamesTheKeptFileThatCheckFailsOn) {
  project.doxygen();
  project.shell("cp html/index.html html/imprint.html");
  EXPECT_THAT(project.run("refresh").out, HasSubstr("is fresh"));
  EXPECT_THAT(project.outOfDate(), IsEmpty());
  project.shell("cp html/a_8h__incl.map html/mine_8h__incl.map");
  const Result result = project.run("refresh --force");
  EXPECT_THAT(result.out, HasSubstr("is redrawn"));
  EXPECT_THAT(result.err, HasSubstr("check will fail on mine_8h__incl.map,"));
  EXPECT_THAT(project.outOfDate(), Not(IsEmpty()));
}

TEST_F(RefreshSafety, SavesWhatGoesUntilTheNextRefresh) {
  project.doxygen();
  const std::string page = project.read("html/old_8h.html");
  project.write("html/story.html", "Mine.");
  project.write("src/a.h", "/** @page story A story */\n");
  project.shell("rm src/old.h && cp -r html before && mv html/search ../search && "
                "ln -s ../../search html/search");
  const Result result = project.run("refresh --docs html");
  const std::string saved = savedFolderIn(result);
  ASSERT_THAT(saved, StartsWith(project.scratch + "/cache/")) << result;
  EXPECT_THAT(result.err, HasSubstr("wrote over search, story.html,"));
  EXPECT_EQ(project.read(saved + "/old_8h.html"), page);
  EXPECT_EQ(project.read(saved + "/story.html"), "Mine.");
  project.shell("diff -r before/search ../search && test ! -L html/search && test -L " + saved +
                "/search && rm -r html && mv before html");

  const Result again = project.json("refresh --docs html");
  EXPECT_THAT(again.rows("diagnostics", "details"), Contains(HasSubstr("old_8h_source.html")));
  EXPECT_FALSE(project.exists(saved));
}

TEST_F(RefreshSafety, NeverSavesIntoTheSite) {
  project.doxygen();
  project.shell("rm src/old.h");
  const std::string saved = savedFolderIn(project.run("refresh --cache-dir html/cache"));
  ASSERT_TRUE(project.exists(saved + "/old_8h.html"));
  EXPECT_FALSE(project.exists("html/cache"));
  EXPECT_EQ(project.run("refresh").status, 0);
  EXPECT_FALSE(project.exists(saved));
}

TEST_F(RefreshSafety, KeepsAPictureThatCannotBeMadeAgainOrRefuses) {
  project.write("src/a.h", "/** @file\n \\f$ q \\f$ \\image html photo.png */\n#include <map>\n");
  project.write("pictures/photo.png", "A photo.");
  project.doxygen("LATEX_CMD_NAME = false\nIMAGE_PATH = pictures");
  project.shell("cp html/a_8h__incl.png html/form_0.png && rm pictures/photo.png");
  EXPECT_THAT(project.run("refresh").out, HasSubstr("kept form_0.png, photo.png."));
  project.write("src/a.h", "/** @file\n \\f$ p \\f$ \\f$ q \\f$ */\n#include <map>\n");
  const Files before = project.snapshot();
  EXPECT_TRUE(refused(project.run("refresh"), {"form_0.png", "LaTeX"}));
  EXPECT_TRUE(project.snapshot() == before);
}

TEST_F(RefreshSafety, DropsADiagramOnlyIfItsCommandIsGone) {
  project.write("src/a.h", "/** @file\n \\dotfile flow.dot\n \\msc\n a,b; a->b;\n \\endmsc */\n");
  project.write("flows/flow.dot", "digraph { a -> b }\n");
  project.doxygen("DOTFILE_DIRS = flows");
  project.shell("rm flows/flow.dot");
  EXPECT_TRUE(refused(project.run("refresh"), {"a_8h.html", "flow.dot", "--force"}));
  project.write("src/a.h", "/** @file\n \\msc\n broken ->\n \\endmsc */\n");
  EXPECT_TRUE(refused(project.run("refresh"), {"msc_inline_mscgraph"}));
  project.write("src/a.h", "/** @file */\n");
  EXPECT_EQ(project.run("refresh").status, 0);
  project.shell("! ls html | grep -e ^dot_ -e ^msc_");
}

TEST_F(RefreshSafety, WorksWithReadOnlyFoldersAndAnotherUsersFiles) {
  if (::geteuid() != 0)
    GTEST_SKIP() << "needs root";
  project.doxygen();
  project.write("html/v1/index.html", "Old.");
  project.shell("rm src/old.h && chown -R nobody .. && chmod a-w html html/v1 html/search");
  EXPECT_EQ(refreshApart(becomeNobody), 0);
  project.shell("echo mine > html/CNAME && mkdir html/v2 && echo secret > html/v2/key && chmod 600 "
                "html/v2/key && echo 'int zebra;' >> src/a.h");
  EXPECT_EQ(refreshApart(becomeNobody), 0);
  project.shell("grep -rq zebra html/search && test \"$(ls -A | xargs)\" = 'Doxyfile html src' && "
                "cd html && test \"$(stat -c %a . v1 search | uniq)\" = 555 && "
                "test \"$(stat -c %u CNAME v2/key | uniq)\" = 0");
}

TEST_F(RefreshSafety, WorksOnAnOverlayAndAMountPoint) {
  project.doxygen("CREATE_SUBDIRS = YES\nCREATE_SUBDIRS_LEVEL = 0");
  project.write("html/CNAME", "Mine.");
  project.append("Doxyfile", "CREATE_SUBDIRS = NO\n");
  project.shell("rm src/old.h && mkdir ../upper ../work");
  const std::string layers =
      fmt::format("lowerdir={0}/project,upperdir={0}/upper,workdir={0}/work", project.scratch);
  const int onOverlay = refreshApart([&] {
    return haveOwnMounts() &&
           ::mount("overlay", project.root.c_str(), "overlay", 0, layers.c_str()) == 0;
  });
  if (onOverlay == notPrepared)
    GTEST_SKIP() << "needs the right to mount an overlay";
  EXPECT_EQ(onOverlay, 0);
  const std::string html = project.root + "/html";
  EXPECT_EQ(refreshApart([&] {
              return haveOwnMounts() &&
                     ::mount(html.c_str(), html.c_str(), nullptr, MS_BIND, nullptr) == 0;
            }),
            0);
  project.doxygen("HTML_OUTPUT = clean");
  project.shell("rm html/CNAME && diff -r html clean");
}

} // namespace
} // namespace incmap::test
