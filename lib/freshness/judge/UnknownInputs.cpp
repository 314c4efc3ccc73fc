#include "freshness/judge/UnknownInputs.h"

#include "freshness/judge/UnmentionedFiles.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

bool isCommentable(const InputFile& file) {
  return file.language == Language::C && !file.isAmbiguous && !file.isExternal();
}

/// Some file has only a listing, and most of those with a page have their own \file comment.
bool doPagesNeedComments(const IncludeLists& today) {
  long commented = 0; // Less those without a comment.
  bool anyLacksPage = false;
  for (const InputFile& file : today.files) {
    anyLacksPage |= isCommentable(file) && !file.documented && !file.excludedAsSymbol;
    if (isCommentable(file) && file.documented)
      commented += file.hasFileComment ? 1 : -1;
  }
  return anyLacksPage && commented >= 0;
}

class Finder {
public:
  Finder(std::vector<Comparison> comparisons, const DocsContext& context)
      : context_(context), all_(std::move(comparisons)) {
    for (const DocFileId id : today_.files.ids()) {
      inputsByName_.emplace(keyOf(today_.files[id].path), id);
      for (const ListEntry& entry : today_.files[id].includes)
        includersByName_.emplace(keyOf(entry.spelling), std::pair(id, entry.target()));
    }
    for (const Comparison& each : all_)
      present_.emplace(each.subject.root, each.subject.direction);
  }

  std::vector<Comparison> run() && {
    if (!context_.setup.knowsInputs())
      for (const UnmentionedFile& file : findUnmentionedFiles(context_))
        considerUnmentioned(file);
    for (const DocFileId id : context_.published.facts.ids())
      considerInput(id);
    for (Comparison& each : all_)
      if (each.conclusion.kind == Conclusion::Kind::Same)
        if (const Conclusion* doubt = findDoubtAbout(each))
          each.conclusion = *doubt;
    return std::move(all_);
  }

private:
  std::string keyOf(std::string_view path) const {
    return context_.setup.settings.naming.caseSensitive ? std::string(nameOf(path))
                                                        : lowerCase(nameOf(path));
  }

  std::vector<DocFileId> inputsNamed(std::string_view path) const {
    const auto [first, end] = inputsByName_.equal_range(keyOf(path));
    std::vector<DocFileId> inputs;
    std::transform(first, end, std::back_inserter(inputs),
                   [](const auto& entry) { return entry.second; });
    return inputs;
  }

  void considerInput(DocFileId id) {
    const std::string& path = context_.published.lists.files[id].path;
    const auto doubt = [&](Unverifiable why) {
      return Conclusion::inconclusive(why, context_.nameOfFile(id));
    };
    if (context_.published.isGone(id)) {
      if (!context_.setup.knowsInputs())
        doubtLinksTo(path, doubt(Unverifiable::LostNamesake));
    } else if (context_.published.facts[id].isNew && today_.release.listsFoldersUnsorted) {
      const auto differsInCase = [&](DocFileId other) {
        return nameOf(today_.files[other].path) != nameOf(path);
      };
      if (std::ranges::any_of(inputsNamed(path), differsInCase) &&
          !isShortName(context_.docs.index.byPage.begin()->first))
        doubtPages(inputsNamed(path), doubt(Unverifiable::NewCapitals));
    } else if (today_.files[id].hasFileComment && !today_.files[id].documented &&
               !today_.files[id].isAmbiguous) {
      doubtPages({id}, doubt(Unverifiable::UnheededComment));
    } else if (pagesNeedComments_ && isCommentable(today_.files[id]) &&
               today_.files[id].documented && !today_.files[id].hasFileComment) {
      for (const Direction direction : directions)
        doubts_[direction].try_emplace(id, doubt(Unverifiable::LostComment));
    }
  }

  void considerUnmentioned(const UnmentionedFile& file) {
    const Conclusion doubt = Conclusion::inconclusive(Unverifiable::UnmentionedFile, file.name);
    doubtPages(inputsNamed(file.name), doubt); // It would rename these.
    doubtLinksTo(file.name, doubt);
    if (file.wouldHavePage && includersByName_.contains(keyOf(file.name)))
      addLacking(noId, file.name, Direction::IncludedBy, doubt);

    const LexedFile* lexed = context_.listings.today(joinPath(context_.root, file.name));
    if (lexed == nullptr || std::ranges::none_of(lexed->directives, &Directive::isInclude))
      return;
    if (file.wouldHavePage)
      addLacking(noId, file.name, Direction::Includes, doubt);
    for (const Directive& directive : lexed->directives)
      for (const DocFileId target :
           directive.isInclude() ? inputsNamed(directive.name.text()) : std::vector<DocFileId>())
        doubtIncluders(target, doubt);
  }

  /// The files may have other pages today, to which every graph that shows them would link.
  void doubtPages(const std::vector<DocFileId>& files, const Conclusion& doubt) {
    for (const DocFileId file : files) {
      for (const Direction direction : directions) {
        doubts_[direction].try_emplace(file, doubt);
        if (context_.drawers.most().degree(file, direction) > 0 &&
            (today_.files[file].documented || today_.files[file].hasFileComment))
          addLacking(file, context_.nameOfFile(file), direction, doubt);
      }
    }
  }

  /// An include of that name that stays unlinked may lead to a file today.
  void doubtLinksTo(std::string_view path, const Conclusion& doubt) {
    for (auto [at, end] = includersByName_.equal_range(keyOf(path)); at != end; ++at) {
      const auto [includer, target] = at->second;
      if (target != noId)
        continue;
      doubts_.includes.try_emplace(includer, doubt);
      for (const DocFileId namesake : inputsNamed(path))
        doubtIncluders(namesake, doubt);
    }
  }

  void doubtIncluders(DocFileId file, const Conclusion& doubt) {
    doubts_.includedBy.try_emplace(file, doubt);
    if (today_.files[file].documented && !present_.contains({file, Direction::IncludedBy}))
      addLacking(file, context_.nameOfFile(file), Direction::IncludedBy, doubt);
  }

  /// Its real name hangs on what we do not know, so it goes by the file's whole path.
  void addLacking(DocFileId root, const std::string& file, Direction direction,
                  const Conclusion& doubt) {
    const Settings& settings = context_.setup.settings;
    const bool isPage = context_.judgesPages();
    if ((isPage && direction != Direction::Includes) || !settings.drawsGraphs[direction] ||
        !added_.emplace(file, direction).second)
      return;
    const std::string name = isPage ? pageNameOf("./" + file, settings.naming) + ".html"
                                    : graphNameOf("./" + file, direction, settings.naming) + ".map";
    Subject subject = subjectAt(joinPath(context_.docs.location, name), root, direction, context_);
    subject.file = file;
    all_.push_back({std::move(subject), doubt});
  }

  const Conclusion* findDoubtAbout(const Comparison& comparison) const {
    const Subject& subject = comparison.subject;
    const auto& doubts = doubts_[subject.direction];
    if (doubts.empty())
      return nullptr;
    for (const DocFileId shown : comparison.graph != nullptr
                                     ? context_.published.filesIn(*comparison.graph, subject.root)
                                     : std::vector{subject.root})
      if (const auto found = doubts.find(shown); found != doubts.end())
        return &found->second;
    return nullptr;
  }

  const DocsContext& context_;
  const IncludeLists& today_ = context_.today;
  const bool pagesNeedComments_ = !context_.setup.knowsInputs() && doPagesNeedComments(today_);
  std::vector<Comparison> all_;
  std::multimap<std::string, DocFileId> inputsByName_;
  std::multimap<std::string, std::pair<DocFileId, DocFileId>> includersByName_; // With the target.
  std::set<std::pair<DocFileId, Direction>> present_;
  std::set<std::pair<std::string, Direction>> added_;
  ByDirection<std::map<DocFileId, Conclusion>>
      doubts_; // By the input at which a graph would change.
};

} // namespace

std::vector<Comparison> allowForUnknownInputs(std::vector<Comparison> comparisons,
                                              const DocsContext& context) {
  const auto isNew = [](const PublishedFile& file) { return file.isNew; };
  if (!context.docs.whole || context.docs.index.byPage.empty() || comparisons.empty() ||
      (context.setup.knowsInputs() && std::ranges::none_of(context.published.facts, isNew)))
    return comparisons;
  return Finder(std::move(comparisons), context).run();
}

} // namespace incmap
