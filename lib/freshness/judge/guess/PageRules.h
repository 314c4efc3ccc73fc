// PageRules.h - Without a Doxyfile: what gives a file its page, as far as the docs show.
//
// With EXTRACT_ALL every input has one. Otherwise it takes a \file comment, and some of those count
// only if the Doxyfile enables them: one under \if or \internal, in a banner, through an alias, or
// in a file with an odd extension. One Doxyfile drew all pages, so files whose comments need the
// same thing must agree. If they do, that shows the setting. If not, one of them was edited. A file
// that alone needs something shows it only if its listing suggests that the comment is old.
#pragma once

#include "freshness/judge/DocsContext.h"
#include "freshness/judge/Unverifiable.h"

namespace incmap::inline freshness {

class PageRules {
public:
  explicit PageRules(const DocsContext& context);

  /// Why the input may have gained or lost its page; empty if nothing suggests that.
  std::optional<Unverifiable> doubtAbout(const InputFile& file) const;
  /// For a file that the docs lack, if it were an input. True unless the docs show otherwise.
  bool wouldHavePage(const std::string& path) const;

private:
  /// Whether the docs bear out that a comment with these needs gives the file the page that it
  /// has, or none.
  bool fitsItsPage(const InputFile& file, const std::string& needs) const;

  const DocsContext& context_;
  bool extractsAll_ = false;
  /// Some file has only a listing, and most of those with a page have their own comment.
  bool pagesNeedComments_ = false;
  std::multiset<std::string> enabled_{""}; // What comments need, as files with a page show...
  std::multiset<std::string> disabled_;    // ...and as those without one do.
};

} // namespace incmap::inline freshness
