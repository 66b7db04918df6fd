"""Work as bytes for another process, with a user's own code as it stands in this session.

Pickle names a module for the worker to import afresh, which would lose every value that has been
changed since. So all modules but hilo, Python's own and installed libraries go whole.
"""

import dis
import io
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from hilo.inputs import InputError

_LIBRARIES = (f"{Path(os.__file__).parent}{os.sep}", "site-packages", "dist-packages")


def pack(things: Iterable[object]) -> list[bytes]:
    """Raises if any of them cannot be sent as it stands."""
    modules = [module for module in sys.modules.copy().values() if _is_own(module)]
    own = {module.__name__.partition(".")[0] for module in modules} & sys.modules.keys()
    own -= {"hilo", *cloudpickle.list_registry_pickle_by_value()}
    registered = {sys.modules[name] for name in own}
    try:
        for module in registered:
            cloudpickle.register_pickle_by_value(module)
        return [_Packer.packed(thing) for thing in things]
    finally:
        for module in registered:
            cloudpickle.unregister_pickle_by_value(module)


def _is_own(module: ModuleType | None) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__") or ""
    return file.endswith(".py") and not any(place in file for place in _LIBRARIES)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Refuses the two ways in which a worker would still read a user's module from disk."""

    @classmethod
    def packed(cls, thing: object) -> bytes:
        cls(file := io.BytesIO()).dump(thing)
        return file.getvalue()

    def reducer_override(self, thing: Any) -> Any:
        own = cloudpickle.list_registry_pickle_by_value()
        if isinstance(thing, CodeType):
            for step in dis.get_instructions(thing):
                name = str(step.argval).partition(".")[0]
                imports_own = step.opname == "IMPORT_NAME" and (
                    name in own or name not in sys.modules
                )
                if imports_own or name in ("import_module", "__import__"):
                    raise InputError(f"{thing.co_name} imports a module as it runs")
        elif callable(thing) and not isinstance(thing, FunctionType | type):
            package = str(getattr(thing, "__module__", "")).partition(".")[0]
            if package in own and isinstance(name := thing.__reduce_ex__(5), str):
                raise InputError(f"{name} is wrapped, as by functools.cache, and goes only by name")
        return super().reducer_override(thing)
