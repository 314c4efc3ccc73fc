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

namespace incmap {
namespace {

using Kind = DirectiveKind;

class Reader {
public:
  Reader(IncludeLists& model, FileCache& files)
      : model_(model), settings_(model.settings), files_(files), lookup_(model, files),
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
    for (PredictedInclude& link : input.includes)
      link.maybeAbsent |= input.maybeInput || input.maybeParsed;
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
    for (const Directive& directive : lexed.directives) {
      if (isSecondOnce(directive, entry, conditionals))
        break;
      if (directive.kind == Kind::DocCommand)
        onCommand(directive, conditionals);
      else if (directive.isInclude() || directive.kind == Kind::ModuleImport)
        onInclude(directive, entry, conditionals);
      else if (settings_.preprocesses && !inSkippedSection())
        onDirective(directive, guard && &directive == &lexed.directives[*guard], conditionals);
    }
    open_.pop_back();
  }

  /// Doxygen heeds `#pragma once` since 1.13.
  bool isSecondOnce(const Directive& directive, const PathEntry& entry,
                    const ConditionalStack& conditionals) {
    return directive.kind == Kind::PragmaOnce && settings_.version().atLeast(13, 0) &&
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
        decision = expressions_.evaluate(directive, isGuard);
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

  void onCommand(const Directive& command, const ConditionalStack& conditionals) {
    const std::string_view name = command.name.text();
    if (name == blockLeftOpen || (name == javadocCode && !settings_.version().atLeast(9, 3)))
      ++comments_.doubts;
    else if (name == blockClosedLate)
      comments_.doubts -= std::min(comments_.doubts, 1U);
    else if (name != javadocCode && (!conditionals.inSkippedBranch() || settings_.macrosUnknown))
      obey(command);
  }

  void obey(const Directive& command) {
    const std::string_view name = command.name.text();
    if (name == "cond")
      comments_.sections.push_back(
          {settings_.macrosUnknown || expressions_.enablesSection(command.text.text()),
           open_.back()});
    else if (name == "endcond")
      comments_.sections.resize(std::max<size_t>(comments_.sections.size(), 1) - 1);
    else if (inInput() && !inSkippedSection() && !settings_.inputsUnknown && !input_->maybeParsed)
      document(command);
  }

  void document(const Directive& directive) {
    const std::string_view command = directive.name.text();
    if (command == "file") {
      described_ = describedFile(directive.text.text());
      if (described_ != nullptr && directive.plain)
        described_->documented = settings_.showsFiles;
      else // In a banner, under \internal or with a stray name, Doxygen may or may not heed it.
        (described_ != nullptr ? described_ : input_)->maybeDocumented = true;
    } else if (described_ != nullptr && settings_.version().atLeast(9, 8)) {
      described_->drawsGraph[command.ends_with("includegraph") ? 0 : 1] =
          !command.starts_with("hide");
    }
  }

  /// `\file name` may describe another file, or none if the name is wrong.
  InputFile* describedFile(std::string_view argument) {
    const std::string_view name = argument.starts_with('"')
                                      ? between(argument, "\"", "\"")
                                      : argument.substr(0, argument.find_first_of(" \t"));
    if (name.empty() || name.starts_with('\\') || name.starts_with('@'))
      return input_->hasTwin ? nullptr : input_;
    std::vector<uint32_t> found = lookup_.matches(name);
    if (found.size() != 1 && settings_.version().atLeast(8, 18))
      found = lookup_.matches(joinPath(parentOf(input_->path), name));
    return found.size() == 1 ? &model_.files[found.front()] : nullptr;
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
    if (directive.kind == Kind::ModuleImport && !settings_.version().atLeast(9, 8))
      return;
    if (!settings_.version().atLeast(8, 19) && (inInput() || !conditionals.inSkippedBranch()))
      metAt_.try_emplace(&directive, metAt_.size() + 1);
    if (inInput())
      list(directive, header.header.text(), includer, conditionals);
    if (!conditionals.inSkippedBranch() && directive.kind != Kind::ModuleImport)
      enter(*includer.folder, header.header.text(), header.angled);
  }

  /// Doxygen lists a macro that it does not expand as if that were the header's name.
  void addMacroName(const Directive& directive, bool sure) {
    PredictedInclude link{noId, directive.text.str(), directive.line};
    link.maybeAbsent = !sure;
    const auto isSureRepeat = [&](const PredictedInclude& other) {
      return !other.maybeAbsent && other.spelling == link.spelling;
    };
    if (std::ranges::none_of(input_->includes, isSureRepeat))
      input_->includes.push_back(std::move(link));
  }

  void list(const Directive& directive, std::string_view spelling, const PathEntry& includer,
            const ConditionalStack& conditionals) {
    PredictedInclude link = lookup_.link(*includer.folder, trimmed(spelling));
    link.line = directive.line;
    link.metAt = metAt_.lookup(&directive);
    const bool computedDoubtfully =
        !directive.name && (settings_.macrosUnknown || settings_.expandsOnlyPredefined);
    link.maybeAbsent = mayBeSkipped(conditionals) || computedDoubtfully;
    if (directive.kind == Kind::ModuleImport)
      link.isModuleImport = link.maybeAbsent = link.maybeElsewhere = true;
    if (computedDoubtfully)
      addMacroName(directive, false);

    if (link.target == noId && settings_.version().atLeast(8, 19) &&
        isRespelled(link, *includer.folder)) {
      input_->omissions[directive.line] = Omission::Repeat;
      return;
    }
    // Repeats merge: by file if they are linked, else by spelling.
    const auto earlier = std::ranges::find_if(input_->includes, [&](const PredictedInclude& other) {
      return other.target == link.target &&
             ((link.target != noId && !link.maybeElsewhere && !other.maybeElsewhere) ||
              other.spelling == link.spelling);
    });
    if (earlier == input_->includes.end() || (earlier->maybeAbsent && !link.maybeAbsent))
      input_->includes.push_back(std::move(link));
    else
      input_->omissions[directive.line] = Omission::Repeat;
  }

  /// Two spellings that Doxygen finds at one place merge even if that file is no input. Where that
  /// is only possible, the link is put in doubt.
  bool isRespelled(PredictedInclude& link, const PathEntry& folder) const {
    for (const PredictedInclude& other : input_->includes) {
      if (other.target != noId || other.spelling == link.spelling ||
          nameOf(other.spelling) != nameOf(link.spelling))
        continue;
      const PathEntry* located = lookup_.locate(folder, link.spelling);
      const bool isSame = located != nullptr && located == lookup_.locate(folder, other.spelling);
      if (isSame && !other.maybeAbsent)
        return true;
      link.maybeAbsent |= isSame || settings_.includePathUnknown;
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

  IncludeLists& model_;
  const Settings& settings_;
  FileCache& files_;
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

void readInputs(IncludeLists& model, FileCache& files, const Workers& workers) {
  // The reading itself must go in order, but it is the lexing that takes the time.
  workers.run("reading sources", model.files.size(), [&](size_t index, unsigned) {
    const InputFile& file = model.files[index];
    if (SourceFile* source = file.parsedAsC ? files.probe(file.path).file : nullptr)
      files.lexed(*source);
  });
  Reader reader(model, files);
  for (InputFile& file : model.files)
    if (!file.isExternal())
      reader.readInput(file);

  const Settings& settings = model.settings;
  if (settings.version().atLeast(9, 7) && settings.listsHeaders && !settings.inputsUnknown)
    for (const InputFile& file : model.files)
      for (const PredictedInclude& link : file.includes)
        if (link.target != noId)
          model.files[link.target].listed = true;
}

} // namespace incmap
