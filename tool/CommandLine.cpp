#include "tool/CommandLine.h"

#include "report/formats/Writers.h"
#include "source/ClangInvocation.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Manual.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <climits>

namespace incmap::inline tool {
namespace {

constexpr const char* about =
    "Checks the include graphs that Doxygen published, and the isolation of components, "
    "against what a C or C++ project really includes.";

/// Groups of options. A command accepts only those that it uses.
enum Uses : uint16_t {
  Root = 1 << 0,
  Configuration = 1 << 1,
  Builds = 1 << 2,
  Scanning = 1 << 3,
  SavedGraphs = 1 << 4,
  Cache = 1 << 5,
  Revision = 1 << 6,
  Docs = 1 << 7,
  RunsDoxygen = 1 << 8,
  Findings = 1 << 9,
  Writing = 1 << 10,
  Folding = 1 << 11,
  Threads = 1 << 12,
  Project = Root | Configuration | Folding | Threads,
  Compiling = Project | Builds | Scanning | Cache,
};

class Definition {
public:
  explicit Definition(Options& options) : options_(options), app_(about, "incmap") {
    app_.set_version_flag("--version",
                          fmt::format("incmap {}\n{}", INCMAP_VERSION, clangVersion()));
    app_.footer(
        fmt::format("Examples:\n  incmap check --docs docs/html\n  incmap init && incmap audit\n"
                    "  incmap check --help\n\nExit status:\n{}",
                    exitStatusHelp));
    app_.require_subcommand(0, 1);
    defineGates();
    defineQuestions();
    defineWriters();
  }

  bool parse(std::vector<std::string> arguments, std::ostream& out) {
    requireCommand(arguments);
    std::ranges::reverse(arguments); // As CLI11 wants them.
    try {
      app_.parse(arguments);
    } catch (const CLI::Success& request) {
      app_.exit(request, out, out);
      return false;
    } catch (const CLI::ParseError& error) {
      fail("", "{}; see incmap {} --help", explain(error), options_.command);
    }
    if (options_.command == "completion")
      out << completionScript(options_.operands.front(), app_);
    if (options_.command == "manual")
      out << manPage(app_);
    return !isOneOf(options_.command, {"completion", "manual"});
  }

private:
  bool takesValue(const std::string& name) const {
    return std::ranges::any_of(commandsOf(app_), [&](const CLI::App* command) {
      const CLI::Option* option = command->get_option_no_throw(name);
      return option != nullptr && option->get_expected_min() > 0;
    });
  }

  /// Moves the command to the front, so that options may come before it. CLI11's fallthrough would
  /// need them on the parent, where no command's help could list just its own.
  void requireCommand(std::vector<std::string>& arguments) {
    std::vector<std::string> names;
    std::ranges::transform(commandsOf(app_), std::back_inserter(names), &CLI::App::get_name);
    if (arguments.empty())
      fail("", "no command given; use one of {}, or see incmap --help", join(names, ", "));
    auto command = arguments.begin();
    while (command != arguments.end() && command->starts_with('-'))
      command += takesValue(*command) && command + 1 != arguments.end() ? 2 : 1;
    // An operand may come before its command too, once an option has.
    if (command != arguments.begin())
      command = std::find_first_of(command, arguments.end(), names.begin(), names.end());
    if (command == arguments.end())
      return;
    if (!llvm::is_contained(names, *command))
      fail("", "unknown command '{}'; {}", *command, suggestion(*command, names));
    options_.command = *command;
    std::rotate(arguments.begin(), command, command + 1);
  }

  std::string explain(const CLI::ParseError& error) const {
    for (const std::string& extra : app_.remaining(true)) {
      if (!extra.starts_with('-') || options_.command.empty())
        continue;
      const std::string name(extra.starts_with("--") ? split(extra, '=').front()
                                                     : std::string_view(extra).substr(0, 2));
      std::vector<std::string> takers;
      for (const CLI::App* command : commandsOf(app_))
        if (command->get_option_no_throw(name) != nullptr)
          takers.push_back(command->get_name());
      if (!takers.empty())
        return fmt::format("{} does not take {}, which is for {}; leave it out", options_.command,
                           name, someOf(takers, takers.size()));
      std::vector<std::string> names;
      for (const CLI::Option* option : optionsOf(*app_.get_subcommand(options_.command)))
        names.push_back(option->get_name());
      return fmt::format("unknown option '{}' ({})", extra, suggestion(name, names));
    }
    return error.what();
  }

  static void describe(CLI::Option* option, const std::string& value,
                       const std::vector<std::string>& choices = {}) {
    option->type_name(value)->allow_extra_args(false);
    setChoices(*option, choices);
  }

  template <typename T>
  void option(const char* names, T& target, const char* value, const std::string& description,
              bool isUsed = true, const std::vector<std::string>& choices = {}) {
    if (!isUsed)
      return;
    CLI::Option* added = command_->add_option(names, target, description);
    if constexpr (!std::is_same_v<T, std::vector<std::string>>)
      added->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    describe(added, value, choices);
  }

  void flag(const char* names, bool& target, const char* description, bool isUsed = true) {
    if (isUsed)
      describe(command_->add_flag(names, target, description), "");
  }

  CLI::Option* operands(const char* names, int least, int most, const char* description) {

    return command_->add_option(replaceAll(names, " ", "_"), options_.operands, description)
        ->type_name("")
        ->expected(least, most)
        ->required(least > 0);
  }

  void command(const char* name, const char* description, unsigned uses,
               const std::vector<std::string>& formats, const char* examples) {

    command_ = app_.add_subcommand(name, description)
                   ->footer(std::string(examplesHeading) + examples)
                   ->group("Commands");
    const auto has = [&](Uses group) { return (uses & group) != 0; };
    Options& o = options_;
    option("--root", o.root, "DIR",
           "The project's folder (default: that of the nearest .incmap.yaml, else this one)",
           has(Root));
    option("--config", o.config, "FILE", "The configuration (default: the root's .incmap.yaml)",
           has(Configuration));
    option("--trust", o.trusted, "PATH",
           "A file or folder outside the checkout that may be read as settings and quoted; "
           "repeatable",
           uses != 0);
    option("-p,--build", o.builds, "BUILD", "A compile_commands.json or its folder; repeatable",
           has(Builds));
    option("--docs", o.docs, "PATH",
           "Doxygen's html folder or one graph file, on disk or as REV:PATH; repeatable",
           has(Docs));
    option("--doxyfile", o.doxyfile, "FILE",
           "The Doxyfile that drew the docs (default: sought under the root)", has(Docs));
    option("--doxygen", o.doxygen, "PROGRAM",
           "The Doxygen to run, and with it any filter that the Doxyfile names", has(RunsDoxygen));
    option("--format", o.format, "NAME", "One of " + join(formats, ", "), formats.size() > 1,
           formats);
    option("-o,--output", o.output, "FILE", "Write to this file instead of standard output",
           has(Writing));
    flag("--all", o.all, "Show every item of long lists", has(Folding));
    option("--color", o.colour, "WHEN",
           "auto (only on a terminal, unless NO_COLOR is set), always or never", uses != 0,
           {"auto", "always", "never"});
    option("--report", o.reports, "FORMAT=FILE", "Also write this format to this file; repeatable",
           has(Findings));
    flag("--no-baseline", o.noBaseline, "Report accepted findings too", has(Findings));
    option("--base", o.base, "REV",
           "Fail only on what is new or worse since the merge base with REV", has(Findings));
    option("--base-graph", o.baseGraphs, "FILE",
           "The base's own build, as incmap scan saved it in a checkout of the base; repeatable",
           has(Findings));
    option("--base-configure", o.baseConfigure, "COMMAND",
           "A shell command that configures a copy of the base, run only if the verdict needs the "
           "base's build",
           has(Findings));
    flag("--staged", o.staged, "Judge what git commit would commit, against HEAD", has(Findings));
    flag("--blame", o.blame, "Name the commit that brought in each finding", has(Findings));
    option("--rev", o.rev, "REV", "Read the project from this git revision, without a checkout",
           has(Revision));
    option("--graph", o.graphs, "FILE",
           "A graph saved by incmap scan, in place of the configured builds; repeatable",
           has(SavedGraphs));
    option("--add-flag", o.addFlags, "FLAG", "Append a flag to every compile command; repeatable",
           has(Scanning));
    option("--remove-flag", o.removeFlags, "GLOB",
           "Remove matching flags from every compile command; repeatable", has(Scanning));
    option("--remap", o.remaps, "OLD=NEW",
           "Replace a path prefix in the compile commands; repeatable", has(Scanning));
    option("--query-driver", o.queryDriver, "GLOB",
           "Also ask the compilers at matching paths for their macros; repeatable", has(Scanning));
    flag("--no-query-driver", o.noQueryDriver,
         "Do not ask the system's GCC and Clang for their macros", has(Scanning));
    flag("--full-preprocess", o.fullPreprocessing,
         "Preprocess every unit in full: slower, with the same edges", has(Scanning));
    option("-j,--jobs", o.jobs, "N", "Threads (default: every core)", has(Threads));
    option("--cache-dir", o.cacheDir, "DIR", "The cache's folder (default: ~/.cache/incmap)",
           has(Cache));
    flag("--no-cache", o.noCache, "Neither read nor write the cache", has(Scanning));
    flag("--stats", o.stats,
         "Say on standard error how many units were cached, replayed and preprocessed",
         has(Scanning));
  }

  void defineGates() {
    std::vector<std::string> formats;
    formats.reserve(reportFormats.size());
    for (const ReportFormat& format : reportFormats)
      formats.emplace_back(format.name);
    const unsigned everything = Compiling | SavedGraphs | Revision | Docs | Findings | Writing;
    command("check",
            "The CI gate: checks the docs if there are docs, and isolation if there are rules",
            everything | RunsDoxygen, formats,
            "  incmap check --docs docs/html\n  incmap check --doxygen doxygen\n  incmap check -p "
            "build --report sarif=incmap.sarif\n  incmap check --base origin/main\n  incmap check "
            "--docs origin/gh-pages:1.2 --rev v1.2\n");
    flag("--fail-on-divergence", options_.failOnDivergence,
         "Fail where Doxygen and the compiler disagree");
    command("audit", "Checks isolation alone, with the component matrix and what to cut",
            everything, formats,
            "  incmap audit -p build-x86 -p build-arm\n  incmap audit --docs saved-maps\n");
  }

  void defineQuestions() {
    const unsigned compiled = Compiling | SavedGraphs | Revision | Writing;
    command("why", "Shows the chains of includes between two files or components", compiled,
            {"text", "json", "dot", "mermaid"},
            "  incmap why neon cl\n  incmap why src/main.cpp include/config.h --format dot\n");
    operands("FROM TO", 2, 2, "Each a component, a file or a folder");
    command("cost", "Ranks headers and includes by the input that they cause",
            Compiling | Revision | Writing, {"text", "json"},
            "  incmap cost -p build\n  incmap cost src/core/Util.h\n");
    operands("FILE", 0, CLI::detail::expected_max_vector_size,
             "Say what is compiled again if this file changes");
    command("cut", "Says whether includes can go, and writes the patch that removes them",
            Compiling | Revision | Writing, {"text", "json"},
            "  incmap cut src/core/Util.h:12\n  incmap cut src/core\n  incmap cut --costliest 20 "
            "--patch cut.patch && patch -p1 < "
            "cut.patch\n");
    operands("PLACE", 0, CLI::detail::expected_max_vector_size,
             "An include as FILE:LINE, or a file or folder for all of its includes (default: those "
             "that audit would cut)");
    option("--costliest", options_.costliest, "N",
           "Judge the N includes whose removal would save most input");
    command_->get_option("--costliest")->check(CLI::Range(1U, UINT_MAX).description(""));
    option("--patch", options_.patch, "FILE", "Write the edit as a diff for patch -p1 in the root");
    command("graph", "Prints the compiled include graph", compiled,
            {"text", "json", "dot", "mermaid"},
            "  incmap graph -p build --format json\n  incmap graph src/main.cpp --depth 2 --format "
            "dot\n"
            "  incmap graph --components --format mermaid\n");
    operands("FILE", 0, 1, "Only the includes around this file, folder or component");
    flag("--reverse", options_.reverse, "What includes FILE, instead of what it includes");
    option("--depth", options_.depth, "N", "At most this many includes away from FILE");
    flag("--components", options_.components, "Components instead of files");
    option("--only", options_.only, "NAMES",
           "Only these components or groups, with commas between them");
    flag("--reduce", options_.reduce,
         "Leave out each arrow between components that a longer path implies");
    flag("--external", options_.external, "In DOT and Mermaid, also headers outside the root");
    command("show", "Prints what one map, SVG, dot file or diff holds", Writing, {"text", "json"},
            "  incmap show docs/html/main_8cpp__incl.map\n");
    operands("FILE", 1, 1, "The graph or diff");
    command(
        "diff",
        "Says what really changed between two graphs, html folders or saved graphs, or in a diff",
        Root | Folding | Threads | Writing, {"text", "json"},
        "  incmap diff old/html new/html\n  incmap diff gh-pages:1.1 gh-pages:1.2\n  incmap diff "
        "docs.patch\n");
    operands("OLD NEW", 1, 2, "Two files, two folders, or one diff; each on disk or as REV:PATH");
  }

  void defineWriters() {
    command("scan", "Saves the compiled graph, for --graph to read back",
            Compiling | SavedGraphs | Revision | Writing, {"text", "json"},
            "  incmap scan -p build -o build.graph\n  incmap scan -p build --shard 2/4 -o "
            "part2.graph\n");
    option("--shard", options_.shard, "I/N", "Scan only the I-th of N parts");
    command("init", "Writes a first .incmap.yaml; never overwrites one", Project | Builds | Docs,
            {"text", "json"}, "  incmap init\n");
    command("baseline", "Accepts today's findings, so that only new ones fail",
            Compiling | SavedGraphs | Docs | RunsDoxygen, {"text", "json"},
            "  incmap baseline\n  incmap baseline --prune\n");
    flag("--prune", options_.prune, "Only drop the entries that are fixed");
    command(
        "refresh",
        "Has Doxygen bring the html folder up to date, reusing the graphs that still hold",
        Project | Cache | Docs | RunsDoxygen, {"text", "json"},
        "  incmap refresh\n  incmap refresh --docs docs/html --doxygen /opt/doxygen/bin/doxygen\n");
    flag("--force", options_.force, "Go on although pages or diagrams would be lost");
    command("completion", "Prints a shell completion script", 0, {"text"},
            "  source <(incmap completion bash)\n");
    setChoices(*operands("SHELL", 1, 1, "bash, zsh or fish"), {"bash", "zsh", "fish"});
    command("manual", "Prints the man page", 0, {"text"}, "  incmap manual | man -l -\n");
  }

  Options& options_;
  CLI::App app_;
  CLI::App* command_ = nullptr; // The one being defined.
};

} // namespace

bool parseCommandLine(std::vector<std::string> arguments, Options& options, std::ostream& out) {
  const bool runs = Definition(options).parse(std::move(arguments), out);
  if (runs && options.command.empty())
    fail("", "no command given; see incmap --help");
  return runs;
}

} // namespace incmap::inline tool
