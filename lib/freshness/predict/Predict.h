// Predict.h - Builds the model of today's sources, from the Doxyfile's inputs or, for want of
// those, from the files that the docs mention.
#pragma once

#include "freshness/infer/FindDoxyfile.h"
#include "source/FileCache.h"

namespace incmap {

/// Changes the settings, with a note, where the docs show which files were documented otherwise.
IncludeLists expectedModel(ChosenSettings& chosen, const PublishedDocs& docs,
                           const FileIndex& mentions, FileCache& files, const Workers& workers);

/// Finds today's file for a mention.
class FileLocator {
public:
  FileLocator(const IncludeLists& model, const std::string& root);

  /// Prefers the file that has that page today, unless the title says that it was another.
  uint32_t locate(const std::string& page, const IndexedFile& mention) const;
  /// Whether any input has the mention's base name.
  bool hasNamesake(const std::string& page, const IndexedFile& mention) const;

private:
  const IncludeLists& model_;
  const std::string& root_;
  std::multimap<std::string, uint32_t> byName_; // In lower case.
  std::map<std::string, uint32_t, std::less<>> byPage_;
};

} // namespace incmap
