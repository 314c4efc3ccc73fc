#include "config/Draft.h"

#include "config/Discovery.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/SourceTree.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace incmap {
namespace {

bool isLeftOut(std::string_view folder) {
  return isOneOf(lowerCase(folder), {"test", "tests", "unittests", "third-party", "third_party",
                                     "thirdparty", "vendor"});
}

bool holdsPeers(std::string_view folder) {
  return isOneOf(lowerCase(folder),
                 {"backends", "backend", "plugins", "drivers", "providers", "platforms", "targets",
                  "adapters", "ports", "codecs", "delegates"});
}

bool looksShared(std::string_view folder) {
  const std::string name = lowerCase(folder);
  return std::ranges::any_of(std::array{"common", "shared", "util", "support"},
                             [&](auto word) { return contains(name, word); }) ||
         isOneOf(name, {"core", "base", "include", "api"});
}

/// A JSON string is also a YAML one.
std::string inQuotes(std::string_view text) {
  return compactJson(jsonText(text));
}

std::string yamlName(const std::string& name) {
  return std::ranges::all_of(name, isWordCharacter) ? name : inQuotes(name);
}

std::string pathList(const std::vector<std::string>& paths, const std::string& root,
                     const SourceTree& tree) {
  std::vector<std::string> items;
  items.reserve(paths.size());
  for (const std::string& path : paths)
    items.push_back(inQuotes(relativePath(tree.resolvedPath(path), root)));
  return "[" + join(items, ", ") + "]";
}

struct Layout {
  std::set<std::string> ignore;
  /// The folders whose subfolders are the components. Subfolders of one name are one component.
  std::vector<std::string> parents;
  std::map<std::string, std::vector<std::string>> foldersOf; // Each component.
};

using Subfolders = std::map<std::string, std::set<std::string>>;

bool holdsPublicHeaders(std::string_view folder) {
  return std::ranges::any_of(split(folder, '/'), [](std::string_view name) {
    return isOneOf(lowerCase(name), {"include", "includes", "inc", "public"});
  });
}

bool holdsSources(std::string_view folder) {
  return isOneOf(folder, {"src", "lib", "source", "libs"});
}

/// Adds the folders that are laid out like the first parent, as include/p is like src.
void addTwins(const Subfolders& subfolders, Layout& layout) {
  const std::string first = layout.parents.front();
  const auto isNested = [&](const std::string& folder) {
    return std::ranges::any_of(layout.parents, [&](const std::string& parent) {
      return parent.empty() || isUnder(folder, parent) || isUnder(parent, folder);
    });
  };
  for (const auto& [folder, children] : subfolders) {
    const auto shared = static_cast<size_t>(std::ranges::count_if(
        children, [&](const std::string& child) { return subfolders.at(first).contains(child); }));
    const bool isCounterpart =
        holdsPublicHeaders(folder) ||
        (holdsPublicHeaders(first) && holdsSources(split(folder, '/').front()));
    if (isCounterpart && 2 * shared >= children.size() && !isNested(folder)) {
      layout.parents.push_back(folder);
    }
  }
}

Layout surveyLayout(const std::string& root, const std::vector<std::string>& builds,
                    const SourceTree& tree) {
  Layout layout;
  Subfolders subfolders;
  for (const std::string& source : tree.listSources(root).files) {
    if (std::ranges::any_of(builds, [&](const auto& build) {
          return build != root && isUnder(joinPath(root, source), build);
        }))
      continue;
    std::string folder;
    for (const std::string_view name : split(parentOf(source), '/')) {
      if (isLeftOut(name))
        layout.ignore.insert(fmt::format("**/{}/**", name));
      if (isLeftOut(name) || name.empty())
        break;
      subfolders[folder].emplace(name);
      folder = joinPath(folder, name);
    }
  }
  const auto promise = [](const auto& entry) {
    const bool branches = entry.second.size() > 1;
    return std::tuple(branches && holdsPeers(nameOf(entry.first)),
                      branches && holdsSources(entry.first), entry.second.size());
  };
  if (const auto best = std::ranges::max_element(subfolders, {}, promise);
      best != subfolders.end() && best->second.size() > 1) {
    layout.parents = {best->first};
    addTwins(subfolders, layout);
  }
  for (const std::string& parent : layout.parents)
    for (const std::string& child : subfolders.at(parent))
      layout.foldersOf[child].push_back(joinPath(parent, child));
  return layout;
}

std::string patternList(const std::vector<std::string>& folders, std::string_view ending) {
  std::vector<std::string> patterns;
  patterns.reserve(folders.size());
  for (const std::string& folder : folders)
    patterns.push_back(inQuotes(joinPath(folder, ending)));
  return join(patterns, ", ");
}

std::string draftPolicy(const Layout& layout) {
  if (layout.foldersOf.empty())
    return "# components:\n#   core: { files: [\"src/core/**\"] }\n#   ui: { files: "
           "[\"src/ui/**\"] }\n"
           "# rules:\n#   - name: core-knows-no-ui\n#     forbid: { from: [core], to: [ui] }\n";
  const bool hasPeers = holdsPeers(nameOf(layout.parents.front()));
  const std::string group = hasPeers ? lowerCase(nameOf(layout.parents.front())) : "modules";
  std::string text = "components:\n";
  std::vector<std::string> shared;
  for (const auto& [child, folders] : layout.foldersOf) {
    if (hasPeers && looksShared(child)) {
      shared.push_back(yamlName(child));
      text += fmt::format("  {}: {{ files: [{}] }}\n", shared.back(), patternList(folders, "**"));
    }
  }
  text += fmt::format(
      "  # One component for each {}folder, so a new one is covered the day it appears.\n",
      shared.empty() ? "" : "other ");
  std::string settings = patternList(layout.parents, "*");
  if (layout.parents.size() > 1) {
    text += "  # With merge, folders of one name are one component.\n";
    settings = "[" + settings + "], merge: true";
  }
  if (layout.foldersOf.size() < shared.size() + 2) {
    text += "  # It is optional, as the rules check little until it has more members.\n";
    settings += ", optional: true";
  }
  text += fmt::format("  {}: {{ folders: {} }}\n", group, settings);
  text += "\n# These rules are a guess from the names of the folders. Edit them.\nrules:\n";
  if (!hasPeers)
    return text + fmt::format("  - name: no-cycles\n    acyclic: [{}]\n", group);
  text += fmt::format("  - name: {0}-are-isolated\n    independent: [{0}]\n", group);
  if (!shared.empty())
    text += fmt::format(
        "  - name: shared-code-knows-no-{0}\n    forbid: {{ from: [{1}], to: [{0}] }}\n", group,
        join(shared, ", "));
  return text;
}

} // namespace

Draft draftConfig(const std::string& root, Draft given, const SourceTree& tree) {
  Draft draft = std::move(given);
  if (draft.builds.empty())
    draft.builds = discoverBuilds(root, true, tree);
  const DiscoveredDocs found = discoverDocs(root, draft.doxyfile, tree);
  if (draft.docs.empty() && !found.html.empty())
    draft.docs = {found.html};
  if (draft.doxyfile.empty() && draft.docs.size() == 1 &&
      tree.resolvedPath(draft.docs.front()) == found.html)
    draft.doxyfile = found.doxyfile;
  const Layout layout = surveyLayout(root, draft.builds, tree);
  for (const auto& [name, folders] : layout.foldersOf)
    draft.components.push_back(name);

  std::string& text = draft.text;
  text = "# Settings for incmap. Paths start at the project's root.\nversion: 1\n\n"
         "# Folders with a compile_commands.json. A chain counts as compiled if any of them "
         "compiles it.\n";
  text += draft.builds.empty() ? "# build: [build]\n"
                               : "build: " + pathList(draft.builds, root, tree) + "\n";
  text += "\n# Doxygen's html folder, and the Doxyfile that drew it (sought if it is not named).\n";
  text += draft.docs.empty() ? "# docs: [docs/html]\n"
                             : "docs: " + pathList(draft.docs, root, tree) + "\n";
  text +=
      draft.doxyfile.empty()
          ? "# doxyfile: docs/Doxyfile\n"
          : "doxyfile: " + inQuotes(relativePath(tree.resolvedPath(draft.doxyfile), root)) + "\n";
  std::vector<std::string> ignore;
  std::ranges::transform(layout.ignore, std::back_inserter(ignore), inQuotes);
  text += "\n# Files that the rules leave out.\nignore: [" + join(ignore, ", ") + "]\n";
  text += "\n# How to report each of these: error, warning, note or ignore.\n"
          "latent: warning      # A forbidden chain that no given build compiles.\n"
          "unbuilt: error       # The same, if it has no condition, so that any build would.\n"
          "unassigned: warning  # A file in no component, which no rule covers.\n"
          "fixed: warning       # A baseline entry that no longer applies.\n\n";
  text += draftPolicy(layout);
  return draft;
}

} // namespace incmap
