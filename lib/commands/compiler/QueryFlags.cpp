#include "commands/compiler/QueryFlags.h"

#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace incmap::inline commands {
namespace {

/// Without the dashes, and without a value.
constexpr std::string_view languageAndTarget =
    "std ansi target arch stdlib nostdinc nostdinc++ nostdlibinc nobuiltininc pthread undef static "
    "Wdeprecated Wno-deprecated";

/// What follows -f or -fno-, for the flags that change a predefined macro in GCC or Clang.
constexpr std::string_view features =
    "PIC PIE pic pie abi-version aligned-allocation aligned-new altivec apple-kext "
    "asynchronous-unwind-tables blocks borland-extensions builtin c++-abi cf-protection char8_t "
    "concepts concepts-ts contracts coro-aligned-allocation coroutines coroutines-ts "
    "cx-fortran-rules cx-limited-range cxx-exceptions declspec dwarf-exceptions dwarf2-cfi-asm "
    "enable-matrix exceptions excess-precision experimental-library fast-math finite-math-only "
    "fixed-point fp-contract fp-eval-method fp-model freestanding gnu-keywords gnu-runtime gnu-tm "
    "gnu89-inline gnuc-version handle-exceptions hardened honor-infinities honor-nans hosted "
    "implicit-constexpr inline inline-functions leading-underscore math-errno ms-compatibility "
    "ms-compatibility-version ms-extensions msc-version new-inheriting-ctors new-ttp-matching "
    "next-runtime non-call-exceptions objc-arc objc-exceptions objc-runtime objc-weak openacc "
    "openmp openmp-simd openmp-version pascal-strings range-for-ext-temps reciprocal-math "
    "reflection relaxed-template-template-args ropi rounding-math rtti rtti-data rwpi sanitize "
    "seh-exceptions short-enums short-wchar signaling-nans signed-char signed-zeros "
    "single-precision-constant sized-deallocation sjlj-exceptions stack-protector "
    "stack-protector-all stack-protector-explicit stack-protector-strong threadsafe-statics "
    "trapping-math unsafe-math-optimizations unsigned-char unwind-tables wasm-exceptions "
    "associative-math weak zvector";

/// Likewise, for those that only change which code a compiler accepts.
constexpr std::string_view tolerances =
    "access-control bracket-depth constexpr-depth constexpr-loop-limit constexpr-ops-limit "
    "constexpr-steps delayed-template-parsing dollars-in-identifiers lax-vector-conversions "
    "operator-names permissive plan9-extensions template-depth";

bool lists(std::string_view names, std::string_view name) {
  return llvm::is_contained(split(names, ' '), name);
}

} // namespace

bool isAllowedInQuery(const std::vector<std::string>& words) {
  const auto isPlain = [](char c) { return isWordCharacter(c) || contains("+-=,.:", {&c, 1}); };
  if (!std::ranges::all_of(join(words, ""), isPlain))
    return false;
  llvm::StringRef name = llvm::StringRef(words.front()).split('=').first;
  if (words.size() > 1)
    return isOneOf(name, {"-target", "-arch", "-meabi", "-mthread-model"}) &&
           !words.back().starts_with('-');
  if (name.consume_front("-fno-") || name.consume_front("-f"))
    return lists(features, name) || lists(tolerances, name);
  // Each target has machine flags of its own, far too many to list. These four are none.
  if (name.starts_with("-m"))
    return !isOneOf(name, {"-mllvm", "-mmlir"}) && !name.starts_with("-module") &&
           !name.starts_with("-main-");
  return name.starts_with("-O") ||
         (name.starts_with("-") && lists(languageAndTarget, name.ltrim('-')));
}

} // namespace incmap::inline commands
