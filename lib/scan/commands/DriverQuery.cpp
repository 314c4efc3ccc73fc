#include "scan/commands/DriverQuery.h"

#include "support/Collections.h"
#include "support/Process.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {

bool applyDriverQuery(const CompileOptions& options, ToolchainFlags& toolchain,
                      const SourceTree& tree) {
  const Compiler& compiler = options.compiler;
  std::vector<std::string> command{compiler.path};
  if (compiler.host == Host::Apple && compiler.family == Family::Clang && !compiler.target.empty())
    command.push_back("--target=" + compiler.target);
  llvm::append_range(command, options.flags.forQuery);
  command.insert(command.end(), {"-x", options.flags.language, "-E", "-dM", "-v", "-"});
  const std::optional<ProcessOutput> output = runProgram(command, "");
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

} // namespace incmap
