/// \file

#include "SimdBackend.hpp"

#include <common/Reduce.hpp>

#include <numeric>

float SimdBackend::mean(const Tensor& input) const {
  return divideBySize(std::reduce(input.begin(), input.end()), input);
}
