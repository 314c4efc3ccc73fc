#include "change/SourceEdits.h"

#include "isolation/Chains.h"
#include "source/Blocks.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline change {
namespace {

/// One for each directive that some build could take.
std::vector<const Include*> directivesOf(const IncludeGraph& graph, std::optional<FileId> file) {
  std::vector<const Include*> directives;
  for (const Include& include : file ? graph.includesOf(*file) : std::span<const Include>())
    if (!include.forced() && !include.disabled &&
        (directives.empty() || directives.back()->line != include.line))
      directives.push_back(&include);
  return directives;
}

SourceFile* sourceIn(const Sources& sources, const std::string& name) {
  return sources.files.probe(joinPath(sources.files.root(), name)).file;
}

std::span<const Directive> directivesIn(const Sources& sources, const std::string& name) {
  SourceFile* file = sourceIn(sources, name);
  return file != nullptr ? sources.files.lexed(*file).directives : std::span<const Directive>();
}

/// 0 if it cannot be read.
uint64_t hashIn(const Sources& sources, const std::string& name) {
  SourceFile* file = sourceIn(sources, name);
  return file != nullptr ? sources.files.hash(*file) : 0;
}

bool setsMacro(const Directive& directive) {
  return directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::Undef;
}

bool setsMacroOf(const Directive& directive, std::string_view text) {
  return setsMacro(directive) && llvm::is_contained(macrosNamedIn(text), directive.name.text());
}

} // namespace

SourceEdits::SourceEdits(Sources before, Sources after, const Renames& renames)
    : before_(before), after_(after), renames_(renames), includers_(after.graph) {
  std::map<std::string, std::pair<std::optional<FileId>, std::optional<FileId>>> sides;
  for (const FileId file : before.graph.files.ids())
    if (before.graph.files[file].inProject())
      sides[renames.after(before.graph.pathOf(file))].first = file;
  for (const FileId file : after.graph.files.ids())
    if (after.graph.files[file].inProject())
      sides[after.graph.pathOf(file)].second = file;
  for (const auto& [name, side] : sides) // A file of another kind is in a graph only if included.
    if (isCFamilyFile(name) || ((side.first || sourceIn(before, renames.before(name)) == nullptr) &&
                                (side.second || sourceIn(after, name) == nullptr)))
      compareFile(side.first, side.second);
  for (const FileId file : after.graph.files.ids())
    if (after.graph.files[file].inProject())
      for (const Directive& each : editedDirectives(after.graph.pathOf(file)))
        if (setsMacro(each) || each.opensCondition())
          macrosAndBranches_.emplace_back(file, each);
}

bool SourceEdits::isGoneFromBase(const std::string& file) const {
  const std::optional<FileId> old = before_.graph.find(file);
  return old && before_.graph.isCompiled(*old) && sourceIn(before_, file) == nullptr;
}

Step SourceEdits::stepOf(const Include& old) const {
  Step step = describeInclude(before_.graph, before_.graph.idOf(old));
  step.file = renames_.after(step.file);
  step.target = renames_.after(step.target);
  return step;
}

void SourceEdits::compareFile(std::optional<FileId> old, std::optional<FileId> now) {
  const std::vector<const Include*> then = directivesOf(before_.graph, old);
  std::vector<const Include*> today = directivesOf(after_.graph, now);
  if (now && isGoneFromBase(after_.graph.pathOf(*now)))
    std::erase_if(today, [](const Include* include) { return !include->compiled; });
  std::vector<const Include*> partners(then.size());
  // The keys below would pair these too, and in most files they are all.
  const auto isSame = [](const Include* a, const Include* b) {
    return a->spelling == b->spelling && a->angled == b->angled && a->condition == b->condition;
  };
  const auto firstOther = std::ranges::mismatch(then, today, isSame).in2;
  std::copy(today.begin(), firstOther, partners.begin());
  today.erase(today.begin(), firstOther);
  using Key = std::string (*)(const Step&);
  for (const Key keyOf : std::initializer_list<Key>{
           [](const Step& step) { return step.spelling + '\0' + step.condition; },
           [](const Step& step) { return step.spelling; },
           [](const Step& step) {
             return step.target.empty() ? '\0' + step.spelling : step.target;
           }}) {
    std::multimap<std::string, size_t> open;
    for (size_t index = 0; index < then.size(); ++index)
      if (partners[index] == nullptr)
        open.emplace(keyOf(stepOf(*then[index])), index);
    std::erase_if(today, [&](const Include* include) {
      const std::string key = keyOf(describeInclude(after_.graph, after_.graph.idOf(*include)));
      const auto match = open.lower_bound(key);
      if (match == open.end() || match->first != key)
        return false;
      partners[open.extract(match).mapped()] = include;
      return true;
    });
  }
  for (const Include* include : today) {
    added_.push_back(describeInclude(after_.graph, after_.graph.idOf(*include)));
    written_[after_.graph.idOf(*include)] = {added_.back().file, include->line};
  }
  int shift = 0; // Of the lines, at the last directive that stayed.
  for (size_t index = 0; index < then.size(); ++index) {
    const int line = static_cast<int>(then[index]->line);
    if (partners[index] != nullptr) {
      compareInclude(*then[index], *partners[index]);
      shift = static_cast<int>(partners[index]->line) - line;
    } else {
      removed_.push_back(stepOf(*then[index]));
      removedAt_.push_back(now ? static_cast<unsigned>(std::max(line + shift--, 1)) : 0);
    }
  }
}

void SourceEdits::compareInclude(const Include& old, const Include& now) {
  const IncludeId id = after_.graph.idOf(now);
  if (renames_.empty() && old.condition == now.condition && old.target != noId &&
      now.target != noId && before_.graph.pathOf(old.target) == after_.graph.pathOf(now.target))
    return;
  const Step step = describeInclude(after_.graph, id);
  if (old.condition != now.condition)
    written_[id] = conditionEdit(now);
  else if (renames_.before(step.file) != step.file)
    affected_[id] = {step.file, step.line};
  else if (!step.target.empty() && sourceIn(before_, step.target) == nullptr &&
           !isGoneFromBase(step.target))
    affected_[id] =
        old.spelling == now.spelling ? Location{step.target} : Location{step.file, step.line};
}

std::vector<Directive> SourceEdits::editedDirectives(const std::string& file) const {
  if (hashIn(before_, renames_.before(file)) == hashIn(after_, file) || isGoneFromBase(file))
    return {};
  const auto keyOf = [](const Directive& each) {
    return std::tuple(each.kind, each.name.text(), each.text.text());
  };
  const std::span<const Directive> old = directivesIn(before_, renames_.before(file));
  const std::span<const Directive> now = directivesIn(after_, file);
  std::vector<Directive> edited;
  std::multimap<decltype(keyOf({})), const Directive*> open;
  for (const Directive& each : old)
    open.emplace(keyOf(each), &each);
  for (const Directive& each : now)
    if (const auto match = open.find(keyOf(each)); match != open.end())
      open.erase(match);
    else
      edited.push_back(each);
  std::set<std::string_view> redefined;
  for (const Directive& each : edited)
    if (setsMacro(each))
      redefined.insert(each.name.text());
  for (const auto& [key, gone] : open)
    if (!setsMacro(*gone) || !redefined.contains(gone->name.text()))
      edited.emplace_back(*gone).line = 0;
  return edited;
}

/// The nearest new branch of an #if around it. Where one was only deleted, that is the include
/// itself.
Location SourceEdits::conditionEdit(const Include& include) const {
  const std::string& file = after_.graph.pathOf(include.file);
  const std::span<const Directive> all = directivesIn(after_, file);
  const auto endOf = [&](const Directive& branch) {
    uint32_t last = branch.nextBranch;
    while (all[last].nextBranch > last)
      last = all[last].nextBranch;
    return all[last].line;
  };
  unsigned nearest = 0;
  for (const Directive& each : editedDirectives(file))
    if (each.line != 0 && each.nextBranch != 0 && each.line < include.line &&
        include.line < endOf(each))
      nearest = std::max(nearest, each.line);
  return {file, nearest != 0 ? nearest : include.line};
}

/// Edits of the macros that `conditions` name or, failing that, of any directive but an include.
std::vector<Location> SourceEdits::macroEdits(const FileSet& files,
                                              const std::string& conditions) const {
  std::vector<Location> named;
  std::vector<Location> others;
  for (const auto& [file, directive] : macrosAndBranches_) {
    if (files[file] && setsMacroOf(directive, conditions))
      named.push_back({after_.graph.pathOf(file), directive.line});
    else if (files[file] && others.empty())
      others.push_back({after_.graph.pathOf(file), directive.line});
  }
  return named.empty() ? others : named;
}

bool SourceEdits::redefinesMacroOf(const std::string& condition) const {
  return std::ranges::any_of(macrosAndBranches_,
                             [&](const auto& edit) { return setsMacroOf(edit.second, condition); });
}

FileSet SourceEdits::filesFrom(const std::vector<std::string>& starts) const {
  std::vector<FileId> files;
  for (const std::string& start : starts)
    if (const std::optional<FileId> file = after_.graph.find(start))
      files.push_back(*file);
  const auto isEnabled = [](const Include& include) { return !include.disabled; };
  return asSet(after_.graph, reachable(after_.graph, files, isEnabled));
}

FileSet SourceEdits::filesLeadingTo(const std::string& end) const {
  const std::optional<FileId> last = after_.graph.find(end);
  return asSet(after_.graph, last ? includers_.leadingTo(*last) : std::vector<FileId>());
}

std::vector<Location> SourceEdits::behind(const Extent& extent,
                                          const ViolationChange& change) const {
  const IncludeGraph& graph = after_.graph;
  const Step& entry = extent.violation.path.entry;
  const auto isEntry = [&](const Include& include) {
    return include.line == entry.line && graph.pathOf(include.file) == entry.file;
  };
  std::vector<std::string> starts = change.gainedSources;
  if (change.lostCondition || (starts.empty() && !change.leadsFurther))
    for (const auto& [file, needs] : extent.starts)
      starts.push_back(file);
  const FileSet followers = filesFrom(starts);
  const FileSet leading = filesLeadingTo(entry.file);
  const FileSet beyond =
      filesFrom(change.leadsFurther ? std::vector{entry.target} : std::vector<std::string>());
  const std::vector<std::string> gained = change.leadsFurther
                                              ? without(extent.reached, change.before->reached)
                                              : std::vector<std::string>();
  const auto matters = [&](const Include& include) {
    if (include.target == noId || isEntry(include))
      return isEntry(include);
    if (followers[include.file] && leading[include.target])
      return true;
    const std::string& target = graph.pathOf(include.target);
    return beyond[include.file] &&
           !std::ranges::binary_search(gained, graph.pathOf(include.file)) &&
           (std::ranges::binary_search(gained, target) ||
            !std::ranges::binary_search(extent.reached, target));
  };

  std::vector<Location> edits;
  for (const std::map<IncludeId, Location>* kind : {&written_, &affected_}) {
    for (const auto& [id, location] : *kind) {
      if (change.before == nullptr && isEntry(graph.includes[id]))
        return {location};
      if (matters(graph.includes[id]))
        edits.push_back(location);
    }
    if (!edits.empty())
      break;
  }
  if (edits.empty()) {
    std::string conditions;
    for (const Include& include : graph.includes)
      conditions += matters(include) ? include.condition.text() + " " : "";
    edits = macroEdits(filesFrom(starts.empty() ? extent.compiledSources : starts), conditions);
  }
  sortUnique(edits);
  return edits;
}

std::optional<Location> SourceEdits::firstEditedLine(const std::string& file) const {
  SourceFile* old = sourceIn(before_, renames_.before(file));
  SourceFile* now = sourceIn(after_, file);
  if (old == nullptr || now == nullptr || before_.files.hash(*old) == 0 ||
      after_.files.hash(*now) == 0)
    return old != now ? std::optional(Location{file}) : std::nullopt;
  // A checkout may have other line ends than the repository.
  const std::string then = replaceAll(before_.files.bytes(*old), "\r\n", "\n");
  const std::string today = replaceAll(after_.files.bytes(*now), "\r\n", "\n");
  if (then == today)
    return renames_.before(file) != file ? std::optional(Location{file}) : std::nullopt;
  const auto offset = std::ranges::mismatch(today, then).in1 - today.begin();
  return Location{file, lineAt(today, static_cast<size_t>(offset))};
}

std::vector<Location> SourceEdits::behind(const Cause& cause, const std::string& doxyfile) const {
  for (size_t index = 0; index < removed_.size(); ++index)
    if (const Step& gone = removed_[index]; cause.change == Change::Removed &&
                                            gone.file == cause.file &&
                                            nameOf(gone.spelling) == nameOf(cause.included()))
      return {{gone.file, removedAt_[index]}};
  std::vector<Location> nearby;
  for (const auto& [id, location] : written_) {
    const Step step = describeInclude(after_.graph, id);
    if (step.file == cause.file && step.line == cause.line)
      return {location};
    if (step.file == cause.file || step.target == cause.file)
      nearby.push_back(location);
  }
  if ((cause.provenance.since == Since::Worse || cause.isLikely) && !nearby.empty())
    return nearby;
  if (cause.isLikely) { // The guess may have named the wrong header of the graph.
    const FileSet drawn = filesFrom({cause.firstSeenIn});
    for (const auto& [id, location] : written_)
      if (drawn[after_.graph.includes[id].file])
        nearby.push_back(location);
    if (!nearby.empty())
      return nearby;
  }
  if (cause.line == 0 && firstEditedLine(cause.file))
    return {};
  if (const std::optional<Location> setting =
          doxyfile.empty() ? std::nullopt : firstEditedLine(doxyfile))
    return {*setting};
  const std::optional<FileId> file = after_.graph.find(cause.file);
  for (const Include& include :
       file ? after_.graph.includesOf(*file) : std::span<const Include>()) {
    if (include.line != cause.line)
      continue;
    if (const auto affected = affected_.find(after_.graph.idOf(include));
        affected != affected_.end())
      return {affected->second};
    return macroEdits(filesFrom({cause.file}), include.condition.text());
  }
  return {};
}

} // namespace incmap::inline change
