#include "freshness/infer/FindDoxyfile.h"

#include "doxygen/model/Inputs.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <unordered_set>

namespace incmap {
namespace {

/// Compared in this order.
struct Fit {
  size_t namesCovered = 0;
  bool writesHere = false;
  size_t titlesMatched = 0;
  bool drawsAlike = false;
  long brevity = 0; // Minus the number of inputs.

  auto operator<=>(const Fit&) const = default;
};

Fit measureFit(const Doxyfile& doxyfile, const PublishedDocs& docs, const FileIndex& mentions) {
  const Settings settings = settingsFrom(doxyfile);
  const std::vector<std::string> inputs = listInputs(settings);
  std::unordered_set<std::string> names;
  std::unordered_set<std::string_view> titles;
  for (const std::string& input : inputs) {
    names.insert(lowerCase(nameOf(input)));
    titles.insert(stripFolders(input, settings.stripFromPath));
  }
  Fit fit;
  for (const auto& [page, mention] : mentions.byPage) {
    fit.namesCovered += names.count(lowerCase(mention.baseName(page)));
    fit.titlesMatched += titles.count(mention.title);
  }
  fit.writesHere = isUnder(resolvedPath(docs.location), htmlFolderOf(doxyfile));
  fit.drawsAlike = doxyfile.flag("HAVE_DOT", false) != docs.graphs.empty();
  fit.brevity = -static_cast<long>(inputs.size());
  return fit;
}

/// A project deep inside a repository keeps its Doxyfile near its docs. The nearest come first.
std::vector<std::string> doxyfilesNear(const PublishedDocs& docs, const std::string& root) {
  std::vector<std::string> found;
  std::string_view folder = docs.location;
  do {
    folder = isUnder(parentOf(folder), root) ? parentOf(folder) : root;
    for (std::string& path : findDoxyfiles(std::string(folder)))
      if (!has(found, path))
        found.push_back(std::move(path));
  } while (folder != root);
  return found;
}

std::vector<Doxyfile> candidates(const std::string& named, const PublishedDocs& docs,
                                 const std::string& root, Diagnostics& diagnostics) {
  if (!named.empty())
    return readFromEachFolder(named, root);
  std::vector<Doxyfile> all;
  for (const std::string& path : doxyfilesNear(docs, root)) {
    try {
      std::ranges::move(readFromEachFolder(path, root), std::back_inserter(all));
    } catch (const InputError& error) {
      diagnostics.push_back({Severity::Warning, fmt::format("not used: {}", error.what()),
                             shortenPath(error.file, root), error.line});
    }
  }
  return all;
}

void applyNamingOfDocs(const FileIndex& mentions, ChosenSettings& chosen) {
  std::optional<bool> caseSensitive;
  std::optional<bool> unicode;
  bool anyFolderShown = false;
  for (const auto& [page, mention] : mentions.byPage) {
    const DecodedName decoded =
        mention.external ? DecodedName() : decodePageName(page.substr(0, 90));
    caseSensitive = decoded.caseSensitive ? decoded.caseSensitive : caseSensitive;
    unicode = decoded.unicode ? decoded.unicode : unicode;
    anyFolderShown |= contains(mention.title, "/") && mention.title != mention.heading;
  }
  const auto apply = [&](std::optional<bool> shown, bool& setting, std::string_view key) {
    if (shown && std::exchange(setting, *shown) != *shown)
      chosen.overrule(key, *shown ? "YES" : "NO");
  };
  apply(caseSensitive, chosen.settings.naming.caseSensitive, "CASE_SENSE_NAMES");
  apply(unicode, chosen.settings.naming.unicode, "ALLOW_UNICODE_NAMES");
  if (anyFolderShown && !std::ranges::any_of(mentions.byPage, [](const auto& entry) {
        return contains(entry.first, "_2") || isShortName(entry.first);
      }))
    apply(true, chosen.settings.fullPathNames, "FULL_PATH_NAMES");
}

void noteDoubts(const Doxyfile& doxyfile, const PublishedDocs& docs, ChosenSettings& chosen) {
  const Settings& settings = chosen.settings;
  if (!docs.graphs.empty() && !doxyfile.list("HAVE_DOT").empty() &&
      !doxyfile.flag("HAVE_DOT", true))
    chosen.overrule("HAVE_DOT", "YES");
  if (docs.graphs.empty() && doxyfile.flag("HAVE_DOT", false))
    chosen.overrule("HAVE_DOT", "NO");
  if (!settings.filteredPatterns.empty())
    chosen.diagnostics.push_back(
        {Severity::Warning,
         "INPUT_FILTER or FILTER_PATTERNS could change includes, and incmap never runs a filter; "
         "a graph that differs because of a filtered file is unverified",
         chosen.doxyfile});
  if (settings.inputsUnknown || settings.macrosUnknown)
    chosen.diagnostics.push_back(
        {Severity::Warning,
         fmt::format("{} use unset variables or placeholders, so those are inferred from the docs; "
                     "set the variables, or name the generated Doxyfile",
                     someOf({doxyfile.doubtful.begin(), doxyfile.doubtful.end()})),
         chosen.doxyfile});
}

} // namespace

void ChosenSettings::overrule(std::string_view key, std::string_view value) {
  if (!doxyfile.empty())
    diagnostics.push_back({Severity::Note,
                           fmt::format("contradicts the docs, which were drawn with {} = {}; "
                                       "trusting the docs",
                                       key, value),
                           doxyfile});
}

ChosenSettings chooseSettings(const PublishedDocs& docs, const FileIndex& mentions,
                              const std::string& namedDoxyfile, const std::string& root,
                              const Workers& workers) {
  ChosenSettings chosen{unknownSettings(root), "", {}};
  const std::vector<Doxyfile> all = candidates(namedDoxyfile, docs, root, chosen.diagnostics);
  std::vector<Fit> fits(all.size());
  workers.run("trying Doxyfiles", all.size(), [&](size_t index, unsigned) {
    fits[index] = measureFit(all[index], docs, mentions);
  });
  const auto bestIndex = static_cast<size_t>(std::ranges::max_element(fits) - fits.begin());
  const Doxyfile* best = all.empty() ? nullptr : &all[bestIndex];
  const Fit bestFit = all.empty() ? Fit() : fits[bestIndex];
  const auto ownFiles = std::ranges::count_if(mentions.byPage, [](const auto& entry) {
    return !entry.second.external && !(isShortName(entry.first) && entry.second.title.empty());
  });
  const bool covers = 2 * bestFit.namesCovered >= static_cast<size_t>(ownFiles) ||
                      (bestFit.namesCovered > 0 && bestFit.writesHere);
  if (best != nullptr && (covers || !namedDoxyfile.empty() || bestFit.writesHere)) {
    chosen.settings = settingsFrom(*best);
    chosen.doxyfile = shortenPath(resolvedPath(best->path), root);
    chosen.mayPredate19 = readText(best->path, limits::settingsBytes).starts_with("# Doxyfile 1.8");
    noteDoubts(*best, docs, chosen);
    if (bestFit.namesCovered == 0 && ownFiles > 0 &&
        !std::exchange(chosen.settings.inputsUnknown, true))
      chosen.overrule("INPUT", "other files");
  }
  if (chosen.doxyfile.empty() && docs.whole)
    chosen.settings.listsHeaders = docs.hasListings;
  applyNamingOfDocs(mentions, chosen);
  return chosen;
}

std::vector<DoxygenVersion> possibleVersions(const PublishedDocs& docs,
                                             const ChosenSettings& chosen) {
  if (docs.version)
    return {*docs.version};
  for (const GraphFiles& graph : docs.graphs) {
    const PublishedGraph& picture = graph.content;
    if (!graph.defect.empty() || picture.labelled)
      continue;
    if (picture.evidence == Evidence::Links)
      return {{1, 8, 13}};
    // Allowing for 1.8 lets conditional includes pass either way, so it needs some ground.
    if (picture.evidence == Evidence::Nodes && chosen.mayPredate19)
      return {{1, 9, 4}, {1, 9, 1}, {1, 8, 17}};
    if (picture.evidence == Evidence::Nodes)
      return {{1, 9, 4}, {1, 9, 1}};
    return {{1, 9, 7}, {1, 10, 0}, {1, 13, 2}, {1, 18, 0}};
  }
  return {{1, 9, 4}, {1, 9, 1}, {1, 9, 7}, {1, 13, 2}, {1, 18, 0}};
}

} // namespace incmap
