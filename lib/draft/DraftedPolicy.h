// DraftedPolicy.h - The components and rules of a draft, before they are written as YAML.
#pragma once

#include "draft/Families.h"

namespace incmap::inline draft {

struct DraftedComponent {
  std::string name; // Unique, and of plain characters.
  bool isGroup = false;
  std::vector<std::string> patterns = {};
  std::string comment = {};
  bool merges = false;
  bool optional = false;
  std::string assumption = {};
};

struct DraftedRule {
  std::string name;
  std::string comment;
  std::string key;
  std::vector<std::string> subjects;
  std::vector<std::string> forbidden = {}; // For `forbid`, whose `from` are the subjects.
};

struct DraftedPolicy {
  std::vector<DraftedComponent> components;
  std::vector<DraftedRule> rules;
  std::vector<std::string> names;    // Of the components, with each group's members in its place.
  std::vector<std::string> findings; // Sentences that say why there are these rules.
};

/// Gives every file of the survey to one component: to a family's member, else to a module with its
/// public headers, else to the folder near the root that holds it.
DraftedPolicy policyOf(const Survey& survey, const std::vector<SiblingFamily>& families);

} // namespace incmap::inline draft
