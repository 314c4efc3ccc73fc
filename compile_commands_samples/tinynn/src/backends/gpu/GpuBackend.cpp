/// \file

#include "GpuBackend.hpp"
#include "GpuKernels.hpp"

#include <common/Reduce.hpp>

float GpuBackend::mean(const Tensor& input) const { return divideBySize(gpuSum(input), input); }
