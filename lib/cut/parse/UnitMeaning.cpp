#include "cut/parse/UnitMeaning.h"

#include <algorithm>

namespace incmap::inline cut {

const Complaint* UnitMeaning::firstError() const {
  const auto error = std::ranges::find_if(complaints, &Complaint::isError);
  return error != complaints.end() ? &*error : nullptr;
}

const FileFacts* UnitMeaning::find(const SourceFile* file) const {
  return files.count(file) != 0 ? &files.find(file)->second : nullptr;
}

bool UnitMeaning::isWatched(const SourceFile* file) const {
  const FileFacts* known = find(file);
  return known != nullptr && known->isWatched;
}

Place UnitMeaning::watchedPlace(Place place) const {
  for (const FileFacts* known = find(place.file); known != nullptr; known = find(place.file)) {
    if (known->isWatched)
      return place;
    place = known->includer;
  }
  return {source, 0};
}

size_t UnitMeaning::bytes() const {
  size_t total = symbols.capacity() * sizeof(Symbol) + references.capacity() * sizeof(Reference) +
                 includes.capacity() * sizeof(TakenInclude) + order.getMemorySize();
  for (const Symbol& symbol : symbols)
    total += symbol.leadsTo.capacity_in_bytes() + symbol.declarations.capacity_in_bytes();
  for (const auto& [file, facts] : files)
    for (const TokenLines& reading : facts.readings)
      total += reading.capacity() * sizeof(reading.front());
  return total;
}

} // namespace incmap::inline cut
