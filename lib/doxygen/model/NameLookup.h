// NameLookup.h - How Doxygen guesses which file an include means. It links one file, and may read
// the macros of another or of none.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "source/FileCache.h"

#include <unordered_map>

namespace incmap {

class NameLookup {
public:
  /// The model's files must keep their order and names.
  NameLookup(const IncludeLists& model, FileCache& files);

  /// The file beside the includer or on INCLUDE_PATH; null if there is none.
  const PathEntry* locate(const PathEntry& folder, std::string_view spelling) const;

  /// The inputs that match a name, which is a spelling or an absolute path.
  std::vector<uint32_t> matches(std::string_view name) const;

  /// The list entry for a directive in a file of `folder`.
  PredictedInclude link(const PathEntry& folder, std::string_view spelling) const;

  /// The file whose macros the directive brings in; null if Doxygen opens none.
  const PathEntry* open(const PathEntry& folder, std::string_view spelling, bool angled) const;

private:
  struct Place {
    uint32_t file = noId;
    std::string folder;
  };

  const PathEntry* openable(const PathEntry& folder, std::string_view spelling) const;
  void allowForUnknownSettings(PredictedInclude& link, const PathEntry* located, bool beside) const;
  std::string keyOf(std::string_view baseName) const;

  const IncludeLists& model_;
  FileCache& files_;
  std::vector<const PathEntry*> includePath_;
  std::unordered_map<std::string, std::vector<Place>> byBaseName_;
  std::unordered_multimap<std::string, std::string> sourcesByBaseName_; // If inputs are unknown.
};

} // namespace incmap
