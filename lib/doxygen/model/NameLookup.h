// NameLookup.h - How Doxygen guesses which file an include means.
//
// Doxygen has no compile commands. It looks beside the includer and along INCLUDE_PATH, and
// otherwise takes the one input whose path ends like the name. That decides the link. Which file it
// opens for macros is a separate search, so it may link one file and read another, or none.
#pragma once

#include "doxygen/EndingIndex.h"
#include "doxygen/config/Settings.h"
#include "doxygen/model/IncludeLists.h"
#include "source/FileCache.h"

#include <unordered_map>

namespace incmap::inline doxygen {

/// Without the `../` that lead it, which leaves how the path of its file must end.
std::string_view withoutClimbing(std::string_view path);

class NameLookup {
public:
  /// The lists' files must keep their order and names.
  NameLookup(const IncludeLists& lists, const Settings& settings, FileCache& files);

  /// What has that name beside the includer or on INCLUDE_PATH, even a folder; null if nothing has.
  const PathEntry* locate(const PathEntry& folder, std::string_view spelling) const;

  /// The inputs that match a name, which is a spelling or an absolute path.
  std::span<const DocFileId> matches(std::string_view name) const;

  /// The input whose list gets the directives of this one. STRIP_FROM_INC_PATH can make namesakes
  /// look alike, and Doxygen then takes them all for one of them.
  DocFileId holderOf(DocFileId input) const;

  /// Where Doxygen may link a directive in the input at `includer`.
  Outcomes link(std::string_view includer, std::string_view spelling) const;
  /// For a caller that has already looked up the folder of the includer.
  Outcomes link(std::string_view includer, const PathEntry& folder,
                std::string_view spelling) const;
  /// Whether the name may mean a header that is no input, but that Doxygen can open.
  bool mayOpenOutsider(const PathEntry& folder, std::string_view spelling) const;
  /// Where Doxygen would look for the name.
  std::vector<std::string> placesFor(std::string_view folder, std::string_view spelling) const;

  /// The file whose macros the directive brings in; null if Doxygen opens none.
  const PathEntry* open(const PathEntry& folder, std::string_view spelling, bool angled) const;

private:
  struct Namesakes {
    bool areSeveral = false;
    EndingIndex<DocFileId> byFolder; // If they are several, after STRIP_FROM_INC_PATH.
  };

  /// Doxygen goes through namesakes in the order of this.
  std::pair<ptrdiff_t, std::string> rankOf(DocFileId file) const;
  const PathEntry* openable(const PathEntry& folder, std::string_view spelling) const;
  std::string placeOf(const PathEntry& located, std::string_view folder,
                      std::string_view spelling) const;
  bool isOnDisk(std::string_view tail) const;

  const IncludeLists& lists_;
  const Settings& settings_;
  FileCache& files_;
  std::vector<const PathEntry*> includePath_;
  std::unordered_map<std::string, Namesakes> byBaseName_;
  EndingIndex<std::string> sources_; // By their paths in lower case, if the inputs are unknown.
};

} // namespace incmap::inline doxygen
