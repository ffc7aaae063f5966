#include "hopcube/trajectory/schedule.hpp"

#include "hopcube/model/refusal.hpp"

namespace hopcube {

void Schedule::set_order(std::string_view text) {
  const bool random = text.starts_with("random");
  shuffle = random ? from_name<Shuffle>(text, "--order") : Shuffle::none;
  rule.order = random ? Order{} : parse_order(text);
}

std::string Schedule::order_text() const {
  return shuffle == Shuffle::none ? format_order(rule.order) : std::string(to_name(shuffle));
}

void Schedule::check(std::size_t neurons) const {
  if (shuffle != Shuffle::none && (rule.mode != Mode::serial || !rule.order.empty())) {
    throw Refusal("--order {} needs --mode serial, and no other order", to_name(shuffle));
  }
  rule.blocks(neurons);
}

std::string describe(const Schedule& schedule) {
  std::string text = describe(schedule.rule);
  const auto qualify = [&](std::string_view words) {
    text.replace(0, text.find(','), fmt::format("{} ({})", to_name(schedule.rule.mode), words));
  };
  if (schedule.shuffle == Shuffle::every_sweep) qualify("a new random order each sweep");
  if (schedule.shuffle == Shuffle::once) qualify("one random order");
  if (schedule.rule.mode == Mode::async) qualify("one random neuron a step");
  return text;
}

std::string format_schedule(const Schedule& schedule) {
  const Rule& rule = schedule.rule;
  std::string text;
  if (rule.mode != Rule{}.mode) text += fmt::format(" --mode {}", to_name(rule.mode));
  if (!schedule.order_text().empty()) text += " --order " + schedule.order_text();
  if (rule.ties != Rule{}.ties) text += fmt::format(" --ties {}", to_name(rule.ties));
  if (rule.anti) text += " --anti";
  return text;
}

}  // namespace hopcube
