#include "cut/Agenda.h"

#include "graph/Search.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline cut {

Agenda::Agenda(const IncludeGraph& graph, Plan& plan, const Trials& trials, FileCache& files,
               FileNotes& notes)
    : graph_(graph), plan_(plan), trials_(trials), files_(files), notes_(notes),
      unseen_(graph, files, notes) {}

std::map<FileId, std::vector<size_t>> Agenda::losers() {
  std::map<FileId, std::vector<size_t>> all;
  for (const size_t removal : plan_.standing())
    for (const FileId file : plan_.readers.leadingTo(plan_.includerOf(removal)))
      if (graph_.files[file].inProject() && plan_.findFile(file) != nullptr)
        all[file].push_back(removal);
  return all;
}

/// One unit for each language, and each setting of the macros that the file tests.
const std::vector<UnitId>& Agenda::configurationsOf(FileId file) {
  const auto [known, isNew] = configurations_.try_emplace(file);
  if (!isNew)
    return known->second;
  std::set<std::string_view> tested;
  for (const Block& block : notes_.branchesOf(plan_.fileOf(file)).blocks())
    for (const Directive* branch : block)
      for (const std::string_view macro : macrosNamedIn(operandOf(*branch)))
        tested.insert(macro);
  std::set<std::string> settings;
  for (const UnitId unit : plan_.readers.reading(file)) {
    const CompileOptions* options = trials_.optionsOf(unit);
    if (options == nullptr)
      continue;
    std::string setting = options->compiler.path + options->flags.language;
    for (llvm::StringRef flag : options->flags.preprocessor)
      if (flag.consume_front("-D"); tested.contains(flag.take_while(isWordCharacter)))
        setting += " " + flag.str();
    if (settings.insert(setting).second)
      known->second.push_back(unit);
  }
  return known->second;
}

/// Whether a header that the unit's command forces has anything that the removals bring.
bool Agenda::forcesAnyOf(UnitId unit, const std::vector<size_t>& removals) const {
  std::vector<FileId> forced;
  for (const Include& include : graph_.includesOf(graph_.units[unit].source))
    if (include.forced() && include.target != noId && include.spelling.text() != "stdc-predef.h")
      forced.push_back(include.target);
  if (forced.empty())
    return false;
  const auto isCompiled = [](const Include& include) { return include.compiled; };
  const FileSet covered = asSet(graph_, reachable(graph_, forced, isCompiled));
  return std::ranges::any_of(reachable(graph_, plan_.targetsOf(removals), isCompiled),
                             [&](FileId file) { return covered[file]; });
}

void Agenda::addAlone(FileId file, const std::vector<size_t>& removals, bool needsCompiler,
                      std::vector<Errand>& errands) {
  if (isFragment(graph_.pathOf(file)))
    return;
  for (const UnitId unit : configurationsOf(file)) {
    const bool isItsSource = graph_.units[unit].source == file;
    if (isItsSource && !forcesAnyOf(unit, removals))
      continue;
    const TrialUnit bare{unit, file, /*keepsForced=*/false};
    errands.push_back({bare, removals, needsCompiler});
    // The forced headers may be the project's configuration, without which nothing compiles.
    if (const TrialResult* result = trials_.resultOf(bare);
        result != nullptr && result->problem && !isItsSource &&
        llvm::is_contained(trials_.optionsOf(unit)->flags.preprocessor, "-include"))
      errands.push_back({{unit, file}, removals, needsCompiler});
  }
}

std::vector<Errand> Agenda::errands() {
  const std::map<FileId, std::set<size_t>> edited = plan_.editedFiles();
  std::map<UnitId, std::vector<size_t>> units;
  for (const size_t removal : plan_.standing())
    for (const UnitId unit : plan_.takersOf(removal))
      units[unit].push_back(removal);
  for (const auto& [addition, remedy] : plan_.remedies())
    for (const UnitId unit : plan_.readers.reading(*graph_.find(addition.file)))
      llvm::append_range(units[unit], remedy.removals);

  std::map<FileId, std::vector<size_t>> alone = losers();
  std::vector<Errand> all;
  for (const auto& [file, removals] : edited) {
    llvm::append_range(alone[file], removals);
    addAlone(file, alone.extract(file).mapped(), /*needsCompiler=*/true, all);
  }
  // A sample from all over the build shows most of what shared headers lack.
  constexpr size_t sampleSize = 8;
  const size_t step = (units.size() / sampleSize) + 1;
  std::vector<Errand> rest;
  size_t index = 0;
  for (const auto& [unit, removals] : units)
    if (index++ % step == 0)
      all.push_back({{unit}, removals});
    else
      rest.push_back({{unit}, removals, /*needsCompiler=*/true, /*isLate=*/true});
  for (const auto& [file, removals] : alone)
    addAlone(file, removals, /*needsCompiler=*/false, all);
  // A build may compile a copy of a source under other flags, and make that anew after the patch.
  for (const Unit& unit : graph_.units)
    if (const std::optional<FileId> original = graph_.find(graph_.files[unit.source].original);
        original && edited.contains(*original))
      llvm::append_range(
          all.emplace_back(Errand{{graph_.units.idOf(unit), *original}, {}}).removals,
          edited.at(*original));
  for (const auto& [probe, removals] : probes_) {
    Errand errand{.subject = probe, .removals = {}, .isForUnseen = true};
    std::ranges::copy_if(removals, std::back_inserter(errand.removals),
                         [&](size_t removal) { return plan_.stands(removal); });
    if (errand.removals.empty())
      continue;
    const FileSet reached =
        asSet(graph_, reachable(graph_, {probe.file}, [](const Include&) { return true; }));
    for (const auto& [file, others] : edited)
      if (reached[file])
        llvm::append_range(errand.removals, others);
    all.push_back(std::move(errand));
  }
  llvm::append_range(all, rest);

  std::set<TrialUnit> listed;
  std::erase_if(all, [&](const Errand& errand) { return !listed.insert(errand.subject).second; });
  for (Errand& errand : all)
    sortUnique(errand.removals);
  return all;
}

/// One that reads the file, or else one of its language whose source lies closest to it.
UnitId Agenda::nearestUnit(FileId file) {
  const auto [known, isNew] = nearest_.try_emplace(file);
  if (!isNew)
    return known->second;
  if (!configurationsOf(file).empty())
    return known->second = configurationsOf(file).front();
  const std::string& path = graph_.pathOf(file);
  const auto closeness = [&](UnitId unit) {
    const std::string& source = graph_.pathOf(graph_.units[unit].source);
    const bool isOtherLanguage =
        extensionOf(path) != "h" && (extensionOf(path) == "c") != (extensionOf(source) == "c");
    return std::tuple(graph_.units[unit].scanned() && trials_.optionsOf(unit) != nullptr,
                      !isOtherLanguage, std::ranges::mismatch(path, source).in1 - path.begin());
  };
  return known->second = std::ranges::max(graph_.units.ids(), {}, closeness);
}

std::optional<std::vector<TrialUnit>> Agenda::probesFor(const UnseenUse& use) {
  std::vector<TrialUnit> probes;
  const UnitId unit = nearestUnit(use.loser);
  if (!use.condition || trials_.optionsOf(unit) == nullptr)
    return probes;
  const bool isCpp = trials_.optionsOf(unit)->flags.language != "c";
  const auto [flags, isNew] = witnesses_.try_emplace({*use.condition, isCpp}, Words());
  if (isNew && !use.condition->empty())
    flags->second = solver_.witnessOf(*use.condition, isCpp);
  if (!flags->second)
    return solver_.implies(*use.condition, Condition::parse("0")) ? std::nullopt
                                                                  : std::optional(probes);
  probes.push_back({unit, use.loser, /*keepsForced=*/true, *flags->second});
  if (const FileId source = graph_.units[unit].source;
      source != use.loser && graph_.isCompiled(use.loser))
    probes.push_back({unit, source, /*keepsForced=*/true, *flags->second});
  return probes;
}

void Agenda::giveUpOn(const UnseenUse& use, const std::vector<TrialUnit>& probes) {
  const std::string file = files_.nameInGraph(use.use.file->path);
  std::string why = "no flags are known that compile it";
  if (!use.condition) {
    why = "it is the body of a macro";
  } else if (!probes.empty()) {
    const TrialUnit& probe = probes.front();
    const std::optional<Diagnostic>& problem = trials_.resultOf(probe)->problem;
    why = fmt::format("no given build compiles it, and {}{}",
                      probe.flags.empty() ? "" : fmt::format("with {} ", join(probe.flags, " ")),
                      problem ? problem->message : "Clang does not get there");
  }
  plan_.removals[use.removal].uses.push_back(
      {.file = file,
       .line = use.use.line,
       .name = use.name.str(),
       .declaredIn =
           use.declaration.file != nullptr ? files_.nameInGraph(use.declaration.file->path) : "",
       .kind = NameUse::Kind::Unseen});
  plan_.settle(use.removal, CutVerdict::Unchecked,
               fmt::format("{}:{} may use {}; {}", file, use.use.line, use.name.text(), why));
}

bool Agenda::reviewUnseen(Scope scope) {
  std::vector<FileId> files;
  for (const auto& [file, removals] : losers())
    if (scope == Scope::All || !graph_.isCompiled(file))
      files.push_back(file);
  bool hasActed = false;
  // What a removal that is given up brings may be all that another was in doubt for.
  FileSet isBack(graph_.files.size());
  for (const UnseenUse& use : unseen_.find(files, plan_, trials_.coverageOfUnits())) {
    const FileId declaring = use.declaration.file == nullptr
                                 ? noId
                                 : *graph_.find(files_.nameInGraph(use.declaration.file->path));
    const bool mayBeMended = plan_.isSurvey() && (!plan_.stands(use.removal) ||
                                                  (declaring != noId && isBack[declaring]));
    const std::optional<std::vector<TrialUnit>> probes =
        mayBeMended ? std::nullopt : probesFor(use);
    if (!probes)
      continue;
    const auto probe = std::ranges::find_if(*probes, [&](const TrialUnit& each) {
      const TrialResult* result = trials_.resultOf(each);
      return result == nullptr ||
             (!result->problem && use.isShownBy(trials_.coverageOf(each), notes_));
    });
    if (probe != probes->end()) {
      hasActed |= probes_[*probe].insert(use.removal).second;
      continue;
    }
    giveUpOn(use, *probes);
    hasActed = true;
    for (const FileId file :
         reachable(graph_, plan_.targetsOf({use.removal}), [](const Include&) { return true; }))
      isBack[file] = true;
  }
  return hasActed;
}

} // namespace incmap::inline cut
