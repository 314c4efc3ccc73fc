#include "cut/Trials.h"

#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <clang/Basic/DiagnosticIDs.h>
#include <fmt/format.h>
#include <llvm/Support/xxhash.h>

namespace incmap::inline cut {
namespace {

constexpr size_t bytesKeptPerThread = 128 * limits::mebibyte;

uint64_t hashOfEdits(const std::vector<const SourceFile*>& files, const Trial& trial) {
  uint64_t hash = 1;
  for (const auto& [file, edit] : trial.edits)
    if (std::ranges::binary_search(files, file))
      hash = mixHash(hash, llvm::xxHash64(edit.diff));
  return hash;
}

std::vector<const SourceFile*> filesOf(const UnitMeaning& meaning) {
  std::vector<const SourceFile*> files;
  llvm::append_range(files, llvm::make_first_range(meaning.files));
  std::erase(files, nullptr);
  return files;
}

} // namespace

Trials::Trials(const IncludeGraph& graph, const CutRequest& request, FileCache& files,
               const Workers& workers)
    : graph_(graph), files_(files), workers_(workers), toolchains_(request.query, files.tree()),
      concealer_(files) {
  for (const CompileCommand& command : request.commands) {
    setups_[command.options.get()];
    commands_[{command.build, command.entry}].push_back(command);
  }
}

const ParseSetup& Trials::setupFor(const CompileOptions& options) {
  SharedSetup& shared = setups_.at(&options);
  std::call_once(shared.made, [&] { shared.setup = setUpParsing(options, toolchains_, files_); });
  return shared.setup;
}

UnitMeaning Trials::parse(const CompileCommand& command, const EditedFiles& edits) {
  UnitMeaning meaning = parseUnit(command.source, setupFor(*command.options), edits, files_);
  const std::vector<const SourceFile*> read = filesOf(meaning);
  // A file that #embed brings in is not among those, and a static_assert can print it.
  if (meaning.complaints.empty() ||
      (concealer_.areTrusted(read) && concealer_.conceal("embed", read) != "embed"))
    return meaning;
  const auto ids = llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>();
  for (Complaint& complaint : meaning.complaints) {
    complaint.subject = concealer_.conceal(complaint.subject, read);
    if (complaint.id != 0 && complaint.id < clang::diag::DIAG_UPPER_LIMIT)
      complaint.message =
          concealer_.conceal(complaint.message, read, ids->getDescription(complaint.id));
  }
  return meaning;
}

void Trials::concealNames(const UnitMeaning& before, TrialResult& result) {
  const std::vector<const SourceFile*> read = filesOf(before);
  if (concealer_.areTrusted(read))
    return;
  const auto conceal = [&](std::string& name) { name = concealer_.conceal(name, read); };
  std::ranges::for_each(result.reliances, conceal, &Reliance::name);
  std::ranges::for_each(result.idleObjectsLost, conceal);
  if (std::optional<UnitDifference>& difference = result.difference;
      difference && !difference->name.empty()) {
    const std::string name = difference->name;
    conceal(difference->name);
    difference->what = replaceAll(difference->what, name, difference->name);
  }
}

std::vector<UnitId> Trials::stale(const std::vector<UnitId>& units, const Trial& trial) const {
  std::vector<UnitId> found;
  for (const UnitId unit : units)
    if (const auto known = units_.find(unit);
        known == units_.end() ||
        (!known->second.result.problem &&
         known->second.edits != hashOfEdits(known->second.filesRead, trial)))
      found.push_back(unit);
  return found;
}

void Trials::run(const std::vector<UnitId>& units, const Trial& trial) {
  for (const UnitId unit : units)
    units_[unit];
  workers_.run("parsing", units.size(), [&](size_t index, unsigned /*worker*/) {
    UnitState& state = units_.at(units[index]);
    state.result = attempt(units[index], state, trial);
    state.edits = hashOfEdits(state.filesRead, trial);
  });
}

bool Trials::changes(UnitId unit, const Trial& trial) {
  UnitState& state = units_.at(unit);
  const std::vector<const SourceFile*> filesRead = state.filesRead;
  const bool differs = attempt(unit, state, trial).difference.has_value();
  state.filesRead = filesRead;
  return differs;
}

TrialResult Trials::attempt(UnitId id, UnitState& state, const Trial& trial) {
  const Unit& unit = graph_.units[id];
  TrialResult result;
  const auto giveUp = [&](const std::string& cause, const std::string& file, unsigned line) {
    result.problem = {.message = fmt::format("{} does not parse as it stands: {}",
                                             graph_.pathOf(unit.source), cause),
                      .file = file,
                      .line = line,
                      .gap = Gap::IncompleteUnit};
    return result;
  };
  for (const RemarkId remark : unit.remarks)
    if (const Remark& doubt = graph_.remarks[remark]; doubt.kind == RemarkKind::Unchecked)
      return giveUp(doubt.text, doubt.file, doubt.line);
  const auto commands = commands_.find({graph_.builds[unit.build], unit.entry});
  if (commands == commands_.end())
    return giveUp("its compile command is gone; run incmap again", "", 0);

  state.before.resize(commands->second.size());
  state.filesRead.clear();
  for (size_t index = 0; index < state.before.size() && !result.difference; ++index) {
    const CompileCommand& command = commands->second[index];
    std::unique_ptr<UnitMeaning> before = std::move(state.before[index]);
    if (before)
      bytesKept_ -= before->bytes();
    else
      before = std::make_unique<UnitMeaning>(parse(command, {}));
    if (const Complaint* error = before->firstError()) {
      const Place place = error->places.front();
      return giveUp(error->message, place.file ? files_.nameInGraph(place.file->path) : "",
                    place.line);
    }

    const UnitMeaning after = parse(command, trial.edits);
    const Differences differences = findDifferences(*before, after);
    result.difference = differences.first;
    if (result.difference)
      result.reliances = findReliances(*before, after, differences, trial.removals);
    llvm::append_range(result.idleObjectsLost, differences.idleObjectsLost);
    concealNames(*before, result);
    result.linesSaved = linesSaved(*before, after, trial.removals);
    llvm::append_range(state.filesRead, filesOf(*before));
    llvm::append_range(state.filesRead, filesOf(after));
    if (bytesKept_ + before->bytes() <= bytesKeptPerThread * workers_.count) {
      bytesKept_ += before->bytes();
      state.before[index] = std::move(before);
    }
  }
  sortUnique(state.filesRead);
  return result;
}

} // namespace incmap::inline cut
