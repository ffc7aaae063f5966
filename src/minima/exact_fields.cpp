#include "minima/exact_fields.hpp"

#include <algorithm>

namespace hopcube::minima {

ExactFields::ExactFields(const SpinSystem& system)
    : size_(system.size()), limbs_(1), all_(Spins::first(size_)) {
  const auto entry = [&](std::size_t i, std::size_t j) -> const Integer& {
    return j < size_ ? system.weight(i, j) : system.biases[i];
  };
  for (const auto* numbers : {&system.weights, &system.biases}) {
    for (const Integer& number : *numbers) {
      limbs_ = std::max(limbs_, (magnitude_bits(number) + limb_bits - 1) / limb_bits);
    }
  }
  std::vector<std::int64_t> columns((size_ + 1) * limbs_ * size_);
  fields_.resize(limbs_ * size_);
  const Integer mask = (Integer(1) << limb_bits) - 1;
  for (std::size_t j = 0; j <= size_; ++j) {
    for (std::size_t i = 0; i < size_; ++i) {
      Integer rest = abs(entry(i, j));
      for (std::size_t limb = 0; rest != 0; ++limb, rest >>= limb_bits) {
        const std::int64_t part = entry(i, j).sign() * static_cast<std::int64_t>(rest & mask);
        columns[(j * limbs_ + limb) * size_ + i] = part;
        fields_[limb * size_ + i] += j < size_ ? -part : part;  // every spin starts low
      }
    }
  }
  columns_ = std::make_shared<const std::vector<std::int64_t>>(std::move(columns));
}

void ExactFields::move_to(const Spins& state) {
  const std::size_t length = fields_.size();
  std::int64_t* const fields = fields_.data();
  if (2 * (state ^ state_).count() > size_) {  // the negative is nearer, and costs one pass
    const std::int64_t* const biases = &(*columns_)[size_ * length];
    for (std::size_t k = 0; k < length; ++k) fields[k] = 2 * biases[k] - fields[k];
    state_ ^= all_;
  }
  (state ^ state_).for_each([&](std::size_t spin) {
    const std::int64_t* const column = &(*columns_)[spin * length];
    if (state[spin]) {
      for (std::size_t k = 0; k < length; ++k) fields[k] += 2 * column[k];
    } else {
      for (std::size_t k = 0; k < length; ++k) fields[k] -= 2 * column[k];
    }
  });
  state_ = state;
}

int ExactFields::sign(std::size_t spin) const {
  std::int64_t carry = 0;
  bool remainder = false;
  for (std::size_t limb = 0; limb < limbs_; ++limb) {
    carry += fields_[limb * size_ + spin];
    remainder = remainder || (carry & ((std::int64_t{1} << limb_bits) - 1)) != 0;
    carry >>= limb_bits;
  }
  if (carry < 0) return -1;
  return carry > 0 || remainder ? 1 : 0;
}

Integer ExactFields::energy() const {
  const std::int64_t* const biases = &(*columns_)[size_ * fields_.size()];
  Integer energy = 0;
  for (std::size_t limb = limbs_; limb-- > 0;) {
    // Each weight and each bias is met twice.
    const std::size_t first = limb * size_;
    std::int64_t twice = 0;
    for (std::size_t k = first; k < first + size_; ++k) twice -= fields_[k] + biases[k];
    state_.for_each([&](std::size_t i) { twice += 2 * (fields_[first + i] + biases[first + i]); });
    if (energy != 0) energy *= std::int64_t{1} << limb_bits;
    energy += twice / 2;
  }
  return energy;
}

}  // namespace hopcube::minima
