// Condition.h - Combines preprocessor conditions as text for people. Nothing is evaluated.
#pragma once

#include <string>
#include <vector>

namespace incmap {

std::string negated(const std::string& expression);
/// Without spaces and parentheses, for comparing spellings.
std::string bare(std::string expression);
/// A literal 0 or false.
bool isNever(const std::string& term);
/// Joins conditions with &&, dropping repeats and adding parentheses where they are needed.
std::string allOf(const std::vector<std::string>& conditions);

} // namespace incmap
