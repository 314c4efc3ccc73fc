// DraftedPolicy.h - The components and rules of a draft, before they are written as YAML.
#pragma once

#include "draft/Families.h"

namespace incmap::inline draft {

struct DraftedComponent {
  std::string name;          // Unique, and of plain characters.
  std::string key = "files"; // Or `folders` or `stems`, for a group.
  std::vector<std::string> patterns = {};
  std::string comment = {};
  bool merges = false;
  /// By the names of a group's members, or under the empty name.
  std::map<std::string, std::string> assumptions = {};
};

struct DraftedSet {
  std::string name;
  std::vector<std::string> patterns;
  bool startsWithAll = false; // With the files of every component.
};

struct DraftedRule {
  std::string name;
  std::string comment;
  std::string key;
  std::vector<std::string> subjects;       // Empty for `acyclic` between all files.
  std::vector<std::string> forbidden = {}; // For `forbid`, whose `from` are the subjects.
  bool isDirect = false;
  std::vector<std::string> umbrellas = {}; // Files whose includes are excepted.
};

struct DraftedPolicy {
  std::vector<DraftedComponent> components;
  std::vector<DraftedSet> sets;
  std::vector<DraftedRule> rules;
  std::vector<std::string> names;    // Of the components, with each group's members in its place.
  std::vector<std::string> findings; // Sentences that say why there are these rules.
};

/// A name with wildcards matches itself. `?` stands for bytes that YAML cannot hold.
std::string patternOf(std::string_view path);

/// Gives every file of the survey to one component: to a family's member, else to a module with its
/// public headers, else to the folder near the root that holds it.
DraftedPolicy policyOf(const Survey& survey, const std::vector<SiblingFamily>& families);

} // namespace incmap::inline draft
