"""Shards, checkpoints and MPI ranks give the bytes of one process, or a refusal by name."""

import io
import os
import shutil
import signal
import subprocess
import time
import zlib
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "shards_v1"

JOBS = {
    "parallel": "analyze w.csv",
    "ties": "analyze ties.csv --anti",
    "serial": "analyze w.csv --mode serial --order 3,1+2,4,5,6,7,9,8",
    "search": "verify --family hermitian -n 1..4 --count 300 --seed 2",
    "experiment": "experiment arbitrary -n 3..12 --count 200 --seed 2",
    "exhaustive": "experiment hermitian -n 2..4 --count 20 --exhaustive",
}


@pytest.fixture(autouse=True)
def networks(hopcube):
    hopcube("generate", "hermitian", "-n", 9, "-o", "w.csv")
    hopcube("generate", "arbitrary", "-n", 8, "--integers=-1..1", "-o", "ties.csv")


def outcome(done):
    assert done.returncode in (0, 1), done.stderr
    assert done.stdout
    return done.returncode, done.stdout


def shards(hopcube, job, count, folder="shards"):
    for number in range(count):
        assert hopcube(*job.split(), "--shard", f"{number}/{count}", "--out", folder) == ""
    return sorted((hopcube.folder / folder).iterdir())


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_merged_shards_equal_one_run(hopcube, job):
    files = shards(hopcube, job, 3)
    whole = outcome(hopcube.run(*job.split(), "--json"))
    assert outcome(hopcube.run("merge", *reversed(files), "--json")) == whole


def test_more_shards_than_pieces(hopcube):
    shutil.copy(hopcube.examples / "braided_hermitian_4.csv", hopcube.folder / "small.csv")
    files = shards(hopcube, "analyze small.csv", 5)
    assert hopcube("merge", *files) == hopcube("analyze", "small.csv")
    assert "missing shard: 2/5" in hopcube.refusal("merge", files[0], *files[2:])


def test_a_bad_set_is_refused_by_name(hopcube):
    one, two, three = shards(hopcube, JOBS["parallel"], 3)
    assert "missing shard: 2/3" in hopcube.refusal("merge", one, three)
    copy = shutil.copy(two, hopcube.folder / "copy.shard")
    assert "copy.shard repeats" in hopcube.refusal("merge", one, two, three, copy)
    assert f"{two.name} repeats" in hopcube.refusal("merge", one, two, two, three)
    foreign = shards(hopcube, "analyze w.csv --ties minus", 3, "other")[1]
    assert f"{foreign.name} belongs to another job" in hopcube.refusal("merge", one, foreign, three)
    assert "w.csv: this is not a hopcube shard" in hopcube.refusal("merge", one, "w.csv", three)
    assert "absent: cannot read" in hopcube.refusal("merge", one, "absent", three)

    data = two.read_bytes()
    flipped = data[:-99] + bytes([data[-99] ^ 1]) + data[-98:]
    for damaged in (b"", data[:5], data[:20], data[:-1], data[: len(data) // 2], flipped):
        two.write_bytes(damaged)
        message = hopcube.refusal("merge", one, two, three)
        assert f"{two.name}: the file is truncated or damaged" in message

    newer = data[:14] + b"\x02" + data[15:-8]
    two.write_bytes(newer + b"%08x" % zlib.crc32(newer))
    assert "format version 2" in hopcube.refusal("merge", one, two, three)

    fingerprint = two.name.split("-")[1].encode()
    pieces = data.index(fingerprint) + len(fingerprint)
    recut = data[:pieces] + bytes([data[pieces] + 1]) + data[pieces + 1 : -8]
    two.write_bytes(recut + b"%08x" % zlib.crc32(recut))
    assert f"{two.name} cuts its job into 17 pieces" in hopcube.refusal("merge", one, two, three)


@pytest.mark.parametrize("text", ["3/2", "1/0", "1", "-1/2", "a/b", "1/2/3", "1/9999999"])
def test_a_bad_shard_number_is_refused(hopcube, text):
    assert "is not a shard" in hopcube.refusal("analyze", "w.csv", f"--shard={text}")


def test_a_checkpoint_is_never_another_file_or_job(hopcube):
    before = (hopcube.folder / "ties.csv").read_bytes()
    assert "not a hopcube shard" in hopcube.refusal("analyze", "w.csv", "--checkpoint", "ties.csv")
    assert (hopcube.folder / "ties.csv").read_bytes() == before
    assert hopcube("analyze", "w.csv", "--checkpoint", "saved") == hopcube("analyze", "w.csv")
    assert "another job" in hopcube.refusal("analyze", "ties.csv", "--checkpoint", "saved")
    other_part = ["--checkpoint", "saved", "--shard", "1/2"]
    assert "another part" in hopcube.refusal("analyze", "w.csv", *other_part)


def progress_of(checkpoint):
    """The point reached and the end, read as docs/scaling.md describes the format."""
    if not checkpoint.exists():
        return 0, None
    file = io.BytesIO(checkpoint.read_bytes().removeprefix(b"hopcube shard\n"))

    def number():
        (byte,) = file.read(1)
        return byte if byte < 128 else byte - 128 + 128 * number()

    assert number() == 1
    for _text in ("kind", "definition", "fingerprint"):
        file.read(number())
    _pieces, _count, _shard, end, reached = (number() for _ in range(5))
    return reached, end


@pytest.mark.parametrize("mode", ["parallel", "serial"])
def test_a_killed_run_resumes_to_the_same_bytes(hopcube, mode):
    hopcube("generate", "hermitian", "-n", 11 if hopcube.sanitized else 13, "-o", "big.csv")
    job = ["analyze", "big.csv", "--mode", mode, "--json", "--top", "50"]
    saved = hopcube.folder / "saved"
    command = [hopcube.path, *job, "--checkpoint", saved, "--checkpoint-every", "0.0001"]

    def killed_part_way():
        before, _ = progress_of(saved)
        with subprocess.Popen(command, cwd=hopcube.folder, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and progress_of(saved)[0] == before:
                time.sleep(0.0005)
            process.kill()
        reached, end = progress_of(saved)
        if reached == end:  # on a busy machine the job can outrun the signal
            saved.unlink()
        return process.returncode == -signal.SIGKILL and before < reached < end

    assert any(killed_part_way() and killed_part_way() for _ in range(10))
    assert "saved is unfinished" in hopcube.refusal("merge", "saved")
    assert hopcube(*job, "--checkpoint", saved) == hopcube(*job)


SAMPLE_JOBS = {
    "census": "analyze weights.csv",
    "by_image/census": "analyze by_image/weights.csv",
    "search": "verify --family skew-hermitian -n 1..3 --count 100",
    "experiment": "experiment arbitrary -n 3..8 --count 100",
}


@pytest.mark.parametrize("kind", SAMPLE_JOBS)
def test_files_of_format_version_1_still_open(hopcube, kind):
    """The samples were written by the commands in their folder's README, and stay as they are."""
    shutil.copytree(SAMPLES, hopcube.folder, dirs_exist_ok=True)
    job = SAMPLE_JOBS[kind].split()
    whole = outcome(hopcube.run(*job, "--json"))
    first, second = sorted(SAMPLES.glob(f"{kind}-*.shard"))
    assert outcome(hopcube.run("merge", first, second, "--json")) == whole
    # A shard made today fits a stored one only while the pieces keep their meaning.
    hopcube(*job, "--shard", "2/2", "--checkpoint", "fresh")
    assert outcome(hopcube.run("merge", first, "fresh", "--json")) == whole


def mpirun(hopcube, *args):
    if not shutil.which("mpirun") or b"MPI_Init" not in Path(hopcube.path).read_bytes():
        pytest.skip("built without MPI")
    # Open MPI does not free all that it allocates.
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
    command = ["mpirun", "--allow-run-as-root", "--oversubscribe", *map(str, args)]
    return subprocess.run(
        command, cwd=hopcube.folder, env=environment, capture_output=True, text=True, timeout=120
    )


@pytest.mark.parametrize("name", ["parallel", "search", "experiment"])
def test_ranks_equal_one_process(hopcube, name):
    job = [*JOBS[name].split(), "--json"]
    assert outcome(mpirun(hopcube, "-n", 3, hopcube.path, *job)) == outcome(hopcube.run(*job))


def test_ranks_keep_files_that_merge(hopcube):
    done = mpirun(hopcube, "-n", 2, hopcube.path, "analyze", "w.csv", "--checkpoint", "saved")
    assert done.stdout == hopcube("analyze", "w.csv")
    assert hopcube("merge", "saved.rank1", "saved.rank0") == done.stdout
    assert "missing after saved.rank0" in hopcube.refusal("merge", "saved.rank0")


@pytest.mark.parametrize(
    ("file", "cause"), [("absent.csv", "absent.csv"), ("ties.csv", "different")]
)
def test_a_rank_that_fails_ends_the_job(hopcube, file, cause):
    good = ["-n", 1, hopcube.path, "analyze", "w.csv"]
    done = mpirun(hopcube, *good, ":", "-n", 1, hopcube.path, "analyze", file)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
