#include "hopcube/kernel/fields.hpp"

#include <algorithm>
#include <bit>

namespace hopcube {
namespace {

template <class Number>
std::vector<Number> nibble_sums(const AffineForm& form) {
  const std::size_t parts = form.weights.size();
  std::vector<Number> table((parts + 3) / 4 * 16);
  table[0] = static_cast<Number>(form.bias);
  for (std::size_t part = 0; part < parts; ++part) {
    const auto weight = static_cast<Number>(form.weights[part]);
    Number* const sums = &table[part / 4 * 16];
    const std::size_t filled = std::size_t{1} << part % 4;
    for (std::size_t k = 0; k < filled; ++k) sums[filled + k] = sums[k] + weight;
  }
  return table;
}

AffineForm threshold_form(const Network& network) {
  const int low = part_value(network.alphabet(), false);
  AffineForm form;
  for (std::size_t part = 0; part < network.parts(); ++part) {
    form.bias += network.part_threshold(part) * low;
    form.weights.push_back(network.part_threshold(part) * (1 - low));
  }
  return form;
}

}  // namespace

FormTable::FormTable(const AffineForm& form) {
  if (form.range() < Integer(Int128{1} << 118)) {
    narrow_ = nibble_sums<Int128>(form);
  } else {
    wide_ = nibble_sums<Integer>(form);
  }
}

Integer FormTable::value(StateIndex state) const {
  return is_narrow() ? Integer(narrow_value(state)) : sum(wide_, state);
}

int FormTable::sign(StateIndex state) const {
  if (!is_narrow()) return sum(wide_, state).sign();
  const Int128 exact = narrow_value(state);
  return static_cast<int>(exact > 0) - static_cast<int>(exact < 0);
}

Fields::Fields(const Network& network)
    : threshold_term_(threshold_form(network)),
      low_value_(part_value(network.alphabet(), false)),
      narrow_(threshold_term_.is_narrow()) {
  fields_.reserve(network.parts());
  for (std::size_t part = 0; part < network.parts(); ++part) {
    narrow_ &= fields_.emplace_back(field_form(network, part)).is_narrow();
  }
}

StateIndex Fields::ties(StateIndex state, StateIndex parts) const {
  StateIndex tied = 0;
  for (std::size_t part = 0; part < fields_.size(); ++part) {
    const StateIndex bit = StateIndex{1} << part;
    if ((parts & bit) != 0 && fields_[part].sign(state) == 0) tied |= bit;
  }
  return tied;
}

Integer Fields::energy(StateIndex state) const {
  // M s = h + T, so E_S = Re(s* T) - Re(s* h).
  const auto total = [&](auto value_of) {
    auto energy = value_of(threshold_term_);
    for (std::size_t part = 0; part < fields_.size(); ++part) {
      const int value = low_value_ + (1 - low_value_) * static_cast<int>(state >> part & 1);
      energy -= value_of(fields_[part]) * value;
    }
    return Integer(energy);
  };
  if (narrow_) return total([=](const FormTable& form) { return form.narrow_value(state); });
  return total([=](const FormTable& form) { return form.value(state); });
}

}  // namespace hopcube
