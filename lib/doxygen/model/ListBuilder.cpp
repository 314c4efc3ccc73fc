#include "doxygen/model/ListBuilder.h"

#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

void doubt(ListEntry& entry, Doubts doubts) {
  if (doubts.condition || doubts.other)
    entry.outcomes.allow({Outcome::Kind::NotListed});
  entry.hasOtherDoubts |= doubts.other;
}

} // namespace

void ListBuilder::addMacroName(const Directive& directive, Doubts doubts) {
  ListEntry entry{.outcomes = {}, .spelling = directive.text.str(), .line = directive.line};
  doubt(entry, doubts);
  const auto isSureRepeat = [&](const ListEntry& other) {
    return !other.outcomes.mayBeUnlisted() && other.spelling == entry.spelling;
  };
  if (std::ranges::none_of(input_.includes, isSureRepeat))
    input_.includes.push_back(std::move(entry));
}

void ListBuilder::add(const Directive& directive, std::string_view spelling, Doubts doubts,
                      uint32_t metAt) {
  ListEntry entry{.outcomes = lookup_.link(input_.path, folder_, spelling),
                  .spelling = std::string(spelling),
                  .line = directive.line,
                  .isModuleImport = directive.kind == DirectiveKind::ModuleImport,
                  .isLikelySkipped = doubts.isLikelySkipped,
                  .lacksMacros = doubts.condition && doubts.lacksMacros,
                  .metAt = metAt};
  if (entry.isModuleImport && !directive.importsHeader) {
    if (spelling.starts_with(':'))
      entry.spelling.insert(0, module_);
    if (const auto primary = modules_.find(split(entry.spelling, ':').front());
        primary != modules_.end())
      entry.outcomes = primary->second;
  }
  const bool mayNotExpand = !directive.name && settings_.macrosUnknown;
  doubt(entry, {doubts.condition,
                doubts.other || mayNotExpand || entry.isModuleImport || mayBeAbsorbed(entry)});
  if (entry.isModuleImport) {
    entry.outcomes.correction = Outcomes::Correction::ToAnyFile;
    entry.isOneWay = isModuleUnit_ && !directive.importsHeader;
  }
  entry.mayBringNodes = !settings_.release().listsEachFileAlone && entry.target() == noId &&
                        lookup_.mayOpenOutsider(folder_, spelling);
  if (mayNotExpand)
    addMacroName(directive, {.other = true});

  if (isRespelled(entry) || isRepeat(entry))
    input_.omissions[directive.line] = WhyUnlisted::Repeat;
  else
    input_.includes.push_back(std::move(entry));
}

bool ListBuilder::mayBeAbsorbed(const ListEntry& entry) const {
  return entry.target() == noId &&
         (metInOutsiders_.contains(entry.spelling) ||
          (settings_.includePathUnknown &&
           std::ranges::any_of(input_.includes, &ListEntry::mayBringNodes)));
}

/// Repeats merge: by file if they are linked, else by spelling. Those under conditions in doubt all
/// stay, since any one of them may be the one that counts.
bool ListBuilder::isRepeat(const ListEntry& entry) const {
  const auto hasKnownFile = [](const ListEntry& each) {
    return each.target() != noId && each.outcomes.correction != Outcomes::Correction::ToAnyFile;
  };
  return std::ranges::any_of(input_.includes, [&](const ListEntry& other) {
    return !other.outcomes.mayBeUnlisted() && other.target() == entry.target() &&
           ((hasKnownFile(entry) && hasKnownFile(other)) || other.spelling == entry.spelling);
  });
}

/// Two spellings that Doxygen finds at one place merge even if that file is no input. Where that is
/// only possible, the entry may be unlisted.
bool ListBuilder::isRespelled(ListEntry& entry) const {
  if (entry.target() != noId || !settings_.release().mergesSpellingsOfOneFile)
    return false;
  for (const ListEntry& other : input_.includes) {
    if (other.target() != noId || other.spelling == entry.spelling ||
        nameOf(other.spelling) != nameOf(entry.spelling))
      continue;
    const PathEntry* located = lookup_.locate(folder_, entry.spelling);
    const bool isSame = located != nullptr && located == lookup_.locate(folder_, other.spelling);
    if (isSame && !other.outcomes.mayBeUnlisted())
      return true;
    doubt(entry, {.other = isSame || settings_.includePathUnknown});
  }
  return false;
}

void ListBuilder::finish() {
  for (ListEntry& entry : input_.includes)
    doubt(entry, {.other = input_.isAmbiguous || input_.mayNotBeParsed});
  // An old release may have met some of the directives earlier, when another file included this.
  if (!settings_.release().listsEachFileAlone)
    std::ranges::stable_sort(input_.includes, {}, &ListEntry::metAt);
}

void moveList(DocFileId from, DocFileId to, IncludeLists& lists) {
  if (from == to)
    return;
  std::vector<ListEntry> entries = std::exchange(lists.files[from].includes, {});
  for (ListEntry& entry : entries)
    entry.line = 0;
  InputFile& holder = lists.files[to];
  const auto own = std::ranges::find_if(holder.includes, &ListEntry::line);
  holder.includes.insert(from < to ? own : holder.includes.end(), entries.begin(), entries.end());
  holder.mistakenForIt.push_back(from);
  holder.hasCaseTwin |= lists.hasCaseTwin(from); // Its list is then as garbled as theirs.
}

} // namespace incmap::inline doxygen
