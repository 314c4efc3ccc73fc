#include "freshness/judge/Comparison.h"

#include "support/Path.h"

#include <algorithm>

namespace incmap {
namespace {

bool listHasChanged(const Case& subject, uint32_t file) {
  const Past& past = subject.past;
  const auto linksOldPage = [&](const PredictedInclude& link) {
    return link.target < past.survivors && past.model.files[link.target].documented &&
           past.model.files[link.target].page != subject.today.files[link.target].page;
  };
  return !subject.edits.leaving({file}, Direction::Includes).empty() ||
         std::ranges::any_of(past.model.files[file].includes, linksOldPage);
}

/// The file, or one in its list then or now; noId if none has a twin.
uint32_t findTwin(const Case& subject, uint32_t file) {
  if (file >= subject.past.survivors)
    return noId;
  if (subject.today.isTwin(file))
    return file;
  for (const IncludeLists* model : {&subject.past.model, &subject.today})
    for (const PredictedInclude& link : model->files[file].includes)
      if (subject.today.isTwin(link.target))
        return link.target;
  return noId;
}

/// EXTENSION_MAPPING can make C++ of any file, even one without an extension.
bool describesSource(const Case& subject, const std::string& name, const PublishedPage& page) {
  if (isCFamilyFile(page.content.title) || !page.defect.empty())
    return true;
  const auto known = subject.past.fileByPage.find(name);
  if (known == subject.past.fileByPage.end() || subject.past.isGone(known->second))
    return false;
  const InputFile& file = subject.today.files[known->second];
  return file.parsedAsC && !(file.includes.empty() && page.content.includes.empty());
}

Judgement judgePage(const Case& subject, const std::string& name, const PublishedPage& page) {
  const auto known = subject.past.fileByPage.find(name);
  const uint32_t file =
      page.leftover || known == subject.past.fileByPage.end() ? noId : known->second;
  Judgement judgement = subject.open(page.path, file, Direction::Includes, Evidence::Page);
  judgement.leftover = page.leftover;
  if (file == noId)
    judgement.verdict.file = page.content.title;

  if (!page.defect.empty())
    judgement.rule(Verdict::Unverified, page.defect);
  else if (page.leftover)
    judgement.rule(Verdict::Orphaned, "the list of files no longer has this page");
  else if (std::string reason = subject.whyPageIsOrphaned(file, name); !reason.empty())
    judgement.rule(subject.heirOfPage(file, name) == noId ? Verdict::Orphaned : Verdict::Stale,
                   std::move(reason));
  else if (!subject.today.files[file].refusal.empty())
    judgement.rule(Verdict::Unverified,
                   "the file was not read: " + subject.today.files[file].refusal);
  else if (subject.today.isAmbiguous(file))
    judgement.rule(Verdict::Unverified, std::string(severalSubjects));
  else if (subject.past.files[file].moved())
    judgement.rule(Verdict::Stale, "the file has moved");
  else if (listHasChanged(subject, file))
    judgement.rule(Verdict::Stale, "Doxygen would now list other includes");
  else
    judgement.rule(Verdict::Fresh, "the list of includes matches");
  if (const uint32_t twin = judgement.verdict.isOutOfDate() ? findTwin(subject, file) : noId;
      twin != noId)
    subject.withdrawForTwin(judgement, twin);
  return judgement;
}

} // namespace

std::vector<Judgement> judgePages(const Case& subject) {
  std::vector<Judgement> all;
  if (std::ranges::count(subject.past.files, ListSource::Page, &PastFile::source) == 0)
    return all;
  const PublishedDocs& docs = subject.docs;
  for (const auto& [name, page] : docs.pages)
    if (!isListingPage(name) && describesSource(subject, name, page))
      all.push_back(judgePage(subject, name, page));
  for (uint32_t file = 0; docs.whole && file < subject.today.files.size(); ++file) {
    const InputFile& input = subject.today.files[file];
    if (input.documented && !input.isExternal() && !docs.pages.contains(input.page) &&
        std::ranges::any_of(input.includes, &PredictedInclude::isCertain)) {
      all.push_back(subject.open(joinPath(docs.location, input.page + ".html"), file,
                                 Direction::Includes, Evidence::Page));
      subject.ruleMissing(all.back(), "Doxygen would now write this page");
    }
  }
  return all;
}

} // namespace incmap
