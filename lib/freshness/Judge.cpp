#include "freshness/Judge.h"

#include "freshness/Compare.h"
#include "freshness/FitLimits.h"
#include "support/Collections.h"
#include "support/Files.h"
#include "support/Path.h"
#include "support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace incmap {
namespace {

constexpr std::array directions{Direction::Includes, Direction::IncludedBy};
constexpr GraphLimits unlimited{noId, 0};

/// The model with only its certain links, or with every link that it may have.
Model bounded(Model model, bool most) {
  for (DocFile& file : model.files) {
    std::vector<Link> links;
    for (const Link& link : file.includes) {
      if (link.isCertain() || most)
        links.push_back(link);
      for (const uint32_t other : most ? link.alternatives : std::vector<uint32_t>())
        links.insert(links.end(), {{other, link.spelling}, {noId, link.spelling}});
    }
    file.includes = std::move(links);
  }
  return model;
}

/// The least and the most that Doxygen may draw, where some links are still in doubt.
struct Bounds {
  explicit Bounds(const Model& today)
      : leastModel(bounded(today, false)), mostModel(bounded(today, true)), least(leastModel),
        most(mostModel) {}

  Model leastModel;
  Model mostModel;
  Drawer least;
  Drawer most;
};

class Judge {
public:
  Judge(Case& subject, const Workers& workers)
      : case_(subject), today_(subject.today), past_(subject.past), workers_(workers),
        now_(subject.today), before_(subject.past.model) {
    const auto hasDoubts = [](const DocFile& file) {
      return !std::ranges::all_of(file.includes, &Link::isCertain);
    };
    if (std::ranges::any_of(today_.files, hasDoubts))
      bounds_ = std::make_unique<Bounds>(today_);
  }

  std::vector<Judgement> run() {
    if (case_.judgesPages())
      return judgePages();
    settleLimits();
    std::vector<Judgement> all(case_.docs.graphs.size());
    workers_.run("comparing graphs", all.size(),
                 [&](size_t index, unsigned) { all[index] = judgeGraph(index); });
    if (case_.docs.whole)
      for (const Direction direction : directions)
        addMissing(direction, all);
    return all;
  }

private:
  const Drawer& least() const { return bounds_ ? bounds_->least : now_; }
  const Drawer& most() const { return bounds_ ? bounds_->most : now_; }

  void settleLimits() {
    const GraphLimits given = today_.settings.limits;
    limits_ = fitLimits(case_.docs, case_.mentions, past_, before_, !case_.chosen.doxyfile.empty(),
                        workers_);
    if (limits_.maxNodes != given.maxNodes)
      case_.chosen.overrule("DOT_GRAPH_MAX_NODES", limits_.maxNodes == GraphLimits::mostNodes
                                                       ? "a higher limit"
                                                       : std::to_string(limits_.maxNodes));
    if (limits_.maxDepth != given.maxDepth)
      case_.chosen.overrule("MAX_DOT_GRAPH_DEPTH", std::to_string(limits_.maxDepth));
    case_.today.settings.limits = limits_;
  }

  Judgement open(const std::string& path, uint32_t root, Direction direction,
                 Evidence evidence) const {
    Judgement judgement;
    judgement.root = root;
    GraphVerdict& verdict = judgement.verdict;
    verdict.path = shortenPath(path, case_.root);
    verdict.kind = direction;
    verdict.evidence = evidence;
    if (root != noId) {
      verdict.file = case_.nameOfFile(root);
      if (const PublishedPage* page = past_.files[root].page)
        verdict.page = shortenPath(page->path, case_.root);
    }
    return judgement;
  }

  static void rule(Judgement& judgement, Verdict verdict, std::string reason) {
    judgement.verdict.verdict = verdict;
    judgement.verdict.reason = std::move(reason);
  }

  /// A graph saved under another name: the direction in which it shares more nodes with today's.
  Direction guessDirection(const Picture& picture, uint32_t root) const {
    if (root == noId || past_.isGone(root))
      return Direction::Includes;
    for (const Direction direction : directions)
      if (graphNameOf(today_.files[root].uniqueName, direction, today_.settings.naming) ==
          picture.name)
        return direction;
    const std::vector<uint32_t> files = filesIn(picture, root, past_);
    return std::ranges::max(directions, {}, [&](Direction direction) {
      return std::ranges::count_if(now_.draw(root, direction, limits_).nodes,
                                   [&](const DrawnNode& node) { return has(files, node.file); });
    });
  }

  Judgement judgeGraph(size_t index) const {
    const PublishedGraph& graph = case_.docs.graphs[index];
    const Picture& picture = graph.picture;
    const uint32_t root = past_.rootOf[index];
    const Direction direction =
        picture.direction ? *picture.direction : guessDirection(picture, root);
    Judgement judgement = open(graph.path, root, direction, picture.evidence);
    judgement.picture = &picture;
    judgement.leftover = case_.mentions.isLeftover[index];
    if (root == noId)
      judgement.verdict.file = picture.title;

    if (!graph.defect.empty()) {
      rule(judgement, Verdict::Unverified, graph.defect);
    } else if (isShortName(picture.name) && case_.docs.pages.empty()) {
      rule(judgement, Verdict::Unverified,
           "with SHORT_NAMES only the pages tell which file a link means; give the whole html "
           "folder");
    } else if (std::string reason = whyOrphaned(root, direction, case_.mentions.ownerOf[index]);
               !reason.empty()) {
      rule(judgement, Verdict::Orphaned, std::move(reason));
    } else {
      compareWithToday(judgement, picture);
      for (const Picture& other : graph.dissenting)
        if (judgement.verdict.verdict == Verdict::Fresh)
          compareWithToday(judgement, other);
    }
    if (root != noId && !past_.isGone(root) && !today_.files[root].parsedAsC &&
        !isCFamilyFile(judgement.verdict.file))
      rule(judgement, Verdict::Unverified, "it is not a C or C++ file");
    return judgement;
  }

  std::string whyGone(uint32_t root) const {
    if (root != noId && past_.files[root].hasNamesake)
      return "a file of that name now has another page";
    return root != noId && isFile(past_.model.files[root].path)
               ? "the file is no longer among Doxygen's inputs"
               : "the file no longer exists";
  }

  /// Empty if Doxygen may still write the graph or, without a direction, the page.
  std::string whyOrphaned(uint32_t root, std::optional<Direction> direction,
                          std::string_view page) const {
    if (root == noId || past_.isGone(root))
      return whyGone(root);
    const DocFile& file = today_.files[root];
    if (!page.empty() && page != file.page)
      return fmt::format("the file's page is now {}", file.page);
    if (!file.documented)
      return "the file is no longer documented";
    if (!direction || !file.refusal.empty())
      return "";
    if (!file.drawsGraph[static_cast<size_t>(*direction)])
      return "the file now hides this graph";
    if (most().degree(root, *direction) == 0 && !today_.settings.inputsUnknown)
      return *direction == Direction::Includes ? "the file no longer includes anything"
                                               : "nothing includes the file any more";
    if (most().degree(root, *direction) == 0)
      return "the file no longer has any neighbour that the docs know";
    if (least().degree(root, *direction) >= limits_.maxNodes && !case_.chosen.doxyfile.empty())
      return "the file now has more direct neighbours than DOT_GRAPH_MAX_NODES allows";
    return "";
  }

  static std::string describe(Likeness likeness) {
    if (likeness == Likeness::OtherNodes)
      return "Doxygen would now draw other nodes";
    return likeness == Likeness::OtherEdges
               ? "Doxygen would now draw other edges"
               : "no order of today's includes gives the map's numbering";
  }

  std::set<uint32_t> filesInBoth(const Picture& picture, const Drawing& drawing) const {
    std::vector<uint32_t> shown = filesIn(picture, drawing.nodes.front().file, past_);
    std::ranges::sort(shown);
    std::set<uint32_t> both;
    for (const DrawnNode& node : drawing.nodes)
      if (node.file != noId && (node.page.empty() || std::ranges::binary_search(shown, node.file)))
        both.insert(node.file);
    return both;
  }

  void compareWithToday(Judgement& judgement, const Picture& picture) const {
    const Direction direction = judgement.verdict.kind;
    const Drawing now = now_.draw(judgement.root, direction, limits_);
    const Likeness likeness = compare(picture, now, past_);
    judgement.picture = &picture;
    judgement.verdict.evidence = picture.evidence;
    for (const DrawnNode& node : now.nodes) {
      if (node.file != noId && !today_.files[node.file].refusal.empty()) {
        rule(judgement, Verdict::Unverified,
             fmt::format("{} was not read: {}", case_.nameOfFile(node.file),
                         today_.files[node.file].refusal));
        return;
      }
    }
    if (past_.files[judgement.root].moved)
      rule(judgement, Verdict::Stale, "the file has moved");
    else if (likeness == Likeness::Same)
      consultPages(judgement, picture, now);
    else if (today_.files[judgement.root].maybeInput)
      rule(judgement, Verdict::Unverified, "several files could be its root; name the Doxyfile");
    else if (isExplainedByDoubts(picture, now, direction))
      rule(judgement, Verdict::Fresh,
           "matches, accepting either way the includes that Doxygen may or may not take");
    else
      rule(judgement, Verdict::Stale, describe(likeness));
  }

  /// A map hides edits that the pages reveal: redraw it from their lists and compare that.
  void consultPages(Judgement& judgement, const Picture& picture, const Drawing& now) const {
    const Direction direction = judgement.verdict.kind;
    const bool hasPage = past_.files[judgement.root].source == ListSource::Page;
    if (!picture.labelled && !case_.edits.empty() && !case_.docs.pages.empty()) {
      const Drawing before = before_.draw(judgement.root, direction, limits_);
      if (compare(picture, before, past_) == Likeness::Same &&
          compare(before, now) != Likeness::Same && hasSureEdit(picture, now, direction)) {
        judgement.verdict.evidence = Evidence::Page;
        rule(judgement, Verdict::Stale, "the map fits, but the file pages list other includes");
        return;
      }
    }
    constexpr std::array matches{"", "links match", "nodes and their order match",
                                 "nodes and edges match"};
    rule(judgement, Verdict::Fresh,
         fmt::format("{}{}", matches[static_cast<size_t>(picture.evidence)],
                     hasPage && !picture.labelled ? ", and the file pages agree" : ""));
  }

  bool hasSureEdit(const Picture& picture, const Drawing& now, Direction direction) const {
    return std::ranges::any_of(editsAmong(case_, filesInBoth(picture, now), direction),
                               &Edit::sure);
  }

  bool isExplainedByDoubts(const Picture& picture, const Drawing& now, Direction direction) const {
    if (!bounds_)
      return false;
    const uint32_t root = now.nodes.front().file;
    const Drawing lower = bounds_->least.draw(root, direction, unlimited);
    const Drawing upper = bounds_->most.draw(root, direction, unlimited);
    if (compare(lower, upper) == Likeness::Same)
      return false;
    const bool mayBeCut =
        picture.isCut().value_or(limits_.maxDepth != 0 || upper.nodes.size() > limits_.maxNodes);
    if (hasSureEdit(picture, now, direction) &&
        (!mayBeCut ||
         compare(picture, before_.draw(root, direction, limits_), past_) == Likeness::Same))
      return false;
    const bool isLoose = std::ranges::any_of(upper.nodes, [&](const DrawnNode& node) {
      return node.file != noId &&
             std::ranges::any_of(today_.files[node.file].includes, &Link::maybeDropped);
    });
    return isWithinBounds(picture, lower, upper, mayBeCut, isLoose, past_);
  }

  bool showsGraphsOf(Direction direction, const std::vector<Judgement>& all) const {
    const auto isShownOnPage = [&](const auto& page) {
      return std::ranges::any_of(page.second.content.graphs, [&](const auto& graph) {
        return directionOfGraphName(graph.first) == direction;
      });
    };
    return std::ranges::any_of(
               all, [&](const Judgement& each) { return each.verdict.kind == direction; }) ||
           std::ranges::any_of(case_.docs.pages, isShownOnPage);
  }

  bool isMissing(uint32_t file, Direction direction) const {
    if (!least().draws(file, direction, limits_) ||
        most().degree(file, direction) >= limits_.maxNodes || today_.files[file].maybeInput)
      return false;
    const PublishedPage* page = past_.files[file].page;
    if (!today_.settings.inputsUnknown || page == nullptr)
      return !today_.settings.inputsUnknown;
    // Without a Doxyfile, a graph may have been too big or hidden, unless it had no neighbours.
    return before_.degree(file, direction) == 0 ||
           std::ranges::any_of(page->content.graphs, [&](const auto& graph) {
             return directionOfGraphName(graph.first) == direction;
           });
  }

  void addMissing(Direction direction, std::vector<Judgement>& all) {
    if (!showsGraphsOf(direction, all)) {
      for (uint32_t file = 0; file < past_.files.size(); ++file) {
        if (past_.files[file].page != nullptr && before_.draws(file, direction, limits_) &&
            (direction == Direction::IncludedBy ? hasPastIncluder(file)
                                                : past_.files[file].source == ListSource::Page)) {
          case_.chosen.overrule(
              direction == Direction::Includes ? "INCLUDE_GRAPH" : "INCLUDED_BY_GRAPH", "NO");
          return;
        }
      }
    }
    std::vector<bool> present(today_.files.size());
    for (const Judgement& each : all)
      if (each.root < present.size() && each.verdict.kind == direction &&
          each.verdict.verdict != Verdict::Orphaned)
        present[each.root] = true;
    const Evidence evidence = all.front().verdict.evidence;
    for (uint32_t file = 0; file < present.size(); ++file) {
      if (present[file] || !isMissing(file, direction))
        continue;
      const std::string name =
          graphNameOf(today_.files[file].uniqueName, direction, today_.settings.naming);
      all.push_back(open(joinPath(case_.docs.location, name + ".map"), file, direction, evidence));
      rule(all.back(), Verdict::Missing, "Doxygen would now draw this graph");
    }
  }

  bool hasPastIncluder(uint32_t file) const {
    return std::ranges::any_of(
        before_.draw(file, Direction::IncludedBy, {noId, 1}).nodes, [&](const DrawnNode& node) {
          return node.file != file && past_.files[node.file].source != ListSource::Unknown;
        });
  }

  Judgement judgePage(const std::string& name, const PublishedPage& page) const {
    const auto known = past_.fileByPage.find(name);
    const uint32_t file = page.leftover || known == past_.fileByPage.end() ? noId : known->second;
    Judgement judgement = open(page.path, file, Direction::Includes, Evidence::Page);
    judgement.leftover = page.leftover;
    if (file == noId)
      judgement.verdict.file = page.content.title;
    const auto linksOldPage = [&](const Link& link) {
      return link.target != noId && !past_.isGone(link.target) &&
             past_.model.files[link.target].documented &&
             past_.model.files[link.target].page != today_.files[link.target].page;
    };
    if (!page.defect.empty())
      rule(judgement, Verdict::Unverified, page.defect);
    else if (page.leftover)
      rule(judgement, Verdict::Orphaned, "the list of files no longer has this page");
    else if (std::string reason = whyOrphaned(file, std::nullopt, name); !reason.empty())
      rule(judgement, Verdict::Orphaned, std::move(reason));
    else if (!today_.files[file].refusal.empty())
      rule(judgement, Verdict::Unverified, "the file was not read: " + today_.files[file].refusal);
    else if (today_.files[file].maybeInput)
      rule(judgement, Verdict::Unverified, "several files could be its subject; name the Doxyfile");
    else if (past_.files[file].moved)
      rule(judgement, Verdict::Stale, "the file has moved");
    else if (has(editedFiles_, file) ||
             std::ranges::any_of(past_.model.files[file].includes, linksOldPage))
      rule(judgement, Verdict::Stale, "Doxygen would now list other includes");
    else
      rule(judgement, Verdict::Fresh, "the list of includes matches");
    return judgement;
  }

  std::vector<Judgement> judgePages() {
    std::vector<Judgement> all;
    if (std::ranges::none_of(past_.files,
                             [](const PastFile& file) { return file.source == ListSource::Page; }))
      return all;
    for (const Edit& edit : case_.edits)
      editedFiles_.push_back(edit.file);
    for (const auto& [name, page] : case_.docs.pages)
      if (!isListingPage(name) && (isCFamilyFile(page.content.title) || !page.defect.empty()))
        all.push_back(judgePage(name, page));
    for (uint32_t file = 0; case_.docs.whole && file < today_.files.size(); ++file) {
      const DocFile& input = today_.files[file];
      if (input.documented && !input.isExternal() && !case_.docs.pages.contains(input.page) &&
          std::ranges::any_of(input.includes, &Link::isCertain)) {
        all.push_back(open(joinPath(case_.docs.location, input.page + ".html"), file,
                           Direction::Includes, Evidence::Page));
        rule(all.back(), Verdict::Missing, "Doxygen would now write this page");
      }
    }
    return all;
  }

  Case& case_;
  const Model& today_;
  const Past& past_;
  const Workers& workers_;
  const Drawer now_;
  const Drawer before_;
  std::unique_ptr<Bounds> bounds_;
  GraphLimits limits_;
  std::vector<uint32_t> editedFiles_;
};

} // namespace

std::string Case::nameOfFile(uint32_t file) const {
  const DocFile& known = past.model.files[file];
  return known.isExternal() || past.isGone(file) ? known.displayPath
                                                 : shortenPath(known.path, root);
}

std::vector<Judgement> judge(Case& subject, const Workers& workers) {
  return Judge(subject, workers).run();
}

std::vector<const Edit*> editsAmong(const Case& subject, const std::set<uint32_t>& files,
                                    Direction direction) {
  const auto isLeftOut = [&](uint32_t file) {
    return !subject.judgesPages() && subject.past.model.drops(file) &&
           (subject.past.isGone(file) || subject.today.drops(file));
  };
  std::vector<const Edit*> among;
  for (const Edit& edit : subject.edits) {
    const bool shows = direction == Direction::Includes
                           ? files.contains(edit.file) &&
                                 (!isLeftOut(edit.target) || edit.change == Change::Relinked)
                           : (files.contains(edit.target) || files.contains(edit.oldTarget)) &&
                                 !isLeftOut(edit.file);
    if (shows)
      among.push_back(&edit);
  }
  return among;
}

} // namespace incmap
