#include "tool/Manual.h"

#include "support/Collections.h"
#include "support/Text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace incmap::inline tool {
namespace {

/// One word for zsh or fish.
std::string shellWord(std::string_view text) {
  return "'" + replaceAll(text, "'", R"('\'')") + "'";
}

std::vector<std::string> operandChoicesOf(const CLI::App& command) {
  const CLI::Option* operands = operandsOf(command);
  return operands != nullptr ? choicesOf(*operands) : std::vector<std::string>();
}

std::string bashScript(const CLI::App& app) {
  std::vector<std::string> names;
  std::string cases;
  for (const CLI::App* command : commandsOf(app)) {
    names.push_back(command->get_name());
    std::vector<std::string> flags;
    for (const CLI::Option* option : optionsOf(*command)) {
      llvm::append_range(flags, namesOf(*option));
      if (!choicesOf(*option).empty())
        cases += fmt::format("    {}:*:{}) words='{}' ;;\n", command->get_name(),
                             option->get_name(), join(choicesOf(*option), " "));
    }
    flags.emplace_back("--help");
    cases += fmt::format("    {}:-*) words='{}' ;;\n", command->get_name(), join(flags, " "));
    if (!operandChoicesOf(*command).empty())
      cases += fmt::format("    {}:*) words='{}' ;;\n", command->get_name(),
                           join(operandChoicesOf(*command), " "));
  }
  return fmt::format(R"(# shellcheck shell=bash disable=SC2207
_incmap() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=''
  # Bash splits --format=json into three words.
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $current == = ]] && current=''
  case ${{COMP_WORDS[1]}}:$current:$previous in
{}  esac
  [[ $COMP_CWORD == 1 ]] && words='{} --help --version'
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _incmap incmap
)",
                     cases, join(names, " "));
}

std::string zshAction(const std::vector<std::string>& choices) {
  return choices.empty() ? "_files" : "(" + join(choices, " ") + ")";
}

std::string zshArguments(const CLI::App* command) {
  std::vector<std::string> specs;
  for (const CLI::Option* option : optionsOf(*command)) {
    const bool isFlag = option->get_type_name().empty();
    for (const std::string& name : namesOf(*option))
      specs.push_back(shellWord(fmt::format(
          "*{}{}[{}]{}", name,
          isFlag                   ? ""
          : name.starts_with("--") ? "="
                                   : "+",
          replaceAll(option->get_description(), "]", "\\]"),
          isFlag ? "" : ":" + option->get_type_name() + ":" + zshAction(choicesOf(*option)))));
  }
  specs.push_back(shellWord("--help[Print the help]"));
  if (!operandNamesOf(*command).empty())
    specs.push_back(
        shellWord("*:" + operandNamesOf(*command) + ":" + zshAction(operandChoicesOf(*command))));
  return join(specs, " \\\n      ");
}

std::string zshScript(const CLI::App& app) {
  std::string names;
  std::string cases;
  for (const CLI::App* command : commandsOf(app)) {
    names += "      " + shellWord(command->get_name() + ":" + command->get_description()) + "\n";
    cases += fmt::format("    {}) _arguments \\\n      {} ;;\n", command->get_name(),
                         zshArguments(command));
  }
  return fmt::format(R"(#compdef incmap
_incmap() {{
  if (( CURRENT == 2 )); then
    local -a names=(
{}    )
    _describe command names
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
{}  esac
}}
# This file may be loaded from the fpath, or sourced.
if [[ $funcstack[1] == _incmap ]]; then
  _incmap "$@"
else
  (( $+functions[compdef] )) || {{ autoload -U compinit && compinit }}
  compdef _incmap incmap
fi
)",
                     names, cases);
}

std::string fishScript(const CLI::App& app) {
  std::string script;
  for (const CLI::App* command : commandsOf(app)) {
    const std::string start =
        fmt::format("complete -c incmap -n '__fish_seen_subcommand_from {}'", command->get_name());
    script += fmt::format("complete -c incmap -f -n __fish_use_subcommand -a {} -d {}\n",
                          command->get_name(), shellWord(command->get_description()));
    if (!operandChoicesOf(*command).empty())
      script += start + " -f -a " + shellWord(join(operandChoicesOf(*command), " ")) + "\n";
    for (const CLI::Option* option : optionsOf(*command)) {
      script += start;
      for (const std::string& name : namesOf(*option))
        script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      if (!option->get_type_name().empty())
        script += choicesOf(*option).empty() ? " -r"
                                             : " -x -a " + shellWord(join(choicesOf(*option), " "));
      script += " -d " + shellWord(option->get_description()) + "\n";
    }
  }
  return script;
}

} // namespace

std::string completionScript(const std::string& shell, const CLI::App& app) {
  if (shell == "zsh")
    return zshScript(app);
  return shell == "fish" ? fishScript(app) : bashScript(app);
}

} // namespace incmap::inline tool
