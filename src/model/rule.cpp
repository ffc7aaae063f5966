#include "hopcube/model/rule.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

void check_order(const Order& order, std::size_t neurons) {
  std::vector<bool> named(neurons);
  for (const Block& block : order) {
    if (block.empty()) throw Refusal("the order has an empty block");
    for (const std::size_t neuron : block) {
      if (neuron >= neurons) {
        throw Refusal("the order names neuron {}, but there are only {}", neuron + 1, neurons);
      }
      if (named[neuron]) throw Refusal("the order names neuron {} twice", neuron + 1);
      named[neuron] = true;
    }
  }
  const auto missing = std::find(named.begin(), named.end(), false);
  if (missing != named.end()) {
    throw Refusal("the order leaves out neuron {}", missing - named.begin() + 1);
  }
}

}  // namespace

Order Rule::blocks(std::size_t neurons) const {
  if (!order.empty()) {
    if (mode != Mode::serial) throw Refusal("an update order needs --mode serial");
    check_order(order, neurons);
    return order;
  }
  Block all(neurons);
  std::iota(all.begin(), all.end(), 0);
  if (mode == Mode::parallel) return {all};
  Order singles;
  for (const std::size_t neuron : all) singles.push_back({neuron});
  return singles;
}

Order parse_order(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto skip_spaces = [&] { at = std::find_if(at, end, [](char c) { return c != ' '; }); };
  for (Order order(1);;) {
    skip_spaces();
    std::size_t neuron = 0;
    at = std::from_chars(at, end, neuron).ptr;
    skip_spaces();
    if (neuron == 0 || (at != end && *at != ',' && *at != '+')) {
      throw Refusal("'{}' is not an order: write neurons from 1, as in 3,1,2 or 1+2,3+4", text);
    }
    order.back().push_back(neuron - 1);
    if (at == end) return order;
    if (*at++ == ',') order.emplace_back();
  }
}

std::string format_order(const Order& order) {
  std::string text;
  for (const Block& block : order) {
    for (const std::size_t neuron : block) {
      if (!text.empty()) text += neuron == block.front() ? ',' : '+';
      text += std::to_string(neuron + 1);
    }
  }
  return text;
}

std::string describe(const Rule& rule) {
  constexpr std::array<std::string_view, 3> ties{"sign(0) = +1", "sign(0) = -1",
                                                 "a tie keeps its value"};
  return fmt::format("{}{}, {}sign(h), {}", to_name(rule.mode),
                     rule.order.empty() ? "" : " (order " + format_order(rule.order) + ")",
                     rule.anti ? "-" : "", ties[static_cast<std::size_t>(rule.ties)]);
}

}  // namespace hopcube
