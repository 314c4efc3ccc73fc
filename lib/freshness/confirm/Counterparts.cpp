#include "freshness/confirm/Counterparts.h"

#include <algorithm>

namespace incmap::inline freshness {

Counterparts::Counterparts(const PublishedDocs& redrawn, const DocsContext& context)
    : redrawn_(redrawn), context_(context), finder_(context.today, context.root) {
  for (const GraphFiles& graph : redrawn.graphs) {
    const PublishedGraph& content = graph.content;
    graphsByName_[content.name] = &content;
    graphsByTitle_.emplace(
        std::pair(content.title, content.direction.value_or(Direction::Includes)), &content);
  }

  std::map<std::string, std::string> publishedByTitle;
  for (const auto& [name, page] : context.docs.pages) {
    const std::string title = context.docs.localTitle(page.content.title);
    if (isShortName(withoutSourceSuffix(name)) && !page.leftover &&
        !publishedByTitle.try_emplace(title, withoutSourceSuffix(name)).second)
      sharedTitles_.insert(title);
  }
  std::set<std::string_view> seen;
  for (const auto& [name, page] : redrawn.pages) {
    const std::string number(withoutSourceSuffix(name));
    if (!isShortName(number))
      continue;
    if (!seen.insert(page.content.title).second)
      sharedTitles_.insert(page.content.title);
    const auto known = publishedByTitle.find(page.content.title);
    const std::string published = known != publishedByTitle.end() ? known->second : "new " + number;
    for (const std::string& suffix : {std::string(), std::string(sourceSuffix)})
      publishedNames_[number + suffix] = published + suffix;
    newNames_[published] = number;
  }
}

bool Counterparts::isAmbiguous(const std::string& page, const std::string& title) const {
  return (page.empty() || isShortName(page)) && sharedTitles_.contains(title);
}

Counterpart<PublishedGraph> Counterparts::graphFor(const Comparison& published) const {
  const PublishedGraph& graph = *published.graph;
  if (directionOfGraphName(graph.name) || isHashedName(graph.name)) {
    const auto found = graphsByName_.find(graph.name);
    return {found != graphsByName_.end() ? found->second : nullptr};
  }
  const auto hasSharedTitle = [&](DocFileId file) {
    return file != noId && sharedTitles_.contains(context_.published.lists.files[file].displayPath);
  };
  const Subject& subject = published.subject;
  const InputFile* input = context_.today.find(subject.root);
  const std::pair key(input != nullptr ? input->displayPath : context_.docs.localTitle(graph.title),
                      subject.direction);
  const bool lacksTitles = isShortName(graph.name) && context_.docs.pages.empty();
  if (lacksTitles || graphsByTitle_.count(key) > 1 ||
      std::ranges::any_of(context_.published.filesIn(graph, subject.root), hasSharedTitle))
    return {nullptr, true};
  const auto found = graphsByTitle_.find(key);
  const bool isSuperseded = subject.leftover && isShortName(graph.name);
  return {found != graphsByTitle_.end() && !isSuperseded ? found->second : nullptr};
}

Counterpart<PublishedPage> Counterparts::pageFor(const std::string& published) const {
  const auto renumbered = newNames_.find(published);
  if (const auto old = context_.docs.pages.find(published);
      old != context_.docs.pages.end() &&
      isAmbiguous(published, context_.docs.localTitle(old->second.content.title)))
    return {nullptr, true};
  if (isShortName(published) && renumbered == newNames_.end())
    return {};
  const auto found =
      redrawn_.pages.find(renumbered != newNames_.end() ? renumbered->second : published);
  return {found != redrawn_.pages.end() ? &found->second : nullptr};
}

std::string_view Counterparts::publishedName(std::string_view page) const {
  const auto found = publishedNames_.find(page);
  return found != publishedNames_.end() ? found->second : page;
}

DocFileId Counterparts::inputFor(const std::string& page, const std::string& title) const {
  return finder_.find({.page = std::string(publishedName(page)), .title = title});
}

Drawing Counterparts::drawingOf(const PublishedGraph& graph) const {
  Drawing drawing{{}, graph.edges};
  for (const PublishedNode& node : graph.nodes) {
    // As in the published graph, a link into docs that we have no tag file for is no link.
    const bool isLinked = !node.link.page.empty() &&
                          (!node.link.external || context_.published.fileOf(node.link) != noId);
    const std::string_view page = isLinked ? publishedName(node.link.page) : "";
    drawing.nodes.push_back(
        {isLinked ? finder_.find({.page = std::string(withoutSourceSuffix(page))}) : noId, page,
         node.label, node.cut});
  }
  return drawing;
}

} // namespace incmap::inline freshness
