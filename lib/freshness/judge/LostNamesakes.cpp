#include "freshness/judge/LostNamesakes.h"

#include "doxygen/EndingIndex.h"
#include "doxygen/model/NameLookup.h"

#include <optional>

namespace incmap::inline freshness {

LostNamesakes::LostNamesakes(const IncludeLists& today, const SourceTree& tree,
                             const std::string& root) {
  std::optional<EndingIndex<char>> sources; // Hardly any project needs them listed.
  const auto exists = [&](std::string_view ending) {
    if (!sources) {
      EndingIndex<char>::Entries paths;
      for (const std::string& path : tree.listSources(root).files)
        paths.emplace_back(joinPath(root, path), 0);
      sources.emplace(std::move(paths));
    }
    return !sources->endingWith(ending).empty();
  };
  for (const DocFileId id : today.files.ids()) {
    const InputFile& file = today.files[id];
    for (const ListEntry& leftOut : file.includes) {
      // A header that lies beside its includer was never ambiguous.
      if (!today.drops(leftOut.target()) ||
          today.files[leftOut.target()].path ==
              withoutDots(joinPath(parentOf(file.path), leftOut.spelling)))
        continue;
      for (const ListEntry& entry : file.includes)
        if (entry.target() == noId && entry.spelling.ends_with("/" + leftOut.spelling) &&
            !exists(withoutClimbing(withoutDots(entry.spelling))))
          entries_[id] = &entry;
    }
  }
}

const ListEntry* LostNamesakes::in(DocFileId file) const {
  const auto found = entries_.find(file);
  return found != entries_.end() ? found->second : nullptr;
}

} // namespace incmap::inline freshness
