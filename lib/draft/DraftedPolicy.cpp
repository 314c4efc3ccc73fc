#include "draft/DraftedPolicy.h"

#include "draft/Modules.h"
#include "draft/Vocabulary.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace incmap::inline draft {
namespace {

/// A name with wildcards matches itself. `?` stands for bytes that YAML cannot hold.
std::string patternOf(std::string_view path) {
  std::string pattern(path);
  if (!llvm::json::isUTF8(path))
    std::ranges::replace_if(pattern, [](char c) { return !llvm::isASCII(c); }, '?');
  return pattern;
}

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

std::string describe(const SiblingFamily& family) {
  std::vector<std::string> names;
  names.reserve(family.members.size());
  for (const Sibling& member : family.members)
    names.push_back(member.name);
  return fmt::format(
      "{} has a family of {} ({}): {}.{}", family.parent.empty() ? "The root" : family.parent,
      names.size(), someOf(names, 6), join(family.signs, "; "),
      family.leaks == 0 ? ""
                        : fmt::format(" {} already {} the rules.", counted(family.leaks, "include"),
                                      family.leaks == 1 ? "seems to break" : "seem to break"));
}

/// Works from the deepest folders up, as the closest pattern wins a file.
class Outliner {
public:
  explicit Outliner(const Survey& survey) : survey_(survey), claimed_(survey.fileIds()) {}

  void addFamily(const SiblingFamily& family) {
    const std::string title = freeName(titleOf(family), lowerCase(parentOf(family.parent)));
    policy_.findings.push_back(describe(family));
    const bool isGroup = family.isOfFolders && family.assumptions.empty() &&
                         std::ranges::none_of(family.members, [&](const Sibling& member) {
                           return isTaken(member.paths.front());
                         });
    const bool takesAll = isGroup && takesEveryFolder(family);
    const std::vector<std::string> members =
        isGroup ? addGroup(family, title, takesAll) : addMembers(family);
    policy_.rules.push_back(
        {title + "-are-isolated", policy_.findings.back(), "independent", members});

    std::vector<std::string> helpers;
    for (const Sibling& other : family.others) {
      const bool isHelper = llvm::is_contained(family.helpers, other.name);
      if (!(isHelper || takesAll) || !claim(other.files))
        continue;
      const std::string name = add(other.name, family.parent, patternsOf(other.paths, true));
      if (isHelper)
        helpers.push_back(name);
    }
    if (!helpers.empty())
      policy_.rules.push_back({"shared-code-knows-no-" + title, "", "forbid", helpers, members});
  }

  /// Returns the names that stand for the modules in a rule.
  std::vector<std::string> addModules(const Modules& layout) {
    std::vector<std::string> names;
    std::vector<Module> grouped;
    DraftedComponent group{freeName("modules", ""), true};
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

  /// A configuration without a rule checks nothing, and this one suits any project.
  void addRuleAgainstCycles(const Modules& layout, std::vector<std::string> subjects) {
    policy_.findings.emplace_back(
        "No folders look like a family of backends or drivers, so the one rule is against cycles.");
    if (policy_.names.size() == 1) {
      if (!policy_.components.back().isGroup)
        policy_.components.push_back(
            {freeName("more-modules", ""),
             true,
             {joinPath(patternOf(layout.parent.empty() ? "src" : layout.parent), "*")}});
      policy_.components.back().optional = true;
      policy_.components.back().comment = "The rule checks nothing until this has more members.";
    }
    if (layout.all.size() < 2) {
      subjects.clear();
      for (const DraftedComponent& component : policy_.components)
        subjects.push_back(component.name);
    }
    policy_.rules.push_back({"no-cycles", policy_.findings.back(), "acyclic", subjects});
  }

  const FileSet& claimed() const { return claimed_; }
  DraftedPolicy take() { return std::move(policy_); }

private:
  /// A wildcard covers a new backend the day it appears. But each other folder then needs a
  /// component to keep it out of the group, with files of its own and a pattern that is its path.
  bool takesEveryFolder(const SiblingFamily& family) const {
    const auto canStandAlone = [&](const Sibling& other) {
      return patternOf(other.paths.front()) == other.paths.front() && hasUnclaimed(other.files);
    };
    return !family.parent.empty() && family.others.size() <= family.members.size() &&
           std::ranges::all_of(family.others, canStandAlone);
  }

  std::vector<std::string> addGroup(const SiblingFamily& family, const std::string& name,
                                    bool takesAll) {
    DraftedComponent group{name, true};
    if (takesAll)
      group.patterns = {joinPath(patternOf(family.parent), "*")};
    for (const Sibling& member : family.members) {
      claim(member.files);
      policy_.names.push_back(member.name);
      group.merges |= member.paths.size() > 1;
      for (const std::string& folder : std::span(member.paths).subspan(takesAll ? 1 : 0))
        group.patterns.push_back(patternOf(folder));
    }
    policy_.components.push_back(std::move(group));
    return {name};
  }

  std::vector<std::string> addMembers(const SiblingFamily& family) {
    const size_t first = policy_.components.size();
    std::vector<std::string> names;
    for (const Sibling& member : family.members) {
      claim(member.files);
      names.push_back(
          add(member.name, family.parent, patternsOf(member.paths, family.isOfFolders)));
      if (const auto found = family.assumptions.find(member.name);
          found != family.assumptions.end())
        policy_.components.back().assumption = found->second.text();
    }
    if (!family.assumptions.empty())
      policy_.components[first].comment =
          "A header picks one of these with #if, so each assumes that it is the one picked.";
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
    policy_.components.push_back({name, false, std::move(patterns)});
    return name;
  }

  const Survey& survey_;
  FileSet claimed_;
  std::set<std::string> taken_;
  DraftedPolicy policy_;
};

} // namespace

DraftedPolicy policyOf(const Survey& survey, const std::vector<SiblingFamily>& families) {
  if (survey.at("").files.empty())
    return {};
  Outliner outliner(survey);
  std::vector<const SiblingFamily*> deepestFirst;
  deepestFirst.reserve(families.size());
  for (const SiblingFamily& family : families)
    deepestFirst.push_back(&family);
  std::ranges::stable_sort(deepestFirst, std::greater(), [](const SiblingFamily* family) {
    return family->parent.empty() ? 0 : split(family->parent, '/').size();
  });
  for (const SiblingFamily* family : deepestFirst)
    outliner.addFamily(*family);

  // Beside a family no rule is about the modules, so they are worth only a few lines.
  const Modules layout =
      findModules(survey, outliner.claimed(), families.empty() ? survey.fileIds() : 12);
  std::vector<std::string> modules = outliner.addModules(layout);
  outliner.addRest(layout);
  if (families.empty())
    outliner.addRuleAgainstCycles(layout, std::move(modules));
  return outliner.take();
}

} // namespace incmap::inline draft
