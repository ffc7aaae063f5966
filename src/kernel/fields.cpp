#include "hopcube/kernel/fields.hpp"

#include <algorithm>
#include <span>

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

template <class Number>
Number value_at(const std::vector<Number>& sums, StateIndex state) {
  Number total = 0;
  for (std::size_t at = 0; at < sums.size(); at += 16, state >>= 4) total += sums[at + state % 16];
  return total;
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

FormTable::FormTable(const AffineForm& form, std::size_t least_bits) {
  const std::size_t bits = std::max(least_bits, magnitude_bits(form.range()));
  if (bits <= 118) {
    sums_ = nibble_sums<Int128>(form);
  } else if (bits <= 246) {
    sums_ = nibble_sums<Int256>(form);
  } else {
    sums_ = nibble_sums<Integer>(form);
  }
}

int FormTable::sign(StateIndex state) const {
  const auto sign_in = [=](const auto& sums) {
    const auto value = value_at(sums, state);
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
  };
  return std::visit(sign_in, sums_);
}

Fields::Fields(const Network& network) : low_value_(part_value(network.alphabet(), false)) {
  std::vector<AffineForm> forms{threshold_form(network)};
  for (std::size_t part = 0; part < network.parts(); ++part) {
    forms.push_back(field_form(network, part));
  }
  std::size_t bits = 0;
  for (const AffineForm& form : forms) bits = std::max(bits, magnitude_bits(form.range()));
  threshold_term_ = FormTable(forms[0], bits);
  for (const AffineForm& form : std::span(forms).subspan(1)) fields_.emplace_back(form, bits);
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
  const auto energy_in = [&]<class Number>(const std::vector<Number>& threshold_sums) {
    Number energy = value_at(threshold_sums, state);
    for (std::size_t part = 0; part < fields_.size(); ++part) {
      const int value = low_value_ + (1 - low_value_) * static_cast<int>(state >> part & 1);
      energy -= value_at(std::get<std::vector<Number>>(fields_[part].sums_), state) * value;
    }
    return Integer(energy);
  };
  return std::visit(energy_in, threshold_term_.sums_);
}

}  // namespace hopcube
