// The parts of comparing two states, in memory.
#include "harness/MemoryProject.h"

#include "change/Renames.h"
#include "change/Weakening.h"
#include "config/Config.h"
#include "git/RevisionView.h"
#include "latent/Implications.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

Files renamesBetween(const Files& deleted, const Files& added, size_t* comparisons = nullptr) {
  const auto loneFilesOf = [](const Files& files) {
    LoneFiles lone{{}, [&files](const std::string& name) { return FileContent(files.at(name)); }};
    for (const auto& [name, text] : files)
      lone.names.push_back(name);
    return lone;
  };
  return findRenames(loneFilesOf(deleted), loneFilesOf(added), comparisons).byOldName();
}

TEST(Renames, SurviveReformattingButNotARewrite) {
  const std::string text = "int f(int a,int b){return a+b;}\n";
  EXPECT_EQ(
      renamesBetween({{"a.h", text}},
                     {{"b.h", "int\r\nf( int a,\r\n   int b )\r\n{\r\n\treturn a + b;\r\n}"}}),
      (Files{{"a.h", "b.h"}}));
  EXPECT_THAT(renamesBetween({{"a.h", text}}, {{"b.h", "struct Other { char name[8]; };"}}),
              IsEmpty());
  EXPECT_THAT(renamesBetween({{"a.h", text}}, {{"a.cpp", text}}), IsEmpty());
}

TEST(Renames, PairEqualFilesByTheirPaths) {
  EXPECT_EQ(renamesBetween({{"x/cl/a.h", "int a;"}, {"x/neon/a.h", "int a;"}},
                           {{"y/neon/a.h", "int a;"}, {"z/cl/a.h", "int a;"}}),
            (Files{{"x/cl/a.h", "z/cl/a.h"}, {"x/neon/a.h", "y/neon/a.h"}}));
}

TEST(Renames, OfAWholeTreeAreFoundWithoutTryingEveryPair) {
  Files deleted;
  Files added;
  for (int file = 0; file < 500; ++file) {
    const std::string name = "f" + std::to_string(file);
    deleted["old/" + name + ".h"] = "int " + name + "(int a, int b);";
    added["new/" + name + (file % 2 == 0 ? ".h" : ".hpp")] =
        "int " + name + (file % 2 == 0 ? "(int a, int c);" : "(int a, int b);");
  }
  const Files found = renamesBetween(deleted, added);
  EXPECT_THAT(found, SizeIs(500));
  EXPECT_EQ(found.at("old/f7.h"), "new/f7.hpp");
}

TEST(Renames, OfManyLikeFilesTakeAFewComparisonsEach) {
  constexpr size_t count = 400;
  // The old name, the new name and the new text of files that all had the text "int a, b, c;".
  for (const Rows& shape :
       {Rows{"old/b#.h", "new/b#.h", "int a, b, c;"}, Rows{"old/b#.h", "new/c#.h", "int a, b, c;"},
        Rows{"old/#/board.h", "new/#/board.h", "int a, b, d#;"},
        Rows{"old/b#/board.h", "new/c#/board.h", "int a, b, d#;"}}) {
    Files deleted;
    Files added;
    Files wanted;
    for (size_t file = 0; file < count; ++file) {
      const auto numbered = [&](size_t part) {
        return replaceAll(shape[part], "#", std::to_string(1000 + file));
      };
      deleted[numbered(0)] = "int a, b, c;";
      added[numbered(1)] = numbered(2);
      wanted[numbered(0)] = numbered(1);
    }
    size_t comparisons = 0;
    EXPECT_TRUE(renamesBetween(deleted, added, &comparisons) == wanted) << shape[1];
    EXPECT_LT(comparisons, 40 * count) << shape[1];
  }
}

TEST(Renames, AddUpOverCommits) {
  Renames first;
  first.add("a", "b");
  first.add("x", "y");
  Renames second;
  second.add("b", "c");
  second.add("y", "x");
  second.add("p", "q");
  EXPECT_EQ(first.then(second).byOldName(), (Files{{"a", "c"}, {"p", "q"}}));
}

TEST(Implication, SeesThroughRewording) {
  const auto follows = [](const char* premise, const char* conclusion) {
    return Implications().implies(Condition::parse(premise), Condition::parse(conclusion));
  };
  EXPECT_TRUE(follows("defined A && B", "defined(A)"));
  EXPECT_TRUE(follows("!A && !B", "!(A || B)"));
  EXPECT_TRUE(follows("(LEVEL>3)", "LEVEL > 3"));
  EXPECT_TRUE(follows("A", "defined(A)"));
  EXPECT_TRUE(follows("LEVEL >= 4", "LEVEL > 3"));
  EXPECT_FALSE(follows("defined(A)", "A"));
  EXPECT_FALSE(follows("A || B", "A"));
  EXPECT_FALSE(follows("LEVEL > 2", "LEVEL > 3"));
}

Rows weakenings(const std::string& before, const std::string& after) {
  const SourceTree tree = treeOf({});
  IncludeGraph graph;
  for (const char* path : {"a/x.h", "a/y.h", "b/x.h", "c/x.h"})
    graph.files.add({path});
  const auto policyOf = [&](const std::string& text) {
    return parseConfig(text, ".incmap.yaml", memoryRoot, tree).policy;
  };
  Rows messages;
  for (const Diagnostic& each : findWeakerRules(policyOf(before), policyOf(after), graph))
    messages.push_back(each.message);
  return messages;
}

TEST(Weakening, IsJudgedByWhatTheRulesForbid) {
  const std::string parts =
      "components: { a: { files: [a] }, b: { files: [b] }, c: { files: [c] } }\n";
  const std::string all = parts + "rules: [{ name: r, independent: [a, b, c] }]\n";
  for (const auto& [after, message] :
       Files{{parts, "r is gone, which forbade a to b"},
             {parts + "rules: [{ name: r, independent: [a, b] }]", "r no longer forbids a to c"},
             {parts + "rules: [{ name: r, independent: [a, b, c], severity: note }]",
              "severity goes from error to note"},
             {parts + "rules: [{ name: r, independent: [a, b, c], direct: true }]",
              "only direct includes"},
             {all + "latent: ignore", "latent goes from warning to ignore"},
             {all + "ignore: [gen]", "gen is now ignored"},
             {"components: { a: { files: [a/x.h] }, b: { files: [b] }, c: { files: [c] } }\n"
              "rules: [{ name: r, independent: [a, b, c] }]",
              "1 file of a is in no component now: a/y.h"},
             {"components: { a: { files: [a/x.h] }, b: { files: [b, a/y.h] }, c: { files: [c] } }\n"
              "rules: [{ name: r, independent: [a, b, c] }]",
              "r no longer forbids a to b"}})
    EXPECT_THAT(weakenings(all, after), ElementsAre(HasSubstr(message))) << after;

  EXPECT_THAT(weakenings(parts + "rules: [{ independent: [a, b] }]", all + "latent: error"),
              IsEmpty());
  EXPECT_THAT(
      weakenings(all,
                 "components: { x: { files: [a] }, b: { files: [b] }, c: { files: [c] } }\n"
                 "rules: [{ name: up, layers: [x, b, c] }, { name: down, layers: [c, b, x] }]"),
      IsEmpty());
}

TEST(GitOverlay, HidesUnlistsAndRevealsTheDisk) {
  const SourceTree disk =
      treeOf({{"new/a.h", "a"}, {"gen/b.h", "b"}, {"kept/c.h", "c"}, {"kept/d.txt", "d"}});
  GitOverlay overlay(disk);
  showRevision(
      {},
      {{{memoryRoot + "/kept/c.h"}, {memoryRoot + "/new/a.h"}}, {{memoryRoot + "/gen/b.h"}}, {}},
      UntrackedFiles::FoundByName, disk, overlay);
  const SourceTree& tree = overlay.tree();
  EXPECT_THAT(tree.listTree(memoryRoot).files, ElementsAre("kept/d.txt"));
  EXPECT_TRUE(tree.isAbsent("new"));
  EXPECT_EQ(tree.readText("gen/b.h", 1).view(), "b");

  overlay.addSymlink(memoryRoot + "/new/link.h", "../gen/b.h");
  EXPECT_EQ(tree.realPath("new/link.h"), memoryRoot + "/gen/b.h");
  EXPECT_TRUE(tree.isAbsent("new/a.h"));
  overlay.reveal(memoryRoot + "/new");
  EXPECT_THAT(tree.listTree(memoryRoot).files, ElementsAre("kept/d.txt", "new/a.h"));
}

TEST(SourcesAlone, AreSearchedWhenThereIsNoBuild) {
  MemoryProject project{{{".incmap.yaml", configWith()}, {"a/x.cpp", ""}, {"b/y.h", ""}}};
  for (const std::string command : {"check", "audit"})
    EXPECT_EQ(project.run(command).status, 0) << project.run(command);
  project.files["a/x.cpp"] = "#include \"../b/y.h\"\n";
  for (const std::string command : {"check", "audit"}) {
    EXPECT_EQ(project.run(command).status, 1);
    EXPECT_THAT(project.json(command).rows("violations", "file compiled"),
                ElementsAre("a/x.cpp false"));
  }
}

} // namespace
} // namespace incmap::test
