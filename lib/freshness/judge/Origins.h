// Origins.h - Traces an edit back to a file that came or went.
//
// One new file can rename the page of its namesake, make other files' includes of that name
// ambiguous, and bring includes of its own. People made one change, and get one cause.
#pragma once

#include "freshness/judge/DocsContext.h"

namespace incmap::inline freshness {

class Origins {
public:
  explicit Origins(const DocsContext& context);

  bool isNew(DocFileId file) const { return file != noId && published_.facts[file].isNew; }
  /// Whether graphs link to the file under another name than they did.
  bool isRenamed(DocFileId file) const;

  /// For a file that is no input today.
  Edit lossOf(DocFileId file) const;
  /// For a file that is renamed or has moved.
  std::vector<Edit> ofRenaming(DocFileId file) const;
  /// For an edit of one include; itself, unless it follows from something else.
  std::vector<Edit> of(const Edit& edit) const;

private:
  std::vector<Edit> namesakesThatCameOrWent(std::string_view name) const;
  bool namesItBothTimes(const Edit& edit) const;

  const DocsContext& context_;
  const PublishedLists& published_ = context_.published;
  /// The files that only the docs or only the sources have, by base name in lower case.
  std::multimap<std::string, DocFileId> byName_;
};

} // namespace incmap::inline freshness
