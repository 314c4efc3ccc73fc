#include "freshness/infer/FindDoxyfile.h"

#include "doxygen/config/DoxyfileSearch.h"
#include "doxygen/model/Inputs.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <unordered_set>

namespace incmap::inline freshness {
namespace {

/// Among the readings of one Doxyfile, compared in this order.
struct Fit {
  bool coversAny = false;
  bool writesHere = false;
  size_t namesCovered = 0;
  size_t titlesMatched = 0;
  bool drawsAlike = false;
  long brevity = 0; // Minus the number of inputs.
  bool hasSources = false;

  auto operator<=>(const Fit&) const = default;
};

Fit measureFit(const Doxyfile& doxyfile, const IndexedDocs& docs, const SourceTree& tree) {
  Settings settings = settingsFrom(doxyfile, tree);
  settings.naming.release = Release(docs.version.value_or(DoxygenVersion()));
  const std::vector<std::string> inputs = listInputs(settings, tree).files;
  std::unordered_set<std::string> names;
  std::unordered_set<std::string_view> titles;
  for (const std::string& input : inputs) {
    names.insert(lowerCase(nameOf(input)));
    titles.insert(stripFolders(input, settings.stripFromPath));
  }
  Fit fit;
  for (const auto& [page, file] : docs.index.byPage) {
    fit.namesCovered += names.count(lowerCase(file.baseName()));
    fit.titlesMatched += titles.count(file.title);
  }
  fit.coversAny = fit.namesCovered > 0;
  fit.writesHere =
      isUnder(tree.resolvedPath(docs.location), tree.resolvedPath(htmlFolderOf(doxyfile)));
  fit.drawsAlike = doxyfile.flag("HAVE_DOT", false) != docs.graphs.empty();
  fit.brevity = -static_cast<long>(inputs.size());
  fit.hasSources = std::ranges::any_of(inputs, isCFamilyFile);
  return fit;
}

/// A project deep inside a repository keeps its Doxyfile near its docs. The nearest come first.
std::vector<std::string> doxyfilesNear(std::string_view folder, const std::string& root,
                                       const SourceTree& tree) {
  std::vector<std::string> found;
  do {
    folder = isUnder(parentOf(folder), root) ? parentOf(folder) : root;
    for (std::string& path : findDoxyfiles(std::string(folder), tree))
      if (!llvm::is_contained(found, path))
        found.push_back(std::move(path));
  } while (folder != root);
  return found;
}

std::vector<Doxyfile> readAll(const std::vector<std::string>& paths, const std::string& root,
                              const SourceTree& tree, Diagnostics& unusable) {
  std::vector<Doxyfile> all;
  for (const std::string& path : paths) {
    try {
      llvm::append_range(all, readFromEachFolder(path, root, tree));
    } catch (const InputError& error) {
      unusable.push_back({Severity::Warning, fmt::format("not used: {}", error.what()),
                          shortenPath(error.file, root), error.line});
    }
  }
  return all;
}

/// The files of this project whose names the docs give.
size_t countNamedFiles(const FileIndex& index) {
  return static_cast<size_t>(std::ranges::count_if(index.byPage, [](const auto& entry) {
    return !entry.second.external && !(isShortName(entry.first) && entry.second.title.empty());
  }));
}

} // namespace

DoxyfileChoice findDoxyfile(const IndexedDocs& docs, const std::string& named,
                            const std::string& root, const SourceTree& tree,
                            const Workers& workers) {
  DoxyfileChoice choice;
  const std::vector<Doxyfile> all =
      named.empty() ? readAll(doxyfilesNear(docs.location, root, tree), root, tree, choice.unusable)
                    : readFromEachFolder(named, root, tree);
  if (all.empty()) {
    for (Diagnostic& unread : choice.unusable)
      unread.gap = Gap::Docs;
    return choice;
  }
  std::vector<Fit> fits(all.size());
  workers.run("trying Doxyfiles", all.size(),
              [&](size_t index, unsigned) { fits[index] = measureFit(all[index], docs, tree); });
  std::map<std::string_view, size_t> bestReading; // By Doxyfile.
  for (size_t index = 0; index < all.size(); ++index)
    if (size_t& known = bestReading.try_emplace(all[index].path, index).first->second;
        fits[index] > fits[known])
      known = index;
  // The Doxyfile that writes these docs wins even if another agrees with them better, as an old
  // copy would after INPUT has changed.
  const size_t best =
      std::ranges::max_element(bestReading, {}, [&](const auto& reading) {
        const Fit& each = fits[reading.second];
        return std::tuple(each.writesHere && each.hasSources, each, all.size() - reading.second);
      })->second;
  const Fit& fit = fits[best];
  const size_t namedFiles = countNamedFiles(docs.index);
  const std::string name = shortenPath(tree.resolvedPath(all[best].path), root);
  if (named.empty() && !fit.writesHere && 2 * fit.namesCovered < namedFiles) {
    choice.unusable.push_back(
        {Severity::Note,
         fmt::format("not used: it writes other docs, and its inputs have only {} of the {} that "
                     "these name; to use it all the same, name it with --doxyfile",
                     fit.namesCovered, counted(namedFiles, "file")),
         name});
    return choice;
  }

  choice.doxyfile = all[best];
  choice.name = name;
  choice.writesTheDocs = fit.writesHere && fit.hasSources;
  const bool statesInputs = choice.writesTheDocs && !all[best].list("INPUT").empty();
  choice.coversNoFile = !fit.coversAny && namedFiles > 0 && !statesInputs;
  return choice;
}

} // namespace incmap::inline freshness
