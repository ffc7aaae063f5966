// The results of this module as text, JSON and CSV. docs/minima.md lists the keys.
#pragma once

#include <string>
#include <vector>

#include "hopcube/io/output.hpp"
#include "hopcube/minima/fixed_points.hpp"
#include "hopcube/minima/minimize.hpp"
#include "hopcube/minima/problem.hpp"
#include "hopcube/minima/spectrum.hpp"

namespace hopcube {

/// `format` chooses the words for the objective.
void write_text(Output& output, const Optima& optima, InputFormat format = InputFormat::matrix);
void write_json(Output& output, const Optima& optima);

void write_text(Output& output, const FixedPoints& points);
void write_json(Output& output, const FixedPoints& points);

/// The columns `value` and `count`.
void write_csv(Output& output, const Spectrum& spectrum);
void write_json(Output& output, const Spectrum& spectrum);

}  // namespace hopcube
