#include "hopcube/kernel/rounded_network.hpp"

#include <algorithm>

namespace hopcube {

void RoundedNetwork::resize(std::size_t size, Alphabet states) {
  neurons = size;
  stride = (size + lanes - 1) / lanes * lanes;
  alphabet = states;
  if (columns.size() < size * stride) columns = ZeroedArray<RoundedWeight>(size * stride);
  for (auto& bias : biases) bias.assign(stride, 0);
  slacks.assign(stride, 0);
}

void RunningFields::reset(const RoundedNetwork& network) {
  sums_ = network.biases;
  changes_.resize(std::max(changes_.size(), network.neurons + batch));
  basis_.clear();
  for (unsigned code = 0; code < 4; ++code) {
    for (std::size_t part = 0; part < 2; ++part) {
      differences_[4][code][part] = factors_of(network.alphabet, code, part == 1);
    }
  }
  for (unsigned k = 0; k < 32; ++k) {
    const auto [old_re, old_im] = differences_[4][k / 8][k % 2];
    const auto [re, im] = differences_[4][k / 2 % 4][k % 2];
    differences_[k / 8][k / 2 % 4][k % 2] = {static_cast<std::int16_t>(re - old_re),
                                             static_cast<std::int16_t>(im - old_im)};
  }
}

}  // namespace hopcube
