#include "cut/Mender.h"

#include "scan/preprocess/HeaderLookup.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline cut {
namespace {

/// How often additions are guessed for one subject, before its removals are given up.
constexpr unsigned mostRounds = 8;

} // namespace

void Mender::learnFrom(const std::vector<Errand>& errands) {
  culprits_.clear();
  const size_t standing = plan_.standing().size();
  for (const Errand& errand : errands)
    for (const size_t removal : trials_.resultOf(errand.subject)->used)
      plan_.markUsed(removal);
  objections_.remove(plan_.removedIncludes());

  std::vector<Proposal> certain;
  std::vector<const Errand*> changed;
  for (const Errand& errand : errands) {
    if (!trials_.resultOf(errand.subject)->difference)
      continue;
    changed.push_back(&errand);
    if (rounds_[errand.subject] < mostRounds)
      llvm::append_range(certain, propose(errand, Certainty::Certain));
  }
  adopt(std::move(certain));
  // A guess costs parses, and the changes so far may have done away with the need for it.
  for (const Errand* errand : changed)
    if (!trials_.isStale(errand->subject, plan_.trial()))
      guessAt(*errand);
  for (const Errand* errand : changed)
    rounds_[errand->subject] += plan_.standing().size() == standing ? 1U : 0U;

  // A probe that fails as it stands only shows nothing.
  for (const Errand& errand : errands)
    if (const auto& problem = trials_.resultOf(errand.subject)->problem;
        problem && errand.subject.isUnit()) {
      diagnostics.push_back(*problem);
      for (const size_t removal : errand.removals)
        plan_.settle(removal, CutVerdict::Unchecked,
                     std::string(split(problem->message, ':').front()));
    }
}

std::vector<Mender::Proposal> Mender::propose(const Errand& errand, Certainty certainty) {
  const std::vector<size_t> culprits = certainty == Certainty::None
                                           ? culpritsAmong(errand.removals, errand.subject)
                                           : std::vector<size_t>();
  std::vector<Proposal> found;
  for (const Reliance& reliance : trials_.resultOf(errand.subject)->reliances)
    if (reliance.certainty == certainty && !reliance.removals.empty() &&
        std::ranges::all_of(reliance.removals, [&](size_t each) { return plan_.stands(each); }) &&
        (certainty != Certainty::None || llvm::is_contained(culprits, reliance.removals.front())))
      found.push_back(proposalFor(reliance, errand.subject.unit));
  const auto isUntried = [&](const Proposal& proposal) {
    const auto& remedies = plan_.remedies();
    const auto remedy = proposal.added ? remedies.find(proposal.added->addition) : remedies.end();
    return !proposal.reliance.mayBeServed &&
           (remedy == remedies.end() || !remedy->second.uses.contains(proposal.added->line));
  };
  return std::ranges::any_of(found, isUntried) ? found : std::vector<Proposal>();
}

/// Takes the surest reliances that suggest something untried. Only a certain one shows a removal to
/// be needed, so before any other does, the removed header's own includes get their turn.
void Mender::guessAt(const Errand& errand) {
  objections_.remove(plan_.removedIncludes());
  if (rounds_[errand.subject] >= mostRounds) {
    giveUpOn(errand, fmt::format(" within the limit of {} rounds", mostRounds));
    return;
  }
  const auto isBlocked = [&](const Proposal& proposal) {
    return std::ranges::any_of(proposal.reliance.removals,
                               [&](size_t each) { return !objectionTo(proposal, each).empty(); });
  };
  for (const Certainty certainty :
       {Certainty::Certain, Certainty::Likely, Certainty::Possible, Certainty::None}) {
    std::vector<Proposal> found = propose(errand, certainty);
    if (found.empty())
      continue;
    if (!std::ranges::any_of(found, isBlocked) || !replaceByParts(errand))
      adopt(std::move(found));
    return;
  }
  if (!replaceByParts(errand))
    giveUpOn(errand);
}

/// Puts the includes of the removed header in its place, and then drops those that can be spared.
bool Mender::replaceByParts(const Errand& errand) {
  const std::vector<size_t> culprits = culpritsAmong(errand.removals, errand.subject);
  const UnitDifference& difference = *trials_.resultOf(errand.subject)->difference;
  std::vector<Proposal> parts;
  for (const size_t removal : culprits)
    for (const Include& part :
         graph_.includesOf(graph_.includes[plan_.includesOf(removal).front()].target)) {
      const Place line{&plan_.fileOf(plan_.includerOf(removal)), plan_.removals[removal].line};
      if (!part.compiled || part.target == noId || !part.condition.empty() ||
          notes_.isPrivate(plan_.fileOf(part.target), *line.file))
        continue;
      Proposal proposal = proposalFor({.place = difference.place,
                                       .name = difference.name,
                                       .user = line,
                                       .header = &plan_.fileOf(part.target),
                                       .removals = {removal}},
                                      errand.subject.unit);
      if (objectionTo(proposal, removal).empty() &&
          !plan_.remedies().contains(proposal.added->addition))
        parts.push_back(std::move(proposal));
    }
  const auto mends = [&](const std::vector<Proposal>& added) {
    std::map<Addition, Remedy> remedies = plan_.remedies();
    for (const Proposal& each : added)
      remedies[each.added->addition] = {
          each.added->target, {each.added->line}, false, {each.reliance.removals.front()}};
    return !trials_.changes(errand.subject, plan_.trialOf(culprits, remedies));
  };
  if (parts.empty() || !mends(parts))
    return false;
  for (size_t index = parts.size(); index-- > 0 && parts.size() > 1;) {
    std::vector<Proposal> fewer = parts;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
    if (mends(fewer))
      parts = std::move(fewer);
  }
  adopt(std::move(parts));
  return true;
}

/// Where nothing names the removal that changes a subject: each that does so alone, or else all.
/// Subjects that change at the same place share the answer, as finding it costs parses.
std::vector<size_t> Mender::culpritsAmong(std::span<const size_t> removals,
                                          const TrialUnit& subject) {
  std::vector<size_t> suspects;
  std::ranges::copy_if(removals, std::back_inserter(suspects),
                       [&](size_t removal) { return plan_.stands(removal); });
  if (suspects.size() < 2)
    return suspects;
  const auto [known, isNew] =
      culprits_.try_emplace({trials_.resultOf(subject)->difference->place.key(), suspects});
  const std::span<const size_t> all = suspects;
  for (const std::span<const size_t> half :
       {all.first(all.size() / 2), all.subspan(all.size() / 2)})
    if (isNew &&
        trials_.changes(subject, plan_.trialOf({half.begin(), half.end()}, plan_.remedies())))
      llvm::append_range(known->second, culpritsAmong(half, subject));
  if (!known->second.empty())
    return known->second;
  // They only do it together. A survey has the rest tried again.
  return plan_.isSurvey() ? std::vector{suspects.front()} : suspects;
}

void Mender::giveUpOn(const Errand& errand, const std::string& within) {
  const UnitDifference& difference = *trials_.resultOf(errand.subject)->difference;
  const std::string file = files_.nameInGraph(difference.place.file->path);
  for (const size_t removal : culpritsAmong(errand.removals, errand.subject)) {
    plan_.removals[removal].uses.push_back(
        {file, difference.place.line, difference.name, "", true});
    plan_.settle(removal, CutVerdict::Needed,
                 fmt::format("no added include mends {}:{}{}: {}", file, difference.place.line,
                             within, difference.what));
  }
}

Mender::Proposal Mender::proposalFor(Reliance reliance, UnitId unit) {
  const SourceFile& file = *reliance.user.file;
  const std::string name = files_.nameInGraph(file.path);
  const std::optional<FileId> user = graph_.find(name);
  if (!user || !file.inProject)
    return {reliance, std::nullopt, name + " lies outside the root, which no patch can reach"};
  const unsigned line = std::max(reliance.user.line, 1U);
  const auto find = [&](std::string_view written, const SourceFile& beside) {
    return findOnPath(written.substr(1, written.size() - 2), written.starts_with('<'),
                      parentOf(beside.path), graph_.searchPaths[graph_.units[unit].searchPath],
                      files_);
  };
  const auto idOf = [&](const SourceFile* header) {
    return header != nullptr ? graph_.find(files_.nameInGraph(header->path)).value_or(noId) : noId;
  };
  if (reliance.standardHeaders) {
    // If the very header that goes has the name, another that has it too would be no gain.
    const std::vector<std::string_view> headers = split(reliance.standardHeaders.text(), ' ');
    std::string_view chosen = headers.front();
    for (const size_t removal : reliance.removals)
      if (const auto same =
              std::ranges::find(headers, "<" + plan_.removals[removal].spelling + ">");
          same != headers.end())
        chosen = *same;
    return {reliance, AddedInclude{{name, std::string(chosen.substr(1, chosen.size() - 2)), true},
                                   idOf(find(chosen, file)),
                                   line}};
  }
  if (const SourceFile* inner = reliance.declaration.file)
    if (const std::string& named = notes_.pragmasOf(*inner).publicHeader; !named.empty())
      if (const SourceFile* header = find(named, *inner); header != nullptr && header != &file)
        reliance.header = header;

  std::vector<UnitId> readers = plan_.readers.reading(*user);
  const auto [spelled, isNew] =
      spellings_.try_emplace({*user, reliance.header, readers.empty() ? unit : noId});
  if (isNew)
    spelled->second =
        speller_.spell(*user, *reliance.header, readers.empty() ? std::vector{unit} : readers);
  if (!spelled->second)
    return {reliance, std::nullopt,
            fmt::format("not every unit that reads {} can find {}", name,
                        files_.nameInGraph(reliance.header->path))};
  return {reliance, AddedInclude{*spelled->second, idOf(reliance.header), line}};
}

std::string Mender::objectionTo(const Proposal& proposal, size_t removal) const {
  if (!proposal.added || !proposal.objection.empty())
    return proposal.objection;
  const std::string clause = objections_.toReturn(plan_.includesOf(removal), *proposal.added);
  return clause.empty() ? "" : proposal.added->consequence(clause);
}

void Mender::adopt(std::vector<Proposal> proposals) {
  std::map<Addition, AddedInclude> distinct;
  for (const Proposal& proposal : proposals)
    if (proposal.added)
      distinct.emplace(proposal.added->addition, *proposal.added);
  std::vector<AddedInclude> added;
  llvm::append_range(added, llvm::make_second_range(distinct));
  std::map<Addition, std::string> breaches;
  for (const auto& [each, breach] : llvm::zip(added, objections_.byRules(added)))
    breaches[each.addition] = breach.empty() ? "" : each.consequence(breach);

  // In a survey, a use with one culprit goes first: it may clear the others of a use with several.
  const bool isSurvey = plan_.isSurvey();
  std::ranges::stable_sort(proposals, {},
                           [](const Proposal& each) { return each.reliance.removals.size(); });
  std::map<std::pair<size_t, std::optional<Addition>>, std::string> objections;
  for (const Proposal& proposal : proposals) {
    const std::vector<size_t>& removals = proposal.reliance.removals;
    if (isSurvey && removals.size() > 1 &&
        !std::ranges::all_of(removals, [&](size_t each) { return plan_.stands(each); }))
      continue;
    std::vector<std::pair<size_t, std::string>> blocked;
    for (const size_t removal : removals) {
      std::string objection = proposal.objection;
      if (proposal.added) {
        const auto [known, isNew] = objections.try_emplace({removal, proposal.added->addition});
        if (isNew)
          known->second = objectionTo(proposal, removal);
        objection = known->second.empty() ? breaches[proposal.added->addition] : known->second;
      }
      if (!objection.empty())
        blocked.emplace_back(removal, std::move(objection));
    }
    std::ranges::stable_partition(blocked, [&](const auto& each) {
      return &plan_.fileOf(plan_.includerOf(each.first)) == proposal.reliance.user.file;
    });
    for (const auto& [removal, objection] :
         std::span(blocked).first(isSurvey && !blocked.empty() ? 1 : blocked.size()))
      record(proposal, removal, objection);
    for (const size_t removal : blocked.empty() ? removals : std::span<const size_t>())
      record(proposal, removal, "");
  }
}

/// An include under a condition may be of a header that other systems lack, or have another for.
Condition Mender::provisoOf(const Proposal& proposal, size_t removal) const {
  const Include& removed = graph_.includes[plan_.includesOf(removal).front()];
  const Reliance& reliance = proposal.reliance;
  const bool hasAlternative =
      std::ranges::any_of(graph_.includesOf(removed.file), [&](const Include& other) {
        Terms terms;
        addTerms(terms, other.condition);
        return hasTerms(terms, removed.condition.negated());
      });
  return !reliance.standardHeaders && (!reliance.header->inProject || hasAlternative)
             ? removed.condition
             : Condition();
}

void Mender::record(const Proposal& proposal, size_t removal, const std::string& objection) {
  const Reliance& reliance = proposal.reliance;
  const SourceFile* declared = reliance.declaration.file;
  plan_.removals[removal].uses.push_back(
      {files_.nameInGraph(reliance.place.file->path), reliance.place.line, reliance.name,
       declared != nullptr ? files_.nameInGraph(declared->path) : "", !objection.empty(),
       reliance.isEmission ? NameUse::Kind::Emitted : NameUse::Kind::Named});
  if (!objection.empty())
    plan_.settle(removal, CutVerdict::Needed, objection);
  else if (!reliance.mayBeServed && plan_.stands(removal))
    plan_.addRemedy(proposal.added->addition, {proposal.added->target,
                                               {proposal.added->line},
                                               static_cast<bool>(reliance.standardHeaders),
                                               {removal},
                                               provisoOf(proposal, removal)});
}

} // namespace incmap::inline cut
