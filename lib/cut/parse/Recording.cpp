#include "cut/parse/Recording.h"

#include "support/Text.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/Support/xxhash.h>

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

void Recording::noteIgnoredAttribute(clang::SourceLocation at) {
  // Its name and its arguments, as they are written.
  std::string text;
  int depth = 0;
  for (const char* each = sources->getCharacterData(at); *each != '\0'; ++each) {
    if (depth == 0 && !isWordCharacter(*each) && !contains("(: ", {each, 1}))
      break;
    depth += (*each == '(' ? 1 : 0) - (*each == ')' ? 1 : 0);
    text.append(*each > ' ' ? 1 : 0, *each);
  }
  const auto [id, offset] = sources->getDecomposedExpansionLoc(at);
  ignoredAttributes_[id][offset] += llvm::xxHash64(text);
}

std::vector<uint64_t> Recording::ignoredAttributesOf(clang::SourceLocation name) const {
  std::vector<uint64_t> hashes;
  if (ignoredAttributes_.empty() || name.isInvalid())
    return hashes;
  const auto [id, offset] = sources->getDecomposedExpansionLoc(name);
  const auto inFile = ignoredAttributes_.find(id);
  if (inFile == ignoredAttributes_.end())
    return hashes;
  const llvm::StringRef text = sources->getBufferData(id);
  const size_t end = text.find_first_of(";{}", offset);
  for (auto each = inFile->second.lower_bound(text.find_last_of(";{}", offset) + 1);
       each != inFile->second.end() && each->first < end; ++each)
    hashes.push_back(each->second);
  return hashes;
}

} // namespace incmap::inline cut
