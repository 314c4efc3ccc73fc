#include "freshness/refresh/Authorship.h"

#include "doxygen/config/PageNames.h"
#include "doxygen/output/FilePage.h"
#include "doxygen/output/HtmlText.h"
#include "freshness/refresh/Seeds.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace incmap::inline freshness {
namespace {

/// What a file's content says, without regard to the others.
struct Traits {
  enum class Kind : uint8_t { Other, Page, Script, GraphPart };
  Kind kind = Kind::Other;     // Other unless it has the form that Doxygen gives that kind.
  bool isSelfEvident = false;  // Doxygen would give this content no other name.
  bool mentionsItself = false; // As Doxygen's pages do, and a copy under another name does not.
  bool needsShowing = false;   // A picture that any program may have made.
  std::string title = {};      // Of a graph.
};

std::string decodedLowerCase(std::string_view pageName) {
  return lowerCase(decodePageName(pageName).name);
}

/// Long names lose their meaning to a hash, and all do with SHORT_NAMES.
bool isNumberedName(std::string_view name) {
  return (isShortName(name) && name.size() == std::string_view("a00000").size()) ||
         isHashedName(name);
}

bool isIndexName(std::string_view name) {
  static const llvm::Regex index(
      "^(annotated|classes|concepts|examples|files|hierarchy|modules|namespaces|pages|topics|"
      "(annotated)?(interface|struct|exception)s|doxygen_crawl|"
      "(functions|globals|namespacemembers|modulemembers)(_[a-z0-9_~]+)?)$");
  return index.match(name);
}

bool isEntityName(std::string_view name) {
  static const llvm::Regex entity("_8|^(class|struct|union|interface|namespace|concept|module|"
                                  "group__|md_|dir_[0-9a-f]{32}$|dir_[0-9]+_[0-9]+$)");
  return entity.match(name) || isNumberedName(name);
}

/// The pages that Doxygen reaches by a plain link.
bool isSidePageName(std::string_view name) {
  return isListingPage(name) || name.ends_with("-members") || isNumberedName(name) ||
         isOneOf(name, {"inherits", "graph_legend"});
}

bool titleGivesName(const std::string& path, std::string_view html) {
  static const llvm::Regex compound("^([^<]+)(<.*>)? (Class|Struct|Union|Interface|Namespace|"
                                    "Concept)( Template)? Reference$");
  const std::string heading = textOfHtml(between(html, "<div class=\"title\">", "<"));
  if (llvm::SmallVector<llvm::StringRef> parts; compound.match(trimmed(heading), &parts))
    return decodedLowerCase(stemOf(path)) == parts[3].lower() + parts[1].lower();
  if (llvm::StringRef example = stemOf(path); example.consume_back("-example"))
    return decodedLowerCase(example) == lowerCase(trimmed(heading));
  try {
    const FilePage page = readFilePage(html, path);
    const std::string file = decodedLowerCase(withoutSourceSuffix(stemOf(path)));
    return (!isListingPage(stemOf(path)) || contains(html, "<div class=\"fragment\">")) &&
           (endsWithPath(lowerCase(page.title), file) ||
            (contains(file, ".") && endsWithPath(lowerCase(page.heading), file)));
  } catch (const InputError&) {
    return false;
  }
}

Traits traitsOfPage(const std::string& path, std::string_view html) {
  const std::string_view folder = parentOf(path);
  if (folder == "search")
    return {.kind = hasDoxygensMark(html) && contains(html, "class=\"SRPage\"") &&
                            contains(html, fmt::format("src=\"{}.js\"", stemOf(path)))
                        ? Traits::Kind::Script
                        : Traits::Kind::Other};
  if (html.empty()) // Damaged, if the index lists it.
    return {.kind = Traits::Kind::Page};
  if (!hasDoxygensMark(html) || (!folder.empty() && !contains(html, "\"../../")))
    return {};
  const auto mentions = [&](std::string_view ending) {
    return contains(
        html, fmt::format("{}{}.{}\"", joinPath(folder, stemOf(path)), ending, extensionOf(path)));
  };
  llvm::StringRef owner = stemOf(path);
  const bool listsOwnersMembers =
      owner.consume_back("-members") && contains(html, "<table class=\"directory\">") &&
      contains(html, fmt::format("{}.{}\"", owner.str(), extensionOf(path)));
  return {.kind = Traits::Kind::Page,
          .isSelfEvident = titleGivesName(path, html),
          .mentionsItself = contains(html, fmt::format("initNavTree('{}'", path)) ||
                            mentions(sourceSuffix) || mentions("-members") || listsOwnersMembers};
}

Traits traitsOfScript(const std::string& path, std::string_view text) {
  const std::string name = lowerCase(replaceAll(stemOf(path), "-", "_"));
  const auto declares = [&](std::string_view variable, std::string_view rest) {
    return contains(text, fmt::format("var {}{}", variable, rest));
  };
  const bool declaresItsName =
      llvm::StringRef(text).starts_with_insensitive(fmt::format("var {} =\n", name));
  if ((path.starts_with("navtreeindex") && declaresItsName) ||
      (path == "navtreedata.js" && declares("NAVTREE", " =\n[")) ||
      (path == "menudata.js" && declares("menudata", "={children:[\n")) ||
      (path == "search/searchdata.js" && declares("indexSectionsWithContent", " =\n{")))
    return {.kind = Traits::Kind::Script, .isSelfEvident = true};
  const bool isList = parentOf(path) == "search" ? text.starts_with("var searchData=\n[\n  ['")
                                                 : declaresItsName && contains(text, "\n[\n    [ ");
  return {.kind = isList ? Traits::Kind::Script : Traits::Kind::Other};
}

Traits traitsOfGraphPart(std::string_view extension, std::string_view bytes) {
  constexpr size_t hashLength = 32;
  constexpr size_t pngHeaderBytes = 64;
  const auto partIf = [](bool fits, bool needsShowing = false, std::string_view title = "") {
    return Traits{.kind = fits ? Traits::Kind::GraphPart : Traits::Kind::Other,
                  .needsShowing = needsShowing,
                  .title = lowerCase(textOfHtml(title))};
  };
  if (extension == "md5") // One from md5sum also has a name.
    return partIf(bytes.size() == hashLength && std::ranges::all_of(bytes, llvm::isHexDigit));
  if (bytes.empty()) // Damaged, if a page shows it.
    return partIf(true, extension != "map");
  if (extension == "map" || extension == "cmapx")
    return partIf(bytes.starts_with("<map id=\""), false, between(bytes, "id=\"", "\""));
  if (extension == "dot")
    return partIf(bytes.starts_with("digraph \"") && contains(bytes, "edge [fontname="));
  if (extension == "svg")
    return partIf(bytes.starts_with('<'), !contains(bytes, "Generated by graphviz"),
                  between(bytes, "<!-- Title: ", " Pages: "));
  if (extension == "png") // Graphviz states a background, which few other programs do.
    return partIf(bytes.starts_with("\x89PNG"), !contains(bytes.substr(0, pngHeaderBytes), "bKGD"));
  return partIf(bytes.starts_with(extension == "gif" ? "GIF8" : "\xFF\xD8"), true);
}

class AuthorshipJudge {
public:
  AuthorshipJudge(const AuthorshipQuestion& question, const SourceTree& tree,
                  const Workers& workers)
      : question_(question), tree_(tree) {
    std::vector<decltype(traits_)::value_type*> unread;
    for (const std::string& path : question.candidates)
      unread.push_back(&*traits_.try_emplace(path).first);
    workers.run("examining leftovers", unread.size(), [&](size_t index, unsigned) {
      unread[index]->second = traitsOf(std::string(unread[index]->first));
    });
  }

  PathSet run() && {
    provePages();
    for (const PathSet* files : {&question_.known, &std::as_const(proven_)})
      for (const std::string& path : *files)
        if (isPage(path) && parentOf(path) != "search") {
          pageNames_.emplace(stemOf(path));
          hasSubfolders_ |= contains(path, "/");
          hasShortNames_ |= isShortName(stemOf(path));
        }
    proveScripts();
    proveGraphs();
    return std::move(proven_);
  }

private:
  bool isDoxygens(std::string_view path) const {
    return question_.known.contains(path) || proven_.contains(path);
  }

  bool wasThere(std::string_view path) const {
    return question_.known.contains(path) || question_.candidates.contains(path);
  }

  /// HTML_FILE_EXTENSION may name another ending, but a page saved as NAME.bak is a copy.
  bool isPage(std::string_view path) const {

    return extensionOf(path) == "html" ||
           ((contains(extensionOf(path), "htm") || extensionOf(path) == "php") &&
            wasThere(fmt::format("index.{}", extensionOf(path))));
  }

  Traits traitsOf(const std::string& path) const {
    const std::string_view folder = parentOf(path);
    const std::string_view extension = extensionOf(path);
    const bool isFormulaList = path == "formula.repository";
    const bool isInPlace = folder.empty() || folder == "search" ||
                           (isOutputSubfolder(folder) && contains(folder, "/"));
    if (!isInPlace ||
        (!isPage(path) && extension != "js" && mayHoldReferences(path) && !isFormulaList))
      return {};
    const auto content = readIfPossible(joinPath(question_.folder, path), tree_);
    if (!content)
      return {};
    if (isFormulaList)
      return {.isSelfEvident = content->view().starts_with("\\_form#")};
    if (extension == "js")
      return traitsOfScript(path, *content);
    return isPage(path) ? traitsOfPage(path, *content) : traitsOfGraphPart(extension, *content);
  }

  bool vouchesForPage(const FileReference& reference) const {
    const std::string_view name = stemOf(reference.target);
    if (reference.from == reference.target)
      return reference.use == Use::CrossReference && isEntityName(name);
    return isDoxygens(reference.from) && !reference.isShown() &&
           (reference.use == Use::CrossReference || isSidePageName(name) ||
            ((reference.use == Use::Menu || stemOf(reference.from) == "inherits") &&
             isIndexName(name)));
  }

  void provePages() {
    PathSet open;
    for (const auto& [path, traits] : traits_) {
      const bool isOpen =
          traits.kind == Traits::Kind::Page && !question_.stillLinked.contains(path);
      if (traits.isSelfEvident || (isOpen && traits.mentionsItself &&
                                   (isEntityName(stemOf(path)) || isIndexName(stemOf(path)))))
        proven_.emplace(path);
      else if (isOpen)
        open.emplace(path);
    }
    // The search index lists pages, and a proven page vouches for further ones.
    proveScripts();
    for (size_t before = 0; std::exchange(before, open.size()) != open.size();)
      for (const FileReference& reference : question_.references)
        if (open.contains(reference.target) && vouchesForPage(reference))
          proven_.insert(open.extract(reference.target));
  }

  /// Doxygen numbers the scripts of a section from 0, and leaves no gap.
  void proveSearchIndex(std::string_view section) {
    for (unsigned number = 0;; ++number) {
      const std::string path = fmt::format("search/{}_{:x}.js", section, number);
      if (const auto found = traits_.find(path);
          found != traits_.end() && found->second.kind == Traits::Kind::Script)
        proven_.insert(path);
      else if (!question_.known.contains(path))
        return;
    }
  }

  void proveScripts() {
    for (const char* section :
         {"all",        "classes", "concepts",   "defines",  "dictionaries", "enums",
          "enumvalues", "events",  "exceptions", "files",    "functions",    "groups",
          "interfaces", "modules", "namespaces", "pages",    "properties",   "related",
          "sequences",  "structs", "typedefs",   "variables"})
      proveSearchIndex(section);
    for (const auto& [path, traits] : traits_) {
      llvm::StringRef page = stemOf(path);
      page.consume_back("_dup");
      // A page of search results goes with its script, and a branch of the tree with its page.
      if (traits.kind == Traits::Kind::Script &&
          (parentOf(path) == "search"
               ? isDoxygens(fmt::format("search/{}.js", stemOf(path)))
               : pageNames_.contains(page.str()) && (hasSubfolders_ || !contains(path, "/"))))
        proven_.emplace(path);
    }
  }

  static bool showsOwnDrawing(const FileReference& reference) {
    static const llvm::Regex graph("(__incl|__graph|cgraph|_dep|^inherit_graph_[0-9]+|"
                                   "^graph_legend)$");
    const std::string_view name = stemOf(reference.target);
    // People centre their pictures too.
    return reference.isDrawn() && (reference.use != Use::Graph || name == stemOf(reference.from) ||
                                   isNumberedName(name) || graph.match(name));
  }

  /// For a graph that no page shows any more, because Doxygen has run in place since.
  bool titleGivesGraphName(const std::string& graph, const std::string& title) const {
    static const llvm::Regex ofEntity("^(.+)(__inherit__graph|__coll__graph)$");
    static const llvm::Regex ofPart("^(.+)(_[ag]+[0-9a-f]{32}_i?cgraph|_dep)$");
    const std::string_view name = nameOf(graph);
    if (contains(graph, "/") && !hasSubfolders_)
      return false;
    if (isNumberedName(name))
      return hasShortNames_ || isHashedName(name);
    if (llvm::StringRef digits = name; digits.consume_front("inherit_graph_")) {
      const unsigned number = parseNumber(digits).value_or(0);
      const std::string previous = fmt::format("inherit_graph_{}.md5", number - 1);
      return title == "graphical class hierarchy" && (digits == "0" || wasThere(previous));
    }
    if (directionOfGraphName(name))
      return endsWithPath(title, decodedLowerCase(pageOfGraphName(name)));
    llvm::SmallVector<llvm::StringRef> parts;
    if (ofEntity.match(name, &parts))
      return pageNames_.contains(parts[1].str()) &&
             decodedLowerCase(parts[1]).ends_with(title.substr(0, title.find('<')));
    return ofPart.match(name, &parts) && pageNames_.contains(parts[1].str()) &&
           (parts[2] != "_dep" || name.starts_with("dir_"));
  }

  void proveGraphs() {

    PathSet shown;
    PathSet graphs;
    for (const FileReference& reference : question_.references)
      if (isDoxygens(reference.from) && showsOwnDrawing(reference)) {
        shown.insert(reference.target);
        graphs.insert(graphPathOf(reference.target));
      }
    for (const auto& [path, traits] : traits_) {
      const std::string graph = graphPathOf(path);
      const auto hash = traits_.find(graph + ".md5");
      const bool hasHash = hash != traits_.end() && hash->second.kind == Traits::Kind::GraphPart;
      if (isDoxygens(graph + ".md5") ||
          (hasHash && !traits.title.empty() && titleGivesGraphName(graph, traits.title)))
        graphs.insert(graph);
    }
    for (const auto& [path, traits] : traits_)
      if (traits.kind == Traits::Kind::GraphPart &&
          (traits.needsShowing ? shown.contains(path) : graphs.contains(graphPathOf(path))))
        proven_.emplace(path);
  }

  const AuthorshipQuestion& question_;
  const SourceTree& tree_;
  std::map<std::string_view, Traits> traits_; // Of each candidate.
  PathSet proven_;
  PathSet pageNames_; // Of Doxygen's pages, without folder and extension.
  bool hasSubfolders_ = false;
  bool hasShortNames_ = false;
};

} // namespace

bool hasDoxygensMark(std::string_view page) {
  return contains(page, "content=\"Doxygen ") || contains(page, "<!-- Generated by Doxygen ");
}

PathSet findDoxygensFiles(const AuthorshipQuestion& question, const SourceTree& tree,
                          const Workers& workers) {
  return AuthorshipJudge(question, tree, workers).run();
}

} // namespace incmap::inline freshness
