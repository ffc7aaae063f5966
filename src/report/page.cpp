#include "report/page.hpp"

#include <algorithm>

#include "hopcube/graph/palette.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/io/write.hpp"

#include "report/page_assets.hpp"

namespace hopcube::report {
namespace {

void write_note(Output& out, std::string_view note) {
  if (!note.empty()) out.print("<p class=\"quiet\">{}</p>\n", xml_text(note));
}

void write_row(Output& out, std::size_t number, const AttractorRow& row) {
  out.print(R"(<tr><td data-key="{0}">{0}<i class="key" style="background:{1}"></i></td>)", number,
            attractor_colour(number));
  for (const Cell& cell : row.cells) {
    out.print(R"(<td data-key="{:.17g}">{}</td>)", std::clamp(cell.key, -1e308, 1e308),
              xml_text(cell.text));
  }
  if (row.states.size() == 1)
    return out.print("<td><div>{}</div></td></tr>\n", xml_text(row.states[0]));
  out.print("<td><details><summary>{}</summary>", xml_text(row.states[0]));
  for (const std::string& state : std::span(row.states).subspan(1)) {
    out.print("<div>{}</div>", xml_text(state));
  }
  out.write("</details></td></tr>\n");
}

void write_table(Output& out, const Page& page) {
  out.write(R"(<div class="scroll"><table id="attractors"><thead><tr>)"
            R"(<th aria-sort="ascending"><button>#</button></th>)");
  for (const std::string& column : page.columns) {
    out.print("<th><button>{}</button></th>", xml_text(column));
  }
  out.write("<th>States</th></tr></thead>\n<tbody>\n");
  for (std::size_t k = 0; k < page.rows.size(); ++k) write_row(out, k + 1, page.rows[k]);
  out.write("</tbody></table></div>\n");
  write_note(out, page.table_note);
}

void write_finding(Output& out, const Finding& finding) {
  if (finding.verdict() == Verdict::not_applicable) {
    return out.print("<td class=\"quiet\">Does not apply: {}</td>", xml_text(finding.reason));
  }
  out.print("<td><b class=\"{0}\">{0}</b> {1}", to_name(finding.verdict()),
            xml_text(finding.statement));
  if (finding.counterexample) write_note(out, "Counterexample: " + finding.counterexample->what);
  out.write("</td>");
}

void write_claims(Output& out, std::span<const ClaimResult> claims) {
  out.write(
      R"(<table class="claims"><tr><th width="24%">Claim</th><th width="38%">As published</th>)"
      "<th>Corrected</th></tr>\n");
  for (const ClaimResult& claim : claims) {
    out.print("<tr><td><b>{}</b>", xml_text(claim.id));
    write_note(out, claim.source);
    out.write("</td>");
    write_finding(out, claim.published);
    write_finding(out, claim.corrected);
    out.write("</tr>\n");
  }
  out.write("</table>\n");
}

void write_verdicts(Output& out, const Verification& verification) {
  std::vector<ClaimResult> tested;
  std::vector<ClaimResult> others;
  for (const ClaimResult& claim : verification.claims) {
    (claim.published.applicable + claim.corrected.applicable > 0 ? tested : others)
        .push_back(claim);
  }
  if (!tested.empty()) write_claims(out, tested);
  for (const std::string& note : verification.notes) write_note(out, note);
  if (others.empty()) return;
  out.print("<details><summary>Not applicable here: {}</summary>\n",
            counted(others.size(), "claim"));
  write_claims(out, others);
  out.write("</details>\n");
}

}  // namespace

void write_html(Output& out, const Page& page) {
  out.print(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0} · hopcube</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
)",
            xml_text(page.title), page_style);
  for (const std::string& line : page.lead) write_note(out, line);
  out.write("<div class=\"facts\">\n");
  for (const Fact& fact : page.facts) {
    out.print("<div><b>{}</b>{}</div>\n", xml_text(fact.value), xml_text(fact.meaning));
  }
  out.print("</div>\n<h2>Basins of attraction</h2>\n{}<h2>Attractors</h2>\n", page.figures[0].svg);
  write_table(out, page);
  out.write("<h2>Distributions</h2>\n<div class=\"charts\">\n");
  for (const Figure& chart : std::span(page.figures).subspan(2)) out.write(chart.svg);
  out.print("</div>\n<h2>Weights</h2>\n{}<h2>Theorems</h2>\n", page.figures[1].svg);
  write_verdicts(out, page.verification);
  out.print("<script>{}</script>\n</body>\n</html>\n", page_script);
}

}  // namespace hopcube::report
