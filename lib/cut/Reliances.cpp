#include "cut/Reliances.h"

#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/SetVector.h>

#include <algorithm>
#include <set>

namespace incmap::inline cut {
namespace {

using Kind = Reference::Kind;
using Files = llvm::DenseSet<const SourceFile*>;

/// The includes of one unit as it stands.
class UnitGraph {
public:
  explicit UnitGraph(const UnitMeaning& facts) {
    for (const TakenInclude& include : facts.includes)
      includesOf_[include.place.file].push_back(&include);
  }

  /// The files behind the includes of `file` that `starts` picks, by way of those that `goes`
  /// allows.
  Files behind(const SourceFile* file, llvm::function_ref<bool(Place)> starts,
               llvm::function_ref<bool(Place)> goes) const {
    Files reached;
    std::vector<const SourceFile*> open;
    const auto enter = [&](const SourceFile* includer, llvm::function_ref<bool(Place)> takes) {
      for (const TakenInclude* include : includesOf_.lookup(includer))
        if (takes(include->place) && reached.insert(include->target).second)
          open.push_back(include->target);
    };
    enter(file, starts);
    for (size_t next = 0; next < open.size(); ++next)
      enter(open[next], goes);
    return reached;
  }

  std::vector<Files> behindEach(const std::vector<Place>& removals) const {
    std::vector<Files> all;
    all.reserve(removals.size());
    for (const Place& removal : removals)
      all.push_back(behind(
          removal.file, [&](Place place) { return removal.file != nullptr && place == removal; },
          [](Place) { return true; }));
    return all;
  }

private:
  llvm::DenseMap<const SourceFile*, llvm::SmallVector<const TakenInclude*>> includesOf_;
};

class Explainer {
public:
  Explainer(const UnitMeaning& before, const UnitMeaning& after, const Differences& differences,
            const std::vector<Place>& removals, FileNotes& notes)
      : before_(before), after_(after), differences_(differences), removals_(removals),
        notes_(notes), graph_(before), behind_(graph_.behindEach(removals)),
        visited_(before.symbols.size()) {
    for (const Complaint* complaint : differences.complaints)
      for (const Place& place : complaint->places)
        failing_.insert(place.key());
  }

  std::vector<Reliance> run() && {
    blameNames();
    blameIncompleteTypes();
    blameImpliedUses();
    for (const uint32_t index : differences_.notEmitted) {
      const Symbol& symbol = before_.symbols[index];
      const Place place = symbol.definition.file ? symbol.definition : symbol.declarations.front();
      if (Reliance* added = add(Certainty::Certain, includeInSource(place), symbol, place))
        added->isEmission = true;
    }
    blameFailingLines();
    blameRemovedHeaders();
    markServed();
    markImplied();
    return std::move(found_);
  }

private:
  bool isBehindRemoval(const SourceFile* file) const {
    return file != nullptr &&
           std::ranges::any_of(behind_, [&](const Files& files) { return files.contains(file); });
  }

  /// Whether a removal took the place away, or put it off until after the use. What a template
  /// needs may come at the very end, so a use that has no file is content with any place.
  bool isGone(Place place, Place use) const {
    if (!isBehindRemoval(place.file))
      return false;
    const auto declared = after_.order.find(place.key());
    if (declared == after_.order.end())
      return true;
    return use.file != nullptr && use.file != place.file && declared->second > rankOf(use);
  }

  /// A directive has no rank of its own, so it takes that of the next line that has.
  uint32_t rankOf(Place place) const {
    constexpr unsigned furthest = 200;
    for (unsigned line = place.line; line < place.line + furthest; ++line)
      if (const auto ranked = after_.order.find({place.file, line}); ranked != after_.order.end())
        return ranked->second;
    return 0;
  }

  bool isAllGone(const Symbol& symbol, Place use) const {
    return std::ranges::all_of(symbol.declarations, [&](Place each) { return isGone(each, use); });
  }

  /// A forward declaration serves only if the definition came too late for the use anyway.
  Place providerOf(const Symbol& symbol, Place use) const {
    const auto rank = [&](Place place) { return before_.order.lookup(place.key()); };
    if (isGone(symbol.definition, use) && rank(symbol.definition) <= rank(use))
      return symbol.definition;
    const auto* gone =
        std::ranges::find_if(symbol.declarations, [&](Place each) { return isGone(each, use); });
    return gone != symbol.declarations.end() ? *gone : Place();
  }

  /// The source's include that leads to the place. What a header emits is the unit's to ask for.
  Place includeInSource(Place place) const {
    while (includerOf(place.file).file != nullptr)
      place = includerOf(place.file);
    return before_.watchedPlace(place);
  }

  Place includerOf(const SourceFile* file) const {
    const FileFacts* known = before_.find(file);
    return known != nullptr ? known->includer : Place();
  }

  void blameNames() {
    for (const Reference* reference : differences_.unresolved) {
      const Symbol& symbol = before_.symbols[reference->symbol];
      const Place use = reference->place;
      const bool isDependent = reference->kind == Kind::Dependent;
      if (!isAllGone(symbol, use) && !(isDependent && isGone(symbol.definition, {})))
        continue;
      const bool isCertain = reference->kind != Kind::Hint || failing_.contains(use.key());
      const Place provider = isDependent && isGone(symbol.definition, {}) ? symbol.definition
                                                                          : providerOf(symbol, use);
      if (Reliance* added =
              add(isCertain ? Certainty::Certain : Certainty::Likely, use, symbol, provider))
        added->isSpelled = true;
      if (isCertain)
        explained_.insert(use.key());
    }
  }

  /// The compiler's note points at the forward declaration.
  void blameIncompleteTypes() {
    llvm::DenseMap<Place::Key, std::vector<Place>> usesByNote;
    for (const Complaint* complaint : differences_.complaints)
      for (const Place& note : complaint->notes)
        usesByNote[note.key()].push_back(complaint->places.back());
    for (const Symbol& symbol : before_.symbols)
      for (const Place& declaration : symbol.declarations)
        for (const Place& use : usesByNote.lookup(declaration.key()))
          if (isGone(symbol.definition, use) && !isGone(declaration, use) && symbol.content != 0) {
            add(Certainty::Certain, use, symbol, symbol.definition);
            explained_.insert(use.key());
          }
  }

  void blameImpliedUses() {
    // A symbol is put down to the first line that leads to it, so failing lines go first.
    for (const bool fails : {true, false})
      for (const Reference& reference : before_.references)
        if (reference.kind == Kind::Implied && failing_.contains(reference.place.key()) == fails &&
            survives(reference, after_))
          follow(reference, fails);
  }

  void follow(const Reference& reference, bool fails) {
    struct Step {
      uint32_t from = 0;
      uint32_t to = 0;
    };
    const Place use = reference.place;
    const bool isExplained = explained_.contains(use.key());
    std::vector<Step> open{{reference.owner, reference.symbol}};
    for (size_t next = 0; next < open.size(); ++next) {
      const auto [from, to] = open[next];
      const Symbol& symbol = before_.symbols[to];
      const bool hasChanged = differences_.changed.contains(to);
      const bool isSuspect = fails || hasChanged || differences_.changed.contains(from);
      const Place deadline = next == 0 ? use : Place();
      if (isAllGone(symbol, deadline)) {
        const bool isCertain = isSuspect && !isExplained && (next == 0 || !fails);
        add(isCertain   ? Certainty::Certain
            : isSuspect ? Certainty::Likely
                        : Certainty::Possible,
            use, symbol, providerOf(symbol, use));
        continue;
      }
      const auto* gone = std::ranges::find_if(symbol.declarations,
                                              [&](Place each) { return isGone(each, deadline); });
      if (gone != symbol.declarations.end() && isSuspect)
        add(hasChanged ? Certainty::Certain : Certainty::Possible, use, symbol,
            isGone(symbol.definition, deadline) ? symbol.definition : *gone);
      if (hasChanged && !symbol.isWritten && firstChange_.file == nullptr)
        firstChange_ = use;
      if (!isGone(symbol.definition, {}) && !visited_[to])
        for (const uint32_t further : symbol.leadsTo)
          open.push_back({to, further});
      visited_[to] = true;
    }
  }

  /// Where only the build's compiler objects, Clang has lost nothing. The line's names are all
  /// there is to go by.
  void blameFailingLines() {
    for (const Reference& reference : before_.references) {
      const Symbol& symbol = before_.symbols[reference.symbol];
      if (reference.kind != Kind::Implied && failing_.contains(reference.place.key()) &&
          differences_.complaints.back()->id == 0)
        add(Certainty::Possible, reference.place, symbol,
            symbol.definition.file != nullptr ? symbol.definition : symbol.declarations.front());
    }
  }

  void blameRemovedHeaders() {
    const UnitDifference& difference = *differences_.first;
    const Place place =
        difference.isIndirect && firstChange_.file != nullptr ? firstChange_ : difference.place;
    for (const TakenInclude& include : before_.includes)
      if (const auto removal = std::ranges::find(removals_, include.place);
          include.place.file != nullptr && removal != removals_.end())
        found_.push_back({.certainty = Certainty::None,
                          .place = place,
                          .name = difference.name,
                          .declaration = {},
                          .user = userAt(place, include.target),
                          .header = include.target,
                          .standardHeaders = {},
                          .removals = {static_cast<size_t>(removal - removals_.begin())}});
  }

  /// All that the file includes, as the unit stands.
  const Files& closureOf(const SourceFile* file) {
    const auto [known, isNew] = closures_.try_emplace(file);
    if (isNew)
      known->second = graph_.behind(file, [](Place) { return true; }, [](Place) { return true; });
    return known->second;
  }

  /// A fragment cannot take an include. Nor can a file that the header itself includes, so there it
  /// is up to the first file above the two that stays.
  Place userAt(Place place, const SourceFile* header) {
    const auto includesIt = [&](const SourceFile* file) {
      return file == header ||
             (closureOf(header).contains(file) && !closureOf(file).contains(header));
    };
    bool hasClimbed = false;
    while (includerOf(place.file).file != nullptr &&
           (isFragment(place.file->path) || includesIt(place.file) ||
            (hasClimbed && after_.find(place.file) == nullptr))) {
      place = includerOf(place.file);
      hasClimbed = true;
    }
    return place;
  }

  /// Null if the declaration did not come through a removal.
  Reliance* add(Certainty certainty, Place use, const Symbol& symbol, Place declaration) {
    std::vector<size_t> removals;
    for (size_t removal = 0; removal < behind_.size(); ++removal)
      if (behind_[removal].contains(declaration.file))
        removals.push_back(removal);
    if (removals.empty())
      return nullptr;
    const SourceFile* header = publicHeaderOf(declaration.file, use);
    return &found_.emplace_back(Reliance{certainty, use, symbol.name.str(), declaration,
                                         userAt(use, header), header, symbol.standardHeaders,
                                         std::move(removals)});
  }

  /// Whether the file is better reached through the one that includes it at that place.
  bool isInnerPart(const SourceFile& file, Place includer, Place use) {
    // A library's header that the project itself includes is public enough.
    if ((notes_.isPrivate(file, *use.file) && (file.inProject || !includer.file->inProject)) ||
        (!file.inProject && !includer.file->inProject &&
         nameOf(file.path) == nameOf(includer.file->path)))
      return true;
    if (!includer.file->inProject || includer.file == use.file)
      return false;
    // The includer may choose another header on another platform.
    Terms atUse;
    addTerms(atUse, notes_.conditionAt(use));
    return !hasTerms(atUse, notes_.conditionAt(includer)) ||
           (notes_.pragmasOf(*includer.file).exported.contains(includer.line) &&
            !llvm::is_contained(removals_, includerOf(includer.file)));
  }

  const SourceFile* publicHeaderOf(const SourceFile* file, Place use) {
    for (Place includer = includerOf(file);
         includer.file != nullptr && !llvm::is_contained(removals_, includer) &&
         isBehindRemoval(includer.file) && isInnerPart(*file, includer, use);
         includer = includerOf(file))
      file = includer.file;
    return file;
  }

  /// What a name leads to comes with the header that has the name.
  void markImplied() {
    std::map<std::pair<const SourceFile*, const SourceFile*>, unsigned> firstSpelled;
    for (const Reliance& each : found_)
      if (each.isSpelled && each.certainty == Certainty::Certain) {
        unsigned& first =
            firstSpelled.try_emplace({each.user.file, each.header}, UINT_MAX).first->second;
        first = std::min(first, each.user.line);
      }
    for (Reliance& each : found_)
      for (const auto& [need, line] : firstSpelled)
        each.mayBeServed |= !each.isSpelled && each.certainty == Certainty::Certain &&
                            need.first == each.user.file && line <= each.user.line &&
                            closureOf(need.second).contains(each.declaration.file);
  }

  void markServed() {
    const auto stays = [&](Place place) { return !llvm::is_contained(removals_, place); };
    const auto needOf = [](const Reliance& each) {
      return std::tuple(each.certainty, each.standardHeaders.id(),
                        each.standardHeaders ? nullptr : each.header);
    };
    std::map<decltype(needOf(found_.front())), std::map<const SourceFile*, unsigned>> firstUses;
    for (const Reliance& each : found_) {
      unsigned& first = firstUses[needOf(each)].try_emplace(each.user.file, UINT_MAX).first->second;
      first = std::min(first, each.user.line);
    }
    std::set<std::pair<decltype(needOf(found_.front())), const SourceFile*>> served;
    for (const auto& [need, users] : firstUses) {
      std::map<const SourceFile*, Files> included;
      for (const auto& user : users)
        included[user.first] = graph_.behind(
            user.first, [&](Place place) { return place.line < user.second && stays(place); },
            stays);
      for (const auto& [user, files] : included)
        for (const auto& [other, theirs] : included)
          if (files.contains(other) && !theirs.contains(user))
            served.emplace(need, user);
    }
    for (Reliance& each : found_)
      each.mayBeServed = served.contains({needOf(each), each.user.file});
  }

  const UnitMeaning& before_;
  const UnitMeaning& after_;
  const Differences& differences_;
  const std::vector<Place>& removals_;
  FileNotes& notes_;
  UnitGraph graph_;
  std::vector<Files> behind_; // By removal.
  llvm::DenseSet<Place::Key> failing_;
  llvm::DenseSet<Place::Key> explained_;
  std::vector<bool> visited_; // By symbol.
  Place firstChange_;         // The first line that leads to a changed template or system header.
  llvm::DenseMap<const SourceFile*, Files> closures_;
  std::vector<Reliance> found_;
};

} // namespace

std::vector<Reliance> findReliances(const UnitMeaning& before, const UnitMeaning& after,
                                    const Differences& differences,
                                    const std::vector<Place>& removals, FileNotes& notes) {
  return Explainer(before, after, differences, removals, notes).run();
}

std::vector<size_t> findUsed(const UnitMeaning& before, const std::vector<Place>& removals,
                             FileNotes& notes) {
  std::vector<size_t> used;
  for (const TakenInclude& include : before.includes) {
    const auto removal = std::ranges::find(removals, include.place);
    if (include.place.file == nullptr || include.target == nullptr || removal == removals.end())
      continue;
    llvm::SetVector<const SourceFile*> parts;
    parts.insert(include.target);
    for (size_t next = 0; next < parts.size(); ++next)
      for (const TakenInclude& inner : before.includes)
        if (inner.place.file == parts[next] && inner.target != nullptr &&
            (notes.isPrivate(*inner.target, *include.place.file) ||
             nameOf(inner.target->path) == nameOf(inner.place.file->path) ||
             notes.pragmasOf(*inner.place.file).exported.contains(inner.place.line)))
          parts.insert(inner.target);
    const std::string name = fmt::format("<{}>", nameOf(include.target->path));
    const auto isOfHeader = [&](const Reference& reference) {
      const Symbol& symbol = before.symbols[reference.symbol];
      if (reference.place.file != include.place.file ||
          (reference.kind == Kind::Implied && !before.isWatched(include.target)))
        return false;
      return symbol.standardHeaders
                 ? contains(symbol.standardHeaders.text(), name)
                 : !symbol.isNamespace && std::ranges::any_of(symbol.declarations, [&](Place each) {
                     return parts.contains(each.file);
                   });
    };
    if (std::ranges::any_of(before.references, isOfHeader))
      used.push_back(static_cast<size_t>(removal - removals.begin()));
  }
  return used;
}

std::vector<size_t> linesSaved(const UnitMeaning& before, const UnitMeaning& after,
                               const std::vector<Place>& removals) {
  const std::vector<Files> behind = UnitGraph(before).behindEach(removals);
  std::vector<std::ptrdiff_t> saved(removals.size());
  const auto count = [&](const UnitMeaning& facts, std::ptrdiff_t sign) {
    for (const auto& [file, read] : facts.files)
      if (const auto first = std::ranges::find_if(
              behind, [key = file](const Files& files) { return files.contains(key); });
          first != behind.end())
        saved[static_cast<size_t>(first - behind.begin())] +=
            sign * static_cast<std::ptrdiff_t>(read.lines);
  };
  count(before, 1);
  count(after, -1);
  std::vector<size_t> lines;
  lines.reserve(saved.size());
  for (const std::ptrdiff_t each : saved)
    lines.push_back(static_cast<size_t>(std::max<std::ptrdiff_t>(each, 0)));
  return lines;
}

} // namespace incmap::inline cut
