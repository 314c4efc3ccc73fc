#include "cut/parse/Recording.h"
#include "source/ClangCompat.h"
#include "support/Text.h"

#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/xxhash.h>

namespace incmap::inline cut {
namespace {

using clang::MacroDefinition;
using clang::SourceLocation;
using clang::Token;

uint64_t hashOf(const Token& token) {
  if (token.isLiteral() && token.getLiteralData() != nullptr)
    return llvm::xxHash64(llvm::StringRef(token.getLiteralData(), token.getLength()));
  if (token.is(clang::tok::identifier))
    return llvm::xxHash64(token.getIdentifierInfo()->getName());
  return token.getKind();
}

/// Swaps Clang's predefined macros for those of the build's compiler, and back.
class MacroSwitch {
public:
  /// Clang makes a definition only from text, so each is predefined under another name.
  MacroSwitch(clang::Preprocessor& preprocessor, const std::vector<CompilerMacro>& macros)
      : preprocessor_(preprocessor), macros_(macros) {
    std::string definitions;
    for (const CompilerMacro& macro : macros)
      if (macro.definition)
        definitions += fmt::format("#define {}{}{}\n", prefix, macro.name, *macro.definition);
    preprocessor.setPredefines(definitions + preprocessor.getPredefines());
  }

  void poseAsCompiler(bool poses) {
    if (std::exchange(poses_, poses) == poses)
      return;
    if (idle_.empty())
      for (const CompilerMacro& macro : macros_)
        idle_.emplace_back(
            preprocessor_.getIdentifierInfo(macro.name),
            preprocessor_.getMacroInfo(preprocessor_.getIdentifierInfo(prefix + macro.name)));
    for (auto& [name, idle] : idle_) {
      clang::MacroInfo* wanted = std::exchange(idle, preprocessor_.getMacroInfo(name));
      if (wanted != nullptr)
        preprocessor_.appendDefMacroDirective(name, wanted);
      else if (idle != nullptr)
        preprocessor_.appendMacroDirective(
            name,
            new (preprocessor_.getPreprocessorAllocator().Allocate<clang::UndefMacroDirective>())
                clang::UndefMacroDirective(preprocessor_.getSourceManager().getLocForStartOfFile(
                    preprocessor_.getPredefinesFileID())));
    }
  }

private:
  static constexpr const char* prefix = "__incmap_";

  clang::Preprocessor& preprocessor_;
  const std::vector<CompilerMacro>& macros_;
  std::vector<std::pair<clang::IdentifierInfo*, clang::MacroInfo*>> idle_;
  bool poses_ = false;
};

/// A pragma that Clang does not know may change the code that the build's compiler makes of
/// whatever follows. So those that are in force count as a part of each token.
class UnknownPragmas final : public clang::PragmaHandler {
public:
  using States = std::vector<uint64_t>;

  /// For the pragmas that start with `prefix`.
  UnknownPragmas(States& states, std::string prefix)
      : states_(states), prefix_(std::move(prefix)) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer /*introducer*/,
                    Token& token) override {
    const std::string name = preprocessor.getSpelling(token);
    std::string text = prefix_;
    for (; !token.isOneOf(clang::tok::eod, clang::tok::eof); preprocessor.LexUnexpandedToken(token))
      text += preprocessor.getSpelling(token);
    // These concern only the next statement, or no code at all.
    if (isOneOf(name, {"", "ivdep", "unroll", "novector", "acc", "simd", "warning", "prefast"}) ||
        name.starts_with("diag_") || name.starts_with("nv_diag"))
      return;
    if (text == "GCCpush_options")
      states_.push_back(states_.back());
    else if (text == "GCCpop_options")
      states_.resize(std::max<size_t>(states_.size() - 1, 1));
    else if (isOneOf(text, {"GCCreset_options", "scalar_storage_orderdefault"}))
      states_.back() = 0;
    else
      states_.back() = mixHash(states_.back(), llvm::xxHash64(text));
  }

private:
  States& states_;
  std::string prefix_;
};

class PreprocessingRecorder final : public compat::IncludeCallbacks {
public:
  PreprocessingRecorder(clang::Preprocessor& preprocessor, Recording& recording,
                        const std::vector<CompilerMacro>& macros, FileCache& files,
                        std::function<void(llvm::StringRef, const SourceFile&)> onEntry)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()),
        recording_(recording), facts_(recording.facts), files_(files),
        switch_(preprocessor, macros), onEntry_(std::move(onEntry)) {
    for (const char* prefix : {"", "GCC"}) // The preprocessor owns its handlers.
      preprocessor.AddPragmaHandler(prefix, new UnknownPragmas(pragmas_, prefix));
    recording.guard.emplace(
        preprocessor, ExpansionGuard::Scope::Unit,
        [this](SourceLocation at, std::string cause) {
          recording_.giveUp(std::move(cause), facts_.watchedPlace(recording_.placeOf(at)));
        },
        [this](const Token& token) { onToken(token); });
  }

  void LexedFileChanged(clang::FileID id, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        SourceLocation /*at*/) override {
    if (id.isInvalid())
      return;
    const SourceLocation start = sources_.getLocForStartOfFile(id);
    const SourceFile* file = recording_.placeOf(start).file;
    const bool isWatched = recording_.isWatched(start);
    // The source is entered before the predefined macros are read, and again after.
    if (reason == LexedFileChangeReason::ExitFile || id != sources_.getMainFileID())
      switch_.poseAsCompiler(isWatched);
    if (reason == LexedFileChangeReason::ExitFile) {
      open_.pop_back();
      return;
    }
    open_.push_back({file, isWatched});
    if (file == nullptr)
      return;
    facts_.files.insert({file, {recording_.placeOf(sources_.getIncludeLoc(id)), isWatched, 0, {}}});
    onEntry_(sources_.getFileEntryRefForID(id)->getName(), *file);
  }

  void MacroDefined(const Token& name, const clang::MacroDirective* /*macro*/) override {
    rank(recording_.placeOf(name.getLocation()));
  }

  void MacroExpands(const Token& name, const MacroDefinition& macro, clang::SourceRange /*range*/,
                    const clang::MacroArgs* arguments) override {
    if (arguments != nullptr && recording_.isWatched(name.getLocation()))
      noteDropped(*macro.getMacroInfo(), *arguments);
    use(name, macro, preprocessor_.isParsingIfOrElifDirective());
  }
  void Defined(const Token& name, const MacroDefinition& macro,
               clang::SourceRange /*range*/) override {
    use(name, macro, /*isTested=*/true);
  }
  void Ifdef(SourceLocation /*at*/, const Token& name, const MacroDefinition& macro) override {
    use(name, macro, /*isTested=*/true);
  }
  void Ifndef(SourceLocation /*at*/, const Token& name, const MacroDefinition& macro) override {
    use(name, macro, /*isTested=*/true);
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
  void Elifdef(SourceLocation /*at*/, const Token& name, const MacroDefinition& macro) override {
    use(name, macro, /*isTested=*/true);
  }
  void Elifndef(SourceLocation /*at*/, const Token& name, const MacroDefinition& macro) override {
    use(name, macro, /*isTested=*/true);
  }

  void HasInclude(SourceLocation /*at*/, llvm::StringRef /*name*/, bool /*angled*/,
                  clang::OptionalFileEntryRef file,
                  clang::SrcMgr::CharacteristicKind /*kind*/) override {
    if (file)
      facts_.tested.push_back(recording_.fileOf(*file));
  }

protected:
  void onInclude(SourceLocation hash, llvm::StringRef /*spelling*/, bool /*angled*/,
                 clang::OptionalFileEntryRef target) override {
    if (target)
      facts_.includes.push_back({recording_.placeOf(hash), recording_.fileOf(*target)});
  }

private:
  /// A file that is being read.
  struct OpenFile {
    const SourceFile* file = nullptr;
    bool isWatched = false;
    unsigned line = 0;  // Of its last token.
    size_t reading = 0; // Its place among the file's readings, once it has a token.
  };

  void rank(Place place) {
    if (place.file != nullptr)
      facts_.order.try_emplace(place.key(), static_cast<uint32_t>(facts_.order.size()));
  }

  void onToken(const Token& token) {
    if (token.is(clang::tok::eof) || open_.empty() || open_.back().file == nullptr)
      return;
    OpenFile& open = open_.back();
    const bool wasExpanded = std::exchange(wasExpanded_, token.getLocation().isMacroID());
    if (token.isAtStartOfLine() || wasExpanded || wasExpanded_ || open.line == 0)
      if (const Place place = recording_.placeOf(token.getLocation());
          place.file == open.file && place.line != open.line)
        startLine(open, place);
    if (open.isWatched && open.line != 0) {
      uint32_t& hash = facts_.files[open.file].readings[open.reading].back().second;
      hash = static_cast<uint32_t>(mixHash(hash ^ pragmas_.back(), hashOf(token)) >> 32);
    }
  }

  void startLine(OpenFile& open, Place place) {
    rank(place);
    FileFacts& file = facts_.files[open.file];
    // The arguments of a macro may span lines, which its expansion then visits in any order.
    if (place.line < open.line)
      return;
    ++file.lines;
    if (open.isWatched && open.line == 0) {
      open.reading = file.readings.size();
      file.readings.emplace_back();
    }
    if (open.isWatched)
      file.readings[open.reading].emplace_back(place.line, 0);
    open.line = place.line;
  }

  void use(const Token& name, const MacroDefinition& definition, bool isTested) {
    const clang::MacroInfo* macro = definition.getMacroInfo();
    if (macro == nullptr || macro->isBuiltinMacro() || macro->isUsedForHeaderGuard())
      return;
    // What one system header tells another is no concern of the project's.
    if (!recording_.isWatched(sources_.getSpellingLoc(name.getLocation())) &&
        !recording_.isWatched(macro->getDefinitionLoc()))
      return;
    const Place defined = recording_.placeOf(macro->getDefinitionLoc());
    const Place place = recording_.placeOf(name.getLocation());
    if (place.file == nullptr || defined.file == place.file)
      return;
    const llvm::StringRef spelling = name.getIdentifierInfo()->getName();
    const bool isCondition =
        isTested && facts_.isWatched(place.file) && !setsItself(*place.file, spelling);
    facts_.references.push_back(
        {.place = facts_.watchedPlace(place),
         .symbol = symbolOf(spelling, *macro, defined),
         .kind = isCondition ? Reference::Kind::Condition : Reference::Kind::Macro});
  }

  void noteDropped(const clang::MacroInfo& macro, const clang::MacroArgs& arguments) {
    const Place defined = recording_.placeOf(macro.getDefinitionLoc());
    for (unsigned index = 0; defined.file != nullptr && index < macro.getNumParams(); ++index) {
      if (std::ranges::count(macro.tokens(), macro.params()[index], &Token::getIdentifierInfo) > 0)
        continue;
      for (const Token* each = arguments.getUnexpArgument(index); each->isNot(clang::tok::eof);
           ++each)
        if (each->is(clang::tok::identifier))
          facts_.dropped.push_back({recording_.placeOf(each->getLocation()),
                                    recording_.strings.intern(each->getIdentifierInfo()->getName()),
                                    defined});
    }
  }

  /// As in `#ifndef PI / #define PI 3.14`, which is meant to work either way.
  bool setsItself(const SourceFile& file, std::string_view macro) {
    return std::ranges::any_of(
        files_.lexed(*files_.probe(file.path).file).directives, [&](const Directive& directive) {
          return directive.name.text() == macro && (directive.kind == DirectiveKind::Define ||
                                                    directive.kind == DirectiveKind::Undef);
        });
  }

  uint32_t symbolOf(llvm::StringRef name, const clang::MacroInfo& macro, Place defined) {
    const auto [known, isNew] =
        symbols_.try_emplace(&macro, static_cast<uint32_t>(facts_.symbols.size()));
    if (!isNew)
      return known->second;
    Symbol& symbol = facts_.symbols.emplace_back();
    symbol.id = llvm::xxHash64(name);
    for (const Token& token : macro.tokens())
      symbol.id = mixHash(symbol.id, hashOf(token));
    symbol.name = recording_.strings.intern(name);
    symbol.declarations = {defined};
    if (defined.file != nullptr && !facts_.isWatched(defined.file))
      symbol.standardHeaders = recording_.strings.intern(
          compat::standardHeadersOf("", name, preprocessor_.getLangOpts().CPlusPlus));
    return known->second;
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  Recording& recording_;
  UnitMeaning& facts_;
  FileCache& files_;
  MacroSwitch switch_;
  UnknownPragmas::States pragmas_{0};
  std::function<void(llvm::StringRef, const SourceFile&)> onEntry_;
  std::vector<OpenFile> open_;
  bool wasExpanded_ = false; // Whether the last token came from a macro.
  llvm::DenseMap<const clang::MacroInfo*, uint32_t> symbols_;
};

} // namespace

void recordPreprocessing(clang::Preprocessor& preprocessor, Recording& recording,
                         const std::vector<CompilerMacro>& macros, FileCache& files,
                         std::function<void(llvm::StringRef, const SourceFile&)> onEntry) {
  preprocessor.addPPCallbacks(std::make_unique<PreprocessingRecorder>(
      preprocessor, recording, macros, files, std::move(onEntry)));
}

} // namespace incmap::inline cut
