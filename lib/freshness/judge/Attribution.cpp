#include "freshness/judge/Attribution.h"

#include "freshness/judge/Origins.h"
#include "freshness/judge/guess/Guesses.h"
#include "support/Collections.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using Files = std::set<DocFileId>;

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
  Attributor(const std::vector<Drawn>& all, const EditSet& edits, const DocsContext& context)
      : edits_(edits), context_(context), origins_(context), guesser_(all, context) {}

  /// Graphs must come smallest first.
  LineUp editsBehind(const Drawn& drawn) {
    const Subject& subject = drawn.subject();
    const std::vector<Edit> known =
        subject.root != noId && !subject.leftover ? knownEdits(drawn) : std::vector<Edit>();
    if (known.empty())
      return guesser_.guess(drawn);
    const auto isOfOneInclude = [](const Edit& edit) {
      return edit.isProven && edit.target != noId;
    };
    LineUp found = std::ranges::all_of(known, isOfOneInclude)
                       ? guesser_.guessBeside(drawn, edits_.leaving(drawn.now, Direction::Includes))
                       : LineUp();
    llvm::append_range(found.edits, known);
    return found;
  }

private:
  std::vector<const Edit*> includeEditsIn(const Drawn& drawn) const {
    const Direction direction = drawn.subject().direction;
    Files inBoth{drawn.subject().root};
    if (!drawn.subject().isPage && !context_.judgesPages())
      std::ranges::copy_if(drawn.now, std::inserter(inBoth, inBoth.end()), [&](DocFileId file) {
        return drawn.before.contains(file) || !published_.lists.files[file].isLinked();
      });
    std::vector<const Edit*> edits = drawn.subject().isPage
                                         ? edits_.leaving(inBoth, direction)
                                         : context_.editsAmong(edits_, inBoth, direction);
    if (std::ranges::any_of(edits, &Edit::isProven))
      std::erase_if(
          edits, [](const Edit* edit) { return !edit->isProven && edit->change == Change::Added; });
    // Doxygen may have skipped those all along, so any other edit is the likelier cause.
    if (!std::ranges::all_of(edits, &Edit::wasConditional))
      std::erase_if(edits, std::mem_fn(&Edit::wasConditional));
    // In a cut-off graph, an edit whose far end was never drawn is not what changed it.
    const auto isHidden = [&](const Edit* edit) {
      const DocFileId far = direction == Direction::Includes ? edit->target : edit->file;
      return far != noId && edit->change != Change::Relinked && !drawn.shows(far);
    };
    if (!drawn.subject().isPage && !std::ranges::all_of(edits, isHidden))
      std::erase_if(edits, isHidden);
    return edits;
  }

  std::vector<Edit> knownEdits(const Drawn& drawn) const {
    const DocFileId root = drawn.subject().root;
    if (published_.isGone(root))
      return {origins_.lossOf(root)};
    std::vector<Edit> edits;
    for (const Edit* edit : includeEditsIn(drawn))
      llvm::append_range(edits, origins_.of(*edit));
    for (const DocFileId file : drawn.before) {
      const bool hasMoved = file == root && published_.facts[file].moved();
      if (!published_.isGone(file) && (origins_.isRenamed(file) || hasMoved))
        llvm::append_range(edits, origins_.ofRenaming(file));
    }
    if (!edits.empty())
      return edits;
    for (const DocFileId file : drawn.before)
      if (published_.isGone(file))
        edits.push_back(origins_.lossOf(file));
    for (const DocFileId file : drawn.now)
      if (origins_.isNew(file))
        edits.push_back({file, Change::NewFile});
    return edits;
  }

  const EditSet& edits_;
  const DocsContext& context_;
  const PublishedLists& published_ = context_.published;
  const Origins origins_;
  Guesser guesser_;
};

} // namespace

Attribution attribute(const std::vector<const Comparison*>& differing, const DocsContext& context) {
  std::vector<Drawn> all;
  all.reserve(differing.size());
  for (const Comparison* comparison : differing) {
    assert(comparison->conclusion.differs());
    all.emplace_back(*comparison, context);
  }
  std::ranges::stable_sort(all, {}, [](const Drawn& drawn) {
    return std::pair(drawn.subject().direction, drawn.now.size() + drawn.before.size());
  });

  Attribution attribution{{}, findAllEdits(all, context)};
  Attributor attributor(all, attribution.edits, context);
  for (Drawn& drawn : all) {
    LineUp found = attributor.editsBehind(drawn);
    attribution.differences.push_back(
        {drawn.comparison, std::move(drawn.drawing), std::move(found.edits), found.parting});
  }
  return attribution;
}

} // namespace incmap::inline freshness
