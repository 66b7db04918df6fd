"""Pickles work for another process, with the user's code exactly as it is in this one.

Plain pickle sends only a module's name, and the worker imports it from disk, which loses every
value that the user has changed since. So the user's modules are pickled by value. Only hilo, the
standard library and installed packages are imported afresh.
"""

import dis
import importlib.util
import io
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from pickle import PicklingError
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

_STANDARD_LIBRARY = f"{Path(os.__file__).parent}{os.sep}"
_LIBRARY_FOLDERS = (_STANDARD_LIBRARY, "site-packages", "dist-packages")


def pickle_for_workers(things: Iterable[object]) -> list[bytes]:
    """Pickle each thing. Raise if a worker would not get one of them exactly as it is here."""
    names = _users_packages() - cloudpickle.list_registry_pickle_by_value()
    packages = {sys.modules[name] for name in names}
    try:
        for package in packages:
            cloudpickle.register_pickle_by_value(package)
        return [_pickled(thing) for thing in things]
    finally:
        for package in packages:
            cloudpickle.unregister_pickle_by_value(package)


def _pickled(thing: object) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(thing)
    return file.getvalue()


def _users_packages() -> set[str]:
    """The top-level names of the user's modules that have been imported."""
    names = set()
    for module in sys.modules.copy().values():
        # Read through __dict__, since asking a lazy module for an attribute would load it.
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file.endswith(".py") and not _is_in_library(file):
            names.add(_top_level(module.__name__))
    return (names & sys.modules.keys()) - {"hilo"}


def _is_in_library(path: str) -> bool:
    return any(folder in path for folder in _LIBRARY_FOLDERS)


def _top_level(module: str) -> str:
    return module.partition(".")[0]


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Refuses the two cases in which a worker would still import a user's module from disk."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            _refuse_imports_of_users_modules(thing)
        elif callable(thing) and not isinstance(thing, FunctionType | type):
            _refuse_wrapper_pickled_by_name(thing)
        return super().reducer_override(thing)


def _refuse_imports_of_users_modules(code: CodeType) -> None:
    if {"import_module", "__import__"} & set(code.co_names):
        raise PicklingError(f"{code.co_name} chooses a module to import as it runs")
    for module, is_relative in _imports(code):
        if is_relative or _is_users_package(_top_level(module)):
            raise PicklingError(f"{code.co_name} imports a module of your own as it runs")


def _imports(code: CodeType) -> Iterator[tuple[str, bool]]:
    """The module that each import statement names, and whether the import is relative."""
    instructions = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    for index, instruction in enumerate(instructions):
        if instruction.opname == "IMPORT_NAME":
            leading_dots = instructions[index - 2].argval  # the first of its two operands
            yield instruction.argval, leading_dots > 0


def _is_users_package(name: str) -> bool:
    if name in sys.modules:
        return name == "__main__" or name in cloudpickle.list_registry_pickle_by_value()
    spec = importlib.util.find_spec(name)
    if spec is None:  # there is no such module, so it is an optional import or a mistake
        return False
    if spec.submodule_search_locations:
        return not all(map(_is_in_library, spec.submodule_search_locations))
    file = spec.origin or ""
    return file.endswith(".py") and not _is_in_library(file)


def _refuse_wrapper_pickled_by_name(wrapper: Any) -> None:
    package = _top_level(str(getattr(wrapper, "__module__", "")))
    if package not in cloudpickle.list_registry_pickle_by_value():
        return
    reduced = wrapper.__reduce_ex__(cloudpickle.DEFAULT_PROTOCOL)
    if isinstance(reduced, str):  # which asks pickle to look the object up by this name
        raise PicklingError(f"{reduced} is wrapped by a decorator such as functools.cache")
