// Comparison.h - What holding one graph or page against today's sources shows, under one setup.
//
// A comparison is not yet a verdict. Docs that do not state their release are compared under
// several, and a difference may lie in a file that we cannot see as Doxygen does. Verdicts.h weighs
// those, once all comparisons are in.
#pragma once

#include "freshness/judge/DocsContext.h"
#include "freshness/judge/Unverifiable.h"

namespace incmap::inline freshness {

/// A published graph or page, or one that the docs should have.
struct Subject {
  std::string path;      // Relative to the project's root where it can be.
  DocFileId root = noId; // The file that it is about; noId if nothing identifies it.
  std::string file;      // The name of that file, or else its title.
  std::string page;      // The name of the page that it belongs to.
  Direction direction = Direction::Includes;
  bool leftover = false;
  bool isPage = false;
};

struct Conclusion {
  enum class Kind : uint8_t {
    Same,
    Different,
    Obsolete, // Doxygen would no longer write it.
    Lacking,  // Doxygen would write it, and the docs lack it.
    Inconclusive,
  };

  Kind kind = Kind::Same;
  std::string reason;
  std::optional<Unverifiable> why = {}; // For Inconclusive.

  static Conclusion inconclusive(Unverifiable why, std::string_view file = "",
                                 std::string_view detail = "") {
    return {Kind::Inconclusive, describe(why, file, detail), why};
  }
  bool differs() const { return kind != Kind::Same && kind != Kind::Inconclusive; }
};

struct Comparison {
  Subject subject;
  Conclusion conclusion;
  Evidence evidence = Evidence::Page;
  const PublishedGraph* graph = nullptr; // The format that decided. Null for a page, or if lacking.
  bool isConfirmed = false;              // A run of Doxygen decided it.
  std::optional<Drawing> redrawn = {};   // By that run, if it differs.
};

/// One for each graph, and for each that a whole folder lacks. Docs without graphs have their pages
/// compared instead; the result is empty if those list no includes either. Graphs of languages that
/// have imports and no includes are left out.
std::vector<Comparison> compareDocs(const DocsContext& context, const Workers& workers);

// What graphs and pages share.

Subject subjectAt(const std::string& path, DocFileId root, Direction direction,
                  const DocsContext& context);
/// Empty if Doxygen would still write the file's page under that name.
std::string whyPageIsObsolete(DocFileId file, std::string_view page, const DocsContext& context);
/// The documented file that has that page today, if it is another than `file`; else noId.
DocFileId heirOfPage(DocFileId file, std::string_view page, const DocsContext& context);
/// That the docs lack something of the file, unless Doxygen mixes the file up with another.
Conclusion lacking(DocFileId file, std::string reason, const DocsContext& context);

std::vector<Comparison> comparePublishedGraphs(const DocsContext& context, const Workers& workers);
/// `published` are the comparisons of the graphs that the folder has.
std::vector<Comparison> findMissingGraphs(const DocsContext& context,
                                          const std::vector<Comparison>& published);
std::vector<Comparison> comparePages(const DocsContext& context);
/// The pages whose lists lack an include that Doxygen surely takes, where no graph of the file says
/// so: it may have none, or leave the header out. `graphs` are all the other comparisons.
std::vector<Comparison> findIncompletePages(const DocsContext& context,
                                            const std::vector<Comparison>& graphs);
/// Whether the graph is that of a Java or D file.
bool showsImports(const Subject& subject, const DocsContext& context);

} // namespace incmap::inline freshness
