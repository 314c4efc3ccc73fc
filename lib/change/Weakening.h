// Weakening.h - Finds the ways in which one set of rules lets through what another did not.
//
// Rules can be renamed, split and reworded, and so can components. So they are compared by what
// they forbid today's files to do, and not by their text.
#pragma once

#include "isolation/Baseline.h"
#include "isolation/Policy.h"

namespace incmap::inline change {

/// A warning for each, on the configuration. `graph` is today's.
Diagnostics findWeakerRules(const Policy& before, const Policy& after, const IncludeGraph& graph);

Diagnostic weakening(const std::string& how, const std::string& configuration, unsigned line = 0);

/// `key` is a setting's name. Empty unless the setting is milder than it was.
std::string describeMilder(std::string_view key, Reporting before, Reporting after);

} // namespace incmap::inline change
