// ParsedLines.h - Which lines some parses have seen.
#pragma once

#include "cut/FileNotes.h"

#include <llvm/ADT/BitVector.h>

namespace incmap::inline cut {

class ParsedLines {
public:
  void add(const UnitMeaning& meaning);

  bool hasRead(const SourceFile* file) const { return lines_.count(file) != 0; }
  bool hasLine(Place place) const { return hasAny(place.file, place.line, place.line + 1); }
  /// Whether the innermost branch around the line was taken.
  bool hasBranch(Place place, FileNotes& notes) const;

  /// As in UnitMeaning. The keys are a name's place and id.
  std::map<std::pair<Place::Key, uint32_t>, Place> dropped;
  std::map<std::pair<Place::Key, uint32_t>, PooledString> generated;

private:
  bool hasAny(const SourceFile* file, unsigned first, unsigned end) const;

  llvm::DenseMap<const SourceFile*, llvm::BitVector> lines_;
};

} // namespace incmap::inline cut
