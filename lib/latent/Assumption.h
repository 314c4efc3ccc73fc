// Assumption.h - Checks a component's `assume`, since a wrong one would hide every latent chain.
#pragma once

#include <string>

namespace incmap {

/// Why the text cannot be assumed, with the remedy. Empty if it can.
std::string faultOfAssumption(const std::string& text);

} // namespace incmap
