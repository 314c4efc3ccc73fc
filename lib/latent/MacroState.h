// MacroState.h - The macros at one point of a unit, for all command lines at once.
//
// Each #define and #undef is kept with the formula under which it is reached. A macro thus has
// several meanings, each under a formula of its own, and the last of them is whatever the command
// line gave it. A condition is expanded once for each combination of the meanings that it uses.
#pragma once

#include "graph/Condition.h"
#include "latent/Formulas.h"

#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>

namespace incmap::inline latent {

/// What is taken to be open, besides the command line.
enum class WalkMode : uint8_t {
  AnyBuild, // Generated headers, missing ones, and all else that another machine could change.
  FlagsOnly // Those stay as they are now.
};

/// The header that a computed include names when `when` holds.
struct ComputedHeader {
  Formula when;
  std::string spelling = {}; // Empty if an open macro decides it.
  std::string macro = {};    // That macro, if a flag sets it to the whole name.
};

class MacroState {
public:
  struct Hooks {
    std::function<void(const std::string&)> onUse; // Of a macro, before it is looked up.
    /// The answer to a call such as `__has_include(<a.h>)`, if that is known.
    std::function<std::optional<bool>(const std::string&)> answer;
  };

  MacroState(Terms& terms, WalkMode mode, Hooks hooks);

  /// The formula under which the current directive is reached.
  const Formula& reached() const { return scopes_.back(); }
  /// Until the matching leave(), `formula` is what reached() gives. It must imply the present one.
  void enter(const Formula& formula) { scopes_.push_back(formula); }
  void leave() { scopes_.pop_back(); }
  /// Whether reached() plainly implies it.
  bool isImplied(const Formula& formula) const;

  /// In C before C23, `true` is 1 only after <stdbool.h>. Call this before any condition.
  void readAsC() { isC_ = true; }
  /// A null definition undefines it. The definition must outlive this.
  void define(const std::string& name, const MacroDefinition* definition);
  /// From here on the macro may be anything, for the reason given.
  void forget(std::string_view name, std::string_view reason);
  /// A header that nobody can read may define any macro. Only if it `overrules` may it also change
  /// those that are defined.
  void passUnseenHeader(bool overrules);
  /// Exchanges the macros for those of a new unit, and back, as on entering and leaving a module.
  struct Macro;
  void swapMacros(llvm::StringMap<Macro>& other) { macros_.swap(other); }

  Formula isDefined(const std::string& name);
  /// As isDefined(), for a header guard, which no command line defines.
  Formula isGuardDefined(const std::string& name);
  /// `place` tells apart the questions whose answer hangs on the file that asks them.
  Formula holds(const Condition& condition, const std::string& place);
  /// As holds(), but right whether or not the current directive is reached.
  Formula holdsEitherWay(const Condition& condition);
  std::vector<ComputedHeader> headersOf(std::string_view operand);

  /// Records that the compiler stops with an error here, if `when` holds.
  void fail(const Formula& when);
  const Formula& fails() const { return fails_; }
  /// A new variable for something that no flag decides.
  MacroVariables unknown(std::string_view description);
  /// Grows with the formulas that it has built. A directive that is passed by would count as one.
  size_t cost() const { return cost_; }

  struct Meaning {
    Formula isDefined; // For an open macro, the variable that says so.
    const MacroDefinition* definition = nullptr;
  };
  using Meanings = std::vector<std::pair<Formula, Meaning>>; // Each with when it applies.
  struct Macro {
    Meanings changes;
    size_t unseenHeaders = 0; // How many had been passed when it was last used.
  };

private:
  class Case;
  using CaseVisitor =
      std::function<void(const Formula&, const std::optional<std::vector<ExpandedToken>>&)>;

  Macro& use(std::string_view name);
  Meanings meaningsOf(const Macro& macro, const Meaning& initial);
  Meaning initialMeaning(const std::string& name);
  Meaning meaningOf(const MacroDefinition* definition) const;
  Meaning openMeaning(std::string_view symbol) const;
  Formula isDefined(const Meanings& meanings) const;
  bool forEachCase(std::string_view text, const CaseVisitor& visit);
  std::optional<Formula> holdsInParts(const Condition& condition, const std::string& place);
  std::optional<Formula> holdsAsWhole(const Condition& condition, const std::string& place,
                                      bool isPart);
  /// `holds` is the condition's formula where each open macro stands for a number.
  Formula withEmptyMacros(Formula holds, const std::vector<ExpandedToken>& tokens,
                          const std::function<PpNumber(const ExpandedToken&)>& valueInCase);
  PpNumber valueOf(const ExpandedToken& token, const std::string& place, const Formula& when);

  Terms& terms_;
  WalkMode mode_;
  Hooks hooks_;
  std::vector<Formula> scopes_;
  llvm::StringMap<Macro> macros_;
  Formula fails_;
  size_t unseenHeaders_ = 0;
  size_t lastOverruling_ = 0; // Its number among those, from 1.
  size_t unknowns_ = 0;
  size_t cost_ = 0;
  bool isC_ = false;
};

} // namespace incmap::inline latent
