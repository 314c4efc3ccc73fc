#include "freshness/predict/Predict.h"

#include "doxygen/model/Inputs.h"
#include "doxygen/model/Preprocessor.h"
#include "doxygen/model/TagFiles.h"
#include "freshness/predict/InferredInputs.h"
#include "freshness/predict/NumberedPages.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap {
namespace {

/// The inputs, with their pages but no include lists yet.
Prediction findInputs(const Settings& settings, const FileIndex& index, const FileCache& files) {
  Prediction found{{settings.release(), settings.hidesUndocumented, {}}, {}};
  const TreeListing listing = settings.inputsUnknown ? files.tree().listTree(files.root())
                                                     : listInputs(settings, files.tree());
  for (const UnreadableFolder& folder : listing.unreadable)
    found.diagnostics.push_back(
        {Severity::Warning,
         fmt::format(
             "not compared with the docs: cannot read the folder: {}; check its permissions",
             folder.error.message()),
         shortenPath(folder.path, files.root())});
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

/// Whether a file has a page can hang on details that only Doxygen's own output decides.
void adoptPageStatus(IncludeLists& lists, const FileIndex& index) {
  for (InputFile& file : lists.files) {
    const auto shown = index.byPage.find(file.page);
    if (shown == index.byPage.end())
      continue;
    file.documented |= file.hasOddFileCommand && shown->second.documented;
    file.excludedAsSymbol = shown->second.isExcludedAsSymbol().value_or(file.excludedAsSymbol);
  }
}

} // namespace

std::shared_ptr<const Prediction> Predictor::predict(const Settings& settings) const {
  if (latest_ && settings == latestSettings_)
    return latest_;
  Prediction prediction = findInputs(settings, docs_.index, files_);
  IncludeLists& lists = prediction.lists;
  llvm::append_range(prediction.diagnostics, addTagFiles(lists, settings.tagFiles, files_.tree()));
  lists = preprocessInputs(std::move(lists), settings, files_, workers_);
  if (!settings.inputsUnknown)
    adoptNumberedPages(lists, docs_, files_.root());
  adoptPageStatus(lists, docs_.index);

  latestSettings_ = settings;
  return latest_ = std::make_shared<const Prediction>(std::move(prediction));
}

} // namespace incmap
