// LexedCache.h - The directives of the files that units reach, remembered from run to run.
//
// After an edit only a few units are scanned again, but each reaches hundreds of headers, and to
// lex those would be most of the run. The same goes for the files on a latent chain.
#pragma once

#include "scan/store/FileRecords.h"

namespace incmap::inline scan {

std::string packLexed(const LexedFile& lexed);
LexedFile unpackLexed(std::string_view bytes, StringPool& strings);

class LexedCache final : public LexedStore {
public:
  LexedCache(std::string cacheFolder, const std::string& root)
      : records_(std::move(cacheFolder), "lexed " + root) {}

  std::optional<LexedFile> find(SourceFile& file, FileCache& files) override;
  void add(const SourceFile& file, const LexedFile& lexed, const FileCache& files) override;
  FileRecords& records() { return records_; }

private:
  FileRecords records_;
};

} // namespace incmap::inline scan
