#include "cut/parse/Recording.h"

#include <clang/Basic/SourceManager.h>

namespace incmap::inline cut {

Recording::Reading Recording::readingOf(clang::FileID id) {
  const auto [known, isNew] = readings_.try_emplace(id);
  Reading& reading = known->second;
  if (const auto entry = isNew ? sources->getFileEntryRefForID(id) : std::nullopt) {
    reading.file = fileOf(*entry);
    if (const auto edit = edits_.find(reading.file); edit != edits_.end())
      reading.edit = &edit->second;
    reading.isWatched =
        reading.file != nullptr &&
        (reading.file->inProject || !sources->isInSystemHeader(sources->getLocForStartOfFile(id)));
  }
  return reading;
}

Place Recording::placeOf(clang::SourceLocation at) {
  if (at.isInvalid())
    return {};
  const auto [id, offset] = sources->getDecomposedLoc(sources->getFileLoc(at));
  const Reading reading = readingOf(id);
  if (reading.file == nullptr)
    return {};
  const unsigned line = sources->getLineNumber(id, offset);
  return {reading.file, reading.edit != nullptr ? reading.edit->originalLine(line) : line};
}

bool Recording::isWatched(clang::SourceLocation at) {
  return at.isValid() && readingOf(sources->getFileID(sources->getFileLoc(at))).isWatched;
}

} // namespace incmap::inline cut
