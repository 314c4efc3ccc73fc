// Docs as projects really publish them. Real Doxygen draws them.
#include "harness/GitProject.h"
#include "harness/Model.h"

#include "doxygen/output/PublishedGraph.h"

namespace incmap::test {
namespace {

class Site : public testing::Test {
protected:
  Result check(const std::string& options = "") const {
    return project.run("check --docs html " + options);
  }
  /// Keeps only the map of m.c, under a name of its own.
  void saveMap() const {
    project.doxygen();
    project.shell("mkdir saved && cp html/m_8c__incl.map saved/m.txt && rm -r html");
  }

  GitProject project{{{"src/m.c", "#include \"a.h\"\n"},
                      {"src/a.h", "#include <map>\n#include <set>\n"},
                      {"src/b.h", "int b;\n"}}};
};

TEST_F(Site, ANewIncludeInDoubtNeverPasses) {
  for (const char* condition : {"ifdef ON", "ifndef OFF"}) {
    project.write("src/m.c", "#include \"a.h\"\n");
    project.doxygen("PREDEFINED = ON");
    project.shell("rm Doxyfile");
    EXPECT_EQ(check().status, 0);
    project.append("src/m.c", std::string("#") + condition + "\n#include \"b.h\"\n#endif\n");
    const Result result = check();
    EXPECT_EQ(result.status, 3) << condition;
    EXPECT_THAT(result.out, HasSubstr("do not tell; name the Doxyfile"));
  }
}

TEST_F(Site, AnIncludeThatIsNewlySwitchedOffNeverPasses) {
  project.doxygen();
  project.shell("rm Doxyfile");
  project.write("src/m.c", "#ifndef OFF\n#include \"a.h\"\n#endif\n");
  EXPECT_EQ(check().status, 0);
  project.write("src/m.c", "#ifdef OFF\n#include \"a.h\"\n#endif\n");
  EXPECT_EQ(check().status, 3);
}

TEST_F(Site, AnAbsentHeaderMayTurnOnANewInclude) {
  project.write("src/config.h.in", "#cmakedefine ON\n");
  project.write("src/m.c", "#include \"config.h\"\n");
  project.doxygen();
  EXPECT_EQ(check().status, 0);
  project.append("src/m.c", "#ifdef ON\n#include \"b.h\"\n#endif\n");
  EXPECT_THAT(check().out, HasSubstr("absent, such as src/config.h"));
}

TEST_F(Site, ThreadsCastNoDoubtOnAMacroThatNoFileDefines) {
  project.append("src/m.c", "#ifdef _WIN32\n#include <windows.h>\n#endif\n");
  project.doxygen("NUM_PROC_THREADS = 0");
  EXPECT_EQ(check().status, 0);
  project.append("src/m.c", "#ifndef _WIN32\n#include \"b.h\"\n#endif\n");
  EXPECT_EQ(check().status, 1);
}

TEST_F(Site, AFolderIsNewUnlessTheDocsShowThatItWasLeftOut) {
  project.append("src/m.c", "#include \"vendor/x.h\"\n");
  project.shell(
      "mkdir src/vendor && for f in x.h y.c z.c; do echo '#include <a>' >src/vendor/$f; done");
  project.doxygen("EXCLUDE = src/vendor");
  project.shell("rm Doxyfile");
  EXPECT_EQ(check().status, 0);
  project.shell("mkdir src/new && for f in u v w; do echo '#include <a>' >src/new/$f.c; done");
  const Result result = check();
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("html/u_8c__incl.map"));
}

TEST_F(Site, ADoxyfileIsFoundByItsKeys) {
  project.doxygen();
  project.shell("mkdir docs && mv Doxyfile docs/pump.cfg && echo 'INPUT = x' >docs/a.cfg");
  EXPECT_THAT(check().out, HasSubstr("Checked docs (docs/pump.cfg"));
  project.shell(R"(sed -zi 's/\n/\r/g' docs/pump.cfg)");
  EXPECT_THAT(check().out, HasSubstr("Checked docs (docs/pump.cfg"));
}

TEST_F(Site, ATemplatesFolderIsThatOfTheBuildFileThatNamesIt) {
  project.doxygen();
  project.write("CMakeLists.txt", "configure_file(docs/Doxyfile.in Doxyfile)\n");
  project.write("docs/CMakeLists.txt", "");
  project.write("docs/Doxyfile.in",
                project.read("Doxyfile") + "\nINPUT = @CMAKE_CURRENT_LIST_DIR@/src\n");
  project.shell("rm Doxyfile");
  project.write("src/new.h", "#include \"a.h\"\n");
  EXPECT_EQ(check().status, 1);
}

TEST_F(Site, AStylesheetAndAFooterOfItsOwnHideNothing) {
  project.write("look.css", "");
  project.write("footer.html", "<p>Ours</p>");
  const std::string settings = "HTML_STYLESHEET = look.css\nHTML_FOOTER = footer.html\n";
  project.doxygen(settings);
  EXPECT_EQ(project.run("check").status, 0);
  project.doxygen(settings + "EXTRACT_ALL = NO");
  EXPECT_THAT(project.outOfDate(), Contains("orphaned src/m.c includes"));
}

TEST_F(Site, ALeftoverThatDiffersIsCalledOldOutput) {
  project.doxygen();
  project.doxygen("EXTRACT_ALL = NO");
  project.write("src/a.h", "/** @file */\n#include <map>\n");
  EXPECT_THAT(project.json("check --docs html").rows("causes", "change"),
              AllOf(Contains("leftover"), Not(Contains("changed"))));
}

TEST_F(Site, MapsThatAreAllNamedGDidNotMove) {
  project.doxygen();
  project.shell(R"(sed -i 's/<map id=[^>]*>/<map id="G" name="G">/' html/*__incl.map)");
  EXPECT_EQ(check().status, 0);
}

TEST_F(Site, AFileThatGitNeverHadIsNotDeleted) {
  project.commit();
  project.write("src/parser.c", "#include <stdio.h>\n");
  project.doxygen();
  project.shell("rm src/parser.c");
  EXPECT_THAT(project.outOfDate(), ElementsAre("unverified src/parser.c includes"));
  project.write("src/parser.c", "#include <stdio.h>\n");
  project.commit();
  project.shell("rm src/parser.c");
  project.commit();
  EXPECT_THAT(project.outOfDate(), ElementsAre("orphaned src/parser.c includes"));
}

TEST_F(Site, ATagFileThatCannotBeReadIsAGap) {
  project.doxygen();
  project.append("Doxyfile", "TAGFILES = other.tag\n");
  EXPECT_EQ(check().status, 0);
  project.write("other.tag", "<html/>");
  EXPECT_EQ(check().status, 3);
}

TEST_F(Site, ASavedMapGetsAdviceThatWorksAndSaysWhatItCannotShow) {
  saveMap();
  project.append("src/m.c", "#include \"b.h\"\n");
  EXPECT_THAT(project.run("check --docs saved").out,
              AllOf(HasSubstr("drawn and published again"), Not(HasSubstr("refresh")),
                    HasSubstr("These maps alone cannot show most edges")));
}

TEST_F(Site, ALikelyCauseIsPutOnTheLineThatChanged) {
  saveMap();
  project.commit();
  project.write("src/a.h", "#include <bitset>\n" + project.read("src/a.h"));
  EXPECT_THAT(project.run("check --docs saved --base HEAD").out,
              AllOf(HasSubstr("a.h:1: error"), Not(HasSubstr("a.h:3"))));
}

TEST_F(Site, ABaselineAcceptsOneChangeThatHasNoName) {
  saveMap();
  project.write("src/a.h", "#include <map>\n");
  project.write(".incmap.yaml", "version: 1\ndocs: saved\n");
  ASSERT_EQ(project.run("baseline").status, 0);
  EXPECT_THAT(project.read(".incmap-baseline.json"), HasSubstr("\"version\": 2"));
  EXPECT_EQ(project.run("check").status, 0);
  const std::string pinned = project.read(".incmap-baseline.json");
  project.shell(
      R"(sed -i 's/, "digest": "[^"]*"//; s/"version": 2/"version": 1/' .incmap-baseline.json)");
  EXPECT_EQ(project.run("check").status, 0);
  ASSERT_EQ(project.run("baseline --prune").status, 0);
  EXPECT_EQ(project.read(".incmap-baseline.json"), pinned);
  project.write("src/a.h", "");
  EXPECT_EQ(project.run("check").status, 1);
}

TEST_F(Site, NoCommitIsBlamedForAnIncludeThatItNeverHad) {
  project.append("src/m.c", "#include \"b.h\"\n");
  project.doxygen();
  project.shell("rm src/m.c");
  project.commit();
  project.write("src/m.c", "#include \"a.h\"\n");
  project.commit();
  EXPECT_THAT(check("--blame").out, AllOf(HasSubstr("b.h"), Not(HasSubstr("brought in by"))));
}

TEST_F(Site, BlameFollowsARemovedIncludePastItsMovedHeader) {
  project.append("src/m.c", "#include \"b.h\"\n");
  project.doxygen();
  project.commit();
  project.shell("mkdir src/old && mv src/b.h src/old");
  project.write("src/m.c", "#include \"a.h\"\n");
  project.commit("drop it");
  project.shell("cp src/old/b.h src");
  project.commit("restore it");
  EXPECT_THAT(check("--blame").out, HasSubstr("drop it"));
}

TEST_F(Site, AnAuditNamesTheHeaderThatLeaksAndKeepsWhatOnlyMapsShow) {
  project.write("src/a.h", "#include <map>\n#include \"b.h\"\n");
  saveMap();
  project.write(".incmap.yaml", "version: 1\ncomponents:\n"
                                "  m: { files: [src/m.c], optional: true }\n"
                                "  b: { files: [src/b.h] }\nrules:\n  - independent: [m, b]\n");
  project.shell("rm src/m.c");
  project.write("other.c", "");
  project.commands({"gcc -c other.c"}, "build");
  for (const std::string build : {"", " -p build"})
    EXPECT_THAT(project.run("audit --docs saved" + build).out,
                AllOf(HasSubstr("src/a.h: error: m reaches b"),
                      HasSubstr("src/m.c -> src/a.h -> src/b.h")));
}

TEST(LikelyParents, AreTheLastLinkedNodesThatTheOrderAllows) {
  // 1 includes 2 and 5, and 2 includes 3 and 4. Only 3 has no link.
  const PublishedGraph map = readMap(R"(<map id="m.c"><area id="node1"/>
    <area id="node2" href="a.html"/><area id="node5" href="d.html"/>
    <area id="node3"/><area id="node4" href="c.html"/></map>)",
                                     "m.map");
  Rows parents;
  for (const LikelyParent& each : likelyParents(map))
    parents.push_back(std::to_string(map.nodes[each.node].id) + (each.isProven ? "" : "?"));
  EXPECT_THAT(parents, ElementsAre("1?", "1", "1", "2", "2?"));
}

TEST(LikelyParents, AreNotDrawnBelowTheirChildren) {
  const PublishedGraph map = readMap(R"(<map id="m.c"><area id="node1" coords="0,0,9,9"/>
    <area id="node2" href="a.html" coords="0,40,9,49"/>
    <area id="node3" href="b.html" coords="0,20,9,29"/></map>)",
                                     "m.map");
  EXPECT_EQ(likelyParents(map).at(2).node, 0U);
}

TEST(ModelOfDoxygen, LinksAPartitionToItsModulesPrimaryFile) {
  const IncludeLists lists = modelOf(
      {{"src/g.cppm", "export module g;\n"}, {"src/s.cppm", "export module g:s;\nimport :t;\n"}},
      "", {1, 13, 2});
  const ListEntry& entry = lists.files[idOf(lists, "src/s.cppm")].includes.at(0);
  EXPECT_EQ(entry.spelling, "g:t");
  EXPECT_EQ(entry.target(), idOf(lists, "src/g.cppm"));
}

TEST(ModelOfDoxygen, ExpectsAMalformedConditionToHaveTheValueOfItsStart) {
  const IncludeLists lists =
      modelOf({{"src/a.c",
                "#if 1 and 0\n#include <x>\n#endif\n#if 10 < 1'000 or 1\n#include <y>\n#endif\n"}},
              "", {1, 9, 1});
  EXPECT_THAT(listOf(lists, "src/a.c"), ElementsAre("x?", "y?"));
  const std::vector<ListEntry>& entries = lists.files[idOf(lists, "src/a.c")].includes;
  EXPECT_FALSE(entries.at(0).isLikelySkipped);
  EXPECT_TRUE(entries.at(1).isLikelySkipped);
}

TEST(ModelOfDoxygen, HeedsNoGraphCommandInACodeSpan) {
  const IncludeLists lists = modelOf({{"src/a.h", "/// \\file\n/// Write `\\hideincludegraph`.\n"},
                                      {"src/b.h", "/// \\file\n/// \\hideincludegraph\n"}},
                                     "", {1, 13, 2});
  EXPECT_TRUE(lists.files[idOf(lists, "src/a.h")].drawsGraph.includes);
  EXPECT_FALSE(lists.files[idOf(lists, "src/b.h")].drawsGraph.includes);
}

} // namespace
} // namespace incmap::test
