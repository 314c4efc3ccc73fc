/// \file

#include "ReferenceBackend.hpp"

float ReferenceBackend::mean(const Tensor& input) const {
  float sum = 0;
  for (const float value : input)
    sum += value;
  return sum / static_cast<float>(input.size());
}
