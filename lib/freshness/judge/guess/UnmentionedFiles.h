// UnmentionedFiles.h - Without a Doxyfile: files that lie among the inputs, and that the docs lack.
//
// A file counts if it would have a page or a listing, and lies below one of the inputs' top
// folders. It does not if the docs already show it as an unlinked name, as it was then there and no
// input. That clears its whole folder too, unless the folder has inputs. If one page fits several
// such files, all but one of them are lacking too.
#pragma once

#include "freshness/judge/guess/PageRules.h"

namespace incmap::inline freshness {

struct UnmentionedFile {
  std::string name; // Relative to the root.
  bool wouldHavePage = false;
  bool isAmbiguous = false; // The docs may show it after all, and lack its namesake.
};

std::vector<UnmentionedFile> findUnmentionedFiles(const DocsContext& context,
                                                  const PageRules& pages);

} // namespace incmap::inline freshness
