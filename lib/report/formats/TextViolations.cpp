#include "report/Matrix.h"
#include "report/formats/TextParts.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline report {
namespace {

/// The deepest folder that holds both. `folder` may be a file, which holds only itself.
std::string_view folderAround(std::string_view folder, std::string_view file) {
  while (!folder.empty() && !isUnder(file, folder))
    folder = folder == "/" ? "" : parentOf(folder);
  return folder;
}

/// Where the sources of a compiled chain lie. They need not be files of the component that breaks
/// the rule: a shared header is compiled by the sources of all who use it. They are told apart at
/// the folder in which their paths and that of the included file part.
std::string whoseSources(const NamedChain& path) {
  const std::string& target = path.entry.target;
  std::string_view fork = target.empty() || isAbsolute(target) ? path.entry.file : target;
  for (const std::string& source : path.sources)
    fork = folderAround(fork, source);

  std::map<std::string_view, std::pair<size_t, std::string_view>> byBranch;
  for (const std::string_view source : path.sources) {
    const size_t slash = source.find('/', fork.size() + 1);
    const std::string_view branch = slash == std::string_view::npos ? "" : source.substr(0, slash);
    auto& [count, place] = byBranch[branch];
    place = count++ == 0 ? source : folderAround(place, source);
  }
  std::vector<std::pair<size_t, std::string_view>> places;
  places.reserve(byBranch.size());
  for (const auto& [branch, place] : byBranch)
    places.push_back(place);
  std::ranges::stable_sort(places, std::greater(), [](const auto& each) { return each.first; });

  constexpr size_t most = 3;
  std::vector<std::string> parts;
  size_t rest = path.sources.size();
  for (const auto& [count, place] : std::span(places).first(std::min(places.size(), most))) {
    parts.push_back(count == 1 ? std::string(place)
                               : fmt::format("{} in {}",
                                             places.size() == 1 ? "all" : std::to_string(count),
                                             place.empty() ? "the root" : place));
    rest -= count;
  }
  return join(parts, ", ") + (rest > 0 ? fmt::format(" and {} elsewhere", rest) : "");
}

std::vector<std::string> detailsOf(const Finding& finding) {
  std::vector<std::string> details = finding.details;
  const NamedChain& path = finding.violation->path;
  if (path.compiled == true && !path.sources.empty()) {
    const std::string count = counted(path.sources.size(), "source");
    if (const size_t start = details.front().find(count); start != std::string::npos)
      details.front().insert(start + count.size(), " (" + whoseSources(path) + ")");
  }
  if (path.chain.size() > 1)
    details.push_back(chainText(path, true));
  return details;
}

std::string nameOfPair(const BrokenPair& pair) {
  return fmt::format("{} -> {} [{}]{}", pair.from, pair.to, pair.rule,
                     pair.compiled ? "" : ", latent");
}

/// Keeps the order, but a pair joins the first one that has the same cut.
std::vector<std::vector<const BrokenPair*>> pairsByCut(const std::vector<BrokenPair>& pairs) {
  std::vector<std::vector<const BrokenPair*>> groups;
  std::map<std::pair<bool, std::set<std::string>>, size_t> groupOf;
  for (const BrokenPair& pair : pairs) {
    std::set<std::string> directives;
    for (const CutStep& cut : pair.cut)
      directives.insert(locationOf(cut.step.file, cut.step.line) + "\n" + cut.step.spelling);
    const auto [found, isNew] = groupOf.try_emplace({pair.compiled, directives}, groups.size());
    if (isNew)
      groups.emplace_back();
    groups[found->second].push_back(&pair);
  }
  return groups;
}

} // namespace

std::vector<TextEntry> entriesOf(std::vector<Finding> findings) {
  std::vector<TextEntry> entries;
  std::map<std::tuple<std::string, unsigned, std::string>, size_t> entryOf;
  for (Finding& finding : findings) {
    size_t index = entries.size();
    // Maps may not tell the directive, and forced includes have no line to tell them apart.
    if (finding.violation != nullptr && !finding.violation->path.entry.file.empty()) {
      const Step& step = finding.violation->path.entry;
      const std::string included = step.line == 0 ? step.spelling + "\n" + step.target : "";
      index = entryOf.try_emplace({step.file, step.line, included}, index).first->second;
    }
    if (index == entries.size())
      entries.emplace_back();
    entries[index].push_back(std::move(finding));
  }
  return entries;
}

void writeViolations(const TextEntry& entry, bool unfolded, Console& console) {
  constexpr size_t most = 3;
  std::set<std::string> reasons;
  for (const Finding& finding : std::span(entry).first(console.shown(entry.size(), most))) {
    const bool isFirst = &finding == &entry.front();
    if (!isFirst)
      console.line(fmt::format("  also{}: {} [{}]",
                               finding.severity == entry.front().severity
                                   ? ""
                                   : fmt::format(", as a {}", toString(finding.severity)),
                               finding.message, finding.rule));
    const std::string indent = isFirst ? "  " : "    ";
    for (const std::string& detail : detailsOf(finding))
      if (detail != finding.violation->reason || reasons.insert(detail).second)
        console.line(indent + detail);
    if (unfolded)
      for (const std::string& source : finding.violation->path.sources)
        console.line(fmt::format("{}  {}", indent, source));
  }
  console.folded(entry.size(), most, "more violation", "  ");
}

void writeCuts(const Report& report, Console& console) {
  constexpr size_t mostCuts = 12;
  constexpr size_t mostSteps = 5;
  constexpr size_t mostPairs = 3;
  const std::vector<BrokenPair>& pairs = report.isolation->brokenPairs;
  if (pairs.empty())
    return;
  console.heading("What to cut");
  const std::vector<std::vector<const BrokenPair*>> groups = pairsByCut(pairs);
  for (const auto& group : std::span(groups).first(console.shown(groups.size(), mostCuts))) {
    const BrokenPair& pair = *group.front();
    console.line(fmt::format("{}: {}{}", nameOfPair(pair), counted(pair.cut.size(), "include"),
                             pair.minimal ? "" : " (fewer may do)"));
    for (const CutStep& cut : std::span(pair.cut).first(console.shown(pair.cut.size(), mostSteps)))
      console.line(fmt::format("  {}  {}{}", locationOf(cut.step.file, cut.step.line),
                               cut.step.spelling, pair.compiled ? "  " + describeRelief(cut) : ""));
    console.folded(pair.cut.size(), mostSteps, "more include", "  ");
    const std::span others = std::span(group).subspan(1);
    for (const BrokenPair* other : others.first(console.shown(others.size(), mostPairs)))
      console.line("  the same cut ends " + nameOfPair(*other));
    console.folded(others.size(), mostPairs, "more pair", "  ");
  }
  console.folded(groups.size(), mostCuts, "more cut");
  if (report.units) // Without a build there is nothing to parse.
    console.line("Run incmap cut to learn whether these can go; --patch FILE writes the edit.");
  console.gap();
}

} // namespace incmap::inline report
