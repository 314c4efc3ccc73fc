#include "commands/compiler/DriverQuery.h"

#include "commands/compiler/QueryFlags.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/ScratchFolder.h"
#include "support/process/ChildProcess.h"
#include "support/process/Process.h"

#include <algorithm>

namespace incmap::inline commands {
namespace {

struct DriverOutput {
  std::string out;
  std::string err;
};

/// Empty if it fails or takes over a minute.
std::optional<DriverOutput> runDriverProgram(std::vector<std::string> command,
                                             const std::string& checkout) {
  const ScratchFolder empty;
  ChildProcess child(std::move(command),
                     {.folder = empty.path(),
                      .environment = {{"PATH=" + join(programFolders(checkout), ":"), "LC_ALL=C",
                                       "TMPDIR=" + empty.path()}},
                      .diesWithThread = true,
                      .timeoutSeconds = 60});
  std::string out = child.read(limits::settingsBytes);
  if (child.finish() != 0)
    return std::nullopt;
  return DriverOutput{std::move(out), child.errors()};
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

bool applyDriverQuery(const std::string& program, const CompileOptions& options,
                      ToolchainFlags& toolchain, const SourceTree& tree) {
  const Compiler& compiler = options.compiler;
  std::vector<std::string> command{program};
  if (compiler.host == Host::Apple && compiler.family == Family::Clang &&
      !compiler.target.empty() && isAllowedInQuery({"--target=" + compiler.target}))
    command.push_back("--target=" + compiler.target);
  llvm::append_range(command, options.flags.forQuery);
  command.insert(command.end(), {"-x", options.flags.language, "-E", "-dM", "-v", "-"});
  const std::optional<DriverOutput> output = runDriverProgram(command, tree.trust().checkout());
  if (!output || !contains(output->out, "#define "))
    return false;

  toolchain.queried = true;
  toolchain.before.emplace_back("-undef");
  if (!contains(output->out, "#define __clang__ ")) {
    const std::string_view major = trimmed(between(output->out, "#define __GNUC__ ", "\n"));
    hideClang(parseNumber(major).value_or(0), /*usesClangsHeaders=*/false, toolchain);
  }
  for (const std::string_view line : split(output->out, '\n')) {
    const std::string_view definition = trimmed(line.substr(std::min<size_t>(8, line.size())));
    if (!line.starts_with("#define ") || definition.starts_with("__has_include"))
      continue;
    const size_t space = std::min(definition.find(' '), definition.size());
    toolchain.before.push_back("-D" + std::string(definition.substr(0, space)) + "=" +
                               std::string(trimmed(definition.substr(space))));
  }

  // The heading is translated; the indented folders after `#include <...>` are not.
  toolchain.after.emplace_back("-nostdinc");
  bool listing = false;
  for (const std::string_view line : split(output->err, '\n')) {
    const size_t framework = line.find(" (framework directory)");
    if (listing && line.starts_with(' '))
      toolchain.after.insert(toolchain.after.end(),
                             {framework == std::string_view::npos ? "-isystem" : "-iframework",
                              tree.resolvedPath(trimmed(line.substr(0, framework)))});
    else
      listing = contains(line, "<...>");
  }
  return true;
}

} // namespace incmap::inline commands
