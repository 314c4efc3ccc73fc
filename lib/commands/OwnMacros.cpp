#include "commands/OwnMacros.h"

#include "commands/Launchers.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap {
namespace {

constexpr std::string_view macroMarker = "<macro>";

bool isMarked(const std::string& flag) {
  return flag.ends_with(macroMarker);
}

/// A reserved name may settle a doubt about the compiler, and nvcc splits at commas.
bool isPlainDefinition(std::string_view flag) {
  return flag.starts_with("-D") && flag.size() > 2 && llvm::isAlpha(flag[2]) &&
         !contains(flag, ",");
}

} // namespace

Words takeOwnMacros(Words& arguments) {
  Words macros;
  if (std::ranges::any_of(arguments, isMarked))
    return macros;
  for (size_t at = 0; at < arguments.size(); ++at) {
    if (isPlainDefinition(arguments[at]) && !isValueAt(arguments, at)) {
      macros.push_back(arguments[at].substr(2));
      arguments[at].replace(2, std::string::npos, macroMarker);
    }
  }
  return macros;
}

bool putBackOwnMacros(const Words& macros, Words& flags) {
  if (std::ranges::count_if(flags, isMarked) != std::ssize(macros))
    return false;
  auto macro = macros.begin();
  for (std::string& flag : flags)
    if (isMarked(flag))
      flag.replace(flag.size() - macroMarker.size(), macroMarker.size(), *macro++);
  return true;
}

} // namespace incmap
