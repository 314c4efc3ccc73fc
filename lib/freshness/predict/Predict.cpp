#include "freshness/predict/Predict.h"

#include "doxygen/model/Inputs.h"
#include "doxygen/model/Preprocessor.h"
#include "freshness/predict/InferredInputs.h"
#include "freshness/predict/NumberedPages.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

IncludeLists buildModel(const Settings& settings, const PublishedDocs& docs,
                        const FileIndex& mentions, FileCache& files, const Workers& workers,
                        Diagnostics& diagnostics) {
  IncludeLists model{settings, {}};
  if (settings.inputsUnknown) {
    model.files = inferInputs(settings, mentions, files.root());
  } else {
    for (const std::string& path : listInputs(settings))
      model.files.push_back(describeInput(path, settings));
    namePages(model, [&](const std::string& page) { return mentions.byPage.contains(page); });
  }
  append(diagnostics, addTagFiles(model));
  readInputs(model, files, workers);
  if (!settings.inputsUnknown)
    adoptNumberedPages(model, docs, mentions, files.root());
  for (InputFile& file : model.files) {
    const auto mention = mentions.byPage.find(file.page);
    if (mention == mentions.byPage.end())
      continue;
    file.documented |= file.maybeDocumented && mention->second.documented;
    // As with other settings, the docs have the last word.
    file.excludedAsSymbol = mention->second.isExcludedAsSymbol().value_or(file.excludedAsSymbol);
  }
  return model;
}

using FilesByPage = std::map<std::string_view, const InputFile*>;

void flip(bool& setting, std::string_view key, ChosenSettings& chosen) {
  setting = !setting;
  chosen.overrule(key, setting ? "YES" : "NO");
}

/// One file may have gained or lost its \file command; most files at once is another setting.
bool overrulePageSettings(const FilesByPage& byPage, const FileIndex& mentions,
                          ChosenSettings& chosen) {
  Settings& settings = chosen.settings;
  size_t withPage = 0;
  size_t withUnexpectedPage = 0;
  bool anyOnlyListed = false;
  for (const auto& [page, mention] : mentions.byPage) {
    if (const auto file = byPage.find(page); file != byPage.end() && file->second->parsedAsC) {
      withPage += mention.documented ? 1U : 0U;
      withUnexpectedPage += mention.documented && !file->second->documented ? 1U : 0U;
      anyOnlyListed |= !mention.documented && !file->second->excludedAsSymbol;
    }
  }
  if (!settings.showsFiles && withPage > 0)
    flip(settings.showsFiles, "SHOW_FILES", chosen);
  else if (settings.extractsAll ? anyOnlyListed
                                : withUnexpectedPage > 1 && 2 * withUnexpectedPage > withPage)
    flip(settings.extractsAll, "EXTRACT_ALL", chosen);
  else
    return false;
  return true;
}

bool overruleGraphSettings(const FilesByPage& byPage, const PublishedDocs& docs,
                           const FileIndex& mentions, ChosenSettings& chosen) {
  std::array<long, 2> unexpectedGraphs{}; // Less the expected ones, by direction.
  for (size_t graph = 0; graph < docs.graphs.size(); ++graph) {
    const std::optional<Direction> direction = docs.graphs[graph].content.direction;
    const auto root = byPage.find(mentions.ownerOf[graph]);
    if (direction && root != byPage.end() && !mentions.isLeftover[graph])
      unexpectedGraphs[static_cast<size_t>(*direction)] +=
          root->second->drawsGraph[static_cast<size_t>(*direction)] ? -1 : 1;
  }
  Settings& settings = chosen.settings;
  const bool includes = !settings.drawsIncludes && unexpectedGraphs[0] > 0;
  const bool includedBy = !settings.drawsIncludedBy && unexpectedGraphs[1] > 0;
  if (includes)
    flip(settings.drawsIncludes, "INCLUDE_GRAPH", chosen);
  if (includedBy)
    flip(settings.drawsIncludedBy, "INCLUDED_BY_GRAPH", chosen);
  return includes || includedBy;
}

/// Returns whether any setting changed.
bool overruleFromDocs(const IncludeLists& model, const PublishedDocs& docs,
                      const FileIndex& mentions, ChosenSettings& chosen) {
  FilesByPage byPage;
  for (const InputFile& file : model.files)
    byPage[file.page] = &file;
  // Inputs that were inferred from the docs agree with them on pages already.
  const bool pages =
      !chosen.settings.inputsUnknown && overrulePageSettings(byPage, mentions, chosen);
  return overruleGraphSettings(byPage, docs, mentions, chosen) || pages;
}

} // namespace

IncludeLists expectedModel(ChosenSettings& chosen, const PublishedDocs& docs,
                           const FileIndex& mentions, FileCache& files, const Workers& workers) {
  IncludeLists model =
      buildModel(chosen.settings, docs, mentions, files, workers, chosen.diagnostics);
  if (overruleFromDocs(model, docs, mentions, chosen))
    return buildModel(chosen.settings, docs, mentions, files, workers, chosen.diagnostics);
  return model;
}

FileLocator::FileLocator(const IncludeLists& model, const std::string& root)
    : model_(model), root_(root) {
  for (uint32_t file = 0; file < model.files.size(); ++file) {
    byPage_.try_emplace(model.files[file].page, file);
    if (!model.files[file].isExternal())
      byName_.emplace(lowerCase(nameOf(model.files[file].path)), file);
  }
}

uint32_t FileLocator::locate(const std::string& page, const IndexedFile& mention) const {
  const auto owner = byPage_.find(page);
  const uint32_t byPage = owner != byPage_.end() ? owner->second : noId;
  if (mention.title.empty() || mention.external ||
      (byPage != noId && canDisplay(mention.title, model_.files[byPage].path, root_)))
    return byPage;

  std::vector<uint32_t> candidates;
  for (auto [at, end] = byName_.equal_range(lowerCase(mention.baseName(page))); at != end; ++at)
    if (canDisplay(mention.title, model_.files[at->second].path, root_))
      candidates.push_back(at->second);
  const auto closeness = [&](uint32_t index) {
    const InputFile& file = model_.files[index];
    return std::tuple(file.displayPath == mention.title,
                      lowerCase(file.uniqueName) == lowerCase(mention.heading),
                      contains(mention.title, "/") ? file.path.size() : 0);
  };
  std::ranges::sort(candidates, std::greater(), closeness);
  if (candidates.empty() ||
      (candidates.size() > 1 && closeness(candidates[0]) == closeness(candidates[1])))
    return byPage;
  return candidates.front();
}

bool FileLocator::hasNamesake(const std::string& page, const IndexedFile& mention) const {
  return byName_.contains(lowerCase(mention.baseName(page)));
}

} // namespace incmap
