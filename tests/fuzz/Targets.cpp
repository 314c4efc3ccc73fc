#include "Targets.h"

#include "commands/CommandParser.h"
#include "config/Config.h"
#include "diagram/Diagram.h"
#include "doxygen/model/MacroHistory.h"
#include "doxygen/model/comments/CommentCommands.h"
#include "doxygen/model/comments/FileComments.h"
#include "doxygen/output/FilePage.h"
#include "doxygen/output/GraphFile.h"
#include "doxygen/output/Listing.h"
#include "graph/GraphBuilder.h"
#include "isolation/Baseline.h"
#include "report/commands/ShowOutput.h"
#include "scan/UnitSummary.h"
#include "scan/store/SavedGraph.h"
#include "source/IncludeConditions.h"
#include "support/Error.h"
#include "support/Text.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace incmap::test {
namespace {

const std::string nowhere = "/project";

/// So that names in the input lead to no real file.
const SourceTree& noFiles() {
  static const SourceTree tree = [] {
    const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    files->addFile(nowhere + "/empty", 0, llvm::MemoryBuffer::getMemBuffer(""));
    return SourceTree(files, nowhere);
  }();
  return tree;
}

void showGraph(const std::string& text, const std::string& name) {
  showAsText({readGraph(text, name)}, {});
}

void readDiff(const std::string& text) {
  for (const PatchedGraph& change : readPatch(text, "diff").changes)
    if (change.after)
      showAsText({*change.after}, {});
}

void readDatabase(const std::string& text) {
  const CommandEdits edits{{}, {"-W*"}, {{"/old", nowhere}}};
  CommandParser parser(edits, nowhere, noFiles());
  const Database database(text, "database");
  for (size_t index = 0; index < database.size(); ++index) {
    DatabaseEntry entry = database.entry(index);
    entry.directory = nowhere;
    if (entry.defect.empty() && !entry.arguments.empty())
      parser.parse(entry);
  }
  database.requireWhole();
}

void readSource(const std::string& text) {
  StringPool strings;
  const LexedFile lexed = lexFile(text, strings);
  includesOf(lexed, "a.h");
  findCommentCommands(text, lexed.comments);
  Settings settings;
  settings.aliases = {"a{1}=@file \\1 @a{@b}", "b=@b @b"};
  FileCommentReader(settings).inSource(text, lexed.comments);
}

void readSavedGraph(const std::string& text) {
  GraphBuilder builder;
  builder.addUnitsOf(parseGraph(text, "graph", nowhere).graph);
  summariseUnits(std::move(builder).finish());
}

void dispatch(std::string_view target, const std::string& bytes) {
  const std::string text = decodeText(FileContent(bytes), "input").str();
  if (isOneOf(target, {"map", "svg", "dot"})) {
    showGraph(text, "graph." + std::string(target));
  } else if (target == "patch") {
    readDiff(text);
  } else if (target == "page") {
    versionInPage(text);
    for (const std::string& page : linkedPages(text))
      pageNameOf(decodePageName(page).name, {{}, false, true});
    readListing(text);
    readFilePage(text, "page.html");
  } else if (target == "doxyfile") {
    StringPool strings;
    const Settings settings =
        settingsFrom(parseDoxyfile(text, nowhere, nowhere, nowhere, noFiles()), noFiles());
    MacroHistory(settings, strings).startInput();
  } else if (target == "database") {
    readDatabase(text);
  } else if (target == "source") {
    readSource(bytes);
  } else if (target == "config") {
    parseConfig(text, nowhere + "/config", nowhere, noFiles());
  } else if (isOneOf(target, {"gv", "mmd", "md"})) {
    readDiagram(text, "", "diagram." + std::string(target));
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
