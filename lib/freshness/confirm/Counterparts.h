// Counterparts.h - Pairs the published graphs and pages with those of a new run of Doxygen.
//
// Their names do that, except under SHORT_NAMES, whose numbers shift with every edit. There the
// titles do, and files that share a title cannot be paired at all.
#pragma once

#include "freshness/judge/Comparison.h"
#include "freshness/predict/InputFinder.h"

namespace incmap::inline freshness {

template <typename T>
struct Counterpart {
  const T* found = nullptr; // Null if the new run has none.
  bool isAmbiguous = false;
};

/// Refers to both sets of docs, and so does all that it returns.
class Counterparts {
public:
  Counterparts(const PublishedDocs& redrawn, const DocsContext& context);

  Counterpart<PublishedGraph> graphFor(const Comparison& published) const;
  Counterpart<PublishedPage> pageFor(const std::string& published) const;

  // These take the names of the new run.
  std::string_view publishedName(std::string_view page) const;
  DocFileId inputFor(const std::string& page, const std::string& title) const;
  bool isAmbiguous(const std::string& page, const std::string& title) const;
  Drawing drawingOf(const PublishedGraph& graph) const;

private:
  const PublishedDocs& redrawn_;
  const DocsContext& context_;
  const InputFinder finder_;
  std::map<std::string_view, const PublishedGraph*> graphsByName_;
  std::multimap<std::pair<std::string, Direction>, const PublishedGraph*> graphsByTitle_;
  std::map<std::string, std::string, std::less<>> publishedNames_; // Of numbered pages.
  std::map<std::string, std::string, std::less<>> newNames_;
  std::set<std::string, std::less<>> sharedTitles_;
};

} // namespace incmap::inline freshness
