// Absorption probabilities with a proved bound.
//
// Every state starts with equal mass. A sweep G hands each transient state's mass, in equal shares,
// to its successors; updates that change nothing only delay that. Handing on any amount, of either
// sign, leaves each attractor's true probability equal to the mass on it plus the transient masses
// weighted by chances in [0, 1]. So the absolute mass still on transient states bounds the error,
// however it was moved. Where plain sweeps stall, as when a giant component leaks into a few fixed
// points, BiCGSTAB solves (I - G) y = mass, and handing on y then empties the transient states.
#include "async/absorption.hpp"

#include <cmath>
#include <limits>

#include "hopcube/runtime/parallel.hpp"

namespace hopcube::async {
namespace {

using Masses = std::span<double>;
constexpr double epsilon = std::numeric_limits<double>::epsilon();

class Absorber {
 public:
  Absorber(const Stepper& stepper, const StateSet& recurrent, const Resources& resources)
      : stepper_(stepper),
        recurrent_(recurrent),
        count_(std::size_t{1} << stepper.parts()),
        progress_(resources, "probabilities", progress_scale) {}

  /// The error that rounding has added so far.
  double rounding() const { return rounding_; }

  /// The absolute mass on transient states.
  double transient(Masses mass) const {
    double total = 0;
    for_transient([&](StateIndex state) { total += std::abs(mass[state]); });
    return total * (1 + epsilon * static_cast<double>(count_));
  }

  void sweep(Masses mass) {
    const double before = absolute(mass);
    const double moved = hand_on(mass);
    // A state's mass takes at most 3N additions in a sweep and one division, and none of those
    // meets more than what it held and was handed.
    rounding_ += epsilon * static_cast<double>(2 * stepper_.parts() + 2) * (before + moved);
  }

  /// Hands on a solution of (I - G) y = mass, good to about `goal` or the best in reach.
  void leap(Masses mass, double goal) {
    ZeroedArray<double> y = solve(mass, goal);
    for (StateIndex state = 0; state < count_; ++state) mass[state] -= y[state];
    rounding_ += epsilon * absolute(mass);
    sweep(y.span());
    for (StateIndex state = 0; state < count_; ++state) mass[state] += y[state];
    rounding_ += epsilon * absolute(mass);
  }

  /// Progress is the share of the digits wanted that are had.
  void report(double error, double tolerance) {
    const double done = std::clamp(std::log(error) / std::log(tolerance), 0.0, 1.0);
    const auto now = std::max(reported_, static_cast<std::uint64_t>(done * progress_scale));
    progress_.advance(now - std::exchange(reported_, now));
  }

 private:
  static constexpr std::uint64_t progress_scale = 1000;
  static constexpr int most_iterations = 400;

  template <class Visit>
  void for_transient(Visit visit) const {
    for (StateIndex state = 0; state < count_; ++state) {
      if (!recurrent_.contains(state)) visit(state);
    }
  }

  static double absolute(Masses mass) {
    double total = 0;
    for (const double amount : mass) total += std::abs(amount);
    return total;
  }

  /// G, in place. Returns the absolute mass that was moved.
  double hand_on(Masses mass) {
    std::array<StateIndex, 1024> updated{};
    const std::size_t batch = std::min(updated.size(), count_);
    double moved = 0;
    for (StateIndex first = 0; first < count_; first += batch) {
      stepper_.update_range(first, std::span(updated).first(batch));
      for (StateIndex state = first; state < first + batch; ++state) {
        if (mass[state] == 0 || recurrent_.contains(state)) continue;
        const StateIndex flips = updated[state - first] ^ state;
        int successors = 0;
        for (const StateIndex neuron : stepper_.blocks()) successors += (flips & neuron) != 0;
        const double share = mass[state] / successors;
        moved += std::abs(mass[state]);
        // A neuron that stays hands its share to the state itself, which is cheaper than a branch.
        for (const StateIndex neuron : stepper_.blocks()) mass[state ^ (flips & neuron)] += share;
        mass[state] = 0;
      }
      if (first % (1 << 20) == 0) progress_.advance(0);
    }
    return moved;
  }

  /// product = (I - G) x, on the transient states.
  void apply(const ZeroedArray<double>& x, ZeroedArray<double>& product) {
    std::ranges::copy(x.span(), product.data());
    hand_on(product.span());
    for_transient([&](StateIndex state) { product[state] = x[state] - product[state]; });
  }

  /// The shadow residual of BiCGSTAB: fixed, scattered, and never stored.
  static double shadow(StateIndex state) {
    StateIndex mixed = (state + 1) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
    return static_cast<double>(static_cast<std::int64_t>(mixed) >> 40);
  }

  ZeroedArray<double> solve(Masses mass, double goal) {
    using Vector = ZeroedArray<double>;
    Vector y(count_), r(count_), p(count_), v(count_), t(count_);
    double rho = 0;
    for_transient([&](StateIndex s) { rho += shadow(s) * (p[s] = r[s] = mass[s]); });
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      apply(p, v);
      double along = 0;
      for_transient([&](StateIndex s) { along += shadow(s) * v[s]; });
      const double alpha = rho / along;
      if (!std::isfinite(alpha)) break;
      for_transient([&](StateIndex s) { r[s] -= alpha * v[s]; });
      apply(r, t);
      double tr = 0, tt = 0;
      for_transient([&](StateIndex s) { tr += t[s] * r[s], tt += t[s] * t[s]; });
      const double omega = tt > 0 ? tr / tt : 0;
      double next_rho = 0, left = 0;
      for_transient([&](StateIndex s) {
        y[s] += alpha * p[s] + omega * r[s];
        r[s] -= omega * t[s];
        next_rho += shadow(s) * r[s];
        left += std::abs(r[s]);
      });
      report(left, goal);
      const double beta = next_rho / std::exchange(rho, next_rho) * alpha / omega;
      if (left <= goal || !std::isfinite(beta)) break;
      for_transient([&](StateIndex s) { p[s] = r[s] + beta * (p[s] - omega * v[s]); });
    }
    return y;
  }

  const Stepper& stepper_;
  const StateSet& recurrent_;
  std::size_t count_;
  Progress progress_;
  std::uint64_t reported_ = 0;
  double rounding_ = 0;
};

}  // namespace

Absorption absorb(const Stepper& stepper, const StateSet& recurrent, double tolerance, double held,
                  const Resources& resources) {
  constexpr int patience = 8;
  constexpr int most_leaps = 4;
  const double count = std::ldexp(1.0, static_cast<int>(stepper.parts()));
  Absorption result{ZeroedArray<double>(static_cast<std::size_t>(count))};
  const Masses mass = result.mass.span();
  std::ranges::fill(mass, 1 / count);
  Absorber absorber(stepper, recurrent, resources);
  double left = absorber.transient(mass);
  // Once rounding outweighs what is left, more work cannot halve the bound.
  const auto unfinished = [&] {
    return left + absorber.rounding() > tolerance && left > absorber.rounding();
  };
  for (int sweeps = 1, leaps = 0; unfinished(); ++sweeps) {
    absorber.sweep(mass);
    const double before = std::exchange(left, absorber.transient(mass));
    absorber.report(left, tolerance);
    if (sweeps < patience || left < 0.75 * before || !unfinished()) continue;
    if (leaps++ == most_leaps) break;
    resources.require_memory(held + 48 * count, "finding probabilities that converge slowly");
    absorber.leap(mass, tolerance / 2);
    left = absorber.transient(mass);
    sweeps = 0;
  }
  result.error = left + absorber.rounding();
  return result;
}

}  // namespace hopcube::async
