"""Progress and interrupts, in a log, in a terminal and in a live kernel."""

import io
import os
import re
import sys

import pytest
from helpers import ROOT
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager

from hilo.progress import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "show", "delay", "shown"),
    [
        (Terminal, None, 0, True),
        (Terminal, None, 60, False),
        (Terminal, False, 0, False),
        (io.StringIO, None, 0, False),
        (io.StringIO, True, 60, True),
    ],
)
def test_a_bar_appears_on_long_work_in_a_terminal_or_when_asked_for(
    monkeypatch, stream, show, delay, shown
):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setattr("hilo.progress.DELAY", delay)
    with progress_bar(5_000, "rule sets", show, done=1_000) as advance:
        advance(1)
    written = sys.stderr.getvalue()
    assert "1,000 of 5,000 rule sets" in written if shown else not written


def test_an_interrupt_says_what_was_kept_and_spoils_no_later_bar(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    with (
        pytest.raises(KeyboardInterrupt, match=r"Stopped after 2 of 9 seats\. All kept\.") as held,
        progress_bar(9, "seats", True, if_interrupted="All kept.") as advance,
    ):
        advance(2)
        raise KeyboardInterrupt
    with progress_bar(9, "seats", True) as advance:
        advance(9)
    assert held.traceback  # still alive, as in a notebook
    assert "\n" not in sys.stderr.getvalue()


@pytest.mark.parametrize("draws", [1, 2, 3])
def test_a_notebooks_bar_vanishes_whichever_draw_is_interrupted(monkeypatch, capsys, draws):
    shown = []

    def display(data, **_):
        shown.append(data)
        if len(shown) == draws:
            raise KeyboardInterrupt

    monkeypatch.setattr("IPython.core.display_functions.display", display)
    monkeypatch.setattr("hilo.progress._in_notebook", lambda: True)
    monkeypatch.setattr("hilo.progress._REDRAW_INTERVAL", 0)
    with (
        pytest.raises(KeyboardInterrupt),
        progress_bar(9, "seats", True, 4, "All kept.") as advance,
    ):
        advance(1)
        advance(1)
    assert shown[draws:] == [{}]
    assert capsys.readouterr().out == f"Stopped after {3 + draws} of 9 seats. All kept.\n"


@pytest.fixture(scope="module")
def run_cell(tmp_path_factory):
    """Runs code in a live kernel, and gives its outputs. It can interrupt once a bar has moved."""
    home = tmp_path_factory.mktemp("kernel")
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel(
        cwd=home, env=os.environ | {"PYTHONPATH": str(ROOT), "IPYTHONDIR": str(home)}
    )
    client = manager.client()
    client.start_channels()

    def run(code, interrupt=False):
        outputs, interrupts = [], [manager.interrupt_kernel] * interrupt

        def note(message):
            kind, content = message["msg_type"], message["content"]
            if kind not in ("status", "execute_input"):
                outputs.append({"kind": kind, **content})
            if interrupts and content.get("data", {}).get("text/plain", "0")[0] != "0":
                interrupts.pop()()

        client.execute_interactive(code, output_hook=note, timeout=120, stop_on_error=False)
        return outputs

    try:
        client.wait_for_ready(timeout=120)
        run("import hilo; BEAT = hilo.BEAT_THE_DECK")
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def printed(outputs, stream):
    return "".join(output["text"] for output in outputs if output.get("name") == stream)


def assert_one_bar_that_vanishes(outputs):
    bar = [output for output in outputs if "display_data" in output["kind"]]
    assert [output["kind"] for output in bar].count("display_data") == 1
    assert "<progress" in bar[0]["data"]["text/html"]
    assert bar[-1]["data"] == {}
    assert printed(outputs, "stderr") == ""


@pytest.mark.slow
def test_short_work_shows_nothing_in_a_notebook(run_cell):
    run_cell("hilo.progress.DELAY = 60")
    assert run_cell("run = hilo.simulate(BEAT, ['casual'], games=9)") == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "work",
    [
        "simulate(BEAT, ['casual'], games={size} * 40_000",
        "simulate(BEAT, ['casual'], games={size} * 40_000, workers=2",
        "brutality(BEAT.vary(piles=range(1, {size}), decks=[2])",
    ],
    ids=["simulate", "workers", "brutality"],
)
def test_interrupt_then_rerun_in_a_live_kernel(run_cell, tmp_path, work):
    def cell(size):
        call = f"hilo.{work.format(size=size)}, seed=1, cache={str(tmp_path)!r})"
        return f"hilo.progress.DELAY = 0; result = {call}"

    stopped = run_cell(cell(100), interrupt=True)
    assert [output["ename"] for output in stopped if "ename" in output] == ["KeyboardInterrupt"]
    assert len("".join(line for out in stopped for line in out.get("traceback", ()))) < 80
    assert re.search(r"Stopped after [1-9].* kept", printed(stopped, "stdout"))
    assert_one_bar_that_vanishes(stopped)

    resumed = run_cell(cell(100), interrupt=True)
    assert not resumed[0]["data"]["text/plain"].startswith("0")
    assert_one_bar_that_vanishes(resumed)

    finished = run_cell(cell(2))
    assert {output["kind"] for output in finished} <= {"display_data", "update_display_data"}
