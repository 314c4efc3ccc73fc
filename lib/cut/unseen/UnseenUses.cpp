#include "cut/unseen/UnseenUses.h"

#include "cut/unseen/Reachability.h"
#include "source/ClangCompat.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline cut {

bool UnseenUse::isShownBy(const ParsedLines& coverage, FileNotes& notes) const {
  return coverage.hasBranch(use, notes) && !coverage.dropped.contains({use.key(), name.id()}) &&
         (detour.file == nullptr || !coverage.hasLine(detour)) &&
         (declaration.file == nullptr || !declaration.file->inProject ||
          coverage.hasBranch(declaration, notes));
}

class UnseenUses::Search {
public:
  Search(UnseenUses& owner, const Plan& plan, const ParsedLines& coverage)
      : owner_(owner), graph_(owner.graph_), notes_(owner.notes_), plan_(plan), coverage_(coverage),
        reachability_(graph_, plan, notes_), isIndexed_(graph_.files.size()) {
    for (const size_t removal : plan.standing())
      for (const IncludeId id : plan.includesOf(removal))
        if (const Include& include = graph_.includes[id]; include.target != noId)
          losses_.push_back({removal, &include, reachability_.before(include.target)});
    // The narrowest is the likeliest to be to blame for what several bring.
    std::ranges::stable_sort(losses_, {}, [](const Loss& loss) { return loss.behind.size(); });
    for (Loss& loss : losses_) {
      for (const FileId file : filesIn(loss.behind)) {
        index(file);
        for (const Include& include : graph_.includesOf(file))
          if (include.target == noId && !include.disabled && graph_.files[file].inProject())
            loss.missing.push_back(&include);
      }
    }
  }

  void searchFrom(FileId loser) {
    loser_ = loser;
    before_ = reachability_.before(loser);
    after_ = reachability_.after(loser);
    sure_.clear();
    const std::vector<FileId> files = filesIn(before_);
    std::ranges::for_each(files, [&](FileId file) { index(file); });
    for (const Loss& loss : losses_) {
      if (before_.count(loss.include->file) == 0)
        continue;
      Terms route;
      addTerms(route, reachability_.conditionOf(*loss.include));
      const std::vector<const Include*> chain = Reachability::chainTo(loss.include->file, before_);
      addRoute(route, chain);
      if (surelyAfter(route).count(loss.include->target) != 0)
        continue; // Any other removal on the way is a loss of its own.
      for (const Mention& mention : vocabularyOf(loser).mentions)
        judge(loser, mention, loss, route);
      if (isCFamilySource(graph_.pathOf(loser)))
        searchGuests(files, chain.empty() ? loss.include->line : chain.back()->line, loss, route);
    }
  }

  std::vector<UnseenUse> found;

private:
  using Sort = Declared::Sort;

  struct Loss {
    size_t removal = 0;
    const Include* include = nullptr;
    Reached behind;
    std::vector<const Include*> missing = {}; // The includes there that are not found.
  };

  struct Site {
    FileId file;
    Declared declared;
  };

  static std::vector<FileId> filesIn(const Reached& reached) {
    std::vector<FileId> files;
    llvm::append_range(files, llvm::make_first_range(reached));
    std::ranges::sort(files);
    return files;
  }

  const Vocabulary& vocabularyOf(FileId file) {
    std::optional<Vocabulary>& known = owner_.vocabularies_[file];
    if (!known) {
      const SourceFile* source = plan_.findFile(file);
      known =
          readVocabulary(source != nullptr ? notes_.textOf(*source) : "", owner_.files_.strings());
      if (!graph_.files[file].inProject())
        known->mentions = std::vector<Mention>();
    }
    return *known;
  }

  /// Of a library, only what the units have seen counts: the rest is for other systems.
  void index(FileId file) {
    const SourceFile* source = isIndexed_[file] ? nullptr : plan_.findFile(file);
    isIndexed_[file] = true;
    if (source == nullptr)
      return;
    for (const Declared& each : vocabularyOf(file).declared)
      if (source->inProject ||
          (each.sort != Sort::Operand &&
           (!coverage_.hasRead(source) || coverage_.hasLine({source, each.line}))))
        sites_[each.name.id()].push_back({file, each});
    for (auto each = coverage_.generated.lower_bound({{source, 0}, 0});
         each != coverage_.generated.end() && each->first.first.first == source; ++each)
      sites_[each->second.id()].push_back(
          {file, {each->second, each->first.first.second, Sort::Plain, /*inNamespace=*/false}});
  }

  std::span<const Site> sitesOf(PooledString name) const {
    const auto sites = sites_.find(name.id());
    return sites != sites_.end() ? sites->second : std::span<const Site>();
  }

  Place placeOf(FileId file, unsigned line) const { return {&plan_.fileOf(file), line}; }

  void addRoute(Terms& terms, const std::vector<const Include*>& chain) const {
    for (const Include* include : chain)
      addTerms(terms, reachability_.conditionOf(*include));
  }

  const Reached& surelyAfter(const Terms& given) {
    const auto [known, isNew] = sure_.try_emplace(given);
    if (isNew)
      known->second = reachability_.surelyAfter(loser_, given);
    return known->second;
  }

  /// A header that is not complete in itself counts on what its source has included before it.
  void searchGuests(const std::vector<FileId>& files, unsigned line, const Loss& loss,
                    const Terms& route) {
    const Reached earlier = reachability_.before(loser_, line);
    for (const FileId guest : files) {
      if (!graph_.files[guest].inProject() || earlier.count(guest) != 0 || after_.count(guest) == 0)
        continue;
      for (const auto& [mention, site] : borrowedBy(guest)) {
        Terms terms = route;
        addRoute(terms, Reachability::chainTo(guest, after_));
        judgeSite(guest, *mention, site, loss, terms);
      }
    }
  }

  /// The project's names that a file has in skipped code, and reaches no declaration of.
  const std::vector<std::pair<const Mention*, Site>>& borrowedBy(FileId file) {
    const auto [known, isNew] = borrowed_.try_emplace(file);
    const Reached own = isNew ? reachability_.before(file) : Reached();
    for (const Mention& mention :
         isNew ? vocabularyOf(file).mentions : std::span<const Mention>()) {
      const std::span<const Site> sites = sitesOf(mention.name);
      if (mention.inMacro || mention.isLocal || mention.isMember ||
          std::ranges::any_of(sites, [&](const Site& site) { return own.count(site.file) != 0; }) ||
          coverage_.hasBranch(placeOf(file, mention.line), notes_))
        continue;
      for (const Site& site : sites)
        if (graph_.files[site.file].inProject())
          known->second.emplace_back(&mention, site);
    }
    return known->second;
  }

  void judge(FileId file, const Mention& mention, const Loss& loss, const Terms& route) {
    for (const Site& site : sitesOf(mention.name))
      judgeSite(file, mention, site, loss, route);
    if (mention.isQualified)
      judgeStandardName(file, mention, loss, route);
    if (!mention.isMember && !mention.isLocal && sitesOf(mention.name).empty())
      judgeUnknownName(file, mention, loss, route);
  }

  bool mayMean(FileId file, const Mention& mention, const Site& site) {
    const Declared& declared = site.declared;
    const auto isClass = [](const Site& each) { return each.declared.sort == Sort::Class; };
    if (mention.isMember || declared.sort == Sort::Member)
      return declared.sort == Sort::Member && (mention.isMember || mention.isQualified);
    if (declared.sort == Sort::Operand)
      return std::ranges::any_of(sitesOf(declared.name), [&](const Site& each) {
        return isClass(each) && graph_.files[each.file].inProject();
      });
    return graph_.files[site.file].inProject() ||
           (!mention.isLocal &&
            (!declared.inNamespace || mention.isQualified || vocabularyOf(file).usesNamespace));
  }

  /// Whether what surely stays has such a declaration, where the terms hold.
  bool stays(PooledString name, const Terms& terms, llvm::function_ref<bool(const Site&)> serves) {
    const Reached& sure = surelyAfter(terms);
    Terms given = terms; // As for `#ifndef X`, `#define X`.
    addTerms(given, Condition::parse("!defined(" + name.str() + ")"));
    return std::ranges::any_of(sitesOf(name), [&](const Site& other) {
      return sure.count(other.file) != 0 && serves(other) &&
             (!graph_.files[other.file].inProject() ||
              hasTerms(given, notes_.conditionAt(placeOf(other.file, other.declared.line))));
    });
  }

  bool isReplaced(const Mention& mention, const Site& site, const Terms& terms) {
    const Declared& lost = site.declared;
    const auto is = [](Sort sort) {
      return [sort](const Site& each) { return each.declared.sort == sort; };
    };
    // Unless its class is still known, code has to name that too.
    if (lost.sort == Sort::Member)
      return !stays(lost.owner, terms, is(Sort::Forward)) ||
             stays(lost.owner, terms, is(Sort::Class));
    if (graph_.files[site.file].inProject() &&
        (lost.sort == Sort::Function || lost.sort == Sort::Operand))
      return false;
    const Sort least = lost.sort == Sort::Class && !mention.isPointee            ? Sort::Class
                       : lost.sort == Sort::Plain || lost.sort == Sort::Function ? Sort::Plain
                                                                                 : Sort::Forward;
    return stays(lost.name, terms, [&](const Site& other) {
      return other.declared.sort >= least && other.declared.sort <= Sort::Class;
    });
  }

  void judgeSite(FileId file, const Mention& mention, const Site& site, const Loss& loss,
                 Terms terms) {
    if (loss.behind.count(site.file) == 0 || surelyAfter(terms).count(site.file) != 0 ||
        !mayMean(file, mention, site))
      return;
    UnseenUse use{loss.removal,
                  loser_,
                  placeOf(file, mention.line),
                  mention.name,
                  placeOf(site.file, site.declared.line),
                  {}};
    const auto dropped = coverage_.dropped.find({use.use.key(), mention.name.id()});
    const bool isDropped = dropped != coverage_.dropped.end() &&
                           owner_.files_.tree().isTrusted(dropped->second.file->path) &&
                           !notes_.conditionAt(dropped->second).empty();
    const bool isSeen =
        !mention.inMacro && !isDropped && coverage_.hasBranch(use.use, notes_) &&
        (use.declaration.file->inProject ? coverage_.hasBranch(use.declaration, notes_)
                                         : graph_.isCompiled(site.file));
    if (isSeen && after_.count(site.file) == 0)
      return;
    addTerms(terms, notes_.conditionAt(use.use));
    addRoute(terms, Reachability::chainTo(site.file, loss.behind));
    if (use.declaration.file->inProject)
      addTerms(terms, notes_.conditionAt(use.declaration));
    if (isDropped)
      addTerms(terms, notes_.conditionAt(dropped->second).negated());
    if (surelyAfter(terms).count(site.file) != 0 || isReplaced(mention, site, terms))
      return;
    if (isSeen) {
      const std::vector<const Include*> chain = Reachability::chainTo(site.file, after_);
      const auto detour = std::ranges::find_if(chain, [&](const Include* each) {
        return !hasTerms(terms, reachability_.conditionOf(*each));
      });
      if (detour == chain.end())
        return;
      use.detour = placeOf((*detour)->file, (*detour)->line);
      addTerms(terms, reachability_.conditionOf(**detour).negated());
    }
    report(use, mention, terms);
  }

  /// <iosfwd> declares std::ostringstream, but only <sstream> makes it usable.
  void judgeStandardName(FileId file, const Mention& mention, const Loss& loss,
                         const Terms& route) {
    const auto [known, isNew] = standardHeaders_.try_emplace(mention.name.id());
    if (const std::string names =
            isNew ? compat::standardHeadersOf("std::", mention.name.text(), true) : "";
        !names.empty())
      for (const FileId each : graph_.files.ids())
        if (!graph_.files[each].inProject() && graph_.isCompiled(each) &&
            llvm::is_contained(split(names, ' '), fmt::format("<{}>", nameOf(graph_.pathOf(each)))))
          known->second.push_back(each);
    const std::vector<FileId> headers = known->second;
    const auto lost =
        std::ranges::find_if(headers, [&](FileId each) { return loss.behind.count(each) != 0; });
    if (lost == headers.end() || mention.isPointee ||
        (!mention.inMacro && coverage_.hasBranch(placeOf(file, mention.line), notes_)))
      return;
    Terms terms = route;
    addTerms(terms, notes_.conditionAt(placeOf(file, mention.line)));
    const Reached& sure = surelyAfter(terms);
    if (std::ranges::none_of(headers, [&](FileId each) { return sure.count(each) != 0; }) &&
        !stays(mention.name, terms, [](const Site& each) {
          return each.declared.sort == Sort::Class || each.declared.sort == Sort::Function;
        }))
      report(
          {loss.removal, loser_, placeOf(file, mention.line), mention.name, placeOf(*lost, 0), {}},
          mention, terms);
  }

  /// A name that nothing declares may be that of a header which this machine lacks.
  void judgeUnknownName(FileId file, const Mention& mention, const Loss& loss, const Terms& route) {
    const Place place = placeOf(file, mention.line);
    if (loss.missing.empty() || (!mention.inMacro && coverage_.hasBranch(place, notes_)))
      return;
    const Condition condition = notes_.conditionAt(place);
    const std::vector<std::string_view> tested = macrosNamedIn(condition.text());
    for (const Include* missing : loss.missing) {
      Terms terms;
      addTerms(terms, missing->condition);
      addRoute(terms, Reachability::chainTo(missing->file, loss.behind));
      const Condition needs = Condition::allOf(terms);
      if (llvm::is_contained(tested, mention.name.text()) ||
          (std::ranges::find_first_of(tested, macrosNamedIn(needs.text())) == tested.end() &&
           (graph_.isCompiled(file) || !tested.empty() || !isCFamilySource(graph_.pathOf(file)))))
        continue;
      addTerms(terms, condition);
      addTerms(terms, Condition::allOf(route));
      const auto namesIt = [&](const auto& reached) {
        return std::ranges::count(graph_.includesOf(reached.first), missing->spelling,
                                  &Include::spelling) > 0;
      };
      if (llvm::none_of(surelyAfter(terms), namesIt))
        report({loss.removal, loser_, place, mention.name, {}, {}}, mention, terms);
    }
  }

  /// One use stands for all in its branch that the same parse would show.
  void report(UnseenUse use, const Mention& mention, const Terms& terms) {
    if (std::ranges::any_of(terms, &Condition::isNever))
      return;
    if (!mention.inMacro)
      use.condition = Condition::allOf(terms);
    if (reported_
            .emplace(use.removal, loser_, use.use.file,
                     notes_.branchesOf(*use.use.file).branchAround(use.use.line).first,
                     use.condition)
            .second)
      found.push_back(std::move(use));
  }

  UnseenUses& owner_;
  const IncludeGraph& graph_;
  FileNotes& notes_;
  const Plan& plan_;
  const ParsedLines& coverage_;
  Reachability reachability_;
  std::vector<Loss> losses_;
  FileSet isIndexed_;
  llvm::DenseMap<uint32_t, std::vector<Site>> sites_; // By name, like `standardHeaders_`.
  llvm::DenseMap<uint32_t, std::vector<FileId>> standardHeaders_;
  std::map<FileId, std::vector<std::pair<const Mention*, Site>>> borrowed_;
  std::set<std::tuple<size_t, FileId, const SourceFile*, unsigned, std::optional<Condition>>>
      reported_;

  // Of the file being searched from.
  FileId loser_;
  Reached before_;
  Reached after_;
  std::map<Terms, Reached> sure_;
};

std::vector<UnseenUse> UnseenUses::find(const std::vector<FileId>& losers, const Plan& plan,
                                        const ParsedLines& coverage) {
  Search search(*this, plan, coverage);
  for (const FileId loser : losers)
    search.searchFrom(loser);
  return std::move(search.found);
}

} // namespace incmap::inline cut
