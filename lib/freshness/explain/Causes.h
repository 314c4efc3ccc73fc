// Causes.h - Traces out-of-date graphs to the few edits behind them.
#pragma once

#include "freshness/judge/DocsContext.h"

namespace incmap {

/// Gives each out-of-date judgement the indices of its causes, and adds to the case the edits that
/// only graphs reveal.
std::vector<Cause> findCauses(Case& subject, std::vector<Judgement>& judgements);

} // namespace incmap
