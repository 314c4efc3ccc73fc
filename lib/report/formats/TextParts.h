// TextParts.h - The parts of the text format that are about rules. TextWriter.cpp lays them out.
#pragma once

#include "report/Console.h"

namespace incmap::inline report {

/// Findings that are shown under one headline, that of the first.
using TextEntry = std::vector<Finding>;

/// Keeps the order, but a violation joins the first one that is on the same directive.
std::vector<TextEntry> entriesOf(std::vector<Finding> findings);

/// What follows the headline and the source line of an entry of violations.
void writeViolations(const TextEntry& entry, bool unfolded, Console& console);

/// A table, or a list if the table would be too wide for a terminal.
void writeMatrix(const IsolationFindings& isolation, Console& console);

void writeCuts(const Report& report, Console& console);

} // namespace incmap::inline report
