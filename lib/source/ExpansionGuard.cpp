#include "source/ExpansionGuard.h"

#include "source/ClangCompat.h"
#include "support/Limits.h"

#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <sys/resource.h>

namespace incmap::inline source {
namespace {

/// Not the address of a variable, which a sanitizer may move to the heap.
uintptr_t stackPosition() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

/// Half of the smallest stack that a thread may have. Without a ulimit, threads get 2 MiB.
size_t usableStack() {
  rlimit limit{};
  const bool isLimited = ::getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return std::min<size_t>(limits::macroStackBytes,
                          isLimited ? limit.rlim_cur / 2 : limits::mebibyte);
}

/// To quote a string again, Clang moves the rest of it for each backslash.
[[gnu::noinline]] size_t weightOfEscapes(llvm::StringRef literal) {
  constexpr size_t movesPerToken = 4096;
  return literal.count('\\') * literal.size() / movesPerToken;
}

/// What it costs Clang to handle the token, counted in short tokens.
size_t weightOf(const clang::Token& token) {
  constexpr size_t bytesPerToken = 16;
  if (token.isNot(clang::tok::identifier) && !token.isLiteral())
    return 1;
  const size_t weight = 1 + (token.getLength() / bytesPerToken);
  if (!token.stringifiedInMacro() || !token.isLiteral())
    return weight;
  return weight + weightOfEscapes({token.getLiteralData(), token.getLength()});
}

size_t weightOfArgument(const clang::Token* token) {
  size_t weight = 0;
  for (; token->isNot(clang::tok::eof); ++token)
    weight += weightOf(*token);
  return weight;
}

/// The index of the parenthesis that closes the one after `at`.
size_t endOfCall(llvm::ArrayRef<clang::Token> tokens, size_t at) {
  for (unsigned depth = 0; ++at < tokens.size();) {
    depth += tokens[at].is(clang::tok::l_paren) ? 1U : 0U;
    if (tokens[at].is(clang::tok::r_paren) && --depth == 0)
      break;
  }
  return at;
}

/// Leaves an expansion that can no longer be called off with nothing to copy or paste.
void defuse(const clang::MacroInfo& macro, clang::MacroArgs* arguments) {
  for (const clang::Token& token : macro.tokens())
    if (token.is(clang::tok::hashhash))
      const_cast<clang::Token&>(token).setKind(clang::tok::unknown);
  // The arguments lie in a row, each ended by an eof. So the first few tokens become their ends.
  for (unsigned index = 0; arguments != nullptr && index < macro.getNumParams(); ++index)
    const_cast<clang::Token*>(arguments->getUnexpArgument(index))->setKind(clang::tok::eof);
}

} // namespace

class ExpansionGuard::Listener final : public compat::IncludeCallbacks {
public:
  explicit Listener(ExpansionGuard& guard) : guard_(guard) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                    clang::SourceRange /*range*/, const clang::MacroArgs* arguments) override {
    guard_.expand(name, *definition.getMacroInfo(), const_cast<clang::MacroArgs*>(arguments));
  }

  void HasInclude(clang::SourceLocation at, llvm::StringRef name, bool /*angled*/,
                  clang::OptionalFileEntryRef /*file*/,
                  clang::SrcMgr::CharacteristicKind /*kind*/) override {
    checkName(at, name);
  }

protected:
  void onInclude(clang::SourceLocation hash, llvm::StringRef spelling, bool /*angled*/,
                 clang::OptionalFileEntryRef target) override {
    checkName(hash, spelling);
    if (guard_.hasStopped_ && target) // Without its macros, a header may include itself forever.
      guard_.preprocessor_.getHeaderSearchInfo().MarkFileIncludeOnce(*target);
  }

private:
  void checkName(clang::SourceLocation at, llvm::StringRef name) {
    if (name.size() > limits::headerNameBytes)
      guard_.stop(at, "a header's name is over the limit of {} bytes; check what spells it",
                  limits::headerNameBytes);
  }

  ExpansionGuard& guard_;
};

ExpansionGuard::ExpansionGuard(clang::Preprocessor& preprocessor, Scope scope, OnStop onStop,
                               std::function<void(const clang::Token&)> onCode)
    : preprocessor_(preprocessor), onStop_(std::move(onStop)), onCode_(std::move(onCode)),
      share_(scope == Scope::Trial ? 4 : 1), stackBytes_(usableStack() / share_) {
  start();
  preprocessor.addPPCallbacks(std::make_unique<Listener>(*this));
  preprocessor.setPreprocessToken(true);
  // The token is the very one that Preprocessor::Lex is about to return.
  preprocessor.setTokenWatcher(
      [this](const clang::Token& token) { watch(const_cast<clang::Token&>(token)); });
}

void ExpansionGuard::start() {
  stackStart_ = stackPosition();
  workInUnit_ = workInCall_ = codeInCall_ = readInRow_ = 0;
}

void ExpansionGuard::expand(const clang::Token& name, const clang::MacroInfo& macro,
                            clang::MacroArgs* arguments) {
  if (openCalls_ == 0 && name.getLocation().isFileID())
    workInCall_ = codeInCall_ = readInRow_ = 0;
  checkStack(name);
  ++openCalls_;
  weigh(name, macro, arguments);
  --openCalls_;
  if (hasStopped_) {
    preprocessor_.SetMacroExpansionOnlyInDirectives();
    defuse(macro, arguments);
  }
}

// One step can multiply an argument by any number, so it is too late to count what comes out. This
// expands the arguments just as Clang is about to, and Clang then reuses them.
void ExpansionGuard::weigh(const clang::Token& name, const clang::MacroInfo& macro,
                           clang::MacroArgs* arguments) {
  namespace tok = clang::tok;
  const llvm::ArrayRef<clang::Token> body = macro.tokens();
  size_t size = 0;
  size_t pasted = 0; // Each ## copies all that those before it have joined.
  for (size_t at = 0; at < body.size() && !hasStopped_; ++at) {
    if (body[at].is(tok::hashhash))
      continue;
    const clang::IdentifierInfo* word =
        arguments != nullptr ? body[at].getIdentifierInfo() : nullptr;
    const bool isPasted = at > 0 && body[at - 1].is(tok::hashhash);
    size_t weight = weightOf(body[at]);
    if (const int found = word != nullptr ? macro.getParameterNum(word) : -1; found >= 0) {
      const auto parameter = static_cast<unsigned>(found);
      const clang::Token* argument = arguments->getUnexpArgument(parameter);
      const bool isOperand = isPasted || (at > 0 && body[at - 1].isOneOf(tok::hash, tok::hashat)) ||
                             (at + 1 < body.size() && body[at + 1].is(tok::hashhash));
      if (!isOperand && arguments->ArgNeedsPreexpansion(argument, preprocessor_))
        argument = arguments->getPreExpArgument(parameter, preprocessor_).data();
      weight = weightOfArgument(argument);
    } else if (word != nullptr && macro.isVariadic() && word->isStr("__VA_OPT__") &&
               !arguments->invokedWithVariadicArgument(&macro, preprocessor_)) {
      at = endOfCall(body, at);
    }
    pasted = weight + (isPasted ? pasted : 0);
    size += pasted;
    if (size * share_ > limits::expansionTokens)
      stop(name.getLocation(), "a macro expands to over the limit of {} tokens; simplify it",
           limits::expansionTokens);
  }
  constexpr size_t weightOfRecord = 8; // Clang keeps one for each expansion until the unit ends.
  charge(size + weightOfRecord, name);
}

void ExpansionGuard::charge(size_t work, const clang::Token& name) {
  workInCall_ += work;
  workInUnit_ += work;
  if (workInCall_ * share_ > limits::macroWorkPerCall)
    stop(name.getLocation(),
         "the macro expansions of one call make over the limit of {} tokens; simplify them",
         limits::macroWorkPerCall);
  if (workInUnit_ > limits::macroWorkPerUnit)
    stop(name.getLocation(),
         "the unit's macro expansions make over the limit of {} tokens; split it",
         limits::macroWorkPerUnit);
  if (preprocessor_.getSourceManager().getNextLocalOffset() > limits::expandedBytes)
    stop(name.getLocation(),
         "the unit's files and macro expansions are over the limit of {} MiB; split it",
         limits::expandedBytes / limits::mebibyte);
}

void ExpansionGuard::checkRun(size_t tokens, const clang::Token& token) {
  if (tokens * share_ > limits::macroTokens)
    stop(token.getLocation(),
         "macro expansions or directives run over the limit of {} tokens in a row; simplify them",
         limits::macroTokens);
}

void ExpansionGuard::watch(clang::Token& token) {
  namespace tok = clang::tok;
  if (preprocessor_.getTokenCount() != codeTokens_) {
    codeTokens_ = preprocessor_.getTokenCount();
    readInRow_ = 0;
    stackStart_ = stackPosition(); // A parser's own depth does not count.
    if (token.getLocation().isMacroID())
      checkRun(codeInCall_ += weightOf(token), token);
    if (hasStopped_) {
      const clang::SourceLocation at = token.getLocation();
      token.startToken();
      token.setKind(tok::eof);
      token.setLocation(at);
    } else if (onCode_) {
      onCode_(token);
    }
    return;
  }
  // Nested calls read their arguments again at each level, before any of them is weighed.
  checkRun(readInRow_ += weightOf(token), token);
  checkStack(token);
  if (!hasStopped_)
    return;
  preprocessor_.SetMacroExpansionOnlyInDirectives();
  if (token.isOneOf(tok::l_paren, tok::exclaim, tok::tilde, tok::plus, tok::minus, tok::question))
    token.setKind(tok::unknown);
}

void ExpansionGuard::checkStack(const clang::Token& token) {
  if (stackPosition() + stackBytes_ < stackStart_)
    stop(token.getLocation(),
         "macros expand to more nested operators or calls than the limit of {} KiB of "
         "stack allows; simplify them",
         stackBytes_ / 1024);
}

void ExpansionGuard::stop(clang::SourceLocation at, fmt::format_string<size_t&> cause,
                          size_t limit) {
  if (!std::exchange(hasStopped_, true) && onStop_)
    onStop_(preprocessor_.getSourceManager().getExpansionLoc(at), fmt::format(cause, limit));
}

} // namespace incmap::inline source
