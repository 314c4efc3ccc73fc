#include "freshness/judge/Origins.h"

#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {

Origins::Origins(const DocsContext& context) : context_(context) {
  for (const DocFileId file : published_.facts.ids())
    if (!published_.lists.files[file].isExternal() &&
        (published_.isGone(file) || !published_.facts[file].isNamed))
      byName_.emplace(lowerCase(nameOf(published_.lists.files[file].path)), file);
}

bool Origins::isRenamed(DocFileId file) const {
  const InputFile* input = context_.today.find(file);
  return input != nullptr ? input->linkedPage() != published_.lists.files[file].linkedPage()
                          : published_.facts[file].hasNamesake;
}

Edit Origins::lossOf(DocFileId file) const {
  return {file, isRenamed(file) ? Change::Renamed : Change::DeletedFile};
}

/// Docs that are not whole cannot tell a new file from one that they never showed. It is taken for
/// new only if nothing else can be the cause.
std::vector<Edit> Origins::namesakesThatCameOrWent(std::string_view name) const {
  std::vector<Edit> sure;
  std::vector<Edit> unnamed;
  for (auto [at, end] = byName_.equal_range(lowerCase(nameOf(name))); at != end; ++at) {
    if (published_.isGone(at->second))
      sure.push_back(lossOf(at->second));
    else
      (isNew(at->second) ? sure : unnamed).push_back({at->second, Change::NewFile});
  }
  return sure.empty() && unnamed.size() == 1 ? unnamed : sure;
}

std::vector<Edit> Origins::ofRenaming(DocFileId file) const {
  const InputFile& input = context_.today.files[file];
  if (!published_.facts[file].moved() && input.page != published_.lists.files[file].page)
    if (std::vector<Edit> namesakes = namesakesThatCameOrWent(input.path); !namesakes.empty())
      return namesakes;
  return {{file, Change::Renamed}};
}

/// Two spellings of one name merge in a list, or cease to, as files of that name come and go. Such
/// files explain nothing about an include that the file does not have.
bool Origins::namesItBothTimes(const Edit& edit) const {
  return context_.today.files[edit.file].includesName(edit.spelling) &&
         (published_.lists.files[edit.file].includesName(edit.spelling) ||
          context_.isUnchanged(edit.file));
}

std::vector<Edit> Origins::of(const Edit& edit) const {
  if (published_.isGone(edit.file))
    return {lossOf(edit.file)};
  if (isNew(edit.file))
    return {{edit.file, Change::NewFile}};
  if (edit.change == Change::Relinked && published_.isGone(edit.oldTarget))
    return {lossOf(edit.oldTarget)};
  if (edit.change == Change::Relinked && isNew(edit.target))
    return {{edit.target, Change::NewFile}};

  if (edit.change == Change::Removed && published_.isGone(edit.target) &&
      context_.today.files[edit.file].includesName(published_.lists.files[edit.target].path))
    return {lossOf(edit.target)};

  std::vector<Edit> namesakes;
  if (!edit.spelling.empty() && (edit.change == Change::Relinked || namesItBothTimes(edit)))
    namesakes = namesakesThatCameOrWent(edit.spelling);
  // A file that the docs merely fail to name is too weak a ground here.
  std::erase_if(namesakes, [&](const Edit& each) {
    return each.change == Change::NewFile && !isNew(each.file);
  });
  return namesakes.empty() ? std::vector{edit} : namesakes;
}

} // namespace incmap::inline freshness
