// The page's style sheet and script.
#pragma once

#include <string_view>

namespace hopcube::report {

constexpr std::string_view page_style = R"css(
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1f24; background: #fff;
       max-width: 960px; margin: 0 auto; padding: 24px 20px 60px; }
h1 { font-size: 26px; margin: 0 0 4px; overflow-wrap: anywhere; }
h2 { font-size: 18px; margin: 34px 0 10px; padding-bottom: 4px; border-bottom: 1px solid #d8dce1; }
p { margin: 4px 0; }
svg { display: block; max-width: 100%; height: auto; margin: 0 auto; }
.quiet, summary { color: #59616b; }
:is(.scroll, table) ~ :is(p, details) { font-size: 13px; margin-top: 8px; }
.facts { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 16px; }
.facts div { flex: 1 1 auto; background: #f3f5f7; border-radius: 6px; padding: 9px 14px;
             font-size: 13px; color: #59616b; }
.facts b { display: block; font-size: 20px; color: #1b1f24; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); }
.scroll { max-height: 470px; overflow: auto; }
table { border-collapse: collapse; width: 100%; font-size: 13px; }
th, td { padding: 4px 9px; text-align: left; vertical-align: top; border-bottom: 1px solid #eceef1; }
th { background: #f3f5f7; position: sticky; top: 0; z-index: 1; }
#attractors :is(th, td):not(:last-child) { text-align: right; font-variant-numeric: tabular-nums; }
#attractors td { white-space: nowrap; }
#attractors td:last-child { font: 12px/19px ui-monospace, monospace; white-space: normal; }
#attractors summary { color: inherit; padding-left: 1.06em; text-indent: -1.06em; }
#attractors td:last-child div { padding-left: 1.06em; }
th button { all: unset; cursor: pointer; }
th button:focus-visible { outline: 2px solid #1f6fc5; }
th[aria-sort=ascending] button::after { content: "\a0▲"; }
th[aria-sort=descending] button::after { content: "\a0▼"; }
summary { cursor: pointer; }
i.key { display: inline-block; width: 10px; height: 10px; border-radius: 5px; margin-left: 6px; }
.holds { color: #127a57; }
.fails { color: #c22626; }
@media print { .scroll { max-height: none; } }
)css";

constexpr std::string_view page_script = R"js(
const table = document.getElementById("attractors");
const heads = [...table.tHead.rows[0].cells];
heads.forEach((head, column) => head.querySelector("button") && head.addEventListener("click", () => {
  const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  heads.forEach(other => other.removeAttribute("aria-sort"));
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const key = (row, at) => Number(row.cells[at].dataset.key);
  const rows = [...table.tBodies[0].rows];
  rows.sort((a, b) => sign * (key(a, column) - key(b, column)) || key(a, 0) - key(b, 0));
  table.tBodies[0].append(...rows);
}));
)js";

}  // namespace hopcube::report
