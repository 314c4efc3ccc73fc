#include "scan/Replayer.h"

#include "support/Limits.h"

namespace incmap {

using Kind = DirectiveKind;

Replayer::Replayer(FileCache& files)
    : files_(files), builtin_(files.symbols().intern(builtinDefinition)), lookup_(files) {}

std::optional<Recording> Replayer::replay(const PathEntry& source, const Setup& setup,
                                          const std::string& dialectKey) {
  if (!setup.replayable)
    return std::nullopt;
  if (!decider_ || dialectKey != dialectKey_) {
    decider_ = std::make_unique<Decider>(setup.invocation, files_.symbols());
    dialectKey_ = dialectKey;
  }
  setup_ = &setup;
  lookup_.use(setup.searchFolders, setup.searchPath.firstAngled);
  ++unit_;
  recording_ = {};
  pushedMacros_.clear();
  macros_.clear();
  for (const Symbol name : setup.builtinMacros)
    macros_.set(name, builtin_);

  if (!follow(setup.predefines, {source.file, setup.directory, -1, 1, true}) ||
      !enter({source.file, source.folder}))
    return std::nullopt;
  return std::move(recording_);
}

bool Replayer::enter(const Frame& frame) {
  const Outline& outline = files_.outline(*frame.file);
  // Near the limits, Clang's own counting decides.
  return outline.complete && outline.refusal.empty() &&
         (outline.syntax & setup_->foreignSyntax) == 0 && frame.depth + 2 < limits::includeDepth &&
         recording_.includes.size() < limits::includesPerUnit && follow(outline, frame);
}

bool Replayer::follow(const Outline& outline, const Frame& frame) {
  const std::vector<Directive>& all = outline.directives;
  for (size_t at = 0; at < all.size(); ++at) {
    if (all[at].opensCondition()) {
      for (; all[at].kind != Kind::Endif; at = all[at].nextBranch) {
        const std::optional<bool> taken = takes(all[at], frame);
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

bool Replayer::apply(const Directive& directive, const Frame& frame) {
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
    return false;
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
    return true;
  }
}

bool Replayer::include(const Directive& directive, const Frame& frame) {
  Symbol name = directive.name;
  bool angled = directive.angled;
  if (!name) {
    const std::optional<Answer> answer = decide(Question::HeaderName, directive, frame);
    if (!answer || !answer->header)
      return answer.has_value();
    name = answer->header;
    angled = answer->angled;
  }
  const FoundHeader found = directive.kind == Kind::IncludeNext
                                ? lookup_.findNext(name, angled, *frame.folder, frame.foundIn)
                                : lookup_.find(name, angled, *frame.folder);
  SourceFile* target = found.file();
  recording_.includes.push_back(
      {frame.file, target, name, frame.isCommandLine ? 0 : directive.line, angled});
  if (target == nullptr)
    return found.entry == nullptr;
  if (target->identity < onceIn_.size() && onceIn_[target->identity] == unit_)
    return true;
  return enter({target, found.entry->folder, found.folder, frame.depth + 1});
}

std::optional<bool> Replayer::takes(const Directive& branch, const Frame& frame) {
  if (branch.kind == Kind::Else)
    return true;
  if (branch.kind == Kind::Ifdef || branch.kind == Kind::Elifdef)
    return static_cast<bool>(macros_[branch.name]);
  if (branch.kind == Kind::Ifndef || branch.kind == Kind::Elifndef)
    return !macros_[branch.name];
  const std::optional<Answer> answer = decide(Question::Condition, branch, frame);
  return answer ? std::optional(answer->holds) : std::nullopt;
}

std::optional<Answer> Replayer::decide(Question question, const Directive& directive,
                                       const Frame& frame) {
  const Situation situation{
      macros_, [this, &frame](const Premise& header) {
        const int after = header.kind == Premise::Kind::HasIncludeNext ? frame.foundIn : -1;
        return lookup_.findNext(header.name, header.angled, *frame.folder, after).file() != nullptr;
      }};
  const Answer answer = decider_->decide(question, directive.text, situation);
  if (answer.undecidable)
    return std::nullopt;
  if (answer.malformed)
    blame(directive, frame);
  return answer;
}

void Replayer::blame(const Directive& directive, const Frame& frame) {
  if (frame.file->inProject && !frame.isCommandLine)
    recording_.faults.emplace_back(frame.file, &directive);
}

} // namespace incmap
