#include "freshness/predict/InferredInputs.h"

#include "doxygen/model/Inputs.h"
#include "support/Files.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

using Candidates = std::vector<std::string>;

/// Keeps those that pass, unless none does.
template <typename Test>
void narrow(Candidates& candidates, Test passes) {
  if (std::ranges::any_of(candidates, passes))
    std::erase_if(candidates, std::not_fn(passes));
}

/// What STRIP_FROM_PATH took off, if the title is the end of the path.
std::string strippedPrefix(const std::string& path, const std::string& title) {
  return contains(title, "/") && endsWithPath(path, title)
             ? path.substr(0, path.size() - title.size())
             : "";
}

std::string uniqueNameOf(const std::string& page, const IndexedFile& mention) {
  return isShortName(page) || isHashedName(page) ? mention.heading : decodePageName(page).name;
}

const std::string* findTwin(const std::string& path,
                            const std::multimap<std::string, std::string>& byName) {
  const auto [first, end] = byName.equal_range(lowerCase(nameOf(path)));
  const auto twin = std::find_if(first, end, [&](const auto& other) {
    return other.second != path && parentOf(other.second) == parentOf(path);
  });
  return twin != end ? &twin->second : nullptr;
}

Candidates candidatesFor(const std::string& page, const IndexedFile& mention,
                         const Settings& settings,
                         const std::multimap<std::string, std::string>& byName,
                         const std::string& root) {
  const std::string uniqueName = uniqueNameOf(page, mention);
  Candidates candidates;
  for (auto [at, end] = byName.equal_range(lowerCase(mention.baseName(page))); at != end; ++at) {
    const std::string& path = at->second;
    const bool fits =
        mention.title.empty()
            ? (settings.naming.caseSensitive ? endsWithPath(path, uniqueName)
                                             : endsWithPath(lowerCase(path), lowerCase(uniqueName)))
            : canDisplay(mention.title, path, root);
    if (fits)
      candidates.push_back(path);
  }
  narrow(candidates,
         [&](const auto& path) { return endsWithPath(lowerCase(path), lowerCase(uniqueName)); });
  if (isAbsolute(mention.title) && !candidates.empty()) { // The longest shared ending wins.
    const size_t longest = std::ranges::max(candidates, {}, &std::string::size).size();
    narrow(candidates, [&](const auto& path) { return path.size() == longest; });
  }
  return candidates;
}

} // namespace

std::vector<InputFile> inferInputs(const Settings& settings, const FileIndex& mentions,
                                   const std::string& root) {
  std::multimap<std::string, std::string> byName;
  for (const std::string& path : listTree(root))
    byName.emplace(lowerCase(nameOf(path)), joinPath(root, path));

  std::map<std::string, Candidates> candidates;
  std::map<std::string, size_t> prefixVotes;
  for (const auto& [page, mention] : mentions.byPage) {
    if (mention.external)
      continue;
    const Candidates& found = candidates[page] =
        candidatesFor(page, mention, settings, byName, root);
    if (found.size() == 1)
      ++prefixVotes[strippedPrefix(found.front(), mention.title)];
  }
  prefixVotes.erase("");
  if (prefixVotes.empty()) // Every file has a copy. Doxygen's titles start where it ran.
    ++prefixVotes[root + "/"];

  std::set<std::string> claimed;
  for (bool progress = true; std::exchange(progress, false);) {
    for (auto& [page, found] : candidates) {
      const std::string& title = mentions.byPage.at(page).title;
      if (found.size() > 1) {
        narrow(found, [&](const auto& path) { return !claimed.contains(path); });
        narrow(found, [&](const auto& path) {
          return endsWithPath(path, title) &&
                 prefixVotes.contains(path.substr(0, path.size() - title.size()));
        });
      }
      if (found.size() == 1)
        progress |= claimed.insert(found.front()).second;
    }
  }

  std::vector<InputFile> inputs;
  for (const auto& [page, found] : candidates) {
    const IndexedFile& mention = mentions.byPage.at(page);
    // Util.h beside util.h shares its page, and the page of a deleted file may pass to a namesake.
    Candidates possible = found;
    for (auto [at, end] = byName.equal_range(lowerCase(mention.baseName(page))); at != end; ++at) {
      const bool isTwin = found.size() == 1 && !settings.naming.caseSensitive &&
                          lowerCase(at->second) == lowerCase(found.front());
      if (!claimed.contains(at->second) && (isTwin || found.empty()))
        possible.push_back(at->second);
    }
    for (const std::string& path : possible) {
      InputFile& file = inputs.emplace_back(describeInput(path, settings));
      file.page = page;
      file.uniqueName = uniqueNameOf(page, mention);
      // Only a page for each twin proves that Doxygen told them apart.
      const std::string* twin = findTwin(path, byName);
      file.hasTwin = twin != nullptr && (!settings.naming.caseSensitive || isShortName(page) ||
                                         !claimed.contains(*twin));
      file.displayPath = mention.title.empty() ? file.displayPath : mention.title;
      file.documented = mention.documented;
      file.listed = mention.listed;
      file.maybeInput = found.size() != 1 || possible.size() > 1;
      // Only the Doxyfile could say whether such an extension is mapped to C++.
      file.maybeParsed |=
          !file.parsedAsC && (isCFamilyFile(path) || isOneOf(extensionOf(path), {"def", ""}));
      file.parsedAsC |= file.maybeParsed;
    }
  }
  std::ranges::sort(inputs, [&](const InputFile& a, const InputFile& b) {
    return isParsedBefore(a.path, b.path, settings.version());
  });
  return inputs;
}

} // namespace incmap
