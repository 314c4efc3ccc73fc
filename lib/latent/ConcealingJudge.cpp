#include "latent/ConcealingJudge.h"

#include "graph/Search.h"
#include "source/Concealer.h"
#include "support/Path.h"

namespace incmap::inline latent {
namespace {

class ConcealingJudge final : public ChainJudge {
public:
  ConcealingJudge(std::unique_ptr<ChainJudge> judge, const IncludeGraph& graph, FileCache& files)
      : judge_(std::move(judge)), graph_(graph), files_(files), concealer_(files) {}

  bool isUnconditional(std::span<const IncludeId> chain) override {
    return judge_->isUnconditional(chain);
  }
  bool isInEveryBuild(std::span<const IncludeId> chain) override {
    return judge_->isInEveryBuild(chain);
  }
  bool isImpossible(const ChainQuestion& question) override {
    return judge_->isImpossible(question);
  }

  ChainAnswer explain(const ChainQuestion& question) override {
    ChainAnswer answer = judge_->explain(question);
    const std::vector<const SourceFile*> read = filesBehind(question.start);
    if (concealer_.areTrusted(read))
      return answer;
    constexpr std::string_view solversWords =
        "if include where is found as a missing header leaves it being defined nothing";
    for (std::string& cause : answer.witness.dependsOn)
      cause = concealer_.conceal(cause, read, solversWords);
    if (answer.witness.flags)
      for (std::string& flag : *answer.witness.flags)
        if (flag.starts_with("-D") || flag.starts_with("-U"))
          flag = flag.substr(0, 2) + concealer_.conceal(flag.substr(2), read);
    return answer;
  }

private:
  std::vector<const SourceFile*> filesBehind(FileId start) {
    std::vector<const SourceFile*> files;
    for (const FileId reached : reachable(graph_, {start}, [](const Include&) { return true; }))
      if (const SourceFile* file =
              files_.probe(joinPath(files_.root(), graph_.pathOf(reached))).file)
        files.push_back(file);
    return files;
  }

  std::unique_ptr<ChainJudge> judge_;
  const IncludeGraph& graph_;
  FileCache& files_;
  Concealer concealer_;
};

} // namespace

std::unique_ptr<ChainJudge> withConcealedWitnesses(std::unique_ptr<ChainJudge> judge,
                                                   const IncludeGraph& graph, FileCache& files) {
  const Trust& trust = files.tree().trust();
  const auto isTrusted = [&](const File& file) {
    return file.inProject() ? !file.path.starts_with(".git/") : trust.covers(file.path);
  };
  if (std::ranges::all_of(graph.files, isTrusted))
    return judge;
  return std::make_unique<ConcealingJudge>(std::move(judge), graph, files);
}

} // namespace incmap::inline latent
