#include "draft/DraftedPolicy.h"

#include "draft/Modules.h"
#include "draft/PublicHeaders.h"
#include "draft/Vocabulary.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace incmap::inline draft {
namespace {

std::vector<std::string> patternsOf(const std::vector<std::string>& paths, bool areFolders) {
  std::vector<std::string> patterns;
  patterns.reserve(paths.size());
  for (const std::string& path : paths)
    patterns.push_back(areFolders ? joinPath(patternOf(path), "**") : patternOf(path));
  return patterns;
}

std::string plainName(std::string_view name) {
  std::string plain;
  for (const char c : name)
    if (isWordCharacter(c) && llvm::isASCII(c))
      plain += c;
    else if (!plain.empty() && !plain.ends_with('-'))
      plain += '-';
  if (plain.ends_with('-'))
    plain.pop_back();
  return plain.empty() ? "part" : plain;
}

std::string titleOf(const SiblingFamily& family) {
  const std::string_view folder = nameOf(family.parent);
  if (folder.empty() || namesSourceRoot(folder))
    return "backends";
  const std::string title = lowerCase(plainName(folder));
  if (!namesFamily(folder))
    return title + "-backends";
  return title == "arch" ? "architectures" : title + (title.ends_with('s') ? "" : "s");
}

std::string describeLeaks(size_t leaks) {
  return leaks == 0 ? ""
                    : fmt::format(" {} already {} the rules.", counted(leaks, "include"),
                                  leaks == 1 ? "seems to break" : "seem to break");
}

std::string describe(const SiblingFamily& family) {
  std::vector<std::string> names;
  names.reserve(family.members.size());
  for (const Sibling& member : family.members)
    names.push_back(member.name);
  return fmt::format("{} has a family of {} ({}): {}.{}",
                     family.parent.empty() ? "The root" : family.parent, names.size(),
                     someOf(names, 6), join(family.signs, "; "), describeLeaks(family.leaks));
}

/// A wildcard covers a new backend the day it appears. Where most of what it takes would have to be
/// left out again, a newcomer is likelier no backend, and in the root it may be a build folder.
std::vector<std::string> patternsOfGroup(const SiblingFamily& family,
                                         const std::vector<const Sibling*>& members,
                                         const Survey& survey) {
  const auto placeOf = [&](std::string_view name) {
    return patternOf(joinPath(family.parent, name)) + (family.isOfFolders ? "" : ".*");
  };
  std::set<std::string_view> others;
  if (family.isOfFolders) {
    for (const std::string& name : survey.at(family.parent).children)
      if (survey.at(joinPath(family.parent, name)).fitsGroup)
        others.insert(name);
    others.insert(survey.at(family.parent).emptied.begin(), survey.at(family.parent).emptied.end());
  } else {
    for (const FileId file : survey.at(family.parent).files)
      if (parentOf(survey.pathOf(file)) == family.parent && isCFamilyFile(survey.pathOf(file)))
        others.insert(baseNameOf(survey.pathOf(file)));
  }
  for (const Sibling& member : family.members) // A component that names a file keeps it.
    for (const std::string& path : member.paths)
      if (!family.isOfFolders && patternOf(path) == path)
        others.erase(baseNameOf(path));
  std::vector<std::string> listed;
  std::vector<std::string> twins;
  for (const Sibling* member : members) {
    others.erase(member->name);
    listed.push_back(placeOf(member->name));
    if (family.isOfFolders)
      std::ranges::transform(llvm::drop_begin(member->paths), std::back_inserter(twins), patternOf);
  }
  if (!family.parent.empty() &&
      (others.size() <= 2 * family.members.size() || namesFamily(nameOf(family.parent))) &&
      (others.size() <= family.members.size() || !namesSourceRoot(nameOf(family.parent)))) {
    listed = {joinPath(patternOf(family.parent), "*")};
    for (const std::string_view name : others)
      listed.push_back("!" + placeOf(name));
  }
  llvm::append_range(listed, twins);
  return listed;
}

/// Whether any of them includes another.
bool doMeet(const std::vector<Module>& modules, const Survey& survey) {
  std::vector<Sibling> all;
  all.reserve(modules.size());
  for (const Module& module : modules)
    all.push_back({module.name, {}, module.files});
  const SiblingSet siblings(std::move(all));
  for (size_t index = 0; index < siblings.size(); ++index)
    for (const Include* entry : siblings.entriesOf(index, survey))
      if (siblings.ownerOf(entry->file))
        return true;
  return false;
}

/// Whether most have public headers of their own, as separate libraries do.
bool areLibraries(const std::vector<Module>& modules, const Survey& survey) {
  const auto count = std::ranges::count_if(modules, [&](const Module& module) {
    return std::ranges::any_of(survey.at(module.folders.front()).children, namesPublicHeaders);
  });
  return count > 1 && 2 * static_cast<size_t>(count) > modules.size();
}

/// Works from the deepest folders up, as the closest pattern wins a file.
class Outliner {
public:
  explicit Outliner(const Survey& survey) : survey_(survey), claimed_(survey.fileIds()) {}

  void addFamily(const SiblingFamily& family, bool explains) {
    const std::string title = freeName(titleOf(family), lowerCase(parentOf(family.parent)));
    policy_.findings.push_back(describe(family));
    DraftedRule rule{title + "-are-isolated", explains ? policy_.findings.back() : "",
                     "independent", addMembers(family, title)};
    rule.isDirect = family.hasProxies;
    if (family.hasProxies)
      rule.comment += fmt::format(
          "{}Shared headers gather them all, so only direct includes count.", explains ? " " : "");
    else
      rule.umbrellas = patternsOf(family.umbrellas, false);
    policy_.rules.push_back(rule);

    rule = {"shared-code-knows-no-" + title,
            "",
            "forbid",
            {},
            rule.subjects,
            rule.isDirect,
            rule.umbrellas};
    for (const Sibling& other : family.others)
      if (llvm::is_contained(family.helpers, other.name) && claim(other.files))
        rule.subjects.push_back(add(other.name, family.parent, patternsOf(other.paths, true)));
    if (!rule.subjects.empty())
      policy_.rules.push_back(std::move(rule));
  }

  /// Returns the names that stand for the modules in a rule.
  std::vector<std::string> addModules(const Modules& layout) {
    std::vector<std::string> names;
    names.reserve(policy_.components.size());
    for (const DraftedComponent& taken : policy_.components) // Families lie within the modules.
      names.push_back(taken.name);
    std::vector<Module> grouped;
    const bool isFree =
        !isTaken("modules") && std::ranges::count(layout.all, "modules", &Module::name) == 0;
    DraftedComponent group{freeName(isFree ? "modules" : "parts", ""), "folders"};
    // A wildcard would make members of build folders in the root, and of folders left with no file.
    std::set<std::string> listedIn{""};
    if (!layout.takesWholeTwin)
      listedIn.insert(layout.twin);
    if (isUnder(layout.twin, layout.parent)) // As src/include is.
      listedIn.insert(layout.parent);
    for (Module module : layout.all) {
      std::erase_if(module.folders, [&](const std::string& folder) {
        const bool isEmpty = !hasUnclaimed(survey_.at(folder).files);
        if (isEmpty)
          listedIn.insert(std::string(parentOf(folder)));
        return isEmpty;
      });
      if (module.folders.empty())
        continue;
      claim(module.files);
      if (module.looseHeaders.empty() && !isTaken(module.folders.front())) {
        grouped.push_back(std::move(module));
      } else {
        std::vector<std::string> patterns = patternsOf(module.folders, true);
        llvm::append_range(patterns, patternsOf(module.looseHeaders, false));
        names.push_back(add(module.name, layout.parent, std::move(patterns)));
      }
    }
    if (grouped.empty())
      return names;

    for (const Module& module : grouped) {
      policy_.names.push_back(module.name);
      group.merges |= module.folders.size() > 1;
      for (const std::string& folder : module.folders) {
        const std::string parent(parentOf(folder));
        group.patterns.push_back(listedIn.contains(parent) ? patternOf(folder)
                                                           : joinPath(patternOf(parent), "*"));
      }
    }
    sortUnique(group.patterns);
    std::ranges::stable_partition(group.patterns, [&](const std::string& pattern) {
      return layout.twin.empty() || !isUnder(pattern, patternOf(layout.twin));
    });
    for (const std::string& parent : {layout.parent, layout.twin})
      if (llvm::is_contained(group.patterns, joinPath(patternOf(parent), "*")))
        for (const std::string& name : survey_.at(parent).emptied)
          group.patterns.push_back("!" + patternOf(joinPath(parent, name)));
    if (group.merges)
      group.comment =
          "With merge, the sources and the public headers of one name are one component.";
    names.push_back(group.name);
    policy_.components.push_back(std::move(group));
    return names;
  }

  /// What is left of the sources and the public headers is one component, and so is each folder
  /// beside them.
  void addRest(const Modules& layout) {
    std::vector<std::string> library;
    for (const std::string& folder : layout.library)
      if (claim(survey_.at(folder).files))
        library.push_back(folder);
    if (!library.empty())
      add(namesPublicHeaders(nameOf(library.front())) ? "public-headers" : "library", "",
          patternsOf(library, true));
    std::vector<std::string> loose;
    for (std::string folder = layout.home;; folder = parentOf(folder)) {
      for (const std::string& name : survey_.at(folder).children)
        if (const std::string child = joinPath(folder, name); claim(survey_.at(child).files))
          add(name, folder, patternsOf({child}, true));
      if (claim(survey_.at(folder).files))
        loose.push_back(joinPath(patternOf(folder), "*"));
      if (folder.empty())
        break;
    }
    if (!loose.empty())
      add("top-level", "", std::move(loose));
  }

  void addRuleForPublicHeaders() {
    const std::optional<PublicHeaders> found = findPublicHeaders(survey_);
    if (!found)
      return;
    policy_.sets.push_back({freeName("public", "set"), found->patterns});
    policy_.sets.push_back({freeName("private", "set"), {}, true});
    for (const std::string& pattern :
         llvm::concat<const std::string>(found->patterns, found->shipped))
      policy_.sets.back().patterns.push_back("!" + pattern);
    policy_.findings.push_back(fmt::format(
        "The headers in {} look public, so they may include no other file of the project.{}",
        someOf(found->patterns, 3), describeLeaks(found->leaks)));
    policy_.rules.push_back({"public-headers-stand-alone",
                             policy_.findings.back(),
                             "forbid",
                             {policy_.sets.end()[-2].name},
                             {policy_.sets.back().name},
                             true});
  }

  /// This rule suits any project. Modules that never meet say little, so files then take their
  /// place.
  void addRuleAgainstCycles(const Modules& layout, std::vector<std::string> subjects) {
    if (!doMeet(layout.all, survey_))
      subjects.clear();
    policy_.findings.push_back(fmt::format("No {} may include each other in a cycle.",
                                           subjects.empty() ? "files" : "modules"));
    policy_.rules.push_back({"no-cycles", policy_.findings.back(), "acyclic", subjects});
  }

  const FileSet& claimed() const { return claimed_; }
  DraftedPolicy take() { return std::move(policy_); }

private:
  /// Returns the names that stand for the members in a rule: a group for most, and a name for each
  /// that the group's pattern would split.
  std::vector<std::string> addMembers(const SiblingFamily& family, const std::string& title) {
    DraftedComponent group{title, family.isOfFolders ? "folders" : "stems"};
    std::vector<const Sibling*> grouped;
    std::vector<std::string> names;
    for (const Sibling& member : family.members) {
      const auto assumed = family.assumptions.find(member.name);
      const bool holdsFamily =
          std::ranges::any_of(member.files, [&](FileId file) { return claimed_[file]; });
      const bool hasOwnFiles = claim(member.files);
      const bool hasParts =
          !family.isOfFolders && !std::ranges::all_of(member.paths, [&](const std::string& path) {
            return baseNameOf(path) == member.name;
          });
      const std::vector<std::string> patterns = patternsOf(member.paths, family.isOfFolders);
      const bool isGrouped = !holdsFamily && !hasParts && !isTaken(member.paths.front()) &&
                             patternOf(member.name) == member.name;
      if (isGrouped) {
        grouped.push_back(&member);
        policy_.names.push_back(member.name);
        group.merges |= family.isOfFolders && member.paths.size() > 1;
      } else if (hasOwnFiles) {
        names.push_back(add(member.name, family.parent, patterns));
      }
      if (assumed != family.assumptions.end() && (isGrouped || hasOwnFiles))
        (isGrouped ? group.assumptions[member.name] : policy_.components.back().assumptions[""]) =
            assumed->second.text();
      if (holdsFamily) { // A file has one component, so only a set can have those of both families.
        names.resize(names.size() - (hasOwnFiles ? 1 : 0));
        names.push_back(freeName("all-of-" + member.name, ""));
        policy_.sets.push_back({names.back(), patterns});
      }
    }
    if (grouped.empty())
      return names;
    group.patterns = patternsOfGroup(family, grouped, survey_);
    if (!group.assumptions.empty() && !std::exchange(hasExplainedAssume_, true))
      group.comment = "`assume` says what holds in every build of a member. A leak under that "
                      "condition then fails even if the member is switched off.";
    policy_.components.push_back(std::move(group));
    names.insert(names.begin(), title);
    return names;
  }

  /// A group's member whose name is taken goes by its path, so that has to be free.
  bool isTaken(const std::string& name) const {
    return taken_.contains(name) || llvm::is_contained(policy_.names, name);
  }

  bool hasUnclaimed(const std::vector<FileId>& files) const {
    return std::ranges::any_of(files, [&](FileId file) { return !claimed_[file]; });
  }

  /// Returns whether any of them had no component yet.
  bool claim(const std::vector<FileId>& files) {
    const bool any = hasUnclaimed(files);
    for (const FileId file : files)
      claimed_[file] = true;
    return any;
  }

  std::string freeName(std::string_view wanted, std::string_view parent) {
    std::string name = plainName(wanted);

    if (isTaken(name) && !parent.empty())
      name = plainName(fmt::format("{}-{}", nameOf(parent), wanted));
    const std::string stem = name;
    for (unsigned number = 2; isTaken(name); ++number)
      name = fmt::format("{}-{}", stem, number);
    taken_.insert(name);
    return name;
  }

  std::string add(std::string_view wanted, std::string_view parent,
                  std::vector<std::string> patterns) {
    std::string name = freeName(wanted, parent);
    policy_.names.push_back(name);
    policy_.components.push_back({name, "files", std::move(patterns)});
    return name;
  }

  const Survey& survey_;
  FileSet claimed_;
  std::set<std::string> taken_;
  bool hasExplainedAssume_ = false;
  DraftedPolicy policy_;
};

} // namespace

std::string patternOf(std::string_view path) {
  std::string pattern(path);
  if (!llvm::json::isUTF8(path))
    std::ranges::replace_if(pattern, [](char c) { return !llvm::isASCII(c); }, '?');
  return pattern;
}

DraftedPolicy policyOf(const Survey& survey, const std::vector<SiblingFamily>& families) {
  if (survey.at("").files.empty())
    return {};
  constexpr size_t mostExplained = 8; // The reasons for more would bury the rules; init prints all.
  Outliner outliner(survey);
  std::vector<const SiblingFamily*> deepestFirst;
  deepestFirst.reserve(families.size());
  for (const SiblingFamily& family : families)
    deepestFirst.push_back(&family);
  std::ranges::stable_sort(deepestFirst, std::greater(), [](const SiblingFamily* family) {
    return family->parent.empty() ? 0 : split(family->parent, '/').size();
  });
  for (const SiblingFamily* family : deepestFirst)
    outliner.addFamily(*family, families.size() <= mostExplained);

  const Modules layout = findModules(survey, outliner.claimed());
  std::vector<std::string> modules = outliner.addModules(layout);
  outliner.addRest(layout);
  outliner.addRuleForPublicHeaders();
  // Mere folders are often tangled, and their cycles would bury what a family's rule finds.
  if (families.empty() || areLibraries(layout.all, survey))
    outliner.addRuleAgainstCycles(layout, std::move(modules));
  return outliner.take();
}

} // namespace incmap::inline draft
