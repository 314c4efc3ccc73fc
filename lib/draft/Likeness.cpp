#include "draft/Likeness.h"

#include "draft/Vocabulary.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline draft {
namespace {

bool isNamedAfterFolder(std::string_view header, std::string_view parent) {
  std::string folder = join(wordsOfName(nameOf(parent)), "");
  if (folder.ends_with('s'))
    folder.pop_back();
  std::vector<std::string> words = wordsOfName(stemOf(header));
  if (words.size() > 1 && namesKindOfHeader(words.back()))
    words.pop_back();
  // Not at the start, since many a folder gives its name as a prefix to all its files.
  const std::string name = join(words, "");
  return folder.size() >= 3 && (name.ends_with(folder) || name.ends_with(folder + "s"));
}

std::span<const Condition> termsOf(const Condition& all) {
  return all.kind() == Condition::Kind::All ? all.operands() : std::span(&all, 1);
}

/// Whether one is a branch that is taken only if the other is not.
bool excludes(const Condition& later, const Condition& earlier) {
  const auto isDenied = [&](const Condition& term) {
    return later == term.negated() || llvm::is_contained(termsOf(later), term.negated());
  };
  return isDenied(earlier) || std::ranges::any_of(termsOf(earlier), isDenied);
}

/// What each file is for, by its name less the sibling's name and any word that most of its files
/// start or end with, as in cudnn_pooling.cpp or pooling_neon.c.
std::map<std::string, FileId> rolesIn(const Sibling& sibling, const Survey& survey) {
  constexpr size_t fewestForSuffix = 6; // Among fewer files, a shared last word is their role.
  std::map<std::string, size_t> prefixes;
  std::map<std::string, size_t> suffixes;
  for (const FileId file : sibling.files) {
    if (const auto words = wordsOfName(stemOf(survey.pathOf(file))); words.size() > 1) {
      ++prefixes[words.front()];
      ++suffixes[words.back()];
    }
  }
  const std::string name = join(wordsOfName(sibling.name), "");
  std::map<std::string, FileId> roles;
  for (const FileId file : sibling.files) {
    const std::string_view stem = stemOf(survey.pathOf(file));
    std::vector<std::string> words = wordsOfName(stem);
    if (words.size() > 1 && 2 * prefixes[words.front()] >= sibling.files.size() &&
        !join(words, "").starts_with(name))
      words.erase(words.begin());
    else if (words.size() > 1 && suffixes[words.back()] >= fewestForSuffix &&
             2 * suffixes[words.back()] >= sibling.files.size() &&
             !join(words, "").starts_with(name))
      words.pop_back();
    std::string role = join(words, "");
    if (role.starts_with(name))
      role.erase(0, name.size());
    else if (role.ends_with(name))
      role.resize(role.size() - name.size());
    if (role.size() > 1 && !namesCommonplace(stem) && !namesKindOfHeader(role) &&
        !isOneOf(role, {"init", "test"}))
      roles.try_emplace(role, file);
  }
  return roles;
}

} // namespace

std::optional<SharedInterface> findInterface(const std::string& parent, const SiblingSet& siblings,
                                             const Survey& survey) {
  std::map<FileId, SiblingIndexes> users;
  for (size_t index = 0; index < siblings.size(); ++index)
    for (const FileId file : siblings[index].files)
      for (const Include* include : survey.includesOf(file))
        if (!siblings.ownerOf(include->target))
          users[include->target].insert(index);

  std::optional<SharedInterface> best;
  double bestScore = 0;
  for (const auto& [header, indexes] : users) {
    const std::string& path = survey.pathOf(header);
    if (indexes.size() < 2 || 2 * indexes.size() < siblings.size() ||
        namesCommonplace(stemOf(path)))
      continue;
    // The folder's own files implement or call the interface, so they do not count against it.
    size_t inside = 0;
    size_t outside = 0;
    for (const Include* include : survey.includersOf(header)) {
      if (siblings.ownerOf(include->file))
        ++inside;
      else if (parentOf(survey.pathOf(include->file)) != parent && !survey.isClient(include->file))
        ++outside;
    }
    const bool namesParent = isNamedAfterFolder(path, parent);
    const double score = static_cast<double>(indexes.size() * inside * (namesParent ? 3 : 2)) /
                         static_cast<double>(inside + outside);
    if (inside >= outside && score > bestScore) {
      bestScore = score;
      best = {header, indexes, namesParent};
    }
  }
  return best;
}

Condition Selector::ownConditionOf(size_t index) const {
  std::vector<Condition> own;
  for (const Condition& term : termsOf(conditions.at(index)))
    if (!std::ranges::all_of(conditions, [&](const auto& other) {
          return llvm::is_contained(termsOf(other.second), term);
        }))
      own.push_back(term);
  return Condition::allOf(own);
}

std::vector<Selector> findSelectors(const SiblingSet& siblings, const Survey& survey) {
  std::map<FileId, std::map<size_t, Condition>> byFile;
  for (size_t index = 0; index < siblings.size(); ++index)
    for (const Include* entry : siblings.entriesOf(index, survey))
      if (!entry->condition.empty() && !siblings.ownerOf(entry->file))
        byFile[entry->file].try_emplace(index, entry->condition);

  std::vector<Selector> selectors;
  for (const auto& [file, conditions] : byFile) {
    std::map<Condition, size_t> uses;
    for (const auto& [index, condition] : conditions)
      ++uses[condition];
    Selector selector{file, conditions};
    std::erase_if(selector.conditions, [&](const auto& each) { return uses[each.second] > 1; });
    if (selector.conditions.size() < 2)
      continue;
    const Condition& first = selector.conditions.begin()->second;
    selector.picksOne =
        std::ranges::all_of(llvm::drop_begin(selector.conditions), [&](const auto& other) {
          return excludes(first, other.second) || excludes(other.second, first);
        });
    selectors.push_back(std::move(selector));
  }
  std::ranges::stable_sort(selectors, std::greater(),
                           [](const Selector& each) { return each.conditions.size(); });
  return selectors;
}

ParallelFiles findParallelFiles(const SiblingSet& siblings, const Survey& survey) {
  std::vector<std::map<std::string, FileId>> roles;
  std::map<std::string, std::vector<FileId>> byRole;
  for (const Sibling& sibling : siblings.all()) {
    roles.push_back(rolesIn(sibling, survey));
    for (const auto& [role, file] : roles.back())
      byRole[role].push_back(file);
  }
  ParallelFiles parallel;
  size_t widest = 0;
  for (size_t index = 0; index < siblings.size(); ++index) {
    size_t shared = 0;
    bool hasUsualRole = false;
    for (const auto& [role, file] : roles[index]) {
      const std::vector<FileId>& files = byRole[role];
      shared += files.size() > 1 ? 1U : 0U;
      hasUsualRole |= files.size() > 1 && 3 * files.size() >= 2 * siblings.size();
      if (files.size() > std::max<size_t>(widest, 1)) {
        widest = files.size();
        parallel.example = {files[0], files[1]};
      }
    }
    if ((shared >= 2 || hasUsualRole) && 4 * shared >= roles[index].size())
      parallel.owners.insert(index);
  }
  return parallel;
}

SiblingIndexes findSdkUsers(const SiblingSet& siblings, const Survey& survey) {
  SiblingIndexes users;
  for (size_t index = 0; index < siblings.size(); ++index) {
    std::map<std::string_view, size_t> uses;
    for (const FileId file : siblings[index].files)
      for (const std::string_view header : survey.foreignHeadersOf(file))
        ++uses[header];
    for (const auto& [header, count] : uses)
      if (extensionOf(header).starts_with('h') && count == survey.filesNaming(header))
        users.insert(index);
  }
  return users;
}

FileId findRegistry(const SharedInterface& interface, const SiblingSet& siblings,
                    const Survey& survey) {
  std::map<FileId, SiblingIndexes> included;
  for (const size_t index : interface.users)
    for (const Include* entry : siblings.entriesOf(index, survey))
      if (!siblings.ownerOf(entry->file))
        included[entry->file].insert(index);
  for (const auto& [file, indexes] : included)
    if (indexes.size() > 1 && 2 * indexes.size() > interface.users.size())
      return file;
  return noId;
}

} // namespace incmap::inline draft
