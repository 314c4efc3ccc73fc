#include "config/ComponentReader.h"

#include "latent/Implications.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <array>
#include <map>

namespace incmap::inline config {
namespace {

std::vector<std::string> foldersMatching(const std::string& pattern, const std::string& root,
                                         const SourceTree& tree,
                                         std::map<std::string, FolderListing>& listings) {
  std::vector<std::string> found{""};
  for (const std::string_view segment : split(pattern, '/')) {
    std::vector<std::string> deeper;
    for (const std::string& folder : found) {
      const auto [listing, isNew] = listings.try_emplace(folder);
      if (isNew)
        listing->second = tree.listFolder(joinPath(root, folder));
      for (const FolderEntry& entry : listing->second.entries)
        if (entry.kind == PathKind::Folder && !entry.isSymlink && entry.name[0] != '.' &&
            matchesSegment(segment, entry.name))
          deeper.push_back(joinPath(folder, entry.name));
    }
    found = std::move(deeper);
  }
  return found;
}

/// A folder that is ignored, that has no sources, or that a named component takes is no member.
bool isMember(const std::string& folder, const Policy& named, const std::string& root,
              const SourceTree& tree) {
  const std::string inside = folder + "/file";
  const auto takesFolder = [&](const std::string& other) {
    return (literalPrefix(other).size() >= folder.size() || isUnder(other, folder)) &&
           matchesPath(other, inside);
  };
  const ComponentId owner = named.ownerOf(inside);
  if (matchesAnyPath(named.ignore, inside) ||
      (owner != noId && std::ranges::any_of(named.components[owner].files, takesFolder)))
    return false;
  return tree.mayHoldSources(joinPath(root, folder));
}

void addMember(const std::string& folder, const YamlNode& node, bool merges, Group& group,
               Policy& policy) {
  const std::string name(nameOf(folder));
  for (const ComponentId member : group.members) {
    std::vector<std::string>& folders = policy.components[member].folders;
    if (llvm::is_contained(folders, folder))
      return;
    if (merges && nameOf(folders.front()) == name) {
      folders.push_back(folder);
      return;
    }
  }
  const bool isTaken = name == group.name ||
                       std::ranges::count(policy.components, name, &Component::name) > 0 ||
                       std::ranges::count(policy.groups, name, &Group::name) > 0;
  group.members.push_back(policy.components.add({.name = isTaken ? folder : name,
                                                 .files = {},
                                                 .names = {},
                                                 .line = node.line,
                                                 .folders = {folder}}));
}

/// The graph names a file outside the root by its real, absolute path.
std::vector<std::string> readHeaders(const YamlNode* node, const Fields& fields,
                                     const std::string& root, const SourceTree& tree) {
  std::vector<std::string> patterns = fields.headerPatterns(node);
  for (std::string& pattern : patterns) {
    if (!isAbsolute(pattern) && !pattern.starts_with("../"))
      continue;
    const std::string_view prefix = literalPrefix(pattern);
    const std::string place(prefix == pattern ? prefix : parentOf(std::string(prefix) + "x"));
    const std::string real = shortenPath(tree.resolvedPath(joinPath(root, place)), root);
    pattern = real + pattern.substr(place.size());
  }
  return patterns;
}

Condition readAssumption(const YamlNode* node, const Fields& fields) {
  if (node == nullptr)
    return {};
  const std::string text = fields.text(node);
  if (text.empty() || node->hasTag)
    failAt(fields.path(), node->line, "'assume' needs a condition in quotes, such as \"!ARM\"");
  if (const std::string fault = faultOfAssumption(text); !fault.empty())
    failAt(fields.path(), node->line, "cannot assume '{}': {}", text, fault);
  return Condition::parse(text);
}

} // namespace

void readComponents(const YamlNode& all, const Fields& fields, const std::string& root,
                    const SourceTree& tree, Policy& policy, Diagnostics& warnings) {
  if (all.kind == YamlNode::Kind::List || all.kind == YamlNode::Kind::Text)
    failAt(fields.path(), all.line, "write components as name: {{ files: [pattern] }}");
  for (const YamlNode& node : all.items) {
    fields.expectKeys(node,
                      {"files", "names", "folders", "headers", "merge", "optional", "assume"});
    const Component component{.name = node.key,
                              .files = fields.patterns(node.find("files")),
                              .names = fields.texts(node.find("names")),
                              .line = node.line,
                              .optional = fields.flag(node.find("optional")),
                              .headers = readHeaders(node.find("headers"), fields, root, tree),
                              .assumed = readAssumption(node.find("assume"), fields)};
    const bool isGroup = node.find("folders") != nullptr;
    const std::array kinds{!component.files.empty() || !component.names.empty(), isGroup,
                           component.isThirdParty()};
    if (std::ranges::count(kinds, true) != 1)
      failAt(fields.path(), node.line,
             "component '{}' needs either files and names, or folders, or headers", node.key);
    if (component.isThirdParty() && !component.assumed.empty())
      failAt(fields.path(), node.line,
             "'assume' goes with a component that is built; remove it from '{}'", node.key);
    if (!isGroup && node.find("merge") != nullptr)
      failAt(fields.path(), node.line, "'merge' goes with 'folders'; remove it from '{}'",
             node.key);
    if (!isGroup)
      policy.components.add(component);
  }

  const Policy named = policy;
  std::map<std::string, FolderListing> listings; // Many patterns start alike.
  for (const YamlNode& node : all.items) {
    if (node.find("folders") == nullptr)
      continue;
    Group group{
        node.key, fields.texts(node.find("folders")), {}, fields.flag(node.find("optional"))};
    std::vector<std::string> faults;
    for (std::string& pattern : group.patterns) {
      pattern = withoutDots(pattern);
      const std::vector<std::string> folders = foldersMatching(pattern, root, tree, listings);
      if (folders.empty())
        faults.push_back(fmt::format("the pattern '{}' matches no folder", pattern));
      for (const std::string& folder : folders)
        if (isMember(folder, named, root, tree))
          addMember(folder, node, fields.flag(node.find("merge")), group, policy);
    }
    const Condition assumed = readAssumption(node.find("assume"), fields);
    for (const ComponentId member : group.members)
      policy.components[member].assumed = assumed;
    if (group.members.empty() && faults.empty())
      faults.push_back(fmt::format("the group {} is empty: its folders have no sources, are "
                                   "ignored, or belong to named components",
                                   group.name));
    if (!group.optional)
      for (std::string& fault : faults)
        warnings.push_back({Severity::Warning, std::move(fault), policy.path, node.line});
    policy.groups.push_back(std::move(group));
  }
}

} // namespace incmap::inline config
