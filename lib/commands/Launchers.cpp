#include "commands/Launchers.h"

#include "commands/CompileDatabase.h"
#include "commands/Shell.h"
#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <span>

namespace incmap::inline commands {
namespace {

using Command = std::span<const std::string>;

bool isSetting(std::string_view word) {
  const size_t equals = word.find('=');
  return equals != std::string_view::npos &&
         std::ranges::all_of(word.substr(0, equals), isWordCharacter);
}

bool isCompilerName(std::string_view word) {
  if (word.starts_with('-') || isSetting(word) || isCFamilyFile(word))
    return false;
  const std::string name = programName(word);
  return !contains(name, " ") && (compilerFromName(name).family != Family::Unknown ||
                                  isOneOf(name, {"nvcc", "cc1", "cc1plus"}));
}

bool isShell(std::string_view name) {
  return isOneOf(name, {"sh", "bash", "dash", "zsh", "ksh", "cmd"});
}

/// How many words come before a program whose name we do not know.
size_t knownLauncherLength(Command words) {
  size_t at = 0;
  while (at + 1 < words.size()) {
    const std::string name = programName(words[at]);
    if (name == "cmake" && words[at + 1] == "-E") {
      at += 2;
    } else if (isOneOf(name, {"env", "nice", "time", "nohup", "xcrun", "exec"})) {
      for (++at; at + 1 < words.size() && words[at].starts_with('-');)
        at += isOneOf(words[at], {"-u", "-n", "-C", "--unset", "-sdk", "--sdk"}) ? 2U : 1U;
    } else if (isSetting(words[at]) ||
               ((isShell(name) || name.starts_with("python") ||
                 isOneOf(name, {"ccache", "sccache", "icecc", "icerun", "distcc", "buildcache",
                                "gomacc", "pump", "cachepot"})) &&
                !words[at + 1].starts_with('-'))) {
      ++at;
    } else {
      break;
    }
  }
  return std::min(at, words.size() - 1);
}

/// The commands that `sh -c` or `cmd /c` runs, if `words` start with one.
Words scriptOf(Command words) {
  if (!isShell(programName(words.front())))
    return {};
  for (size_t i = 1; i + 1 < words.size(); ++i) {
    if (lowerCase(words[i]) == "/c")
      return i + 2 == words.size() ? splitArguments(words[i + 1], /*windowsRules=*/true)
                                   : Words(words.begin() + static_cast<long>(i) + 1, words.end());
    if (words[i].starts_with('-') && !words[i].starts_with("--") && contains(words[i], "c"))
      return contains(words[i + 1], "$@") ? Words() : splitShellWords(words[i + 1]);
    if (!words[i].starts_with('-') && words[i] != "pipefail" && words[i].size() > 2)
      break;
  }
  return {};
}

class CallFinder {
public:
  explicit CallFinder(std::string_view file) : file_(file) {}

  /// `state` holds the folders and the environment so far.
  void readLine(Command words, CompilerCall state, unsigned depth) {
    while (!words.empty()) {
      const auto size =
          static_cast<size_t>(std::ranges::find_if(words, isShellOperator) - words.begin());
      if (size > 0 && bestRank_ < topRank)
        readCommand(words.first(size), state, depth);
      words = words.subspan(std::min(size + 1, words.size()));
    }
  }

  CompilerCall best;

private:
  static constexpr int topRank = 3;

  void readCommand(Command words, CompilerCall& state, unsigned depth) {
    if (isOneOf(words.front(), {"cd", "pushd"})) {
      state.folders.push_back(words.back());
      return;
    }
    if (isOneOf(words.front(), {"export", "set"}) || std::ranges::all_of(words, isSetting)) {
      applySettings(words, state);
      return;
    }
    // Some tools put a launcher, its options and the compiler into one argument.
    if (depth < limits::nesting && contains(programName(words.front()), " ") &&
        !isSetting(words.front())) {
      Words parts = splitShellWords(words.front());
      if (parts.size() > 1) {
        llvm::append_range(parts, words.subspan(1));
        readLine(parts, state, depth + 1);
        return;
      }
    }

    CompilerCall call = state;
    for (size_t at = 0; at < words.size() && !namesFile(words[at], file_); ++at) {
      if (const Words script = scriptOf(words.subspan(at));
          !script.empty() && depth < limits::nesting) {
        applySettings(words.first(at), call);
        readLine(script, call, depth + 1);
        return;
      }
      if (isCompilerName(words[at]) && (at == 0 || !takesSeparateValue(words[at - 1]))) {
        offer(words, at, std::move(call), /*isKnown=*/true);
        return;
      }
    }
    offer(words, knownLauncherLength(words), std::move(call), /*isKnown=*/false);
  }

  static void applySettings(Command words, CompilerCall& call) {
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string& word = words[i];
      const bool afterEnv = i > 0 && programName(words[i - 1]) == "env";
      if (isSetting(word))
        call.environment[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
      else if (word.starts_with("--chdir="))
        call.folders.push_back(word.substr(word.find('=') + 1));
      else if (i + 1 < words.size() &&
               (isOneOf(word, {"chdir", "--chdir"}) || (word == "-C" && afterEnv)))
        call.folders.push_back(words[++i]);
    }
  }

  void offer(Command words, size_t compilerAt, CompilerCall call, bool isKnown) {
    const Command arguments = words.subspan(compilerAt + 1);
    const auto isSource = [&](const std::string& word) { return namesFile(word, file_); };
    const int rank = (isKnown ? 2 : 0) + (std::ranges::any_of(arguments, isSource) ? 1 : 0);
    if (rank <= bestRank_)
      return;
    bestRank_ = rank;
    applySettings(words.first(compilerAt), call);
    llvm::append_range(call.launchers, words.first(compilerAt));
    call.compiler = words[compilerAt];
    call.arguments.assign(arguments.begin(), arguments.end());
    best = std::move(call);
  }

  std::string_view file_;
  int bestRank_ = -1;
};

} // namespace

CompilerCall findCompilerCall(const Words& words, std::string_view file) {
  CallFinder finder(file);
  finder.readLine(words, {}, 0);
  return std::move(finder.best);
}

bool namesFile(std::string_view argument, std::string_view file) {
  if (argument.starts_with('-'))
    return false;
  const std::string_view name = file.substr(file.find_last_of("/\\") + 1);
  if (name.empty() || !argument.ends_with(name))
    return false;
  // Automake writes `test -f a.c || echo ./`a.c, in backquotes.
  return argument.size() == name.size() ||
         isOneOf(argument.substr(argument.size() - name.size() - 1, 1), {"/", "\\", "`"});
}

bool takesSeparateValue(std::string_view flag) {
  return (flag.starts_with('-') || flag.starts_with('/')) &&
         isOneOf(flag, {"-D",       "-U",           "-I",     "-isystem", "-iquote",   "-idirafter",
                        "-include", "-imacros",     "-x",     "-target",  "--sysroot", "-isysroot",
                        "-o",       "-B",           "-L",     "-F",       "-MF",       "-MT",
                        "-MQ",      "-arch",        "-specs", "--specs",  "--config",  "-A",
                        "-iprefix", "-ivfsoverlay", "/I",     "/D",       "/FI"});
}

bool isValueAt(const Words& arguments, size_t at) {
  return at > 0 && (takesSeparateValue(arguments[at - 1]) || arguments[at - 1].starts_with("-X"));
}

} // namespace incmap::inline commands
