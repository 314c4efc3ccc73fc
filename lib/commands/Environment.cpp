#include "commands/Environment.h"

#include "commands/CompileDatabase.h"
#include "commands/Remap.h"
#include "support/Text.h"

namespace incmap::inline commands {

void addArgumentsOfEnvironment(CompilerCall& call) {
  for (const auto& [name, value] : call.environment) {
    if (name != "CL" && name != "_CL_")
      continue;
    const Words words = splitArguments(value, /*windowsRules=*/true);
    call.arguments.insert(name == "CL" ? call.arguments.begin() : call.arguments.end(),
                          words.begin(), words.end());
  }
}

void addFoldersOfEnvironment(CompileOptions& options, const Environment& environment,
                             const CommandEdits& edits) {
  const bool fromWindows = options.compiler.host == Host::Windows;
  const auto add = [&](const char* variable, const char* flag) {
    const auto folders = environment.find(variable);
    if (folders == environment.end() || folders->second.empty())
      return;
    for (const std::string_view folder : split(folders->second, fromWindows ? ';' : ':'))
      options.flags.preprocessor.insert(
          options.flags.preprocessor.end(),
          {flag, locate(options.directory, std::string(folder), fromWindows, edits)});
  };
  if (options.compiler.clMode) {
    add("INCLUDE", "/imsvc");
    return;
  }
  const std::string& language = options.flags.language;
  add("CPATH", "-I");
  add(language == "c++"             ? "CPLUS_INCLUDE_PATH"
      : language == "objective-c"   ? "OBJC_INCLUDE_PATH"
      : language == "objective-c++" ? "OBJCPLUS_INCLUDE_PATH"
                                    : "C_INCLUDE_PATH",
      "-isystem");
}

} // namespace incmap::inline commands
