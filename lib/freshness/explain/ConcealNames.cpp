#include "freshness/explain/ConcealNames.h"

#include "source/Concealer.h"
#include "support/Text.h"

namespace incmap::inline freshness {
namespace {

class NameConcealer {
public:
  explicit NameConcealer(const DocsContext& context) : lists_(context.today) {
    if (!context.setup.parsed)
      return;
    // Any other value leads nowhere, or only to the checkout's own files.
    const Trust& trust = context.tree.trust();
    for (const auto& [name, value] : context.setup.parsed->variables)
      for (const std::string_view word : split(value, ' '))
        if (const std::string path = withoutDots(joinPath(context.setup.settings.runFolder, word));
            !context.tree.isAbsent(path) && !trust.covers(path) && !isUnder(trust.checkout(), path))
          paths_.emplace(path, "$(" + name + ")");
  }

  bool isIdle() const {
    return paths_.empty() && lists_.untrustedSpellings.empty() && lists_.untrustedTags.empty();
  }

  void concealName(std::string& name) const {
    if (lists_.untrustedSpellings.contains(name) || lists_.untrustedTags.contains(name))
      name = concealedText;
    for (const auto& [path, variable] : paths_)
      name = replaceAll(name, path, variable);
  }

  /// A name stands between spaces and punctuation, or ends a path.
  void concealInSentence(std::string& text) const {
    const std::string padded = " " + replaceAll(replaceAll(text, ";", " "), ",", " ") + " ";
    for (const std::string& name : lists_.untrustedSpellings)
      if (contains(padded, " " + name + " ") || contains(padded, "/" + name + " "))
        text = replaceAll(text, name, concealedText);
    concealName(text);
  }

private:
  const IncludeLists& lists_;
  std::map<std::string, std::string, std::greater<>> paths_; // Inner folders come first.
};

} // namespace

DocsFindings withNamesConcealed(DocsFindings findings, const DocsContext& context) {
  const NameConcealer concealer(context);
  if (concealer.isIdle())
    return findings;
  const auto name = [&](std::string& text) { concealer.concealName(text); };
  const auto sentence = [&](std::string& text) { concealer.concealInSentence(text); };
  for (GraphVerdict& graph : findings.graphs) {
    if (graph.verdict != Verdict::Fresh)
      sentence(graph.reason);
    name(graph.file);
    std::ranges::for_each(graph.nodes.onlyPublished, name);
    std::ranges::for_each(graph.nodes.onlyExpected, name);
    std::ranges::for_each(graph.picture.nodes, name, &Picture::Node::name);
  }
  for (Cause& cause : findings.causes)
    for (std::string* each : {&cause.file, &cause.spelling, &cause.target, &cause.firstSeenIn})
      name(*each);
  for (Divergence& divergence : findings.divergences) {
    name(divergence.spelling);
    sentence(divergence.reason);
    sentence(divergence.remedy);
  }
  for (Diagnostic& diagnostic : findings.diagnostics) {
    sentence(diagnostic.message);
    sentence(diagnostic.file);
    std::ranges::for_each(diagnostic.details, sentence);
  }
  return findings;
}

} // namespace incmap::inline freshness
