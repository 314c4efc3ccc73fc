#include "cut/Trials.h"

#include "graph/Search.h"
#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Path.h"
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
  llvm::append_range(files, meaning.tested);
  std::erase(files, nullptr);
  return files;
}

} // namespace

Trials::Trials(const IncludeGraph& graph, const CutRequest& request, FileCache& files,
               FileNotes& notes, const Workers& workers)
    : graph_(graph), files_(files), notes_(notes), workers_(workers),
      toolchains_(request.query, files.tree()), concealer_(files) {
  for (const CompileCommand& command : request.commands)
    commands_[{command.build, command.entry}].push_back(command);
}

const CompileOptions* Trials::optionsOf(UnitId id) const {
  const Unit& unit = graph_.units[id];
  const auto known = commands_.find({graph_.builds[unit.build], unit.entry});
  return known != commands_.end() ? known->second.front().options.get() : nullptr;
}

std::vector<CompileCommand> Trials::commandsOf(const TrialUnit& subject) const {
  if (optionsOf(subject.unit) == nullptr)
    return {};
  const Unit& unit = graph_.units[subject.unit];
  std::vector<CompileCommand> commands = commands_.at({graph_.builds[unit.build], unit.entry});
  for (CompileCommand& command : subject.isUnit() ? std::span<CompileCommand>() : commands) {
    CompileOptions options = *command.options;
    Words& flags = options.flags.preprocessor;
    const std::array forcing{"-Xclang", "-include", "-Xclang"}; // As FlagFilter.cpp writes it.
    while (!subject.keepsForced && !std::ranges::search(flags, forcing).empty()) {
      const auto found = std::ranges::search(flags, forcing);
      flags.erase(found.begin(), std::ranges::next(found.end(), 1, flags.end()));
    }
    for (const std::string& flag : subject.flags) {
      const bool isStandard = flag.starts_with("-std=");
      (isStandard ? options.flags.dialect.emplace_back() : flags).push_back(flag);
      if (isStandard) {
        options.flags.forQuery.push_back(flag);
        options.dialectKey += "\n" + flag;
      }
    }
    command.options = std::make_shared<CompileOptions>(std::move(options));
    command.source = joinPath(files_.root(), graph_.pathOf(subject.file));
  }
  return commands;
}

const ParseSetup& Trials::setupFor(const CompileOptions& options) {
  const Flags& flags = options.flags;
  return setups_.get(fmt::format("{} {} {} {} {}", options.hash, flags.dialect, flags.preprocessor,
                                 flags.warnings, flags.layering),
                     [&] { return setUpParsing(options, toolchains_, files_); });
}

/// A file that #embed brings in is not among those read, and a static_assert can print it.
bool Trials::mayQuoteUntrusted(const std::vector<const SourceFile*>& read) {
  return !concealer_.areTrusted(read) || concealer_.conceal("embed", read) == "embed";
}

UnitMeaning Trials::parse(const CompileCommand& command, const EditedFiles& edits) {
  UnitMeaning meaning = parseUnit(command.source, setupFor(*command.options), edits, files_);
  const std::vector<const SourceFile*> read = filesOf(meaning);
  if (meaning.complaints.empty() || !mayQuoteUntrusted(read))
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

const TrialResult* Trials::resultOf(const TrialUnit& subject) const {
  const auto known = states_.find(subject);
  return known != states_.end() ? &known->second.result : nullptr;
}

bool Trials::isStale(const TrialUnit& subject, const Trial& trial) const {
  const auto known = states_.find(subject);
  return known == states_.end() ||
         (!known->second.result.problem &&
          known->second.edits != hashOfEdits(known->second.filesRead, trial));
}

void Trials::run(const std::vector<TrialUnit>& subjects, const Trial& trial) {
  for (const TrialUnit& subject : subjects)
    states_[subject];
  workers_.run("parsing", subjects.size(), [&](size_t index, unsigned /*worker*/) {
    SubjectState& state = states_.at(subjects[index]);
    state.result = attempt(subjects[index], state, trial);
    state.edits = hashOfEdits(state.filesRead, trial);
  });
}

bool Trials::changes(const TrialUnit& subject, const Trial& trial) {
  SubjectState& state = states_.at(subject);
  const std::vector<const SourceFile*> filesRead = state.filesRead;
  bool differs = attempt(subject, state, trial).difference.has_value();
  if (!differs && state.wasRefused) {
    ScratchTree tree(graph_, files_, trial.edits);
    differs = !compileOne(subject, tree).error.empty();
  }
  state.filesRead = filesRead;
  return differs;
}

Diagnostic Trials::problemOf(const TrialUnit& subject, const std::string& cause,
                             Place place) const {
  const FileId file = subject.isUnit() ? graph_.units[subject.unit].source : subject.file;
  return {.message = graph_.pathOf(file) + " " + cause,
          .file = place.file != nullptr ? files_.nameInGraph(place.file->path) : "",
          .line = place.line,
          .gap = Gap::IncompleteUnit};
}

TrialResult Trials::attempt(const TrialUnit& subject, SubjectState& state, const Trial& trial,
                            const Complaint* refusal) {
  TrialResult result;
  const auto giveUp = [&](const std::string& cause, Place place) {
    result.problem = problemOf(subject, "does not parse as it stands: " + cause, place);
    return result;
  };
  for (const RemarkId id : graph_.units[subject.unit].remarks)
    if (const Remark& doubt = graph_.remarks[id]; doubt.kind == RemarkKind::Unchecked)
      return giveUp(doubt.text,
                    {files_.probe(joinPath(files_.root(), doubt.file)).file, doubt.line});
  const std::vector<CompileCommand> commands = commandsOf(subject);
  if (commands.empty())
    return giveUp("its compile command is gone; run incmap again", {});

  // The units vouch for what a header means, so alone it only has to compile.
  const bool onlyCompiles = !subject.isUnit() && subject.flags.empty() &&
                            graph_.isCompiled(subject.file) &&
                            !isCFamilySource(graph_.pathOf(subject.file));
  state.before.resize(commands.size());
  state.filesRead.clear();
  for (size_t index = 0; index < commands.size() && !result.difference; ++index) {
    const CompileCommand& command = commands[index];
    std::optional<UnitMeaning> after;
    if (onlyCompiles && refusal == nullptr) {
      after = parse(command, trial.edits);
      llvm::append_range(state.filesRead, filesOf(*after));
      if (after->complaints.empty())
        continue;
    }
    std::unique_ptr<UnitMeaning> before = std::move(state.before[index]);
    if (before) {
      bytesKept_ -= before->bytes();
    } else {
      before = std::make_unique<UnitMeaning>(parse(command, {}));
      if (const Complaint* error = before->firstError())
        return giveUp(error->message, error->places.front());
      const std::scoped_lock lock(coverageLock_);
      (subject.isUnit() ? coverage_ : state.coverage).add(*before);
    }
    if (!after)
      after = parse(command, trial.edits);
    if (refusal != nullptr)
      after->complaints.push_back(*refusal);
    compare(subject, *before, *after, trial, result);
    llvm::append_range(state.filesRead, filesOf(*before));
    llvm::append_range(state.filesRead, filesOf(*after));
    if (bytesKept_ + before->bytes() <= bytesKeptPerThread * workers_.count) {
      bytesKept_ += before->bytes();
      state.before[index] = std::move(before);
    }
  }
  sortUnique(state.filesRead);
  return result;
}

void Trials::compare(const TrialUnit& subject, const UnitMeaning& before, const UnitMeaning& after,
                     const Trial& trial, TrialResult& result) {
  const bool hasObject = subject.isUnit() || isCFamilySource(graph_.pathOf(subject.file));
  const Differences differences = findDifferences(before, after, hasObject);
  result.difference = differences.first;
  if (result.difference)
    result.reliances = findReliances(before, after, differences, trial.removals, notes_);
  llvm::append_range(result.idleObjectsLost, differences.idleObjectsLost);
  concealNames(before, result);
  result.linesSaved = linesSaved(before, after, trial.removals);
  result.used = findUsed(before, trial.removals, notes_);
}

bool Trials::awaitsCompiler(const TrialUnit& subject) {
  TrialResult& result = states_.at(subject).result;
  if (result.problem || result.difference || !result.compiler.empty())
    return false;
  const CompileOptions& options = *optionsOf(subject.unit);
  const ToolchainFlags& toolchain = toolchains_.flagsFor(options);
  if (toolchain.isOurClang)
    result.compiler = options.compiler.path;
  return !toolchain.query.empty();
}

Compilation Trials::compileOne(const TrialUnit& subject, ScratchTree& tree) {
  Compilation compiled;
  std::vector<const SourceFile*> read = states_.at(subject).filesRead;
  // The compiler may take a branch that Clang does not.
  const FileId source = subject.isUnit() ? graph_.units[subject.unit].source : subject.file;
  for (const FileId file : reachable(graph_, {source}, [&](const Include& include) {
         return include.compiled || graph_.files[include.target].inProject();
       }))
    if (SourceFile* found = files_.probe(joinPath(files_.root(), graph_.pathOf(file))).file;
        found != nullptr && files_.hash(*found) != 0)
      read.push_back(found);
  for (const SourceFile* file : read)
    tree.add(*file);
  for (const CompileCommand& command : commandsOf(subject))
    if (compiled.error.empty())
      compiled = compileIn(tree, toolchains_.flagsFor(*command.options).query.front(),
                           *command.options, command.source, files_);
  read = states_.at(subject).filesRead;
  llvm::append_range(read, compiled.read);
  if (!compiled.error.empty() && mayQuoteUntrusted(read))
    compiled.error = concealer_.conceal(compiled.error, read);
  return compiled;
}

void Trials::compile(const std::vector<TrialUnit>& subjects, const Trial& trial) {
  const EditedFiles none;
  ScratchTree patched(graph_, files_, trial.edits);
  OnceMap<std::unique_ptr<ScratchTree>> unpatched;
  workers_.run("compiling", subjects.size(), [&](size_t index, unsigned /*worker*/) {
    const TrialUnit& subject = subjects[index];
    SubjectState& state = states_.at(subject);
    const std::string& program = toolchains_.flagsFor(*optionsOf(subject.unit)).query.front();
    const auto giveUp = [&](const std::string& cause, Place place) {
      state.result.problem = problemOf(
          subject,
          fmt::format("cannot be checked by {}: {}; --no-query-driver leaves the verdict to Clang",
                      nameOf(program), cause),
          place);
    };
    const Compilation after = compileOne(subject, patched);
    if (const auto bypassed = std::ranges::find_if(
            after.bypassed, [&](const SourceFile* file) { return trial.edits.contains(file); });
        bypassed != after.bypassed.end()) {
      giveUp("it reads an edited file by a path that leaves the scratch tree", {*bypassed, 0});
    } else if (after.error.empty()) {
      state.result.compiler = program;
    } else if (const Compilation before = compileOne(
                   subject,
                   *unpatched.get(
                       "", [&] { return std::make_unique<ScratchTree>(graph_, files_, none); }));
               !before.error.empty()) {
      giveUp("it fails without the patch too, with " + before.error, before.place);
    } else {
      const Place place = after.place.file != nullptr
                              ? after.place
                              : Place{files_.probe(commandsOf(subject).front().source).file, 0};
      const Complaint refusal{
          true, 0, fmt::format("{} says {}", nameOf(program), after.error), {place}, {}};
      state.wasRefused = true;
      state.result = attempt(subject, state, trial, &refusal);
    }
  });
}

} // namespace incmap::inline cut
