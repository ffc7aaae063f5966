"""The report, as files and as a browser shows it."""

import html
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"
NAME = "<img src=x>&"

# Sorts by basin, then replaces the page by what it holds.
PROBE = """<script>
const basins = () => [...document.querySelectorAll("#attractors tbody tr")]
  .map(row => row.cells[2].textContent);
const seen = [basins()];
for (const _ of "12") {
  document.querySelectorAll("#attractors button")[2].click();
  seen.push(basins());
}
document.body.textContent = JSON.stringify({
  basins: seen,
  title: document.querySelector("h1").textContent,
  strays: document.querySelectorAll("img").length,
  figures: [...document.querySelectorAll("svg")].map(svg => svg.getBoundingClientRect().width),
  overflow: document.documentElement.scrollWidth - innerWidth});
</script>"""


def report_of(hopcube, *arguments, folder="out"):
    hopcube("analyze", *arguments, "--out", folder)
    return {path.name: path.read_text() for path in (hopcube.folder / folder).iterdir()}


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(SVG + "text")]


@pytest.fixture
def braided(hopcube):
    """The first paper's matrix, with markup for names."""
    weights = (hopcube.examples / "braided_hermitian_4.csv").read_text()
    return hopcube.file(NAME + ".csv", f"{NAME},b,c,d\n{weights}")


def test_the_page_stands_alone_and_holds_its_figures(hopcube, braided):
    files = report_of(hopcube, braided)
    page = files["report.html"]
    assert not re.search(r"<(link|img|iframe)|href=|url\(|@import|<script [^>]*src", page)
    figures = [name for name in files if name.endswith(".svg")]
    assert {"basins.svg", "weights.svg", "basin_sizes.svg", "transients.svg"} < set(figures)
    assert all(words(files[name]) and files[name] in page for name in figures)
    assert NAME in words(files["weights.svg"])
    assert {f"basin {size}" for size in (107, 65, 40, 30, 14)} < set(words(files["basins.svg"]))
    assert len(list(ElementTree.fromstring(files["basins.svg"]).iter(SVG + "title"))) == 256

    for claim in hopcube.json("verify", braided)["claims"]:
        row = re.search(rf"<tr><td><b>{claim['id']}</b>.*?</tr>", page, re.DOTALL)[0]
        verdicts = [claim[form] for form in ("published", "corrected")]
        shown = re.findall(r'<b class="(\w+)"', row)
        assert shown == [verdict for verdict in verdicts if verdict != "not_applicable"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_in_a_browser_the_table_sorts_and_names_stay_text(hopcube, braided):
    page = report_of(hopcube, braided)["report.html"]
    probe = hopcube.file("probe.html", page.replace("</body>", PROBE + "</body>"))
    command = [
        "chromium",
        "--headless",
        "--no-sandbox",
        f"--user-data-dir={hopcube.folder}/profile",
    ]
    dom = subprocess.run(
        [*command, "--dump-dom", probe.as_uri()], capture_output=True, text=True, timeout=120
    ).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(\{.*\})", dom)[1]))
    listed = ["107", "65", "40", "30", "14"]
    assert seen["basins"] == [listed, listed[::-1], listed]
    assert (seen["title"], seen["strays"]) == (NAME + ".csv", 0)
    assert len(seen["figures"]) == 6
    assert min(seen["figures"]) > 300
    assert seen["overflow"] <= 0


@pytest.mark.parametrize("mode", ["parallel", "serial", "async"])
def test_a_sampled_report_is_small_and_the_same_on_any_threads(hopcube, mode):
    weights = hopcube.file("w.csv", hopcube("generate", "hermitian", "-n", 8))
    one, three = (
        report_of(hopcube, weights, "--mode", mode, "--threads", k, folder=str(k)) for k in (1, 3)
    )
    assert one == three
    assert len(one["report.html"]) < 1_500_000
    assert "Every state" not in one["basins.svg"]


def test_a_large_report_checks_the_claims_about_its_own_rule(hopcube):
    weights = hopcube.file("w.csv", hopcube("generate", "skew-hermitian", "-n", 11))
    page = report_of(hopcube, weights)["report.html"]
    row = re.search(r"<b>skew-hermitian-cycle</b>.*?</tr>", page, re.DOTALL)[0]
    assert row.count('class="holds"') == 2
    assert "Left to hopcube verify" in page


@pytest.mark.parametrize("options", [[], ["--top", 0], ["--mode", "async", "--no-basins"]])
@pytest.mark.parametrize("weights", [[[0]], [["1e900", 1], ["1e-900", 0]], [[1, 0], [0, 1]]])
def test_degenerate_networks_draw_finite_figures(hopcube, weights, options):
    files = report_of(hopcube, hopcube.file("w.csv", weights), *options)
    for name in (name for name in files if name.endswith(".svg")):
        for element in ElementTree.fromstring(files[name]).iter():
            assert not re.search(r"nan|inf", " ".join(element.attrib.values())), name
