/// \file
#pragma once

#include <tinynn/Tensor.hpp>

#include <numeric>

inline float gpuSum(const Tensor& input) { return std::reduce(input.begin(), input.end()); }
