// Recorder.h - Full preprocessing of one unit under LibTooling, with PPCallbacks listening.
// It is the reference for the replayer, and takes every unit that the replayer declines.
#pragma once

#include "scan/Recording.h"
#include "scan/Setup.h"

namespace incmap {

Recording recordUnit(const std::string& source, const Setup& setup, FileCache& files);

} // namespace incmap
