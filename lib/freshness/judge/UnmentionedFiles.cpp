#include "freshness/judge/UnmentionedFiles.h"

#include "doxygen/model/Inputs.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

bool hasFileCommand(const std::string& path, const SourceTree& tree) {
  try {
    const FileContent text = tree.readText(path, limits::sourceBytes);
    return contains(text, "\\file") || contains(text, "@file");
  } catch (const InputError&) {
    return true;
  }
}

/// What the docs' own files show of where inputs lie, and of which ones get a page or a listing.
class Surroundings {
public:
  explicit Surroundings(const DocsContext& context) : context_(context) {
    const bool anyIsGone = context.published.lists.files.size() > context.today.files.size();
    for (const DocFileId id : context.published.facts.ids()) {
      const InputFile& file = context.published.lists.files[id];
      if (file.isExternal() || !isCFamilyFile(file.path))
        continue;
      known_.insert(file.path);
      folders_.emplace(parentOf(file.path));
      extensions_.emplace(extensionOf(file.path));
      if (const std::string relative = shortenPath(file.path, context.root);
          anyIsGone && !isAbsolute(relative))
        tops_.insert(joinPath(context.root, relative.substr(0, relative.find('/'))));
      listsSources_ |= isCFamilySource(file.path) && context.docs.listings.contains(file.page);
      documentsAll_ = documentsAll_ || (file.documented && !context.published.isGone(id) &&
                                        !hasFileCommand(file.path, context.tree));
    }
  }

  bool mayBeInput(const std::string& path) const {
    const auto holdsIt = [&](const std::string& top) { return isUnder(path, top); };
    return !known_.contains(path) &&
           (folders_.contains(parentOf(path)) || std::ranges::any_of(tops_, holdsIt)) &&
           (extensions_.contains(extensionOf(path)) ||
            matchesDefaultPatterns(path, context_.setup.settings));
  }

  bool wouldHavePage(const std::string& path) const {
    return documentsAll_ || hasFileCommand(path, context_.tree);
  }
  bool wouldBeListed(const std::string& path) const {
    return listsSources_ || isListedHeader(path, context_.setup.settings);
  }

private:
  const DocsContext& context_;
  std::set<std::string, std::less<>> known_;
  std::set<std::string, std::less<>> folders_;
  std::set<std::string, std::less<>> extensions_;
  std::set<std::string> tops_;
  bool listsSources_ = false;
  bool documentsAll_ = false;
};

class Finder {
public:
  Finder(std::vector<Comparison> comparisons, const DocsContext& context)
      : context_(context), all_(std::move(comparisons)) {
    for (const DocFileId id : context.today.files.ids()) {
      inputsByName_.emplace(nameOf(context.today.files[id].path), id);
      for (const ListEntry& entry : context.today.files[id].includes)
        if (entry.target() == noId)
          includersByName_.emplace(nameOf(entry.spelling), id);
    }
    for (const Comparison& each : all_)
      present_.emplace(each.subject.root, each.subject.direction);
  }

  std::vector<Comparison> run() && {
    const Surroundings surroundings(context_);
    for (const std::string& relative : context_.tree.listSources(context_.root).files) {
      const std::string path = joinPath(context_.root, relative);
      if (!surroundings.mayBeInput(path))
        continue;
      const bool hasPage = surroundings.wouldHavePage(path);
      if (hasPage || surroundings.wouldBeListed(path))
        consider(relative, hasPage);
    }
    for (Comparison& each : all_)
      if (each.conclusion.kind == Conclusion::Kind::Same)
        if (const std::string* file = findFileBehind(each))
          each.conclusion = Conclusion::inconclusive(Unverifiable::UnmentionedFile, *file);
    return std::move(all_);
  }

private:
  void consider(const std::string& file, bool hasPage) {
    const std::string_view name = nameOf(file);
    for (auto [at, end] = inputsByName_.equal_range(name); at != end;
         ++at) // It would rename these.
      for (const Direction direction : directions)
        changes_[direction].try_emplace(at->second, file);
    for (auto [at, end] = includersByName_.equal_range(name); at != end; ++at)
      changes_.includes.try_emplace(at->second, file);
    if (hasPage && includersByName_.contains(name))
      addLacking(noId, file, Direction::IncludedBy, file);

    const LexedFile* lexed = context_.listings.today(joinPath(context_.root, file));
    if (lexed == nullptr || std::ranges::none_of(lexed->directives, &Directive::isInclude))
      return;
    if (hasPage)
      addLacking(noId, file, Direction::Includes, file);
    for (const Directive& directive : lexed->directives) {
      if (!directive.isInclude())
        continue;
      for (auto [at, end] = inputsByName_.equal_range(nameOf(directive.name.text())); at != end;
           ++at) {
        changes_.includedBy.try_emplace(at->second, file);
        if (context_.today.files[at->second].documented &&
            present_.emplace(at->second, Direction::IncludedBy).second)
          addLacking(at->second, context_.nameOfFile(at->second), Direction::IncludedBy, file);
      }
    }
  }

  void addLacking(DocFileId root, const std::string& subjectFile, Direction direction,
                  const std::string& file) {
    const bool isPage = context_.judgesPages();
    const NamingScheme& naming = context_.setup.settings.naming;
    if ((isPage && direction != Direction::Includes) ||
        !context_.setup.settings.drawsGraphs[direction])
      return;
    const bool hasNamesake = inputsByName_.count(nameOf(subjectFile)) > (root != noId ? 1U : 0U);
    const std::string_view unique = hasNamesake ? subjectFile : nameOf(subjectFile);
    const std::string name = isPage ? pageNameOf(unique, naming) + ".html"
                                    : graphNameOf(unique, direction, naming) + ".map";
    Subject subject = subjectAt(joinPath(context_.docs.location, name), root, direction, context_);
    subject.file = subjectFile;
    all_.push_back(
        {std::move(subject), Conclusion::inconclusive(Unverifiable::UnmentionedFile, file)});
  }

  const std::string* findFileBehind(const Comparison& comparison) const {
    const Subject& subject = comparison.subject;
    const auto& changes = changes_[subject.direction];
    for (const DocFileId shown : comparison.graph != nullptr && !changes.empty()
                                     ? context_.published.filesIn(*comparison.graph, subject.root)
                                     : std::vector{subject.root})
      if (const auto found = changes.find(shown); found != changes.end())
        return &found->second;
    return nullptr;
  }

  const DocsContext& context_;
  std::vector<Comparison> all_;
  std::multimap<std::string_view, DocFileId> inputsByName_;
  std::multimap<std::string_view, DocFileId> includersByName_; // Of unlinked names.
  std::set<std::pair<DocFileId, Direction>> present_;
  /// The inputs at which a graph would change, each with a file that would change it.
  ByDirection<std::map<DocFileId, std::string>> changes_;
};

} // namespace

std::vector<Comparison> allowForUnmentionedFiles(std::vector<Comparison> comparisons,
                                                 const DocsContext& context) {
  if (context.setup.knowsInputs() || !context.docs.whole || comparisons.empty())
    return comparisons;
  return Finder(std::move(comparisons), context).run();
}

} // namespace incmap
