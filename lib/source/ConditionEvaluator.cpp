#include "source/ConditionEvaluator.h"

#include "source/ClangCompat.h"
#include "source/ExpansionGuard.h"
#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <clang/Basic/Builtins.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <deque>

namespace incmap::inline source {

/// A preprocessor that is kept running on a file of semicolons. Each snippet is entered like a
/// header, and the next semicolon marks its end.
///
/// It starts with no macros. Every identifier is marked out of date, as a precompiled header would
/// mark it, so Clang calls onLookup before it uses one, even one that token pasting has just made.
class ConditionEvaluator::Instance final : compat::LazyMacroSource, clang::IdentifierInfoLookup {
public:
  static constexpr size_t capacity = 100'000; // Snippets are never freed; this bounds their memory.

  struct Run {
    Evaluation result;
    std::vector<Consulted> macros;
    std::vector<Consulted> headers; // The preprocessor has no files, so it found none of them.
  };

  Instance(const clang::CompilerInvocation& invocation, StringPool& strings)
      : strings_(strings), builtin_(strings.intern(builtinDefinition)),
        compiler_(compat::makePreprocessor(std::make_shared<clang::CompilerInvocation>(invocation),
                                           new llvm::vfs::InMemoryFileSystem, errors_)),
        preprocessor_(compiler_->getPreprocessor()),
        guard_(preprocessor_, ExpansionGuard::Scope::Trial) {
    clang::IdentifierTable& identifiers = preprocessor_.getIdentifierTable();
    preprocessor_.getBuiltinInfo().initializeBuiltins(identifiers, preprocessor_.getLangOpts());
    preprocessor_.setPredefines("");
    preprocessor_.SetSuppressIncludeNotFoundError(true);
    preprocessor_.addPPCallbacks(std::make_unique<Listener>(*this));
    compiler_->getSourceManager().setMainFileID(addBuffer(std::string(2 * capacity, ';')));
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

  bool isFull() const {
    constexpr size_t mostBytes = 64 * limits::mebibyte; // Expansions are never freed either.
    return snippets_ > capacity || guard_.hasStopped() ||
           compiler_->getSourceManager().getNextLocalOffset() > mostBytes;
  }
  bool isOverLimit() const { return guard_.hasStopped(); }

  /// `hasInclude`, if set, stands in for both __has_include operators.
  Run run(const std::string& snippet, const MacroTable& macros, PooledString hasInclude) {
    hasInclude_ = hasInclude;
    // A definition cannot be parsed in the middle of an expression: note it and start again.
    while (snippets_ < 2 * capacity - 2) {
      run_ = {};
      macros_ = &macros;
      errors_.clear();
      preprocessor_.setCounterValue(0);
      feed(snippet);
      macros_ = nullptr;
      if (isOverLimit())
        break;
      if (unparsed_.empty()) {
        run_.result.malformed = errors_.getNumErrors() > 0;
        return std::move(run_);
      }
      if (!parseDefinitions())
        break;
    }
    run_ = {};
    run_.result.undecidable = true;
    run_.result.isOverLimit = isOverLimit();
    return std::move(run_);
  }

private:
  class Listener final : public compat::IncludeCallbacks {
  public:
    explicit Listener(Instance& instance) : instance_(instance) {}

    void If(clang::SourceLocation /*at*/, clang::SourceRange /*range*/,
            ConditionValueKind value) override {
      instance_.run_.result.holds = value == CVK_True;
    }

    void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                      clang::SourceRange /*range*/, const clang::MacroArgs* /*args*/) override {
      const std::string_view word = name.getIdentifierInfo()->getName();
      instance_.run_.result.undecidable |= word == "__has_embed";
      if (!definition.getMacroInfo()->isBuiltinMacro())
        return;
      if (word.starts_with("__has_include"))
        nextKind_ =
            word.ends_with("next") ? Consulted::Kind::HasIncludeNext : Consulted::Kind::HasInclude;
      else if (!(word.starts_with("__has_") || word.starts_with("__is_") ||
                 isOneOf(word, {"__building_module", "__FLT_EVAL_METHOD__"})))
        instance_.run_.result.undecidable = true;
    }

    void HasInclude(clang::SourceLocation /*at*/, llvm::StringRef name, bool angled,
                    clang::OptionalFileEntryRef /*file*/,
                    clang::SrcMgr::CharacteristicKind /*kind*/) override {
      instance_.run_.headers.push_back({nextKind_, angled, instance_.strings_.intern(name)});
    }

  protected:
    void onInclude(clang::SourceLocation /*hash*/, llvm::StringRef spelling, bool angled,
                   clang::OptionalFileEntryRef /*target*/) override {
      instance_.run_.result.header = instance_.strings_.intern(spelling);
      instance_.run_.result.angled = angled;
    }

  private:
    Instance& instance_;
    Consulted::Kind nextKind_ = Consulted::Kind::HasInclude;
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
    const PooledString name = strings_.intern(identifier.getName());
    run_.macros.push_back({Consulted::Kind::Macro, false, name});
    PooledString definition = (*macros_)[name];
    if (definition == builtin_ && hasInclude_ && name.text().starts_with("__has_include"))
      definition = strings_.intern(name.str() + hasInclude_.str());
    // Clang's own would crash here, as it takes for granted that it stands in a file.
    if (definition == builtin_ && name.text() == "__has_embed")
      definition = strings_.intern("__has_embed(...) 0");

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
      const clang::SourceManager& sources = compiler_->getSourceManager();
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
    return compiler_->getSourceManager().createFileID(llvm::MemoryBuffer::getMemBufferCopy(text));
  }

  void feed(const std::string& snippet) {
    ++snippets_;
    // Now, not after the last snippet: our own calls to getMacroInfo consult identifiers too.
    for (clang::IdentifierInfo* identifier : consulted_)
      identifier->setOutOfDate(true);
    consulted_.clear();
    guard_.start();
    preprocessor_.EnterSourceFile(addBuffer(snippet), nullptr, clang::SourceLocation());
    lexToSemicolon();
  }

  void lexToSemicolon() {
    clang::Token token{};
    while (!token.is(clang::tok::eof) &&
           !(token.is(clang::tok::semi) &&
             compiler_->getSourceManager().isWrittenInMainFile(token.getLocation())))
      preprocessor_.Lex(token);
  }

  StringPool& strings_;
  PooledString builtin_;
  clang::DiagnosticConsumer errors_;
  std::deque<clang::UndefMacroDirective> undefinitions_;
  std::unique_ptr<clang::CompilerInstance> compiler_;
  clang::Preprocessor& preprocessor_;
  ExpansionGuard guard_;
  llvm::DenseMap<const clang::IdentifierInfo*, clang::MacroInfo*> builtins_;
  llvm::DenseMap<uint32_t, clang::MacroInfo*> parsed_; // By definition.
  size_t snippets_ = 0;

  const MacroTable* macros_ = nullptr; // Null while definitions are being parsed.
  PooledString hasInclude_;
  Run run_;
  std::vector<clang::IdentifierInfo*> consulted_;
  std::vector<std::pair<clang::IdentifierInfo*, PooledString>> unparsed_;
};

ConditionEvaluator::ConditionEvaluator(std::shared_ptr<const clang::CompilerInvocation> invocation,
                                       StringPool& strings)
    : invocation_(std::move(invocation)), strings_(strings) {}

ConditionEvaluator::~ConditionEvaluator() = default;

Evaluation ConditionEvaluator::evaluate(ExpressionKind kind, PooledString text,
                                        const EvaluationContext& context,
                                        std::vector<Consulted>& consultedItems) {
  if (!instance_ || instance_->isFull())
    instance_ = std::make_unique<Instance>(*invocation_, strings_);
  const std::string snippet = kind == ExpressionKind::Condition
                                  ? fmt::format("#if {}\n\n#endif\n", text.text())
                                  : fmt::format("#include {}\n\n", text.text());
  Instance::Run first = instance_->run(snippet, context.macros, {});
  llvm::append_range(consultedItems, first.macros);
  llvm::append_range(consultedItems, first.headers);

  constexpr size_t maxHeaders = 62;
  first.result.undecidable |= first.headers.size() > maxHeaders;
  uint64_t found = 0;
  for (size_t i = 0; i < std::min(first.headers.size(), maxHeaders); ++i)
    found |= uint64_t{context.valueOf(first.headers[i])} << i;
  if (found == 0 || first.result.undecidable)
    return first.result;

  // Again, with the n-th __has_include giving the n-th bit.
  const PooledString standIn =
      strings_.intern(fmt::format("(...) (({} >> __COUNTER__) & 1)", found));
  Instance::Run second = instance_->run(snippet, context.macros, standIn);
  // Our own __COUNTER__ is no reason for doubt, but a run that gave up or failed is.
  second.result.undecidable =
      second.macros.empty() || second.result.malformed || instance_->isOverLimit();
  llvm::append_range(consultedItems, second.macros);
  return second.result;
}

} // namespace incmap::inline source
