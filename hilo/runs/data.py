"""The folder that the notebooks use as their cache."""

from pathlib import Path

from hilo.files import folder_path, require_folder


class Data:
    """`Data(folder).folder` is the folder given or, for None, the project's `data/`."""

    def __init__(self, folder: str | Path | None = None) -> None:
        here = Path.cwd()
        project = here.parent if here.name == "notebooks" else here
        self.folder = require_folder(folder_path(folder or project / "data"))
