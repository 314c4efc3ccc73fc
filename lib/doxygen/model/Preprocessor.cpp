#include "doxygen/model/Preprocessor.h"

#include "doxygen/model/Conditionals.h"
#include "doxygen/model/Documenter.h"
#include "doxygen/model/Guards.h"
#include "doxygen/model/InputReader.h"
#include "doxygen/model/ListBuilder.h"
#include "doxygen/model/comments/Sections.h"
#include "source/HeaderGuard.h"
#include "source/IncludeConditions.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/Checkout.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

using Kind = DirectiveKind;

/// One file that is being read.
struct Frame {
  const PathEntry& entry;
  const ReadFile& file;
  std::span<const CommentCommand> commands = file.commands; // Those still to come.
  std::span<const FileComment> fileComments = file.documentation.files;
  ConditionalStack conditionals = {};
  bool isTrusted = true;
};

class Preprocessor {
public:
  Preprocessor(IncludeLists& lists, const Settings& settings, FileCache& files, InputReader& reader)
      : lists_(lists), settings_(settings), release_(settings.release()), files_(files),
        reader_(reader), checkout_(files.root(), files.tree()), lookup_(lists, settings, files),
        documenter_(lists, settings, lookup_), history_(settings_, files.strings()),
        expressions_(settings_, history_, files.strings()) {}

  void run() {
    for (const DocFileId input : lists_.files.ids())
      if (const InputFile& file = lists_.files[input]; !file.isExternal() && file.parsedAsC)
        if (SourceFile* source = files_.probe(file.path).file)
          survey(*source, input);
    for (const DocFileId input : lists_.files.ids()) {
      input_ = &lists_.files[input];
      if (input_->language == Language::Markdown && !settings_.inputsUnknown)
        readMarkdown();
      else if (!input_->isExternal() && input_->parsedAsC)
        readInput();
    }
    documenter_.finish();
    for (std::set<std::string>* names : {&lists_.untrustedSpellings, &lists_.untrustedTags})
      std::erase_if(*names, [&](const std::string& name) {
        return name.empty() || trustedSpellings_.contains(name);
      });
    for (const DocFileId input : lists_.files.ids())
      if (!lists_.files[input].isExternal())
        moveList(input, lookup_.holderOf(input), lists_);
  }

private:
  bool inInput() const { return open_.size() == 1; }
  bool inBraces() const { return braces_ > 0 && (inInput() || release_.keepsBracesInHeaders); }
  bool inSkippedSection() const { return comments_.skipping() != nullptr; }
  bool isSkipping(const Frame& frame) const {
    return frame.conditionals.inSkippedBranch() || inSkippedSection();
  }

  /// Notes what a file offers to others, whenever Doxygen may come to read it.
  void survey(SourceFile& file, DocFileId input = noId) {
    if (!surveyed_.insert(&file).second)
      return;
    for (const Directive& directive : reader_.read(file).lexed->directives)
      if (directive.kind == Kind::Define || directive.kind == Kind::TemplateDefine)
        expressions_.noteDefinable(directive.name);
      else if (directive.kind == Kind::ModuleInterface && input != noId)
        modules_.try_emplace(directive.name.text(), input);
  }

  void readMarkdown() try {
    const Documentation documentation = reader_.readMarkdown(input_->path);
    documenter_.noteGroups(documentation);
    for (const FileComment& comment : documentation.files)
      documenter_.heed(comment, *input_);
  } catch (const InputError& error) {
    if (files_.tree().isFile(input_->path))
      lists_.unread.push_back(
          {.message = fmt::format("not searched for \\file commands: {}", error.what()),
           .file = files_.nameInGraph(input_->path),
           .gap = Gap::Docs});
  }

  void readInput() {
    const PathEntry& entry = files_.probe(input_->path);
    if (entry.file == nullptr)
      return;
    const ReadFile& file = reader_.read(*entry.file);
    input_->refusal = file.lexed->refusal;
    documenter_.noteGroups(file.documentation);
    history_.startInput();
    readOnce_.clear();
    nestedReadings_.clear();
    comments_ = {};
    guards_ = {};
    braces_ = 0;
    if (!isCFamilySource(input_->path) && extensionOf(input_->path) != "inl")
      guards_.expectGuard();
    list_ = std::make_unique<ListBuilder>(*input_, *entry.folder, settings_, lookup_, modules_);
    read(entry);
    list_->finish();
  }

  void read(const PathEntry& entry) {
    open_.push_back(entry.file);
    survey(*entry.file);
    Frame frame{entry, reader_.read(*entry.file)};
    frame.isTrusted = files_.tree().trust().covers(entry.realPath);
    mayHaveSecretMacros_ |= !frame.isTrusted;
    const LexedFile& lexed = *frame.file.lexed;
    const Directive* guard = inInput() ? headerGuardOf(lexed).branch : nullptr;
    for (size_t index = 0;; ++index) {
      readComments(index, frame);
      if (index == lexed.directives.size() || isSecondOnce(lexed.directives[index], frame))
        break;
      const Directive& directive = lexed.directives[index];
      if (!isSkipping(frame)) {
        guards_.pass(directive.before);
        braces_ = inInput() ? std::max(braces_ + directive.before.braces, 0) : braces_;
      }
      if (directive.isInclude() || directive.kind == Kind::ModuleImport)
        onInclude(directive, frame);
      else if (settings_.preprocesses && !inSkippedSection())
        onDirective(directive, guard == &directive, frame.conditionals);
      if (expressions_.takeOverLimit())
        lists_.unread.push_back(
            {.message = "its macros expand to more than the limit allows, so Doxygen's reading of "
                        "this line is not known; simplify them",
             .file = files_.nameInGraph(entry.realPath),
             .line = directive.line,
             .gap = Gap::OverLimit});
    }
    open_.pop_back();
  }

  /// Those before the directive at `index`, in the order of the text.
  void readComments(size_t index, Frame& frame) {
    const auto isDue = [&](const auto& rest) {
      return !rest.empty() && rest.front().directivesBefore <= index;
    };
    while (isDue(frame.commands) || isDue(frame.fileComments)) {
      if (isDue(frame.commands) &&
          (!isDue(frame.fileComments) ||
           frame.commands.front().offset < frame.fileComments.front().offset)) {
        onCommand(frame.commands.front(), frame.conditionals);
        frame.commands = frame.commands.subspan(1);
        continue;
      }
      if (inInput() && !isSkipping(frame) && !settings_.inputsUnknown)
        documenter_.heed(frame.fileComments.front(), *input_);
      else if (inInput() && settings_.inputsUnknown && !frame.conditionals.surelySkipped())
        documenter_.noteOwnComment(frame.fileComments.front(),
                                   frame.conditionals.inDoubt() || comments_ != CommentState(),
                                   *input_);
      frame.fileComments = frame.fileComments.subspan(1);
    }
  }

  bool isSecondOnce(const Directive& directive, const Frame& frame) {
    return directive.kind == Kind::PragmaOnce && release_.honoursPragmaOnce && !isSkipping(frame) &&
           !readOnce_.insert(frame.entry.file).second;
  }

  void onDirective(const Directive& directive, bool isGuard, ConditionalStack& conditionals) {
    if (directive.kind == Kind::Elifdef || directive.kind == Kind::Elifndef)
      return; // Doxygen does not know them.
    if (directive.opensCondition())
      conditionals.open();
    if ((directive.opensCondition() || directive.startsLaterBranch()) && conditionals.isOpen()) {
      Decision decision{false, true};
      if (conditionals.needsDecision()) {
        decision = expressions_.decide(directive, isGuard);
        if (const PooledString tested = expressions_.lastTestedBy(directive))
          guards_.noteTest(tested);
      }
      conditionals.enterBranch(decision);
    } else if (directive.kind == Kind::Endif && conditionals.isOpen()) {
      if (conditionals.inSkippedBranch())
        guards_.expectNone();
      conditionals.close();
    } else if (!conditionals.inSkippedBranch()) {
      onActiveDirective(directive);
    }
  }

  void onActiveDirective(const Directive& directive) {
    if (directive.kind == Kind::Define || directive.kind == Kind::TemplateDefine) {
      const Definition definition = guards_.classify(directive, inBraces());
      if (definition == Definition::Macro)
        history_.define(directive.name, directive.text, open_.back());
      else if (definition == Definition::EmptyGuard)
        history_.hideGuard(directive.name);
    } else if (directive.kind == Kind::Undef) {
      history_.undefine(directive.name);
    } else if (directive.kind == Kind::PragmaOnce) {
      guards_.expectNone();
    } else if (directive.concernsModules() && inInput()) {
      list_->noteModuleDeclaration(directive.name.text());
    }
  }

  void onCommand(const CommentCommand& command, const ConditionalStack& conditionals) {
    using enum CommentCommand::Kind;
    const bool isHeeded = !conditionals.inSkippedBranch() || settings_.macrosUnknown;
    if (command.kind == BlockLeftOpen ||
        (command.kind == JavadocCode && !release_.closesJavadocCode))
      ++comments_.doubts;
    else if (command.kind == BlockClosedLate)
      comments_.doubts -= std::min(comments_.doubts, 1U);
    else if (command.kind == Cond && isHeeded)
      comments_.sections.push_back(
          {settings_.macrosUnknown || enablesSection(command.label, settings_.enabledSections),
           open_.back()});
    else if (command.kind == EndCond && isHeeded)
      comments_.sections.resize(std::max<size_t>(comments_.sections.size(), 1) - 1);
  }

  std::optional<WhyUnlisted> omissionOf(const Directive& directive,
                                        const ConditionalStack& conditionals) const {
    if (!settings_.preprocesses)
      return WhyUnlisted::NotPreprocessed;
    if (const CommentState::Section* section = comments_.skipping())
      return section->openedIn == open_.back() ? WhyUnlisted::CondSection
                                               : WhyUnlisted::UnendedSection;
    if (conditionals.surelySkipped())
      return WhyUnlisted::Condition;
    if (directive.kind == Kind::IncludeNext || directive.kind == Kind::IncludeMacros)
      return WhyUnlisted::IncludeNext;
    if (!directive.plain)
      return WhyUnlisted::Syntax;
    if (!directive.name && !settings_.expandsMacros)
      return WhyUnlisted::Computed;
    return std::nullopt;
  }

  void onInclude(const Directive& directive, const Frame& frame) {
    const ConditionalStack& conditionals = frame.conditionals;
    std::optional<WhyUnlisted> omission = omissionOf(directive, conditionals);
    Evaluation header{false, directive.name, directive.angled};
    if (!omission && !directive.name)
      header = expressions_.expandHeaderName(directive.text);
    if (!omission && !header.header)
      omission = WhyUnlisted::Computed;
    const std::string_view spelling = trimmed(header.header.text());
    if (!omission && isOneOf(extensionOf(spelling), {"dll", "exe", "tlb"}))
      omission = WhyUnlisted::Library;
    noteTrust(directive, spelling, frame);
    const Doubts doubts{.condition = conditionals.inDoubt(),
                        .other = comments_.doubts > 0 || frame.file.mayMiss(directive.line) ||
                                 (settings_.macrosUnknown && !comments_.sections.empty()),
                        .isLikelySkipped = conditionals.inSkippedBranch(),
                        .lacksMacros = settings_.macrosUnknown || history_.lacksAHeader()};
    if (omission) {
      if (inInput())
        input_->omissions[directive.line] = *omission;
      if (inInput() && omission == WhyUnlisted::Computed && settings_.expandsMacros)
        list_->addMacroName(
            directive,
            {doubts.condition, doubts.other || !expressions_.isSurelyUndefined(directive.text)});
      return;
    }
    if (directive.kind == Kind::ModuleImport && !release_.knowsModules)
      return;
    if (!release_.listsEachFileAlone && (inInput() || !conditionals.inSkippedBranch()))
      metAt_.try_emplace(&directive, metAt_.size() + 1);
    if (inInput())
      list_->add(directive, spelling, doubts, metAt_.lookup(&directive));
    else if (!release_.listsEachFileAlone && lookup_.matches(frame.entry.realPath).empty())
      list_->noteOutsidersInclude(spelling);
    if (!conditionals.inSkippedBranch() && directive.kind != Kind::ModuleImport)
      enter(*frame.entry.folder, spelling, header.angled);
  }

  void noteTrust(const Directive& directive, std::string_view spelling, const Frame& frame) {
    if (!frame.isTrusted)
      lists_.untrustedSpellings.insert({std::string(spelling), directive.text.str()});
    else if (directive.name)
      trustedSpellings_.insert(spelling);
    else if (mayHaveSecretMacros_ && lookup_.matches(spelling).empty())
      lists_.untrustedSpellings.emplace(spelling);
  }

  /// A generated header, say, whose macros Doxygen had and we lack.
  void noteIfAbsent(const PathEntry& folder, std::string_view spelling, bool angled) {
    if (settings_.macrosUnknown || (angled && settings_.includePath.empty()))
      return;
    const auto [known, isNew] = absent_.try_emplace({&folder, std::string(spelling)});
    if (isNew && lookup_.matches(spelling).empty()) {
      for (const std::string& place : lookup_.placesFor(folder.realPath, spelling)) {
        const std::optional<Absence> absence = checkout_.whyAbsent(place);
        // Any system header might lie in an absent folder, so only a template speaks for <name>.
        if (absence && (!angled || absence->kind == Absence::Kind::Template)) {
          lists_.absentHeaders.try_emplace(place, absence->reason);
          known->second = true;
        }
      }
    }
    if (known->second)
      history_.noteAbsentHeader(open_.back());
  }

  /// Doxygen recalls by the name that it links, so a header found any other way gives nothing
  /// twice.
  const SourceFile* noteLocated(const PathEntry& folder, std::string_view spelling) {
    const PathEntry* located = lookup_.locate(folder, spelling);
    if (located == nullptr || located->file == nullptr)
      return nullptr;
    history_.noteInclude(open_.back(), located->file);
    return located->file;
  }

  void recall(const PathEntry& folder, std::string_view spelling) {
    if (const SourceFile* header = noteLocated(folder, spelling))
      history_.recall(header);
  }

  void enter(const PathEntry& folder, std::string_view spelling, bool angled) {
    if (!release_.listsEachFileAlone)
      recall(folder, spelling);
    const PathEntry* header = lookup_.open(folder, spelling, angled);
    if (header == nullptr) {
      noteIfAbsent(folder, spelling, angled);
      return;
    }
    const bool isOpen = std::find(open_.begin(), open_.end() - 1, header->file) != open_.end() - 1;
    // Unguarded headers that include each other twice would be read exponentially often.
    constexpr unsigned mostNestedReadings = 8;
    const bool readsAgain =
        inBraces() && (inInput() || ++nestedReadings_[header->file] <= mostNestedReadings);
    if ((history_.wasRead(header->file) && !readsAgain) || isOpen) {
      recall(folder, spelling);
      comments_.doubts += leaveSomethingOpen_.contains(header->file) ? 1U : 0U;
    } else if (open_.size() < size_t{5} * limits::includeDepth) {
      noteLocated(folder, spelling);
      guards_.expectGuard();
      const CommentState before = comments_;
      read(*header);
      // A header that includes itself ends twice, and only the inner includer gets to recall it.
      if (!history_.wasRead(header->file))
        history_.noteInclude(open_.back(), header->file);
      if (!readsAgain || release_.listsEachFileAlone)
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
  InputReader& reader_;
  Checkout checkout_;
  NameLookup lookup_;
  Documenter documenter_;
  MacroHistory history_;
  Expressions expressions_;
  llvm::DenseSet<const SourceFile*> surveyed_;
  ModuleInterfaces modules_;
  llvm::DenseMap<const Directive*, uint32_t> metAt_;
  llvm::DenseSet<const SourceFile*> leaveSomethingOpen_;
  std::map<std::pair<const PathEntry*, std::string>, bool> absent_; // By folder and spelling.
  llvm::DenseSet<llvm::StringRef> trustedSpellings_;
  bool mayHaveSecretMacros_ = settings_.predefinesVariables;

  // For the input that is being read.
  InputFile* input_ = nullptr;
  std::unique_ptr<ListBuilder> list_;
  std::vector<const SourceFile*> open_;
  llvm::DenseSet<const SourceFile*> readOnce_;
  llvm::DenseMap<const SourceFile*, unsigned> nestedReadings_; // Within braces.
  CommentState comments_;
  GuardWatcher guards_;
  int braces_ = 0; // Those open in the input itself.
};

} // namespace

IncludeLists preprocessInputs(IncludeLists inputs, const Settings& settings, FileCache& files,
                              const Workers& workers) {
  // The preprocessing itself must go in order, but it is the lexing that takes the time.
  InputReader reader(settings, files);
  workers.run("reading sources", inputs.files.size(), [&](size_t index, unsigned) {
    const InputFile& file = inputs.files[DocFileId(index)];
    if (SourceFile* source = file.parsedAsC ? files.probe(file.path).file : nullptr)
      reader.read(*source);
  });
  Preprocessor(inputs, settings, files, reader).run();

  if (settings.release().listsEveryIncludedFile && settings.listsHeaders && !settings.inputsUnknown)
    for (const InputFile& file : inputs.files)
      for (const ListEntry& entry : file.includes)
        if (entry.target() != noId && !file.isExternal() && !entry.isOneWay)
          inputs.files[entry.target()].listed = !isProse(inputs.files[entry.target()].path);
  return inputs;
}

} // namespace incmap::inline doxygen
