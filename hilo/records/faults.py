"""What is wrong with a record, gathered so that the user can mend it all in one go."""

from hilo.inputs import InputError
from hilo.records.sheet import Row

MAX_LISTED = 10


class Faults:
    def __init__(self) -> None:
        self._found: list[tuple[Row, str]] = []

    def add(self, row: Row, message: str) -> None:
        self._found.append((row, message))

    def raise_if_any(self) -> None:
        """Raise one error that lists the first few, in the order of the record."""
        if not self._found:
            return
        in_order = sorted(self._found, key=lambda fault: fault[0].number)
        lines = [f"{row.place}: {message}" for row, message in in_order[:MAX_LISTED]]
        if len(in_order) > MAX_LISTED:
            lines.append(f"Those are the first {MAX_LISTED} of {len(in_order):,} faults.")
        raise InputError("\n".join(lines))
