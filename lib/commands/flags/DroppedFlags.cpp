#include "commands/flags/DroppedFlags.h"

#include "commands/compiler/QueryFlags.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace incmap::inline commands {

std::optional<Doubt> doubtAboutDropped(const std::string& flag, const Compiler& compiler) {
  Doubt doubt{"Clang does not take " + flag, compiler.queryAdvice()};
  if (flag.starts_with("-f") && !isAllowedInQuery({flag}))
    doubt = {doubt.cause, "", {}, /*endsWithQuery=*/false};
  const std::string name = flag.substr(0, flag.find('='));
  const std::vector<std::string> ofProcessor{"_arch",  "feature", "sse", "avx", "neon",
                                             "riscv_", "avr_",    "_fp", "abi"};
  if (name == "-std") {
    doubt.macros = {"cplusplus", "stdc_version", "__cpp_"};
  } else if (isOneOf(name, {"-march", "-mcpu", "-mfpu", "-mmcu", "-mabi"}) ||
             name.starts_with("-x")) {
    doubt.macros = ofProcessor;
  } else if (name.starts_with("-f") || name.starts_with("-m")) {
    // A feature's macro is named after its flag, as __cpp_concepts is after -fconcepts.
    const std::string feature = name.substr(name.substr(2).starts_with("no-") ? 5 : 2);
    if (feature.size() < 3)
      return std::nullopt;
    doubt.macros = {replaceAll(lowerCase(feature), "-", "_")};
    // One flag may imply others, as -mavx10.2 does -mavx2.
    if (name.starts_with("-m"))
      llvm::append_range(doubt.macros, ofProcessor);
    if (feature == "hardened")
      doubt.macros = {"fortify", "assertions", "__ssp", "__pie", "__pic", "__cet"};
  } else if (compiler.family == Family::Unknown && !name.starts_with("-W") &&
             !name.starts_with("-g")) {
    doubt.cause =
        fmt::format("incmap knows neither {} nor its flag {}", programName(compiler.name), flag);
    doubt.remedy = fmt::format("drop the flag with --remove-flag='{}' and give what it stands for "
                               "with --add-flag, or if the compiler is like GCC, {}",
                               flag, compiler.queryAdvice());
  } else {
    return std::nullopt;
  }
  return doubt;
}

} // namespace incmap::inline commands
