#include "freshness/explain/Causes.h"

#include "freshness/explain/Excerpts.h"
#include "support/Collections.h"

#include <algorithm>

namespace incmap {
namespace {

/// An out-of-date graph or page, with the files in it.
struct Symptom {
  Judgement* judgement = nullptr;
  Drawing now;
  std::set<uint32_t> drawnBefore;
  std::set<uint32_t> drawnNow;

  Direction direction() const { return judgement->verdict.kind; }
  bool isExplained() const { return !judgement->verdict.causes.empty(); }
};

class Tracer {
public:
  explicit Tracer(Case& subject)
      : case_(subject), past_(subject.past), now_(subject.today), before_(subject.past.model) {}

  std::vector<Cause> run(std::vector<Judgement>& judgements) && {
    for (Judgement& judgement : judgements)
      if (judgement.verdict.isOutOfDate())
        symptoms_.push_back(examine(judgement));
    findLostTargets();
    case_.edits.add(found_);
    // Small graphs first: they hold the causes that large ones inherit, and make the best pictures.
    std::ranges::stable_sort(symptoms_, {}, [](const Symptom& symptom) {
      return std::pair(symptom.direction(), symptom.drawnNow.size() + symptom.drawnBefore.size());
    });
    for (Symptom& symptom : symptoms_) {
      if (symptom.judgement->root != noId && !symptom.judgement->leftover)
        blameEdits(symptom);
      if (!symptom.isExplained())
        blameRoot(symptom);
    }
    return std::move(causes_);
  }

private:
  Symptom examine(Judgement& judgement) {
    Symptom symptom{&judgement, {}, {judgement.root}, {judgement.root}};
    if (judgement.root == noId)
      return symptom;
    if (!past_.isGone(judgement.root))
      symptom.now = now_.draw(judgement.root, symptom.direction(), case_.limits());
    for (const DrawnNode& node : symptom.now.nodes)
      symptom.drawnNow.insert(node.file);
    if (judgement.picture != nullptr) {
      const std::vector<uint32_t> files = filesIn(*judgement.picture, judgement.root, past_);
      symptom.drawnBefore.insert(files.begin(), files.end());
      if (!symptom.now.nodes.empty() && !judgement.leftover)
        append(found_, editsInGraph(*judgement.picture, symptom.direction(), symptom.now,
                                    case_.today, past_));
    } else if (judgement.verdict.verdict == Verdict::Stale) {
      for (const PredictedInclude& link : past_.model.files[judgement.root].includes)
        symptom.drawnBefore.insert(link.target);
    }
    symptom.drawnNow.erase(noId);
    symptom.drawnBefore.erase(noId);
    return symptom;
  }

  /// Node-only maps say what a file no longer reaches, not through what. The includer is the
  /// file that lost it while none of its own includes did.
  void findLostTargets() {
    std::map<uint32_t, std::set<uint32_t>> lost;
    std::set<uint32_t> hasGraph;
    for (size_t graph = 0; graph < past_.rootOf.size(); ++graph)
      if (case_.docs.graphs[graph].content.direction == Direction::Includes)
        hasGraph.insert(past_.rootOf[graph]);
    for (const Symptom& symptom : symptoms_)
      if (symptom.direction() == Direction::Includes && !symptom.now.nodes.empty() &&
          !symptom.now.isCut() && !symptom.judgement->leftover)
        std::ranges::set_difference(
            symptom.drawnBefore, symptom.drawnNow,
            std::inserter(lost[symptom.judgement->root], lost[symptom.judgement->root].end()));

    for (const auto& [file, targets] : lost) {
      if (past_.files[file].source != ListSource::Unknown)
        continue;
      std::set<uint32_t> direct = targets;
      for (const PredictedInclude& link : case_.today.files[file].includes) {
        if (link.target == noId || link.target == file)
          continue;
        if (!hasGraph.contains(link.target) && now_.degree(link.target, Direction::Includes) > 0)
          direct.clear();
        if (const auto inner = lost.find(link.target); inner != lost.end())
          std::erase_if(direct, [&](uint32_t target) { return inner->second.contains(target); });
      }
      for (const uint32_t target : targets)
        for (const PredictedInclude& link : past_.model.files[target].includes)
          if (link.target != target)
            direct.erase(link.target);
      for (const uint32_t target : direct)
        if (!past_.isGone(target))
          found_.push_back({file, Change::Removed, target});
    }
  }

  bool isNew(uint32_t file) const { return file != noId && past_.files[file].isNew; }

  bool isRenamed(uint32_t file) const {
    return past_.isGone(file)
               ? past_.files[file].hasNamesake
               : past_.model.files[file].linkedPage() != case_.today.files[file].linkedPage();
  }

  Cause fileCause(uint32_t file, Change change) const {
    return {case_.nameOfFile(file), 0, change};
  }

  Cause goneCause(uint32_t file) const {
    return fileCause(file, isRenamed(file) ? Change::Renamed : Change::DeletedFile);
  }

  /// All that follows from a file's coming or going is one cause.
  Cause causeOf(const Edit& edit) const {
    if (past_.isGone(edit.file))
      return goneCause(edit.file);
    if (isNew(edit.file))
      return fileCause(edit.file, Change::NewFile);
    if (edit.change == Change::Relinked && past_.isGone(edit.oldTarget))
      return goneCause(edit.oldTarget);
    if (edit.change == Change::Relinked && isNew(edit.target))
      return fileCause(edit.target, Change::NewFile);
    return {case_.nameOfFile(edit.file), edit.line, edit.change, edit.spelling,
            edit.target != noId ? case_.nameOfFile(edit.target) : ""};
  }

  void blame(Symptom& symptom, Cause cause) {
    const auto key =
        std::tuple(cause.file, cause.change, cause.target.empty() ? cause.spelling : cause.target);
    const auto [known, isFirst] = indices_.try_emplace(key, causes_.size());
    if (isFirst) {
      if (symptom.judgement->root != noId)
        cause.excerpt = makeExcerpt(case_, *symptom.judgement, symptom.now, before_, cause);
      causes_.push_back(std::move(cause));
    }
    if (!has(symptom.judgement->verdict.causes, known->second))
      symptom.judgement->verdict.causes.push_back(known->second);
  }

  void blameEdits(Symptom& symptom) {
    const uint32_t root = symptom.judgement->root;
    if (past_.isGone(root)) {
      blame(symptom, goneCause(root));
      return;
    }
    std::set<uint32_t> both{root};
    if (!case_.judgesPages())
      std::ranges::copy_if(symptom.drawnNow, std::inserter(both, both.end()), [&](uint32_t file) {
        return symptom.drawnBefore.contains(file) || past_.model.files[file].linkedPage().empty();
      });
    std::vector<const Edit*> edits = case_.editsAmong(both, symptom.direction());
    // In a cut-off graph, an edit whose far end was never drawn is not what changed it.
    const auto isHidden = [&](const Edit* edit) {
      const uint32_t far = symptom.direction() == Direction::Includes ? edit->target : edit->file;
      return far != noId && edit->change != Change::Relinked && !symptom.drawnNow.contains(far) &&
             !symptom.drawnBefore.contains(far);
    };
    if (!std::ranges::all_of(edits, isHidden))
      std::erase_if(edits, isHidden);
    for (const Edit* edit : edits)
      blame(symptom, causeOf(*edit));

    for (const uint32_t file : symptom.drawnBefore)
      if (!past_.isGone(file) && (isRenamed(file) || (file == root && past_.files[file].moved())))
        blame(symptom, fileCause(file, Change::Renamed));
    if (symptom.isExplained())
      return;
    for (const uint32_t file : symptom.drawnBefore)
      if (past_.isGone(file))
        blame(symptom, goneCause(file));
    for (const uint32_t file : symptom.drawnNow)
      if (isNew(file))
        blame(symptom, fileCause(file, Change::NewFile));
  }

  void blameRoot(Symptom& symptom) {
    const Judgement& judgement = *symptom.judgement;
    if (judgement.verdict.verdict == Verdict::Orphaned &&
        (judgement.leftover || judgement.root == noId)) {
      blame(symptom, {judgement.verdict.file, 0, Change::Leftover});
      return;
    }
    for (const uint32_t file : vague_)
      if (symptom.drawnNow.contains(file) || symptom.drawnBefore.contains(file))
        blame(symptom, fileCause(file, Change::Changed));
    if (symptom.isExplained())
      return;
    const bool wasLost = judgement.verdict.verdict == Verdict::Missing &&
                         past_.files[judgement.root].source == ListSource::Page;
    blame(symptom, fileCause(judgement.root, wasLost ? Change::Absent : Change::Changed));
    if (!wasLost && symptom.direction() == Direction::Includes)
      vague_.push_back(judgement.root);
  }

  Case& case_;
  const Past& past_;
  const GraphDrawer now_;
  const GraphDrawer before_;
  std::vector<Symptom> symptoms_;
  std::vector<Edit> found_; // In the graphs, beyond those in the lists.
  std::vector<Cause> causes_;
  std::map<std::tuple<std::string, Change, std::string>, size_t> indices_;
  std::vector<uint32_t> vague_; // Files blamed without knowing what changed in them.
};

} // namespace

std::vector<Cause> findCauses(Case& subject, std::vector<Judgement>& judgements) {
  if (std::ranges::none_of(judgements,
                           [](const Judgement& each) { return each.verdict.isOutOfDate(); }))
    return {};
  return Tracer(subject).run(judgements);
}

} // namespace incmap
