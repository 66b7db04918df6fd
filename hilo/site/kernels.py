"""Runs notebooks through papermill, in kernels that the user's own set-up cannot disturb."""

import logging
import os
import re
import sys
import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any

import papermill
import psutil
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbformat import NotebookNode
from nbformat.v4 import new_output

from hilo.site.notebooks import declared, tagged
from hilo.site.pages import NotebookError

# What the libraries that spread work over cores take for the size of the machine.
CORE_LIMITS = [
    "LOKY_MAX_CPU_COUNT",
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
]
_UNWANTED = {"MPLBACKEND", "PYTHONSTARTUP"}  # some backends silently drop figures
_LONGEST_TMPDIR = 70  # a socket's whole path must fit in about 100 bytes

# Failures are reported here, and papermill's warnings of unknown parameters are false alarms.
logging.getLogger("papermill").addHandler(logging.NullHandler())


class Kernel:
    """Runs one notebook, in a thread of its own if need be.

    warn: is given each line that the notebook prints on stderr.
    folder: where it runs, by default an empty one.
    """

    def __init__(
        self, warn: Callable[[str], None], folder: Path | None = None, cores: int = 1
    ) -> None:
        self.warn, self._folder, self._cores = warn, folder, cores
        self._stopped = False
        self._process: psutil.Process | None = None

    def stop(self) -> None:
        """From any thread: kill it, and all that it started. If it has yet to start, it fails."""
        self._stopped = True
        with suppress(psutil.NoSuchProcess):
            family = (
                [self._process, *self._process.children(recursive=True)] if self._process else []
            )
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()

    def run(self, notebook: NotebookNode, parameters: Mapping[str, Any], name: str) -> NotebookNode:
        """The notebook with its outputs. It is given those of the parameters that it declares."""
        declaring = [cell for cell in notebook.cells if tagged(cell, "parameters")]
        wanted = {key for cell in declaring for key in declared(cell)}
        for cell in declaring[:-1]:  # papermill puts the values after the first with the tag
            cell.metadata.tags = [tag for tag in cell.metadata.tags if tag != "parameters"]
        running: list[NotebookNode] = []

        def starting(cell: NotebookNode, **_: Any) -> None:
            if self._stopped:
                raise CancelledError
            running.append(cell)

        try:
            with _scratch() as scratch:
                return papermill.execute_notebook(
                    notebook,
                    None,
                    {key: value for key, value in parameters.items() if key in wanted},
                    kernel_name="python3",
                    language="python",
                    kernel_manager_class=self._manager(Path(scratch)),
                    shutdown_kernel="immediate",
                    progress_bar=False,
                    on_cell_execute=starting,
                    on_cell_executed=self._check,
                )
        except Exception as error:  # a cell's own, or a dead kernel
            why = str(error) if isinstance(error, NotebookError) else f"{error!r}"
            where = f"in {_place(running[-1])}:\n\n{running[-1].source}" if running else "to start:"
            raise NotebookError(f"{name} failed {where}\n\n{_uncoloured(why)}") from None

    def _check(self, cell: NotebookNode, **_: Any) -> None:
        printed = "".join(out.text for out in cell.outputs if out.get("name") == "stderr")
        for line in _uncoloured(printed).replace("\r\n", "\n").split("\n"):
            if line.strip() and "\r" not in line:  # a line that redraws itself is a progress bar
                self.warn(line)
        for position, output in enumerate(cell.outputs):
            if output.output_type == "error":  # papermill lets some pass, such as sys.exit(0)
                message = f"{output.ename}: {output.evalue}"
                if not tagged(cell, "raises-exception"):
                    raise NotebookError("\n".join([*output.traceback[-3:-1], message]))
                cell.outputs[position] = new_output("stream", text=message)

    def _manager(self, scratch: Path) -> type[AsyncKernelManager]:
        environment = {key: value for key, value in os.environ.items() if key not in _UNWANTED}
        environment |= dict.fromkeys(CORE_LIMITS, str(self._cores))
        environment["IPYTHONDIR"] = str(scratch)  # no start-up files
        environment["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or an old ipykernel's debugger warns
        kernel, folder = self, self._folder or scratch
        # Kernels race for TCP ports, so they get sockets of their own where the system has them.
        sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": str(scratch / "kernel")}

        class Manager(AsyncKernelManager):
            def __init__(self, **options: Any) -> None:
                super().__init__(**options, **sockets)
                self.connection_file = str(scratch / "kernel.json")

            @property
            def kernel_spec(self) -> KernelSpec:
                """This Python, whatever the user has installed as "python3"."""
                launcher = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
                return KernelSpec(argv=[sys.executable, *launcher], language="python")

            async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
                await super().start_kernel(**options | {"cwd": str(folder), "env": environment})
                kernel._process = psutil.Process(self.provisioner.pid)  # type: ignore[union-attr]

        return Manager


def _scratch() -> "tempfile.TemporaryDirectory[str]":
    too_long = os.name != "nt" and len(tempfile.gettempdirb()) > _LONGEST_TMPDIR
    return tempfile.TemporaryDirectory(
        prefix="hilo-", dir="/tmp" if too_long else None, ignore_cleanup_errors=True
    )


def _place(cell: NotebookNode) -> str:
    return "its parameters" if tagged(cell, "injected-parameters") else cell.id.replace("-", " ")


def _uncoloured(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)
