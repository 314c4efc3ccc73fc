#include "draft/Draft.h"

#include "draft/DraftedPolicy.h"
#include "draft/FoundDiagrams.h"
#include "project/Discovery.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline draft {
namespace {

constexpr size_t lineWidth = 100;

/// A JSON string is also a YAML one.
std::string inQuotes(std::string_view text) {
  return compactJson(jsonText(text));
}

/// In quotes if YAML would take it for a number, a truth value or null.
std::string yamlName(const std::string& name) {
  const bool isPlain =
      llvm::isAlpha(name.front()) &&
      std::ranges::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; }) &&
      !isOneOf(lowerCase(name), {"null", "true", "false", "yes", "no", "on", "off", "y", "n"});
  return isPlain ? name : inQuotes(name);
}

/// Appends the pieces with spaces between them, and starts a line with `lead` when one is full.
void appendWrapped(std::string& text, const std::vector<std::string>& pieces,
                   std::string_view lead) {
  for (const std::string& piece : pieces) {
    if (&piece != &pieces.front()) {
      const size_t used = text.size() - (text.rfind('\n') + 1);
      text += used + 1 + piece.size() > lineWidth ? fmt::format("\n{}", lead) : " ";
    }
    text += piece;
  }
}

void appendComment(std::string& text, std::string_view comment) {
  if (comment.empty())
    return;
  const std::string safe = printable(comment);
  const std::vector<std::string_view> words = split(safe, ' ');
  text += "  # ";
  appendWrapped(text, {words.begin(), words.end()}, "  # ");
  text += "\n";
}

/// Appends "[a, b]" and then the `ending`.
template <typename Spell>
void appendList(std::string& text, const std::vector<std::string>& items, const Spell& spell,
                std::string_view ending) {
  std::vector<std::string> pieces;
  pieces.reserve(items.size());
  for (const std::string& item : items)
    pieces.push_back(spell(item) + (&item == &items.back() ? fmt::format("]{}", ending) : ","));
  text += "[";
  appendWrapped(text, pieces, "      ");
}

std::string pathList(const std::vector<std::string>& paths, const std::string& root,
                     const SourceTree& tree) {
  std::vector<std::string> items;
  items.reserve(paths.size());
  for (const std::string& path : paths)
    items.push_back(inQuotes(relativePath(tree.resolvedPath(path), root)));
  return "[" + join(items, ", ") + "]";
}

void appendComponent(std::string& text, const DraftedComponent& component) {
  appendComment(text, component.comment);
  text += fmt::format("  {}: {{ {}: ", yamlName(component.name), component.key);
  appendList(text, component.patterns, inQuotes, component.merges ? ", merge: true" : "");
  std::vector<std::string> pieces{""};
  for (const auto& [member, condition] : component.assumptions)
    pieces.push_back(
        fmt::format("{}{},", member.empty() ? "" : yamlName(member) + ": ", inQuotes(condition)));
  if (pieces.size() > 1) {
    const bool isMap = component.key != "files";
    pieces.front() = isMap ? ", assume: {" : ", assume:";
    pieces.back().pop_back();
    pieces.back() += isMap ? " }" : "";
    appendWrapped(text, pieces, "      ");
  }
  text += " }\n";
}

void appendRule(std::string& text, const DraftedRule& rule) {
  appendComment(text, rule.comment);
  if (rule.comment.empty() && rule.subjects.size() == 1 && rule.forbidden.empty() &&
      rule.umbrellas.empty()) {
    text += fmt::format("  - {{ name: {}, {}: [{}] }}\n", yamlName(rule.name), rule.key,
                        yamlName(rule.subjects.front()));
    return;
  }
  text += fmt::format("  - name: {}\n    {}: ", yamlName(rule.name), rule.key);
  if (rule.subjects.empty()) {
    text += "true\n    between: files";
  } else if (rule.forbidden.empty()) {
    appendList(text, rule.subjects, yamlName, "");
  } else {
    text += "{ from: ";
    appendList(text, rule.subjects, yamlName, ", to: ");
    appendList(text, rule.forbidden, yamlName, " }");
  }
  if (rule.isDirect)
    text += "\n    direct: true";
  if (!rule.umbrellas.empty()) {
    text += "\n    except: [{ reason: It gathers the members on purpose., file: ";
    appendList(text, rule.umbrellas, inQuotes, " }]");
  }
  text += "\n";
}

std::string draftPolicy(const DraftedPolicy& policy) {
  if (policy.components.empty())
    return "# components:\n#   core: { files: [\"src/core/**\"] }\n#   ui: { files: "
           "[\"src/ui/**\"] }\n"
           "# rules:\n#   - name: core-knows-no-ui\n#     forbid: { from: [core], to: [ui] }\n";
  std::string text =
      "# A file belongs to the component whose pattern fits it most closely. `folders` and "
      "`stems`\n"
      "# declare one component for each folder or file name, so * covers a new one the day it\n"
      "# appears. A pattern that starts with ! leaves something out.\n"
      "components:\n";
  for (const DraftedComponent& component : policy.components)
    appendComponent(text, component);
  if (!policy.sets.empty())
    text += "\n# A set selects files for a rule, whichever components they are in.\nsets:\n";
  for (const DraftedSet& set : policy.sets) {
    text += fmt::format("  {}: {{ {}files: ", yamlName(set.name),
                        set.startsWithAll ? "components: \"*\", " : "");
    appendList(text, set.patterns, inQuotes, " }\n");
  }
  text += "\n# These rules are a guess from the includes in the sources. Edit them.\nrules:\n";
  for (const DraftedRule& rule : policy.rules)
    appendRule(text, rule);
  return text;
}

} // namespace

Draft draftConfig(const std::string& root, Draft given, const SourceTree& tree,
                  const Workers& workers) {
  Draft draft = std::move(given);
  if (draft.builds.empty())
    draft.builds = discoverBuilds(root, true, tree);
  const DiscoveredDocs found = discoverDocs(root, draft.doxyfile, tree);
  if (draft.docs.empty() && !found.html.empty())
    draft.docs = {found.html};
  if (draft.doxyfile.empty() && draft.docs.size() == 1 &&
      tree.resolvedPath(draft.docs.front()) == found.html)
    draft.doxyfile = found.doxyfile;
  const Survey survey(root, draft.builds, tree, workers);
  const DraftedPolicy policy = policyOf(survey, findFamilies(survey));
  draft.components = policy.names;
  draft.findings = policy.findings;
  draft.unread = survey.unread;

  std::string& text = draft.text;
  text = "# Settings for incmap. Paths start at the project's root.\nversion: 2\n\n"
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
  text += "\n# Files that the rules leave out.\nignore: ";
  std::vector<std::string> ignored;
  std::ranges::transform(survey.ignored, std::back_inserter(ignored), patternOf);
  appendList(text, ignored, inQuotes, "");
  text += ignored.empty() ? "]\n" : "\n";
  text +=
      "\n# How to report each of these: error, warning, note or ignore.\n"
      "unbuilt: error       # A forbidden chain with no condition, in a file that is not built.\n"
      "unassigned: warning  # A file in no component, which no rule covers.\n"
      "fixed: warning       # A baseline entry that no longer applies.\n\n";
  text += draftPolicy(policy);
  for (const FoundDiagram& diagram : findDiagrams(policy.names, survey, root, tree)) {
    draft.findings.push_back(fmt::format(
        "{} has a diagram, and {} of its {} have the name of a component. If it shows what may "
        "include what, uncomment its rule.",
        diagram.place, diagram.known, counted(diagram.nodes, "node")));
    appendComment(text, draft.findings.back());
    text += fmt::format("  # - diagram: {}\n", inQuotes(diagram.place));
  }
  return draft;
}

} // namespace incmap::inline draft
