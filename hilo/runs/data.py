"""Where the notebooks keep their runs."""

from pathlib import Path

from hilo.files import folder_path, require_folder


class Data:
    """`folder` is the one given, or else the project's `data/`."""

    def __init__(self, folder: str | Path | None = None) -> None:
        here = Path.cwd()
        default = (here.parent if here.name == "notebooks" else here) / "data"
        self.folder = require_folder(folder_path(folder or default))
