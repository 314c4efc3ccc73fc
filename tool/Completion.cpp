#include "tool/Manual.h"

#include "support/Collections.h"
#include "support/Text.h"

#include <fmt/format.h>

namespace incmap {
namespace {

/// One word for zsh or fish.
std::string shellWord(std::string_view text) {
  return "'" + replaceAll(text, "'", R"('\'')") + "'";
}

std::string bashScript(const std::vector<CommandHelp>& commands) {
  std::vector<std::string> names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> flags;
    for (const OptionHelp& option : command.options) {
      append(flags, option.names);
      if (!option.choices.empty())
        cases += fmt::format("    {}:*:{}) words='{}' ;;\n", command.name, option.names.back(),
                             join(option.choices, " "));
    }
    flags.emplace_back("--help");
    cases += fmt::format("    {}:-*) words='{}' ;;\n", command.name, join(flags, " "));
    if (!command.operandChoices.empty())
      cases +=
          fmt::format("    {}:*) words='{}' ;;\n", command.name, join(command.operandChoices, " "));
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

std::string zshArguments(const CommandHelp& command) {
  std::vector<std::string> specs;
  for (const OptionHelp& option : command.options) {
    const bool isFlag = option.value.empty();
    for (const std::string& name : option.names)
      specs.push_back(shellWord(
          fmt::format("*{}{}[{}]{}", name,
                      isFlag                   ? ""
                      : name.starts_with("--") ? "="
                                               : "+",
                      replaceAll(option.description, "]", "\\]"),
                      isFlag ? "" : ":" + option.value + ":" + zshAction(option.choices))));
  }
  specs.push_back(shellWord("--help[Print the help]"));
  if (!command.operands.empty())
    specs.push_back(shellWord("*:" + command.operands + ":" + zshAction(command.operandChoices)));
  return join(specs, " \\\n      ");
}

std::string zshScript(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += "      " + shellWord(command.name + ":" + command.description) + "\n";
    cases +=
        fmt::format("    {}) _arguments \\\n      {} ;;\n", command.name, zshArguments(command));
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

std::string fishScript(const std::vector<CommandHelp>& commands) {
  std::string script;
  for (const CommandHelp& command : commands) {
    const std::string start =
        fmt::format("complete -c incmap -n '__fish_seen_subcommand_from {}'", command.name);
    script += fmt::format("complete -c incmap -f -n __fish_use_subcommand -a {} -d {}\n",
                          command.name, shellWord(command.description));
    if (!command.operandChoices.empty())
      script += start + " -f -a " + shellWord(join(command.operandChoices, " ")) + "\n";
    for (const OptionHelp& option : command.options) {
      script += start;
      for (const std::string& name : option.names)
        script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      if (!option.value.empty())
        script += option.choices.empty() ? " -r" : " -x -a " + shellWord(join(option.choices, " "));
      script += " -d " + shellWord(option.description) + "\n";
    }
  }
  return script;
}

} // namespace

std::string completionScript(const std::string& shell, const std::vector<CommandHelp>& commands) {
  if (shell == "zsh")
    return zshScript(commands);
  return shell == "fish" ? fishScript(commands) : bashScript(commands);
}

} // namespace incmap
