// Compares each published graph with what Doxygen would draw today.
#include "freshness/judge/Comparison.h"

#include "freshness/compare/CompareGraphs.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using Kind = Conclusion::Kind;

std::string describe(Likeness likeness) {
  if (likeness == Likeness::OtherNodes)
    return "Doxygen would now draw other nodes";
  return likeness == Likeness::OtherEdges
             ? "Doxygen would now draw other edges"
             : "no order of today's includes gives the map's numbering";
}

/// One format of a published graph beside today's drawing of it. Its root is an input today.
class GraphPair {
public:
  GraphPair(const PublishedGraph& graph, const Subject& subject, const DocsContext& context)
      : graph_(graph), root_(subject.root), direction_(subject.direction), context_(context) {}

  std::pair<Conclusion, Evidence> conclude() const {
    const auto byGraph = [&](Conclusion conclusion) {
      return std::pair(std::move(conclusion), graph_.evidence);
    };
    if (const DocFileId unread = find([](const InputFile& file) { return !file.refusal.empty(); });
        unread != noId)
      return byGraph(Conclusion::inconclusive(Unverifiable::Unreadable, context_.nameOfFile(unread),
                                              today_.files[unread].refusal));
    if (published_.facts[root_].moved())
      return byGraph({Kind::Different, "the file has moved"});

    const Likeness likeness = compare(graph_, now_, published_);
    if (likeness == Likeness::Same && pagesShowAChange())
      return {{Kind::Different, "the map fits, but the file pages list other includes"},
              Evidence::Page};
    if (likeness == Likeness::Same)
      return byGraph(passUnlessEdited(describeMatch(), /*isExact=*/true));
    if (isExplainedByDoubts())
      return byGraph(passUnlessEdited(
          "matches, accepting either way the includes that Doxygen may or may not take",
          /*isExact=*/false));
    if (isExplainedByOldOrder())
      return byGraph(Conclusion::inconclusive(Unverifiable::UnknownOrder));
    if (!context_.setup.hasDoxyfile() && isBeyondInference())
      return byGraph(Conclusion::inconclusive(Unverifiable::UnknownSettings));
    return byGraph({Kind::Different, describe(likeness)});
  }

  /// Why a difference in this graph proves nothing; empty if it does prove an edit.
  std::optional<Conclusion> doubtAboutDifference(bool isLeftover) const {
    if (const DocFileId twin = findCaseTwin(); twin != noId)
      return Conclusion::inconclusive(Unverifiable::DiffersOnlyInCase, context_.nameOfFile(twin));
    if (!isLeftover && hasUnknownFiles())
      return Conclusion::inconclusive(Unverifiable::UnknownFiles);
    return std::nullopt;
  }

private:
  /// The first such input in the graph, then or now; noId if there is none.
  template <typename Test>
  DocFileId find(Test isSought) const {
    const auto passes = [&](DocFileId id) {
      const InputFile* file = today_.find(id);
      return file != nullptr && isSought(*file);
    };
    if (const auto shown = std::ranges::find_if(shown_, passes); shown != shown_.end())
      return *shown;
    const auto drawn = std::ranges::find_if(now_.nodes, passes, &DrawnNode::file);
    return drawn != now_.nodes.end() ? drawn->file : noId;
  }

  /// A match says nothing of an edit that the graph may be unable to show, and a loose match
  /// says nothing of any.
  Conclusion passUnlessEdited(std::string reason, bool isExact) const {
    std::vector<const Edit*> possible = edits();
    llvm::append_range(possible, among(context_.lists.doubts));
    for (const Edit* edit : possible)
      if (!isExact || !edit->isProven || (edit->showsInGraphs && !graph_.labelled && !now_.isCut()))
        return Conclusion::inconclusive(Unverifiable::UnknownInclude,
                                        context_.nameOfFile(edit->file), edit->spelling);
    if (!graph_.labelled && direction_ == Direction::Includes)
      for (const DrawnNode& node : now_.nodes)
        if (const ListEntry* lost = context_.lostNamesakes.in(node.file))
          return Conclusion::inconclusive(Unverifiable::SwappedNames,
                                          context_.nameOfFile(node.file), lost->spelling);
    return {Kind::Same, std::move(reason)};
  }

  /// Doxygen 1.8 draws includers in the order that it met them, which any macro may have changed.
  bool isExplainedByOldOrder() const {
    if (today_.release.listsEachFileAlone || !now_.isCut() || !isListedByPages() ||
        !context_.lists.edits.all().empty())
      return false;
    const Drawing whole = drawers_.most().draw(root_, direction_, GraphLimits::none());
    return !agreesWithPages() && isWithinBounds(graph_, {whole, whole, true}, published_);
  }

  std::string describeMatch() const {
    constexpr std::array matches{"", "links match", "nodes and their order match",
                                 "nodes and edges match"};
    const bool pagesHelped = published_.facts[root_].source == ListSource::Page && !graph_.labelled;
    return fmt::format("{}{}", matches[static_cast<size_t>(graph_.evidence)],
                       pagesHelped ? ", and the file pages agree" : "");
  }

  /// A twin in the graph, unless an edit among other files shows in it too.
  DocFileId findCaseTwin() const {
    const DocFileId twin = find([](const InputFile& file) { return file.hasCaseTwin; });
    if (twin == noId || now_.isCut() || today_.hasCaseTwin(root_))
      return twin;
    const auto isTwin = [&](DocFileId file) { return today_.hasCaseTwin(file); };
    const auto isProof = [&](const Edit* edit) {
      return edit->showsInGraphs &&
             std::ranges::none_of(std::array{edit->file, edit->target, edit->oldTarget}, isTwin);
    };
    return std::ranges::any_of(edits(), isProof) ? noId : twin;
  }

  /// Without a Doxyfile: a name that fits several files, or an includer that has no page.
  bool hasUnknownFiles() const {
    if (context_.setup.knowsInputs())
      return false;
    const auto isAmbiguous = [&](const ListEntry& entry) {
      return today_.isAmbiguous(entry.target());
    };
    const auto isOrIncludesAmbiguous = [&](DocFileId id) {
      const InputFile* file = today_.find(id);
      return file != nullptr &&
             (file->isAmbiguous || std::ranges::any_of(file->includes, isAmbiguous));
    };
    const bool hasUnlinked = llvm::is_contained(shown_, noId) ||
                             (graph_.evidence == Evidence::Links && shown_.size() == 1);
    return std::ranges::any_of(shown_, isOrIncludesAmbiguous) ||
           (direction_ == Direction::IncludedBy && hasUnlinked);
  }

  bool isListedByPages() const {
    return std::ranges::all_of(shown_, [&](DocFileId file) {
      return file == noId || published_.facts[file].source == ListSource::Page;
    });
  }

  Drawing redrawn() const { return drawers_.before.draw(root_, direction_, limits_); }

  /// Whether the docs' own lists give this graph.
  bool agreesWithPages() const { return compare(graph_, redrawn(), published_) == Likeness::Same; }

  /// The pages list all that is in it, yet no edit, or not even their own lists, explain it.
  bool isBeyondInference() const {
    const auto isGone = [&](DocFileId file) { return published_.isGone(file); };
    if (!isListedByPages() || std::ranges::any_of(shown_, isGone))
      return false;
    return !hasSureEdit() || (now_.isCut() && !agreesWithPages());
  }

  /// Order decides which of a file's unlinked includes a cut-off graph has room for.
  bool orderCounts() const {
    const bool orderIsKnown =
        !drawers_.hasDoubts() && context_.setup.knowsInputs() && today_.release.listsEachFileAlone;
    return orderIsKnown && direction_ == Direction::Includes && now_.isCut() && isListedByPages();
  }

  /// A map hides edits that the pages reveal: redraw it from their lists and compare that.
  bool pagesShowAChange() const {
    if (graph_.labelled || context_.docs.pages.empty() || !(orderCounts() || hasSureEdit()))
      return false;
    return agreesWithPages() && compare(redrawn(), now_) != Likeness::Same;
  }

  bool hasSureEdit() const { return std::ranges::any_of(edits(), &Edit::showsInGraphs); }

  /// The root's own neighbours are never cut off.
  bool hasSureEditAtRoot() const {
    return std::ranges::any_of(context_.editsAmong(context_.lists.edits, {root_}, direction_),
                               &Edit::showsInGraphs);
  }

  std::vector<const Edit*> edits() const { return among(context_.lists.edits); }

  std::vector<const Edit*> among(const EditSet& edits) const {
    if (edits.all().empty())
      return {};
    std::vector<DocFileId> shown = shown_;
    std::ranges::sort(shown);
    std::set<DocFileId> inBoth;
    for (const DrawnNode& node : now_.nodes)
      if (node.file != noId && (node.page.empty() || std::ranges::binary_search(shown, node.file)))
        inBoth.insert(node.file);
    return context_.editsAmong(edits, inBoth, direction_);
  }

  bool isExplainedByDoubts() const {
    if (!drawers_.hasDoubts() && today_.release.listsEachFileAlone)
      return false;
    DrawingBounds bounds{drawers_.least().draw(root_, direction_, GraphLimits::none()),
                         drawers_.most().draw(root_, direction_, GraphLimits::none())};
    const auto mayHideNodes = [](const ListEntry& entry) {
      return entry.outcomes.mayBeLeftOutOfGraphs() || entry.mayBringNodes;
    };
    bounds.mostIsLoose = std::ranges::any_of(bounds.most.nodes, [&](const DrawnNode& node) {
      return node.file != noId &&
             std::ranges::any_of(today_.files[node.file].includes, mayHideNodes);
    });
    if (compare(bounds.least, bounds.most) == Likeness::Same &&
        (!bounds.mostIsLoose || direction_ != Direction::Includes))
      return false;
    bounds.mayBeCutOff = mayBeCutOff(graph_, limits_, !context_.setup.knowsInputs(),
                                     bounds.most.nodes.size() > limits_.maxNodes);
    if (hasSureEdit() && (!bounds.mayBeCutOff || hasSureEditAtRoot() || agreesWithPages()))
      return false;
    return isWithinBounds(graph_, bounds, published_);
  }

  const PublishedGraph& graph_;
  const DocFileId root_;
  const Direction direction_;
  const DocsContext& context_;
  const IncludeLists& today_ = context_.today;
  const PublishedLists& published_ = context_.published;
  const Drawers& drawers_ = context_.drawers;
  const GraphLimits limits_ = context_.limits();
  const std::vector<DocFileId> shown_ = published_.filesIn(graph_, root_);
  const Drawing now_ = drawers_.now.draw(root_, direction_, limits_);
};

/// A graph saved under another name: the direction in which it shares more nodes with today's.
Direction guessDirection(const PublishedGraph& graph, DocFileId root, const DocsContext& context) {
  const InputFile* file = context.today.find(root);
  if (file == nullptr)
    return Direction::Includes;
  for (const Direction direction : directions)
    if (graphNameOf(file->uniqueName, direction, context.setup.settings.naming) == graph.name)
      return direction;
  const std::vector<DocFileId> shown = context.published.filesIn(graph, root);
  return std::ranges::max(directions, {}, [&](Direction direction) {
    return std::ranges::count_if(
        context.drawers.now.draw(root, direction, context.limits()).nodes,
        [&](const DrawnNode& node) { return llvm::is_contained(shown, node.file); });
  });
}

/// A zoomable SVG has no title, but its page or its name tells.
std::string nameOfLostRoot(size_t index, const DocsContext& context) {
  const GraphFiles& graph = context.docs.graphs[index];
  const std::string& owner = context.docs.index.ownerOf[index];
  const auto page = context.docs.pages.find(owner);
  for (const std::string& title :
       {graph.content.title, page != context.docs.pages.end() ? page->second.content.title : "",
        decodePageName(owner).name})
    if (!title.empty())
      return context.nameForTitle(title);
  return shortenPath(graph.path, context.root);
}

Subject subjectOfGraph(size_t index, const DocsContext& context) {
  const PublishedGraph& graph = context.docs.graphs[index].content;
  const DocFileId root = context.published.rootOf[index];
  Subject subject =
      subjectAt(context.docs.graphs[index].path, root,
                graph.direction ? *graph.direction : guessDirection(graph, root, context), context);
  subject.leftover = context.docs.index.isLeftover[index];
  if (root == noId)
    subject.file = nameOfLostRoot(index, context);
  if (const std::string& owner = context.docs.index.ownerOf[index]; !owner.empty())
    subject.page = owner;
  else if (const InputFile* file = context.today.find(root))
    subject.page = file->page;
  return subject;
}

/// Empty if the graph can be compared at all.
std::optional<Conclusion> whyUnusable(const GraphFiles& stored, const Subject& subject,
                                      const DocsContext& context) {
  if (!stored.defect.empty())
    return Conclusion::inconclusive(Unverifiable::Damaged, "", stored.defect);
  if (isShortName(stored.content.name) && context.docs.pages.empty())
    return Conclusion::inconclusive(Unverifiable::NumberedWithoutPages);
  if (const InputFile* file = context.today.find(subject.root);
      file != nullptr && !file->parsedAsC && !isCFamilyFile(subject.file) &&
      subject.direction == Direction::Includes)
    return Conclusion::inconclusive(Unverifiable::NotC);
  return std::nullopt;
}

/// Empty if Doxygen may still draw the graph.
std::string whyObsolete(const Subject& subject, const DocsContext& context) {
  if (std::string reason = whyPageIsObsolete(subject.root, subject.page, context); !reason.empty())
    return reason;
  const InputFile& file = context.today.files[subject.root];
  const Direction direction = subject.direction;
  if (!file.refusal.empty())
    return "";
  if (!file.drawsGraph[direction])
    return "the file now hides this graph";
  if (context.drawers.most().degree(subject.root, direction) == 0)
    return direction == Direction::Includes ? "the file no longer includes anything"
                                            : "none of the files that included it still does";
  if (context.drawers.least().degree(subject.root, direction) >= context.limits().maxNodes &&
      context.setup.hasDoxyfile())
    return "the file now has more direct neighbours than DOT_GRAPH_MAX_NODES allows";
  return "";
}

/// The first format that does not match decides.
Comparison compareContent(const GraphFiles& stored, const Subject& subject,
                          const DocsContext& context) {
  if (std::string reason = whyObsolete(subject, context); !reason.empty()) {
    const DocFileId heir = heirOfPage(subject.root, subject.page, context);
    const bool isOverwritten =
        heir != noId && context.drawers.least().draws(heir, subject.direction, context.limits());
    return {subject,
            isOverwritten ? Conclusion{Kind::Different, "its name now belongs to the graph of " +
                                                            context.nameOfFile(heir)}
                          : Conclusion{Kind::Obsolete, std::move(reason)},
            stored.content.evidence, &stored.content};
  }
  for (size_t next = 0;; ++next) {
    const PublishedGraph& graph = next == 0 ? stored.content : stored.dissenting[next - 1];
    auto [conclusion, evidence] = GraphPair(graph, subject, context).conclude();
    if (conclusion.kind != Kind::Same || next == stored.dissenting.size())
      return {subject, std::move(conclusion), evidence, &graph};
  }
}

/// The includes of an ambiguous file pass either way, so only an exact match says anything. Among
/// copies of one path not even that does, as the copy that matches may be an old one.
bool fitsACandidate(const PublishedGraph& graph, DocFileId root, const DocsContext& context) {
  const auto fits = [&](DocFileId file) {
    return !context.lists.lostAnEntry[file] &&
           compare(graph, context.drawers.now.draw(file, Direction::Includes, context.limits()),
                   context.published) == Likeness::Same;
  };
  return !contains(graph.title, "/") &&
         std::ranges::any_of(context.inputsWithPage(context.today.files[root].page), fits);
}

/// Why the comparison may be of the wrong files; empty if it stands.
std::optional<Conclusion> doubtAbout(const Comparison& found, const DocsContext& context) {
  const Subject& subject = found.subject;
  const InputFile* file = context.today.find(subject.root);
  if (file == nullptr)
    return std::nullopt;
  if (found.conclusion.differs())
    return GraphPair(*found.graph, subject, context).doubtAboutDifference(subject.leftover);
  const bool passedUnchecked = found.conclusion.kind == Kind::Same && file->isAmbiguous &&
                               subject.direction == Direction::Includes;
  if (passedUnchecked && !fitsACandidate(*found.graph, subject.root, context))
    return Conclusion::inconclusive(Unverifiable::SeveralSubjects);
  return std::nullopt;
}

Comparison compareGraph(size_t index, const DocsContext& context) {
  const GraphFiles& stored = context.docs.graphs[index];
  const Subject subject = subjectOfGraph(index, context);
  if (const std::optional<Conclusion> unusable = whyUnusable(stored, subject, context))
    return {subject, *unusable, stored.content.evidence, &stored.content};
  const Comparison found = compareContent(stored, subject, context);
  return {subject, doubtAbout(found, context).value_or(found.conclusion), found.evidence,
          found.graph};
}

} // namespace

std::vector<Comparison> comparePublishedGraphs(const DocsContext& context, const Workers& workers) {
  std::vector<Comparison> all(context.docs.graphs.size());
  workers.run("comparing graphs", all.size(),
              [&](size_t index, unsigned) { all[index] = compareGraph(index, context); });
  return all;
}

} // namespace incmap::inline freshness
