#include "draft/Surroundings.h"

#include "draft/Vocabulary.h"
#include "latent/Implications.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace incmap::inline draft {
namespace {

/// The parts of a source do not count.
Condition wrapperOf(const Sibling& member, const Survey& survey) {
  std::map<Condition, size_t> uses;
  size_t sources = 0;
  for (const FileId file : member.files) {
    const std::string& path = survey.pathOf(file);
    if (isCFamilySource(path) &&
        (baseNameOf(path) == member.name || !llvm::is_contained(member.paths, path))) {
      ++sources;
      ++uses[survey.wrapperOf(file)];
    }
  }
  for (const auto& [condition, count] : uses)
    if (2 * count > sources && !condition.empty() && !condition.isNever() &&
        faultOfAssumption(condition.text()).empty())
      return condition;
  return {};
}

/// For each file outside the members, those that it includes.
using Entries = std::map<FileId, SiblingIndexes>;

Entries entriesInto(const SiblingSet& members, const Survey& survey) {
  Entries entries;
  for (size_t member = 0; member < members.size(); ++member)
    for (const Include* entry : members.entriesOf(member, survey))
      if (!members.ownerOf(entry->file))
        entries[entry->file].insert(member);
  return entries;
}

FileSet reachedFrom(const SiblingSet& members, const Survey& survey) {
  std::vector<FileId> files;
  for (const Sibling& member : members.all())
    llvm::append_range(files, member.files);
  return survey.reachedFrom(files);
}

bool isPicker(const Selector& selector, const Survey& survey) {
  return selector.picksOne && !isCFamilySource(survey.pathOf(selector.file));
}

/// A header that picks one member, and that the members use, leads from each to all the others, but
/// in no real build. Any other may only prefer one of several that are built together, so its
/// conditions would hide leaks.
std::map<std::string, Condition> assumptionsOfPickers(const std::vector<Selector>& selectors,
                                                      const SiblingSet& siblings,
                                                      const FileSet& reached,
                                                      const Survey& survey) {
  std::map<std::string, Condition> assumptions;
  for (const Selector& selector : selectors)
    if (isPicker(selector, survey) && reached[selector.file])
      for (const auto& [index, condition] : selector.conditions)
        if (const Condition own = selector.ownConditionOf(index); !own.empty())
          assumptions.try_emplace(siblings[index].name, own);
  return assumptions;
}

/// Two of four is a leak, such as a helper that came to serve two backends.
std::vector<std::string> umbrellasOf(const SiblingSet& members, const Entries& entries,
                                     const FileSet& reached, const Survey& survey) {
  std::vector<std::string> umbrellas;
  for (const auto& [file, included] : entries)
    if (included.size() > 2 && 2 * included.size() > members.size() && reached[file])
      umbrellas.push_back(survey.pathOf(file));
  return umbrellas;
}

bool haveProxies(const SiblingSet& members, const Entries& entries, const Survey& survey) {
  SiblingIndexes served;
  for (const auto& [file, included] : entries)
    if (const std::string& path = survey.pathOf(file);
        included.size() == 1 && !isCFamilySource(path) && survey.includersOf(file).empty() &&
        !survey.isClient(file) && members.namedBy(path).contains(*included.begin()))
      served.insert(*included.begin());
  return served.size() > 2 && 2 * served.size() > members.size();
}

/// Whether the members' shared code is nearly free of them today. A source that includes several
/// is where they are registered.
bool shouldKnowNoMember(const Sibling& other, const Entries& entries, const Survey& survey) {
  size_t users = 0;
  for (const FileId file : other.files) {
    const auto found = entries.find(file);
    if (found != entries.end() &&
        (++users > mostLeaksInto(0) ||
         (found->second.size() > 1 && isCFamilySource(survey.pathOf(file)))))
      return false;
  }
  return namesSharedCode(other.name);
}

} // namespace

std::map<size_t, Condition> ownWrappersOf(const SiblingSet& siblings, const Survey& survey) {
  std::map<size_t, Condition> wrappers;
  std::map<Condition, size_t> uses;
  for (size_t index = 0; index < siblings.size(); ++index)
    ++uses[wrappers[index] = wrapperOf(siblings[index], survey)];
  std::erase_if(wrappers,
                [&](const auto& each) { return each.second.empty() || uses[each.second] > 1; });
  return wrappers;
}

void addSurroundings(SiblingFamily& family, const SiblingSet& all,
                     const std::vector<Selector>& selectors, const SiblingSet& siblings,
                     const Survey& survey) {
  const SiblingSet members(family.members);
  const FileSet reached = reachedFrom(members, survey);
  family.assumptions = assumptionsOfPickers(selectors, siblings, reached, survey);
  const bool isPicked = !family.assumptions.empty();
  for (const auto& [index, wrapper] : ownWrappersOf(members, survey))
    family.assumptions.try_emplace(family.members[index].name, wrapper);

  const Entries entries = entriesInto(members, survey);
  if (!isPicked)
    family.umbrellas = umbrellasOf(members, entries, reached, survey);
  family.hasProxies = haveProxies(members, entries, survey);

  const auto isMember = [&](FileId file) { return members.ownerOf(file).has_value(); };
  const auto holdsPicker = [&](const Sibling& other) {
    return std::ranges::any_of(selectors, [&](const Selector& each) {
      return isPicker(each, survey) && llvm::is_contained(other.files, each.file);
    });
  };
  FileSet isBound(survey.fileIds());
  for (size_t index = 0; index < all.size(); ++index) {
    if (!isMember(all[index].files.front())) {
      if (!family.isOfFolders)
        continue;
      family.others.push_back(all[index]);
      const bool servesMembers =
          namesFamily(nameOf(family.parent)) ||
          std::ranges::any_of(all.entriesOf(index, survey), isMember, &Include::file);
      if (!servesMembers || isPicked || holdsPicker(all[index]) ||
          !shouldKnowNoMember(all[index], entries, survey))
        continue;
      family.helpers.push_back(all[index].name);
    }
    for (const FileId file : all[index].files)
      isBound[file] = !llvm::is_contained(family.umbrellas, survey.pathOf(file));
  }
  for (size_t member = 0; member < members.size(); ++member)
    for (const Include* entry : members.entriesOf(member, survey))
      family.leaks += isBound[entry->file] ? 1U : 0U;
}

} // namespace incmap::inline draft
