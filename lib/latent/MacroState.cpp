#include "latent/MacroState.h"

#include "support/Text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline latent {
namespace {

using Role = ExpandedToken::Role;

constexpr size_t costOfExpansion = 50;
constexpr size_t costOfMeaning = 20;

/// Whether the tokens would group otherwise between two && or ||, as `1 || 0` does.
bool wouldRegroup(const std::vector<ExpandedToken>& tokens) {
  int depth = 0;
  for (const ExpandedToken& token : tokens) {
    depth += (token.text == "(" ? 1 : 0) - (token.text == ")" ? 1 : 0);
    if (depth < 0 || (depth == 0 && isOneOf(token.text, {"||", "?", ":"})))
      return true;
  }
  return depth != 0;
}

bool changesByItself(std::string_view name) {
  return isOneOf(name, {"__LINE__", "__COUNTER__", "__INCLUDE_LEVEL__", "__FILE__"});
}

} // namespace

/// One combination of meanings. next() goes through all those that matter.
class MacroState::Case final : public MacroCase {
public:
  explicit Case(MacroState& state) : state_(state), when_(state.terms_.truth(true)) {}

  MacroMeaning meaningOf(const std::string& name) override {
    if (const auto known = meanings_.find(name); known != meanings_.end())
      return known->second;
    const Meanings all = state_.meaningsOf(state_.use(name), state_.initialMeaning(name));
    const auto& [when, meaning] = all[choices_.choose(all.size())];
    when_ = both(when_, when);
    return meanings_[name] = {meaning.definition, meaning.isDefined.isVariable()
                                                      ? std::string(meaning.isDefined.symbol())
                                                      : ""};
  }

  std::string textOf(const ExpandedToken& open) override {
    if (const auto known = texts_.find(open.symbol); known != texts_.end())
      return known->second;
    const MacroVariables macro(state_.terms_, open.symbol);
    const Formula isOne =
        both(equals(macro.bits, 1), negation(either(macro.isUnsigned, macro.takesArguments)));
    const std::array<std::pair<Formula, std::string>, 3> all{
        {{negation(macro.isDefined), open.text},
         {both(macro.isDefined, isOne), "1"},
         {both(macro.isDefined, negation(isOne)), ""}}};
    const auto& [when, text] = all[choices_.choose(all.size())];
    when_ = both(when_, when);
    return texts_[open.symbol] = text;
  }

  const Formula& when() const { return when_; }

  bool next() {
    meanings_.clear();
    texts_.clear();
    when_ = state_.terms_.truth(true);
    return choices_.next();
  }

private:
  MacroState& state_;
  Formula when_;
  Choices choices_;
  std::map<std::string, MacroMeaning> meanings_;
  std::map<std::string, std::string> texts_;
};

MacroState::MacroState(Terms& terms, WalkMode mode, Hooks hooks)
    : terms_(terms), mode_(mode), hooks_(std::move(hooks)), scopes_{terms.truth(true)},
      fails_(terms.truth(false)) {}

bool MacroState::isImplied(const Formula& formula) const {
  return llvm::is_contained(scopes_, formula);
}

void MacroState::define(const std::string& name, const MacroDefinition* definition) {
  use(name).changes.emplace_back(reached(), meaningOf(definition));
}

void MacroState::forget(std::string_view name, std::string_view reason) {
  // It may also keep what it had, which can be more than a number.
  const std::string description = fmt::format("{} as {} leaves it", name, reason);
  const Formula changes = both(reached(), unknown(description).isDefined);
  use(name).changes.emplace_back(changes, Meaning{unknown(description).isDefined});
}

void MacroState::passUnseenHeader(bool overrules) {
  if (mode_ == WalkMode::FlagsOnly)
    return;
  ++unseenHeaders_;
  lastOverruling_ = overrules ? unseenHeaders_ : lastOverruling_;
}

/// Catches up with the unseen headers. Before a macro's first use they add nothing to what the
/// command line can do.
MacroState::Macro& MacroState::use(std::string_view name) {
  const auto [entry, isNew] = macros_.try_emplace(name);
  Macro& macro = entry->second;
  const size_t passed = std::exchange(macro.unseenHeaders, unseenHeaders_);
  if (isNew || passed == unseenHeaders_ || isReservedMacro(name))
    return macro;
  const std::string description = fmt::format("{} as a missing header leaves it", name);
  Formula changes = unknown(description).isDefined;
  if (lastOverruling_ <= passed) {
    // What holds only in the present scope must not decide for the rest of the unit.
    std::vector<Formula> scopes = std::exchange(scopes_, {scopes_.front()});
    changes = both(changes, negation(isDefined(meaningsOf(macro, openMeaning(name)))));
    scopes_ = std::move(scopes);
  }
  if (!changes.isFalse())
    macro.changes.emplace_back(changes, Meaning{unknown(description).isDefined});
  return macro;
}

MacroState::Meaning MacroState::meaningOf(const MacroDefinition* definition) const {
  return {terms_.truth(definition != nullptr), definition};
}

MacroState::Meaning MacroState::openMeaning(std::string_view symbol) const {
  return {MacroVariables(terms_, symbol).isDefined};
}

MacroState::Meaning MacroState::initialMeaning(const std::string& name) {
  hooks_.onUse(name);
  static const MacroDefinition zero = parseDefinition("true 0");
  if (name == "true" && isC_)
    return mode_ == WalkMode::FlagsOnly ? meaningOf(&zero)
                                        : openMeaning(unknownSymbol("true, which is 0 before C23"));
  if (isOneOf(name, {"true", "false"}))
    return meaningOf(nullptr);
  if (changesByItself(name))
    return {unknown(name).isDefined};
  return isCompilerQuery(name) ? openMeaning(unknownSymbol(name)) : openMeaning(name);
}

/// Where reached() holds, exactly one of the formulas does.
MacroState::Meanings MacroState::meaningsOf(const Macro& macro, const Meaning& initial) {
  Meanings meanings;
  llvm::SmallDenseMap<const MacroDefinition*, size_t> places; // No open meaning comes twice.
  const auto add = [&](const Formula& when, const Meaning& meaning) {
    const size_t place =
        meaning.isDefined.isVariable()
            ? meanings.size()
            : places.try_emplace(meaning.definition, meanings.size()).first->second;
    if (place < meanings.size())
      meanings[place].first = either(meanings[place].first, when);
    else
      meanings.emplace_back(when, meaning);
  };
  Formula noneLater = terms_.truth(true);
  for (const auto& [when, meaning] : llvm::reverse(macro.changes)) {
    cost_ += costOfMeaning;
    if (isImplied(when)) {
      add(noneLater, meaning);
      return meanings;
    }
    add(both(noneLater, when), meaning);
    noneLater = both(noneLater, negation(when));
  }
  add(noneLater, initial);
  return meanings;
}

Formula MacroState::isDefined(const Meanings& meanings) const {
  const auto hasText = [](const auto& each) { return each.second.definition != nullptr; };
  if (std::ranges::all_of(meanings, hasText))
    return terms_.truth(true);
  Formula defined = terms_.truth(false);
  for (const auto& [when, meaning] : meanings)
    defined = either(defined, both(when, meaning.isDefined));
  return defined;
}

Formula MacroState::isDefined(const std::string& name) {
  // Every compiler of today has these.
  if (mode_ == WalkMode::FlagsOnly &&
      (changesByItself(name) ||
       isOneOf(name, {"__has_include", "__has_include_next", "__has_attribute", "__has_builtin"})))
    return terms_.truth(true);
  const Meaning initial = initialMeaning(name);
  return isDefined(meaningsOf(use(name), initial));
}

Formula MacroState::isGuardDefined(const std::string& name) {
  Macro& macro = macros_[name];
  macro.unseenHeaders = unseenHeaders_;
  return isDefined(meaningsOf(macro, meaningOf(nullptr)));
}

/// Returns false, without having visited all, if there are too many.
bool MacroState::forEachCase(std::string_view text, const CaseVisitor& visit) {
  Case current(*this);
  for (size_t cases = 0; cases < mostMacroCases; ++cases) {
    cost_ += costOfExpansion;
    const std::optional<std::vector<ExpandedToken>> tokens = expandMacros(text, current);
    visit(current.when(), tokens);
    if (!current.next())
      return true;
  }
  return false;
}

Formula MacroState::holds(const Condition& condition, const std::string& place) {
  std::optional<Formula> formula = holdsInParts(condition, place);
  if (!formula)
    formula = holdsAsWhole(condition, place, /*isPart=*/false);
  return formula ? *formula : unknown("#if " + condition.text()).isDefined;
}

Formula MacroState::holdsEitherWay(const Condition& condition) {
  std::vector<Formula> scopes = std::exchange(scopes_, {scopes_.front()});
  const Formula formula = holds(condition, "");
  scopes_ = std::move(scopes);
  return formula;
}

/// The cases of the parts add up, where those of the whole would multiply.
std::optional<Formula> MacroState::holdsInParts(const Condition& condition,
                                                const std::string& place) {
  using Kind = Condition::Kind;
  if (condition.kind() == Kind::Defined)
    return isDefined(condition.name());
  const std::span<const Condition> operands = condition.operands();
  if (condition.kind() == Kind::Not &&
      (operands.front().kind() == Kind::Defined || operands.front().text().starts_with('('))) {
    const std::optional<Formula> operand = holdsInParts(operands.front(), place);
    return operand ? std::optional(negation(*operand)) : std::nullopt;
  }
  if (condition.kind() != Kind::All && condition.kind() != Kind::Any)
    return holdsAsWhole(condition, place, /*isPart=*/true);
  const bool isAll = condition.kind() == Kind::All;
  Formula whole = terms_.truth(isAll);
  for (const Condition& operand : operands) {
    if (isAll ? whole.isFalse() : whole.isTrue())
      break;
    enter(
        both(reached(), isAll ? whole : negation(whole))); // Errors count only if it is evaluated.
    const std::optional<Formula> part = holdsInParts(operand, place);
    leave();
    if (!part)
      return std::nullopt;
    whole = isAll ? both(whole, *part) : either(whole, *part);
  }
  return whole;
}

/// Empty if a part cannot be taken by itself, or if there are too many cases.
std::optional<Formula> MacroState::holdsAsWhole(const Condition& condition,
                                                const std::string& place, bool isPart) {
  Formula whole = terms_.truth(false);
  Formula isFaulty = terms_.truth(false);
  bool regroups = false;
  const bool sawAll = forEachCase(condition.text(), [&](const Formula& when, const auto& tokens) {
    regroups |= isPart && tokens && wouldRegroup(*tokens);
    const auto valueInCase = [&](const ExpandedToken& token) {
      return valueOf(token, place, when);
    };
    const bool isGarbled =
        !tokens || std::ranges::count(*tokens, Role::Garbled, &ExpandedToken::role) > 0;
    const std::optional<ConditionFormula> formula =
        isGarbled ? std::nullopt : formulaOf(*tokens, terms_, valueInCase);
    whole = either(whole, both(when, formula ? withEmptyMacros(formula->holds, *tokens, valueInCase)
                                             : unknown("#if " + condition.text()).isDefined));
    if (formula || mode_ == WalkMode::FlagsOnly)
      isFaulty = either(isFaulty, formula ? both(when, formula->isFaulty) : when);
  });
  if (!sawAll || regroups)
    return std::nullopt;
  fail(isFaulty);
  return whole;
}

// Where a macro is defined as nothing, the condition is an error unless a sign follows the macro.
Formula
MacroState::withEmptyMacros(Formula holds, const std::vector<ExpandedToken>& tokens,
                            const std::function<PpNumber(const ExpandedToken&)>& valueInCase) {
  std::set<std::string> tried;
  for (size_t at = 0; mode_ == WalkMode::AnyBuild && at + 1 < tokens.size(); ++at) {
    const ExpandedToken& open = tokens[at];
    if (open.role != Role::Open || !isOneOf(tokens[at + 1].text, {"+", "-"}) ||
        !tried.insert(open.symbol).second)
      continue;
    std::vector<ExpandedToken> rest = tokens;
    std::erase_if(rest, [&](const ExpandedToken& each) {
      return each.role == Role::Open && each.symbol == open.symbol;
    });
    const MacroVariables macro(terms_, open.symbol);
    const MacroVariables nothing(
        terms_, unknownSymbol(open.text + " being defined as nothing", open.symbol));
    const Formula isEmpty = both(both(nothing.isDefined, macro.isDefined), equals(macro.bits, 0));
    if (const std::optional<ConditionFormula> without = formulaOf(rest, terms_, valueInCase))
      holds = either(both(isEmpty, without->holds), both(negation(isEmpty), holds));
  }
  return holds;
}

PpNumber MacroState::valueOf(const ExpandedToken& token, const std::string& place,
                             const Formula& when) {
  if (token.role == Role::Defined)
    return PpNumber::of(isDefined(token.text));
  const MacroVariables macro(terms_, token.symbol);
  if (token.role == Role::Open)
    return PpNumber::of(macro);
  if (mode_ == WalkMode::FlagsOnly && descriptionOf(token.symbol).empty()) {
    // As -D'NAME(...)=1' has it.
    fail(both(when, negation(both(macro.isDefined, macro.takesArguments))));
    return {macro.bits, macro.isUnsigned, negation(equals(macro.bits, 0))};
  }
  if (const std::optional<bool> answer =
          mode_ == WalkMode::FlagsOnly ? hooks_.answer(token.text) : std::nullopt)
    return PpNumber::of(terms_.truth(*answer));
  // Two calls agree only if their arguments do, and a name there may have changed its meaning.
  std::string key = token.symbol;
  if (token.text.starts_with("__has_include") && !token.text.starts_with("__has_include(<"))
    key += place;
  for (const PpToken& word : tokensOf(token.text))
    if (const auto used = macros_.find(word.text); used != macros_.end())
      key += fmt::format(" {}", used->second.changes.size());
  return PpNumber::of(MacroVariables(terms_, unknownSymbol(token.text, key)));
}

std::vector<ComputedHeader> MacroState::headersOf(std::string_view operand) {
  std::vector<ComputedHeader> headers;
  const bool sawAll = forEachCase(operand, [&](const Formula& when, const auto& tokens) {
    ComputedHeader& header = headers.emplace_back(ComputedHeader{when});
    if (!tokens || tokens->empty())
      return;
    const ExpandedToken& first = tokens->front();
    if (first.role == Role::Open) {
      header.when = both(when, MacroVariables(terms_, first.symbol).isDefined);
      header.macro = descriptionOf(first.symbol).empty() ? first.symbol : "";
    } else if (const std::string text = spellingOf(*tokens);
               isHeaderName(text) &&
               std::ranges::count(*tokens, Role::Garbled, &ExpandedToken::role) == 0) {
      header.spelling = text.substr(1, text.size() - 2);
    }
  });
  return sawAll ? headers : std::vector<ComputedHeader>{{terms_.truth(true)}};
}

void MacroState::fail(const Formula& when) {
  fails_ = either(fails_, both(reached(), when));
}

MacroVariables MacroState::unknown(std::string_view description) {
  return {terms_, unknownSymbol(description, std::to_string(++unknowns_))};
}

} // namespace incmap::inline latent
