#include "doxygen/model/MacroHistory.h"

#include "support/Text.h"

#include <algorithm>

namespace incmap {

MacroHistory::MacroHistory(const Settings& settings, StringPool& strings)
    : settings_(settings), strings_(strings) {
  for (const std::string_view entry : settings.predefined) {
    const size_t equals = entry.find('=');
    std::string_view head = entry.substr(0, equals);
    const bool permanent = head.ends_with(':');
    head.remove_suffix(permanent ? 1 : 0);
    const std::string_view body = equals == std::string_view::npos ? "1" : entry.substr(equals + 1);
    if (const PooledString name = strings.intern(trimmed(head.substr(0, head.find('(')))))
      predefined_.push_back(
          {name, strings.intern(std::string(head).append(" ").append(body)), nullptr, permanent});
  }
}

bool MacroHistory::isPredefined(PooledString name) const {
  return std::ranges::any_of(predefined_, [&](const Macro& macro) { return macro.name == name; });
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

MacroHistory::Macro* MacroHistory::find(PooledString name) {
  for (MacroMap* map : {&recent_, &earlier_})
    if (const auto found = map->find(name.id()); found != map->end())
      return &found->second;
  return nullptr;
}

void MacroHistory::refresh(PooledString name) {
  const Macro* macro = find(name);
  PooledString definition = macro != nullptr ? macro->definition : PooledString();
  if (!definition && name == guard_)
    definition = strings_.intern(name.str() + " 0");
  visible_.set(name, definition);
}

void MacroHistory::define(PooledString name, PooledString definition, const SourceFile* in) {
  // The first definition stands, unless the release lets another file replace it.
  const bool replaceable =
      settings_.release().redefinesMacros &&
      !(settings_.release().protectsPredefinedMacros && settings_.expandsOnlyPredefined);
  Macro* known = find(name);
  if (known != nullptr && !known->definition) { // Revived in place, so not part of this header.
    *known = {name, definition, in};
    refresh(name);
  } else if (known == nullptr || (replaceable && known->origin != in)) {
    recent_[name.id()] = {name, definition, in};
    refresh(name);
  }
}

void MacroHistory::undefine(PooledString name) {
  if (Macro* known = find(name); known != nullptr && !known->permanent) {
    known->definition = {};
    refresh(name);
  }
}

void MacroHistory::hideGuard(PooledString name) {
  if (const PooledString previous = std::exchange(guard_, name))
    refresh(previous);
  refresh(name);
}

bool MacroHistory::wasRead(const SourceFile* header) const {
  const auto read = firstReads_.find(header);
  return read != firstReads_.end() && read->second.done;
}

void MacroHistory::noteInclude(const SourceFile* includer, const SourceFile* header) {
  firstReads_.try_emplace(header);
  firstReads_[includer].includes.insert(header);
}

// A header's own includes come first, and nothing replaces a macro that is already known.
void MacroHistory::recall(const SourceFile* header) {
  std::vector<std::pair<FirstRead*, size_t>> open;
  const auto visit = [&](const SourceFile* file) {
    FirstRead& read = firstReads_.find(file)->second;
    if (read.recalledIn != input_) {
      read.recalledIn = input_;
      open.emplace_back(&read, 0);
    }
  };
  std::vector<FirstRead*> unfinished;
  for (visit(header); !open.empty();) {
    FirstRead& read = *open.back().first;
    if (const size_t next = open.back().second++; next < read.includes.size()) {
      visit(read.includes[next]);
      continue;
    }
    for (const Macro& macro : read.macros)
      if (earlier_.try_emplace(macro.name.id(), macro).second)
        refresh(macro.name);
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

} // namespace incmap
