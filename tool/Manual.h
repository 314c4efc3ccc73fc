// Manual.h - The man page and shell completion, from a plain description of the command line.
#pragma once

#include <string>
#include <vector>

namespace incmap {

struct OptionHelp {
  std::vector<std::string> names; // With their dashes.
  std::string value;              // Empty for a flag.
  std::string description;
  std::vector<std::string> choices;
};

struct CommandHelp {
  std::string name;
  std::string operands;
  std::string description;
  std::string examples;
  std::vector<OptionHelp> options;
  std::vector<std::string> operandChoices = {}; // Empty if they are paths.
};

constexpr const char* exitStatusHelp =
    "0  nothing fails\n"
    "1  out-of-date docs or a violation outside the baseline; for diff, a difference\n"
    "2  wrong usage or unusable input, which includes finding nothing to check\n"
    "3  nothing fails, but a graph or a unit could not be checked\n";

std::string manPage(const std::string& description, const std::vector<CommandHelp>& commands);
/// `shell` is bash, zsh or fish.
std::string completionScript(const std::string& shell, const std::vector<CommandHelp>& commands);

} // namespace incmap
