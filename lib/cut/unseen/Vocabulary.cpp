#include "cut/unseen/Vocabulary.h"

#include "cut/patch/RawTokens.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <set>
#include <span>

namespace incmap::inline cut {
namespace {

bool isTagKeyword(std::string_view word) {
  return isOneOf(word, {"struct", "class", "union", "enum"});
}

bool looksLikeMacro(std::string_view word) {
  return word.starts_with("__") || std::ranges::none_of(word, [](char c) { return c >= 'a'; });
}

class VocabularyReader {
public:
  explicit VocabularyReader(StringPool& strings) : strings_(strings) {}

  Vocabulary read(std::span<const RawToken> tokens) && {
    for (size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].kind != RawToken::Kind::DirectiveStart) {
        readCode(tokens[at], at + 1 < tokens.size() ? tokens[at + 1] : RawToken());
        beforeLast_ = std::exchange(last_, tokens[at]);
        continue;
      }
      const size_t start = at + 1;
      while (at < tokens.size() && tokens[at].kind != RawToken::Kind::DirectiveEnd)
        ++at;
      if (at > start)
        readDirective(tokens.subspan(start, at - start));
    }
    for (Mention& mention : found_.mentions)
      mention.isLocal = locals_.contains(mention.name.id());
    return std::move(found_);
  }

private:
  using Sort = Declared::Sort;

  struct Scope {
    enum class Kind : uint8_t { Namespace, Class, Enum, Body };
    Kind kind = Kind::Namespace;
    std::string_view name = {};
    bool inNamespace = false;
    unsigned parentheses = 0;
    unsigned id = 0;
  };

  /// What the tokens since the last `;`, `{` or `}` have had, outside parentheses.
  struct Statement {
    std::string_view keyword = {}; // `namespace`, or that of a tag.
    RawToken tag = {};
    bool hasBases = false;
    bool hasCall = false; // Since the tag.
    bool inInitialiser = false;
    bool isUsing = false;
    bool hasOperands = false;
    int angles = 0;
  };

  void mention(const RawToken& name, std::string_view before, std::string_view after,
               bool inMacro = false) {
    found_.mentions.push_back({.name = strings_.intern(name.text),
                               .line = name.line,
                               .isMember = isOneOf(before, {".", "->"}),
                               .isQualified = before == "::",
                               .isPointee = isOneOf(after, {"*", "&", "&&"}),
                               .inMacro = inMacro});
  }

  void declare(const RawToken& name, Sort sort, std::string_view owner = {}) {
    found_.declared.push_back({strings_.intern(name.text), name.line, sort,
                               scopes_.back().inNamespace, strings_.intern(owner)});
  }

  void readDirective(std::span<const RawToken> words) {
    const std::string_view name = words.front().text;
    // Each branch may open the same brace.
    if (name.starts_with("if"))
      openIfs_.emplace_back(words.front().line, scopes_);
    else if (name.starts_with("el") && !openIfs_.empty())
      scopes_ = openIfs_.back().second;
    else if (name == "endif" && !openIfs_.empty())
      openIfs_.pop_back();

    if (name == "define" && words.size() > 1)
      readMacro(words.subspan(1));
    else if ((name.starts_with("if") || name.starts_with("elif")) && !openIfs_.empty())
      for (const RawToken& word : words.subspan(1))
        if (word.kind == RawToken::Kind::Name && word.text != "defined")
          mention({word.text, openIfs_.back().first}, "", "");
  }

  void readMacro(std::span<const RawToken> words) {
    const RawToken& name = words.front();
    found_.declared.push_back({strings_.intern(name.text), name.line});
    std::vector<std::string_view> parameters;
    size_t at = 1;
    if (words.size() > 1 && words[1].text == "(" && words[1].text.begin() == name.text.end())
      for (; at < words.size() && words[at].text != ")"; ++at)
        parameters.push_back(words[at].text);
    for (; at < words.size(); ++at)
      if (const std::string_view next = at + 1 < words.size() ? words[at + 1].text : "";
          words[at].kind == RawToken::Kind::Name && words[at - 1].text != "##" && next != "##" &&
          !llvm::is_contained(parameters, words[at].text))
        mention(words[at], words[at - 1].text, next, /*inMacro=*/true);
  }

  void readCode(const RawToken& token, const RawToken& next) {
    const std::string_view text = token.text;
    unsigned& parentheses = scopes_.back().parentheses;
    if (token.kind == RawToken::Kind::Name) {
      mention(token, last_.text, next.text);
      readName(token, next);
    } else if (text == "{") {
      openScope();
    } else if (text == "}" || text == ";") {
      if (text == "}" && scopes_.size() > 1)
        scopes_.pop_back();
      statement_ = {};
    } else if (text == "(" || text == "[") {
      statement_.hasCall |= text == "(" && !statement_.hasBases;
      ++parentheses;
    } else if (text == ")" || text == "]") {
      parentheses -= parentheses > 0 ? 1U : 0U;
    } else if (parentheses == 0) {
      readOther(text, next);
    }
  }

  void readOther(std::string_view text, const RawToken& next) {
    Statement& now = statement_;
    found_.usesNamespace |= text == "namespace" && now.isUsing;
    now.isUsing |= text == "using";
    now.hasOperands |=
        text == "operator" || (text == "<" && last_.text == "template" && next.text == ">");
    if (text == "<" && last_.text != "operator" && !now.inInitialiser)
      ++now.angles;
    else if (text == ">" || text == ">>")
      now.angles = std::max(0, now.angles - static_cast<int>(text.size()));
    if (now.angles > 0)
      return;
    if (now.keyword.empty() && (text == "namespace" || isTagKeyword(text))) {
      now.keyword = text;
      now.hasCall = false;
    }
    now.hasBases |= text == ":" && !now.keyword.empty();
    now.inInitialiser =
        (text == "=" && last_.text != "operator") || (now.inInitialiser && text != ",");
  }

  bool followsType() const {
    if (last_.kind == RawToken::Kind::Keyword)
      return !isOneOf(last_.text, {"return", "else", "case", "goto", "new", "delete", "throw"});
    return last_.kind == RawToken::Kind::Name ||
           isOneOf(last_.text, {"*", "&", "&&", ">", ">>", "}", ")"});
  }

  void readName(const RawToken& name, const RawToken& next) {
    using enum Scope::Kind;
    const Scope& scope = scopes_.back();
    const bool endsDeclarator = isOneOf(next.text, {";", "=", "[", ",", "{", ":", ")"});
    if (isTagKeyword(last_.text) && isOneOf(next.text, {"{", ":"}) && scope.kind == Namespace)
      classes_.emplace(scope.id, name.text);
    // Code that has a class template from this file has the file's specialisations of it too.
    const bool specialisesOwnClass = statement_.angles > 0 && !statement_.hasCall &&
                                     classes_.contains({scope.id, statement_.tag.text});
    if (statement_.hasOperands && scope.kind == Namespace && !specialisesOwnClass)
      declare(name, Sort::Operand);
    if (scope.parentheses == 0 && statement_.angles == 0 && !statement_.keyword.empty() &&
        !statement_.hasBases && name.text != "final" &&
        (statement_.tag.text.empty() || next.text == "{" || next.text == ":" ||
         looksLikeMacro(statement_.tag.text))) {
      statement_.tag = name;
      statement_.hasCall = false;
    }

    const bool isFunctionPointer =
        scope.parentheses == 1 && last_.text == "*" && next.text == ")" &&
        (beforeLast_.text == "(" ||
         (beforeLast_.kind == RawToken::Kind::Name && looksLikeMacro(beforeLast_.text)));
    if (isTagKeyword(last_.text) || last_.text == "namespace") {
      if (statement_.angles == 0)
        declare(name, Sort::Forward);
    } else if (scope.kind == Body || (scope.parentheses > 0 && !isFunctionPointer)) {
      if (followsType() && endsDeclarator)
        locals_.insert(strings_.intern(name.text).id());
    } else if (scope.kind == Enum ? isOneOf(last_.text, {"{", ","})
                                  : isDeclarator(next, endsDeclarator)) {
      const Sort sort = next.text == "(" ? Sort::Function : Sort::Plain;
      declare(name, scope.kind == Class ? Sort::Member : sort, scope.name);
      if (scope.kind == Class)
        locals_.insert(found_.declared.back().name.id());
    }
  }

  bool isDeclarator(const RawToken& next, bool endsDeclarator) const {
    if (statement_.inInitialiser || statement_.angles > 0 || statement_.hasBases)
      return false;
    if (statement_.isUsing)
      return next.text == "=" || next.text == ";";
    return (followsType() || last_.text == ",") &&
           (endsDeclarator || next.text == "(" ||
            (next.kind != RawToken::Kind::Other && !next.text.empty() &&
             looksLikeMacro(next.text)));
  }

  void openScope() {
    using enum Scope::Kind;
    const Scope& outer = scopes_.back();
    const Statement now = std::exchange(statement_, {});
    Scope scope{.kind = Body, .inNamespace = outer.inNamespace};
    if (outer.kind == Body || outer.parentheses > 0 || now.inInitialiser) {
      scope.kind = Body;
    } else if (now.keyword == "namespace" || last_.text.ends_with('"')) {
      scope = {.inNamespace = outer.inNamespace || !now.tag.text.empty()};
    } else if (!now.keyword.empty() && (!now.hasCall || now.tag.text.empty())) {
      scope.kind = now.keyword == "enum" ? Enum : Class;
      scope.name = now.tag.text.empty() ? outer.name : now.tag.text;
      if (!now.tag.text.empty())
        declare(now.tag, Sort::Class);
    }
    scope.id = ++scopeCount_;
    scopes_.push_back(scope);
  }

  StringPool& strings_;
  Vocabulary found_;
  llvm::DenseSet<uint32_t> locals_;
  std::vector<Scope> scopes_{{}};
  unsigned scopeCount_ = 0;
  std::set<std::pair<unsigned, std::string_view>> classes_;      // With their bodies, by scope.
  std::vector<std::pair<unsigned, std::vector<Scope>>> openIfs_; // With their lines.
  Statement statement_;
  RawToken last_;
  RawToken beforeLast_;
};

} // namespace

Vocabulary readVocabulary(const std::string& text, StringPool& strings) {
  return VocabularyReader(strings).read(rawTokensOf(text));
}

} // namespace incmap::inline cut
