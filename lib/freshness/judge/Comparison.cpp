#include "freshness/judge/Comparison.h"

#include "freshness/judge/guess/UnknownInputs.h"
#include "support/Collections.h"
#include "support/Path.h"

namespace incmap::inline freshness {

std::vector<Comparison> compareDocs(const DocsContext& context, const Workers& workers) {
  if (context.judgesPages())
    return allowForUnknownInputs(comparePages(context), context);
  std::vector<Comparison> all = comparePublishedGraphs(context, workers);
  if (context.docs.whole)
    llvm::append_range(all, findMissingGraphs(context, all));
  llvm::append_range(all, findIncompletePages(context, all));
  std::erase_if(all, [&](const Comparison& each) { return showsImports(each.subject, context); });
  return allowForUnknownInputs(std::move(all), context);
}

bool showsImports(const Subject& subject, const DocsContext& context) {
  return languageOf(subject.file, context.setup.settings) == Language::Importing;
}

Subject subjectAt(const std::string& path, DocFileId root, Direction direction,
                  const DocsContext& context) {
  return {.path = shortenPath(path, context.root),
          .root = root,
          .file = root != noId ? context.nameOfFile(root) : "",
          .page = root != noId ? context.published.lists.files[root].page : "",
          .direction = direction};
}

std::string whyPageIsObsolete(DocFileId file, std::string_view page, const DocsContext& context) {
  if (const InputFile* input = context.today.find(file)) {
    if (!page.empty() && page != input->page)
      return "the file's page is now " + input->page;
    return input->documented ? "" : "the file is no longer documented";
  }
  if (file != noId && context.published.facts[file].hasNamesake)
    return "a file of that name now has another page";
  if (file != noId && context.tree.isFile(context.published.lists.files[file].path))
    return "the file is no longer among Doxygen's inputs";
  return "the file no longer exists";
}

DocFileId heirOfPage(DocFileId file, std::string_view page, const DocsContext& context) {
  for (const DocFileId other : context.inputsWithPage(page))
    if (other != file && context.today.files[other].documented)
      return other;
  return noId;
}

Conclusion lacking(DocFileId file, std::string reason, const DocsContext& context) {
  if (context.today.hasCaseTwin(file))
    return Conclusion::inconclusive(Unverifiable::DiffersOnlyInCase, context.nameOfFile(file));
  return {Conclusion::Kind::Lacking, std::move(reason)};
}

} // namespace incmap::inline freshness
