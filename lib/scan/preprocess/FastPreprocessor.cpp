#include "scan/preprocess/FastPreprocessor.h"

#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace incmap::inline scan {

namespace {

using Kind = DirectiveKind;

} // namespace

FastPreprocessor::FastPreprocessor(FileCache& files)
    : files_(files), builtin_(files.strings().intern(builtinDefinition)),
      levelName_(files.strings().intern("__INCLUDE_LEVEL__")), lookup_(files) {}

std::optional<UnitIncludes> FastPreprocessor::run(const PathEntry& source,
                                                  const PreprocessorConfig& config,
                                                  const std::string& dialectKey) {
  if (config.obstacle) {
    obstacle_ = {.what = *config.obstacle};
    return std::nullopt;
  }
  if (!conditions_ || dialectKey != dialectKey_) {
    conditions_ = std::make_unique<ConditionCache>(config.invocation, files_.strings());
    dialectKey_ = dialectKey;
  }
  config_ = &config;
  lookup_.use(config.searchFolders, config.searchPath.firstAngled, config.access.rules);
  ++unit_;
  found_ = {};
  pushedMacros_.clear();
  onceCalls_.clear();
  macros_.clear();
  for (const PooledString name : config.builtinMacros)
    macros_.set(name, builtin_);

  if (!follow(config.predefines, {.file = source.file,
                                  .folder = config.access.directory,
                                  .depth = 1,
                                  .isCommandLine = true}) ||
      !enter({source.file, source.folder}))
    return std::nullopt;
  if (macros_.hasGivenUnknown())
    return std::nullopt; // The obstacle is the last condition that was passed over.
  for (const auto& [frame, call] : llvm::make_second_range(onceCalls_)) {
    if (macros_.wasSet(call.callee)) {
      giveUp(frame, hiddenPragma, call.line);
      return std::nullopt;
    }
  }
  return std::move(found_);
}

bool FastPreprocessor::giveUp(const Frame& frame, std::string_view what, unsigned line) {
  obstacle_ = frame.isCommandLine
                  ? Obstacle{.what = std::string(what)}
                  : Obstacle{files_.nameInGraph(frame.file->path), line, std::string(what)};
  return false;
}

bool FastPreprocessor::enter(Frame frame) {
  const LexedFile& lexed = files_.lexed(*frame.file);
  if (lexed.obstacle)
    return giveUp(frame, lexed.obstacle->what, lexed.obstacle->line);
  for (const auto& [syntax, line] : lexed.syntax)
    if (config_->foreignSyntax[static_cast<size_t>(syntax)])
      return giveUp(frame, syntaxNames[static_cast<size_t>(syntax)], line);
  // Near the limits, Clang's own counting decides.
  if (!lexed.refusal.empty() || frame.depth + 2 >= limits::includeDepth ||
      found_.includes.size() >= limits::includesPerUnit)
    return giveUp(frame, "a file that is unreadable or near a limit");
  if (lexed.hasLineMarkers)
    frame.level.reset();
  return follow(lexed, frame);
}

bool FastPreprocessor::follow(const LexedFile& lexed, const Frame& frame) {
  for (const OnceCall& call : lexed.onceCalls)
    onceCalls_.insert({call.callee.id(), {frame, call}});
  const std::vector<Directive>& all = lexed.directives;
  for (size_t at = 0; at < all.size(); ++at) {
    if (all[at].opensCondition()) {
      for (; all[at].kind != Kind::Endif; at = all[at].nextBranch) {
        const std::optional<bool> taken = takes(std::span(all).subspan(at), frame);
        if (!taken)
          return false;
        if (*taken)
          break;
      }
    } else if (all[at].startsLaterBranch()) { // The end of the branch that was taken.
      while (all[at].kind != Kind::Endif)
        at = all[at].nextBranch;
    } else if (!apply(all[at], frame)) {
      return false;
    }
  }
  return true;
}

bool FastPreprocessor::apply(const Directive& directive, const Frame& frame) {
  switch (directive.kind) {
  case Kind::Define:
  case Kind::Undef:
    macros_.set(directive.name, directive.text);
    return true;
  case Kind::Include:
  case Kind::IncludeNext:
  case Kind::IncludeMacros:
    return include(directive, frame);
  case Kind::Import:
    return giveUp(frame, "#import", directive.line);
  case Kind::PragmaOnce:
    if (frame.file->identity >= onceIn_.size())
      onceIn_.resize(size_t{2} * frame.file->identity + 1);
    if (frame.depth > 0) // Compilers ignore it in the main file.
      onceIn_[frame.file->identity] = unit_;
    return true;
  case Kind::PushMacro:
    pushedMacros_.emplace_back(directive.name, macros_[directive.name]);
    return true;
  case Kind::PopMacro:
    for (auto pushed = pushedMacros_.end(); pushed != pushedMacros_.begin();) {
      if ((--pushed)->first == directive.name) {
        macros_.set(pushed->first, pushed->second);
        pushedMacros_.erase(pushed);
        break;
      }
    }
    return true;
  case Kind::Error:
    blame(directive, frame);
    return true;
  default:
    if (directive.concernsModules() && config_->hasImports)
      found_.imports.push_back({frame.file, &directive});
    return true;
  }
}

bool FastPreprocessor::include(const Directive& directive, const Frame& frame) {
  PooledString name = directive.name;
  bool angled = directive.angled;
  if (!name) {
    const Evaluation result = evaluate(ExpressionKind::HeaderName, directive, frame);
    if (result.undecidable || !result.header)
      return !result.undecidable;
    name = result.header;
    angled = result.angled;
  }
  if (config_->access.rules == PathRules::Windows) // Clang reports the name like this.
    name = files_.strings().intern(replaceAll(name.text(), "\\", "/"));
  const FoundHeader found = directive.kind == Kind::IncludeNext
                                ? lookup_.findNext(name, angled, *frame.folder, frame.nextPlace)
                                : lookup_.find(name, angled, *frame.folder);
  SourceFile* target = found.file();
  found_.includes.push_back(
      {frame.file, target, name, frame.isCommandLine ? 0 : directive.line, angled});
  if (target == nullptr)
    return found.entry == nullptr ||
           giveUp(frame, "a header that is no regular file", directive.line);
  if (target->identity < onceIn_.size() && onceIn_[target->identity] == unit_)
    return true;
  int nextPlace = found.folder + 1;
  if (found.folder < 0 && isAbsolute(name.text()))
    nextPlace = -1;
  else if (found.folder < 0 && !config_->restartsIncludeNext)
    nextPlace = frame.nextPlace;
  return enter({.file = target,
                .folder = found.entry->folder,
                .nextPlace = nextPlace,
                .depth = frame.depth + 1,
                .level = frame.level ? std::optional(*frame.level + 1) : std::nullopt});
}

std::optional<bool> FastPreprocessor::takes(std::span<const Directive> rest, const Frame& frame) {
  const Directive& branch = rest.front();
  if (branch.kind == Kind::Else)
    return true;
  if (branch.kind == Kind::Ifdef || branch.kind == Kind::Elifdef)
    return static_cast<bool>(macros_[branch.name]);
  if (branch.kind == Kind::Ifndef || branch.kind == Kind::Elifndef)
    return !macros_[branch.name];
  const size_t tested = found_.tested.size();
  const Evaluation result = evaluate(ExpressionKind::Condition, branch, frame);
  if (!result.undecidable)
    return result.holds;
  const bool isPlain = !result.isOverLimit && !result.malformed && found_.tested.size() == tested;
  return isPlain && markMacrosUnknown(rest.subspan(1)) ? std::optional(true) : std::nullopt;
}

bool FastPreprocessor::markMacrosUnknown(std::span<const Directive> rest) {
  constexpr size_t most = 16; // Each makes every look at a macro slower.
  const std::span block(rest.begin(), std::ranges::find_if(rest, [](const Directive& each) {
                          return each.kind != Kind::Define && each.kind != Kind::Undef &&
                                 each.kind != Kind::Else;
                        }));
  if (block.empty() || rest[block.size()].kind != Kind::Endif ||
      macros_.unknownCount() + block.size() > most)
    return false;
  for (const Directive& each : block) {
    if (each.kind != Kind::Else) {
      macros_.set(each.name, each.text);
      macros_.markUnknown(each.name);
    }
  }
  return true;
}

Evaluation FastPreprocessor::evaluate(ExpressionKind kind, const Directive& directive,
                                      const Frame& frame) {
  defineLevel(frame);
  const EvaluationContext context{
      macros_, [this, &frame](const Consulted& header) {
        found_.tested.emplace_back(frame.file, header.name);
        const int start = header.kind == Consulted::Kind::HasIncludeNext ? frame.nextPlace : -1;
        return lookup_.findNext(header.name, header.angled, *frame.folder, start).file() != nullptr;
      }};
  const Evaluation result = conditions_->evaluate(kind, directive.text, context);
  if (result.undecidable)
    giveUp(frame, "an expression that rests on more than macros, such as on __LINE__",
           directive.line);
  else if (result.malformed)
    blame(directive, frame);
  return result;
}

// As an ordinary macro, it takes part in the reuse of results like any other.
void FastPreprocessor::defineLevel(const Frame& frame) {
  while (frame.level && levels_.size() <= *frame.level)
    levels_.push_back(
        files_.strings().intern(fmt::format("{} {}", levelName_.text(), levels_.size())));
  const PooledString level = frame.level ? levels_[*frame.level] : builtin_;
  const PooledString current = macros_[levelName_];
  if (current != level && (current == builtin_ || llvm::is_contained(levels_, current)))
    macros_.set(levelName_, level);
}

void FastPreprocessor::blame(const Directive& directive, const Frame& frame) {
  if (frame.file->inProject && !frame.isCommandLine)
    found_.faults.emplace_back(frame.file, &directive);
}

} // namespace incmap::inline scan
