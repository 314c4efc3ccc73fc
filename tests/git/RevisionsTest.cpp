// --rev, REV:PATH, and the kinds of clone that people have.
#include "harness/GitProject.h"

#include "support/Text.h"

#include <filesystem>
#include <random>

namespace incmap::test {
namespace {

const std::string useUtils = "#include \"common/Utils.h\"\n";

/// Has the leak since its first commit, and one more source that follows it on the branch work.
struct TwoBranches : GitProject {
  TwoBranches() : GitProject(leakyBackends()) {
    configure();
    first = commit();
    sh("git switch -qc work");
    append("src/neon/Relu.cpp", useUtils);
    commit();
    commit();
  }

  /// Runs from here on in another folder of the scratch folder, with a build of its own.
  void moveTo(const std::string& folder) {
    root = workingFolder = scratch + "/" + folder;
    configure();
  }
  /// Runs the command that the message ends with.
  void followAdvice(const Result& refusal) const {
    ASSERT_TRUE(refused(refusal, {"run git fetch"}));
    sh(refusal.err.substr(refusal.err.find("git fetch")));
  }
  Rows since(const std::string& base = "main") const {
    const Result result = json("check --base " + base);
    EXPECT_EQ(result.status, 1) << result;
    return result.rows("violations", "since");
  }

  std::string first;
};

void publish(const GitProject& project, const Rows& folders) {
  project.doxygen();
  project.sh("mv html ..");
  project.commit();
  project.sh(fmt::format(
      "git switch -q --orphan gh-pages && for d in {}; do mkdir -p $d && cp -r ../html/. $d; done"
      " && git add -- . ':!build' && git commit -qm docs && git switch -q main",
      join(folders, " ")));
}

void editAtRandom(const GitProject& project, std::mt19937& random) {
  const Rows names{"cl/A.h",          "cl/sub dir/B é.h", "neon/A.h",  "neon/S.cpp",   "common/C.h",
                   "common/deep/D.h", "cl/T.cpp",         "extra/E.h", "common/Link.h"};
  const std::string& name = names[random() % names.size()];
  const std::string& other = names[random() % names.size()];
  const std::filesystem::path path = project.root + "/src/" + name;
  const unsigned kind = random() % 8;
  if (kind < 2 || std::filesystem::is_symlink(path))
    std::filesystem::remove(path);
  if (kind == 1 && name != other) {
    std::filesystem::create_directories(path.parent_path());
    std::filesystem::create_symlink(std::filesystem::path(project.root + "/src/" + other)
                                        .lexically_relative(path.parent_path()),
                                    path);
  } else if (kind >= 2) {
    const std::string line =
        "#include \"" + (kind == 2 ? std::filesystem::path(other).filename().string() : other) +
        "\"\n";
    project.write(path, (exists(path) ? project.read(path) : "#pragma once\n") +
                            (kind == 3 ? "#ifdef OFF\n" + line + "#endif\n" : line));
  }
}

TEST(RandomRevisions, GiveTheReportOfACheckout) {
  std::set<std::string> reports;
  for (unsigned seed = 1; seed <= 4; ++seed) {
    std::mt19937 random(seed); // NOLINT(*-predictable-seed,cert-*)
    const GitProject project(leakyBackends());
    project.doxygen("OUTPUT_DIRECTORY = ..");
    project.commands({"c++ -Isrc -DCL -c src/neon/Conv.cpp", "c++ -Isrc -c src/neon/S.cpp",
                      "c++ -Isrc -c src/cl/T.cpp"},
                     "build");
    Rows commits;
    for (int step = 0; step < 6; ++step) {
      for (int edit = 0; edit < 6; ++edit)
        editAtRandom(project, random);
      if (step == 3)
        project.append(seed % 2 == 0 ? "Doxyfile" : ".incmap.yaml",
                       seed % 2 == 0 ? "PREDEFINED = CL\n" : "latent: error\n");
      commits.push_back(project.commit());
    }
    const std::string command =
        seed == 1 ? "check --docs ../html --all" : "check --docs ../html --format json";
    for (int edit = 0; edit < 4; ++edit)
      editAtRandom(project, random);
    project.sh("git add -N .");
    project.write("src/neon/Untracked.h", "#include \"cl/Add.h\"\n");
    std::map<std::string, Result> read;
    for (const std::string& commit : commits)
      read[commit] = project.run(fmt::format("{} --rev {}", command, commit));
    for (const std::string& commit : commits) {
      project.sh("git reset -q --hard && git checkout -qf " + commit + " && git clean -qfd");
      const Result checkedOut = project.run(command);
      EXPECT_EQ(read[commit].out, checkedOut.out) << "seed " << seed;
      EXPECT_EQ(read[commit].status, checkedOut.status) << read[commit];
      reports.insert(checkedOut.out);
    }
  }
  EXPECT_GT(reports.size(), 20);
}

TEST(Revisions, TakeWhatTheyLackFromTheDisk) {
  const GitProject project(leakyBackends());
  project.configure();
  project.sh(
      "git add src && git commit -qm old && git tag v1 && sed -i /Reduce/d src/common/Utils.h");
  project.commit();
  EXPECT_EQ(project.run("check").status, 0);
  EXPECT_THAT(project.run("check --rev v1").out, HasSubstr("4 | #include \"cl/Reduce.h\""));
  EXPECT_THAT(project.json("why neon cl --rev v1").rows("chains", "line"), ElementsAre("4"));
  EXPECT_THAT(project.json("check --rev HEAD --base v1").rows("resolved", "to"), ElementsAre("cl"));
  EXPECT_TRUE(refused(project.run("baseline --rev v1"), {"--rev"}));
  EXPECT_TRUE(refused(project.run("check --rev v2"), {"no revision 'v2'", "git fetch --tags"}));
  EXPECT_TRUE(refused(project.run("check --rev=--help"), {"no revision"}));
}

TEST(Revisions, NeedARepository) {
  const Project project(leakyBackends());
  for (const std::string option : {"--rev v1", "--base main", "--blame", "--docs gh-pages:html"})
    EXPECT_TRUE(refused(project.run("check " + option), {"no git repository"})) << option;
}

TEST(BranchDocs, AreReadWithoutACheckout) {
  const GitProject project(leakyBackends());
  project.sh("rm .incmap.yaml");
  publish(project, {"1.2", "1.10/html"});
  project.append("src/cl/Add.h", "#include <vector>\n");
  project.commit();
  EXPECT_TRUE(
      refused(project.run("check"), {"2 sets of docs", "gh-pages:1.2, gh-pages:1.10/html"}));
  EXPECT_TRUE(refused(project.run("check --docs gh-pages:"), {"2 sets of docs"}));
  EXPECT_TRUE(refused(project.run("check --docs gh-pages:9"), {"gh-pages has no such"}));
  EXPECT_EQ(project.run("check --docs gh-pages:1.10 --rev HEAD~").status, 0);
  const Result stale = project.json("check --docs gh-pages:1.2");
  EXPECT_THAT(stale.rows("causes", "file"), ElementsAre("src/cl/Add.h"));
  EXPECT_THAT(stale.rows("graphs", "path"), Each(StartsWith("gh-pages:1.2/")));
  EXPECT_EQ(stale.rows("graphs", "file kind verdict"),
            project.json("check --docs ../html").rows("graphs", "file kind verdict"));
  EXPECT_EQ(project.run("check --docs gh-pages:1.2/All_8h__incl.map").status, 1);
  EXPECT_TRUE(refused(project.run("refresh --docs gh-pages:1.2"), {"git worktree add"}));

  project.sh("doxygen && rm -r ../html && mv html .. && cp -r ../html gh-pages:1.2"); // A path on
                                                                                      // disk wins.
  EXPECT_EQ(project.run("check --docs gh-pages:1.2").status, 0);
  EXPECT_EQ(project.run("diff gh-pages:1.10 gh-pages:1.10/html").status, 0);
  EXPECT_THAT(project.json("diff gh-pages:1.10 ../html").rows("graphs", "file"),
              Contains(HasSubstr("Add.h")));
}

TEST(BranchDocs, AreFoundInAPlainClone) {
  GitProject project(leakyBackends());
  project.sh("rm .incmap.yaml");
  publish(project, {"."});
  project.sh("git clone -q . ../clone && git clone -q --single-branch . ../single");
  project.workingFolder = project.scratch + "/clone";
  const Result result = project.json("check");
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.rows("docs", "path doxyfile"), ElementsAre("origin/gh-pages: Doxyfile"));
  project.root = project.workingFolder = project.scratch + "/single";
  EXPECT_TRUE(refused(project.run("check"), {"nothing to check", "git fetch origin gh-pages"}));
  const Result missing = project.run("check --docs origin/gh-pages:");
  project.sh(missing.err.substr(missing.err.find("git fetch")));
  EXPECT_EQ(project.run("check --docs origin/gh-pages:").status, 0);
}

TEST(SavedGraphs, AreComparedByDiff) {
  const TwoBranches project;
  project.run("scan --rev main -o old.graph");
  project.run("scan -o new.graph");
  project.commit();
  const Result result = project.json("diff HEAD:old.graph new.graph");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.rows("graphs", "file"), ElementsAre("src/neon/Relu.cpp"));
  EXPECT_THAT(project.run("diff new.graph old.graph").out,
              HasSubstr("- edge src/neon/Relu.cpp -> src/common/Utils.h"));
  EXPECT_EQ(project.run("diff HEAD:new.graph new.graph").status, 0);
  EXPECT_TRUE(refused(project.run("diff new.graph src"), {"is a saved graph"}));
}

TEST(Clones, AShallowOneIsToldWhatToFetch) {
  TwoBranches project;
  project.sh("git clone -q --depth 1 file://$PWD ../one && git clone -q --depth 1 "
             "--no-single-branch file://$PWD ../tips"
             " && git clone -q --depth 2 file://$PWD ../two");
  for (const std::string clone : {"one", "tips"}) {
    project.moveTo(clone);
    project.followAdvice(project.run("check --base origin/main"));
    EXPECT_THAT(project.since("origin/main"), ElementsAre("worse"));
  }
  project.moveTo("two");
  EXPECT_EQ(project.run("check --base HEAD~").status, 0);
  project.followAdvice(project.run("check --blame"));
  EXPECT_THAT(project.json("check --blame").rows("violations", "commit"),
              ElementsAre(project.first));
}

TEST(Clones, APartialOneIsToldWhatToFetch) {
  TwoBranches project;
  project.sh("git config uploadpack.allowFilter true && git clone -q --filter=blob:none "
             "file://$PWD ../blobless"
             " && git clone -q --filter=tree:0 file://$PWD ../treeless");
  for (const std::string clone : {"blobless", "treeless"}) {
    project.moveTo(clone);
    const Files before = project.snapshot();
    const Result result = project.run("check --base origin/main");
    EXPECT_TRUE(project.snapshot() == before);
    project.followAdvice(result);
    EXPECT_THAT(project.since("origin/main"), ElementsAre("worse"));
  }
}

TEST(Clones, AWorktreeOrOtherLineEndsChangeNothing) {
  TwoBranches project;
  project.sh(
      "git worktree add -q --detach ../linked && git clone -q -c core.autocrlf=true . ../crlf");
  project.moveTo("linked");
  EXPECT_THAT(project.since(), ElementsAre("worse"));
  project.moveTo("crlf");
  EXPECT_THAT(project.json("check --base origin/main").rows("base.added_includes", "file"),
              ElementsAre("src/neon/Relu.cpp"));
}

TEST(Clones, ASparseOneDoesNotPassWhatItLacks) {
  const TwoBranches project;
  project.sh("git sparse-checkout set --no-cone '/*' '!/src/neon/Relu.cpp'");
  project.configure();
  const Result result = project.run("check --base main");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("src/neon/Relu.cpp, which this sparse checkout leaves out"));
}

TEST(Clones, TheRootMayLieBelowTheTopAndNamesMayBeOdd) {
  Files files;
  for (const auto& [path, text] : leakyBackends())
    files["sub \"dir\"/" + path] = text;
  GitProject project(files);
  project.root = project.workingFolder = project.root + "/sub \"dir\"";
  project.configure();
  project.commit();
  const std::string odd = "src/neon/-a\tb\n:é*\xff.h";
  project.write(odd, "#include \"cl/Add.h\"\n");
  const std::string culprit = project.commit();
  EXPECT_THAT(project.json("check --base HEAD~ --blame").rows("violations", "since commit"),
              Contains("new " + culprit));
  EXPECT_THAT(project.json("check --rev HEAD~").rows("violations", "file"), SizeIs(1));
}

TEST(Clones, ASubmoduleIsReadAtItsRecordedCommit) {
  const GitProject project(leakyBackends());
  project.sh("mv src/common ../common && cd ../common && sed -i s/Reduce/Nothing/ Utils.h && git "
             "init -q && git add . && git commit -qm one"
             " && cd - && git submodule -q add ../common src/common");
  project.configure();
  project.commit();
  project.sh("sed -i s/Nothing/Reduce/ src/common/Utils.h");
  EXPECT_THAT(project.json("check --base HEAD").rows("violations", "since"), ElementsAre("new"));
  project.sh("git -C src/common commit -qam two");
  const std::string bump = project.commit();
  project.commit();
  EXPECT_THAT(project.json("check --base HEAD~2").rows("violations", "since"), ElementsAre("new"));
  EXPECT_THAT(project.json("check --blame").rows("violations", "commit"), ElementsAre(bump));
}

TEST(Clones, NothingIsWrittenAndNothingOfTheRepositoryIsRun) {
  const TwoBranches project;
  project.write("../trap", "#!/bin/sh\ntouch '" + project.scratch + "/ran'\ncat\n");
  project.write(".gitattributes", "* filter=trap diff=trap\n");
  project.commit();
  project.sh("chmod +x ../trap && for key in filter.trap.clean filter.trap.smudge "
             "diff.trap.textconv diff.external"
             " core.fsmonitor core.pager gpg.program; do git config $key $PWD/../trap; done && git "
             "config log.showSignature true"
             " && for hook in post-index-change post-checkout reference-transaction; do cp ../trap "
             ".git/hooks/$hook; done"
             " && touch src/*/*");
  const Files before = project.snapshot();
  for (const std::string option : {"--base main", "--rev main", "--blame"})
    EXPECT_EQ(project.run("check " + option).status, 1) << option;
  EXPECT_TRUE(project.snapshot() == before);
  EXPECT_FALSE(project.exists("../ran"));
  project.sh("git status </dev/null"); // The trap does work.
  EXPECT_TRUE(project.exists("../ran"));
}

} // namespace
} // namespace incmap::test
