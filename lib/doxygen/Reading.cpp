#include "doxygen/Reading.h"

#include "doxygen/Expressions.h"
#include "doxygen/Inputs.h"
#include "doxygen/MacroMemory.h"
#include "doxygen/NameLookup.h"
#include "scan/Conditions.h"
#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace incmap {
namespace {

using Kind = DirectiveKind;

/// Where the reading of one file stands among its #if blocks and \cond sections.
class Position {
public:
  bool inSkippedBranch() const { return !branches_.empty() && !branches_.back().active; }
  bool inSkippedSection() const { return has(sections_, false); }
  bool inSection() const { return !sections_.empty(); }
  /// Under a condition that we may have judged otherwise than Doxygen.
  bool inDoubt() const { return !branches_.empty() && branches_.back().doubtful; }
  /// Under a condition that we are sure is false.
  bool surelySkipped() const { return !branches_.empty() && branches_.back().surelySkipped; }

  void open() {
    const Branch outer = branches_.empty() ? Branch() : branches_.back();
    branches_.push_back(outer);
    outers_.push_back(outer);
    branches_.back().taken = branches_.back().surelyTaken = false;
  }

  bool isOpen() const { return !branches_.empty(); }

  void enterBranch(Decision decision) {
    Branch& branch = branches_.back();
    const Branch& outer = outers_.back();
    branch.active = outer.active && !branch.taken && decision.holds;
    branch.surelySkipped =
        outer.surelySkipped || branch.surelyTaken || (decision.sure && !decision.holds);
    branch.doubtful |= !decision.sure && !branch.surelyTaken;
    branch.taken |= decision.holds;
    branch.surelyTaken |= decision.holds && decision.sure;
  }

  bool needsDecision() const {
    return !outers_.back().surelySkipped && !branches_.back().surelyTaken;
  }

  void close() {
    branches_.pop_back();
    outers_.pop_back();
  }

  void openSection(bool enabled) { sections_.push_back(enabled); }
  void closeSection() {
    if (!sections_.empty())
      sections_.pop_back();
  }

private:
  struct Branch {
    bool active = true;
    bool taken = false; // This branch or an earlier one of its block.
    bool surelyTaken = false;
    bool doubtful = false;
    bool surelySkipped = false;
  };

  std::vector<Branch> branches_;
  std::vector<Branch> outers_;
  std::vector<bool> sections_;
};

class Reader {
public:
  Reader(Model& model, FileCache& files)
      : model_(model), settings_(model.settings), files_(files), lookup_(model, files),
        memory_(settings_, files.symbols()), expressions_(settings_, memory_, files.symbols()) {}

  void readInput(DocFile& input) {
    const PathEntry& entry = files_.probe(input.path);
    if (entry.file == nullptr || !input.parsedAsC)
      return;
    input.refusal = files_.outline(*entry.file).refusal;
    input_ = &input;
    memory_.startInput();
    readOnce_.clear();
    expectsGuard_ = !isCFamilySource(input.path) && extensionOf(input.path) != "inl";
    lastTested_ = {};
    read(entry);
    for (Link& link : input.includes)
      link.maybeAbsent |= input.maybeInput || input.maybeParsed;
  }

private:
  bool inInput() const { return open_.size() == 1; }

  void read(const PathEntry& entry) {
    open_.push_back(entry.file);
    const Outline& outline = files_.outline(*entry.file);
    const std::optional<size_t> guard = inInput() ? headerGuardOf(outline) : std::nullopt;
    Position position;
    for (const Directive& directive : outline.directives) {
      if (isSecondOnce(directive, entry, position))
        break;
      if (directive.kind == Kind::DocCommand)
        onCommand(directive, position);
      else if (directive.isInclude() || directive.kind == Kind::ModuleImport)
        onInclude(directive, entry, position);
      else if (settings_.preprocesses && !position.inSkippedSection())
        onDirective(directive, guard && &directive == &outline.directives[*guard], position);
    }
    open_.pop_back();
  }

  /// Doxygen heeds `#pragma once` since 1.13.
  bool isSecondOnce(const Directive& directive, const PathEntry& entry, const Position& position) {
    return directive.kind == Kind::PragmaOnce && settings_.version().atLeast(13, 0) &&
           !position.inSkippedBranch() && !readOnce_.insert(entry.file).second;
  }

  void onDirective(const Directive& directive, bool isGuard, Position& position) {
    if (directive.kind == Kind::Elifdef || directive.kind == Kind::Elifndef)
      return; // Doxygen does not know them.
    if (directive.opensCondition())
      position.open();
    if ((directive.opensCondition() || directive.startsLaterBranch()) && position.isOpen()) {
      Decision decision{false, true};
      if (position.needsDecision())
        decision = expressions_.decide(directive, isGuard);
      position.enterBranch(decision);
      lastTested_ = directive.name ? directive.name : expressions_.lastTestedIn(directive.text);
    } else if (directive.kind == Kind::Endif && position.isOpen()) {
      position.close();
    } else if (directive.kind == Kind::Define && !position.inSkippedBranch()) {
      onDefine(directive);
    } else if (directive.kind == Kind::Undef && !position.inSkippedBranch()) {
      memory_.undefine(directive.name);
    }
  }

  void onDefine(const Directive& directive) {
    const std::string_view text = directive.text.text();
    const std::string_view body =
        trimmed(text.substr(std::min(text.size(), directive.name.text().size())));
    const bool looksLikeGuard = body.empty() || body == "1";
    if (looksLikeGuard && expectsGuard_ && directive.name == lastTested_) {
      if (body.empty())
        memory_.hideGuard(directive.name);
    } else {
      memory_.define(directive.name, directive.text, open_.back());
    }
    expectsGuard_ &= !looksLikeGuard;
  }

  void onCommand(const Directive& command, Position& position) {
    const std::string_view name = command.name.text();
    if (position.inSkippedBranch() && !settings_.macrosUnknown)
      return;
    if (name == "cond")
      position.openSection(settings_.macrosUnknown ||
                           expressions_.enablesSection(command.text.text()));
    else if (name == "endcond")
      position.closeSection();
    else if (inInput() && !position.inSkippedSection() && !settings_.inputsUnknown &&
             !input_->maybeParsed)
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
  DocFile* describedFile(std::string_view argument) {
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

  std::optional<Omission> omissionOf(const Directive& directive, const Position& position) const {
    if (!settings_.preprocesses)
      return Omission::NotPreprocessed;
    if (position.inSkippedSection())
      return Omission::CondSection;
    if (position.surelySkipped())
      return Omission::Condition;
    if (directive.kind == Kind::IncludeNext || directive.kind == Kind::IncludeMacros)
      return Omission::IncludeNext;
    if (!directive.plain)
      return Omission::Syntax;
    if (!directive.name && !settings_.expandsMacros)
      return Omission::Computed;
    return std::nullopt;
  }

  void onInclude(const Directive& directive, const PathEntry& includer, const Position& position) {
    std::optional<Omission> omission = omissionOf(directive, position);
    Answer header{false, directive.name, directive.angled};
    if (!omission && !directive.name)
      header = expressions_.expandHeaderName(directive.text);
    if (!omission && !header.header)
      omission = Omission::Computed;
    if (omission) {
      if (inInput())
        input_->omissions[directive.line] = *omission;
      if (inInput() && omission == Omission::Computed && settings_.expandsMacros)
        addUnknownName(directive);
      return;
    }
    if (directive.kind == Kind::ModuleImport && !settings_.version().atLeast(9, 8))
      return;
    if (!settings_.version().atLeast(8, 19) && (inInput() || !position.inSkippedBranch()))
      metAt_.try_emplace(&directive, metAt_.size() + 1);
    if (inInput())
      list(directive, header.header.text(), includer, position);
    if (!position.inSkippedBranch() && directive.kind != Kind::ModuleImport)
      enter(*includer.folder, header.header.text(), header.angled);
  }

  /// Doxygen may expand the macro otherwise, or list an include that is named after it.
  void addUnknownName(const Directive& directive) {
    Link& link = input_->includes.emplace_back(Link{noId, directive.text.str(), directive.line});
    link.maybeAbsent = true;
  }

  void list(const Directive& directive, std::string_view spelling, const PathEntry& includer,
            const Position& position) {
    Link link = lookup_.link(*includer.folder, trimmed(spelling));
    link.line = directive.line;
    link.metAt = metAt_.lookup(&directive);
    const bool computedDoubtfully =
        !directive.name && (settings_.macrosUnknown || settings_.expandsOnlyPredefined);
    link.maybeAbsent = position.inDoubt() || computedDoubtfully ||
                       (settings_.macrosUnknown && position.inSection());
    if (directive.kind == Kind::ModuleImport)
      link.isModuleImport = link.maybeAbsent = link.maybeElsewhere = true;
    if (computedDoubtfully)
      addUnknownName(directive);

    if (link.target == noId && settings_.version().atLeast(8, 19) &&
        isRespelled(link, *includer.folder)) {
      input_->omissions[directive.line] = Omission::Repeat;
      return;
    }
    // Repeats merge: by file if they are linked, else by spelling.
    const auto earlier = std::ranges::find_if(input_->includes, [&](const Link& other) {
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
  bool isRespelled(Link& link, const PathEntry& folder) const {
    for (const Link& other : input_->includes) {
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
    if (memory_.wasRead(header->file) || isOpen) {
      // Doxygen recalls by the name it links, so a header found any other way gives nothing twice.
      if (const PathEntry* located = lookup_.locate(folder, spelling)) {
        memory_.noteInclude(open_.back(), located->file);
        memory_.recall(located->file);
      }
    } else if (open_.size() < size_t{5} * limits::includeDepth) {
      memory_.noteInclude(open_.back(), header->file);
      expectsGuard_ = true;
      read(*header);
      memory_.endHeader(header->file);
    }
  }

  Model& model_;
  const Settings& settings_;
  FileCache& files_;
  NameLookup lookup_;
  MacroMemory memory_;
  Expressions expressions_;

  DocFile* input_ = nullptr;
  DocFile* described_ = nullptr; // By the latest \file command.
  std::vector<const SourceFile*> open_;
  llvm::DenseMap<const Directive*, uint32_t> metAt_;
  llvm::DenseSet<const SourceFile*> readOnce_;
  bool expectsGuard_ = false;
  Symbol lastTested_;
};

} // namespace

void readInputs(Model& model, FileCache& files, const Workers& workers) {
  // The reading itself must go in order, but it is the lexing that takes the time.
  workers.run("reading sources", model.files.size(), [&](size_t index, unsigned) {
    const DocFile& file = model.files[index];
    if (SourceFile* source = file.parsedAsC ? files.probe(file.path).file : nullptr)
      files.outline(*source);
  });
  Reader reader(model, files);
  for (DocFile& file : model.files)
    if (!file.isExternal())
      reader.readInput(file);

  const Settings& settings = model.settings;
  if (settings.version().atLeast(9, 7) && settings.listsHeaders && !settings.inputsUnknown)
    for (const DocFile& file : model.files)
      for (const Link& link : file.includes)
        if (link.target != noId)
          model.files[link.target].listed = true;
}

} // namespace incmap
