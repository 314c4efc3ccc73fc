#include "freshness/refresh/LostPictures.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <map>
#include <set>

namespace incmap::inline freshness {
namespace {

/// "dot_", "msc_" or "dia_"; empty for PlantUML, whose pictures may have any name.
std::string_view toolOfDiagram(const FileReference& reference) {
  const std::string_view prefix = nameOf(reference.target).substr(0, 4);
  return isOneOf(prefix, {"dot_", "msc_", "dia_"}) ? prefix : "";
}

} // namespace

std::vector<std::string> findUndrawnPictures(const References& oldDrawings,
                                             const References& newReferences,
                                             const std::string& oldFolder,
                                             const std::string& newFolder, const SourceTree& tree) {
  static const llvm::Regex namedByContent("_[0-9a-f]{32}\\.");
  std::set<std::pair<std::string_view, std::string_view>> before;
  std::set<Use> drawnBefore;
  for (const FileReference& old : oldDrawings) {
    before.emplace(old.target, old.formula);
    drawnBefore.insert(old.use);
  }
  std::vector<std::string> undrawn;
  for (const FileReference& each : newReferences) {
    if ((each.use != Use::Formula && each.use != Use::Diagram) ||
        tree.status(joinPath(newFolder, each.target)).size > 0)
      continue;
    const bool oldOneServes = tree.isAbsent(joinPath(newFolder, each.target)) &&
                              before.contains({each.target, each.formula}) &&
                              (each.use == Use::Formula || namedByContent.match(each.target));
    if (!oldOneServes &&
        (drawnBefore.contains(each.use) || !tree.isAbsent(joinPath(oldFolder, each.target))))
      undrawn.push_back(each.target);
  }
  sortUnique(undrawn);
  return undrawn;
}

std::vector<std::string> findPagesWithFewerDiagrams(const References& oldDrawings,
                                                    const References& newReferences,
                                                    const std::string& newFolder,
                                                    const SourceTree& tree) {
  std::map<std::pair<std::string_view, std::string_view>, int> gains;
  for (const auto& [references, gain] : {std::pair(&oldDrawings, -1), {&newReferences, 1}})
    for (const FileReference& reference : *references)
      if (reference.use == Use::Diagram)
        gains[{reference.from, toolOfDiagram(reference)}] += gain;
  std::vector<std::string> pages;
  for (const auto& [place, gain] : gains)
    if (gain < 0 && tree.isFile(joinPath(newFolder, place.first)))
      pages.emplace_back(place.first);
  sortUnique(pages);
  return pages;
}

std::string findSkippedDiagram(std::string_view warnings, const References& newReferences) {
  static const llvm::Regex skipped(
      "ignoring .dot(file)? command|included (dot|msc|dia|uml|plantuml) file .* not found");
  // The run that gives the warnings has no PlantUML, so the real one has to tell.
  const bool drewUml = std::ranges::any_of(newReferences, [](const FileReference& reference) {
    return reference.use == Use::Diagram && toolOfDiagram(reference).empty();
  });
  for (const std::string_view line : split(warnings, '\n'))
    if (skipped.match(line) || (!drewUml && contains(line, "because PLANTUML_JAR_PATH")))
      return std::string(line);
  return "";
}

} // namespace incmap::inline freshness
