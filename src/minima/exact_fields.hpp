#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "minima/spin_system.hpp"

namespace hopcube::minima {

/// The exact fields of a system at one state, updated flip by flip: a search meets its candidates
/// close together. Copies share the weights, so each thread can have its own.
///
/// Numbers are split into signed limbs of 44 bits that are summed apart, with room for every weight
/// and bias twice over.
class ExactFields {
 public:
  explicit ExactFields(const SpinSystem& system);

  void move_to(const Spins& state);

  /// -1, 0 or +1.
  int sign(std::size_t spin) const;
  Integer energy() const;

 private:
  static constexpr unsigned limb_bits = 44;
  static_assert(max_search_parts * (max_search_parts + 2) < std::size_t{1} << (63 - limb_bits));

  std::size_t size_;
  std::size_t limbs_;
  /// Column by column and then the biases; each limb by limb.
  std::shared_ptr<const std::vector<std::int64_t>> columns_;
  std::vector<std::int64_t> fields_;
  Spins all_;
  Spins state_;
};

}  // namespace hopcube::minima
