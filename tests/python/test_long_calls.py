"""Jobs that would run for minutes: each is stopped once it has shown what is tested."""

import os
import signal
import threading
import time

import hopcube
import pytest

LONG = {
    "analyze": lambda **k: hopcube.analyze(hopcube.generate("hermitian", n=18), memory="256M", **k),
    "async": lambda **k: hopcube.analyze(hopcube.generate("arbitrary", n=13), mode="async", **k),
    "trace": lambda **k: hopcube.trace(
        hopcube.generate("arbitrary", n=200), max_steps=10**12, summary=True, **k
    ),
    "verify": lambda **k: hopcube.verify(family="hermitian", count=10**9, **k),
    "minimize": lambda **k: hopcube.minimize(hopcube.generate("hermitian", n=100), **k),
    "experiment": lambda **k: hopcube.experiment("arbitrary", count=10**9, **k),
}


@pytest.fixture(autouse=True)
def default_interrupt():
    """A shell starts background jobs with Ctrl-C ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


def interrupt_after(seconds, job):
    """The timer is a Python thread, so it fires only if the job has released the GIL."""
    timer = threading.Timer(seconds, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        job()
    timer.join()


@pytest.mark.parametrize("name", LONG)
def test_ctrl_c_stops_a_job(name):
    start = time.process_time()
    interrupt_after(0.2, lambda: LONG[name](threads=4, progress=False))
    assert time.process_time() - start < 5
    assert hopcube.analyze([[1]]).attractor_count == 4


def test_a_callback_hears_progress_and_may_cancel():
    heard = []

    def listen(phase, done):
        heard.append(done)
        if len(heard) == 2:
            raise TimeoutError(phase)

    with pytest.raises(TimeoutError):
        LONG["experiment"](progress=listen)
    assert 0 <= heard[0] <= heard[1] < 1


def test_the_progress_line_is_shown_and_erased(capsys):
    interrupt_after(2, lambda: LONG["experiment"](progress=True, threads=1))
    shown = capsys.readouterr().err
    assert "%, " in shown and shown.endswith(" \r")
