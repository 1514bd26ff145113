"""The one way to load, share and pickle whatever is made from a table."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from .table import SHIPPED, Table, installed, read_file

Loaded = TypeVar("Loaded", bound="TableModel")
_SHARED: defaultdict[type, list[Any]] = defaultdict(list)


class TableModel:
    """A table, ready for use. A process holds one for all that load the same table, so none may change it.

    `options` are the keywords that a subclass takes besides its table, and passes on to this class.
    """

    KIND: ClassVar[str]  # the shipped table is named after it

    def __init__(self, table: Table, **options: Any) -> None:
        self.table, self.fingerprint, self._options = table, table.fingerprint, options

    @classmethod
    def load(cls: type[Loaded], path: str | Path | None = None, **options: Any) -> Loaded:
        """The table at `path`, or the shipped one."""
        if path:
            return cls.from_bytes(read_file(path), origin=f"The table {path}", **options)
        shipped = installed(SHIPPED / f"{cls.KIND}.zip", cls.KIND)
        copies = (one.table for one in _SHARED[cls] if one.table.card == shipped.card)
        return cls._shared(next(copies, shipped), options)

    @classmethod
    def from_bytes(cls: type[Loaded], data: bytes, *, origin: str = "The saved table", **options: Any) -> Loaded:
        # By its bytes, not by its card, which a damaged copy has too.
        copies = (one.table for one in _SHARED[cls] if one.table.data == data)
        return cls._shared(next(copies, None) or Table(data, kind=cls.KIND, origin=origin), options)

    @classmethod
    def _shared(cls: type[Loaded], table: Table, options: dict[str, Any]) -> Loaded:
        options = (cls.__init__.__kwdefaults__ or {}) | options
        found = next((one for one in _SHARED[cls] if one.table is table and one._options == options), None)
        if found is None:
            found = cls(table, **options)
            _SHARED[cls].append(found)
        return found

    @classmethod
    def loaded(cls: type[Loaded], fingerprint: str) -> Loaded | None:
        """The one with this fingerprint, if this process has loaded it."""
        return next((one for one in _SHARED[cls] if one.fingerprint == fingerprint), None)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self).from_bytes, **self._options), (self.table.data,)
