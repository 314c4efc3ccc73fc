#include "scan/preprocess/DoubtChecker.h"

#include "scan/preprocess/HeaderLookup.h"
#include "source/Blocks.h"
#include "source/Concealer.h"
#include "source/ConditionEvaluator.h"
#include "source/HeaderGuard.h"
#include "source/Tokens.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>

#include <set>

namespace incmap::inline scan {
namespace {

using Kind = DirectiveKind;

bool covers(const Doubt& doubt, std::string_view macro) {
  return std::ranges::any_of(doubt.macros, [&](const std::string& part) {
    if (!part.empty())
      return llvm::StringRef(macro).contains_insensitive(part);
    // The language or a flag decides these, and not the compiler.
    return !isOneOf(macro, {"__cplusplus", "__STDC__", "__STDC_VERSION__", "__OBJC__",
                            "__ASSEMBLER__", "__has_include", "__has_include_next", "__VA_ARGS__",
                            "__VA_OPT__", "__FILE__", "__LINE__", "__COUNTER__", "_OPENMP"});
  });
}

bool isFeatureTest(std::string_view name) {
  return name.starts_with("__has_") && !name.starts_with("__has_include") && name != "__has_embed";
}

/// The parameters of a macro that has any, as they are written.
std::string_view parametersOf(const Directive& define) {
  const std::string_view rest =
      define.text.text().substr(std::min(define.text.text().size(), define.name.text().size()));
  return rest.starts_with('(') ? trimmed(between(rest, "(", ")")) : "";
}

/// Where Clang itself has preprocessed a unit of GCC's, names an #include_next that GCC resolves to
/// another header.
std::optional<Remark> findOtherIncludeNext(const UnitIncludes& found,
                                           const PreprocessorConfig& config, FileCache& files) {
  HeaderLookup lookup(files);
  lookup.use(config.searchFolders, config.searchPath.firstAngled, config.access.rules);
  llvm::DenseMap<const SourceFile*, bool> isBeside; // As each file was last entered.
  for (const RecordedInclude& include : found.includes) {
    const auto isThisLine = [&](const Directive& each) {
      return each.kind == Kind::IncludeNext && each.line == include.line;
    };
    if (isBeside.lookup(include.file) && include.file->inProject &&
        std::ranges::any_of(files.lexed(*include.file).directives, isThisLine))
      // If GCC finds the includer again, it goes on from there, as Clang does.
      if (const SourceFile* gccs = lookup.search(include.spelling, 0).file();
          gccs != include.target && gccs != include.file)
        return Remark{RemarkKind::Unchecked,
                      "GCC and Clang resolve this #include_next to different headers; include "
                      "this file with angle brackets, so that they agree",
                      files.nameInGraph(include.file->path), include.line};
    isBeside[include.target] =
        !include.angled && include.target != nullptr &&
        files.probe(joinPath(parentOf(include.file->path), include.spelling.text())).file ==
            include.target;
  }
  return std::nullopt;
}

} // namespace

/// Follows the conditions of one unit. It takes every branch, as the real compiler may take others
/// than Clang did.
class DoubtChecker::Tracer {
public:
  Tracer(DoubtChecker& checker, const PreprocessorConfig& config, UnitIncludes& found)
      : checker_(checker), files_(checker.files_), config_(config), found_(found), lookup_(files_) {
  }

  std::optional<Remark> run(const std::vector<Node*>& includes) && {
    restart();
    for (Node* include : includes) {
      const std::string cause = trace(*include);
      if (cause.empty())
        continue;
      if (mayNameProjectFile(*include))
        return Remark{RemarkKind::Unchecked, "this include depends on " + cause,
                      files_.nameInGraph(include->file->path), include->directive->line};
      restart(); // What has been seen may lead to that doubt too.
    }
    return std::nullopt;
  }

private:
  void restart() {
    ++checker_.traces_;
    followed_.clear();
  }

  /// Returns the doubt that the directive goes back to, with its remedy; empty if there is none.
  std::string trace(Node& start) {
    std::map<std::string, const Node*> calls;
    // Each with the operand of the call that led to it, for `#define HAS(x) __has_feature(x)`.
    std::vector<std::pair<Node*, std::string>> open{{&start, ""}};
    while (!open.empty()) {
      const auto [node, argument] = std::move(open.back());
      open.pop_back();
      if (node == nullptr ||
          (std::exchange(node->seenIn, checker_.traces_) == checker_.traces_ && argument.empty()))
        continue;
      open.emplace_back(node->above, "");
      for (const Use& use : checker_.usesOf(*node)) {
        const bool passesOn = !use.operand.empty() && use.operand == parametersOf(*node->directive);
        const std::string& operand = passesOn ? argument : use.operand;
        if (start.followsImport && !isReservedMacro(use.name.text()) && !isSetByFlags(use.name))
          return describe(shown(use.name.text(), *node),
                          {"a header that is imported above may define that", ""});
        if (const Doubt* doubt = doubtAbout(use))
          return describe(shown(use.name.text(), *node), *doubt);
        if (isFeatureTest(use.name.text()) && !operand.empty() && isOperator(use.name))
          calls.emplace(fmt::format("{}({}){}", use.name.text(), operand, use.comparison), node);
        if (followed_.emplace(use.name.id(), operand).second)
          for (Node* definer : definersOf(use.name))
            open.emplace_back(definer, operand);
      }
    }
    return describeDisagreement(calls);
  }

  llvm::SmallVector<Node*, 4> definersOf(PooledString name) const {
    llvm::SmallVector<Node*, 4> nodes;
    if (const auto all = checker_.definers_.find(name.id()); all != checker_.definers_.end())
      for (const auto& [file, node] : all->second)
        if (file->readIn == checker_.units_)
          nodes.push_back(node);
    return nodes;
  }

  /// Whether Clang's own answer serves for it. The flags take away those that the compiler lacks.
  bool isOperator(PooledString name) const {
    return llvm::is_contained(config_.builtinMacros, name) && !isSetByFlags(name);
  }

  bool isSetByFlags(PooledString name) const {
    return std::ranges::count(config_.predefines.directives, name, &Directive::name) > 0;
  }

  const Doubt* doubtAbout(const Use& use) const {
    const std::string_view name = use.name.text();
    if (config_.doubts.empty() || !isReservedMacro(name) ||
        llvm::is_contained(config_.statedMacros, name))
      return nullptr;
    const auto doubt = std::ranges::find_if(config_.doubts, [&](const Doubt& each) {
      return (use.needsValue || !each.onlyValues) && covers(each, name);
    });
    // A reserved name that a header defines is the header's own. A default for it tells nothing.
    const auto isOwnDefinition = [&](const Node* definer) {
      const bool isDefault = definer->above != nullptr && definer->directive->text != use.name &&
                             contains(operandOf(*definer->above->directive), name);
      return definer->directive->kind == Kind::Define && !isDefault;
    };
    return doubt == config_.doubts.end() ||
                   std::ranges::any_of(definersOf(use.name), isOwnDefinition)
               ? nullptr
               : &*doubt;
  }

  std::string shown(std::string_view text, const Node& node) const {
    return std::string(files_.tree().trust().covers(node.file->path) ? text : concealedText);
  }

  static std::string describe(const std::string& macro, const Doubt& doubt) {
    return fmt::format(
        "{0}, and {1}; {2}{3}state the macro with --add-flag=-D{0}=VALUE or --add-flag=-U{0}",
        macro, doubt.cause, doubt.remedy, doubt.remedy.empty() ? "" : ", or ");
  }

  /// Empty if the compiler answers each call as Clang does.
  std::string describeDisagreement(const std::map<std::string, const Node*>& calls) {
    Words unasked;
    for (const auto& [call, node] : calls)
      if (!config_.query.empty() && !checker_.agrees_.contains({config_.query, call}))
        unasked.push_back(call);
    if (!unasked.empty())
      ask(unasked);
    for (const auto& [call, node] : calls)
      if (config_.query.empty() ? !config_.doubts.empty()
                                : !checker_.agrees_.at({config_.query, call}))
        return fmt::format(
            "{}, which {}; state the answer with --add-flag='-D{}(x)=1' or =0", shown(call, *node),
            config_.query.empty() ? "only the build's own compiler can answer"
                                  : "the build's compiler may answer otherwise than Clang",
            split(call, '(').front());
    return "";
  }

  void ask(const Words& calls) {
    const std::optional<std::vector<bool>> theirs = checker_.queries_.test(config_.query, calls);
    if (!theirs && calls.size() > 1) { // One odd call must not spoil the others.
      for (const std::string& call : calls)
        ask({call});
      return;
    }
    MacroTable macros;
    for (const PooledString name : config_.builtinMacros)
      macros.set(name, files_.strings().intern(builtinDefinition));
    ConditionEvaluator clang(config_.invocation, files_.strings());
    std::vector<Consulted> consulted;
    for (size_t index = 0; index < calls.size(); ++index)
      checker_.agrees_[{config_.query, calls[index]}] =
          theirs &&
          (*theirs)[index] ==
              clang
                  .evaluate(ExpressionKind::Condition, files_.strings().intern(calls[index]),
                            {macros, [](const Consulted&) { return false; }}, consulted)
                  .holds;
  }

  bool mayNameProjectFile(const Node& include) {
    const Directive& directive = *include.directive;
    if (!directive.angled)
      return true;
    found_.tested.emplace_back(include.file, directive.name);
    lookup_.use(config_.searchFolders, config_.searchPath.firstAngled, config_.access.rules);
    const SourceFile* found = lookup_.find(directive.name, true, *config_.access.directory).file();
    return found != nullptr && found->inProject;
  }

  DoubtChecker& checker_;
  FileCache& files_;
  const PreprocessorConfig& config_;
  UnitIncludes& found_;
  HeaderLookup lookup_;
  std::set<std::pair<uint32_t, std::string>> followed_; // Each name, with its operand.
};

std::optional<Remark> DoubtChecker::check(SourceFile& source, UnitIncludes& found,
                                          const PreprocessorConfig& config) {
  if (found.isFromClang && config.restartsIncludeNext)
    if (std::optional<Remark> remark = findOtherIncludeNext(found, config, files_))
      return remark;
  if (config.doubts.empty() && config.query.empty() &&
      std::ranges::none_of(found.includes, &RecordedInclude::imported))
    return std::nullopt;
  const std::scoped_lock lock(lock_);
  ++units_;
  std::vector<Node*> includes;
  const auto read = [&](SourceFile& file) {
    if (FileNodes& nodes = nodesOf(file); std::exchange(nodes.readIn, units_) != units_)
      llvm::append_range(includes, nodes.includes);
  };
  read(source);
  for (const RecordedInclude& include : found.includes)
    if (include.target != nullptr)
      read(*include.target);
  return Tracer(*this, config, found).run(includes);
}

DoubtChecker::FileNodes& DoubtChecker::nodesOf(SourceFile& file) {
  std::unique_ptr<FileNodes>& nodes = nodes_[&file];
  if (nodes)
    return *nodes;
  nodes = std::make_unique<FileNodes>();
  const LexedFile& lexed = files_.lexed(file);
  const HeaderGuard guard = headerGuardOf(lexed, file.path);
  llvm::DenseMap<const Directive*, Node*> branches;
  bool hasImported = false;
  forEachDirective(lexed, [&](const Directive& directive, std::span<const Block> open) {
    const bool isBranch = !open.empty() && open.back().back() == &directive;
    const bool isInclude = directive.isInclude() || directive.kind == Kind::ModuleImport;
    const bool defines = directive.kind == Kind::Define || directive.kind == Kind::Undef;
    if (directive.kind == Kind::Endif || (guard.isSure && &directive == guard.branch) ||
        !(isBranch || defines || (isInclude && file.inProject)))
      return;
    const size_t depth = open.size() - (directive.opensCondition() ? 1 : 0);
    const Directive* above =
        depth == 0 ? nullptr : open[depth - 1].rbegin()[directive.startsLaterBranch() ? 1 : 0];
    Node& node = nodes->all.emplace_back(Node{&file, &directive, branches.lookup(above)});
    node.followsImport =
        std::exchange(hasImported, hasImported || (directive.importsHeader && !directive.angled));
    if (isBranch)
      branches[&directive] = &node;
    else if (defines)
      definers_[directive.name.id()].emplace_back(nodes.get(), &node);
    else if (node.above != nullptr || !directive.name)
      nodes->includes.push_back(&node);
  });
  return *nodes;
}

const std::vector<DoubtChecker::Use>& DoubtChecker::usesOf(Node& node) {
  if (node.uses)
    return *node.uses;
  std::vector<Use>& uses = node.uses.emplace();
  const Directive& directive = *node.directive;
  if (directive.name && (directive.opensCondition() || directive.startsLaterBranch()))
    uses.push_back({directive.name, /*needsValue=*/false});
  const std::vector<PpToken> tokens = tokensOf(directive.text.text());
  // The text of a #define starts with its name.
  for (size_t at = directive.kind == Kind::Define ? 1 : 0; at < tokens.size(); ++at) {
    if (tokens[at].kind != PpToken::Kind::Name || tokens[at].text == "defined")
      continue;
    const auto textAt = [&](size_t index) {
      return index < tokens.size() ? std::string_view(tokens[index].text) : "";
    };
    Use& use = uses.emplace_back(Use{files_.strings().intern(tokens[at].text)});
    const auto isLogical = [&](size_t index) {
      return isOneOf(textAt(index), {"", "&&", "||", "!"});
    };
    const bool isOnlyTested =
        directive.kind != Kind::Define && ((isLogical(at - 1) && isLogical(at + 1)) ||
                                           (textAt(at - 1) == "(" && textAt(at + 1) == ")" &&
                                            isLogical(at - 2) && isLogical(at + 2)));
    use.needsValue = !isOnlyTested && textAt(at - 1) != "defined" &&
                     (textAt(at - 1) != "(" || textAt(at - 2) != "defined");
    size_t end = at + 2;
    for (; textAt(at + 1) == "(" && end < tokens.size() && textAt(end) != ")"; ++end)
      use.operand += tokens[end].text;
    if (!isFeatureTest(use.name.text()) || use.operand.empty())
      continue;
    at = end; // Its operand is no macro.
    if (isOneOf(textAt(at + 1), {"<", "<=", "==", "!=", ">=", ">"}) && at + 2 < tokens.size() &&
        tokens[at + 2].kind == PpToken::Kind::Number)
      use.comparison = tokens[at + 1].text + tokens[at + 2].text;
  }
  return uses;
}

} // namespace incmap::inline scan
