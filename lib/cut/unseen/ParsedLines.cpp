#include "cut/unseen/ParsedLines.h"

namespace incmap::inline cut {

void ParsedLines::add(const UnitMeaning& meaning) {
  const auto mark = [&](Place place) {
    if (place.file == nullptr)
      return;
    llvm::BitVector& lines = lines_[place.file];
    lines.resize(std::max(lines.size(), place.line + 1));
    lines.set(place.line);
  };
  for (const auto& [file, facts] : meaning.files)
    mark({file, 0});
  for (const auto& [key, rank] : meaning.order)
    mark({key.first, key.second});
  for (const TakenInclude& include : meaning.includes)
    mark(include.place);
  for (const Reference& reference : meaning.references)
    mark(reference.place);
  for (const DroppedName& each : meaning.dropped)
    dropped.try_emplace({each.place.key(), each.name.id()}, each.macro);
  for (const auto& [place, name] : meaning.generated)
    generated.try_emplace({place.key(), name.id()}, name);
}

bool ParsedLines::hasAny(const SourceFile* file, unsigned first, unsigned end) const {
  const auto lines = lines_.find(file);
  return lines != lines_.end() && first < lines->second.size() &&
         lines->second.find_first_in(first, std::min(end, lines->second.size())) >= 0;
}

bool ParsedLines::hasBranch(Place place, FileNotes& notes) const {
  if (!hasRead(place.file) || hasLine(place))
    return hasRead(place.file);
  const auto [opening, closing] = notes.branchesOf(*place.file).branchAround(place.line);
  return opening == 0 || hasAny(place.file, opening + 1, closing);
}

} // namespace incmap::inline cut
