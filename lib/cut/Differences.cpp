#include "cut/Differences.h"

#include "support/Collections.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline cut {
namespace {

using Kind = Reference::Kind;

bool agree(const Symbol& a, const Symbol& b) {
  const auto fit = [](uint64_t x, uint64_t y) { return x == 0 || y == 0 || x == y; };
  return fit(a.content, b.content) && fit(a.linking, b.linking);
}

uint64_t keyOf(const Reference& reference, const UnitMeaning& facts) {
  return mixHash(mixHash(reference.place.file->id, reference.place.line),
                 facts.symbols[reference.symbol].id);
}

class Comparer {
public:
  Comparer(const UnitMeaning& before, const UnitMeaning& after) : before_(before), after_(after) {}

  Differences run(bool hasObject) && {
    compareComplaints();
    compareReferences();
    compareDependentUses();
    compareTokens();
    if (after_.firstError() == nullptr) {
      compareSymbols();
      if (hasObject)
        compareEmissions();
    }
    return std::move(found_);
  }

private:
  void note(Place place, std::string_view name, std::string what) {
    if (!found_.first)
      found_.first = {place, std::string(name), std::move(what)};
  }

  void note(const Symbol& symbol, const UnitMeaning& facts, std::string_view format) {
    const Place place =
        symbol.definition.file != nullptr ? symbol.definition : symbol.declarations.front();
    if (!found_.first)
      found_.first = {facts.watchedPlace(place), symbol.name.str(),
                      fmt::format(fmt::runtime(format), symbol.name.text()), !symbol.isWritten};
  }

  void compareComplaints() {
    for (const Complaint& complaint : after_.complaints) {
      const auto isSame = [&](const Complaint& old) {
        return old.id == complaint.id && old.places.front() == complaint.places.front();
      };
      // A header that the unit did not read before has its warnings to answer for too.
      if (!complaint.isError && std::ranges::any_of(before_.complaints, isSame))
        continue;
      found_.complaints.push_back(&complaint);
      note(complaint.places.back(), complaint.subject, complaint.message);
    }
  }

  void compareReferences() {
    llvm::DenseSet<uint64_t> resolved;
    for (const Reference& reference : after_.references)
      if (reference.kind != Kind::Implied && reference.kind != Kind::Dependent)
        resolved.insert(keyOf(reference, after_) >> 1); // Clear of the table's reserved keys.
    for (const Reference& reference : before_.references) {
      if (reference.kind == Kind::Implied || reference.kind == Kind::Dependent ||
          !survives(reference, after_) || resolved.contains(keyOf(reference, before_) >> 1))
        continue;
      found_.unresolved.push_back(&reference);
      const std::string_view name = before_.symbols[reference.symbol].name.text();
      if (reference.kind == Kind::Name || reference.kind == Kind::Condition)
        note(reference.place, name, fmt::format("{} comes to mean something else", name));
    }
  }

  /// A library has overloads of `swap` for all its types, so there any of that name will do.
  void compareDependentUses() {
    const auto useOf = [](const Reference& reference, const UnitMeaning& facts) {
      const Symbol& symbol = facts.symbols[reference.symbol];
      const bool isWatched = facts.isWatched(symbol.declarations.front().file);
      return std::pair(reference.place.key(), isWatched ? symbol.id : symbol.name.id());
    };
    std::map<std::pair<Place::Key, uint64_t>, bool> isDefined;
    for (const Reference& reference : after_.references)
      if (reference.kind == Kind::Dependent)
        isDefined[useOf(reference, after_)] |=
            after_.symbols[reference.symbol].definition.file != nullptr;
    for (const Reference& reference : before_.references) {
      if (reference.kind != Kind::Dependent || !survives(reference, after_))
        continue;
      const Symbol& symbol = before_.symbols[reference.symbol];
      if (const auto now = isDefined.find(useOf(reference, before_));
          now != isDefined.end() && (now->second || symbol.definition.file == nullptr))
        continue;
      found_.unresolved.push_back(&reference);
      note(reference.place, symbol.name.text(),
           fmt::format("a template may need {} once it is instantiated", symbol.name.text()));
    }
  }

  void compareTokens() {
    static const TokenLines none;
    for (const auto& [file, now] : after_.files) {
      if (!before_.isWatched(file) || !now.isWatched)
        continue;
      const std::vector<TokenLines>& readings = before_.find(file)->readings;
      const auto strange = std::ranges::find_if(now.readings, [&](const TokenLines& each) {
        return !llvm::is_contained(readings, each);
      });
      if (strange == now.readings.end() && now.readings.empty() == readings.empty())
        continue;
      const TokenLines& was = readings.empty() ? none : readings.front();
      const TokenLines& is = strange == now.readings.end() ? none : *strange;
      const auto [a, b] = std::ranges::mismatch(was, is);
      const Place place{file, std::min(a != was.end() ? a->first : UINT_MAX,
                                       b != is.end() ? b->first : UINT_MAX)};
      // The likely cause is a macro that a lost header used to undefine.
      const Reference* macro = newMacroBefore(place);
      note(macro != nullptr ? macro->place : place,
           macro != nullptr ? after_.symbols[macro->symbol].name.text() : "",
           "it is preprocessed to other code");
    }
  }

  const Reference* newMacroBefore(Place place) const {
    llvm::DenseSet<uint64_t> known;
    for (const Reference& reference : before_.references)
      if (reference.place.file == place.file)
        known.insert(keyOf(reference, before_) >> 1);
    for (const Reference& reference : after_.references)
      if ((reference.kind == Kind::Macro || reference.kind == Kind::Condition) &&
          reference.place.file == place.file && reference.place.line <= place.line &&
          !known.contains(keyOf(reference, after_) >> 1))
        return &reference;
    return nullptr;
  }

  void compareSymbols() {
    std::vector<std::pair<uint64_t, uint32_t>> byId;
    byId.reserve(before_.symbols.size());
    for (const Symbol& symbol : before_.symbols)
      byId.emplace_back(symbol.id, static_cast<uint32_t>(byId.size()));
    std::ranges::sort(byId);
    for (const Symbol& now : after_.symbols) {
      const auto same =
          std::ranges::equal_range(byId, now.id, {}, &decltype(byId)::value_type::first);
      if (same.empty() && now.isWritten && before_.files.count(now.declarations.front().file) != 0)
        note(now, after_, "{} is declared differently");
      // A symbol that the unit only names has no hashes, and must not vouch for its namesake.
      bool differs = false;
      bool matches = false;
      for (const auto& [id, index] : same) {
        const Symbol& old = before_.symbols[index];
        differs |= !agree(old, now);
        matches |= agree(old, now) && (old.content != 0 || old.linking != 0);
      }
      if (!differs || matches)
        continue;
      for (const auto& [id, index] : same)
        found_.changed.insert(index);
      note(now, after_, "the code of {} changes");
    }
  }

  bool isStillDeclared(const Symbol& symbol) const {
    return std::ranges::any_of(symbol.declarations,
                               [&](Place each) { return after_.hasCodeAt(each); });
  }

  void compareEmissions() {
    const auto idsOf = [](const UnitMeaning& facts, bool onlyOrdered) {
      std::vector<uint64_t> ids;
      for (const Emission& emission : facts.emissions)
        if (emission.runsInOrder || !onlyOrdered)
          ids.push_back(facts.symbols[emission.symbol].id);
      if (!onlyOrdered)
        std::ranges::sort(ids);
      return ids;
    };
    const std::vector<uint64_t> were = idsOf(before_, false);
    const std::vector<uint64_t> are = idsOf(after_, false);
    for (const Emission& emission : before_.emissions) {
      const Symbol& symbol = before_.symbols[emission.symbol];
      if (std::ranges::binary_search(are, symbol.id) ||
          (emission.servesOnlyItsClass && !isStillDeclared(symbol)))
        continue;
      found_.notEmitted.push_back(emission.symbol);
      note(symbol, before_, "the definition of {} is lost");
    }
    for (const uint32_t index : before_.idleObjects)
      if (const Symbol& object = before_.symbols[index];
          std::ranges::none_of(after_.idleObjects, [&](uint32_t other) {
            return after_.symbols[other].id == object.id;
          }))
        found_.idleObjectsLost.push_back(object.name.str());
    const std::vector<uint64_t> ran = idsOf(before_, true);
    size_t rank = 0;
    const auto runsNext = [&](uint64_t id) {
      const size_t place = rank++;
      return place < ran.size() && ran[place] == id;
    };
    for (const Emission& emission : after_.emissions) {
      const Symbol& symbol = after_.symbols[emission.symbol];
      if (!std::ranges::binary_search(were, symbol.id))
        note(symbol, after_, "a definition of {} is added");
      else if (emission.runsInOrder && !runsNext(symbol.id))
        note(symbol, after_, "{} is initialised in another order");
    }
  }

  const UnitMeaning& before_;
  const UnitMeaning& after_;
  Differences found_;
};

} // namespace

bool survives(const Reference& reference, const UnitMeaning& after) {
  if (reference.kind == Kind::Macro || reference.kind == Kind::Condition)
    return after.files.count(reference.place.file) != 0 &&
           !after.edited.contains(reference.place.key());
  return after.hasCodeAt(reference.place);
}

Differences findDifferences(const UnitMeaning& before, const UnitMeaning& after, bool hasObject) {
  return Comparer(before, after).run(hasObject);
}

} // namespace incmap::inline cut
