// Expected.h - Builds the model of today's sources, from the Doxyfile's inputs or, for want of
// those, from the files that the docs mention.
#pragma once

#include "freshness/ChooseSettings.h"
#include "scan/FileCache.h"

namespace incmap {

/// Changes the settings, with a note, where the docs show which files were documented otherwise.
Model expectedModel(ChosenSettings& chosen, const Docs& docs, const Mentions& mentions,
                    FileCache& files, const Workers& workers);

/// Finds today's file for a mention.
class FileLocator {
public:
  FileLocator(const Model& model, const std::string& root);

  /// Prefers the file that has that page today, unless the title says that it was another.
  uint32_t locate(const std::string& page, const Mention& mention) const;
  /// Whether any input has the mention's base name.
  bool hasNamesake(const std::string& page, const Mention& mention) const;

private:
  const Model& model_;
  const std::string& root_;
  std::multimap<std::string, uint32_t> byName_; // In lower case.
  std::map<std::string, uint32_t, std::less<>> byPage_;
};

} // namespace incmap
