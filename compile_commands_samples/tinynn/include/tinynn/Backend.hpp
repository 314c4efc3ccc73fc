/// \file
#pragma once

#include <tinynn/Tensor.hpp>

struct Backend {
  virtual ~Backend() = default;
  virtual float mean(const Tensor& input) const = 0;
};
