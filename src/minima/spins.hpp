// A set of spins, or a state: bit p is set where spin p is +1.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "hopcube/minima/search.hpp"
#include "hopcube/model/state.hpp"

namespace hopcube::minima {

class Spins {
 public:
  static Spins only(std::size_t spin) {
    Spins spins;
    spins.flip(spin);
    return spins;
  }

  static Spins first(std::size_t count) {
    Spins spins;
    for (std::size_t spin = 0; spin < count; ++spin) spins.flip(spin);
    return spins;
  }

  bool operator[](std::size_t spin) const { return (words_[spin / 64] >> spin % 64 & 1) != 0; }
  void flip(std::size_t spin) { words_[spin / 64] ^= std::uint64_t{1} << spin % 64; }
  std::size_t count() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words_) count += static_cast<std::size_t>(std::popcount(word));
    return count;
  }
  bool any() const { return *this != Spins{}; }

  Spins& operator^=(const Spins& other) {
    for (std::size_t k = 0; k < words_.size(); ++k) words_[k] ^= other.words_[k];
    return *this;
  }
  friend Spins operator^(Spins a, const Spins& b) { return a ^= b; }
  friend Spins operator&(Spins a, const Spins& b) {
    for (std::size_t k = 0; k < a.words_.size(); ++k) a.words_[k] &= b.words_[k];
    return a;
  }

  friend bool operator==(const Spins&, const Spins&) = default;
  /// The order of state indices.
  friend bool operator<(const Spins& a, const Spins& b) {
    std::size_t k = a.words_.size() - 1;
    while (k > 0 && a.words_[k] == b.words_[k]) --k;
    return a.words_[k] < b.words_[k];
  }

  /// Exchanges spins 2k and 2k + 1: the real and imaginary parts of each neuron.
  Spins pairs_swapped() const {
    Spins swapped = *this;
    for (std::uint64_t& word : swapped.words_) word = (word & even) << 1 | (word >> 1 & even);
    return swapped;
  }

  Spins even_spins() const {
    Spins kept = *this;
    for (std::uint64_t& word : kept.words_) word &= even;
    return kept;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t k = 0; k < words_.size(); ++k) {
      for (std::uint64_t rest = words_[k]; rest != 0; rest &= rest - 1) {
        visit(64 * k + static_cast<std::size_t>(std::countr_zero(rest)));
      }
    }
  }

  State to_state(std::size_t parts) const {
    State state(parts);
    for_each([&](std::size_t spin) { state[spin] = true; });
    return state;
  }

 private:
  static constexpr std::uint64_t even = 0x5555'5555'5555'5555;

  std::array<std::uint64_t, max_search_parts / 64> words_{};
};

}  // namespace hopcube::minima
