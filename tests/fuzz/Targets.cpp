#include "Targets.h"

#include "config/Config.h"
#include "doxygen/FilePage.h"
#include "doxygen/GraphFile.h"
#include "doxygen/MacroMemory.h"
#include "graph/GraphBuilder.h"
#include "isolation/Baseline.h"
#include "report/Pictures.h"
#include "scan/Conditions.h"
#include "scan/Recipes.h"
#include "scan/SavedGraph.h"
#include "scan/UnitSummary.h"
#include "support/Error.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

// So that names in the input lead to no real file.
const std::string nowhere = "/nonexistent/incmap";

void readGraph(const std::string& text, const std::string& name) {
  showAsText({readPicture(text, name)}, {});
}

void readDiff(const std::string& text) {
  for (const PictureChange& change : readPatch(text, "diff").changes)
    if (change.after)
      showAsText({*change.after}, {});
}

void readDatabase(const std::string& text) {
  const CommandOptions options{{}, {"-W*"}, {{"/old", nowhere}}};
  RecipeBook recipes(options, nowhere);
  parseDatabase(text, "database", [&](DatabaseEntry& entry) {
    entry.directory = "/";
    for (std::string& argument : entry.arguments)
      if (argument.starts_with('@'))
        argument.insert(1, nowhere);
    std::erase(entry.arguments, "--options-file");
    if (entry.defect.empty() && !entry.arguments.empty())
      recipes.recipeFor(entry);
  });
}

void readSource(const std::string& text) {
  SymbolTable symbols;
  const Outline outline = outlineOf(text, symbols);
  includesOf(outline);
}

void readSavedGraph(const std::string& text) {
  GraphBuilder builder;
  builder.addUnitsOf(parseGraph(text, "graph", nowhere).graph);
  summariseUnits(std::move(builder).finish());
}

void dispatch(std::string_view target, const std::string& bytes) {
  const std::string text = decodeText(bytes);
  if (isOneOf(target, {"map", "svg", "dot"})) {
    readGraph(text, "graph." + std::string(target));
  } else if (target == "patch") {
    readDiff(text);
  } else if (target == "page") {
    versionInPage(text);
    for (const std::string& page : linkedPages(text))
      pageNameOf(decodePageName(page).name, {{}, false, true});
    readFilePage(text, "page.html");
  } else if (target == "doxyfile") {
    SymbolTable symbols;
    const Settings settings = settingsFrom(
        parseDoxyfile(replaceAll(text, "@INCLUDE", "INCLUDE"), nowhere, nowhere, nowhere));
    MacroMemory(settings, symbols).startInput();
  } else if (target == "database") {
    readDatabase(text);
  } else if (target == "source") {
    readSource(bytes);
  } else if (target == "config") {
    parseConfig(text, nowhere + "/config", nowhere);
  } else if (target == "baseline") {
    writeBaseline(parseBaseline(text, "baseline"));
  } else if (target == "graph") {
    readSavedGraph(text);
  } else {
    throw std::invalid_argument("no such target");
  }
}

} // namespace

bool feed(std::string_view target, const std::string& bytes) {
  try {
    dispatch(target, bytes);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

} // namespace incmap::test
