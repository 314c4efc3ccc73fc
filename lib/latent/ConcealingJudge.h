// ConcealingJudge.h - Keeps the macros of headers that are not trusted out of witnesses.
#pragma once

#include "graph/ChainJudge.h"
#include "source/FileCache.h"

namespace incmap::inline latent {

/// Answers as `judge` does. It refers to the graph and the files.
std::unique_ptr<ChainJudge> withConcealedWitnesses(std::unique_ptr<ChainJudge> judge,
                                                   const IncludeGraph& graph, FileCache& files);

} // namespace incmap::inline latent
