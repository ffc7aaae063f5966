// What the report's own figures share.
#pragma once

#include <string_view>

#include "hopcube/io/output.hpp"
#include "hopcube/io/write.hpp"

namespace hopcube::report {

/// Opens an <svg> element on white, with centred text, named `title` for screen readers.
inline void open_svg(Output& out, double width, double height, std::string_view title) {
  out.print(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 "
      "0 "
      "{0:.0f} {1:.0f}\" role=\"img\" aria-label=\"{2}\" font-family=\"sans-serif\" "
      "font-size=\"11\" fill=\"#222\" text-anchor=\"middle\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
      width, height, xml_text(title));
}

/// `attributes` starts with a space.
inline void write_label(Output& out, double x, double y, std::string_view words,
                        std::string_view attributes = "") {
  out.print("<text x=\"{:.1f}\" y=\"{:.1f}\"{}>{}</text>\n", x, y, attributes, xml_text(words));
}

}  // namespace hopcube::report
