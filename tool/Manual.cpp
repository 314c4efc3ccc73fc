#include "tool/Manual.h"

#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap {
namespace {

std::string roff(std::string_view text) {
  return replaceAll(replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

} // namespace

std::string manPage(const std::string& description, const std::vector<CommandHelp>& commands) {
  std::string page = fmt::format(
      ".TH INCMAP 1 \"\" \"incmap {}\"\n.SH NAME\n"
      "incmap \\- check Doxygen include graphs and component isolation\n"
      ".SH SYNOPSIS\n.B incmap\n.I command\n.RI [ options ]\n.SH DESCRIPTION\n{}\n.SH COMMANDS\n",
      INCMAP_VERSION, roff(description));
  std::vector<const OptionHelp*> all;
  for (const CommandHelp& command : commands) {
    std::vector<std::string> names;
    for (const OptionHelp& option : command.options) {
      names.push_back(option.names.back());
      if (std::ranges::none_of(all, [&](const OptionHelp* other) {
            return other->names == option.names && other->description == option.description;
          }))
        all.push_back(&option);
    }
    page += fmt::format(".SS {} {}\n{}.\n.PP\n.nf\n{}.fi\n", command.name, command.operands,
                        roff(command.description), roff(command.examples));
    if (!names.empty())
      page += ".PP\n.na\nOptions: " + roff(join(names, ", ")) + "\n.ad\n";
  }
  page += ".SH OPTIONS\n";
  for (const OptionHelp* option : all)
    page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(join(option->names, ", ")),
                        option->value, roff(option->description));
  return page + ".SH EXIT STATUS\n.nf\n" + roff(exitStatusHelp) +
         ".fi\n.SH FILES\n.TP\n.I .incmap.yaml\nThe configuration; its folder is the root.\n"
         ".TP\n.I .incmap\\-baseline.json\nAccepted findings, beside the configuration.\n"
         ".TP\n.I ~/.cache/incmap\nThe scan cache.\n"
         ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n.TP\n.B XDG_CACHE_HOME\nHolds the "
         "cache.\n"
         ".TP\n.B INCMAP_RESOURCE_DIR\nThe folder above Clang's built\\-in headers, if they have "
         "moved.\n";
}

} // namespace incmap
