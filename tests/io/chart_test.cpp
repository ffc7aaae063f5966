#include "hopcube/io/chart.hpp"

#include "support/catch.hpp"

using namespace hopcube;

TEST_CASE("a chart's bars are to scale and its text stays text") {
  const std::string svg = to_svg({.title = "<b>&", .bars = {{"a<", 1}, {"b", 0.25}}});
  CHECK(svg.find("<b>") == std::string::npos);
  CHECK(svg.find("<title>a&lt;: 1</title>") != std::string::npos);
  CHECK(svg.find("height=\"222.00\"") != std::string::npos);
  CHECK(svg.find("height=\"55.50\"") != std::string::npos);
}

TEST_CASE("a chart with nothing to show has finite coordinates") {
  for (const bool logarithmic : {false, true}) {
    const std::string svg = to_svg({.bars = {{"none", 0}}, .logarithmic = logarithmic});
    CHECK(svg.find("height=\"0.00\"") != std::string::npos);
    CHECK(svg.find("nan") == std::string::npos);
  }
}
