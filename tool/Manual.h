// Manual.h - The man page and shell completion, made from the same CLI11 definition that parses the
// command line.
#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace incmap::inline tool {

constexpr const char* exitStatusHelp =
    "0  nothing fails\n"
    "1  an error outside the baseline, such as stale docs or a violation; for diff, a difference\n"
    "2  wrong usage or unusable input, which includes finding nothing to check\n"
    "3  nothing fails, but something could not be checked; the report says what\n";

/// Starts the footer of each command's help.
constexpr std::string_view examplesHeading = "Examples:\n";

std::string manPage(const CLI::App& app);
/// `shell` is bash, zsh or fish.
std::string completionScript(const std::string& shell, const CLI::App& app);

std::vector<const CLI::App*> commandsOf(const CLI::App& app);
/// Without --help.
std::vector<const CLI::Option*> optionsOf(const CLI::App& command);
/// Null if the command takes no operands.
const CLI::Option* operandsOf(const CLI::App& command);
/// Such as "FROM TO".
std::string operandNamesOf(const CLI::App& command);
/// With their dashes, the long one last.
std::vector<std::string> namesOf(const CLI::Option& option);

/// Limits the option to these values, which choicesOf gives back.
void setChoices(CLI::Option& option, const std::vector<std::string>& choices);
/// Empty if any value will do.
std::vector<std::string> choicesOf(const CLI::Option& option);

} // namespace incmap::inline tool
