#include "doxygen/model/MacroHistory.h"

#include "doxygen/model/Expressions.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline doxygen {

MacroHistory::MacroHistory(const Settings& settings, StringPool& strings)
    : settings_(settings), strings_(strings) {
  for (const std::string_view entry : settings.predefined) {
    const size_t equals = entry.find('=');
    std::string_view head = entry.substr(0, equals);
    const bool permanent = head.ends_with(':');
    head.remove_suffix(permanent ? 1 : 0);
    const std::string_view name = head.substr(0, head.find('('));
    const bool lacksBody = equals == std::string_view::npos;
    // Doxygen trims nothing, so "A = 1" defines a name that no source can spell.
    if (name.empty() || !std::ranges::all_of(name, isWordCharacter) ||
        (lacksBody && name != head && !settings.release().definesMacrosWithoutBody))
      continue;
    const std::string_view body = !lacksBody ? entry.substr(equals + 1) : name == head ? "1" : "0";
    predefined_.push_back({strings.intern(name), strings.intern(fmt::format("{} {}", head, body)),
                           nullptr, permanent});
  }
}

bool MacroHistory::isPredefined(PooledString name) const {
  return std::ranges::any_of(predefined_, [&](const Macro& macro) { return macro.name == name; });
}

bool MacroHistory::isContested(PooledString name) const {
  const Macro* macro = find(name);
  return macro != nullptr && macro->isContested;
}

void MacroHistory::startInput() {
  ++input_;
  recent_.clear();
  earlier_.clear();
  visible_.clear();
  guard_ = {};
  for (const Macro& macro : predefined_) {
    earlier_.try_emplace(macro.name.id(), macro);
    refresh(macro.name);
  }
}

const MacroHistory::Macro* MacroHistory::find(PooledString name) const {
  for (const MacroMap* map : {&recent_, &earlier_})
    if (const auto found = map->find(name.id()); found != map->end())
      return &found->second;
  return nullptr;
}

bool MacroHistory::isDefined(PooledString name) const {
  const Macro* macro = find(name);
  return (macro != nullptr && macro->definition) || (name && name == guard_);
}

PooledString MacroHistory::forClang(PooledString definition) {
  PooledString& known = forClang_[definition.id()];
  if (!known)
    known = strings_.intern(definitionForClang(definition.text(), settings_.release()));
  return known;
}

void MacroHistory::refresh(PooledString name) {
  const Macro* macro = find(name);
  const bool expands = macro != nullptr && macro->definition && macro->expands;
  visible_.set(name, expands ? forClang(macro->definition) : PooledString());
}

void MacroHistory::define(PooledString name, PooledString definition, const SourceFile* in) {
  const Release& release = settings_.release();
  const Macro macro{.name = name,
                    .definition = definition,
                    .origin = in,
                    .expands = !settings_.expandsOnlyPredefined ||
                               !release.limitsExpansionInDirectives ||
                               llvm::is_contained(settings_.expandedAsDefined, name.text())};
  // The first definition stands, unless the release lets another file replace it.
  const bool replaceable = release.redefinesMacros &&
                           !(release.protectsPredefinedMacros && settings_.expandsOnlyPredefined);
  Macro* known = find(name);
  if (known != nullptr && !known->definition) { // Revived in place, so not part of this header.
    *known = macro;
  } else if (known == nullptr && !release.listsEachFileAlone) {
    earlier_[name.id()] = macro;
    firstReads_[in].macros.push_back(macro);
  } else if (known == nullptr || (replaceable && known->origin != in)) {
    recent_[name.id()] = macro;
  }
  refresh(name);
}

void MacroHistory::undefine(PooledString name) {
  if (Macro* known = find(name); known != nullptr && !known->permanent) {
    known->definition = {};
    refresh(name);
  }
}

bool MacroHistory::wasRead(const SourceFile* header) const {
  const auto read = firstReads_.find(header);
  return read != firstReads_.end() && read->second.done;
}

void MacroHistory::noteInclude(const SourceFile* includer, const SourceFile* header) {
  firstReads_.try_emplace(header);
  std::vector<const SourceFile*>& includes = firstReads_[includer].includes;
  const auto place = std::ranges::lower_bound(includes, header->path, {}, &SourceFile::path);
  if (place == includes.end() || *place != header)
    includes.insert(place, header);
}

// Since 1.8.19 nothing replaces a macro that is already known.
void MacroHistory::recallMacro(Macro macro, unsigned start, unsigned ownStart) {
  macro.recalledAt = recalls_;
  const auto [at, isNew] = earlier_.try_emplace(macro.name.id(), macro);
  Macro& known = at->second;
  if (isNew || !settings_.release().listsEachFileAlone) {
    known = macro;
    refresh(macro.name);
  } else if (start < known.recalledAt && known.recalledAt <= ownStart) { // From a sibling.
    known.isContested |=
        settings_.release().recallsInHashOrder && known.definition != macro.definition;
  }
}

// A header's own includes come first.
void MacroHistory::recall(const SourceFile* header) {
  struct Visit {
    FirstRead* read = nullptr;
    unsigned start = 0;
    size_t next = 0;
  };
  const unsigned start = recalls_;
  std::vector<Visit> open;
  const auto visit = [&](const SourceFile* file) {
    FirstRead& read = firstReads_.find(file)->second;
    if (read.recalledIn != input_) {
      read.recalledIn = input_;
      open.push_back({&read, recalls_});
    }
  };
  std::vector<FirstRead*> unfinished;
  for (visit(header); !open.empty();) {
    FirstRead& read = *open.back().read;
    if (const size_t next = open.back().next++; next < read.includes.size()) {
      visit(read.includes[next]);
      continue;
    }
    ++recalls_;
    for (const Macro& macro : read.macros)
      recallMacro(macro, start, open.back().start);
    if (!read.done)
      unfinished.push_back(&read);
    open.pop_back();
  }
  for (FirstRead* read : unfinished) // These may have more to give later in this input.
    read->recalledIn = 0;
}

void MacroHistory::endHeader(const SourceFile* header) {
  // This takes in what the includer defined just before the include, as Doxygen does.
  FirstRead& read = firstReads_[header];
  for (const auto& [id, macro] : recent_) {
    if (!read.done)
      read.macros.push_back(macro);
    earlier_[id] = macro;
  }
  read.done = true;
  recent_.clear();
}

} // namespace incmap::inline doxygen
