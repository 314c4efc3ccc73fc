/// \file
#pragma once

#include <tinynn/Tensor.hpp>

// The leak: with the GPU backend on, whoever uses this header gets a GPU header too.
#if defined(TINYNN_GPU)
#include <gpu/GpuKernels.hpp>
#endif

inline float divideBySize(float sum, const Tensor& input) {
  return sum / static_cast<float>(input.size());
}
