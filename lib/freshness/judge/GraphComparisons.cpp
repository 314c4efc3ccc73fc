#include "freshness/judge/Comparison.h"

#include "freshness/infer/InferLimits.h"
#include "freshness/judge/CompareGraphs.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace incmap {
namespace {

constexpr std::array directions{Direction::Includes, Direction::IncludedBy};
constexpr GraphLimits unlimited{noId, 0};

std::string describe(Likeness likeness) {
  if (likeness == Likeness::OtherNodes)
    return "Doxygen would now draw other nodes";
  return likeness == Likeness::OtherEdges
             ? "Doxygen would now draw other edges"
             : "no order of today's includes gives the map's numbering";
}

class GraphJudge {
public:
  GraphJudge(const Case& subject, const Drawers& drawers)
      : case_(subject), today_(subject.today), past_(subject.past), drawers_(drawers),
        limits_(subject.today.settings.limits) {}

  Judgement judge(size_t index) const {
    const GraphFiles& graph = case_.docs.graphs[index];
    const PublishedGraph& picture = graph.content;
    const uint32_t root = past_.rootOf[index];
    const Direction direction =
        picture.direction ? *picture.direction : guessDirection(picture, root);
    Judgement judgement = case_.open(graph.path, root, direction, picture.evidence);
    judgement.picture = &picture;
    judgement.leftover = case_.mentions.isLeftover[index];
    if (root == noId)
      judgement.verdict.file = picture.title;
    if (const std::string& owner = case_.mentions.ownerOf[index]; !owner.empty())
      judgement.page = owner;
    else if (root < past_.survivors)
      judgement.page = today_.files[root].page;

    if (!graph.defect.empty()) {
      judgement.rule(Verdict::Unverified, graph.defect);
    } else if (isShortName(picture.name) && case_.docs.pages.empty()) {
      judgement.rule(Verdict::Unverified, "with SHORT_NAMES only the pages tell which file a link "
                                          "means; give the whole html folder");
    } else if (root < past_.survivors && !today_.files[root].parsedAsC &&
               !isCFamilyFile(judgement.verdict.file)) {
      judgement.rule(Verdict::Unverified, "it is not a C or C++ file");
    } else if (std::string reason = whyOrphaned(root, direction, judgement.page); !reason.empty()) {
      judgement.rule(Verdict::Orphaned, std::move(reason));
      if (const uint32_t heir = case_.heirOfPage(root, judgement.page);
          heir != noId && drawers_.least().draws(heir, direction, limits_))
        judgement.rule(Verdict::Stale,
                       "its name now belongs to the graph of " + case_.nameOfFile(heir));
    } else {
      compareWithToday(judgement, picture);
      for (const PublishedGraph& other : graph.dissenting)
        if (judgement.verdict.verdict == Verdict::Fresh)
          compareWithToday(judgement, other);
    }
    if (root < past_.survivors)
      withdrawIfFilesAreUnsure(judgement);
    return judgement;
  }

private:
  void withdrawIfFilesAreUnsure(Judgement& judgement) const {
    if (judgement.verdict.isOutOfDate()) {
      if (const uint32_t twin = findTwin(judgement); twin != noId)
        case_.withdrawForTwin(judgement, twin);
      else if (!judgement.leftover && hasUnknownFiles(judgement))
        judgement.rule(Verdict::Unverified,
                       "the docs do not tell which files on disk its nodes are; name the Doxyfile");
    } else if (judgement.verdict.verdict == Verdict::Fresh && today_.isAmbiguous(judgement.root) &&
               judgement.verdict.kind == Direction::Includes &&
               !fitsANamesake(*judgement.picture, judgement.root)) {
      judgement.rule(Verdict::Unverified, std::string(severalSubjects));
    }
  }

  /// A graph saved under another name: the direction in which it shares more nodes with today's.
  Direction guessDirection(const PublishedGraph& picture, uint32_t root) const {
    if (root >= past_.survivors)
      return Direction::Includes;
    for (const Direction direction : directions)
      if (graphNameOf(today_.files[root].uniqueName, direction, today_.settings.naming) ==
          picture.name)
        return direction;
    const std::vector<uint32_t> files = filesIn(picture, root, past_);
    return std::ranges::max(directions, {}, [&](Direction direction) {
      return std::ranges::count_if(drawers_.now.draw(root, direction, limits_).nodes,
                                   [&](const DrawnNode& node) { return has(files, node.file); });
    });
  }

  /// A twin in the graph, then or now, unless an edit among other files shows in it too.
  uint32_t findTwin(const Judgement& judgement) const {
    if (!anyTwin_)
      return noId;
    const Direction direction = judgement.verdict.kind;
    const Drawing now = drawers_.now.draw(judgement.root, direction, limits_);
    const uint32_t twin =
        findAmong(*judgement.picture, now, [](const InputFile& file) { return file.hasTwin; });
    if (twin == noId || now.isCut() || today_.isTwin(judgement.root))
      return twin;
    const auto isProof = [&](const Edit* edit) {
      return edit->sure && !today_.isTwin(edit->file) && !today_.isTwin(edit->target) &&
             !today_.isTwin(edit->oldTarget);
    };
    return std::ranges::any_of(editsIn(*judgement.picture, now, direction), isProof) ? noId : twin;
  }

  /// Without a Doxyfile: a name that fits several files, or an includer that has no page.
  bool hasUnknownFiles(const Judgement& judgement) const {
    if (!today_.settings.inputsUnknown)
      return false;
    const std::vector<uint32_t> files = filesIn(*judgement.picture, judgement.root, past_);
    const bool hidesUnlinked = judgement.picture->evidence == Evidence::Links && files.size() == 1;
    const auto isOrIncludesAmbiguous = [&](uint32_t file) {
      return file < past_.survivors &&
             (today_.isAmbiguous(file) ||
              std::ranges::any_of(
                  today_.files[file].includes,
                  [&](const PredictedInclude& link) { return today_.isAmbiguous(link.target); }));
    };
    return std::ranges::any_of(files, isOrIncludesAmbiguous) ||
           (judgement.verdict.kind == Direction::IncludedBy && (has(files, noId) || hidesUnlinked));
  }

  /// The includes of an ambiguous file pass either way, so only an exact match says anything. Among
  /// copies of one path not even that does, as the copy that matches may be an old one.
  bool fitsANamesake(const PublishedGraph& picture, uint32_t root) const {
    for (uint32_t file = 0; file < past_.survivors && !contains(picture.title, "/"); ++file)
      if (today_.files[file].page == today_.files[root].page && !past_.files[file].lacksALink &&
          compare(picture, drawers_.now.draw(file, Direction::Includes, limits_), past_) ==
              Likeness::Same)
        return true;
    return false;
  }

  /// Empty if Doxygen may still draw the graph.
  std::string whyOrphaned(uint32_t root, Direction direction, std::string_view page) const {
    if (std::string reason = case_.whyPageIsOrphaned(root, page); !reason.empty())
      return reason;
    const InputFile& file = today_.files[root];
    if (!file.refusal.empty())
      return "";
    if (!file.drawsGraph[static_cast<size_t>(direction)])
      return "the file now hides this graph";
    if (drawers_.most().degree(root, direction) == 0)
      return direction == Direction::Includes ? "the file no longer includes anything"
                                              : "none of the files that included it still does";
    if (drawers_.least().degree(root, direction) >= limits_.maxNodes &&
        !case_.chosen.doxyfile.empty())
      return "the file now has more direct neighbours than DOT_GRAPH_MAX_NODES allows";
    return "";
  }

  void compareWithToday(Judgement& judgement, const PublishedGraph& picture) const {
    const Direction direction = judgement.verdict.kind;
    const Drawing now = drawers_.now.draw(judgement.root, direction, limits_);
    const Likeness likeness = compare(picture, now, past_);
    judgement.picture = &picture;
    judgement.verdict.evidence = picture.evidence;
    if (const uint32_t unread = findUnread(picture, now); unread != noId)
      judgement.rule(Verdict::Unverified,
                     fmt::format("{} was not read: {}", case_.nameOfFile(unread),
                                 today_.files[unread].refusal));
    else if (past_.files[judgement.root].moved())
      judgement.rule(Verdict::Stale, "the file has moved");
    else if (likeness == Likeness::Same)
      consultPages(judgement, picture, now);
    else if (isExplainedByDoubts(picture, now, direction))
      judgement.rule(Verdict::Fresh,
                     "matches, accepting either way the includes that Doxygen may or may not take");
    else if (case_.chosen.doxyfile.empty() && isBeyondInference(picture, now, direction))
      judgement.rule(Verdict::Unverified,
                     "it was drawn with settings that the docs do not reveal; name the Doxyfile");
    else
      judgement.rule(Verdict::Stale, describe(likeness));
  }

  uint32_t findUnread(const PublishedGraph& picture, const Drawing& now) const {
    return anyUnread_ ? findAmong(picture, now,
                                  [](const InputFile& file) { return !file.refusal.empty(); })
                      : noId;
  }

  uint32_t findAmong(const PublishedGraph& picture, const Drawing& now,
                     bool (*isSought)(const InputFile&)) const {
    std::vector<uint32_t> files = filesIn(picture, now.nodes.front().file, past_);
    std::ranges::transform(now.nodes, std::back_inserter(files), &DrawnNode::file);
    const auto found = std::ranges::find_if(files, [&](uint32_t file) {
      return file < past_.survivors && isSought(today_.files[file]);
    });
    return found != files.end() ? *found : noId;
  }

  bool areListedByPages(const std::vector<uint32_t>& files) const {
    return std::ranges::all_of(files, [&](uint32_t file) {
      return file == noId || past_.files[file].source == ListSource::Page;
    });
  }

  /// The pages list all that is in it, yet no edit, or not even their own lists, explain it.
  bool isBeyondInference(const PublishedGraph& picture, const Drawing& now,
                         Direction direction) const {
    const std::vector<uint32_t> files = filesIn(picture, now.nodes.front().file, past_);
    return areListedByPages(files) &&
           std::ranges::none_of(files, [&](uint32_t file) { return past_.isGone(file); }) &&
           (!hasSureEdit(picture, now, direction) ||
            (now.isCut() &&
             compare(picture, drawers_.before.draw(now.nodes.front().file, direction, limits_),
                     past_) != Likeness::Same));
  }

  /// A map hides edits that the pages reveal: redraw it from their lists and compare that.
  bool pagesShowAChange(const PublishedGraph& picture, const Drawing& now,
                        Direction direction) const {
    if (picture.labelled || case_.docs.pages.empty())
      return false;
    const uint32_t root = now.nodes.front().file;
    // Order decides which of a file's unlinked includes a cut-off graph has room for.
    const bool orderCounts = direction == Direction::Includes && now.isCut() &&
                             !drawers_.hasDoubts() && !today_.settings.inputsUnknown &&
                             today_.settings.version().atLeast(8, 19) &&
                             areListedByPages(filesIn(picture, root, past_));
    if (!orderCounts && case_.edits.empty())
      return false;
    const Drawing before = drawers_.before.draw(root, direction, limits_);
    return compare(picture, before, past_) == Likeness::Same &&
           compare(before, now) != Likeness::Same &&
           (orderCounts || hasSureEdit(picture, now, direction));
  }

  void consultPages(Judgement& judgement, const PublishedGraph& picture, const Drawing& now) const {
    if (pagesShowAChange(picture, now, judgement.verdict.kind)) {
      judgement.verdict.evidence = Evidence::Page;
      judgement.rule(Verdict::Stale, "the map fits, but the file pages list other includes");
      return;
    }
    constexpr std::array matches{"", "links match", "nodes and their order match",
                                 "nodes and edges match"};
    const bool pagesHelped =
        past_.files[judgement.root].source == ListSource::Page && !picture.labelled;
    judgement.rule(Verdict::Fresh,
                   fmt::format("{}{}", matches[static_cast<size_t>(picture.evidence)],
                               pagesHelped ? ", and the file pages agree" : ""));
  }

  bool hasSureEdit(const PublishedGraph& picture, const Drawing& now, Direction direction) const {
    return std::ranges::any_of(editsIn(picture, now, direction), &Edit::sure);
  }

  std::vector<const Edit*> editsIn(const PublishedGraph& picture, const Drawing& now,
                                   Direction direction) const {
    std::vector<uint32_t> shown = filesIn(picture, now.nodes.front().file, past_);
    std::ranges::sort(shown);
    std::set<uint32_t> inBoth;
    for (const DrawnNode& node : now.nodes)
      if (node.file != noId && (node.page.empty() || std::ranges::binary_search(shown, node.file)))
        inBoth.insert(node.file);
    return case_.editsAmong(inBoth, direction);
  }

  bool isExplainedByDoubts(const PublishedGraph& picture, const Drawing& now,
                           Direction direction) const {
    if (!drawers_.hasDoubts())
      return false;
    const uint32_t root = now.nodes.front().file;
    const Drawing lower = drawers_.least().draw(root, direction, unlimited);
    const Drawing upper = drawers_.most().draw(root, direction, unlimited);
    if (compare(lower, upper) == Likeness::Same)
      return false;
    const bool mayBeCut =
        picture.isCut().value_or(limits_.maxDepth != 0 || upper.nodes.size() > limits_.maxNodes);
    if (hasSureEdit(picture, now, direction) &&
        (!mayBeCut ||
         compare(picture, drawers_.before.draw(root, direction, limits_), past_) == Likeness::Same))
      return false;
    const bool isLoose = std::ranges::any_of(upper.nodes, [&](const DrawnNode& node) {
      return node.file != noId &&
             std::ranges::any_of(today_.files[node.file].includes, &PredictedInclude::maybeDropped);
    });
    return isWithinBounds(picture, lower, upper, mayBeCut, isLoose, past_);
  }

  const Case& case_;
  const IncludeLists& today_;
  const Past& past_;
  const Drawers& drawers_;
  const GraphLimits limits_;
  const bool anyTwin_ = std::ranges::any_of(today_.files, &InputFile::hasTwin);
  const bool anyUnread_ = std::ranges::any_of(
      today_.files, [](const InputFile& file) { return !file.refusal.empty(); });
};

/// True if they are not the ones that were given.
bool settleLimits(Case& subject, const Drawers& drawers, const Workers& workers) {
  GraphLimits& limits = subject.today.settings.limits;
  const GraphLimits given =
      std::exchange(limits, fitLimits(subject.docs, subject.mentions, subject.past, drawers.before,
                                      !subject.chosen.doxyfile.empty(), workers));
  if (limits.maxNodes != given.maxNodes)
    subject.chosen.overrule("DOT_GRAPH_MAX_NODES", limits.maxNodes == GraphLimits::mostNodes
                                                       ? "a higher limit"
                                                       : std::to_string(limits.maxNodes));
  if (limits.maxDepth != given.maxDepth)
    subject.chosen.overrule("MAX_DOT_GRAPH_DEPTH", std::to_string(limits.maxDepth));
  return limits != given;
}

} // namespace

std::vector<Judgement> judgeGraphs(Case& subject, const Workers& workers) {
  const Drawers drawers(subject.today, subject.past.model);
  std::vector<Judgement> all(subject.docs.graphs.size());
  const auto judgeAll = [&] {
    const GraphJudge judge(subject, drawers);
    workers.run("comparing graphs", all.size(),
                [&](size_t index, unsigned) { all[index] = judge.judge(index); });
  };
  judgeAll();
  const auto isFresh = [](const Judgement& each) { return each.verdict.verdict == Verdict::Fresh; };
  if ((subject.chosen.doxyfile.empty() || !std::ranges::all_of(all, isFresh)) &&
      settleLimits(subject, drawers, workers))
    judgeAll();
  if (subject.docs.whole)
    for (const Direction direction : directions)
      addMissingGraphs(subject, drawers, direction, all);
  return all;
}

} // namespace incmap
