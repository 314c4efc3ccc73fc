#include "freshness/judge/guess/UnknownInputs.h"

#include "doxygen/model/NameLookup.h"
#include "freshness/judge/guess/UnmentionedFiles.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

class Finder {
public:
  Finder(std::vector<Comparison> comparisons, const DocsContext& context)
      : context_(context), all_(std::move(comparisons)) {
    for (const DocFileId id : today_.files.ids())
      for (const ListEntry& entry : today_.files[id].includes)
        if (entry.target() == noId || today_.isAmbiguous(entry.target()))
          looseIncluders_[naming_.namesakeKeyOf(entry.spelling)].push_back(id);
    for (const Comparison& each : all_) {
      present_.emplace(each.subject.root, each.subject.direction);
      names_.emplace(stemOf(each.subject.path));
      if (each.graph == nullptr && !each.subject.isPage) // It is already said to be lacking.
        added_.emplace(each.subject.file, each.subject.direction);
    }
  }

  std::vector<Comparison> run() && {
    if (context_.setup.knowsInputs())
      considerCapitals();
    else
      considerInputs();
    if (context_.setup.settings.includePathUnknown)
      for (const Edit& edit : context_.lists.edits.all())
        considerTargetsOf(edit);
    for (Comparison& each : all_)
      if (const Conclusion* doubt = findDoubtAbout(each))
        each.conclusion = *doubt;
    return std::move(all_);
  }

private:
  /// Namesakes that differ in case all take the capitals of whichever their folder lists first.
  void considerCapitals() {
    if (!today_.release.listsFoldersUnsorted ||
        isShortName(context_.docs.index.byPage.begin()->first))
      return;
    std::set<std::string> seen;
    for (const DocFileId id : published_.facts.ids()) {
      const std::string& path = published_.lists.files[id].path;
      if (!(published_.facts[id].isNew || published_.isGone(id)) ||
          !seen.insert(naming_.namesakeKeyOf(path)).second)
        continue;
      const std::span<const DocFileId> namesakes = context_.inputsNamed(path);
      const auto nameOfInput = [&](DocFileId file) { return nameOf(today_.files[file].path); };
      if (std::ranges::adjacent_find(namesakes, std::not_equal_to(), nameOfInput) ==
          namesakes.end())
        continue;
      const Conclusion doubt = doubtFrom(Unverifiable::NewCapitals, id);
      doubtPages(namesakes, doubt);
      for (const DocFileId file : namesakes)
        unsurePages_.try_emplace(today_.files[file].page, doubt);
    }
  }

  void considerInputs() {
    const PageRules pages(context_);
    const std::vector<UnmentionedFile> unmentioned = findUnmentionedFiles(context_, pages);
    std::set<std::string> includedNames;
    for (const UnmentionedFile& file : unmentioned)
      for (const std::string_view spelling : spellingsIn(file))
        includedNames.insert(naming_.namesakeKeyOf(spelling));
    for (const UnmentionedFile& file : unmentioned)
      considerUnmentioned(file, includedNames.contains(naming_.namesakeKeyOf(file.name)));

    for (const DocFileId id : published_.facts.ids()) {
      const InputFile& file = published_.lists.files[id];
      if (published_.isGone(id)) {
        doubtLinksTo(file.path, doubtFrom(Unverifiable::LostNamesake, id));
      } else if (file.isHeir) {
        const Conclusion doubt = Conclusion::inconclusive(Unverifiable::LostNamesake,
                                                          context_.nameForTitle(file.displayPath));
        doubtName(file.displayPath, doubt); // Its capitals may differ.
        doubtName(file.path, doubt);
      } else if (const std::optional<Unverifiable> why = pages.doubtAbout(today_.files[id])) {
        if (why == Unverifiable::UnheededComment)
          doubtPages({&id, 1}, doubtFrom(*why, id));
        for (const Direction direction : directions)
          doubts_[direction].try_emplace(id, doubtFrom(*why, id));
      }
    }
  }

  std::vector<std::string_view> spellingsIn(const UnmentionedFile& file) const {
    std::vector<std::string_view> spellings;
    if (const LexedFile* lexed = context_.listings.today(joinPath(context_.root, file.name)))
      for (const Directive& directive : lexed->directives)
        if (directive.isInclude())
          spellings.push_back(directive.name.text());
    return spellings;
  }

  void considerUnmentioned(const UnmentionedFile& file, bool isIncludedByAnother) {
    const Conclusion doubt = Conclusion::inconclusive(
        file.isAmbiguous ? Unverifiable::UnknownFiles : Unverifiable::UnmentionedFile, file.name);
    doubtName(file.name, doubt);
    if (file.wouldHavePage &&
        (isIncludedByAnother || looseIncluders_.contains(naming_.namesakeKeyOf(file.name))))
      addLacking(noId, file.name, Direction::IncludedBy, doubt);
    for (const std::string_view spelling : spellingsIn(file)) {
      if (file.wouldHavePage)
        addLacking(noId, file.name, Direction::Includes, doubt);
      doubtIncluders(spelling, doubt);
    }
  }

  /// INCLUDE_PATH may choose among namesakes that the name alone does not tell apart.
  void considerTargetsOf(const Edit& edit) {
    const bool isOpen =
        edit.target == noId ? edit.change != Change::Removed : today_.isAmbiguous(edit.target);
    if (isOpen && !published_.lists.drops(edit.file))
      doubtIncluders(edit.spelling,
                     Conclusion::inconclusive(Unverifiable::UnknownInclude,
                                              context_.nameOfFile(edit.file), edit.spelling));
  }

  Conclusion doubtFrom(Unverifiable why, DocFileId file) const {
    return Conclusion::inconclusive(why, context_.nameOfFile(file));
  }

  /// A file of this name may have come or gone, which would rename the pages of its namesakes.
  void doubtName(std::string_view path, const Conclusion& doubt) {
    if (!doubtedNames_.insert(naming_.namesakeKeyOf(path)).second)
      return;
    doubtPages(context_.inputsNamed(path), doubt);
    doubtLinksTo(path, doubt);
  }

  /// The files may have other pages today, to which every graph that shows them would link.
  void doubtPages(std::span<const DocFileId> files, const Conclusion& doubt) {
    for (const DocFileId file : files) {
      for (const Direction direction : directions) {
        doubts_[direction].try_emplace(file, doubt);
        if (context_.drawers.most().degree(file, direction) > 0 &&
            (today_.files[file].documented || doubt.why == Unverifiable::UnheededComment))
          addLacking(file, context_.nameOfFile(file), direction, doubt);
      }
    }
  }

  /// An include of that name that has no sure target may lead to another file today.
  void doubtLinksTo(std::string_view path, const Conclusion& doubt) {
    const auto includers = looseIncluders_.find(naming_.namesakeKeyOf(path));
    if (includers == looseIncluders_.end())
      return;
    for (const DocFileId includer : includers->second)
      doubts_.includes.try_emplace(includer, doubt);
    doubtIncluders(nameOf(path), doubt);
  }

  /// The files that an include may mean may have gained or lost an includer.
  void doubtIncluders(std::string_view spelling, const Conclusion& doubt) {
    const std::string clean = withoutDots(spelling);
    const std::string_view folder = parentOf(withoutClimbing(clean));
    for (const DocFileId file : context_.inputsNamed(spelling)) {
      if (!parentOf(today_.files[file].path).ends_with(folder))
        continue;
      doubts_.includedBy.try_emplace(file, doubt);
      if (today_.files[file].documented && !present_.contains({file, Direction::IncludedBy}))
        addLacking(file, context_.nameOfFile(file), Direction::IncludedBy, doubt);
    }
  }

  /// Where its name hangs on the file's namesakes, it goes by the file's own path.
  void addLacking(DocFileId root, const std::string& file, Direction direction,
                  const Conclusion& doubt) {
    const Settings& settings = context_.setup.settings;
    const bool isPage = context_.judgesPages();
    if ((isPage && direction != Direction::Includes) || !settings.drawsGraphs[direction] ||
        !added_.emplace(file, direction).second)
      return;
    const std::string name = isPage
                                 ? pageNameOf(nameOf(file), settings.naming) + ".html"
                                 : graphNameOf(nameOf(file), direction, settings.naming) + ".map";
    const bool hasNamesakes = context_.inputsNamed(file).size() > (root != noId ? 1 : 0) ||
                              !names_.emplace(stemOf(name)).second;
    Subject subject = subjectAt(hasNamesakes ? joinPath(context_.root, file)
                                             : joinPath(context_.docs.location, name),
                                root, direction, context_);
    subject.file = file;
    all_.push_back({std::move(subject), doubt});
  }

  const Conclusion* findDoubtAbout(const Comparison& comparison) const {
    const Subject& subject = comparison.subject;
    // Whether a graph is overwritten or left behind hangs on the name that the new one gets.
    if (const auto unsure = unsurePages_.find(subject.page);
        unsure != unsurePages_.end() && comparison.conclusion.kind == Conclusion::Kind::Different &&
        heirOfPage(subject.root, subject.page, context_) != noId)
      return &unsure->second;
    const auto& doubts = doubts_[subject.direction];
    if (doubts.empty() || comparison.conclusion.kind != Conclusion::Kind::Same)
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
  const PublishedLists& published_ = context_.published;
  const NamingScheme& naming_ = context_.setup.settings.naming;
  std::vector<Comparison> all_;
  /// By name, the inputs with an include of it that is unlinked or ambiguous.
  std::map<std::string, std::vector<DocFileId>> looseIncluders_;
  std::set<std::pair<DocFileId, Direction>> present_;
  std::set<std::pair<std::string, Direction>> added_;
  std::set<std::string> doubtedNames_;
  std::set<std::string> names_; // Of the graphs and pages, without their endings.
  std::map<std::string, Conclusion> unsurePages_;
  /// By the input at which a graph would change.
  ByDirection<std::map<DocFileId, Conclusion>> doubts_;
};

} // namespace

std::vector<Comparison> allowForUnknownInputs(std::vector<Comparison> comparisons,
                                              const DocsContext& context) {
  const auto cameOrWent = [](const PublishedFile& file) { return file.isNew || file.isGone; };
  const bool isAllKnown = context.setup.knowsInputs() &&
                          !context.setup.settings.includePathUnknown &&
                          std::ranges::none_of(context.published.facts, cameOrWent);
  if (!context.docs.whole || context.docs.index.byPage.empty() || comparisons.empty() || isAllKnown)
    return comparisons;
  return Finder(std::move(comparisons), context).run();
}

} // namespace incmap::inline freshness
