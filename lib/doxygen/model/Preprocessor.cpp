#include "doxygen/model/Preprocessor.h"

#include "doxygen/model/CommentCommands.h"
#include "doxygen/model/Conditionals.h"
#include "doxygen/model/Inputs.h"
#include "doxygen/model/MacroHistory.h"
#include "doxygen/model/NameLookup.h"
#include "source/IncludeConditions.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <unordered_map>

namespace incmap {
namespace {

using Kind = DirectiveKind;
using Commands = std::vector<CommentCommand>;
using CommandsByFile = std::unordered_map<const SourceFile*, Commands>;

constexpr Outcome notListed{Outcome::Kind::NotListed};

Commands commandsIn(SourceFile& file, FileCache& files) {
  const std::vector<Comment>& comments = files.lexed(file).comments;
  return comments.empty() ? Commands() : findCommentCommands(files.text(file), comments);
}

class Preprocessor {
public:
  Preprocessor(IncludeLists& lists, const Settings& settings, FileCache& files,
               CommandsByFile commands)
      : lists_(lists), settings_(settings), release_(settings.release()), files_(files),
        commands_(std::move(commands)), lookup_(lists, settings, files),
        history_(settings_, files.strings()), expressions_(settings_, history_, files.strings()) {}

  void readInput(InputFile& input) {
    const PathEntry& entry = files_.probe(input.path);
    if (entry.file == nullptr || !input.parsedAsC)
      return;
    input.refusal = files_.lexed(*entry.file).refusal;
    input_ = &input;
    history_.startInput();
    readOnce_.clear();
    comments_ = {};
    expectsGuard_ = !isCFamilySource(input.path) && extensionOf(input.path) != "inl";
    lastTested_ = {};
    read(entry);
    if (input.isAmbiguous || input.mayNotBeParsed)
      for (ListEntry& listed : input.includes)
        listed.outcomes.allow(notListed);
  }

private:
  bool inInput() const { return open_.size() == 1; }
  bool inSkippedSection() const { return comments_.skipping() != nullptr; }
  bool mayBeSkipped(const ConditionalStack& conditionals) const {
    return conditionals.inDoubt() || comments_.doubts > 0 ||
           (settings_.macrosUnknown && !comments_.sections.empty());
  }

  void read(const PathEntry& entry) {
    open_.push_back(entry.file);
    const LexedFile& lexed = files_.lexed(*entry.file);
    const std::optional<size_t> guard = inInput() ? headerGuardOf(lexed) : std::nullopt;
    ConditionalStack conditionals;
    const auto [known, isNew] = commands_.try_emplace(entry.file);
    if (isNew)
      known->second = commandsIn(*entry.file, files_);
    std::span<const CommentCommand> commands = known->second;
    for (size_t index = 0;; ++index) {
      for (; !commands.empty() && commands.front().directivesBefore <= index;
           commands = commands.subspan(1))
        onCommand(commands.front(), conditionals);
      if (index == lexed.directives.size() ||
          isSecondOnce(lexed.directives[index], entry, conditionals))
        break;
      const Directive& directive = lexed.directives[index];
      if (directive.isInclude() || directive.kind == Kind::ModuleImport)
        onInclude(directive, entry, conditionals);
      else if (settings_.preprocesses && !inSkippedSection())
        onDirective(directive, guard == index, conditionals);
    }
    open_.pop_back();
  }

  bool isSecondOnce(const Directive& directive, const PathEntry& entry,
                    const ConditionalStack& conditionals) {
    return directive.kind == Kind::PragmaOnce && release_.honoursPragmaOnce &&
           !conditionals.inSkippedBranch() && !inSkippedSection() &&
           !readOnce_.insert(entry.file).second;
  }

  void onDirective(const Directive& directive, bool isGuard, ConditionalStack& conditionals) {
    if (directive.kind == Kind::Elifdef || directive.kind == Kind::Elifndef)
      return; // Doxygen does not know them.
    if (directive.opensCondition())
      conditionals.open();
    if ((directive.opensCondition() || directive.startsLaterBranch()) && conditionals.isOpen()) {
      Decision decision{false, true};
      if (conditionals.needsDecision())
        decision = expressions_.decide(directive, isGuard);
      conditionals.enterBranch(decision);
      lastTested_ = directive.name ? directive.name : expressions_.lastTestedIn(directive.text);
    } else if (directive.kind == Kind::Endif && conditionals.isOpen()) {
      conditionals.close();
    } else if (directive.kind == Kind::Define && !conditionals.inSkippedBranch()) {
      onDefine(directive);
    } else if (directive.kind == Kind::Undef && !conditionals.inSkippedBranch()) {
      history_.undefine(directive.name);
    }
  }

  void onDefine(const Directive& directive) {
    const std::string_view text = directive.text.text();
    const std::string_view body =
        trimmed(text.substr(std::min(text.size(), directive.name.text().size())));
    const bool looksLikeGuard = body.empty() || body == "1";
    if (looksLikeGuard && expectsGuard_ && directive.name == lastTested_) {
      if (body.empty())
        history_.hideGuard(directive.name);
    } else {
      history_.define(directive.name, directive.text, open_.back());
    }
    expectsGuard_ &= !looksLikeGuard;
  }

  void onCommand(const CommentCommand& command, const ConditionalStack& conditionals) {
    using enum CommentCommand::Kind;
    if (command.kind == BlockLeftOpen ||
        (command.kind == JavadocCode && !release_.closesJavadocCode))
      ++comments_.doubts;
    else if (command.kind == BlockClosedLate)
      comments_.doubts -= std::min(comments_.doubts, 1U);
    else if (command.kind != JavadocCode &&
             (!conditionals.inSkippedBranch() || settings_.macrosUnknown))
      obey(command);
  }

  void obey(const CommentCommand& command) {
    if (command.kind == CommentCommand::Kind::Cond)
      comments_.sections.push_back(
          {settings_.macrosUnknown || expressions_.enablesSection(command.argument), open_.back()});
    else if (command.kind == CommentCommand::Kind::EndCond)
      comments_.sections.resize(std::max<size_t>(comments_.sections.size(), 1) - 1);
    else if (inInput() && !inSkippedSection() && !settings_.inputsUnknown &&
             !input_->mayNotBeParsed)
      document(command);
  }

  void document(const CommentCommand& command) {
    if (command.kind == CommentCommand::Kind::File) {
      described_ = describedFile(command.argument);
      if (described_ != nullptr && command.isPlain)
        described_->documented = settings_.showsFiles;
      else // In a banner, under \internal or with a stray name.
        (described_ != nullptr ? described_ : input_)->hasOddFileCommand = true;
    } else if (described_ != nullptr && release_.hasGraphCommands) {
      described_->drawsGraph[command.direction] = command.kind == CommentCommand::Kind::ShowGraph;
    }
  }

  /// `\file name` may describe another file, or none if the name is wrong.
  InputFile* describedFile(std::string_view argument) {
    const std::string_view name = argument.starts_with('"')
                                      ? between(argument, "\"", "\"")
                                      : argument.substr(0, argument.find_first_of(" \t"));
    if (name.empty() || name.starts_with('\\') || name.starts_with('@'))
      return input_->hasCaseTwin ? nullptr : input_;
    std::vector<DocFileId> found = lookup_.matches(name);
    if (found.size() != 1 && release_.findsFileBesideComment)
      found = lookup_.matches(joinPath(parentOf(input_->path), name));
    return found.size() == 1 ? &lists_.files[found.front()] : nullptr;
  }

  std::optional<Omission> omissionOf(const Directive& directive,
                                     const ConditionalStack& conditionals) const {
    if (!settings_.preprocesses)
      return Omission::NotPreprocessed;
    if (const CommentState::Section* section = comments_.skipping())
      return section->openedIn == open_.back() ? Omission::CondSection : Omission::UnendedSection;
    if (conditionals.surelySkipped())
      return Omission::Condition;
    if (directive.kind == Kind::IncludeNext || directive.kind == Kind::IncludeMacros)
      return Omission::IncludeNext;
    if (!directive.plain)
      return Omission::Syntax;
    if (!directive.name && !settings_.expandsMacros)
      return Omission::Computed;
    return std::nullopt;
  }

  void onInclude(const Directive& directive, const PathEntry& includer,
                 const ConditionalStack& conditionals) {
    std::optional<Omission> omission = omissionOf(directive, conditionals);
    Evaluation header{false, directive.name, directive.angled};
    if (!omission && !directive.name)
      header = expressions_.expandHeaderName(directive.text);
    if (!omission && !header.header)
      omission = Omission::Computed;
    if (omission) {
      if (inInput())
        input_->omissions[directive.line] = *omission;
      if (inInput() && omission == Omission::Computed && settings_.expandsMacros)
        addMacroName(directive,
                     !mayBeSkipped(conditionals) && expressions_.isSurelyUndefined(directive.text));
      return;
    }
    if (directive.kind == Kind::ModuleImport && !release_.knowsModules)
      return;
    if (!release_.listsEachFileAlone && (inInput() || !conditionals.inSkippedBranch()))
      metAt_.try_emplace(&directive, metAt_.size() + 1);
    if (inInput())
      list(directive, header.header.text(), includer, conditionals);
    if (!conditionals.inSkippedBranch() && directive.kind != Kind::ModuleImport)
      enter(*includer.folder, header.header.text(), header.angled);
  }

  /// Doxygen lists a macro that it does not expand as if that were the header's name.
  void addMacroName(const Directive& directive, bool sure) {
    ListEntry entry{.outcomes = {}, .spelling = directive.text.str(), .line = directive.line};
    if (!sure)
      entry.outcomes.allow(notListed);
    const auto isSureRepeat = [&](const ListEntry& other) {
      return !other.outcomes.mayBeUnlisted() && other.spelling == entry.spelling;
    };
    if (std::ranges::none_of(input_->includes, isSureRepeat))
      input_->includes.push_back(std::move(entry));
  }

  void list(const Directive& directive, std::string_view spelling, const PathEntry& includer,
            const ConditionalStack& conditionals) {
    ListEntry entry{.outcomes = lookup_.link(*includer.folder, trimmed(spelling)),
                    .spelling = std::string(trimmed(spelling)),
                    .line = directive.line,
                    .isModuleImport = directive.kind == Kind::ModuleImport,
                    .metAt = metAt_.lookup(&directive)};
    const bool computedDoubtfully =
        !directive.name && (settings_.macrosUnknown || settings_.expandsOnlyPredefined);
    if (mayBeSkipped(conditionals) || computedDoubtfully || entry.isModuleImport)
      entry.outcomes.allow(notListed);
    if (entry.isModuleImport)
      entry.outcomes.correction = Outcomes::Correction::ToAnyFile;
    if (computedDoubtfully)
      addMacroName(directive, /*sure=*/false);

    if (isRespelled(entry, *includer.folder) || isRepeat(entry))
      input_->omissions[directive.line] = Omission::Repeat;
    else
      input_->includes.push_back(std::move(entry));
  }

  /// Repeats merge: by file if they are linked, else by spelling.
  bool isRepeat(const ListEntry& entry) const {
    const auto hasKnownFile = [](const ListEntry& each) {
      return each.target() != noId && each.outcomes.correction != Outcomes::Correction::ToAnyFile;
    };
    const auto earlier = std::ranges::find_if(input_->includes, [&](const ListEntry& other) {
      return other.target() == entry.target() &&
             ((hasKnownFile(entry) && hasKnownFile(other)) || other.spelling == entry.spelling);
    });
    return earlier != input_->includes.end() &&
           (!earlier->outcomes.mayBeUnlisted() || entry.outcomes.mayBeUnlisted());
  }

  /// Two spellings that Doxygen finds at one place merge even if that file is no input. Where that
  /// is only possible, the entry may be unlisted.
  bool isRespelled(ListEntry& entry, const PathEntry& folder) const {
    if (entry.target() != noId || !release_.mergesSpellingsOfOneFile)
      return false;
    for (const ListEntry& other : input_->includes) {
      if (other.target() != noId || other.spelling == entry.spelling ||
          nameOf(other.spelling) != nameOf(entry.spelling))
        continue;
      const PathEntry* located = lookup_.locate(folder, entry.spelling);
      const bool isSame = located != nullptr && located == lookup_.locate(folder, other.spelling);
      if (isSame && !other.outcomes.mayBeUnlisted())
        return true;
      if (isSame || settings_.includePathUnknown)
        entry.outcomes.allow(notListed);
    }
    return false;
  }

  void enter(const PathEntry& folder, std::string_view spelling, bool angled) {
    const PathEntry* header = lookup_.open(folder, spelling, angled);
    if (header == nullptr)
      return;
    const bool isOpen = std::find(open_.begin(), open_.end() - 1, header->file) != open_.end() - 1;
    if (history_.wasRead(header->file) || isOpen) {
      // Doxygen recalls by the name it links, so a header found any other way gives nothing twice.
      if (const PathEntry* located = lookup_.locate(folder, spelling)) {
        history_.noteInclude(open_.back(), located->file);
        history_.recall(located->file);
      }
      comments_.doubts += leaveSomethingOpen_.contains(header->file) ? 1U : 0U;
    } else if (open_.size() < size_t{5} * limits::includeDepth) {
      history_.noteInclude(open_.back(), header->file);
      expectsGuard_ = true;
      const CommentState before = comments_;
      read(*header);
      history_.endHeader(header->file);
      // That spoils only the input that reads the header first, and we may not know which does.
      if (comments_ != before && !expressions_.knowsHistory()) {
        leaveSomethingOpen_.insert(header->file);
        comments_ = {before.sections, before.doubts + 1};
      }
    }
  }

  IncludeLists& lists_;
  const Settings& settings_;
  const Release& release_;
  FileCache& files_;
  CommandsByFile commands_;
  NameLookup lookup_;
  MacroHistory history_;
  Expressions expressions_;

  InputFile* input_ = nullptr;
  InputFile* described_ = nullptr; // By the latest \file command.
  std::vector<const SourceFile*> open_;
  llvm::DenseMap<const Directive*, uint32_t> metAt_;
  llvm::DenseSet<const SourceFile*> readOnce_;
  llvm::DenseSet<const SourceFile*> leaveSomethingOpen_;
  CommentState comments_;
  bool expectsGuard_ = false;
  PooledString lastTested_;
};

} // namespace

IncludeLists preprocessInputs(IncludeLists inputs, const Settings& settings, FileCache& files,
                              const Workers& workers) {
  // The preprocessing itself must go in order, but it is the lexing that takes the time.
  CommandsByFile commands;
  std::mutex lock;
  workers.run("reading sources", inputs.files.size(), [&](size_t index, unsigned) {
    const InputFile& file = inputs.files[DocFileId(index)];
    if (SourceFile* source = file.parsedAsC ? files.probe(file.path).file : nullptr) {
      Commands found = commandsIn(*source, files);
      const std::scoped_lock guard(lock);
      commands.emplace(source, std::move(found));
    }
  });
  Preprocessor preprocessor(inputs, settings, files, std::move(commands));
  for (InputFile& file : inputs.files)
    if (!file.isExternal())
      preprocessor.readInput(file);

  if (settings.release().listsEveryIncludedFile && settings.listsHeaders && !settings.inputsUnknown)
    for (const InputFile& file : inputs.files)
      for (const ListEntry& entry : file.includes)
        if (entry.target() != noId)
          inputs.files[entry.target()].listed = true;
  return inputs;
}

} // namespace incmap
