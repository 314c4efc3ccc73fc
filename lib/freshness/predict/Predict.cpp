#include "freshness/predict/Predict.h"

#include "doxygen/model/Inputs.h"
#include "doxygen/model/Preprocessor.h"
#include "doxygen/model/TagFiles.h"
#include "freshness/predict/InferredInputs.h"
#include "freshness/predict/NumberedPages.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline freshness {
namespace {

/// The inputs, with their pages but no include lists yet.
Prediction findInputs(const Settings& settings, const FileIndex& index, const FileCache& files) {
  Prediction found{{settings.release(), settings.hidesUndocumented, {}}, {}};
  const TreeListing listing = settings.inputsUnknown ? files.tree().listTree(files.root())
                                                     : listInputs(settings, files.tree());
  for (const UnreadableFolder& folder : listing.unreadable) {
    found.lists.unreadableFolders.push_back(folder.path);
    found.diagnostics.push_back(
        {.message = fmt::format(
             "not compared with the docs: cannot read the folder: {}; check its permissions",
             folder.error.message()),
         .file = shortenPath(folder.path, files.root()),
         // Without a Doxyfile it may hold no input. The graphs of any that it does hold say so.
         .gap = settings.inputsUnknown ? Gap::None : Gap::Unreadable});
  }
  if (settings.inputsUnknown) {
    for (InputFile& file : inferInputs(listing.files, settings, index, files.root()))
      found.lists.files.add(std::move(file));
    return found;
  }
  for (const std::string& path : listing.files)
    found.lists.files.add(describeInput(path, settings));
  namePages(found.lists, settings.naming,
            [&](const std::string& page) { return index.byPage.contains(page); });
  return found;
}

/// Whether a file has a page can hang on details that only Doxygen's own output decides. Returns
/// the files on which the docs overrule EXCLUDE_SYMBOLS.
std::vector<std::string> adoptPageStatus(IncludeLists& lists, const FileIndex& index,
                                         const std::string& root) {
  std::vector<std::string> overruled;
  for (InputFile& file : lists.files) {
    const auto shown = index.byPage.find(file.page);
    if (shown == index.byPage.end())
      continue;
    file.documented |= file.mayBeDocumented && shown->second.documented;
    const bool isExcluded = shown->second.isExcludedAsSymbol().value_or(file.excludedAsSymbol);
    if (std::exchange(file.excludedAsSymbol, isExcluded) != isExcluded && file.documented)
      overruled.push_back(shortenPath(file.path, root));
  }
  return overruled;
}

} // namespace

std::shared_ptr<const Prediction> Predictor::predict(const Settings& settings) const {
  if (latest_ && settings == latestSettings_)
    return latest_;
  Prediction prediction = findInputs(settings, docs_.index, files_);
  IncludeLists& lists = prediction.lists;
  llvm::append_range(prediction.diagnostics, addTagFiles(lists, settings, files_.tree()));
  lists = preprocessInputs(std::move(lists), settings, files_, workers_);
  if (!settings.inputsUnknown)
    adoptNumberedPages(lists, docs_, files_.root());
  if (const auto overruled = adoptPageStatus(lists, docs_.index, files_.root());
      !overruled.empty() && !settings.inputsUnknown)
    prediction.diagnostics.push_back(
        {Severity::Warning,
         fmt::format("the docs were drawn with another EXCLUDE_SYMBOLS for {}; trusting the docs, "
                     "so if that setting has changed, run incmap refresh",
                     someOf(overruled)),
         shortenPath(docs_.location, files_.root()), 0, overruled});
  llvm::append_range(prediction.diagnostics, lists.unread);
  for (const auto& [header, reason] : lists.absentHeaders)
    prediction.diagnostics.push_back(
        {Severity::Note,
         fmt::format("{}. Until then, the conditions that follow an include of it cannot be judged",
                     reason),
         shortenPath(header, files_.root())});

  latestSettings_ = settings;
  return latest_ = std::make_shared<const Prediction>(std::move(prediction));
}

} // namespace incmap::inline freshness
