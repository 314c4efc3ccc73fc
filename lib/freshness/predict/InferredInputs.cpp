#include "freshness/predict/InferredInputs.h"

#include "doxygen/model/Inputs.h"
#include "doxygen/output/FileMatcher.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using Paths = std::vector<std::string>;

/// A file that the docs name, and the paths that it may have.
struct Match {
  const IndexedFile* file = nullptr;
  Paths paths;
};

/// Keeps those that pass, unless none does.
template <typename Test>
void prefer(Paths& paths, Test passes) {
  if (std::ranges::any_of(paths, passes))
    std::erase_if(paths, std::not_fn(passes));
}

/// What STRIP_FROM_PATH took off, if the title is the end of the path.
std::string strippedPrefix(const std::string& path, const std::string& title) {
  return endsWithPath(path, title) ? path.substr(0, path.size() - title.size()) : "";
}

std::set<std::string> strippedPrefixes(const std::vector<Match>& matches, const std::string& root) {
  std::set<std::string> prefixes;
  for (const auto& [file, paths] : matches)
    if (paths.size() == 1 && contains(file->title, "/"))
      prefixes.insert(strippedPrefix(paths.front(), file->title));
  prefixes.erase("");
  if (prefixes.empty()) // Every file has a copy. Doxygen's titles start where it ran.
    prefixes.insert(root + "/");
  return prefixes;
}

/// Returns the paths that are now some name's only one.
std::set<std::string> settleByOtherNames(std::vector<Match>& matches, const std::string& root) {
  const std::set<std::string> prefixes = strippedPrefixes(matches, root);
  std::set<std::string> claimed;
  for (bool progress = true; std::exchange(progress, false);) {
    for (Match& match : matches) {
      prefer(match.paths, [&](const std::string& path) { return !claimed.contains(path); });
      prefer(match.paths, [&](const std::string& path) {
        return prefixes.contains(strippedPrefix(path, match.file->title));
      });
      if (match.paths.size() == 1)
        progress |= claimed.insert(match.paths.front()).second;
    }
  }
  return claimed;
}

Paths pathsOf(std::span<const size_t> candidates, const FileMatcher& matcher) {
  Paths paths;
  for (const size_t candidate : candidates)
    paths.push_back(matcher.pathOf(candidate));
  return paths;
}

/// No file has two pages. If two fit the same one, the vaguer name is that of a file that is gone.
void dropSecondClaims(std::vector<Match>& matches) {
  const auto precisionOf = [](const Match& match) {
    return std::pair(match.file->title.size(), match.file->uniqueName().size());
  };
  std::map<std::string, std::pair<size_t, size_t>> best;
  for (const Match& match : matches)
    if (match.paths.size() == 1)
      best[match.paths.front()] = std::max(best[match.paths.front()], precisionOf(match));
  for (Match& match : matches)
    if (match.paths.size() == 1 && !match.file->title.empty() &&
        precisionOf(match) < best.at(match.paths.front()))
      match.paths.clear();
}

/// The files under the root that may be confused with one that the docs name.
class Rivals {
public:
  Rivals(const FileMatcher& matcher, const std::set<std::string>& claimed, const std::string& root)
      : matcher_(matcher), claimed_(claimed), root_(root) {
    for (const std::string& path : claimed)
      topFolders_.insert(topFolderOf(path));
  }

  /// Those beside it that differ only in case.
  Paths twinsOf(const std::string& path) const {
    Paths twins = pathsOf(matcher_.inAnyCase(path), matcher_);
    std::erase_if(twins, [&](const std::string& other) {
      return other == path || parentOf(other) != parentOf(path);
    });
    return twins;
  }

  /// Those without a page of their own that have this path, in any case.
  Paths sharersOf(const std::string& path) const { return unclaimed(matcher_.inAnyCase(path)); }

  /// The page of a file that is gone may have passed to a namesake among the inputs.
  Paths heirsOf(const IndexedFile& file) const {
    Paths heirs = unclaimed(matcher_.namesakesOf(file));
    std::erase_if(heirs, [&](const std::string& path) {
      return !topFolders_.empty() && !topFolders_.contains(topFolderOf(path));
    });
    return heirs;
  }

  bool isClaimed(const std::string& path) const { return claimed_.contains(path); }

private:
  std::string topFolderOf(std::string_view path) const {
    const std::string relative = shortenPath(path, root_);
    return relative.substr(0, relative.find('/') + 1);
  }

  Paths unclaimed(std::span<const size_t> candidates) const {
    Paths paths = pathsOf(candidates, matcher_);
    std::erase_if(paths, [&](const std::string& path) { return isClaimed(path); });
    return paths;
  }

  const FileMatcher& matcher_;
  const std::set<std::string>& claimed_;
  const std::string& root_;
  std::set<std::string> topFolders_; // Of the claimed paths.
};

InputFile describeNamed(const std::string& path, const IndexedFile& named,
                        const Settings& settings) {
  InputFile file = describeInput(path, settings);
  file.page = named.page;
  file.uniqueName = named.uniqueName();
  file.displayPath = named.title.empty() ? file.displayPath : named.title;
  file.documented = named.documented;
  file.listed = named.listed;
  // Only the Doxyfile could say whether such an extension is mapped to C++.
  const bool mayBeMapped = isCFamilyFile(path) || file.language == Language::Unknown;
  file.mayNotBeParsed |= !file.parsedAsC && mayBeMapped;
  file.parsedAsC |= file.mayNotBeParsed;
  return file;
}

void addInputs(const Match& match, const Rivals& rivals, const Settings& settings,
               std::vector<InputFile>& inputs) {
  const bool ignoresCase = !settings.naming.caseSensitive;
  Paths possible = match.paths.empty() ? rivals.heirsOf(*match.file) : match.paths;
  if (ignoresCase && match.paths.size() == 1) // Util.h beside util.h shares its page.
    llvm::append_range(possible, rivals.sharersOf(match.paths.front()));
  for (const std::string& path : possible) {
    InputFile& file = inputs.emplace_back(describeNamed(path, *match.file, settings));
    file.isAmbiguous = match.paths.size() != 1 || possible.size() > 1;
    file.isHeir = match.paths.empty();
    // Only a page for each twin proves that Doxygen told them apart.
    const Paths twins = rivals.twinsOf(path);
    file.hasCaseTwin = !twins.empty() &&
                       (ignoresCase || isShortName(file.page) || !rivals.isClaimed(twins.front()));
  }
}

/// The loss of a namesake changes how many folders the others' pages are named with.
void renameSurvivors(const std::vector<Match>& matches, const Settings& settings,
                     std::vector<InputFile>& inputs) {
  const NamingScheme& naming = settings.naming;
  std::set<std::string> lost;
  std::set<std::string> unsure;
  for (const auto& [file, paths] : matches)
    if (paths.empty() && !file->title.empty() && !isShortName(file->page))
      lost.insert(naming.namesakeKeyOf(file->baseName()));
  for (const InputFile& input : inputs)
    if (input.isAmbiguous || input.hasCaseTwin)
      unsure.insert(naming.namesakeKeyOf(input.path));

  IncludeLists survivors;
  std::vector<InputFile*> originals;
  std::set<std::string> pages;
  for (InputFile& input : inputs) {
    if (const std::string key = naming.namesakeKeyOf(input.path);
        lost.contains(key) && !unsure.contains(key)) {
      survivors.files.add(input);
      originals.push_back(&input);
      pages.insert(input.page);
    }
  }
  namePages(survivors, naming, [&](const std::string& page) { return pages.contains(page); });
  for (const DocFileId file : survivors.files.ids())
    *originals[file.index()] = survivors.files[file];
}

} // namespace

std::vector<InputFile> inferInputs(const std::vector<std::string>& paths, const Settings& settings,
                                   const FileIndex& index, const std::string& root) {
  std::vector<FileMatcher::Candidate> candidates;
  candidates.reserve(paths.size());
  for (const std::string& path : paths)
    candidates.push_back({joinPath(root, path)});
  const FileMatcher matcher(std::move(candidates), root, settings.naming.caseSensitive);

  std::vector<Match> matches;
  for (const auto& [page, file] : index.byPage)
    if (!file.external)
      matches.push_back({&file, pathsOf(matcher.matchWithFoldersOfPage(file), matcher)});
  const std::set<std::string> claimed = settleByOtherNames(matches, root);
  if (index.isWhole)
    dropSecondClaims(matches);
  const Rivals rivals(matcher, claimed, root);

  std::vector<InputFile> inputs;
  for (const Match& match : matches)
    addInputs(match, rivals, settings, inputs);
  if (index.isWhole)
    renameSurvivors(matches, settings, inputs);
  std::ranges::sort(inputs, [&](const InputFile& a, const InputFile& b) {
    return isParsedBefore(a.path, b.path, settings.release());
  });
  return inputs;
}

} // namespace incmap::inline freshness
