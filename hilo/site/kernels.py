"""Runs notebooks through papermill, in kernels that the user's own set-up cannot disturb."""

import logging
import os
import sys
import tempfile
from collections.abc import Callable, Mapping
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

from hilo.site.model import NotebookError
from hilo.site.notebooks import added, tagged, with_parameters

# What the libraries that spread work over cores take for the size of the machine.
CORE_LIMITS = [
    "LOKY_MAX_CPU_COUNT",
    "VECLIB_MAXIMUM_THREADS",
    *(f"{library}_NUM_THREADS" for library in ("MKL", "NUMEXPR", "OMP", "OPENBLAS")),
]
_UNWANTED = {"MPLBACKEND", "PYTHONSTARTUP"}  # some backends silently drop figures
_LONGEST_TMPDIR = 70  # a socket's whole path must fit in about 100 bytes
_AFRESH = """import matplotlib, pandas
matplotlib.rc_file_defaults()
pandas.reset_option("^display")
%reset -f"""

logging.getLogger("papermill").addHandler(logging.NullHandler())  # failures are reported here


class Kernel:
    """Runs notebooks, one after another.

    warn: is given each line that a notebook prints on stderr.
    folder: where the next notebook runs, in a process of its own. With none, notebooks share a
        process in an empty folder until `close`, and so load their libraries only once.
    """

    def __init__(
        self, warn: Callable[[str], None], folder: Path | None = None, cores: int = 1
    ) -> None:
        self.folder, self._warn, self._cores = folder, warn, cores
        self._manager: _Manager | None = None
        self._process: psutil.Process | None = None
        self._held, self._stopped = ExitStack(), False

    def run(self, notebook: NotebookNode, parameters: Mapping[str, Any], name: str) -> NotebookNode:
        """The notebook with its outputs. It is given those of the parameters that it declares."""
        afresh = [] if self.folder else [added("its-start", _AFRESH, "remove-cell")]
        cells = [*afresh, *with_parameters(notebook, parameters)]
        where = "to start:"

        def starting(cell: NotebookNode, **_: Any) -> None:
            nonlocal where
            if self._stopped:
                raise CancelledError
            where = f"in {cell.id.replace('-', ' ')}:\n\n{cell.source}"

        with ExitStack() as afterwards:
            if self.folder:
                self.close()
                afterwards.callback(self.close)
            try:
                self._manager = self._manager or self._start()
                afterwards.callback(self._manager.hang_up)
                return papermill.execute_notebook(
                    NotebookNode(notebook | {"cells": cells}),
                    None,
                    km=self._manager,
                    kernel_name="python3",
                    language="python",
                    progress_bar=False,
                    on_cell_execute=starting,
                    on_cell_executed=lambda cell, **_: self._check(cell, name),
                )
            except Exception as error:  # a cell's own, or a dead kernel
                why = str(error) if isinstance(error, NotebookError) else f"{error!r}"
                raise NotebookError(f"{name} failed {where}\n\n{strip_ansi(why)}") from None

    def stop(self) -> None:
        """From any thread: kill it, and all that it started. Whatever it runs next fails."""
        self._stopped = True
        self._kill()

    def close(self) -> None:
        self._kill()
        self._held.close()
        self._manager = None

    def _kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            parent = self._process
            for member in [parent, *parent.children(recursive=True)] if parent else []:
                with suppress(psutil.NoSuchProcess):
                    member.kill()

    def _check(self, cell: NotebookNode, name: str) -> None:
        printed = "".join(out.text for out in cell.outputs if out.get("name") == "stderr")
        for line in strip_ansi(printed).replace("\r\n", "\n").split("\n"):
            if line.strip() and "\r" not in line:  # a line that redraws itself is a progress bar
                self._warn(f"{name}: {line}")
        for position, output in enumerate(cell.outputs):
            if output.output_type == "error":  # papermill lets some pass, such as sys.exit(0)
                message = f"{output.ename}: {output.evalue}"
                if not tagged(cell, "raises-exception"):
                    raise NotebookError("\n".join([*output.traceback[-3:-1], message]))
                cell.outputs[position] = new_output("stream", text=message)

    def _start(self) -> "_Manager":
        too_long = os.name != "nt" and len(tempfile.gettempdirb()) > _LONGEST_TMPDIR
        scratch = self._held.enter_context(
            tempfile.TemporaryDirectory(
                prefix="hilo-", dir="/tmp" if too_long else None, ignore_cleanup_errors=True
            )
        )
        environment = {key: value for key, value in os.environ.items() if key not in _UNWANTED}
        environment |= dict.fromkeys(CORE_LIMITS, str(self._cores))
        environment["IPYTHONDIR"] = scratch  # no start-up files
        environment["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or an old ipykernel's debugger warns
        # Kernels race for TCP ports, so they get sockets of their own where the system has them.
        sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{scratch}/kernel"}
        manager = _Manager(connection_file=f"{scratch}/kernel.json", **sockets)
        run_sync(manager.start_kernel)(cwd=str(self.folder or scratch), env=environment)
        self._held.callback(run_sync(manager.shutdown_kernel), now=True)
        self._process = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]
        return manager


class _Manager(AsyncKernelManager):
    _client: Any = None

    @property
    def kernel_spec(self) -> KernelSpec:
        """This Python, whatever the user has installed as "python3"."""
        launcher = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
        argv = [sys.executable, *launcher, "--HistoryManager.hist_file=:memory:"]
        return KernelSpec(argv=argv, language="python")

    def client(self, **options: Any) -> Any:
        self._client = super().client(**options)
        return self._client

    def hang_up(self) -> None:
        """papermill leaves its client open when the kernel is not its own."""
        if self._client:
            self._client.stop_channels()
