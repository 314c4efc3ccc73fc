#include "doxygen/MacroMemory.h"

#include "support/Text.h"

#include <algorithm>

namespace incmap {

MacroMemory::MacroMemory(const Settings& settings, SymbolTable& symbols)
    : settings_(settings), symbols_(symbols) {
  for (const std::string_view entry : settings.predefined) {
    const size_t equals = entry.find('=');
    std::string_view head = entry.substr(0, equals);
    const bool permanent = head.ends_with(':');
    head.remove_suffix(permanent ? 1 : 0);
    const std::string_view body = equals == std::string_view::npos ? "1" : entry.substr(equals + 1);
    if (const Symbol name = symbols.intern(trimmed(head.substr(0, head.find('(')))))
      predefined_.push_back(
          {name, symbols.intern(std::string(head).append(" ").append(body)), nullptr, permanent});
  }
}

bool MacroMemory::isPredefined(Symbol name) const {
  return std::ranges::any_of(predefined_, [&](const Macro& macro) { return macro.name == name; });
}

void MacroMemory::startInput() {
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

MacroMemory::Macro* MacroMemory::find(Symbol name) {
  for (MacroMap* map : {&recent_, &earlier_})
    if (const auto found = map->find(name.id()); found != map->end())
      return &found->second;
  return nullptr;
}

void MacroMemory::refresh(Symbol name) {
  const Macro* macro = find(name);
  Symbol definition = macro != nullptr ? macro->definition : Symbol();
  if (!definition && name == guard_)
    definition = symbols_.intern(name.str() + " 0");
  visible_.set(name, definition);
}

void MacroMemory::define(Symbol name, Symbol definition, const SourceFile* in) {
  // The first definition stands, except that since 1.13 another file may replace it.
  const bool replaceable = settings_.version().atLeast(13, 0) &&
                           !(settings_.version().atLeast(14, 0) && settings_.expandsOnlyPredefined);
  Macro* known = find(name);
  if (known != nullptr && !known->definition) { // Revived in place, so not part of this header.
    *known = {name, definition, in};
    refresh(name);
  } else if (known == nullptr || (replaceable && known->origin != in)) {
    recent_[name.id()] = {name, definition, in};
    refresh(name);
  }
}

void MacroMemory::undefine(Symbol name) {
  if (Macro* known = find(name); known != nullptr && !known->permanent) {
    known->definition = {};
    refresh(name);
  }
}

void MacroMemory::hideGuard(Symbol name) {
  if (const Symbol previous = std::exchange(guard_, name))
    refresh(previous);
  refresh(name);
}

bool MacroMemory::wasRead(const SourceFile* header) const {
  const auto reading = readings_.find(header);
  return reading != readings_.end() && reading->second.done;
}

void MacroMemory::noteInclude(const SourceFile* includer, const SourceFile* header) {
  readings_.try_emplace(header);
  readings_[includer].includes.insert(header);
}

// A header's own includes come first, and nothing replaces a macro that is already known.
void MacroMemory::recall(const SourceFile* header) {
  std::vector<std::pair<Reading*, size_t>> open;
  const auto visit = [&](const SourceFile* file) {
    Reading& reading = readings_.find(file)->second;
    if (reading.recalledIn != input_) {
      reading.recalledIn = input_;
      open.emplace_back(&reading, 0);
    }
  };
  std::vector<Reading*> unfinished;
  for (visit(header); !open.empty();) {
    Reading& reading = *open.back().first;
    if (const size_t next = open.back().second++; next < reading.includes.size()) {
      visit(reading.includes[next]);
      continue;
    }
    for (const Macro& macro : reading.macros)
      if (earlier_.try_emplace(macro.name.id(), macro).second)
        refresh(macro.name);
    if (!reading.done)
      unfinished.push_back(&reading);
    open.pop_back();
  }
  for (Reading* reading : unfinished) // These may have more to give later in this input.
    reading->recalledIn = 0;
}

void MacroMemory::endHeader(const SourceFile* header) {
  // This takes in what the includer defined just before the include, as Doxygen does.
  Reading& reading = readings_[header];
  for (const auto& [id, macro] : recent_) {
    if (!reading.done)
      reading.macros.push_back(macro);
    earlier_[id] = macro;
  }
  reading.done = true;
  recent_.clear();
}

} // namespace incmap
