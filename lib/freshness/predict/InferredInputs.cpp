#include "freshness/predict/InferredInputs.h"

#include "doxygen/model/Inputs.h"
#include "doxygen/output/FileMatcher.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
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

/// A short title fits every namesake, but the page's name has folders that only its own file has.
Paths withFoldersOfPage(Paths paths, const IndexedFile& file) {
  const std::string name = lowerCase(file.uniqueName());
  std::erase_if(paths, [&](const std::string& path) {
    return !lowerCase(parentOf(path)).ends_with(parentOf(name));
  });
  return paths;
}

bool areCaseTwins(const std::string& a, const std::string& b) {
  return a != b && parentOf(a) == parentOf(b) && lowerCase(a) == lowerCase(b);
}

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

void addInputs(const Match& match, const Paths& namesakes, const std::set<std::string>& claimed,
               const Settings& settings, std::vector<InputFile>& inputs) {
  const bool ignoresCase = !settings.naming.caseSensitive;
  // Util.h beside util.h shares its page, and the page of a deleted file may pass to a namesake.
  Paths possible = match.paths;
  for (const std::string& other : namesakes) {
    const bool sharesPage = ignoresCase && match.paths.size() == 1 &&
                            lowerCase(other) == lowerCase(match.paths.front());
    if (!claimed.contains(other) && (sharesPage || match.paths.empty()))
      possible.push_back(other);
  }
  for (const std::string& path : possible) {
    InputFile& file = inputs.emplace_back(describeNamed(path, *match.file, settings));
    file.isAmbiguous = match.paths.size() != 1 || possible.size() > 1;
    // Only a page for each twin proves that Doxygen told them apart.
    const auto twin = std::ranges::find_if(
        namesakes, [&](const std::string& other) { return areCaseTwins(path, other); });
    file.hasCaseTwin = twin != namesakes.end() &&
                       (ignoresCase || isShortName(file.page) || !claimed.contains(*twin));
  }
}

/// The loss of a namesake changes how many folders the others' pages are named with.
void renameSurvivors(const std::vector<Match>& matches, const Settings& settings,
                     std::vector<InputFile>& inputs) {
  const auto keyOf = [&](std::string_view name) {
    return settings.naming.caseSensitive ? std::string(name) : lowerCase(name);
  };
  std::set<std::string> lost;
  std::set<std::string> unsure;
  for (const auto& [file, paths] : matches)
    if (paths.empty() && !file->title.empty() && !isShortName(file->page))
      lost.insert(keyOf(file->baseName()));
  for (const InputFile& input : inputs)
    if (input.isAmbiguous || input.hasCaseTwin)
      unsure.insert(keyOf(nameOf(input.path)));

  IncludeLists survivors;
  std::vector<InputFile*> originals;
  for (InputFile& input : inputs) {
    if (const std::string key = keyOf(nameOf(input.path));
        lost.contains(key) && !unsure.contains(key)) {
      survivors.files.add(input);
      originals.push_back(&input);
    }
  }
  namePages(survivors, settings.naming, [&](const std::string& page) {
    return std::ranges::any_of(originals,
                               [&](const InputFile* input) { return input->page == page; });
  });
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
      matches.push_back({&file, withFoldersOfPage(pathsOf(matcher.match(file), matcher), file)});
  const std::set<std::string> claimed = settleByOtherNames(matches, root);

  std::vector<InputFile> inputs;
  for (const Match& match : matches)
    addInputs(match, pathsOf(matcher.namesakesOf(*match.file), matcher), claimed, settings, inputs);
  if (index.isWhole)
    renameSurvivors(matches, settings, inputs);
  std::ranges::sort(inputs, [&](const InputFile& a, const InputFile& b) {
    return isParsedBefore(a.path, b.path, settings.release());
  });
  return inputs;
}

} // namespace incmap
