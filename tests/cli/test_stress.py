"""Odd options, tight limits, Ctrl-C and unwritable outputs give the answer or a clear refusal."""

import re
import signal
import subprocess
import time

import pytest

JOBS = {
    "analyze": "analyze w.csv",
    "async": "analyze w.csv --mode async",
    "graph": "graph w.csv",
    "trace": "trace w.csv",
    "verify": "verify w.csv",
    "search": "verify --family hermitian -n 2 --count 5",
    "minimize": "minimize w.csv",
    "generate": "generate hermitian -n 2",
    "store": "store p.csv",
    "experiment": "experiment hermitian -n 3 --count 5",
}
EXTREMES = ["0", "-1", "18446744073709551615", "1" + "0" * 30]
FILE_VALUES = {"FILE", "DIR", "NAME"}


@pytest.fixture(autouse=True)
def inputs(hopcube):
    hopcube("generate", "hermitian", "-n", 3, "-o", "w.csv")
    hopcube.file("p.csv", "1+i,1-i,-1+i\n")


def without(words, option):
    """The command with no value yet for this option."""
    alias = {"--neurons": "-n"}.get(option, option)
    at = words.index(alias) if alias in words else len(words)
    return words[:at] + words[at + 2 :]


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_every_option_at_zero_negative_and_huge(hopcube, job):
    words = job.split()
    options = re.findall(r"^  (?:-\w,)?(--[\w-]+) ([A-Z]\S*)", hopcube(words[0], "--help"), re.M)
    assert options
    for option, value_name in options:
        if value_name in FILE_VALUES:
            continue
        for value in EXTREMES[2:3] if hopcube.sanitized else EXTREMES:
            done = hopcube.run(*without(words, option), f"{option}={value}")
            assert done.returncode in (0, 1, 2), (option, value, done.stderr)
            if done.returncode == 2:
                assert done.stdout == ""
                assert re.match(r"hopcube: [^\n]{15,}\n$", done.stderr), (option, value)
                assert not re.search("std::|vector|out of memory", done.stderr), (option, value)


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_a_full_disk_is_refused(hopcube, job):
    with open("/dev/full", "w") as full:
        command = [hopcube.path, *job.split()]
        done = subprocess.run(command, cwd=hopcube.folder, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, b"No space left" in done.stderr) == (2, True)


@pytest.mark.parametrize("name", [n for n in JOBS if n not in ("trace", "minimize")])
def test_an_unwritable_output_is_refused(hopcube, name):
    claim = ["--lengths", "3"] if name in ("verify", "search") else []
    assert "w.csv/out" in hopcube.refusal(*JOBS[name].split(), *claim, "-o", "w.csv/out")


@pytest.mark.parametrize(
    "job",
    [
        "analyze big.csv --json",
        "analyze big.csv --json --mode serial",
        "analyze mid.csv --json --mode async",
        "graph mid.csv --depth 1",
        "verify mid.csv --json",
        "minimize big.csv --local --json",
        "experiment arbitrary -n 2..9 --count 200 --json",
    ],
)
def test_threads_and_memory_change_no_byte(hopcube, job):
    hopcube("generate", "hermitian", "-n", 10, "--integers=-2..2", "-o", "big.csv")
    hopcube("generate", "hermitian", "-n", 8, "--digits", 1, "-o", "mid.csv")
    limits = ["--threads 1", "--threads 33", "--memory 24M"]
    runs = [hopcube.run(*job.split(), *limit.split()) for limit in limits]
    assert runs[0].returncode in (0, 1), runs[0].stderr
    assert len({(done.returncode, done.stdout) for done in runs}) == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_leaves_no_file(hopcube, stop):
    hopcube("generate", "hermitian", "-n", 12, "-o", "big.csv")
    before = sorted(hopcube.folder.iterdir())
    command = [hopcube.path, "graph", "big.csv", "-o", "graph.csv"]

    def listen():
        signal.signal(stop, signal.SIG_DFL)

    with subprocess.Popen(command, cwd=hopcube.folder, preexec_fn=listen) as process:
        while process.poll() is None and not list(hopcube.folder.glob("*.part")):
            time.sleep(0.001)
        process.send_signal(stop)
    assert process.returncode == -stop
    assert sorted(hopcube.folder.iterdir()) == before


def test_a_mistyped_word_is_named(hopcube):
    assert "'analyse' is not a subcommand" in hopcube.refusal("analyse", "w.csv")
    assert "analyze does not take '--thread'" in hopcube.refusal("analyze", "w.csv", "--thread", 2)
    assert "analyze does not take 'p.csv'" in hopcube.refusal("analyze", "w.csv", "p.csv")
