// Compares the include lists on file pages with today's, for docs that have no graphs.
#include "freshness/judge/Comparison.h"

#include "support/Path.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using Kind = Conclusion::Kind;

bool listHasChanged(DocFileId file, const DocsContext& context) {
  const IncludeLists& before = context.published.lists;
  const auto linksOldPage = [&](const ListEntry& entry) {
    const InputFile* target = context.today.find(entry.target());
    return target != nullptr && before.files[entry.target()].documented &&
           before.files[entry.target()].page != target->page;
  };
  return std::ranges::any_of(context.lists.edits.leaving({file}, Direction::Includes),
                             &Edit::isProven) ||
         std::ranges::any_of(before.files[file].includes, linksOldPage);
}

/// The file, or one in its list then or now; noId if none has a twin.
DocFileId findCaseTwin(DocFileId file, const DocsContext& context) {
  if (context.today.find(file) == nullptr)
    return noId;
  if (context.today.hasCaseTwin(file))
    return file;
  for (const IncludeLists* lists : {&context.published.lists, &context.today})
    for (const ListEntry& entry : lists->files[file].includes)
      if (context.today.hasCaseTwin(entry.target()))
        return entry.target();
  return noId;
}

/// EXTENSION_MAPPING can make C++ of any file, even one without an extension.
bool describesSource(const std::string& name, const PublishedPage& page,
                     const DocsContext& context) {
  if (isCFamilyFile(page.content.title) || !page.defect.empty())
    return true;
  const InputFile* file = context.today.find(context.published.fileByPage.lookup(name));
  return file != nullptr && file->parsedAsC &&
         !(file->includes.empty() && page.content.includes.empty());
}

Conclusion compareList(const std::string& name, const PublishedPage& page, DocFileId file,
                       const DocsContext& context) {
  if (!page.defect.empty())
    return Conclusion::inconclusive(Unverifiable::Damaged, "", page.defect);
  if (page.leftover)
    return {Kind::Obsolete, "the list of files no longer has this page"};
  if (std::string reason = whyPageIsObsolete(file, name, context); !reason.empty())
    return {heirOfPage(file, name, context) == noId ? Kind::Obsolete : Kind::Different,
            std::move(reason)};
  const InputFile& input = context.today.files[file];
  if (!input.refusal.empty())
    return Conclusion::inconclusive(Unverifiable::Unreadable, "the file", input.refusal);
  if (input.isAmbiguous)
    return Conclusion::inconclusive(Unverifiable::SeveralSubjects);
  if (context.published.facts[file].moved())
    return {Kind::Different, "the file has moved"};
  if (listHasChanged(file, context))
    return {Kind::Different, "Doxygen would now list other includes"};
  for (const EditSet* edits : {&context.lists.edits, &context.lists.doubts})
    if (const auto possible = edits->leaving({file}, Direction::Includes); !possible.empty())
      return Conclusion::inconclusive(Unverifiable::UnknownInclude, context.nameOfFile(file),
                                      possible.front()->spelling);
  return {Kind::Same, "the list of includes matches"};
}

Comparison comparePage(const std::string& name, const PublishedPage& page,
                       const DocsContext& context) {
  const DocFileId file = page.leftover ? noId : context.published.fileByPage.lookup(name);
  Subject subject = subjectAt(page.path, file, Direction::Includes, context);
  subject.leftover = page.leftover;
  subject.isPage = true;
  if (file == noId)
    subject.file = context.nameForTitle(page.content.title.empty() ? decodePageName(name).name
                                                                   : page.content.title);

  const Conclusion conclusion = compareList(name, page, file, context);
  if (const DocFileId twin = conclusion.differs() ? findCaseTwin(file, context) : noId;
      twin != noId)
    return {subject,
            Conclusion::inconclusive(Unverifiable::DiffersOnlyInCase, context.nameOfFile(twin))};
  return {subject, conclusion};
}

bool lacksPage(const InputFile& file, const PublishedDocs& docs) {
  const bool wouldHaveList = file.documented && !file.isExternal() &&
                             std::ranges::any_of(file.includes, &ListEntry::isCertain);
  return wouldHaveList && docs.whole && !docs.pages.contains(file.page);
}

} // namespace

std::vector<Comparison> comparePages(const DocsContext& context) {
  std::vector<Comparison> all;
  if (std::ranges::count(context.published.facts, ListSource::Page, &PublishedFile::source) == 0)
    return all;
  for (const auto& [name, page] : context.docs.pages)
    if (!isListingPage(name) && describesSource(name, page, context))
      all.push_back(comparePage(name, page, context));
  for (const DocFileId id : context.today.files.ids())
    if (const InputFile& file = context.today.files[id]; lacksPage(file, context.docs))
      all.push_back({subjectAt(joinPath(context.docs.location, file.page + ".html"), id,
                               Direction::Includes, context),
                     lacking(id, "Doxygen would now write this page", context)});
  return all;
}

std::vector<Comparison> findIncompletePages(const DocsContext& context,
                                            const std::vector<Comparison>& graphs) {
  std::set<DocFileId> settled;
  for (const Comparison& each : graphs)
    if (each.subject.direction == Direction::Includes && each.conclusion.kind != Kind::Same &&
        each.conclusion.why != Unverifiable::UnknownInclude &&
        each.conclusion.why != Unverifiable::MayBeMissing)
      settled.insert(each.subject.root);
  std::vector<Comparison> pages;
  for (const Edit& edit : context.lists.edits.all()) {
    const PublishedFile& facts = context.published.facts[edit.file];
    if (edit.change != Change::Added || !edit.isProven || facts.source != ListSource::Page ||
        findCaseTwin(edit.file, context) != noId || context.isUnchanged(edit.file) ||
        !settled.insert(edit.file).second)
      continue;
    pages.push_back({subjectAt(facts.page->path, edit.file, Direction::Includes, context),
                     {Kind::Different, "the page's list of includes lacks " + edit.spelling}});
    pages.back().subject.isPage = true;
  }
  return pages;
}

} // namespace incmap::inline freshness
