#include "harness/MemoryProject.h"

#include "draft/Draft.h"
#include "draft/Families.h"
#include "support/Path.h"
#include "support/Text.h"

#include <random>

namespace incmap::test {
namespace {

std::string includeOf(const std::string& header) {
  return "#include \"" + header + "\"\n";
}

std::string when(const std::string& macro, const std::string& text) {
  return "#ifdef " + macro + "\n" + text + "#endif\n";
}

/// Each family as "parent: members".
Rows familiesIn(const Files& files) {
  const SourceTree tree = treeOf(files);
  const Survey survey(memoryRoot, {}, tree, {});
  Rows rows;
  for (const SiblingFamily& family : findFamilies(survey)) {
    rows.push_back(family.parent + ":");
    for (const Sibling& member : family.members)
      rows.back() += " " + member.name;
  }
  return rows;
}

/// Checks the project against its own draft, with a build of one of its files.
Result checkDraft(const Files& files, const std::string& source) {
  MemoryProject project{files, {"clang++ -I. -c " + source}};
  project.files[".incmap.yaml"] = draftConfig(memoryRoot, {}, treeOf(files)).text;
  return project.json("check");
}

/// Each folder has a source and a header of its own name, and the header includes `shared`.
Files siblingsIn(const std::string& parent, const Rows& names, const std::string& shared) {
  Files files{{shared, ""}};
  for (const std::string& name : names) {
    const std::string stem = joinPath(joinPath(parent, name), name);
    files[stem + ".h"] = includeOf(shared);
    files[stem + ".cpp"] = includeOf(stem + ".h");
  }
  return files;
}

Files engines() {
  return siblingsIn("src/db/engines", {"disk", "heap", "net"}, "src/db/engine.h");
}

TEST(Families, AreFoundAtAnyDepthByAnInterfaceThatIsNamedAfterTheirFolder) {
  EXPECT_THAT(familiesIn(engines()), ElementsAre("src/db/engines: disk heap net"));
}

TEST(Families, AreFoundByMatchingFiles) {
  Files files{{"src/device.h", ""}};
  for (const std::string name : {"Red", "Green"})
    for (const std::string role : {"Queue", "Buffer"})
      files[fmt::format("src/{}/{}{}.cpp", lowerCase(name), name, role)] =
          includeOf("src/device.h");
  EXPECT_THAT(familiesIn(files), ElementsAre("src: green red"));
}

TEST(Families, AreFoundByAFileThatPicksOne) {
  const Files files{
      {"src/run.c", "#if A\n#include \"a/x.h\"\n#elif B\n#include \"b/y.h\"\n#endif\n"},
      {"src/a/x.h", ""},
      {"src/b/y.h", ""}};
  EXPECT_THAT(familiesIn(files), ElementsAre("src: a b"));
}

TEST(Families, AreFoundByARegistryBesideTheirInterface) {
  Files files = siblingsIn("src/io", {"a", "b"}, "src/io/channel.h");
  EXPECT_THAT(familiesIn(files), IsEmpty());
  files["src/io/open.cpp"] = includeOf("a/a.h") + includeOf("b/b.h");
  EXPECT_THAT(familiesIn(files), ElementsAre("src/io: a b"));
}

TEST(Families, SurviveALeakOrTwoWhichTheDraftThenReports) {
  Files files = engines();
  files["src/db/engines/heap/heap.cpp"] += includeOf("../disk/disk.h");
  files["src/db/engines/net/net.cpp"] += includeOf("../disk/disk.h");
  const Result result = checkDraft(files, "src/db/engines/heap/heap.cpp");
  EXPECT_THAT(result.rows("violations", "from to severity"),
              ElementsAre("heap disk error", "net disk error"));
}

TEST(Families, LeaveOutHelpersWhateverTheirNames) {
  Files files = engines();
  files["src/db/engines/pages/pages.h"] = includeOf("src/db/engine.h");
  files["src/db/engines/crc/crc.h"] = "";
  files["src/db/engines/heap/heap.h"] += includeOf("../crc/crc.h");
  for (const std::string name : {"disk", "heap", "net"})
    files[fmt::format("src/db/engines/{0}/{0}.cpp", name)] += includeOf("../pages/pages.h");
  EXPECT_THAT(familiesIn(files), ElementsAre("src/db/engines: disk heap net"));
  const Result result = checkDraft(files, "src/db/engines/heap/heap.cpp");
  EXPECT_EQ(result.status, 0) << result;
}

TEST(Families, KeepAMemberThatOnlyItsNamesakeElsewhereReliesOn) {
  Files files = engines();
  for (const std::string user : {"1.c", "2.c", "3.c", "4.c"})
    files["src/backup/disk/" + user] = includeOf("src/db/engines/disk/disk.h");
  EXPECT_THAT(familiesIn(files), ElementsAre("src/db/engines: disk heap net"));
  for (const std::string user : {"1.c", "2.c", "3.c", "4.c"})
    files["src/backup/" + user] = includeOf("src/db/engines/disk/disk.h");
  EXPECT_THAT(familiesIn(files), ElementsAre("src/db/engines: heap net"));
}

TEST(Families, AreNotMadeOfUnrelatedModules) {
  for (const std::string parent : {"", "src", "src/app"}) {
    for (const std::string shared : {"log.h", "context.h"}) {
      Files files = siblingsIn(parent, {"net", "db", "ui"}, joinPath(parent, shared));
      files[joinPath(parent, "main.cpp")] =
          includeOf("net/net.h") + includeOf("db/db.h") + includeOf("ui/ui.h") + "int main() {}\n";
      EXPECT_THAT(familiesIn(files), IsEmpty()) << parent << " " << shared;
    }
  }
}

TEST(Families, AreNotMadeOfAProgramsOptionalFeatures) {
  Files files = siblingsIn("src", {"net", "ui"}, "src/context.h");
  files["src/main.cpp"] =
      when("NET", includeOf("net/net.h")) + when("UI", includeOf("ui/ui.h")) + "int main() {}\n";
  EXPECT_THAT(familiesIn(files), IsEmpty());
}

TEST(Families, AreNotMadeOfExamplesTestsOrPrograms) {
  for (const std::string parent : {"examples/backends", "tests/backends", "src/gpu_tests"})
    EXPECT_THAT(familiesIn(siblingsIn(parent, {"a", "b"}, parent + "/backend.h")), IsEmpty());
  Files files = siblingsIn("apps", {"a", "b"}, "apps/app.h");
  EXPECT_THAT(familiesIn(files), SizeIs(1));
  files["apps/a/a.cpp"] += "int main() {}\n";
  files["apps/b/b.cpp"] += "int main() {}\n";
  EXPECT_THAT(familiesIn(files), IsEmpty());
}

TEST(Families, AreNotMadeByANameAgainstTheIncludes) {
  Files files = siblingsIn("backends", {"a", "b"}, "backend.h");
  for (const std::string file : {"1.cpp", "2.cpp", "3.cpp"}) {
    files["backends/a/" + file] = includeOf("../b/b.h");
    files["backends/b/" + file] = includeOf("../a/a.h");
  }
  EXPECT_THAT(familiesIn(files), IsEmpty());
}

TEST(Families, MayBeOfFilesIfEachWrapsSomethingOfItsOwn) {
  Files files{{"drivers/driver.h", ""}};
  const Rows names{"alsa", "jack", "oss"};
  for (const std::string& name : names) {
    files["drivers/" + name + ".h"] = includeOf("driver.h");
    files["drivers/" + name + ".c"] = includeOf(name + ".h");
  }
  EXPECT_THAT(familiesIn(files), IsEmpty());
  for (const std::string& name : names)
    files["drivers/" + name + ".c"] += when("SDK", "#include <sdk/" + name + "lib.h>\n");
  files["drivers/oss.c"] += includeOf("jack.h");
  EXPECT_THAT(checkDraft(files, "drivers/oss.c").rows("violations", "from to"),
              ElementsAre("oss jack"));
}

TEST(Families, LeaveOutAFolderOfHeadersThatAreNamedAfterThem) {
  Files files = engines();
  for (const std::string name : {"Disk", "Heap", "Net"})
    files["src/db/engines/fwd/Fwd_" + name + ".h"] = includeOf("src/db/engine.h");
  EXPECT_THAT(familiesIn(files), ElementsAre("src/db/engines: disk heap net"));
}

/// The findings after an edit, under the draft from before it.
Rows leaksAfter(const Files& files, const Files& added, const std::string& source) {
  MemoryProject project{files, {"clang++ -I. -c " + source}};
  project.files[".incmap.yaml"] = draftConfig(memoryRoot, {}, treeOf(files)).text;
  const Result before = project.json("check");
  EXPECT_EQ(before.status, 0) << before << project.files[".incmap.yaml"];
  EXPECT_THAT(before.rows("violations", "from to"), IsEmpty());
  EXPECT_THAT(before.rows("diagnostics", "severity message"), Each(StartsWith("note")));
  for (const auto& [path, text] : added)
    project.files[path] = text + project.files[path];
  return project.json("check").rows("violations", "from to severity");
}

TEST(Draft, KeepsAFamilyWithinAnotherApartFromBoth) {
  Files files = engines();
  files.merge(siblingsIn("src/db/engines/net/links", {"tcp", "udp"}, "src/db/engines/net/link.h"));
  const auto leaksOf = [&](const std::string& header) {
    return leaksAfter(files, {{"src/db/engines/net/links/tcp/tcp.cpp", includeOf(header)}},
                      "src/db/engines/heap/heap.cpp");
  };
  EXPECT_THAT(leaksOf("../udp/udp.h"), ElementsAre("tcp udp error"));
  EXPECT_THAT(leaksOf("src/db/engines/disk/disk.h"), ElementsAre("all-of-net disk error"));
}

/// Each source is wrapped in its own #ifdef, and the interface includes every backend.
Files tlsBackends() {
  Files files{{"lib/tls/tls.c", ""}, {"lib/tls/tls.h", ""}, {"lib/tls/keylog.h", ""}};
  for (const std::string name : {"bear", "gnu", "nss", "wolf"}) {
    files["lib/tls/tls_int.h"] += includeOf(name + ".h");
    files["lib/tls/" + name + ".h"] = "";
    files["lib/tls/" + name + ".c"] =
        when("USE_" + name, includeOf("tls_int.h") + includeOf(name + ".h") + "#include <sdk/" +
                                name + "lib.h>\nint start(void) { return 0; }\n");
  }
  files["lib/tls/tls.c"] = includeOf("tls.h") + includeOf("tls_int.h");
  return files;
}

TEST(Draft, CoversABackendThatAppearsLater) {
  EXPECT_THAT(leaksAfter(engines(), {{"src/db/engines/tape/tape.cpp", includeOf("../net/net.h")}},
                         "src/db/engines/heap/heap.cpp"),
              ElementsAre("tape net error"));
  EXPECT_THAT(leaksAfter(tlsBackends(), {{"lib/tls/rust.c", includeOf("gnu.h")}}, "lib/tls/tls.c"),
              ElementsAre("rust gnu error"));
}

TEST(Draft, FailsALeakInABackendThatItsOwnIfdefSwitchesOff) {
  EXPECT_THAT(leaksAfter(tlsBackends(), {{"lib/tls/nss.c", when("USE_nss", includeOf("gnu.h"))}},
                         "lib/tls/tls.c"),
              ElementsAre("nss gnu error"));
}

TEST(Draft, TakesNoUsersPreferenceForAFactOfTheBuild) {
  Files files = tlsBackends();
  files["lib/quic/quic.h"] = "#if defined(USE_gnu)\n" + includeOf("../tls/gnu.h") +
                             "#elif defined(USE_nss)\n" + includeOf("../tls/nss.h") + "#endif\n";
  const std::string leak = when("USE_nss", when("USE_gnu", includeOf("gnu.h")));
  EXPECT_THAT(leaksAfter(files, {{"lib/tls/nss.c", leak}}, "lib/tls/tls.c"),
              ElementsAre("nss gnu warning"));
}

TEST(Draft, BlamesNoHeaderForPickingOneMember) {
  const std::string picker = "#if DISK\n" + includeOf("src/db/engines/disk/disk.h") +
                             "#elif NET\n" + includeOf("src/db/engines/net/net.h") + "#else\n" +
                             includeOf("src/db/engines/heap/heap.h") + "#endif\n";
  for (const std::string header : {"src/db/engine.h", "src/db/engines/common/pick.h"}) {
    Files files = engines();
    files[header] = "#pragma once\n" + picker;
    EXPECT_THAT(leaksAfter(files, {{"src/db/engines/net/net.cpp", includeOf("../disk/disk.h")}},
                           "src/db/engines/heap/heap.cpp"),
                Contains("net disk error"))
        << header;
  }
}

TEST(Draft, AssumesNoConditionThatLeavesCodeOutside) {
  const auto wrapperIn = [](const std::string& text) {
    const SourceTree tree = treeOf({{"a.c", text}});
    const Survey survey(memoryRoot, {}, tree, {});
    return survey.wrapperOf(survey.at("").files.front()).text();
  };
  const std::string code = "int f() { return 0; }\n";
  EXPECT_EQ(wrapperIn(includeOf("x.h") + when("A", when("B", "") + code) + "/* End. */\n"),
            "defined(A)");
  EXPECT_EQ(wrapperIn(when("A", code) + code), "");
  EXPECT_EQ(wrapperIn(code + when("A", code)), "");
  EXPECT_EQ(wrapperIn(when("A", code + "#else\n" + code)), "");
}

TEST(Draft, KeepsTheFilesOfOneBackendTogether) {
  Files files = tlsBackends();
  files["lib/tls/gnu_verify.c"] = includeOf("gnu.h");
  files["lib/tls/nssg.h"] = "";
  files["lib/tls/nss.c"] = includeOf("nssg.h") + files["lib/tls/nss.c"];
  EXPECT_THAT(leaksAfter(files, {{"lib/tls/gnu_verify.c", includeOf("nssg.h")}}, "lib/tls/tls.c"),
              ElementsAre("gnu nss error"));
}

TEST(Draft, KeepsPublicHeadersFromPrivateOnes) {
  const Files files{{"include/kit/solve.h", includeOf("config/options.h")},
                    {"include/kit/slice", ""},
                    {"config/options.h", ""},
                    {"src/guts.h", ""},
                    {"src/solve.cc", includeOf("guts.h") + includeOf("include/kit/solve.h") +
                                         includeOf("include/kit/slice")}};
  for (const std::string header : {"include/kit/solve.h", "include/kit/slice"})
    EXPECT_THAT(leaksAfter(files, {{header, includeOf("src/guts.h")}}, "src/solve.cc"),
                ElementsAre("public private error"));
}

TEST(Draft, SeeksCyclesBetweenFilesWhereModulesNeverMeet) {
  const Files files{
      {"a/x.c", includeOf("x.h")}, {"a/x.h", includeOf("y.h")}, {"a/y.h", ""}, {"b/z.c", ""}};
  EXPECT_THAT(leaksAfter(files, {{"a/y.h", "#pragma once\n" + includeOf("x.h")}}, "a/x.c"),
              ElementsAre("a a error"));
}

TEST(Draft, KnowsATestByItsNameUnlessTheProjectUsesIt) {
  Files files{{"db/db.cc", includeOf("self_test.h")}, {"db/self_test.h", ""}};
  for (const std::string name : {"a", "b", "c", "d", "e", "self"})
    files["db/" + name + "_test.cc"] = "";
  EXPECT_THAT(draftConfig(memoryRoot, {}, treeOf(files)).text,
              HasSubstr(R"(ignore: ["**/*_test.cc", "!db/self_test.cc"])"));
}

TEST(Draft, MentionsADiagramWhoseRuleThenWorks) {
  MemoryProject project{{{"src/ui/ui.c", includeOf("src/db/db.h")},
                         {"src/db/db.h", ""},
                         {"docs/design.md", "# States\n```mermaid\ngraph TD\n on --> off\n```\n"
                                            "# Layers\n```dot\ndigraph { db -> ui }\n```\n"}},
                        {"clang -I. -c src/ui/ui.c"}};
  const Draft draft = draftConfig(memoryRoot, {}, treeOf(project.files));
  EXPECT_THAT(draft.findings, Contains(HasSubstr("has a diagram")).Times(1));
  project.files[".incmap.yaml"] = replaceAll(draft.text, "# - diagram", "- diagram");
  EXPECT_THAT(project.json("check").rows("violations", "from to"), ElementsAre("ui db"));
}

TEST(Draft, DoesNotBlameAHeaderThatPicksOneBackend) {
  Files files = siblingsIn("src/threads", {"posix", "win"}, "src/threads/thread.h");
  files["src/threads/native.h"] =
      "#ifdef WIN\n#include \"win/win.h\"\n#else\n#include \"posix/posix.h\"\n#endif\n";
  for (const std::string source : {"posix/posix.cpp", "win/win.cpp"})
    files["src/threads/" + source] += includeOf("../native.h");
  const Result result = checkDraft(files, "src/threads/posix/posix.cpp");
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.rows("violations", "from to"), IsEmpty());
  files["src/threads/win/win.cpp"] += includeOf("../posix/posix.h");
  EXPECT_THAT(checkDraft(files, "src/threads/posix/posix.cpp").rows("violations", "from to"),
              ElementsAre("win posix"));
}

TEST(Draft, GivesABackendItsPublicHeaders) {
  Files files = engines();
  files["include/acme/engines/disk/options.h"] = "";
  files["src/db/engines/net/net.cpp"] += includeOf("include/acme/engines/disk/options.h");
  EXPECT_THAT(checkDraft(files, "src/db/engines/net/net.cpp").rows("violations", "from to"),
              ElementsAre("net disk"));
}

TEST(Draft, GivesALoosePublicHeaderToTheModuleWithItsSource) {
  const Files files{{"src/net/socket.c", ""},
                    {"src/ui/window.c", ""},
                    {"include/acme/socket.h", ""},
                    {"include/acme/ui.h", ""},
                    {"include/acme/all.h", ""}};
  EXPECT_THAT(checkDraft(files, "src/ui/window.c").rows("components", "name files"),
              UnorderedElementsAre("net 2", "ui 2", "public-headers 1"));
}

TEST(Draft, CoversEveryFileOfAnyLayoutWithoutAWarning) {
  const std::vector<Rows> layouts{
      {},
      {"src/a.c", "include/a.h"},
      {"src/only/a.c"},
      {"src/a/a.c", "src/b/b.c", "src/old/test/t.c", "src/new/n_test.c"},
      {"src/a/a.c", "src/include/a/a.h", "src/include/all.h"},
      {"backends/common/c.c", "backends/gpu/g.h"},
      {"src/a/a.c", "src/b/b.c", "src/loose.c", "tools/t.c", "tests/t.c", "include/p/a/a.h"},
      {"p/lib/a/a.c", "p/lib/b/b.c", "p/include/p/a/a.h", "p/include/p/c/c.h", "p/x.h"},
      {"backends/a/a.c", "backends/b/b.c", "backends/common/plugins/a/a.c",
       "backends/common/plugins/b/b.c", "modules/m.c", "library/l.c", "top-level/t.c"}};
  for (const Rows& paths : layouts) {
    Files files{{"main.c", ""}};
    for (const std::string& path : paths)
      files[path] = "";
    const Result result = checkDraft(files, "main.c");
    EXPECT_EQ(result.status, 0) << result;
    EXPECT_THAT(result.rows("unchecked", "kind"), Not(Contains("no-component"))) << result;
    EXPECT_THAT(result.rows("diagnostics", "severity"), Each("note")) << result;
  }
}

TEST(Draft, CoversEveryFileOfRandomLayoutsOnce) {
  const Rows names{"src", "include", "backends", "modules", "common", "a", "b", "tools", "library"};
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    Files files{{"main.c", ""}};
    for (size_t count = 2 + (random() % 20); count > 0; --count) {
      std::string path;
      for (size_t depth = 1 + (random() % 4); depth > 0; --depth)
        path = joinPath(path, names[random() % names.size()]);
      const std::string other =
          std::next(files.begin(), static_cast<int>(random() % files.size()))->first;
      files[path + (random() % 2 == 0 ? ".c" : ".h")] = includeOf(other);
    }
    const Result result = checkDraft(files, "main.c");
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, draftConfig(memoryRoot, {}, treeOf(files)).text));
    ASSERT_LE(result.status, 1) << result.err << result.out;
    ASSERT_THAT(result.rows("unchecked", "kind"), Not(Contains("no-component")));
    ASSERT_THAT(result.rows("diagnostics", "severity message"), Each(StartsWith("note")));
    const Rows components = result.rows("components", "name");
    ASSERT_THAT(std::set(components.begin(), components.end()), SizeIs(components.size()));
  }
}

TEST(Draft, IsValidForAnyNames) {
  for (const std::string odd : {"a b", "a\"b", "a: #b", "a\nb", "[a]", "a*", "a\\b", "true", "12",
                                "-", "caf\xc3\xa9", "caf\xe9", "backends", "\x1b[31m", "{a}"}) {
    const Files files{{"main.c", ""},
                      {odd + "/x.c", ""},
                      {"src/" + odd + "/drivers/" + odd + "/x.c", ""},
                      {"src/" + odd + "/drivers/plain/y.c", ""},
                      {"src/" + odd + "/drivers/" + odd + " common/z.c", ""},
                      {"src/other/w.c", ""}};
    EXPECT_THAT(familiesIn(files), SizeIs(1)) << odd;
    const Result result = checkDraft(files, "main.c");
    EXPECT_EQ(result.status, 0) << odd << result;
    EXPECT_THAT(result.rows("unchecked", "kind"), Not(Contains("no-component"))) << odd;
    EXPECT_THAT(result.rows("diagnostics", "message"), IsEmpty()) << odd;
    EXPECT_THAT(result.rows("components", "files"), AllOf(SizeIs(6), Each("1"))) << odd << result;
  }
}

TEST(Draft, SaysWhatItFoundAndWhy) {
  const Draft draft = draftConfig(memoryRoot, {}, treeOf(engines()));
  EXPECT_THAT(draft.findings,
              ElementsAre(StartsWith("src/db/engines has a family of 3 (disk, heap, net): all "
                                     "include src/db/engine.h")));
  EXPECT_THAT(draft.text, AllOf(HasSubstr("  # src/db/engines has a family of 3"),
                                HasSubstr("\nunbuilt: error")));
}

TEST(Draft, NamesWhatItCouldNotRead) {
  const Draft draft = draftConfig(memoryRoot, {}, treeOf(engines(), {"src/db/engines/net"}));
  EXPECT_THAT(draft.unread, ElementsAre(testing::Field(&Diagnostic::file, HasSubstr("net"))));
}

} // namespace
} // namespace incmap::test
