#include "commands/compiler/DriverQuery.h"

#include "commands/compiler/QueryFlags.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/ScratchFolder.h"
#include "support/process/ChildProcess.h"
#include "support/process/Process.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace incmap::inline commands {
namespace {

constexpr std::string_view answerMacro = "__incmap_answer_";
constexpr std::string_view failure = "failed";

/// No list of macros shows these, as the compiler evaluates them itself.
constexpr std::string_view operators =
    "__has_attribute __has_builtin __has_c_attribute __has_cpp_attribute __has_constexpr_builtin "
    "__has_declspec_attribute __has_embed __has_extension __has_feature __has_warning "
    "__is_identifier __is_target_arch __is_target_vendor __is_target_os __is_target_environment "
    "__building_module";

/// Such as `arm-none-eabi-gcc-12`, and unlike `gcc-ar` or `clang-format`.
bool namesCompiler(std::string_view path) {
  std::vector<std::string_view> parts = split(nameOf(path), '-');
  while (parts.size() > 1 && (isOneOf(parts.back(), {"posix", "win32"}) ||
                              parseNumber(split(parts.back(), '.').front())))
    parts.pop_back();
  return isOneOf(parts.back(), {"gcc", "g++", "cc", "c++", "clang", "clang++"});
}

std::string identityOf(const std::string& path) {
  llvm::sys::fs::file_status status;
  return llvm::sys::fs::status(path, status)
             ? ""
             : fmt::format("{} {} {}", status.getUniqueID().getFile(), status.getSize(),
                           status.getLastModificationTime().time_since_epoch().count());
}

/// The heading is translated; the indented folders after `#include <...>` are not.
std::vector<std::string_view> searchListIn(std::string_view output) {
  std::vector<std::string_view> folders;
  bool listing = false;
  for (const std::string_view line : split(output, '\n'))
    if (listing && line.starts_with(' '))
      folders.push_back(trimmed(line));
    else
      listing = contains(line, "<...>");
  return folders;
}

/// A compiler lists only the folders that exist, and names the others in quotes.
std::string presenceOfFolders(std::string_view output, const SourceTree& tree) {
  std::vector<std::string_view> folders = searchListIn(output);
  for (const std::string_view line : split(output, '\n'))
    if (!line.starts_with('#') && line.ends_with('"'))
      folders.push_back(between(line, "\"", "\""));
  std::string presence;
  for (const std::string_view folder : folders)
    presence += tree.isFolder(folder) ? '1' : '0';
  return presence + '\n';
}

} // namespace

std::optional<std::string> allowedProgram(const std::string& path,
                                          const std::vector<std::string>& patterns,
                                          const SourceTree& tree) {
  const std::optional<std::string> real = patterns.empty() ? std::nullopt : tree.realPath(path);
  if (!real)
    return std::nullopt;
  const std::string& checkout = tree.trust().checkout();
  const auto isInCheckout = [&](std::string_view place) {
    return isUnder(tree.resolvedPath(place), checkout);
  };
  const auto allows = [&](const std::string& program) {
    const std::string name(nameOf(program));
    const bool isOutside = !isInCheckout(program) && !tree.leavesCheckoutByLink(program);
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
      const std::string_view folder = parentOf(literalPrefix(pattern));
      return matchesName(pattern, program) &&
             (isOutside || (!folder.empty() && isInCheckout(folder)) ||
              (nameOf(pattern) == name && !findProgram(name, checkout)));
    });
  };
  // A compiler acts by the name that it is run under, so that one is preferred.
  if (allows(path) || (allows(*real) && !tree.leavesCheckoutByLink(path)))
    return path;
  return allows(*real) ? real : std::nullopt;
}

std::optional<std::string> installedProgram(const CompileOptions& options,
                                            const std::vector<std::string>& buildFolders,
                                            const SourceTree& tree) {
  const Compiler& compiler = options.compiler;
  const std::string& checkout = tree.trust().checkout();
  const auto isForeign = [&](const std::string& real) {
    const auto holdsIt = [&](const std::string& folder) { return isUnder(real, folder); };
    return holdsIt(checkout) || std::ranges::any_of(buildFolders, holdsIt);
  };
  const auto namesForeignSpecs = [&](llvm::StringRef flag) {
    return flag.consume_front("-specs=") && isAbsolute(flag) &&
           (isForeign(flag.str()) || !isUnder(flag, "/usr"));
  };
  const auto isInstalled = [&](const std::string& path) {
    const std::optional<std::string> real = tree.realPath(path);
    return real && namesCompiler(*real) && !isForeign(*real) &&
           !isForeign(tree.resolvedPath(parentOf(path))) && !tree.leavesCheckoutByLink(path) &&
           llvm::sys::fs::can_execute(*real);
  };
  if (compiler.host != Host::Local || !namesCompiler(compiler.path) ||
      std::ranges::any_of(options.flags.forQuery, namesForeignSpecs))
    return std::nullopt;
  if (isInstalled(compiler.path))
    return compiler.path;
  // ccache poses as a compiler, and runs the next one of that name.
  if (nameOf(tree.resolvedPath(compiler.path)) == "ccache")
    for (const std::string& folder : programFolders(checkout))
      if (std::string next = joinPath(folder, nameOf(compiler.path)); isInstalled(next))
        return next;
  return std::nullopt;
}

Words DriverQueries::commandFor(const std::string& program, const CompileOptions& options) {
  const Compiler& compiler = options.compiler;
  Words command{program};
  if (compiler.host == Host::Apple && compiler.family == Family::Clang &&
      !compiler.target.empty() && isAllowedInQuery({"--target=" + compiler.target}))
    command.push_back("--target=" + compiler.target);
  llvm::append_range(command, options.flags.forQuery);
  command.insert(command.end(), {"-x", options.flags.language, "-E", "-dM", "-v", "-"});
  return command;
}

const std::string& DriverQueries::outputOf(const Words& command, const std::string& input) {
  const std::string key = fmt::format("{}\n{}", join(command, "\n"), input);
  return outputs_.get(key, [&] {
    try {
      return run(command, input, key);
    } catch (const InputError&) {
      return std::string(); // As on a full disk. An imitation then serves, with its doubts.
    }
  });
}

std::string DriverQueries::run(Words command, const std::string& input, std::string key) const {
  const std::string path = "PATH=" + join(programFolders(tree_.trust().checkout()), ":");
  key += path;
  for (llvm::StringRef word : command)
    if (word.consume_front("-specs=") || isAbsolute(word))
      key += identityOf(word.str());
  if (std::string stored = policy_.recall ? policy_.recall(key) : "";
      stored == failure || stored.starts_with(presenceOfFolders(stored, tree_)))
    return stored == failure ? "" : stored;

  const ScratchFolder empty;
  ChildProcess child(std::move(command),
                     {.folder = empty.path(),
                      .environment = {{path, "LC_ALL=C", "TMPDIR=" + empty.path()}},
                      .input = input,
                      .diesWithThread = true,
                      .timeoutSeconds = 60});
  const std::string macros = child.read(limits::settingsBytes);
  const int status = child.finish();
  std::string output;
  if (status == 0 && contains(macros, "#define ")) {
    output = child.errors() + "\n" + macros;
    output.insert(0, presenceOfFolders(output, tree_));
  }
  if (policy_.remember && status <= 1) // Any other end, such as a kill, may not come again.
    policy_.remember(key, output.empty() ? failure : output);
  return output;
}

std::optional<DriverAnswer> DriverQueries::describe(const Words& command) {
  std::string input;
  for (const std::string_view name : split(operators, ' '))
    input += fmt::format("#ifndef {0}\n#define {1}{0}\n#endif\n", name, answerMacro);
  const std::string& output = outputOf(command, input);
  if (output.empty())
    return std::nullopt;
  DriverAnswer answer;
  for (llvm::StringRef line : split(output, '\n')) {
    if (!line.consume_front("#define ") || line.contains("__has_include"))
      continue;
    if (line.consume_front(answerMacro))
      answer.lackedOperators.push_back(line.trim().str());
    else
      answer.macros.emplace(line.split(' ').first.trim(), line.split(' ').second.trim());
  }
  sortUnique(answer.lackedOperators);
  for (const std::string_view folder : searchListIn(output)) {
    const size_t framework = folder.find(" (framework directory)");
    answer.folderFlags.emplace_back(framework == std::string_view::npos ? "-isystem"
                                                                        : "-iframework");
    answer.folderFlags.push_back(tree_.resolvedPath(folder.substr(0, framework)));
  }
  return answer;
}

std::optional<std::vector<bool>> DriverQueries::test(const Words& command, const Words& calls) {
  // The calls come from the checkout, so each may be no more than a name with a name in brackets,
  // which may be compared with a number.
  static const llvm::Regex plainCall(
      R"(^__[a-z_]+\(("-W[-+=a-z0-9]+"|[A-Za-z0-9_:]+)\)([<>=!]=?[0-9]+L?)?$)");
  std::string input;
  for (size_t index = 0; index < calls.size(); ++index) {
    if (!plainCall.match(calls[index]) || contains(calls[index], "_Pragma") ||
        !llvm::is_contained(split(operators, ' '), split(calls[index], '(').front()))
      return std::nullopt;
    input += fmt::format("#if {}\n#define {}{} 1\n#endif\n", calls[index], answerMacro, index);
  }
  const std::string& output = outputOf(command, input);
  std::vector<bool> holds(calls.size());
  for (size_t index = 0; index < calls.size(); ++index)
    holds[index] = contains(output, fmt::format("#define {}{} ", answerMacro, index));
  return output.empty() ? std::nullopt : std::optional(holds);
}

} // namespace incmap::inline commands
