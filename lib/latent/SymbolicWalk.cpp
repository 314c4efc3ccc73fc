#include "latent/SymbolicWalk.h"

#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>

namespace incmap::inline latent {
namespace {

using Kind = DirectiveKind;

constexpr size_t stepsPerScope = 50; // A directive that is passed by counts as one.

struct CannotFollow {};

/// One attempt.
class Walker {
public:
  Walker(const WalkRequest& request, WalkScope& scope, SourceIndex& index, Terms& terms,
         size_t& steps, size_t lastStep)
      : request_(request), graph_(index.graph()), end_(graph_.includes[request.end]), scope_(scope),
        index_(index), terms_(terms), steps_(steps), lastStep_(lastStep),
        assumption_(index.layout().assumptionOf(request.start)),
        macros_(terms, request.mode,
                {[this](const std::string& macro) { isStale_ |= scope_.addTested(macro); },
                 [this](const std::string& call) { return answer(call); }}),
        result_{{}, terms.truth(true), {}, {}} {}

  /// Empty if it has to be done again.
  std::optional<WalkResult> run() && {
    if (extensionOf(graph_.pathOf(request_.start)) == "c")
      macros_.readAsC();
    assume();
    for (const Include& include : graph_.includesOf(request_.start)) {
      // Another build may force other headers, which is no more than a command line can do.
      if (!include.forced() || (isAnyBuild() && !isOnRoute(include)))
        continue;
      take(include, isAnyBuild() ? macros_.unknown("-include " + include.spelling.str()).isDefined
                                 : constant(true));
    }
    enter(request_.start);
    result_.compiles = negation(macros_.fails());
    return isStale_ ? std::nullopt : std::optional(std::move(result_));
  }

private:
  /// One #if up to its #endif. Its conditions are evaluated only once something inside matters.
  struct Group {
    size_t branch = 0;                  // The directive that opened the present branch.
    size_t firstUntested = 0;           // The branches from here on have not been evaluated.
    std::optional<Formula> noneEarlier; // That none of those before has been taken.
    bool isEntered = false;             // Whether the present branch is a scope of macros_.
  };

  /// When a file has passed its `#pragma once`.
  struct Once {
    Formula any;
    llvm::SmallVector<Formula, 1> each = {};
  };

  struct Frame {
    FileId file = noId;
    const std::vector<Directive>& directives;
    std::vector<Group> groups = {};
  };

  bool isAnyBuild() const { return request_.mode == WalkMode::AnyBuild; }
  Formula constant(bool truth) const { return terms_.truth(truth); }
  bool isEnd(const Include& include) const {
    return include.file == end_.file && include.line == end_.line;
  }
  bool isOnRoute(const Include& include) const {
    return isEnd(include) || scope_.leadsToEnd(include.target);
  }
  /// Whether what the file says of macros may be otherwise in another build.
  bool mayDiffer(FileId file) {
    return isAnyBuild() &&
           (index_[file].isOpaque || index_[file].hasRivals || index_.isGenerated(file));
  }

  void spend(size_t steps) {
    steps_ += steps + (macros_.cost() - std::exchange(costCounted_, macros_.cost()));
    if (steps_ > lastStep_)
      throw CannotFollow();
  }

  void assume() {
    if (!assumption_.empty())
      result_.assumptions.emplace_back(macros_.reached(), macros_.holdsEitherWay(assumption_));
  }

  std::optional<bool> answer(const std::string& call) {
    const std::string_view header = between(call, "__has_include(", ")");
    if (files_.empty() || header.size() < 3 || !isOneOf(header.substr(0, 1), {"<", "\""}))
      return std::nullopt;
    return index_.hasHeader(files_.back(), header.substr(1, header.size() - 2), header[0] == '<');
  }

  void enter(FileId file) {
    constexpr size_t mostRecursion = 4;
    const LexedFile* lexed = index_[file].lexed;
    Formula isNew = macros_.reached();
    if (const auto once = once_.find(file); once != once_.end()) {
      const auto isImplied = [&](const Formula& each) { return macros_.isImplied(each); };
      if (std::ranges::any_of(once->second.each, isImplied))
        return;
      isNew = both(isNew, negation(once->second.any));
    }
    if (isNew.isFalse())
      return;
    if (lexed == nullptr || !lexed->isPlain() || files_.size() > limits::includeDepth ||
        static_cast<size_t>(std::ranges::count(files_, file)) > mostRecursion)
      throw CannotFollow();
    spend(stepsPerScope);
    const Formula outer = macros_.reached();
    files_.push_back(file);
    macros_.enter(isNew);
    if (index_[file].sureGuard() == nullptr || index_[file].sureGuard() != lexed->directives.data())
      forgetWhatMayDiffer(file);
    Frame frame{file, lexed->directives};
    for (size_t at = 0; at < frame.directives.size(); ++at) {
      spend(1);
      // A compiler ignores this in the main file. Under an #if, it comes with a guard.
      if (frame.directives[at].kind == Kind::PragmaOnce && files_.size() > 1 &&
          frame.groups.empty()) {
        Once& once = once_.try_emplace(file, Once{outer}).first->second;
        once.any = either(once.any, outer);
        once.each.push_back(outer);
      }
      at = follow(frame, at);
    }
    macros_.leave();
    files_.pop_back();
  }

  /// Returns the index of the last directive that it has dealt with.
  size_t follow(Frame& frame, size_t at) {
    const Directive& directive = frame.directives[at];
    if (directive.opensCondition()) {
      frame.groups.push_back({at, at, std::nullopt});
      if (&directive == index_[frame.file].sureGuard() && !enterGuard(frame, at))
        return directive.nextBranch - 1;
    } else if (directive.startsLaterBranch() || directive.kind == Kind::Endif) {
      if (std::exchange(frame.groups.back().isEntered, false))
        macros_.leave();
      frame.groups.back().branch = at;
      if (directive.kind == Kind::Endif)
        frame.groups.pop_back();
    } else if (directive.isInclude() || directive.concernsModules()) {
      include(frame, directive);
    } else if (directive.kind == Kind::Error) {
      if (!mayDiffer(frame.file) && !index_[frame.file].isOpaque && concernsWalk(frame) &&
          isReached(frame))
        macros_.fail(constant(true));
    } else if (directive.name && scope_.matters(directive.name.text()) && isReached(frame)) {
      change(frame, at);
    }
    return at;
  }

  /// Returns whether the body can be reached.
  bool enterGuard(Frame& frame, size_t at) {
    const Directive& define = frame.directives[at + 1];
    const std::string macro = define.name.str();
    isStale_ |= scope_.addGuard(macro, frame.file);
    if (!scope_.isTested(macro) && frame.groups.size() == 1) {
      const Formula isNew = both(macros_.reached(), negation(macros_.isGuardDefined(macro)));
      // Either way it is defined now, and to say so spares entering the file a third time.
      macros_.define(macro, &index_.definitionOf(define));
      macros_.enter(isNew);
      frame.groups.back().isEntered = true;
    }
    if (!isReached(frame))
      return false;
    forgetWhatMayDiffer(frame.file);
    return true;
  }

  /// A generated file may come to define what it now only mentions.
  void forgetWhatMayDiffer(FileId file) {
    if (index_[file].isOpaque)
      return;
    for (const std::string_view macro : scope_.testedIn(file))
      if (mayDiffer(file) && !isGuardOf(file, macro))
        macros_.forget(macro, graph_.pathOf(file));
  }

  bool isGuardOf(FileId file, std::string_view macro) const {
    const SourceIndex::Entry& entry = index_[file];
    return entry.guard.isSure && entry.guard.branch[1].name.text() == macro;
  }

  /// Whether an #error here has to be avoided. One in a file by the way may hang on anything.
  bool concernsWalk(const Frame& frame) const {
    return scope_.leadsToEnd(frame.file) || !scope_.testedIn(frame.file).empty();
  }

  void change(const Frame& frame, size_t at) {
    const Directive& directive = frame.directives[at];
    const std::string macro = directive.name.str();
    if (directive.kind == Kind::PopMacro)
      macros_.forget(macro, "pop_macro");
    else if (directive.kind != Kind::Define && directive.kind != Kind::Undef)
      return;
    else if (!isGuardOf(frame.file, macro) && mayDiffer(frame.file))
      vary(directive, frame.file);
    else
      apply(directive);
  }

  void apply(const Directive& change) {
    macros_.define(change.name.str(),
                   change.kind == Kind::Define ? &index_.definitionOf(change) : nullptr);
  }

  void vary(const Directive& change, FileId file) {
    apply(change);
    macros_.forget(change.name.str(), graph_.pathOf(file));
  }

  /// Evaluates the conditions around the present directive. Returns false if they plainly fail.
  bool isReached(Frame& frame) { return isReached(frame, frame.groups.size()); }

  /// The same for the outermost `depth` of them.
  bool isReached(Frame& frame, size_t depth) {
    for (Group& group : std::span(frame.groups).first(depth)) {
      if (group.isEntered)
        continue;
      Formula noneEarlier = group.noneEarlier.value_or(macros_.reached());
      Formula isTaken = noneEarlier;
      for (; group.firstUntested <= group.branch;
           group.firstUntested = frame.directives[group.firstUntested].nextBranch) {
        if (noneEarlier.isFalse()) {
          isTaken = noneEarlier;
          continue;
        }
        macros_.enter(noneEarlier);
        const Formula holds = test(frame.directives[group.firstUntested], frame.file);
        macros_.leave();
        isTaken = both(noneEarlier, holds);
        noneEarlier = both(noneEarlier, negation(holds));
      }
      group.noneEarlier = noneEarlier;
      group.isEntered = true;
      macros_.enter(isTaken);
    }
    return !macros_.reached().isFalse();
  }

  Formula test(const Directive& branch, FileId file) {
    spend(stepsPerScope);
    if (branch.kind == Kind::Else)
      return constant(true);
    if (branch.kind == Kind::Ifdef || branch.kind == Kind::Elifdef)
      return macros_.isDefined(branch.name.str());
    if (branch.kind == Kind::Ifndef || branch.kind == Kind::Elifndef)
      return negation(macros_.isDefined(branch.name.str()));
    return macros_.holds(index_.conditionOf(branch), graph_.pathOf(file));
  }

  void include(Frame& frame, const Directive& directive) {
    const auto range =
        std::ranges::equal_range(graph_.includesOf(frame.file), directive.line, {}, &Include::line);
    const std::span<const Include> variants(range.begin(), range.end());
    const auto matters = [&](const Include& each) {
      return isOnRoute(each) || (!each.imported && scope_.matters(each.target));
    };
    if (variants.empty() && index_[frame.file].isOpaque && directive.isInclude()) {
      forgetWhatMayChange(frame.file); // The graph has left out where this leads.
    } else if (!variants.empty() && index_.isDispatched(variants.front())) {
      macros_.passUnseenHeader(/*overrules=*/true);
    } else if (std::ranges::none_of(variants, matters)) {
      if (std::ranges::any_of(
              variants, [&](const Include& each) { return effectOf(each) != Unseen::Nothing; }))
        testBeforePassing(frame);
      for (const Include& variant : variants)
        passBy(variant);
    } else if (isReached(frame)) {
      if (isEnd(variants.front()))
        assume();
      if (directive.name)
        takeOneOf(choicesAmong(variants, std::nullopt), constant(true));
      else
        takeComputed(directive, variants);
    }
  }

  /// What the headers behind an include may do to macros without the walk's seeing it.
  Unseen effectOf(const Include& include) const {
    if (include.disabled || include.imported)
      return Unseen::Nothing;
    if (include.target == noId)
      return include.angled ? Unseen::Defines : Unseen::Overrules;
    return index_[include.target].effect();
  }

  void passBy(const Include& include) {
    if (const Unseen effect = effectOf(include); effect != Unseen::Nothing)
      macros_.passUnseenHeader(/*overrules=*/effect == Unseen::Overrules);
  }

  /// A branch that holds a later include on the route must be tested with the macros as they are
  /// now.
  void testBeforePassing(Frame& frame) {
    if (!isAnyBuild() || !scope_.leadsToEnd(frame.file))
      return;
    for (size_t depth = frame.groups.size(); depth > 0 && !frame.groups[depth - 1].isEntered;
         --depth) {
      const Directive& branch = frame.directives[frame.groups[depth - 1].branch];
      const auto isOnRouteWithin = [&](const Include& each) {
        return each.line > branch.line && each.line < frame.directives[branch.nextBranch].line &&
               isOnRoute(each);
      };
      if (std::ranges::any_of(graph_.includesOf(frame.file), isOnRouteWithin)) {
        isReached(frame, depth);
        return;
      }
    }
  }

  void forgetWhatMayChange(FileId opaque) {
    for (const std::string_view macro : scope_.testedIn(opaque))
      macros_.forget(macro, nameOf(graph_.pathOf(opaque)));
  }

  /// Where a header's name leads hangs on the search path, which the start's own units tell best.
  std::vector<IncludeId> choicesAmong(std::span<const Include> variants,
                                      std::optional<std::string_view> spelling) {
    std::vector<IncludeId> all;
    for (const Include& variant : variants)
      if (!spelling || variant.spelling.text() == *spelling)
        all.push_back(graph_.idOf(variant));
    if (all.size() <= 1)
      return all;
    std::vector<IncludeId> own = index_.takenFrom(request_.start, variants);
    std::erase_if(own, [&](IncludeId id) { return !llvm::is_contained(all, id); });
    return own.empty() ? all : own;
  }

  void takeComputed(const Directive& directive, std::span<const Include> variants) {
    for (const ComputedHeader& header : macros_.headersOf(directive.text.text())) {
      const std::vector<IncludeId> choices = header.spelling.empty()
                                                 ? chosenByFlags(variants)
                                                 : choicesAmong(variants, header.spelling);
      if (header.spelling.empty() && !isAnyBuild()) {
        takeByFlag(header, choices);
        continue;
      }
      takeOneOf(choices, header.when);
      if (choices.empty() || header.spelling.empty())
        macros_.passUnseenHeader(/*overrules=*/true);
    }
  }

  /// Returns the possible targets of `#include MACRO` where a flag sets MACRO. It prefers those
  /// that units like the start's open. Failing that it takes the target that all units open, unless
  /// only that target's own component does.
  std::vector<IncludeId> chosenByFlags(std::span<const Include> variants) {
    std::vector<IncludeId> choices = index_.takenFrom(request_.start, variants);
    if (choices.empty() && std::ranges::count_if(variants, &Include::compiled) == 1)
      if (const Include& only = *std::ranges::find_if(variants, &Include::compiled);
          !index_.isOwnChoice(only))
        choices.push_back(graph_.idOf(only));
    return choices;
  }

  void takeByFlag(const ComputedHeader& header, const std::vector<IncludeId>& choices) {
    if (choices.empty() || header.macro.empty()) {
      macros_.fail(header.when);
      return;
    }
    const Include& chosen = graph_.includes[bestOf(choices)];
    result_.headerMacros[header.macro] =
        chosen.angled ? "<" + chosen.spelling.str() + ">" : '"' + chosen.spelling.str() + '"';
    take(chosen, header.when);
  }

  IncludeId bestOf(const std::vector<IncludeId>& choices) const {
    return std::ranges::max(choices, {}, [&](IncludeId id) {
      return std::pair(id == request_.end, isOnRoute(graph_.includes[id]));
    });
  }

  void takeOneOf(const std::vector<IncludeId>& choices, const Formula& when) {
    if (choices.empty())
      return;
    if (choices.size() == 1 || !isAnyBuild()) {
      take(graph_.includes[bestOf(choices)], when);
      return;
    }
    Formula noneEarlier = when;
    for (const IncludeId id : choices) {
      const Include& include = graph_.includes[id];
      const Formula isChosen =
          id == choices.back()
              ? constant(true)
              : macros_.unknown("where " + include.spelling.str() + " is found").isDefined;
      take(include, both(noneEarlier, isChosen));
      noneEarlier = both(noneEarlier, negation(isChosen));
    }
  }

  void take(const Include& include, const Formula& when) {
    macros_.enter(both(macros_.reached(), when));
    if (isOnRoute(include)) {
      const auto [taken, isNew] =
          result_.taken.try_emplace(graph_.idOf(include), macros_.reached());
      taken->second = either(taken->second, macros_.reached());
    }
    if (!scope_.matters(include.target)) {
      passBy(include);
    } else if (include.imported) {
      if (scope_.leadsToEnd(include.target))
        enterModule(include.target);
    } else if (index_[include.target].isOpaque && !scope_.leadsToEnd(include.target)) {
      forgetWhatMayChange(include.target);
      passBy(include);
    } else {
      if (index_[include.target].hasRivals) // One of those may define what this one does not.
        macros_.passUnseenHeader(/*overrules=*/false);
      enter(include.target);
    }
    macros_.leave();
  }

  /// No macro passes into a module, and it has a command of its own.
  void enterModule(FileId interface) {
    if (llvm::is_contained(files_, interface))
      return;
    llvm::StringMap<MacroState::Macro> macros;
    llvm::DenseMap<FileId, Once> once;
    macros_.swapMacros(macros);
    once_.swap(once);
    for (const std::string& macro : scope_.tested())
      if (isAnyBuild())
        macros_.forget(macro, "the command of " + graph_.pathOf(interface));
    const size_t tested = scope_.tested().size();
    enter(interface);
    isStale_ |= scope_.tested().size() != tested;
    macros_.swapMacros(macros);
    once_.swap(once);
  }

  const WalkRequest& request_;
  const IncludeGraph& graph_;
  const Include& end_;
  WalkScope& scope_;
  SourceIndex& index_;
  Terms& terms_;
  size_t& steps_;
  size_t lastStep_;
  size_t costCounted_ = 0; // How much of the macros' cost steps_ has.
  Condition assumption_;
  MacroState macros_;
  WalkResult result_;
  std::vector<FileId> files_; // Those being read.
  llvm::DenseMap<FileId, Once> once_;
  bool isStale_ = false;
};

} // namespace

std::optional<WalkResult> SymbolicWalks::walk(const WalkRequest& request, Terms& terms,
                                              size_t& steps) {
  constexpr size_t mostKept = 64;
  const size_t lastStep = steps + stepsPerWalk;
  const Include& end = index_.graph().includes[request.end];
  index_.add(request.start);
  if (scopes_.size() > mostKept)
    scopes_.clear();
  const auto scope = scopes_
                         .try_emplace({request.start, end.file, end.condition, request.mode},
                                      request.start, end.file, index_, steps)
                         .first;
  try {
    for (;;)
      if (std::optional<WalkResult> result =
              Walker(request, scope->second, index_, terms, steps, lastStep).run())
        return result;
  } catch (const CannotFollow&) {
    scopes_.erase(scope);
    return std::nullopt;
  }
}

} // namespace incmap::inline latent
