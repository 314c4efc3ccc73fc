#include "commands/compiler/Apple.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <array>

namespace incmap::inline commands {
namespace {

/// By how the name of an SDK, or of a -m*-version-min flag, starts.
constexpr auto systems = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"macos", "apple-macosx"},
    {"iphonesimulator", "apple-ios-simulator"},
    {"ios-simulator", "apple-ios-simulator"},
    {"iphoneos", "apple-ios"},
    {"ios", "apple-ios"},
    {"appletvsimulator", "apple-tvos-simulator"},
    {"tvos-simulator", "apple-tvos-simulator"},
    {"appletvos", "apple-tvos"},
    {"tvos", "apple-tvos"},
    {"watchsimulator", "apple-watchos-simulator"},
    {"watchos-simulator", "apple-watchos-simulator"},
    {"watchos", "apple-watchos"},
    {"xrsimulator", "apple-xros-simulator"},
    {"xros", "apple-xros"},
});

std::string_view systemNamed(std::string_view name) {
  const std::string lower = lowerCase(name);
  for (const auto& [start, system] : systems)
    if (lower.starts_with(start))
      return system;
  return "";
}

} // namespace

std::string appleSystemOf(const CompilerCall& call) {
  std::string_view bySdk;
  std::string_view byVersion;
  bool isApple =
      contains(call.compiler, ".xctoolchain/") || contains(call.compiler, "/Library/Developer/");
  for (size_t i = 0; i < call.launchers.size(); ++i) {
    isApple |= programName(call.launchers[i]) == "xcrun";
    if (i > 0 && isOneOf(call.launchers[i - 1], {"-sdk", "--sdk"}))
      bySdk = systemNamed(nameOf(call.launchers[i]));
  }
  if (const auto sdk = call.environment.find("SDKROOT"); sdk != call.environment.end())
    bySdk = systemNamed(nameOf(sdk->second));

  std::string_view previous;
  for (const std::string& argument : call.arguments) {
    isApple |= argument == "-arch";
    if (argument.starts_with("-m") && contains(argument, "-version-min="))
      byVersion = systemNamed(argument.substr(2));
    else if (contains(argument, ".sdk") &&
             (contains(argument, "sysroot") || previous.ends_with("sysroot")))
      bySdk = systemNamed(nameOf(std::string_view(argument).substr(0, argument.rfind(".sdk"))));
    previous = argument;
  }
  return std::string(!bySdk.empty()       ? bySdk
                     : !byVersion.empty() ? byVersion
                     : isApple            ? "apple-macosx"
                                          : "");
}

Words architecturesOf(const Words& arguments) {
  Words architectures;
  for (size_t i = 0; i + 1 < arguments.size(); ++i)
    if (arguments[i] == "-arch")
      architectures.push_back(arguments[++i]);
  sortUnique(architectures);
  return architectures;
}

Words argumentsForArchitecture(const Words& arguments, std::string architecture) {
  if (architecture.empty()) {
    const std::string target = statedTarget(arguments);
    architecture = target.substr(0, target.find('-'));
  }
  Words kept;
  kept.reserve(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& flag = arguments[i];
    if (i + 1 == arguments.size() || (flag != "-arch" && !flag.starts_with("-Xarch_")))
      kept.push_back(flag);
    else if (const std::string& value = arguments[++i]; flag == "-arch" && value == architecture)
      kept.insert(kept.end(), {flag, value});
    else if (flag == "-Xarch_" + architecture || flag == "-Xarch_host")
      kept.push_back(value);
  }
  return kept;
}

std::string statedTarget(const Words& arguments) {
  std::string target;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].starts_with("--target="))
      target = arguments[i].substr(arguments[i].find('=') + 1);
    else if (arguments[i] == "-target" && i + 1 < arguments.size())
      target = arguments[++i];
  }
  return target;
}

} // namespace incmap::inline commands
