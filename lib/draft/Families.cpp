#include "draft/Families.h"

#include "draft/Likeness.h"
#include "draft/Surroundings.h"
#include "draft/Vocabulary.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline draft {
namespace {

struct Signs {
  std::optional<SharedInterface> interface;
  std::vector<Selector> selectors;
  ParallelFiles parallel;
  SiblingIndexes sdkUsers;
  FileId registry = noId;
  SiblingIndexes selected = {}; // By any selector.
  bool isNamed = false;         // Whether the parent is, as in backends/.
};

bool isMost(size_t some, size_t all) {
  return some >= 2 && 2 * some >= all;
}

Signs signsOf(const std::string& parent, const SiblingSet& siblings, bool areFolders,
              const Survey& survey) {
  Signs signs{findInterface(parent, siblings, survey), findSelectors(siblings, survey),
              areFolders ? findParallelFiles(siblings, survey) : ParallelFiles(),
              findSdkUsers(siblings, survey)};
  signs.isNamed = namesFamily(nameOf(parent));
  for (const Selector& selector : signs.selectors)
    for (const auto& [index, condition] : selector.conditions)
      signs.selected.insert(index);
  if (!isMost(signs.parallel.owners.size(), siblings.size()))
    signs.parallel = {};
  if (!isMost(signs.sdkUsers.size(), siblings.size()))
    signs.sdkUsers = {};
  if (signs.interface)
    signs.registry = findRegistry(*signs.interface, siblings, survey);
  return signs;
}

/// Unrelated modules may share a header too, and `main` may include them all. So an interface needs
/// a second sign, and where modules usually lie it has to be a strong one.
bool provesInterface(const std::string& parent, const Signs& signs, const Survey& survey) {
  if (!signs.interface)
    return false;
  if (signs.isNamed || !signs.parallel.owners.empty())
    return true;
  const bool areSelected = isMost(signs.selected.size(), signs.interface->users.size());
  if (parent.empty() || namesSourceRoot(nameOf(parent))) // A program may have optional features.
    return areSelected && !survey.isProgram(signs.selectors.front().file);
  const bool isRegistered = signs.registry != noId && !survey.isProgram(signs.registry);
  const bool liesBeside = parentOf(survey.pathOf(signs.interface->header)) == parent;
  return areSelected || signs.interface->namesParent ||
         (liesBeside && (isRegistered || !signs.sdkUsers.empty()));
}

SiblingIndexes foldersAlike(const std::string& parent, const SiblingSet& siblings,
                            const Signs& signs, const Survey& survey) {
  SiblingIndexes alike;
  if (provesInterface(parent, signs, survey))
    alike = signs.interface->users;
  const bool picksOne = isMost(signs.selected.size(), siblings.size()) &&
                        std::ranges::any_of(signs.selectors, &Selector::picksOne);
  const bool selectsParallel = !signs.selected.empty() && !signs.parallel.owners.empty();
  if (!alike.empty() || picksOne || selectsParallel || signs.isNamed) {
    alike.insert(signs.selected.begin(), signs.selected.end());
    alike.insert(signs.parallel.owners.begin(), signs.parallel.owners.end());
  }
  if (!signs.isNamed)
    return alike;

  // Under backends/, a folder that shows no sign is a helper only if it looks used as one.
  const bool hasSigns = alike.size() >= 2;
  for (size_t index = 0; index < siblings.size(); ++index) {
    SiblingIndexes users;
    for (const Include* entry : siblings.entriesOf(index, survey))
      if (const std::optional<size_t> user = siblings.ownerOf(entry->file))
        users.insert(*user);
    const bool hasSource = std::ranges::any_of(
        siblings[index].files, [&](FileId file) { return isCFamilySource(survey.pathOf(file)); });
    if (hasSigns ? users.empty() && hasSource && !siblings.isTiny(index) : users.size() < 2)
      alike.insert(index);
  }
  return alike;
}

/// Any folder of classes with one base looks like a family of files, so each has to wrap something
/// of its own, or be registered under a condition. Without headers they have nothing to leak.
SiblingIndexes sourcesAlike(const SiblingSet& siblings, const Signs& signs, const Survey& survey) {
  constexpr size_t fewest = 3;
  constexpr size_t most = 40;
  if (!signs.interface)
    return {};
  const SiblingIndexes& users = signs.interface->users;
  const auto isMostUsers = [&](const auto& isCounted) {
    return isMost(static_cast<size_t>(std::ranges::count_if(users, isCounted)), users.size());
  };
  const bool wrap = isMostUsers([&](size_t index) { return signs.sdkUsers.contains(index); });
  const bool areSelected = !signs.selectors.empty() && isMostUsers([&](size_t index) {
    return signs.selectors.front().conditions.contains(index);
  });
  const bool haveHeaders = isMostUsers(
      [&](size_t index) { return !std::ranges::all_of(siblings[index].paths, isCFamilySource); });
  if (!haveHeaders || !(areSelected || wrap))
    return {};
  const std::map<size_t, Condition> wrappers = ownWrappersOf(siblings, survey);
  const auto isWrapped = [&](size_t index) { return wrappers.contains(index); };
  const bool fillFolder = 3 * signs.sdkUsers.size() >= 2 * siblings.size();
  if (!areSelected && !signs.isNamed && !(signs.interface->namesParent && fillFolder) &&
      !isMostUsers(isWrapped))
    return {};
  SiblingIndexes alike;
  for (size_t index = 0; index < siblings.size(); ++index) {
    // Unless the folder is named for them, it has other code too, and a member needs two signs.
    const std::array shown{users.contains(index), signs.selected.contains(index),
                           signs.sdkUsers.contains(index), isWrapped(index)};
    if ((signs.isNamed && shown.front()) || std::ranges::count(shown, true) > 1)
      alike.insert(index);
  }
  return alike.size() >= fewest && alike.size() <= most ? alike : SiblingIndexes();
}

std::vector<std::string> describe(const Signs& signs, const SiblingIndexes& members,
                                  const Survey& survey) {
  const auto countOf = [&](const SiblingIndexes& some) {
    return static_cast<size_t>(
        std::ranges::count_if(some, [&](size_t index) { return members.contains(index); }));
  };
  const auto howMany = [&](const SiblingIndexes& some) {
    if (countOf(some) < members.size())
      return std::to_string(countOf(some));
    return std::string(members.size() == 2 ? "both" : "all");
  };
  std::vector<std::string> clauses;
  if (signs.interface && countOf(signs.interface->users) > 1)
    clauses.push_back(fmt::format("{} include {}, which serves mainly them",
                                  howMany(signs.interface->users),
                                  survey.pathOf(signs.interface->header)));
  // A header that may include several at once is a leak, and nothing to recommend them by.
  const auto selector = std::ranges::find_if(signs.selectors, [&](const Selector& each) {
    return each.picksOne || isCFamilySource(survey.pathOf(each.file));
  });
  if (selector != signs.selectors.end())
    clauses.push_back(survey.pathOf(selector->file) + " chooses among them with #if");
  else if (signs.registry != noId && isCFamilySource(survey.pathOf(signs.registry)))
    clauses.push_back(survey.pathOf(signs.registry) + " brings them together");
  if (countOf(signs.parallel.owners) > 1) {
    const std::string_view first = nameOf(survey.pathOf(signs.parallel.example[0]));
    const std::string_view second = nameOf(survey.pathOf(signs.parallel.example[1]));
    clauses.push_back(fmt::format("{} have matching files, such as {}{}",
                                  howMany(signs.parallel.owners), first,
                                  first == second ? "" : fmt::format(" and {}", second)));
  }
  if (clauses.size() < 2 && countOf(signs.sdkUsers) > 1)
    clauses.push_back(howMany(signs.sdkUsers) + " use outside headers of their own");
  if (clauses.size() < 2 && (signs.isNamed || (signs.interface && signs.interface->namesParent)))
    clauses.emplace_back("the folder's name suggests it, and little else relies on them");
  return clauses;
}

std::optional<SiblingFamily> familyAmong(const std::string& parent, const SiblingSet& all,
                                         bool areFolders, const Survey& survey) {
  const SiblingSet siblings = dispensableOf(all, survey);
  if (siblings.size() < 2)
    return std::nullopt;
  const Signs signs = signsOf(parent, siblings, areFolders, survey);
  const SiblingIndexes alike = areFolders ? foldersAlike(parent, siblings, signs, survey)
                                          : sourcesAlike(siblings, signs, survey);
  const auto programs = std::ranges::count_if(alike, [&](size_t index) {
    return std::ranges::any_of(siblings[index].files,
                               [&](FileId file) { return survey.isProgram(file); });
  });
  if (alike.size() < 2 || (!signs.isNamed && 2 * static_cast<size_t>(programs) >= alike.size()))
    return std::nullopt;

  SiblingFamily family;
  family.parent = parent;
  family.isOfFolders = areFolders;
  for (const size_t index : alike)
    family.members.push_back(siblings[index]);
  family.signs = describe(signs, alike, survey);
  addSurroundings(family, all, signs.selectors, siblings, survey);
  return family;
}

} // namespace

std::vector<SiblingFamily> findFamilies(const Survey& survey) {
  std::vector<SiblingFamily> families;
  std::set<std::string> twins; // They are judged with their sources.
  for (const auto& [parent, folder] : survey.folders())
    if (!folder.children.empty() && !std::ranges::binary_search(survey.publicFolders(), parent))
      twins.insert(publicTwinOf(parent, survey));
  twins.erase("");
  for (const auto& [parent, folder] : survey.folders()) {
    if (twins.contains(parent) || std::ranges::any_of(split(parent, '/'), namesClientCode))
      continue;
    std::optional<SiblingFamily> family;
    if (folder.children.size() > 1)
      family = familyAmong(parent, subfoldersIn(parent, survey), true, survey);
    if (!family)
      family = familyAmong(parent, sourcesIn(parent, survey), false, survey);
    if (family)
      families.push_back(std::move(*family));
  }
  return families;
}

} // namespace incmap::inline draft
