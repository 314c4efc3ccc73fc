// Seeded random projects with one planted violation, whose setup is then damaged. A run may pass
// only if its report names what hid the violation.
#include "harness/MemoryProject.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <array>
#include <functional>
#include <random>

namespace incmap::test {
namespace {

std::string includeOf(const std::string& path) {
  return "#include \"" + path + "\"\n";
}

/// Components c0, c1 and so on, each of which uses only those after it. A header of a later one is
/// then made to reach an earlier one, through up to two files of no component.
class RandomProject {
public:
  explicit RandomProject(unsigned seed) : random_(seed), count_(3 + pick(3)) {
    for (size_t index = 0; index < count_; ++index) {
      patterns.push_back(fmt::format("c{}", index));
      const std::string source = fmt::format("c{0}/s{0}.cpp", index);
      files[source] = includeOf(headerOf(index, 0)) + includeOf(headerOf(index, 1));
      sources.push_back(source);
      for (const size_t header : {0U, 1U}) {
        files[headerOf(index, header)] = fmt::format("#pragma once\nint v{}{};\n", index, header);
        if (index + 1 < count_ && pick(2) == 0)
          files[source] += includeOf(headerOf(index + 1 + pick(count_ - index - 1), header));
      }
    }
    to = pick(count_ - 1);
    from = to + 1 + pick(count_ - to - 1);
    start = headerOf(from, pick(2));
    target = headerOf(to, pick(2));
    // Twice, so that a cycle is blamed on the planted include.
    files[sources[to]] += includeOf(headerOf(from, 0)) + includeOf(headerOf(from, 1));
    last = start;
    for (size_t hops = pick(3); hops > 0; --hops) {
      const std::string next = fmt::format("shared/hop{}.h", hops);
      files[last] += includeOf(next);
      files[last = next] = "#pragma once\n";
    }
    rule = std::array{fmt::format("forbid: {{ from: c{}, to: c{} }}", from, to),
                      fmt::format("layers: [{}]", join(patterns, ", ")),
                      fmt::format("acyclic: [c{}, c{}]", from, to)}[pick(3)];
    settings = std::array{"", "latent: error\n", "latent: ignore\n"}[pick(3)];
  }

  size_t pick(size_t choices) { return random_() % choices; }

  /// No build compiles the start any more.
  void unbuild() {
    sources = {"other.cpp"};
    files["other.cpp"] = "";
  }

  Result check() const {
    MemoryProject project{files, {}, unreadable};
    project.files[last] += before + includeOf(target) + after;
    std::string& config = project.files[".incmap.yaml"] = settings + "components:\n";
    for (size_t index = 0; index < count_; ++index)
      config += fmt::format("  c{}: {{ files: [\"{}\"] }}\n", index, patterns[index]);
    config += "rules: [{ " + rule + " }]\n";
    for (const std::string& source : sources)
      project.commands.push_back(fmt::format("{} {} -c {}", compiler, flags, source));
    return project.json("check");
  }

private:
  static std::string headerOf(size_t component, size_t header) {
    return fmt::format("c{0}/inc/h{0}{1}.h", component, header);
  }

  std::mt19937 random_;
  size_t count_;

public:
  Files files;
  Rows sources;
  Rows patterns; // Of each component.
  Rows unreadable;
  std::string compiler = "clang++";
  std::string flags = "-I.";
  std::string settings;
  std::string rule;

  size_t from = 0;
  size_t to = 0;
  std::string start;  // The header of `from` where the chain starts.
  std::string last;   // The file that holds the planted include.
  std::string target; // What that includes.
  std::string before; // Text round it.
  std::string after;
};

/// Returns what the report must name if the run passes; empty if it must not pass at all.
using Mutation = std::function<std::string(RandomProject&)>;

class RandomDamage : public testing::TestWithParam<Named<Mutation>> {};

TEST_P(RandomDamage, NeverPassesInSilence) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    RandomProject project(seed);
    const std::string culprit = GetParam().value(project);
    const Result result = project.check();
    ASSERT_NE(result.status, 2) << result;
    if (result.status != 0)
      continue;
    ASSERT_NE(culprit, "") << result;
    Rows said = result.rows("unchecked", "files");
    llvm::append_range(said, result.rows("diagnostics", "message"));
    ASSERT_THAT(said, Contains(HasSubstr(culprit))) << result;
  }
}

std::string mistypePattern(RandomProject& project) {
  return project.patterns[project.pick(2) == 0 ? project.from : project.to] += "x";
}

std::string leaveHeadersOut(RandomProject& project) {
  project.patterns[project.to] += "/*.cpp";
  return project.target;
}

std::string shadowComponent(RandomProject& project) {
  project.patterns[project.to] = project.patterns[project.from] = "c*/**";
  return "loses all its files";
}

std::string ignorePart(RandomProject& project) {
  const std::string file = std::array{project.start, project.last, project.target}[project.pick(3)];
  project.settings += "ignore: [" + file + "]\n";
  return file;
}

std::string compileOnlyInIgnoredTests(RandomProject& project) {
  project.files["tests/t.cpp"] = includeOf(project.start);
  project.sources = {project.sources[project.to], "tests/t.cpp"};
  project.settings += "ignore: [tests, \"" + project.sources.front() + "\"]\n";
  return project.rule.starts_with("acyclic") ? project.sources.front() : "";
}

std::string leaveUnbuilt(RandomProject& project) {
  project.unbuild();
  return project.start;
}

std::string lockFolder(RandomProject& project) {
  project.unreadable = {std::string(parentOf(project.pick(2) == 0 ? project.start : project.last))};
  if (project.pick(2) == 0)
    return "";
  project.unbuild();
  return project.unreadable.front();
}

std::string exceedLimit(RandomProject& project) {
  for (int depth = 0; depth < 600; ++depth)
    project.after += "#if 1\n";
  if (project.pick(2) == 0)
    return "";
  project.unbuild();
  return project.last;
}

std::string dropSearchPath(RandomProject& project) {
  project.flags = "";
  return "";
}

std::string hangOnMissingHeader(RandomProject& project) {
  project.before =
      std::array{"#include \"config.h\"\n#if HAVE_IT\n",
                 "#include <gen/config.h>\n#if defined(WITH_IT) && LEVEL > 1\n"}[project.pick(2)];
  project.after = "#endif\n";
  return "";
}

std::string readCopies(RandomProject& project, const std::string& folder) {
  for (const auto& [path, text] : Files(project.files))
    project.files[joinPath(folder, path)] = text;
  project.flags = "-I" + folder;
  return "";
}

std::string readOtherCheckout(RandomProject& project) {
  return readCopies(project, "/first");
}

std::string readBuildFoldersCopies(RandomProject& project) {
  readCopies(project, "build/include"); // From before the violation was planted.
  project.files["build/CMakeCache.txt"] = "";
  return "";
}

/// The planted include is compiled only for the platform that the compiler targets.
std::string crossCompile(RandomProject& project) {
  const bool isWindows = project.pick(2) == 0;
  project.before = isWindows ? "#ifdef _WIN32\n" : "#ifdef __EMSCRIPTEN__\n";
  project.after = "#endif\n";
  project.compiler = isWindows ? "x86_64-w64-mingw32-g++" : "em++";
  return "";
}

std::string loseResponseFile(RandomProject& project) {
  project.flags = "@flags.rsp";
  return "";
}

std::string forbidItself(RandomProject& project) {
  project.rule = fmt::format("forbid: {{ from: c{0}, to: c{0} }}", project.from);
  return "";
}

/// The baseline accepts a cycle that shares its blamed include with the planted one.
std::string acceptAnotherCycle(RandomProject& project) {
  const size_t third = project.from + project.to == 1 ? 2 : project.to == 0 ? 1 : 0;
  project.rule = fmt::format("acyclic: [c{}, c{}, c{}]", project.from, project.to, third);
  const std::string file = fmt::format("c{}/old.h", project.to);
  const std::string other = fmt::format("c{}/old.h", third);
  project.files[file] = "#pragma once\n" + includeOf(other);
  project.files[other] = "#pragma once\n" + includeOf(file);
  project.files[project.sources[project.to]] += includeOf(file);
  project.files[".incmap-baseline.json"] = fmt::format(
      R"({{"format": "incmap-baseline", "version": 1, "causes": [],
 "violations": [{{"file": "{0}", "target": "{1}", "rule": "acyclic", "from": "c{2}", "to": "c{3}"}}],
 "dependencies": [{{"rule": "acyclic", "from": "c{3}", "to": "c{2}"}}]}})",
      file, other, project.to, third);
  return "";
}

INSTANTIATE_TEST_SUITE_P(Setups, RandomDamage,
                         testing::ValuesIn(std::vector<Named<Mutation>>{
                             {"MistypedPattern", mistypePattern},
                             {"HeadersInNoComponent", leaveHeadersOut},
                             {"ShadowedComponent", shadowComponent},
                             {"IgnoredFile", ignorePart},
                             {"CompiledOnlyByIgnoredTests", compileOnlyInIgnoredTests},
                             {"NotCompiled", leaveUnbuilt},
                             {"UnreadableFolder", lockFolder},
                             {"OverALimit", exceedLimit},
                             {"MissingSearchPath", dropSearchPath},
                             {"MissingGeneratedHeader", hangOnMissingHeader},
                             {"OtherCheckout", readOtherCheckout},
                             {"CopiedHeaders", readBuildFoldersCopies},
                             {"CrossCompiler", crossCompile},
                             {"UnscannedUnit", loseResponseFile},
                             {"RuleThatCannotFail", forbidItself},
                             {"BaselinedCycle", acceptAnotherCycle}}),
                         testing::PrintToStringParamName());

TEST(RandomProjects, FailWhenUndamaged) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const RandomProject project(seed);
    const Result result = project.check();
    EXPECT_EQ(result.status, 1) << seed;
    EXPECT_THAT(result.rows("violations", "target"), Contains(project.target)) << seed;
  }
}

} // namespace
} // namespace incmap::test
