#include "cut/Speller.h"

#include "commands/compiler/Toolchain.h"
#include "scan/preprocess/HeaderLookup.h"
#include "support/Collections.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline cut {

std::optional<Addition> Speller::spell(FileId file, const SourceFile& header,
                                       const std::vector<UnitId>& units) {
  // The build's compiler has its own copy of each of these.
  if (const std::string builtIn =
          files_.tree().resolvedPath(clangResourceFolder(files_.tree()) + "/include");
      isUnder(header.path, builtIn))
    return Addition{graph_.pathOf(file), shortenPath(header.path, builtIn), true};
  std::vector<SearchPathId> searches;
  searches.reserve(units.size());
  for (const UnitId unit : units)
    searches.push_back(graph_.units[unit].searchPath);
  sortUnique(searches);
  const auto pathOf = [&](FileId each) { return joinPath(files_.root(), graph_.pathOf(each)); };
  const std::string folder(parentOf(pathOf(file)));
  const FileId target = graph_.find(files_.nameInGraph(header.path)).value_or(noId);

  std::map<Addition, size_t> popularity;
  const auto consider = [&](const std::string& spelling, size_t count, bool angled) {
    popularity[{graph_.pathOf(file), spelling, angled}] += count;
  };
  for (const Include& include : graph_.includes)
    if (target != noId && include.target == target && !include.forced() && !include.imported)
      consider(include.spelling.str(), 1, include.angled);
  for (size_t slash = header.path.find('/'); slash != std::string::npos;
       slash = header.path.find('/', slash + 1))
    for (const bool angled : {false, true})
      consider(header.path.substr(slash + 1), 0, angled);
  if (header.inProject)
    consider(relativePath(header.path, folder), 0, /*angled=*/false);

  // Two includes are alike if they start from the same folder. A library has but one right name.
  const auto baseOf = [&](const std::string& path, const std::string& spelling) {
    return endsWithPath(path, spelling) ? path.substr(0, path.size() - spelling.size()) : "..";
  };
  const auto scoreOf = [&](const Addition& candidate, size_t uses) {
    bool sameBase = false;
    bool sameKind = false;
    for (const Include& other : graph_.includesOf(file)) {
      if (other.target == noId || other.forced() || other.angled != candidate.angled)
        continue;
      sameKind |= graph_.files[other.target].inProject() == header.inProject;
      sameBase |= header.inProject && baseOf(pathOf(other.target), other.spelling.str()) ==
                                          baseOf(header.path, candidate.spelling);
    }
    return std::tuple(sameBase, !candidate.spelling.starts_with("../"), sameKind, uses,
                      candidate.angled != header.inProject, -std::ssize(candidate.spelling));
  };
  std::optional<std::pair<Addition, size_t>> best;
  for (const auto& each : popularity)
    if (std::ranges::all_of(searches,
                            [&](SearchPathId search) {
                              return findOnPath(each.first.spelling, each.first.angled, folder,
                                                graph_.searchPaths[search], files_) == &header;
                            }) &&
        (!best || scoreOf(each.first, each.second) > scoreOf(best->first, best->second)))
      best = each;
  return best ? std::optional(best->first) : std::nullopt;
}

} // namespace incmap::inline cut
