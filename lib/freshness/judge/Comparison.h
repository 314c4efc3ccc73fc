// Comparison.h - The verdicts: on published graphs, on graphs that the docs lack, and on file
// pages.
#pragma once

#include "freshness/judge/DocsContext.h"
#include "freshness/judge/Drawers.h"

namespace incmap {

constexpr std::string_view severalSubjects =
    "several files could be its subject; name the Doxyfile, or a narrower --root";

/// Changes the case's graph limits, with a note, if the docs were drawn with others.
std::vector<Judgement> judgeGraphs(Case& subject, const Workers& workers);

/// Appends to the judgements on the published graphs of a whole folder.
void addMissingGraphs(Case& subject, const Drawers& drawers, Direction direction,
                      std::vector<Judgement>& all);

/// For docs without include graphs. Empty if their pages list no includes either.
std::vector<Judgement> judgePages(const Case& subject);

} // namespace incmap
