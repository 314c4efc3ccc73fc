#include "draft/PublicHeaders.h"

#include "draft/DraftedPolicy.h"
#include "draft/Siblings.h"
#include "draft/Vocabulary.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline draft {
namespace {

/// One for each outermost folder, or one for each name if they are many and no example has one.
std::vector<std::string> patternsOfPublicFolders(const Survey& survey) {
  constexpr size_t mostListed = 3;
  std::vector<std::string> byPath;
  std::vector<std::string> byName;
  bool mayGoByName = true;
  for (const std::string& folder : survey.publicFolders()) {
    if (std::ranges::binary_search(survey.publicFolders(), parentOf(folder)))
      continue;
    if (survey.isClient(survey.at(folder).files.front())) {
      mayGoByName = false;
    } else {
      byPath.push_back(joinPath(patternOf(folder), "**"));
      byName.push_back(fmt::format("**/{}/**", nameOf(folder)));
    }
  }
  sortUnique(byName);
  return mayGoByName && byPath.size() > mostListed ? byName : byPath;
}

} // namespace

std::optional<PublicHeaders> findPublicHeaders(const Survey& survey) {
  PublicHeaders found{patternsOfPublicFolders(survey)};
  const auto isPublic = [&](FileId file) {
    return matchesAnyPath(found.patterns, survey.pathOf(file));
  };
  const auto isSource = [&](FileId file) { return isCFamilySource(survey.pathOf(file)); };
  std::vector<FileId> headers;
  std::ranges::copy_if(survey.at("").files, std::back_inserter(headers), isPublic);

  constexpr size_t mostShipped = 3;
  std::map<FileId, std::set<FileId>> users; // Of each file that is not public.
  for (const FileId header : headers)
    for (const Include* include : survey.includesOf(header))
      if (!isPublic(include->target))
        users[include->target].insert(header);
  std::set<FileId> leaky;
  for (const auto& [file, includers] : users) {
    const std::string top(split(parentOf(survey.pathOf(file)), '/').front());
    if (!top.empty() && !namesSourceRoot(top) &&
        std::ranges::none_of(survey.at(top).files, isSource) &&
        std::ranges::none_of(survey.at(top).files, isPublic)) {
      found.shipped.push_back(joinPath(patternOf(top), "**"));
    } else if (includers.size() > mostLeaksInto(headers.size())) {
      found.shipped.push_back(patternOf(survey.pathOf(file)));
    } else {
      found.leaks += includers.size();
      leaky.insert(includers.begin(), includers.end());
    }
  }
  sortUnique(found.shipped);
  const auto isPrivate = [&](FileId file) {
    return !isPublic(file) && !matchesAnyPath(found.shipped, survey.pathOf(file));
  };
  if (headers.empty() || found.shipped.size() > mostShipped ||
      leaky.size() > mostLeaksInto(0) + (headers.size() / 10) ||
      std::ranges::none_of(survey.at("").files, isPrivate))
    return std::nullopt;
  return found;
}

} // namespace incmap::inline draft
