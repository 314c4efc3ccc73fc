#include "freshness/judge/DocsContext.h"

#include "support/Files.h"
#include "support/Path.h"

namespace incmap {

std::string Case::nameOfFile(uint32_t file) const {
  const InputFile& known = past.model.files[file];
  return known.isExternal() || past.isGone(file) ? known.displayPath
                                                 : shortenPath(known.path, root);
}

Judgement Case::open(const std::string& path, uint32_t file, Direction direction,
                     Evidence evidence) const {
  Judgement judgement;
  judgement.root = file;
  GraphVerdict& verdict = judgement.verdict;
  verdict.path = shortenPath(path, root);
  verdict.kind = direction;
  verdict.evidence = evidence;
  if (file != noId) {
    verdict.file = nameOfFile(file);
    judgement.page = past.model.files[file].page;
    if (const PublishedPage* page = past.files[file].page)
      verdict.page = shortenPath(page->path, root);
  }
  return judgement;
}

void Case::withdrawForTwin(Judgement& judgement, uint32_t twin) const {
  judgement.rule(Verdict::Unverified, "Doxygen mixes up " + nameOfFile(twin) +
                                          " and a file beside it that differs only in case; rename "
                                          "one, or set CASE_SENSE_NAMES = YES");
}

void Case::ruleMissing(Judgement& judgement, std::string reason) const {
  if (today.isTwin(judgement.root))
    withdrawForTwin(judgement, judgement.root);
  else
    judgement.rule(Verdict::Missing, std::move(reason));
}

std::string Case::whyPageIsOrphaned(uint32_t file, std::string_view page) const {
  if (file != noId && past.files[file].hasNamesake)
    return "a file of that name now has another page";
  if (past.isGone(file) && isFile(past.model.files[file].path))
    return "the file is no longer among Doxygen's inputs";
  if (file == noId || past.isGone(file))
    return "the file no longer exists";
  if (!page.empty() && page != today.files[file].page)
    return "the file's page is now " + today.files[file].page;
  return today.files[file].documented ? "" : "the file is no longer documented";
}

uint32_t Case::heirOfPage(uint32_t file, std::string_view page) const {
  for (uint32_t other = 0; other < today.files.size(); ++other)
    if (other != file && today.files[other].page == page && today.files[other].documented)
      return other;
  return noId;
}

std::vector<const Edit*> Case::editsAmong(const std::set<uint32_t>& files,
                                          Direction direction) const {
  const auto isLeftOut = [&](uint32_t file) {
    return !judgesPages() && past.model.drops(file) && (past.isGone(file) || today.drops(file));
  };
  std::vector<const Edit*> among = edits.leaving(files, direction);
  std::erase_if(among, [&](const Edit* edit) {
    return direction == Direction::Includes
               ? isLeftOut(edit->target) && edit->change != Change::Relinked
               : isLeftOut(edit->file);
  });
  return among;
}

} // namespace incmap
