#include "scan/Prober.h"

#include "scan/ClangCompat.h"
#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <clang/Basic/Builtins.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <deque>

namespace incmap {

/// A preprocessor that is kept running on a file of semicolons. Each snippet is entered like a
/// header, and the next semicolon marks its end.
///
/// It starts with no macros. Every identifier is marked out of date, as a precompiled header would
/// mark it, so Clang calls onLookup before it uses one, even one that token pasting has just made.
class Prober::Session final : compat::LazyMacroSource, clang::IdentifierInfoLookup {
public:
  static constexpr size_t capacity = 100'000; // Snippets are never freed; this bounds their memory.

  struct Outcome {
    Answer answer;
    std::vector<Premise> macros;
    std::vector<Premise> headers; // The preprocessor has no files, so it found none of them.
  };

  Session(const clang::CompilerInvocation& invocation, SymbolTable& symbols)
      : symbols_(symbols), builtin_(symbols.intern(builtinDefinition)),
        instance_(compat::makePreprocessor(std::make_shared<clang::CompilerInvocation>(invocation),
                                           new llvm::vfs::InMemoryFileSystem, errors_)),
        preprocessor_(instance_->getPreprocessor()) {
    clang::IdentifierTable& identifiers = preprocessor_.getIdentifierTable();
    preprocessor_.getBuiltinInfo().initializeBuiltins(identifiers, preprocessor_.getLangOpts());
    preprocessor_.setPredefines("");
    preprocessor_.SetSuppressIncludeNotFoundError(true);
    preprocessor_.addPPCallbacks(std::make_unique<Listener>(*this));
    instance_->getSourceManager().setMainFileID(addBuffer(std::string(2 * capacity, ';')));
    preprocessor_.EnterMainSourceFile();
    lexToSemicolon();

    for (const char* word : {"endif", "define", "include", "defined"})
      identifiers.get(word);
    for (const auto& entry : identifiers) {
      clang::IdentifierInfo& identifier = *entry.second;
      if (identifier.hasMacroDefinition())
        builtins_[&identifier] = preprocessor_.getMacroInfo(&identifier);
      if (!isOneOf(entry.first(), {"if", "endif", "define", "include", "defined"}))
        identifier.setOutOfDate(true);
    }
    identifiers.setExternalIdentifierLookup(this);
    preprocessor_.setExternalSource(this);
  }

  bool isWornOut() const { return snippets_ > capacity || expansions_ > limits::macroExpansions; }

  /// `hasInclude`, if set, stands in for both __has_include operators.
  Outcome run(const std::string& snippet, const Macros& macros, Symbol hasInclude) {
    hasInclude_ = hasInclude;
    // A definition cannot be parsed in the middle of an expression: note it and start again.
    while (snippets_ < 2 * capacity - 2) {
      outcome_ = {};
      macros_ = &macros;
      errors_.clear();
      preprocessor_.setCounterValue(0);
      feed(snippet);
      macros_ = nullptr;
      if (unparsed_.empty()) {
        outcome_.answer.malformed = errors_.getNumErrors() > 0;
        return std::move(outcome_);
      }
      if (expansions_ > limits::macroExpansions || !parseDefinitions())
        break;
    }
    outcome_ = {};
    outcome_.answer.undecidable = true;
    return std::move(outcome_);
  }

private:
  class Listener final : public compat::IncludeCallbacks {
  public:
    explicit Listener(Session& session) : session_(session) {}

    void If(clang::SourceLocation /*at*/, clang::SourceRange /*range*/,
            ConditionValueKind value) override {
      session_.outcome_.answer.holds = value == CVK_True;
    }

    void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                      clang::SourceRange /*range*/, const clang::MacroArgs* /*args*/) override {
      if (++session_.expansions_ > limits::macroExpansions) {
        name.getIdentifierInfo()->setHasMacroDefinition(false); // Starves the expansion.
        session_.outcome_.answer.undecidable = true;
      }
      if (!definition.getMacroInfo()->isBuiltinMacro())
        return;
      const std::string_view word = name.getIdentifierInfo()->getName();
      if (word.starts_with("__has_include"))
        nextKind_ =
            word.ends_with("next") ? Premise::Kind::HasIncludeNext : Premise::Kind::HasInclude;
      else if (word == "__has_embed" ||
               !(word.starts_with("__has_") || word.starts_with("__is_") ||
                 isOneOf(word, {"__building_module", "__FLT_EVAL_METHOD__"})))
        session_.outcome_.answer.undecidable = true;
    }

    void HasInclude(clang::SourceLocation /*at*/, llvm::StringRef name, bool angled,
                    clang::OptionalFileEntryRef /*file*/,
                    clang::SrcMgr::CharacteristicKind /*kind*/) override {
      session_.outcome_.headers.push_back({nextKind_, angled, session_.symbols_.intern(name)});
    }

  protected:
    void onInclude(clang::SourceLocation /*hash*/, llvm::StringRef spelling, bool angled,
                   clang::OptionalFileEntryRef /*target*/) override {
      session_.outcome_.answer.header = session_.symbols_.intern(spelling);
      session_.outcome_.answer.angled = angled;
    }

  private:
    Session& session_;
    Premise::Kind nextKind_ = Premise::Kind::HasInclude;
  };

  clang::IdentifierInfo* get(llvm::StringRef name) override {
    clang::IdentifierInfo& identifier = preprocessor_.getIdentifierTable().getOwn(name);
    identifier.setOutOfDate(true);
    return &identifier;
  }

  void onLookup(clang::IdentifierInfo& identifier) override {
    identifier.setOutOfDate(false);
    consulted_.push_back(&identifier);
    if (macros_ == nullptr)
      return;
    const Symbol name = symbols_.intern(identifier.getName());
    outcome_.macros.push_back({Premise::Kind::Macro, false, name});
    Symbol definition = (*macros_)[name];
    if (definition == builtin_ && hasInclude_ && name.text().starts_with("__has_include"))
      definition = symbols_.intern(name.str() + hasInclude_.str());

    clang::MacroInfo* macro = nullptr;
    if (definition == builtin_ || (hasInclude_ && name.text() == "__COUNTER__")) {
      macro = builtins_.lookup(&identifier);
    } else if (definition) {
      macro = parsed_.lookup(definition.id());
      if (macro == nullptr)
        unparsed_.emplace_back(&identifier, definition);
    }
    install(identifier, macro);
  }

  void install(clang::IdentifierInfo& identifier, clang::MacroInfo* macro) {
    if (preprocessor_.getMacroInfo(&identifier) == macro)
      return;
    if (macro != nullptr) {
      preprocessor_.appendDefMacroDirective(&identifier, macro);
    } else {
      const clang::SourceManager& sources = instance_->getSourceManager();
      const clang::SourceLocation somewhere = sources.getLocForStartOfFile(sources.getMainFileID());
      preprocessor_.appendMacroDirective(&identifier, &undefinitions_.emplace_back(somewhere));
    }
  }

  /// False if Clang rejects one.
  bool parseDefinitions() {
    std::string text;
    for (const auto& [identifier, definition] : unparsed_)
      text.append("#define ").append(definition.text()).append("\n\n");
    feed(text);
    bool accepted = true;
    for (const auto& [identifier, definition] : unparsed_) {
      clang::MacroInfo* macro = preprocessor_.getMacroInfo(identifier);
      parsed_[definition.id()] = macro;
      accepted &= macro != nullptr;
    }
    unparsed_.clear();
    return accepted;
  }

  clang::FileID addBuffer(const std::string& text) {
    return instance_->getSourceManager().createFileID(llvm::MemoryBuffer::getMemBufferCopy(text));
  }

  void feed(const std::string& snippet) {
    ++snippets_;
    // Now, not after the last snippet: our own calls to getMacroInfo consult identifiers too.
    for (clang::IdentifierInfo* identifier : consulted_)
      identifier->setOutOfDate(true);
    consulted_.clear();
    expansions_ = 0;
    preprocessor_.EnterSourceFile(addBuffer(snippet), nullptr, clang::SourceLocation());
    lexToSemicolon();
  }

  void lexToSemicolon() {
    clang::Token token{};
    while (!token.is(clang::tok::eof) &&
           !(token.is(clang::tok::semi) &&
             instance_->getSourceManager().isWrittenInMainFile(token.getLocation())))
      preprocessor_.Lex(token);
  }

  SymbolTable& symbols_;
  Symbol builtin_;
  clang::DiagnosticConsumer errors_;
  std::deque<clang::UndefMacroDirective> undefinitions_;
  std::unique_ptr<clang::CompilerInstance> instance_;
  clang::Preprocessor& preprocessor_;
  llvm::DenseMap<const clang::IdentifierInfo*, clang::MacroInfo*> builtins_;
  llvm::DenseMap<uint32_t, clang::MacroInfo*> parsed_; // By definition.
  size_t snippets_ = 0;
  unsigned expansions_ = 0;

  const Macros* macros_ = nullptr; // Null while definitions are being parsed.
  Symbol hasInclude_;
  Outcome outcome_;
  std::vector<clang::IdentifierInfo*> consulted_;
  std::vector<std::pair<clang::IdentifierInfo*, Symbol>> unparsed_;
};

Prober::Prober(std::shared_ptr<const clang::CompilerInvocation> invocation, SymbolTable& symbols)
    : invocation_(std::move(invocation)), symbols_(symbols) {}

Prober::~Prober() = default;

Answer Prober::ask(Question question, Symbol text, const Situation& situation,
                   std::vector<Premise>& premises) {
  if (!session_ || session_->isWornOut())
    session_ = std::make_unique<Session>(*invocation_, symbols_);
  const std::string snippet = question == Question::Condition
                                  ? fmt::format("#if {}\n\n#endif\n", text.text())
                                  : fmt::format("#include {}\n\n", text.text());
  Session::Outcome first = session_->run(snippet, situation.macros, {});
  append(premises, first.macros);
  append(premises, first.headers);

  constexpr size_t maxHeaders = 62;
  first.answer.undecidable |= first.headers.size() > maxHeaders;
  uint64_t found = 0;
  for (size_t i = 0; i < std::min(first.headers.size(), maxHeaders); ++i)
    found |= uint64_t{situation.valueOf(first.headers[i])} << i;
  if (found == 0 || first.answer.undecidable)
    return first.answer;

  // Again, with the n-th __has_include giving the n-th bit.
  const Symbol standIn = symbols_.intern(fmt::format("(...) (({} >> __COUNTER__) & 1)", found));
  Session::Outcome second = session_->run(snippet, situation.macros, standIn);
  // Our own __COUNTER__ is no reason for doubt, but a run that gave up or failed is.
  second.answer.undecidable =
      second.macros.empty() || second.answer.malformed || session_->isWornOut();
  append(premises, second.macros);
  return second.answer;
}

} // namespace incmap
