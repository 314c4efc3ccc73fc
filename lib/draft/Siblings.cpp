#include "draft/Siblings.h"

#include "draft/Vocabulary.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline draft {
namespace {

SiblingSet keepIf(const SiblingSet& siblings, const std::function<bool(size_t)>& isKept) {
  std::vector<Sibling> kept;
  for (size_t index = 0; index < siblings.size(); ++index)
    if (isKept(index))
      kept.push_back(siblings[index]);
  return SiblingSet(std::move(kept));
}

bool hasSource(const Sibling& stem) {
  return std::ranges::any_of(stem.paths, isCFamilySource);
}

/// The includes of headers that lie elsewhere but have the name of a source of this sibling alone.
std::vector<const Include*> usesOfOwnHeaders(const SiblingSet& siblings, size_t index,
                                             const Survey& survey) {
  std::vector<const Include*> uses;
  for (const FileId file : siblings[index].files) {
    for (const Include* own : survey.includesOf(file)) {
      const std::string_view stem = stemOf(survey.pathOf(own->target));
      if (stem != stemOf(survey.pathOf(file)) || siblings.ownerOf(own->target))
        continue;
      std::vector<const Include*> others = survey.includersOf(own->target);
      std::erase_if(others,
                    [&](const Include* use) { return siblings.ownerOf(use->file) == index; });
      if (std::ranges::none_of(
              others, [&](const Include* use) { return stemOf(survey.pathOf(use->file)) == stem; }))
        llvm::append_range(uses, others);
    }
  }
  return uses;
}

/// Whether few files include it in every build.
bool isOptional(const SiblingSet& siblings, size_t index, const Survey& survey) {
  std::set<FileId> inside;
  std::set<FileId> outside;
  const Sibling& sibling = siblings[index];
  // video/x86 is left out whenever util/x86 is, so it does not make that needed.
  const auto isNeeded = [&](const Include* use) {
    return use->condition.empty() && !survey.isClient(use->file) &&
           (siblings.ownerOf(use->file) ||
            !llvm::is_contained(split(parentOf(survey.pathOf(use->file)), '/'), sibling.name));
  };
  for (const Include* entry : siblings.entriesOf(index, survey))
    if (isNeeded(entry))
      (siblings.ownerOf(entry->file) ? inside : outside).insert(entry->file);
  for (const Include* use : usesOfOwnHeaders(siblings, index, survey))
    if (isNeeded(use) && !siblings.ownerOf(use->file))
      outside.insert(use->file);
  // This name may be a backend, or what the others fall back on.
  if (lowerCase(sibling.name) == "generic" && !inside.empty())
    return false;
  return inside.size() <= mostLeaksInto(sibling.files.size()) &&
         outside.size() <= 3 + std::min<size_t>(sibling.files.size() / 20, 9);
}

/// A driver may have all its includes under its own macro, so here conditions excuse nothing.
bool servesOthers(const SiblingSet& siblings, size_t index, const Survey& survey) {
  std::set<FileId> users;
  for (const Include* entry : siblings.entriesOf(index, survey))
    if (siblings.ownerOf(entry->file))
      users.insert(entry->file);
  return users.size() > mostLeaksInto(siblings[index].files.size());
}

/// Whether it includes too many others for leaks, or is tiny and mostly about another.
bool isBuiltOnOthers(const SiblingSet& siblings, size_t index, const Survey& survey) {
  const std::vector<FileId>& files = siblings[index].files;
  std::set<size_t> used;
  std::set<FileId> users;
  for (const FileId file : files) {
    for (const Include* include : survey.includesOf(file)) {
      if (const std::optional<size_t> owner = siblings.ownerOf(include->target);
          owner && owner != index) {
        used.insert(*owner);
        users.insert(file);
      }
    }
  }
  return used.size() > 2 || (siblings.isTiny(index) && 2 * users.size() >= files.size());
}

/// Whether it has only headers, most of them named after siblings, as fwd/ has Fwd_Cuda.h.
bool supportsOthers(const SiblingSet& siblings, size_t index, const Survey& survey) {
  size_t named = 0;
  std::set<std::string_view> served;
  for (const FileId file : siblings[index].files) {
    if (isCFamilySource(survey.pathOf(file)))
      return false;
    std::set<size_t> others = siblings.namedBy(survey.pathOf(file));
    others.erase(index);
    if (!others.empty()) {
      ++named;
      served.insert(siblings[*others.begin()].name);
    }
  }
  return served.size() > 1 && 2 * named > siblings[index].files.size();
}

bool includesAny(const Sibling& user, const Sibling& used, const Survey& survey) {
  return std::ranges::any_of(user.files, [&](FileId file) {
    return std::ranges::any_of(survey.includesOf(file), [&](const Include* include) {
      return llvm::is_contained(used.files, include->target);
    });
  });
}

bool isPartOf(const Sibling& part, const Sibling& whole, const Survey& survey) {
  if (!hasSource(part))
    return includesAny(whole, part, survey);
  return !llvm::isAlnum(part.name[whole.name.size()]) &&
         (includesAny(whole, part, survey) || includesAny(part, whole, survey));
}

/// Public headers are for the code that lies beside their include/ folder, or deeper.
bool mayServe(std::string_view headers, std::string_view sources) {
  while (!namesPublicHeaders(nameOf(headers)))
    headers = parentOf(headers);
  return parentOf(headers).empty() || isUnder(sources, parentOf(headers));
}

} // namespace

SiblingSet::SiblingSet(std::vector<Sibling> all) : all_(std::move(all)) {
  for (size_t index = 0; index < all_.size(); ++index) {
    byWords_[join(wordsOfName(all_[index].name), "")].push_back(index);
    for (const FileId file : all_[index].files)
      owners_[file.index()] = index;
  }
  std::vector<size_t> sizes;
  sizes.reserve(all_.size());
  for (const Sibling& sibling : all_)
    sizes.push_back(sibling.files.size());
  std::ranges::sort(sizes);
  medianSize_ = sizes.empty() ? 0 : sizes[sizes.size() / 2];
}

std::optional<size_t> SiblingSet::ownerOf(FileId file) const {
  const auto found = owners_.find(file.index());
  return found == owners_.end() ? std::nullopt : std::optional(found->second);
}

std::set<size_t> SiblingSet::namedBy(std::string_view path) const {
  std::set<size_t> named;
  const std::string words = join(wordsOfName(stemOf(path)), "");
  for (llvm::StringRef ending = words; !ending.empty(); ending = ending.drop_front())
    if (const auto found = byWords_.find(ending); found != byWords_.end())
      named.insert(found->second.begin(), found->second.end());
  return named;
}

std::vector<const Include*> SiblingSet::entriesOf(size_t index, const Survey& survey) const {
  std::vector<const Include*> entries;
  for (const FileId file : all_[index].files)
    for (const Include* include : survey.includersOf(file))
      if (ownerOf(include->file) != index)
        entries.push_back(include);
  return entries;
}

std::string publicTwinOf(const std::string& parent, bool namedAlike, const Survey& survey) {
  const std::set<std::string>& children = survey.at(parent).children;
  std::string twin;
  size_t most = 0;
  for (const std::string& folder : survey.publicFolders()) {
    if ((namedAlike && (nameOf(folder) != nameOf(parent) || isUnder(folder, parent))) ||
        !mayServe(folder, parent))
      continue;
    const auto shared = static_cast<size_t>(
        std::ranges::count_if(survey.at(folder).children, [&](const std::string& child) {
          return children.contains(child) && !isUnder(folder, joinPath(parent, child));
        }));
    if (shared > most && folder != parent) {
      most = shared;
      twin = folder;
    }
  }
  return twin;
}

std::string publicTwinOf(const std::string& parent, const Survey& survey) {
  return publicTwinOf(parent, !parent.empty() && !namesSourceRoot(nameOf(parent)), survey);
}

SiblingSet subfoldersIn(const std::string& parent, const Survey& survey) {
  const std::string twin = publicTwinOf(parent, survey);
  std::vector<Sibling> siblings;
  // The parent's own src/ and include/.
  Sibling own{parent.empty() ? "core" : fmt::format("{}-core", nameOf(parent)), {}, {}};
  for (const std::string& name : survey.at(parent).children) {
    const std::string folder = joinPath(parent, name);
    if (!survey.at(folder).fitsGroup)
      continue;
    if (namesSourceRoot(name) || namesPublicHeaders(name)) {
      own.paths.push_back(folder);
      llvm::append_range(own.files, survey.at(folder).files);
      continue;
    }
    siblings.push_back({name, {folder}, survey.at(folder).files});
    if (const std::string headers = joinPath(twin, name);
        !twin.empty() && survey.at(twin).children.contains(name) && survey.at(headers).fitsGroup) {
      siblings.back().paths.push_back(headers);
      llvm::append_range(siblings.back().files, survey.at(headers).files);
    }
  }
  if (!own.files.empty())
    siblings.push_back(std::move(own));
  return SiblingSet(std::move(siblings));
}

SiblingSet sourcesIn(const std::string& parent, const Survey& survey) {
  std::map<std::string_view, Sibling> byStem;
  for (const FileId file : survey.at(parent).files) {
    if (const std::string& path = survey.pathOf(file); parentOf(path) == parent) {
      Sibling& sibling = byStem[baseNameOf(path)];
      sibling.name = baseNameOf(path);
      sibling.paths.push_back(path);
      sibling.files.push_back(file);
    }
  }
  std::vector<Sibling> siblings;
  for (auto whole = byStem.begin(); whole != byStem.end(); ++whole) {
    if (!hasSource(whole->second))
      continue;
    std::vector<Sibling*> parts;
    for (auto next = std::next(whole);
         next != byStem.end() && next->first.starts_with(whole->first); ++next)
      if (isPartOf(next->second, whole->second, survey))
        parts.push_back(&next->second);
    // With more, it is an interface that lends its name to all that implement it.
    if (std::ranges::count_if(parts, [](const Sibling* part) { return hasSource(*part); }) > 1)
      parts.clear();
    siblings.push_back(whole->second);
    for (Sibling* part : parts) {
      llvm::append_range(siblings.back().paths, std::exchange(part->paths, {}));
      llvm::append_range(siblings.back().files, std::exchange(part->files, {}));
    }
  }
  return SiblingSet(std::move(siblings));
}

SiblingSet dispensableOf(const SiblingSet& siblings, const Survey& survey) {
  const SiblingSet optional = keepIf(siblings, [&](size_t index) {
    const std::string& name = siblings[index].name;
    return !namesSharedCode(name) && !namesClientCode(name) &&
           !supportsOthers(siblings, index, survey) && isOptional(siblings, index, survey);
  });
  const SiblingSet unused =
      keepIf(optional, [&](size_t index) { return !servesOthers(optional, index, survey); });

  return keepIf(unused, [&](size_t index) { return !isBuiltOnOthers(unused, index, survey); });
}

} // namespace incmap::inline draft
