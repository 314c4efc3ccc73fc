#include "freshness/Mentions.h"

#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringMap.h>

namespace incmap {
namespace {

Mention& mention(Mentions& mentions, std::string_view link) {
  const std::string_view page = withoutSourceSuffix(link);
  auto known = mentions.byPage.find(page);
  if (known == mentions.byPage.end())
    known = mentions.byPage.emplace(page, Mention()).first;
  (isListingPage(link) ? known->second.listed : known->second.documented) = true;
  return known->second;
}

/// `byLink` spares searching the ordered map for each of a great many nodes.
void mentionNodes(Mentions& mentions, const Picture& picture, llvm::StringMap<Mention*>& byLink) {
  for (const PictureNode& node : picture.nodes) {
    if (node.link.page.empty())
      continue;
    Mention*& known = byLink[node.link.page];
    if (known == nullptr) {
      known = &mention(mentions, node.link.page);
      (isListingPage(node.link.page) ? known->graphsLinkListing : known->graphsLinkPage) = true;
    }
    Mention& linked = *known;
    if (linked.title.empty()) {
      linked.external = node.link.external;
      linked.title = picture.direction == Direction::IncludedBy ? node.label : "";
    }
  }
}

} // namespace

std::string Mention::baseName(std::string_view page) const {
  return std::string(
      nameOf(title.empty() ? decodePageName(page).name : replaceAll(title, "\\", "/")));
}

std::optional<bool> Mention::isExcludedAsSymbol() const {
  return documented && graphsLinkPage != graphsLinkListing ? std::optional(graphsLinkListing)
                                                           : std::nullopt;
}

Mentions collectMentions(const Docs& docs) {
  Mentions mentions;
  std::map<std::string_view, std::string_view> pageShowing;
  for (const auto& [name, page] : docs.pages) {
    if (page.leftover)
      continue;
    Mention& described = mention(mentions, name);
    described.title = page.content.title;
    described.heading = page.content.heading;
    for (const auto& [graph, direction] : page.content.graphs)
      pageShowing[graph] = name;
  }

  llvm::StringMap<Mention*> byLink;
  for (const PublishedGraph& graph : docs.graphs) {
    const Picture& picture = graph.picture;
    const auto shown = pageShowing.find(picture.name);
    const std::string owner(shown != pageShowing.end() ? shown->second
                                                       : pageOfGraphName(picture.name));
    const auto page = docs.pages.find(owner);
    const bool hasSoundPage = page != docs.pages.end() && page->second.defect.empty();
    const bool isLeftover = !pageShowing.empty() && shown == pageShowing.end() &&
                            (hasSoundPage || (owner.empty() && docs.whole));
    mentions.ownerOf.push_back(owner);
    mentions.isLeftover.push_back(isLeftover);
    if (isLeftover)
      continue;
    if (!owner.empty()) {
      Mention& root = mention(mentions, owner);
      root.external = false;
      root.title = picture.title.empty() ? root.title : picture.title;
    }
    mentionNodes(mentions, picture, byLink);
  }

  for (const auto& [name, page] : docs.pages)
    for (const ListedInclude& include : page.content.includes)
      if (!page.leftover && !include.link.page.empty() &&
          !mentions.byPage.contains(withoutSourceSuffix(include.link.page))) {
        Mention& linked = mention(mentions, withoutSourceSuffix(include.link.page));
        linked.external = include.link.external;
      }
  return mentions;
}

bool canDisplay(std::string_view title, std::string_view path, std::string_view root) {
  std::string shown = replaceAll(title, "\\", "/");
  std::string actual(path);
  std::string relative = shortenPath(path, root);
  if (shown.size() > 1 && shown[1] == ':') { // From Windows, which ignores case.
    shown = lowerCase(shown);
    relative = lowerCase(relative);
  }
  return endsWithPath(actual, shown) || endsWithPath(shown, relative);
}

} // namespace incmap
