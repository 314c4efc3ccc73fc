// ChainSolver.h - Judges latent chains by their conditions and the #define lines on the way.
//
// A chain is impossible only if no build could compile it, on any machine. So that question is put
// with everything open that another build could change. Flags are another matter: they have to work
// here and now, so they are sought with generated headers and installed ones as they are. A chain
// can thus be possible and have no flags.
//
// - Expansion, Formulas and MacroState: from one #if to a formula.
// - SourceIndex and SymbolicWalk: from one file to a formula for each include.
// - FlagSolver: from a formula to an answer, with LogicSolver or else ArithmeticSolver.
#pragma once

#include "graph/ChainJudge.h"
#include "latent/SourceIndex.h"

namespace incmap::inline latent {

/// The graph holds the uncompiled includes too. Nothing is read before the first question.
std::unique_ptr<ChainJudge> makeChainSolver(const IncludeGraph& graph, FileCache& files,
                                            ProjectLayout layout);

} // namespace incmap::inline latent
