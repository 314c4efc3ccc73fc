#include "freshness/confirm/Confirm.h"

#include "freshness/compare/CompareGraphs.h"
#include "freshness/confirm/Counterparts.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/ScratchFolder.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using Kind = Conclusion::Kind;

class Confirmer {
public:
  Confirmer(const PublishedDocs& redrawn, const DocsContext& context)
      : redrawn_(redrawn), context_(context), counterparts_(redrawn, context) {}

  std::vector<Comparison> run(std::vector<Comparison> comparisons) && {
    const bool isSameRelease = context_.docs.version == redrawn_.version;
    std::vector<Comparison> all;
    std::set<std::string> expected; // The pages of what the model misses in the docs.
    for (Comparison& each : comparisons) {
      if (each.graph == nullptr && !each.subject.isPage) { // The docs do not have it.
        expected.insert(each.subject.page);
        continue;
      }
      const bool isOpen = isSameRelease || each.conclusion.kind != Kind::Same;
      const std::optional<Conclusion> decided =
          each.subject.isPage ? decidePage(each) : decideGraph(each);
      if (isOpen && decided && each.conclusion.why != Unverifiable::Damaged) {
        each.isConfirmed = true;
        if (decided->kind != each.conclusion.kind)
          each.conclusion = *decided;
      }
      all.push_back(std::move(each));
    }
    for (Comparison& each : context_.docs.whole ? findLacking() : std::vector<Comparison>())
      if (isSameRelease || expected.contains(each.subject.page))
        all.push_back(std::move(each));
    return all;
  }

private:
  std::optional<Conclusion> decideGraph(Comparison& comparison) {
    const Counterpart<PublishedGraph> today = counterparts_.graphFor(comparison);
    if (today.isAmbiguous)
      return std::nullopt;
    if (today.found == nullptr)
      return Conclusion{Kind::Obsolete, "Doxygen no longer draws it"};
    claimed_.insert(today.found);
    Drawing drawing = counterparts_.drawingOf(*today.found);
    if (compare(*comparison.graph, drawing, context_.published) == Likeness::Same &&
        !hidesAChange(comparison, drawing))
      return Conclusion{Kind::Same, "matches what Doxygen draws today"};
    comparison.redrawn = std::move(drawing);
    return Conclusion{Kind::Different, "Doxygen draws another graph today"};
  }

  /// A map may fit although the graph has changed. That takes a file in it whose page or listing
  /// differs from today's, and old lists that give the map but not today's graph.
  bool hidesAChange(const Comparison& comparison, const Drawing& today) const {
    const Subject& subject = comparison.subject;
    if (comparison.graph->labelled || subject.root == noId)
      return false;
    const auto hasChanged = [&](DocFileId file) {
      if (!context_.today.files.has(file))
        return false;
      const PublishedPage* page = context_.published.facts[file].page;
      const std::string& name = context_.published.lists.files[file].page;
      if (page != nullptr)
        return !hasSameList(*page, name, /*inOrder=*/true);
      return context_.listings.find(name) != nullptr && !context_.isUnchanged(file);
    };
    if (std::ranges::none_of(context_.published.filesIn(*comparison.graph, subject.root),
                             hasChanged))
      return false;
    const Drawing before =
        context_.drawers.before.draw(subject.root, subject.direction, context_.limits());
    return compare(*comparison.graph, before, context_.published) == Likeness::Same &&
           compare(today, before) != Likeness::Same;
  }

  bool hasSameList(const PublishedPage& page, const std::string& name, bool inOrder) const {
    const PublishedPage* today = counterparts_.pageFor(name).found;
    if (today == nullptr)
      return false;
    std::vector<std::string_view> before;
    std::vector<std::string_view> now;
    before.reserve(page.content.includes.size());
    now.reserve(today->content.includes.size());
    for (const PageInclude& include : page.content.includes)
      before.push_back(include.link.page.empty() ? include.spelling : include.link.page);
    for (const PageInclude& include : today->content.includes)
      now.push_back(include.link.page.empty() ? include.spelling
                                              : counterparts_.publishedName(include.link.page));
    if (!inOrder) {
      sortUnique(before);
      sortUnique(now);
    }
    return before == now;
  }

  std::optional<Conclusion> decidePage(const Comparison& comparison) {
    const std::string name(stemOf(comparison.subject.path));
    const Counterpart<PublishedPage> today = counterparts_.pageFor(name);
    const auto published = context_.docs.pages.find(name);
    if (today.isAmbiguous || published == context_.docs.pages.end())
      return std::nullopt;
    if (today.found == nullptr)
      return Conclusion{Kind::Obsolete, "Doxygen no longer writes this page"};
    claimed_.insert(today.found);
    return hasSameList(published->second, name, /*inOrder=*/false)
               ? Conclusion{Kind::Same, "matches what Doxygen lists today"}
               : Conclusion{Kind::Different, "Doxygen lists other includes today"};
  }

  std::vector<Comparison> findLacking() const {
    std::vector<Comparison> lacking;
    const auto add = [&](const std::string& name, const std::string& page, const std::string& title,
                         Direction direction) {
      const DocFileId root = counterparts_.inputFor(page, title);
      Subject subject =
          subjectAt(joinPath(context_.docs.location, name), root, direction, context_);
      subject.file = root != noId ? subject.file : context_.nameForTitle(title);
      if (!showsImports(subject, context_) && !counterparts_.isAmbiguous(page, title))
        lacking.push_back({.subject = std::move(subject),
                           .conclusion = {Kind::Lacking, "Doxygen writes this today"},
                           .evidence = context_.judgesPages()
                                           ? Evidence::Page
                                           : context_.docs.graphs.front().content.evidence,
                           .isConfirmed = true});
    };
    for (const GraphFiles& graph : redrawn_.graphs)
      if (const PublishedGraph& content = graph.content; !claimed_.contains(&content))
        add(content.name + ".map", std::string(pageOfGraphName(content.name)), content.title,
            content.direction.value_or(Direction::Includes));
    for (const auto& [name, page] : redrawn_.pages)
      if (context_.judgesPages() && !claimed_.contains(&page) && !page.content.includes.empty() &&
          !context_.docs.pages.contains(counterparts_.publishedName(name)))
        add(name + ".html", name, page.content.title, Direction::Includes);
    return lacking;
  }

  const PublishedDocs& redrawn_;
  const DocsContext& context_;
  const Counterparts counterparts_;
  std::set<const void*> claimed_; // Today's graphs and pages that a published one stands for.
};

} // namespace

const Doxyfile& requireRunnable(const DoxygenSetup& setup, const std::string& docs) {
  if (!setup.parsed)
    fail(docs, "no Doxyfile fits these docs, so Doxygen cannot be run; name it with --doxyfile");
  const Doxyfile& doxyfile = *setup.parsed;
  if (setup.overruled.contains("INPUT"))
    fail(doxyfile.path, "its INPUT has none of the files that the docs name; name the Doxyfile "
                        "that drew them with --doxyfile");
  if (setup.settings.inputsUnknown || setup.settings.macrosUnknown)
    fail(doxyfile.path,
         "{} use unset variables or placeholders, so Doxygen cannot be run; set the variables, or "
         "name the generated Doxyfile with --doxyfile",
         someOf({doxyfile.doubtful.begin(), doxyfile.doubtful.end()}));
  return doxyfile;
}

PublishedDocs redraw(const DocsContext& context, const Doxygen& doxygen, const Workers& workers) {
  const Doxyfile& doxyfile = requireRunnable(context.setup, context.docs.location);
  SettingOverrides overrides = context.setup.overruled;
  overrides["HAVE_DOT"] = context.judgesPages() ? "NO" : "YES";
  overrides["DOT_GRAPH_MAX_NODES"] = std::to_string(context.setup.limits.maxNodes);
  const ScratchFolder scratch;
  PublishedDocs redrawn = loadHtmlFolder(doxygen.writeDotText(doxyfile, overrides, scratch.path()),
                                         context.tree, workers);
  redrawn.version = doxygen.version();
  for (const GraphFiles& graph : redrawn.graphs)
    if (!graph.defect.empty())
      fail(doxyfile.path, "Doxygen wrote dot text that cannot be read: {}", graph.defect);
  return redrawn;
}

std::vector<Comparison> confirm(std::vector<Comparison> comparisons, const PublishedDocs& redrawn,
                                const DocsContext& context) {
  return Confirmer(redrawn, context).run(std::move(comparisons));
}

} // namespace incmap::inline freshness
