"""hopcube show, and through it every format that the reader takes."""

import csv
import io
import os
import resource
import struct
import subprocess
import zipfile
import zlib
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

DATA = Path(__file__).resolve().parents[1] / "data"
SPELLINGS = DATA / "spellings"
M = np.array([[1, 2j], [-3, 4.5]])
CELLS = [["1+0i", "0+2i"], ["-3+0i", "4.5+0i"]]

# What the refusal must say, for the files that may be refused and are.
REFUSED = {
    "numpy_savetxt_view_float.txt": "join them as a+bi",
    "pandas_noindex.csv": "--labels header",
    "octave_disp.txt": "line 10",
    "typed_excel_unicode_text.txt": "UTF-8",
}


def index_of(folder):
    return list(csv.DictReader((folder / "index.csv").read_text().splitlines()))


@pytest.mark.parametrize("entry", index_of(SPELLINGS), ids=lambda entry: entry["file"])
def test_every_spelling_equals_its_reference(hopcube, entry):
    path = SPELLINGS / entry["file"]
    if entry["file"] in REFUSED:
        assert entry["refusal_allowed"] == "yes"
        assert REFUSED[entry["file"]] in hopcube.refusal("show", path)
        return
    rows = list(csv.reader((SPELLINGS / entry["equals"]).read_text().splitlines()))
    if entry["equals"] == "reference_T.csv":
        shown = hopcube.json("show", SPELLINGS / "reference.csv", "--threshold", path)
        assert [[cell] for cell in shown["threshold"]] == rows
    else:
        assert hopcube.json("show", path)["weights"] == rows


def test_matrix_market_pairs_agree(hopcube, public_data):
    folder = public_data / "matrix-market"
    entries = index_of(folder)
    read = {e["file"]: hopcube("show", folder / e["file"], "--as", "patterns") for e in entries}
    pairs = [(e["file"], e["same_matrix_as"]) for e in entries if e["same_matrix_as"]]
    assert len(pairs) > 10
    for one, other in pairs:
        assert read[one] == read[other], one
    assert "not 3 x 4" in hopcube.refusal("show", folder / "row_3by4.mtx")


def test_text_shows_names_threshold_and_structure(hopcube):
    hopcube.file("t.csv", "1/3\n-1\n")
    shown = hopcube("show", "-", "--threshold", "t.csv", input="on,off\n0,1+i\n1-i,0\n")
    assert shown.splitlines() == [
        "2 neurons, complex states",
        "Structure: hermitian, toeplitz",
        "Diagonal:  zero",
        "Threshold: in the last column",
        "",
        "Weights, from the column's neuron to the row's:",
        "       on   off  |    T",
        " on  0+0i  1+1i  |  1/3",
        "off  1-1i  0+0i  |   -1",
    ]


def test_names_come_from_a_file_of_their_own(hopcube):
    hopcube.file("names.txt", "Cdc20&14\r\nClb 5\n\n")
    options = ("show", "-", "--names", "names.txt")
    assert hopcube.json(*options, input="0 1\n1 0")["names"] == ["Cdc20&14", "Clb 5"]
    assert "for 1 neuron" in hopcube.refusal(*options, input="0")
    assert "different orders" in hopcube.refusal(*options, input="Clb 5,x\n0,1\n1,0")


def test_csv_reads_back_and_keeps_names_as_text(hopcube):
    source = hopcube.file("w.csv", '"a, ""b""",=c\n1/3+2/7i,1e-40\n-i,1e30\n')
    written = hopcube("show", source, "--csv")
    assert next(csv.reader(written.splitlines())) == ['a, "b"', "'=c"]
    again = hopcube.json("show", "-", input=written)
    assert again["weights"] == hopcube.json("show", source)["weights"]


def exact(value):
    return Fraction(*value.as_integer_ratio()) if value.dtype.kind == "f" else int(value)


@pytest.mark.parametrize("kind", list("?bhiqBHIQefdgFDG"))
def test_npy_is_read_exactly_in_each_order_and_endianness(hopcube, kind):
    dtype = np.dtype(kind)
    if dtype.kind in "fc":
        info = np.finfo(dtype)
        tiny = max(info.smallest_subnormal, info.dtype.type(5e-324))
        array = np.array([[-1, 0], [tiny * 3, 65504 * 3 / 4]], info.dtype) / info.dtype.type(3)
        array = (array + 1j * array.T if dtype.kind == "c" else array).astype(dtype)
    elif dtype.kind == "b":
        array = np.array([[True, True], [False, True]])
    else:
        array = np.array([[np.iinfo(dtype).min, 1], [np.iinfo(dtype).max, 0]], dtype)
    for order, endian in ("C<", "F<", "C>", "F>"):
        np.save(hopcube.folder / "a.npy", array.astype(dtype.newbyteorder(endian), order=order))
        cells = sum(hopcube.json("show", "a.npy")["weights"], [])
        for cell, value in zip(cells, array.flat, strict=True):
            cut = max(cell.rfind("+"), cell.rfind("-"))
            assert Fraction(cell[:cut]) == exact(value.real)
            assert Fraction(cell[cut:-1]) == exact(value.imag)


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def npy_claiming(shape):
    buffer = io.BytesIO()
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(buffer, header)
    return buffer.getvalue()


def npz(**arrays):
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def npz_claiming(size):
    """An archive whose directory says that its member unpacks to `size` bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("M.npy", npy(M))
        archive.filelist[0].file_size = size
    return buffer.getvalue()


def element(kind, body):
    return struct.pack("<II", kind, len(body)) + body + bytes(0 if kind == 15 else -len(body) % 8)


def mat(*elements):
    return b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + b"".join(elements)


def mat_variable(rows, columns, values):
    flags, sizes = struct.pack("<II", 6, 0), struct.pack("<ii", rows, columns)
    parts = (6, flags), (5, sizes), (1, b"M"), (9, np.array(values, "<f8").tobytes())
    return element(14, b"".join(element(*part) for part in parts))


def flip(data, position):
    damaged = bytearray(data)
    damaged[position] ^= 1
    return bytes(damaged)


PACKED = element(15, zlib.compress(mat_variable(2, 2, [1, 2, 3, 4]), 0))
MARKET = b"%%MatrixMarket matrix coordinate real general\n"
BAD_FILES = {
    "the array is truncated": npy(M)[:-1],
    "pickled": npy(np.array([[1, None]], object)),
    "dtype '<U1'": npy(np.array([["1"]])),
    "3 dimensions": npy(np.zeros((2, 2, 2))),
    "row 2, column 1 is NaN": npy(np.array([[1, 2], [np.nan, 3]])),
    "bytes follow the array": npy(M) + npy(M[0]),
    "is empty": npy(np.zeros((0, 0))),
    "1000000000 x 1000000000 matrix is past the limit": npy_claiming((10**9, 10**9)),
    "it has 128 of": npy_claiming((4000, 4000)),
    "archive is truncated": npz(M=M)[:-30],
    "CRC": flip(npz(M=M), npz(M=M).index(M.tobytes())),
    "it unpacks to more than the limit": npz_claiming(4 * 10**9),
    "'A' (2 x 2), 'B' (2 x 2); choose one with --array": npz(A=M, B=M),
    "array 'A': the weights must form a square": npz(A=np.zeros((2, 3)), n=2),
    "length 3, but there are 2 neurons": npz(M=M, T=[1, 2, 3]),
    "MAT file is truncated": mat(mat_variable(2, 2, [1, 2, 3, 4]))[:-8],
    "does not unpack": flip(mat(PACKED), -8),
    "unpacks to more": mat(
        element(15, zlib.compress(struct.pack("<II", 14, 2**31) + bytes(10**5)))
    ),
    "a 1000000000 x 4 variable has 8 bytes": mat(mat_variable(10**9, 4, [1])),
    "MAT file is damaged": mat(mat_variable(2, 2, [1, 2, 3])),
    "line 2: a 1000000000 x 1000000000": MARKET + b"1000000000 1000000000 1\n1 1 1\n",
    "ends after 1 of 16000000": MARKET + b"4000 4000 16000000\n1 1 1\n",
    "row 1, column 2 (line 1): '1e999999999' is past": b"1,1e999999999\n2,3\n",
    "common denominator": "".join(f"1/{10**40 + k}\n" for k in range(1000)).encode(),
    "so far apart": (b"1e-1000," + b"1e1000," * 599 + b"\n") * 600,
}


def capped(hopcube):
    """Options that hold a run to 600 MB and 10 s. ASan reserves far more address space."""

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        if not hopcube.sanitized:
            resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))

    return {"preexec_fn": cap}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause_under_a_cap(hopcube, cause):
    (hopcube.folder / "bad").write_bytes(BAD_FILES[cause])
    assert cause in hopcube.refusal("show", "bad", **capped(hopcube))


def test_a_file_past_the_size_limit_is_not_read(hopcube):
    os.truncate(hopcube.file("huge.csv", ""), 4 << 30)
    assert "limit of 512 MiB" in hopcube.refusal("show", "huge.csv", **capped(hopcube))


@pytest.mark.parametrize(
    "name", ["numpy_savez.npz", "scipy_savemat.mat", "octave_save_text_MT.txt"]
)
def test_a_stored_threshold_is_used_and_announced(hopcube, name):
    expected = (SPELLINGS / "reference_T.csv").read_text().split()
    assert hopcube.json("show", SPELLINGS / name)["threshold"] == expected
    assert "with the threshold 'T'" in hopcube.run("show", SPELLINGS / name).stderr
    for options in (["--threshold-array", "none"], ["--threshold", hopcube.file("t", "0 0 0 0")]):
        done = hopcube.run("show", SPELLINGS / name, *options)
        assert "Threshold: zero" in done.stdout and "not used: 'T'" in done.stderr


def test_an_unnamed_vector_is_pointed_out_and_can_be_chosen(hopcube):
    path = SPELLINGS / "numpy_savez_positional.npz"
    done = hopcube.run("show", path)
    assert "Threshold: zero" in done.stdout and "--threshold-array arr_1" in done.stderr
    for options in (["--threshold-array", "arr_1"], ["--threshold", path]):
        assert hopcube.json("show", path, *options)["threshold"][1] == "-1.25+0i"


def test_an_array_is_chosen_by_name_or_as_the_obvious_one(hopcube):
    np.savez(hopcube.folder / "two.npz", A=M.T, B=M)
    np.savez(hopcube.folder / "one.npz", seed=1, note="text", J=M, history=np.zeros((3, 2)))
    assert hopcube.json("show", "two.npz", "--array", "B")["weights"] == CELLS
    assert hopcube.json("show", "one.npz")["weights"] == CELLS
    assert "no array 'C', only 'A'" in hopcube.refusal("show", "two.npz", "--array", "C")


@pytest.mark.parametrize("name", ["v4.mat", "v73.mat", "sparse.mat", "struct.mat"])
def test_mat_files_of_each_kind(hopcube, name):
    path = DATA / "mat" / name
    shown = hopcube.json("show", path)
    assert (shown["weights"], shown["threshold"]) == (CELLS, ["1+0i", "-2+0i"])
    for lost in (4, 30):
        (hopcube.folder / "cut.mat").write_bytes(path.read_bytes()[:-lost])
        assert "truncated" in hopcube.refusal("show", "cut.mat")


def test_binary_files_come_through_standard_input(hopcube):
    for name in ("numpy_c128_F.npy", "numpy_savez_compressed.npz"):
        with open(SPELLINGS / name, "rb") as file:
            assert "0.625+10.125i" in hopcube("show", "-", stdin=file)


def test_a_full_disk_and_a_closed_pipe_fail(hopcube):
    reader, writer = os.pipe()
    os.close(reader)
    for sink in (os.open("/dev/full", os.O_WRONLY), writer):
        command = [hopcube.path, "show", SPELLINGS / "reference.csv"]
        done = subprocess.run(command, stdout=sink, stderr=subprocess.PIPE, text=True)
        os.close(sink)
        assert done.returncode == 2 and "cannot write standard output" in done.stderr
