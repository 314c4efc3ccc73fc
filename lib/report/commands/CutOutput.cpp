#include "report/commands/CutOutput.h"

#include "report/Console.h"
#include "report/JsonParts.h"
#include "report/SourceLines.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline report {
namespace {

namespace json = llvm::json;

std::string verdictOf(const Removal& removal) {
  const std::string saving =
      fmt::format("saves {} in {}", counted(removal.linesSaved, "preprocessed line"),
                  counted(removal.units, "unit"));
  if (removal.canGo() && !removal.inPatch)
    return "its file uses the header and merely gets it in another way too, so the patch leaves "
           "it; name its line to cut it";
  if (removal.verdict == CutVerdict::Safe)
    return "it can go, which " + saving;
  if (removal.verdict == CutVerdict::NeedsIncludes)
    return fmt::format("it can go once {} added, which {}",
                       removal.additions.size() == 1
                           ? "1 include is"
                           : counted(removal.additions.size(), "include") + " are",
                       saving);
  return removal.reason;
}

std::string wordingOf(const NameUse& use) {
  if (use.name.empty())
    return "relies on it";
  constexpr std::array verbs{"uses ", "its object file has ", "may use "};
  return verbs[static_cast<size_t>(use.kind)] + use.name;
}

/// One line for each name in each file, those that block the removal first.
void writeUses(const Removal& removal, Console& console) {
  constexpr size_t most = 10;
  std::vector<std::vector<const NameUse*>> groups;
  std::map<std::pair<std::string_view, std::string_view>, size_t> groupOf;
  for (const NameUse& use : removal.uses) {
    const auto [known, isNew] = groupOf.try_emplace({use.file, use.name}, groups.size());
    if (isNew)
      groups.emplace_back();
    groups[known->second].push_back(&use);
  }
  std::ranges::stable_partition(groups, [](const auto& group) { return group.front()->blocks; });
  for (const auto& group : std::span(groups).first(console.shown(groups.size(), most))) {
    const NameUse& use = *group.front();
    console.line(fmt::format(
        "  {}: {}{}{}", locationOf(use.file, use.line), wordingOf(use),
        use.declaredIn.empty() ? "" : ", from " + use.declaredIn,
        group.size() > 1 ? fmt::format(" (and on {})", counted(group.size() - 1, "more line"))
                         : ""));
  }
  console.folded(groups.size(), most, "more use", "  ");
}

std::string headlineOf(const Removal& removal) {
  return fmt::format("{}: {}: {}", locationOf(removal.file, removal.line),
                     toString(removal.verdict), verdictOf(removal));
}

void writeRemoval(const Removal& removal, SourceLines& sources, Console& console) {
  constexpr size_t most = 10;
  console.gap();
  console.heading(headlineOf(removal));
  console.sourceLine(removal.line, sources.at(removal.file, removal.line));
  writeUses(removal, console);
  const std::vector<Addition>& additions = removal.additions;
  for (const Addition& each : std::span(additions).first(console.shown(additions.size(), most)))
    console.line(fmt::format("  add #include {} to {}", each.written(), each.file));
  console.folded(additions.size(), most, "more addition", "  ");
}

void writeCoverage(const CutFindings& findings, bool unfolded, Console& console) {
  std::vector<std::string> builds;
  std::vector<std::string> unread;
  for (const Removal& removal : findings.removals) {
    llvm::append_range(builds, removal.builds);
    if (removal.inPatch)
      llvm::append_range(unread, removal.notCovered);
  }
  sortUnique(builds);
  sortUnique(unread);
  std::ranges::replace(builds, ".", "the build in the root");
  if (!builds.empty())
    console.line(fmt::format(
        "This covers {} of {}.{}", counted(findings.unitsParsed, "unit"), join(builds, " and "),
        findings.verifiedBy.empty()
            ? ""
            : fmt::format(" The patch passes {}.", join(findings.verifiedBy, " and "))));
  if (!unread.empty())
    console.line(
        fmt::format("In {} that no build compiles, only the names that go were sought: {}.",
                    counted(unread.size(), "file"), someOf(unread, unfolded ? unread.size() : 3)));
}

} // namespace

std::string cutsAsText(const CutFindings& findings, const std::string& patchPath,
                       const std::string& root, bool isByRules, const WriteOptions& options) {
  Console console(options);
  SourceLines sources(*options.tree, root);
  // Of many includes, most are needed. Those come first and in one line each, as do the used ones.
  const auto isBrief = [&](const Removal& removal) {
    return !removal.isNamed && !removal.inPatch && !options.unfolded;
  };
  for (const Removal& removal : findings.removals)
    if (isBrief(removal))
      console.line(headlineOf(removal));
  for (const Removal& removal : findings.removals)
    if (!isBrief(removal))
      writeRemoval(removal, sources, console);
  console.gap();
  console.diagnostics(findings.diagnostics);
  console.gap();
  writeCoverage(findings, options.unfolded, console);

  const auto going =
      static_cast<size_t>(std::ranges::count_if(findings.removals, &Removal::inPatch));
  std::string summary =
      findings.removals.empty()
          ? (isByRules ? "Nothing to cut: no chain breaks a rule."
                       : "Nothing to cut: there is no such include.")
          : fmt::format("{} of {} can go.", going, counted(findings.removals.size(), "include"));
  if (!patchPath.empty() && going == 0)
    summary += fmt::format(" {} is empty.", patchPath);
  else if (!patchPath.empty())
    summary += fmt::format(" Wrote {}; apply it with patch -p1 in {}.", patchPath, root);
  else if (going > 0)
    summary += " --patch FILE writes the edit.";
  console.line(summary);
  return console.text();
}

std::string cutsAsJson(const CutFindings& findings, const std::string& patchPath) {
  const auto jsonUse = [](const NameUse& use) {
    return json::Object{{"file", jsonText(use.file)},
                        {"line", jsonLine(use.line)},
                        {"name", jsonText(use.name)},
                        {"declared_in", jsonTextOrNull(use.declaredIn)},
                        {"blocks", use.blocks}};
  };
  const auto jsonAddition = [](const Addition& addition) {
    return json::Object{{"file", jsonText(addition.file)},
                        {"spelling", jsonText(addition.spelling)},
                        {"angled", addition.angled}};
  };
  const auto jsonRemoval = [&](const Removal& removal) {
    return json::Object{{"file", jsonText(removal.file)},
                        {"line", jsonLine(removal.line)},
                        {"spelling", jsonText(removal.spelling)},
                        {"verdict", jsonText(toString(removal.verdict))},
                        {"reason", jsonTextOrNull(removal.reason)},
                        {"used", removal.isUsed},
                        {"in_patch", removal.inPatch},
                        {"units", removal.units},
                        {"lines_saved", removal.linesSaved},
                        {"uses", jsonArray(removal.uses, jsonUse)},
                        {"additions", jsonArray(removal.additions, jsonAddition)},
                        {"sources", jsonArray(removal.sources, jsonText)},
                        {"builds", jsonArray(removal.builds, jsonText)},
                        {"not_covered", jsonArray(removal.notCovered, jsonText)}};
  };
  return jsonDocument("cut",
                      json::Object{{"removals", jsonArray(findings.removals, jsonRemoval)},
                                   {"patch", jsonTextOrNull(patchPath)},
                                   {"verified_by", jsonArray(findings.verifiedBy, jsonText)}},
                      findings.diagnostics);
}

ExitStatus statusOf(const CutFindings& findings) {
  const auto has = [&](CutVerdict verdict) {
    return std::ranges::count(findings.removals, verdict, &Removal::verdict) > 0;
  };
  if (has(CutVerdict::Needed) || has(CutVerdict::NeedsIncludes))
    return ExitStatus::Failed;
  return has(CutVerdict::Unchecked) ? ExitStatus::Incomplete : statusOf(findings.diagnostics);
}

} // namespace incmap::inline report
