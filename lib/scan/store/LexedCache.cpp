#include "scan/store/LexedCache.h"

#include "scan/store/PackedFields.h"

namespace incmap::inline scan {

std::string packLexed(const LexedFile& lexed) {
  Packer out;
  out.value(lexed);
  return out.bytes();
}

LexedFile unpackLexed(std::string_view bytes, StringPool& strings) {
  LexedFile lexed;
  Unpacker(bytes).read(
      lexed, [&](PooledString& each, std::string_view text) { each = strings.intern(text); });
  return lexed;
}

std::optional<LexedFile> LexedCache::find(SourceFile& file, FileCache& files) {
  const std::optional<std::string_view> bytes =
      records_.find(files.nameInGraph(file.path), file, files);
  return bytes ? std::optional(unpackLexed(*bytes, files.strings())) : std::nullopt;
}

void LexedCache::add(const SourceFile& file, const LexedFile& lexed, const FileCache& files) {
  records_.add(files.nameInGraph(file.path), FileCache::knownVersion(file), packLexed(lexed));
}

} // namespace incmap::inline scan
