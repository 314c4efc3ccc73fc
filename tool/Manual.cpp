#include "tool/Manual.h"

#include "support/Text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline tool {
namespace {

std::string roff(std::string_view text) {
  return replaceAll(replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

} // namespace

std::vector<const CLI::App*> commandsOf(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App*) { return true; });
}

std::vector<const CLI::Option*> optionsOf(const CLI::App& command) {
  return command.get_options([&](const CLI::Option* option) {
    return option->nonpositional() && option != command.get_help_ptr();
  });
}

const CLI::Option* operandsOf(const CLI::App& command) {
  const std::vector<const CLI::Option*> found = command.get_options(&CLI::Option::get_positional);
  return found.empty() ? nullptr : found.front();
}

std::string operandNamesOf(const CLI::App& command) {
  const CLI::Option* operands = operandsOf(command);
  return operands != nullptr ? replaceAll(operands->get_name(), "_", " ") : "";
}

std::vector<std::string> namesOf(const CLI::Option& option) {
  std::vector<std::string> names;
  for (const std::string& name : option.get_snames())
    names.push_back("-" + name);
  for (const std::string& name : option.get_lnames())
    names.push_back("--" + name);
  return names;
}

// CLI11 does not give back a validator's values, so they go in its name.
void setChoices(CLI::Option& option, const std::vector<std::string>& choices) {
  if (!choices.empty())
    option.check(CLI::IsMember(choices).description("").name(join(choices, " ")));
}

std::vector<std::string> choicesOf(const CLI::Option& option) {
  try { // It has no way to count validators, and none to get one from a constant option.
    const std::string names = const_cast<CLI::Option&>(option).get_validator(0)->get_name();
    const std::vector<std::string_view> choices = split(names, ' ');
    return {choices.begin(), choices.end()};
  } catch (const CLI::OptionNotFound&) {
    return {};
  }
}

std::string manPage(const CLI::App& app) {
  std::string page = fmt::format(
      ".TH INCMAP 1 \"\" \"incmap {}\"\n.SH NAME\n"
      "incmap \\- check Doxygen include graphs and component isolation\n"
      ".SH SYNOPSIS\n.B incmap\n.I command\n.RI [ options ]\n.SH DESCRIPTION\n{}\n.SH COMMANDS\n",
      INCMAP_VERSION, roff(app.get_description()));
  std::vector<const CLI::Option*> all;
  for (const CLI::App* command : commandsOf(app)) {
    std::vector<std::string> names;
    for (const CLI::Option* option : optionsOf(*command)) {
      names.push_back(option->get_name());
      if (std::ranges::none_of(all, [&](const CLI::Option* other) {
            return other->get_name() == option->get_name() &&
                   other->get_description() == option->get_description();
          }))
        all.push_back(option);
    }
    page += fmt::format(".SS {} {}\n{}.\n.PP\n.nf\n{}.fi\n", command->get_name(),
                        operandNamesOf(*command), roff(command->get_description()),
                        roff(command->get_footer().substr(examplesHeading.size())));
    if (!names.empty())
      page += ".PP\n.na\nOptions: " + roff(join(names, ", ")) + "\n.ad\n";
  }
  page += ".SH OPTIONS\n";
  for (const CLI::Option* option : all)
    page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(join(namesOf(*option), ", ")),
                        option->get_type_name(), roff(option->get_description()));
  return page + ".SH EXIT STATUS\n.nf\n" + roff(exitStatusHelp) +
         ".fi\n.SH FILES\n.TP\n.I .incmap.yaml\nThe configuration; its folder is the root.\n"
         ".TP\n.I .incmap\\-baseline.json\nAccepted findings, beside the configuration.\n"
         ".TP\n.I ~/.cache/incmap\nThe scan cache.\n"
         ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n.TP\n.B XDG_CACHE_HOME\nHolds the "
         "cache.\n"
         ".TP\n.B INCMAP_RESOURCE_DIR\nThe folder above Clang's built\\-in headers, if they have "
         "moved.\n";
}

} // namespace incmap::inline tool
