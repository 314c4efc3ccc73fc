// PackedGraph.h - A compiled graph as the cache keeps it: many times quicker to read than a saved
// graph, and with each unit's command hash.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/Packing.h"

namespace incmap {

void packGraph(const IncludeGraph& graph, Packer& out);
IncludeGraph unpackGraph(Unpacker& in);

} // namespace incmap
