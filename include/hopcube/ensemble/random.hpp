// Random numbers as pure functions of (seed, trial, purpose, position), in integer arithmetic: the
// same on every platform, and any one of them can be had without those before it.
#pragma once

#include <cstdint>

#include "hopcube/model/number.hpp"

namespace hopcube {

/// Each purpose has its own stream, so that asking for one thing never changes another.
enum class Purpose : std::uint64_t { size, leading_bits, trailing_bits, thresholds, start, order };

/// SplitMix64 (Steele, Lea and Flood), started at a hash of the seed, trial and purpose.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::uint64_t trial, Purpose purpose)
      : key_(word(word(word(0, seed), trial), static_cast<std::uint64_t>(purpose))) {}

  std::uint64_t at(std::uint64_t position) const { return word(key_, position); }

  /// Uniform below `count`, with a relative bias under 2^-64. Uses two positions for each `index`.
  std::uint64_t below(std::uint64_t count, std::uint64_t index) const {
    const UInt128 carry = UInt128{at(2 * index + 1)} * count >> 64;
    return static_cast<std::uint64_t>((UInt128{at(2 * index)} * count + carry) >> 64);
  }

 private:
  static std::uint64_t word(std::uint64_t key, std::uint64_t position) {
    std::uint64_t x = key + (position + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  std::uint64_t key_;
};

}  // namespace hopcube
