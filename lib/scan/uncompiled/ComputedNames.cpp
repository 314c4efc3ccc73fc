#include "scan/uncompiled/ComputedNames.h"

#include "source/Expansion.h"

#include <map>

namespace incmap::inline scan {
namespace {

class Combination final : public MacroCase {
public:
  explicit Combination(const Definitions& definitions) : definitions_(definitions) {}

  MacroMeaning meaningOf(const std::string& name) override {
    const auto all = definitions_.find(name);
    if (all == definitions_.end())
      return {};
    const auto [chosen, isNew] = chosen_.try_emplace(name);
    if (isNew)
      chosen->second = parseDefinition(all->second[choices_.choose(all->second.size())]);
    return {&chosen->second};
  }

  std::string textOf(const ExpandedToken& open) override { return open.text; }

  bool next() {
    chosen_.clear();
    return choices_.next();
  }

private:
  const Definitions& definitions_;
  Choices choices_;
  std::map<std::string, MacroDefinition> chosen_;
};

} // namespace

void addDefinitions(const LexedFile& file, Definitions& definitions) {
  for (const Directive& define : file.directives)
    if (define.kind == DirectiveKind::Define)
      definitions[define.name.text()].push_back(define.text.text());
}

std::set<std::string> headerNamesOf(std::string_view operand, const Definitions& definitions) {
  std::set<std::string> names;
  Combination macros(definitions);
  for (size_t cases = 0; cases < mostMacroCases && (cases == 0 || macros.next()); ++cases)
    if (const auto tokens = expandMacros(operand, macros))
      if (std::string text = spellingOf(*tokens); isHeaderName(text))
        names.insert(std::move(text));
  return names;
}

} // namespace incmap::inline scan
