// Every pair of command and option: the option changes what the run does, or is refused.
#include "harness/GitProject.h"
#include "harness/MemoryProject.h"

#include "support/Text.h"

#include <regex>
#include <set>

namespace incmap::test {
namespace {

const std::map<std::string, std::string> operandsByCommand{
    {"check", ""},        {"audit", ""},        {"why", "a b"},
    {"cut", ""},          {"graph", "a/a.c"},   {"show", "html/a_8c__incl.map"},
    {"diff", "html old"}, {"scan", "-o saved"}, {"init", "--config new.yaml"},
    {"baseline", ""},     {"refresh", ""},      {"completion", "bash"},
    {"manual", ""},       {"cost", ""}};

/// Both runs get the `context`, in which the option has something to act on.
struct OptionProbe {
  std::string value;
  std::string context = {};
};

const std::map<std::string, OptionProbe> probesByOption{
    {"--root", {"absent"}},
    {"--config", {"absent/config"}},
    {"--trust", {"absent"}},
    {"--build", {"other"}},
    {"--docs", {"absent"}},
    {"--doxyfile", {"absent"}},
    {"--doxygen", {"absent"}},
    {"--format", {"json"}},
    {"--output", {"written"}},
    {"--all", {""}},
    {"--color", {"always", "--trust absent"}},
    {"--report", {"json=written"}},
    {"--no-baseline", {""}},
    {"--base", {"HEAD~"}},
    {"--base-graph", {"absent", "--base HEAD~"}},
    {"--base-configure", {"false"}},
    {"--staged", {""}},
    {"--no-query-driver", {"", "-p asked"}},
    {"--blame", {""}},
    {"--rev", {"absent"}},
    {"--graph", {"absent"}},
    {"--add-flag", {"-I-"}},
    {"--remove-flag", {"-I."}},
    {"--remap", {"no-equals-sign"}},
    {"--query-driver", {"'*/gcc'", "-p planted"}},
    {"--full-preprocess", {"", "--stats"}},
    {"--jobs", {"1"}},
    {"--cache-dir", {"moved"}},
    {"--no-cache", {""}},
    {"--stats", {""}},
    {"--fail-on-divergence", {"", "--config docs-only.yaml"}},
    {"--patch", {"written"}},
    {"--costliest", {"1"}},
    {"--reverse", {""}},
    {"--depth", {"1"}},
    {"--only", {"absent", "--components"}},
    {"--reduce", {""}},
    {"--components", {""}},
    {"--external", {"", "--format dot"}},
    {"--shard", {"1/2"}},
    {"--prune", {""}},
    {"--force", {"", "--root lacking --docs lacking/html"}}};

/// No output shows the threads, and only a long list shows --all.
const std::set<std::string> unseenEffects{
    "check --jobs", "audit --jobs", "why --jobs",    "cut --jobs",      "graph --jobs",
    "diff --jobs",  "scan --jobs",  "init --jobs",   "baseline --jobs", "refresh --jobs",
    "diff --all",   "init --all",   "refresh --all", "cost --jobs"};

std::set<std::string> optionsInHelpOf(const std::string& command) {
  const std::string help = Project().run(command + " --help").out;
  const std::regex option(R"(\n  (-\w,)?(--[a-z-]+))");
  std::set<std::string> names;
  for (std::sregex_iterator each(help.begin(), help.end(), option); each != std::sregex_iterator();
       ++each)
    names.insert((*each)[2]);
  names.erase("--help");
  return names;
}

TEST(Options, AllAreProbed) {
  const std::string help = Project().run("--help").out;
  const std::regex line(R"(\n  ([a-z]+)  +[A-Z])");
  std::set<std::string> options;
  size_t commands = 0;
  for (std::sregex_iterator each(help.begin(), help.end(), line); each != std::sregex_iterator();
       ++each, ++commands) {
    EXPECT_TRUE(operandsByCommand.contains((*each)[1])) << (*each)[1];
    options.merge(optionsInHelpOf((*each)[1]));
  }
  EXPECT_EQ(commands, operandsByCommand.size());
  EXPECT_EQ(options.size(), probesByOption.size());
  for (const std::string& option : options)
    EXPECT_TRUE(probesByOption.contains(option)) << option;
}

class OptionsOfCommand : public testing::TestWithParam<std::string> {
protected:
  OptionsOfCommand() {
    project.commands({"gcc -I. -c a/a.c", "gcc -c gone1.c", "gcc -c gone2.c", "gcc -c gone3.c",
                      "gcc -c gone4.c"},
                     "build");
    project.commands({"gcc -c a/other.c"}, "other");
    project.commands({"planted/gcc -I. -c a/a.c"}, "planted");
    project.commands({"gcc -c a/asked.c"}, "asked");
    project.doxygen("INPUT = a b");
    project.shell("cp -r html old && mkdir lacking && cp -r a b html Doxyfile lacking && "
                  "mv lacking/a/deep.h lacking/a/deep.h.in");
    project.write(".gitignore", "build\nlacking\n");
    project.commit();
    project.append("a/a.c", leakOfB);
    project.run("baseline");
    project.append("a/a.h", leakOfB);
    project.commit();
    project.shell("cp -r . ../pristine");
  }

  /// All that a run shows and leaves behind, from a project and a cache that are as new.
  std::pair<Result, std::string> effectOf(const std::string& arguments) const {
    const Result result = project.run(arguments);
    const std::string changes = project.sh(
        "diff -rqx html . ../pristine && same=1; diff -rN -x html -x moved . ../pristine; "
        "ls ../cache 2>/dev/null | wc -l; rm -rf ../cache; "
        "[ $same ] || { find . -mindepth 1 -delete; cp -r ../pristine/. .; }");
    return {result, fmt::format("{}\n{}\n{}\n{}", result.status, result.out, result.err, changes)};
  }

  GitProject project{{{".incmap.yaml", configWith("independent: [a, b]",
                                                  "build: build\ndocs: html\nignore: [lacking]\n")},
                      {"docs-only.yaml", "docs: html\n"},
                      {"planted/gcc", ""},
                      {"a/a.c", "#include <stddef.h>\n#include \"a.h\"\n"},
                      {"a/a.h", "#include \"deep.h\"\n"},
                      {"a/deep.h", ""},
                      {"a/other.c", ""},
                      {"a/asked.c", "#if __GNUC_PATCHLEVEL__ == 99\n#include \"deep.h\"\n#endif\n"},
                      {"b/b.h", ""}}};
};

TEST_P(OptionsOfCommand, ActOrAreRefused) {
  const std::string& command = GetParam();
  const std::string plain = command + " " + operandsByCommand.at(command);
  const std::set<std::string> taken = optionsInHelpOf(command);
  std::map<std::string, std::string> usual; // By context.
  for (const auto& [option, probe] : probesByOption) {
    const std::string given =
        fmt::format("{}{}{}", option, probe.value.empty() ? "" : "=", probe.value);
    if (!taken.contains(option)) {
      EXPECT_TRUE(refused(runIncmap(plain + " " + given, SourceTree::onDisk(project.root)),
                          {command + " does not take " + option}));
      continue;
    }
    if (!usual.contains(probe.context))
      usual[probe.context] = effectOf(plain + " " + probe.context).second;
    const auto [result, effect] = effectOf(plain + " " + probe.context + " " + given);
    EXPECT_THAT(result.err, Not(HasSubstr("--help"))) << given;
    if (!unseenEffects.contains(command + " " + option)) {
      EXPECT_NE(effect, usual[probe.context]) << given;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Options, OptionsOfCommand, testing::ValuesIn([] {
                           Rows commands;
                           for (const auto& each : operandsByCommand)
                             commands.push_back(each.first);
                           return commands;
                         }()),
                         [](const auto& test) { return test.param; });

TEST(Options, OneThatHasNothingToActOnIsRefused) {
  const MemoryProject project{{{".incmap.yaml", configWith()}, {"a/a.c", ""}, {"b/b.h", ""}}};
  EXPECT_TRUE(refused(project.run("check --add-flag=-DX"), {"--add-flag needs compile commands"}));
  EXPECT_TRUE(refused(project.run("check --doxygen doxygen"), {"--doxygen acts on docs"}));
  EXPECT_TRUE(refused(project.run("graph --external"), {"--format dot"}));
  EXPECT_TRUE(refused(project.run("baseline -o trial"), {"baseline does not take -o"}));
}

} // namespace
} // namespace incmap::test
