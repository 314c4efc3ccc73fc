#include "report/html/ExplorerData.h"

#include "report/Matrix.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

namespace incmap::inline report {
namespace {

constexpr int64_t noRow = -1;

/// Writes as it goes: a large project has half a million includes.
class DataWriter {
public:
  DataWriter(const Report& report, llvm::raw_ostream& stream) : report_(report), out_(stream) {}

  void write(const std::vector<FindingGroup>& groups, const std::vector<NamedList>& lists) {
    out_.object([&] {
      writeGraph();
      const IsolationFindings noRules;
      writeIsolation(report_.isolation ? *report_.isolation : noRules);
      writeFindings(groups);
      writeDocs();
      writeChange();
      if (report_.costs)
        writeCosts(*report_.costs);
      table("lists", lists, [&](const NamedList& list) {
        text(list.title);
        texts(list.items);
        ids(list.includes);
        ids(list.units);
      });
      table("sets", sets_, [&](const std::vector<std::string>* set) { texts(*set); });
      out_.attributeArray("texts", [&] {
        for (const llvm::StringRef each : texts_)
          out_.value(printable(each));
      });
    });
  }

private:
  template <typename Items, typename WriteRow>
  void table(const char* name, const Items& items, WriteRow writeRow) {
    out_.attributeArray(name, [&] {
      for (const auto& item : items)
        out_.array([&] { writeRow(item); });
    });
  }

  void text(std::string_view value) {
    const auto [known, isNew] = indices_.try_emplace(value, texts_.size());
    if (isNew)
      texts_.push_back(known->first());
    out_.value(known->second);
  }

  void texts(const std::vector<std::string>& values) {
    out_.array([&] {
      for (const std::string& value : values)
        text(value);
    });
  }

  template <typename Ids>
  void ids(const Ids& values) {
    out_.array([&] {
      for (const auto id : values)
        out_.value(id.index());
    });
  }

  /// Thousands of findings may share one list of sources.
  void sharedTexts(const std::vector<std::string>& values) {
    const auto [known, isNew] = setIndices_.try_emplace(&values, sets_.size());
    if (isNew)
      sets_.push_back(&values);
    out_.value(known->second);
  }

  static std::string_view formOf(const Include& include) {
    if (include.imported)
      return "import";
    return include.angled ? "angled" : "quoted";
  }

  static std::string_view stateOf(const Include& include) {
    if (include.disabled)
      return "disabled";
    if (include.compiled)
      return "compiled";
    return include.guessed ? "guessed" : "uncompiled";
  }

  void writeInclude(const Include& include, const IncludeGraph& graph) {
    text(graph.pathOf(include.file));
    out_.value(include.line);
    text(include.spelling.text());
    text(formOf(include));
    text(include.target != noId ? graph.pathOf(include.target) : "");
    text(include.condition.text());
    text(stateOf(include));
  }

  void writeIgnoredIncludes() {
    const IncludeGraph& whole = report_.withIgnored;
    const auto isUnread = [&](const Include& include) {
      return report_.graph.includesOf(report_.graph.find(whole.pathOf(include.file)).value_or(noId))
          .empty();
    };
    table("ignoredIncludes", llvm::make_filter_range(whole.includes, isUnread),
          [&](const Include& include) { writeInclude(include, whole); });
  }

  void writeGraph() {
    const IncludeGraph& graph = report_.graph;
    out_.attribute("hasBuild", report_.units.has_value());
    out_.attribute("hasOutsideIncludes", graph.hasOutsideIncludes);
    table("files", graph.files.ids(), [&](FileId file) {
      text(graph.pathOf(file));
      out_.value(graph.isCompiled(file) ? 1 : 0);
    });
    table("includes", graph.includes,
          [&](const Include& include) { writeInclude(include, graph); });
    writeIgnoredIncludes();
    table("units", graph.units, [&](const Unit& unit) {
      text(graph.pathOf(unit.source));
      text(graph.builds[unit.build]);
      out_.value(unit.entry);
      for (const RemarkId remark : unit.remarks)
        if (graph.remarks[remark].kind == RemarkKind::MissingHeader)
          text(graph.remarks[remark].text);
    });
    Diagnostics messages = report_.unlisted;
    std::ranges::copy_if(report_.diagnostics, std::back_inserter(messages),
                         [](const Diagnostic& each) { return !each.file.empty(); });
    table("messages", messages, [&](const Diagnostic& each) {
      text(each.file);
      text(each.message);
      out_.value(llvm::is_contained(report_.unlisted, each) || each.gap == Gap::Unreadable ||
                         each.gap == Gap::OverLimit
                     ? 1
                     : 0);
    });
  }

  void writeIsolation(const IsolationFindings& isolation) {
    out_.attribute("fromMaps", isolation.fromMaps);
    table("ignored", isolation.coverage.ignored, [&](const std::string& file) { text(file); });
    table("components", isolation.components, [&](const ComponentSummary& component) {
      text(component.name);
      ids(component.files);
      out_.value(isolation.fromMaps ? 0 : component.uncompiled);
    });
    table("dependencies", isolation.dependencies, [&](const Dependency& dependency) {
      text(dependency.from);
      text(dependency.to);
      ids(dependency.includes);
    });
    table("cuts", isolation.brokenPairs, [&](const BrokenPair& pair) {
      text(pair.from);
      text(pair.to);
      text(pair.rule);
      out_.array([&] {
        for (const CutStep& cut : pair.cut)
          out_.array([&] {
            text(cut.step.file);
            out_.value(cut.step.line);
            text(cut.step.target.empty() ? cut.step.spelling : cut.step.target);
            text(pair.compiled ? describeRelief(cut) : "");
          });
      });
    });
  }

  void writeFinding(const Finding& finding) {
    const Violation* violation = finding.violation;
    const Cause* cause = finding.cause;
    text(finding.fingerprint);
    const std::optional<Since> since = sinceOf(finding);
    text(since ? toString(*since) : "");
    std::vector<std::string> files{finding.file};
    if (violation != nullptr) {
      const Step& entry = violation->path.entry;
      files.insert(files.end(), {entry.file, entry.target, entry.spelling});
      llvm::append_range(files, violation->mapChain);
      for (const Step& step : violation->path.chain)
        files.insert(files.end(), {step.file, step.target});
      sharedTexts(violation->path.sources);
    } else {
      sharedTexts(cause != nullptr ? cause->otherFiles : finding.alike);
    }
    texts(files);
    out_.array([&] {
      if (violation == nullptr || !violation->excess.empty())
        return;
      for (const std::string& each : {violation->from, violation->to, violation->path.entry.file,
                                      violation->path.entry.target})
        text(each);
    });
    texts(cause != nullptr ? std::vector{cause->file, cause->target, cause->spelling}
                           : std::vector<std::string>());
    if (cause != nullptr)
      findingOfCause_[cause] = finding.fingerprint;
  }

  void writeFindings(const std::vector<FindingGroup>& groups) {
    out_.attributeArray("findings", [&] {
      for (const FindingGroup& group : groups)
        for (const Finding& finding : group.findings)
          out_.array([&] { writeFinding(finding); });
    });
  }

  /// The script takes the rest from the page.
  void writeChange() {
    const ChangeFindings noChange;
    const ChangeFindings& change = report_.change ? *report_.change : noChange;
    const auto writeStep = [&](const Step& step) {
      text(step.file);
      out_.value(step.line);
      text(step.target.empty() ? step.spelling : step.target);
    };
    table("removedIncludes", change.removedIncludes, writeStep);
    table("removedDependencies", change.removedDependencies, [&](const Dependency& dependency) {
      text(dependency.from);
      text(dependency.to);
      writeStep(dependency.first);
    });
  }

  void writeCosts(const Costs& costs) {
    out_.attribute("inputBytes", costs.bytes);
    out_.attribute("inputUnits", costs.units);
    const auto writeCost = [&](const auto& cost) {
      text(cost.file);
      out_.value(cost.units);
      out_.value(cost.bytes);
    };
    table("headerCosts", costs.headers, writeCost);
    table("includeCosts", costs.includes, [&](const IncludeCost& include) {
      writeCost(include);
      out_.value(include.line);
      text(include.spelling);
    });
  }

  void writePicture(const Picture& picture) {
    out_.value(picture.limits.maxNodes);
    out_.value(picture.limits.maxDepth);
    out_.array([&] {
      for (const Picture::Node& node : picture.nodes)
        out_.array([&] {
          text(node.name);
          out_.value(static_cast<int>(node.state));
          out_.value(node.parent ? static_cast<int64_t>(*node.parent) : noRow);
          out_.value(static_cast<int>(node.edge));
          out_.value(node.isByLimit ? 1 : 0);
        });
    });
  }

  void writeDocs() {
    const DocsFindings noDocs;
    const DocsFindings& docs = report_.docs ? *report_.docs : noDocs;
    table("graphs", docs.graphs, [&](const GraphVerdict& graph) {
      for (const std::string_view each :
           {std::string_view(graph.path), std::string_view(graph.file), toString(graph.kind),
            toString(graph.verdict), toString(graph.evidence), std::string_view(graph.reason)})
        text(each);
      if (!graph.isOutOfDate())
        return;
      out_.value(graph.baselined ? 1 : 0);
      out_.array([&] {
        for (const size_t cause : graph.causes)
          text(findingOfCause_.at(&docs.causes[cause]));
      });
      texts(graph.nodes.onlyPublished);
      texts(graph.nodes.onlyExpected);
      writePicture(graph.picture);
    });
  }

  const Report& report_;
  llvm::json::OStream out_;
  llvm::StringMap<size_t> indices_;
  std::vector<llvm::StringRef> texts_;
  std::map<const std::vector<std::string>*, size_t> setIndices_;
  std::vector<const std::vector<std::string>*> sets_;
  std::map<const Cause*, std::string_view> findingOfCause_;
};

} // namespace

std::string explorerData(const Report& report, const std::vector<FindingGroup>& groups,
                         const std::vector<NamedList>& lists) {
  std::string json;
  llvm::raw_string_ostream stream(json);
  DataWriter(report, stream).write(groups, lists);
  return replaceAll(json, "<", "\\u003c");
}

} // namespace incmap::inline report
