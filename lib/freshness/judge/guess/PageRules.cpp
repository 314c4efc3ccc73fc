#include "freshness/judge/guess/PageRules.h"

#include "doxygen/model/comments/FileComments.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

bool isCommentable(const InputFile& file) {
  return file.language == Language::C && !file.isAmbiguous && !file.isExternal();
}

/// A file that is not C to Doxygen also needs its extension to be mapped.
std::string allNeeds(const std::string& needs, const std::string& path, Language language) {
  return language == Language::C ? needs : fmt::format("{}.{}", needs, extensionOf(path));
}

std::optional<std::string> needsOf(const InputFile& file) {
  if (!file.fileCommentNeeds || file.isAmbiguous)
    return std::nullopt;
  return allNeeds(*file.fileCommentNeeds, file.path, file.language);
}

} // namespace

PageRules::PageRules(const DocsContext& context) : context_(context) {
  size_t commented = 0; // Among those with a page.
  size_t uncommented = 0;
  bool anyLacksPage = false;
  for (const InputFile& file : context.today.files) {
    if (const std::optional<std::string> needs = needsOf(file); needs && !needs->empty())
      (file.documented ? enabled_ : disabled_).insert(*needs);
    anyLacksPage |= isCommentable(file) && !file.documented && !file.excludedAsSymbol;
    if (isCommentable(file) && file.documented)
      ++(file.fileCommentNeeds ? commented : uncommented);
  }
  extractsAll_ = context.docs.extractsAll.value_or(uncommented > 0 && !anyLacksPage);
  pagesNeedComments_ = anyLacksPage && commented >= uncommented;
}

std::optional<Unverifiable> PageRules::doubtAbout(const InputFile& file) const {
  const std::optional<std::string> needs = needsOf(file);
  const bool mayHaveChanged = needs ? !fitsItsPage(file, *needs)
                                    : file.documented && pagesNeedComments_ && isCommentable(file);
  if (!mayHaveChanged)
    return std::nullopt;
  return file.documented ? Unverifiable::LostComment : Unverifiable::UnheededComment;
}

bool PageRules::fitsItsPage(const InputFile& file, const std::string& needs) const {
  if ((file.documented ? disabled_ : enabled_).contains(needs))
    return false;
  if (extractsAll_ || file.fileCommentNeeds == "")
    return true;
  const auto [first, last] = (file.documented ? enabled_ : disabled_).equal_range(needs);
  return std::next(first) != last || context_.listings.startsAsListed(file.page, file.path);
}

bool PageRules::wouldHavePage(const std::string& path) const try {
  const LexedFile* lexed = extractsAll_ ? nullptr : context_.listings.today(path);
  if (lexed == nullptr)
    return true;
  const Settings& settings = context_.setup.settings;
  const Language language = languageOf(path, settings);
  const FileContent text = context_.tree.readText(path, limits::sourceBytes);
  if (language == Language::Preprocessed) // We do not read its comments.
    return contains(text, "\\file") || contains(text, "@file");
  return std::ranges::any_of(FileCommentReader(settings).inSource(text, lexed->comments).files,
                             [&](const FileComment& comment) {
                               return (comment.name.empty() || lowerCase(nameOf(comment.name)) ==
                                                                   lowerCase(nameOf(path))) &&
                                      !disabled_.contains(allNeeds(comment.needs, path, language));
                             });
} catch (const InputError&) {
  return true;
}

} // namespace incmap::inline freshness
