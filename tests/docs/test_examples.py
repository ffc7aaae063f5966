"""Runs the examples of README.md and docs/*.md against an installed copy of hopcube.

A page's fenced blocks run in order, in one scratch folder that holds examples/.

console  Each line after "$ " is a command; it must succeed (verify may exit with 1). Any
         lines below it are its standard output, where "..." stands for any text.
python   A script, or a doctest if it has ">>>". A page's blocks share their names.
cpp      A whole program, built by the cmake block of docs/cpp.md. A text block that comes
         next is its output.

Blocks with any other tag are not run.
"""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = os.environ.get("HOPCUBE_BUILD", ROOT / "build/release")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks_of(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)


def run(*command, statuses=(0,)):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode in statuses, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def check_output(expected, printed):
    assert doctest.OutputChecker().check_output(expected, printed, FLAGS), printed


def run_console(block):
    before, *commands = re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)
    assert not before, "a console block starts with '$ '"
    for command, _, expected in (text.partition("\n") for text in commands):
        statuses = (0, 1) if "hopcube verify" in command else (0,)
        printed = run("bash", "-o", "pipefail", "-c", command, statuses=statuses)
        if expected.strip():
            check_output(expected, printed)


def run_python(block, names):
    if ">>>" not in block:
        exec(block, names)
        return
    test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


def run_cpp(block, prefix):
    Path("CMakeLists.txt").write_text(dict(blocks_of(ROOT / "docs/cpp.md"))["cmake"])
    Path("main.cpp").write_text(block)
    run("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "build")
    return run("build/example")


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installed copy, moved afterwards to show that it depends on no path."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(autouse=True)
def as_a_user(prefix, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(prefix / "bin"), prepend=os.pathsep)


@pytest.mark.parametrize(
    "page", [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_page(page, prefix):
    blocks = blocks_of(page)
    if not {"console", "python", "cpp"} & dict(blocks).keys():
        pytest.skip("no examples to run")
    names = {}
    for (tag, block), (next_tag, next_block) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        if tag == "console":
            run_console(block)
        elif tag == "python":
            run_python(block, names)
        elif tag == "cpp":
            check_output(next_block if next_tag == "text" else "...", run_cpp(block, prefix))


def test_each_subcommand_has_an_example_in_its_help():
    listing = run("hopcube", "--help").partition("Subcommands:")[2]
    names = re.findall(r"^  ([a-z-]+)  ", listing, re.MULTILINE)
    assert {"analyze", "dummy-node"} <= set(names)
    for name in names:
        assert f"hopcube {name} " in run("hopcube", name, "--help").partition("Example:")[2]


def test_the_program_and_the_package_have_one_version():
    import hopcube

    assert run("hopcube", "--version") == f"hopcube {hopcube.__version__}\n"
    assert doctest.testmod(hopcube) == (0, 2)
