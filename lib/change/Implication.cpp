#include "change/Implication.h"

#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <map>

namespace incmap {
namespace {

using Kind = Condition::Kind;
using Leaves = std::map<std::string, size_t>; // The bit that stands for each.

void addLeaves(const Condition& condition, Leaves& leaves) {
  if (condition.operands().empty())
    leaves.try_emplace(normalForm(condition), leaves.size());
  if (condition.kind() == Kind::Macro)
    leaves.try_emplace("defined(" + condition.name() + ")", leaves.size());
  for (const Condition& operand : condition.operands())
    addLeaves(operand, leaves);
}

bool holds(const Condition& condition, const Leaves& leaves, unsigned values) {
  const auto isSet = [&](const std::string& leaf) {
    return ((values >> leaves.at(leaf)) & 1U) != 0;
  };
  const auto operandHolds = [&](const Condition& operand) {
    return holds(operand, leaves, values);
  };
  switch (condition.kind()) {
  case Kind::True:
    return true;
  case Kind::False:
    return false;
  case Kind::Macro:
    return isSet(condition.name()) && isSet("defined(" + condition.name() + ")");
  case Kind::Not:
    return !operandHolds(condition.operands().front());
  case Kind::All:
    return std::ranges::all_of(condition.operands(), operandHolds);
  case Kind::Any:
    return std::ranges::any_of(condition.operands(), operandHolds);
  default:
    return isSet(normalForm(condition));
  }
}

} // namespace

std::string normalForm(const Condition& condition) {
  if (condition.kind() == Kind::Defined)
    return "defined(" + condition.name() + ")";
  if (condition.kind() == Kind::Macro)
    return condition.name();
  std::vector<std::string> operands;
  std::ranges::transform(condition.operands(), std::back_inserter(operands), normalForm);
  if (!operands.empty())
    return fmt::format("{}({})", condition.kind() == Kind::Not ? "!" : "",
                       join(operands, condition.kind() == Kind::All ? "&&" : "||"));
  std::string text = condition.text();
  std::erase_if(text, [](char c) { return llvm::isSpace(c); });
  while (text.starts_with('(') && text.find(')') == text.size() - 1)
    text = text.substr(1, text.size() - 2);
  return text;
}

bool implies(const Condition& premise, const Condition& conclusion) {
  constexpr size_t mostLeaves = 12;
  Leaves leaves;
  addLeaves(premise, leaves);
  addLeaves(conclusion, leaves);
  if (leaves.size() > mostLeaves)
    return false;
  for (unsigned values = 0; values < 1U << leaves.size(); ++values)
    if (holds(premise, leaves, values) && !holds(conclusion, leaves, values))
      return false;
  return true;
}

} // namespace incmap
