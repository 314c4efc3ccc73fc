#include "freshness/judge/Attribution.h"

#include "support/Collections.h"

#include <algorithm>

namespace incmap {
namespace {

using Files = std::set<DocFileId>;

/// A graph or page that differs, with the files in it then and now.
struct Drawn {
  const Comparison* comparison = nullptr;
  Drawing drawing;
  Files before;
  Files now;

  const Subject& subject() const { return comparison->subject; }
  /// Whether today's drawing says anything about the published one.
  bool isComparable() const { return !drawing.nodes.empty() && !subject().leftover; }
  bool shows(DocFileId file) const { return now.contains(file) || before.contains(file); }
};

Drawn drawnFor(const Comparison& comparison, const DocsContext& context) {
  const DocFileId root = comparison.subject.root;
  Drawn drawn{&comparison, {}, {root}, {root}};
  if (root == noId)
    return drawn;
  if (!context.published.isGone(root))
    drawn.drawing = context.drawers.now.draw(root, comparison.subject.direction, context.limits());
  for (const DrawnNode& node : drawn.drawing.nodes)
    drawn.now.insert(node.file);
  if (comparison.graph != nullptr)
    for (const DocFileId file : context.published.filesIn(*comparison.graph, root))
      drawn.before.insert(file);
  else if (comparison.conclusion.kind == Conclusion::Kind::Different)
    for (const ListEntry& entry : context.published.lists.files[root].includes)
      drawn.before.insert(entry.target());
  drawn.now.erase(noId);
  drawn.before.erase(noId);
  return drawn;
}

/// Of the files that `file` no longer reaches, those that none of its own includes lost, and that
/// no other lost file led to.
Files lostDirectly(DocFileId file, const std::map<DocFileId, Files>& lost, const Files& withGraph,
                   const DocsContext& context) {
  Files direct = lost.at(file);
  for (const ListEntry& entry : context.today.files[file].includes) {
    const DocFileId inner = entry.target();
    if (inner == noId || inner == file)
      continue;
    if (!withGraph.contains(inner) && context.drawers.now.degree(inner, Direction::Includes) > 0)
      return {}; // We cannot tell what that one lost.
    if (const auto found = lost.find(inner); found != lost.end())
      std::erase_if(direct, [&](DocFileId target) { return found->second.contains(target); });
  }
  for (const DocFileId target : lost.at(file))
    for (const ListEntry& entry : context.published.lists.files[target].includes)
      if (entry.target() != target)
        direct.erase(entry.target());
  return direct;
}

/// Node-only maps say what a file no longer reaches, not through what.
std::vector<Edit> findRemovals(const std::vector<Drawn>& all, const DocsContext& context) {
  Files withGraph;
  for (size_t graph = 0; graph < context.docs.graphs.size(); ++graph)
    if (context.docs.graphs[graph].content.direction == Direction::Includes)
      withGraph.insert(context.published.rootOf[graph]);
  std::map<DocFileId, Files> lost;
  for (const Drawn& drawn : all) {
    if (drawn.subject().direction != Direction::Includes || !drawn.isComparable() ||
        drawn.drawing.isCut())
      continue;
    Files& files = lost[drawn.subject().root];
    std::ranges::set_difference(drawn.before, drawn.now, std::inserter(files, files.end()));
  }

  std::vector<Edit> removals;
  for (const auto& [file, targets] : lost)
    if (!context.published.hasList(file))
      for (const DocFileId target : lostDirectly(file, lost, withGraph, context))
        if (!context.published.isGone(target))
          removals.push_back({file, Change::Removed, target});
  return removals;
}

EditSet findAllEdits(const std::vector<Drawn>& all, const DocsContext& context) {
  std::vector<Edit> edits = context.lists.edits.all();
  for (const Drawn& drawn : all)
    if (drawn.comparison->graph != nullptr && drawn.isComparable())
      llvm::append_range(edits, editsInGraph(*drawn.comparison->graph, drawn.subject().direction,
                                             drawn.drawing, context.today, context.published,
                                             context.setup));
  llvm::append_range(edits, findRemovals(all, context));
  return EditSet(std::move(edits));
}

class Attributor {
public:
  Attributor(const EditSet& edits, const DocsContext& context) : edits_(edits), context_(context) {}

  /// Graphs must come smallest first.
  std::vector<Edit> editsBehind(const Drawn& drawn) {
    const Subject& subject = drawn.subject();
    if (subject.root != noId && !subject.leftover)
      if (std::vector<Edit> proven = provenEdits(drawn); !proven.empty())
        return proven;
    return guessedEdits(drawn);
  }

private:
  bool isNew(DocFileId file) const { return file != noId && published_.facts[file].isNew; }

  bool isRenamed(DocFileId file) const {
    const InputFile* input = context_.today.find(file);
    return input != nullptr ? input->linkedPage() != published_.lists.files[file].linkedPage()
                            : published_.facts[file].hasNamesake;
  }

  Edit lossOf(DocFileId file) const {
    return {file, isRenamed(file) ? Change::Renamed : Change::DeletedFile};
  }

  /// The coming or going of a file, if the edit follows from that.
  Edit originOf(const Edit& edit) const {
    if (published_.isGone(edit.file))
      return lossOf(edit.file);
    if (isNew(edit.file))
      return {edit.file, Change::NewFile};
    if (edit.change == Change::Relinked && published_.isGone(edit.oldTarget))
      return lossOf(edit.oldTarget);
    if (edit.change == Change::Relinked && isNew(edit.target))
      return {edit.target, Change::NewFile};
    return edit;
  }

  std::vector<const Edit*> includeEditsIn(const Drawn& drawn) const {
    const Direction direction = drawn.subject().direction;
    Files inBoth{drawn.subject().root};
    if (!context_.judgesPages())
      std::ranges::copy_if(drawn.now, std::inserter(inBoth, inBoth.end()), [&](DocFileId file) {
        return drawn.before.contains(file) || !published_.lists.files[file].isLinked();
      });
    std::vector<const Edit*> edits = context_.editsAmong(edits_, inBoth, direction);
    // In a cut-off graph, an edit whose far end was never drawn is not what changed it.
    const auto isHidden = [&](const Edit* edit) {
      const DocFileId far = direction == Direction::Includes ? edit->target : edit->file;
      return far != noId && edit->change != Change::Relinked && !drawn.shows(far);
    };
    if (!std::ranges::all_of(edits, isHidden))
      std::erase_if(edits, isHidden);
    return edits;
  }

  std::vector<Edit> provenEdits(const Drawn& drawn) const {
    const DocFileId root = drawn.subject().root;
    if (published_.isGone(root))
      return {lossOf(root)};
    std::vector<Edit> edits;
    for (const Edit* edit : includeEditsIn(drawn))
      edits.push_back(originOf(*edit));
    for (const DocFileId file : drawn.before) {
      const bool hasMoved = file == root && published_.facts[file].moved();
      if (!published_.isGone(file) && (isRenamed(file) || hasMoved))
        edits.push_back({file, Change::Renamed});
    }
    if (!edits.empty())
      return edits;
    for (const DocFileId file : drawn.before)
      if (published_.isGone(file))
        edits.push_back(lossOf(file));
    for (const DocFileId file : drawn.now)
      if (isNew(file))
        edits.push_back({file, Change::NewFile});
    return edits;
  }

  std::vector<Edit> guessedEdits(const Drawn& drawn) {
    const Subject& subject = drawn.subject();
    const Conclusion::Kind kind = drawn.comparison->conclusion.kind;
    if (subject.root == noId || (subject.leftover && kind == Conclusion::Kind::Obsolete))
      return {{subject.root, Change::Leftover}};
    std::vector<Edit> edits;
    for (const DocFileId file : changedSomehow_)
      if (drawn.shows(file))
        edits.push_back({file, Change::Changed});
    if (!edits.empty())
      return edits;
    if (kind == Conclusion::Kind::Lacking &&
        published_.facts[subject.root].source == ListSource::Page)
      return {{subject.root, Change::Absent}};
    if (subject.direction == Direction::Includes)
      changedSomehow_.push_back(subject.root);
    return {{subject.root, Change::Changed}};
  }

  const EditSet& edits_;
  const DocsContext& context_;
  const PublishedLists& published_ = context_.published;
  std::vector<DocFileId> changedSomehow_; // Files blamed without knowing what changed in them.
};

} // namespace

Attribution attribute(const std::vector<const Comparison*>& differing, const DocsContext& context) {
  std::vector<Drawn> all;
  all.reserve(differing.size());
  for (const Comparison* comparison : differing) {
    assert(comparison->conclusion.differs());
    all.push_back(drawnFor(*comparison, context));
  }
  std::ranges::stable_sort(all, {}, [](const Drawn& drawn) {
    return std::pair(drawn.subject().direction, drawn.now.size() + drawn.before.size());
  });

  Attribution attribution{{}, findAllEdits(all, context)};
  Attributor attributor(attribution.edits, context);
  for (Drawn& drawn : all) {
    std::vector<Edit> edits = attributor.editsBehind(drawn);
    attribution.differences.push_back(
        {drawn.comparison, std::move(drawn.drawing), std::move(edits)});
  }
  return attribution;
}

} // namespace incmap
