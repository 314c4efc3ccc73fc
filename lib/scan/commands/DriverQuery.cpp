#include "scan/commands/DriverQuery.h"

#include "support/Path.h"
#include "support/Process.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

/// The user allowed the compiler, not whatever else the database might have it run or write.
bool isSafeToPass(std::string_view flag) {
  if (flag.starts_with("-f"))
    return !contains(flag, "dump") && !contains(flag, "plugin") && !contains(flag, "compare") &&
           (!contains(flag, "=") || flag.starts_with("-fsanitize="));
  return true;
}

} // namespace

bool applyDriverQuery(const std::string& program, const CompileOptions& options,
                      ToolchainFlags& toolchain, const SourceTree& tree) {
  std::vector<std::string> command{program};
  std::ranges::copy_if(options.flags.dialect, std::back_inserter(command), isSafeToPass);
  command.insert(command.end(), {"-x", options.flags.language, "-E", "-dM", "-v", "-"});
  const std::optional<ProcessOutput> output = runProgram(command, "");
  if (!output || !contains(output->out, "#define "))
    return false;

  toolchain.before.emplace_back("-undef");
  for (const std::string_view macro : {"__has_feature", "__has_extension", "__has_warning"})
    if (!contains(output->out, "#define __clang__ ") &&
        parseNumber(trimmed(between(output->out, "#define __GNUC__ ", "\n"))).value_or(0) < 14)
      toolchain.before.push_back("-U" + std::string(macro));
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
    if (listing && line.starts_with(' '))
      toolchain.after.insert(toolchain.after.end(), {"-isystem", tree.resolvedPath(trimmed(line))});
    else
      listing = contains(line, "<...>");
  }
  return true;
}

} // namespace incmap
