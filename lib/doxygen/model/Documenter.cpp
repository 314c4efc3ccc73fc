#include "doxygen/model/Documenter.h"

#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline doxygen {

/// `\file name` may describe another file, or none if the name is wrong.
InputFile* Documenter::describedFile(const std::string& name, const InputFile& holder) const {
  std::span<const DocFileId> found = lookup_.matches(name.empty() ? holder.path : name);
  if (found.size() != 1 && !name.empty() && settings_.release().findsFileBesideComment)
    found = lookup_.matches(joinPath(parentOf(holder.path), name));
  return found.size() == 1 ? &lists_.files[found.front()] : nullptr;
}

/// Where the docs were drawn, folders may have had other names, and case may not have counted. That
/// excuses no name that fits the file as it is, and that Doxygen cannot tell from a namesake's.
bool Documenter::mayHaveMeantItself(const std::string& name, const InputFile& holder) const {
  if (name.empty() || endsWithPath(holder.path, name))
    return holder.hasCaseTwin || !settings_.release().findsFileBesideComment;
  return lowerCase(nameOf(replaceAll(name, "\\", "/"))) == lowerCase(nameOf(holder.path));
}

void Documenter::heed(const FileComment& comment, InputFile& holder) {
  InputFile* file = describedFile(comment.name, holder);
  if (file == nullptr) {
    holder.mayBeDocumented |= mayHaveMeantItself(comment.name, holder);
    return;
  }
  // Where STRIP_FROM_INC_PATH makes namesakes look alike, either may get a comment without a name.
  const bool isMixedUp = comment.name.empty() && file != &holder;
  holder.mayBeDocumented |= isMixedUp;
  // Without SHOW_FILES only a group gives a file its page, and one may be open round the comment.
  const bool isSure =
      comment.isSure && !holder.mayNotBeParsed && settings_.showsFiles && !isMixedUp;
  (isSure ? file->documented : file->mayBeDocumented) = true;
  for (const std::string& group : comment.groups)
    memberships_.emplace_back(file, group);
  for (const Direction direction : directions)
    if (settings_.release().hasGraphCommands)
      file->drawsGraph[direction] =
          comment.drawsGraph[direction].value_or(file->drawsGraph[direction]);
}

void Documenter::noteOwnComment(const FileComment& comment, bool isInDoubt,
                                InputFile& holder) const {
  if (describedFile(comment.name, holder) != &holder)
    return;
  // What an #if or a \cond does to one file's comment says nothing of another's.
  const std::string& needs = isInDoubt ? holder.path : comment.needs;
  if (!holder.fileCommentNeeds || needs.empty())
    holder.fileCommentNeeds = needs;
}

void Documenter::noteGroups(const Documentation& documentation) {
  groups_.insert(documentation.definedGroups.begin(), documentation.definedGroups.end());
}

void Documenter::finish() {
  for (const auto& [file, group] : memberships_)
    file->documented |= !settings_.showsFiles && groups_.contains(group);
}

} // namespace incmap::inline doxygen
