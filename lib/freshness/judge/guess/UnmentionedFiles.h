// UnmentionedFiles.h - Without a Doxyfile: files that lie among the inputs, and that the docs lack.
//
// A file counts if it would have a page or a listing, and lies beside an input. So do one or two in
// a folder that the docs do not know, below the inputs' top folders. More than that is most likely
// a folder that was excluded, such as that of the tests. Nor does a file count that the docs
// already show as an unlinked name. If one page fits several such files, all but one of them are
// lacking too.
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
