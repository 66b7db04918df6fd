"""Runs a notebook through papermill, in a kernel that the user's Jupyter set-up cannot disturb."""

import logging
import os
import sys
import tempfile
import threading
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import papermill
import psutil
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from nbformat.v4 import new_output

from hilo.inputs import InputError
from hilo.site.model import NotebookError
from hilo.site.notebooks.cells import cell_name, tagged
from hilo.site.terminal import notify

# The environment variables that tell joblib and the numerical libraries how many cores to use.
_CORE_LIMITS = [
    "LOKY_MAX_CPU_COUNT",
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
]
_LONGEST_TMPDIR = 70  # bytes, since a socket's whole path must fit in about 100

logging.getLogger("papermill").addHandler(logging.NullHandler())  # we report failures ourselves


class Kernel:
    """A Python process that runs notebooks one after another, from the first `run` until `close`.

    It works in `folder`, or else in an empty one. Once `cancelled` is set, it starts no more cells.
    """

    def __init__(self, cores: int, cancelled: threading.Event, folder: Path | None = None) -> None:
        self._cores = cores
        self._cancelled = cancelled
        self._folder = folder
        self._manager: _Manager | None = None
        self._process: psutil.Process | None = None
        self._cleanup = ExitStack()

    def run(self, notebook: NotebookNode, name: str) -> NotebookNode:
        """The notebook with its outputs. Messages call it `name`."""
        running: NotebookNode | None = None

        def before_cell(cell: NotebookNode, **_: Any) -> None:
            nonlocal running
            if self._cancelled.is_set():
                raise CancelledError
            running = cell

        def after_cell(cell: NotebookNode, **_: Any) -> None:
            _relay_stderr(cell, name)
            _check_errors(cell, name)

        if self._manager is None:
            self._manager = self._start()
        try:
            return papermill.execute_notebook(
                notebook,
                output_path=None,
                km=self._manager,
                kernel_name="python3",
                language="python",
                progress_bar=False,
                on_cell_execute=before_cell,
                on_cell_executed=after_cell,
            )
        except RuntimeError as error:  # Jupyter's error for a kernel that died or never started
            raise _failure(name, running, str(error)) from None
        finally:
            self._manager.close_client()

    def kill(self) -> None:
        """End the process and all that it started. Any thread may call this."""
        if self._process is None:
            return
        with suppress(psutil.NoSuchProcess):
            for process in [self._process, *self._process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    def close(self) -> None:
        self.kill()
        self._cleanup.close()

    def _start(self) -> "_Manager":
        scratch = self._cleanup.enter_context(_scratch_folder())
        # Kernels that start together race for TCP ports, so use Unix sockets where there are any.
        sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{scratch}/kernel"}
        manager = _Manager(connection_file=f"{scratch}/kernel.json", **sockets)
        cwd = str(self._folder.resolve()) if self._folder else scratch
        run_sync(manager.start_kernel)(cwd=cwd, env=_environment(self._cores, cwd, scratch))
        self._cleanup.callback(run_sync(manager.shutdown_kernel), now=True)
        self._process = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]
        return manager


class _Manager(AsyncKernelManager):
    """Starts this very Python, whatever kernel the user has installed as "python3"."""

    _client: Any = None

    @property
    def kernel_spec(self) -> KernelSpec:
        launcher = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(
            argv=[*launcher, "--HistoryManager.hist_file=:memory:"], language="python"
        )

    def client(self, **options: Any) -> Any:
        self._client = super().client(**options)
        return self._client

    def close_client(self) -> None:
        """papermill leaves its client open when it did not start the kernel itself."""
        if self._client:
            self._client.stop_channels()


def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    too_long = os.name != "nt" and len(tempfile.gettempdirb()) > _LONGEST_TMPDIR
    parent = "/tmp" if too_long else None
    return tempfile.TemporaryDirectory(prefix="hilo-", dir=parent, ignore_cleanup_errors=True)


def _environment(cores: int, cwd: str, scratch: str) -> dict[str, str]:
    environment = dict(os.environ)
    environment.pop("MPLBACKEND", None)  # some backends drop figures without a word
    environment.pop("PYTHONSTARTUP", None)
    environment["PWD"] = cwd  # not the folder that hilo was started in, which is not redacted
    environment["IPYTHONDIR"] = scratch  # so that none of the user's start-up files runs
    environment["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or an old ipykernel's debugger warns
    return environment | dict.fromkeys(_CORE_LIMITS, str(cores))


def _relay_stderr(cell: NotebookNode, name: str) -> None:
    """Show the cell's warnings in the terminal."""
    printed = "".join(output.text for output in cell.outputs if output.get("name") == "stderr")
    for line in strip_ansi(printed).replace("\r\n", "\n").split("\n"):
        is_progress_bar = "\r" in line
        if line.strip() and not is_progress_bar:
            notify(f"{name}: {line}")


def _check_errors(cell: NotebookNode, name: str) -> None:
    """Fail on any error, even one that papermill lets pass, such as `sys.exit(0)`.

    In a cell that is tagged to expect an error, publish its message without the traceback.
    """
    for position, output in enumerate(cell.outputs):
        if output.output_type != "error":
            continue
        message = f"{output.ename}: {output.evalue}"
        if tagged(cell, "raises-exception"):
            cell.outputs[position] = new_output("stream", text=message)
        elif output.ename == InputError.__name__:  # bad input, and no bug to trace
            raise _failure(name, cell, output.evalue)
        else:
            raise _failure(name, cell, "\n".join(output.traceback) or message)


def _failure(name: str, cell: NotebookNode | None, cause: str) -> NotebookError:
    where = f" in {cell_name(cell)}:\n\n{cell.source}" if cell else ":"
    return NotebookError(f"{name} failed{where}\n\n{strip_ansi(cause)}")
