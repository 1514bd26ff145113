"""The one way to load, share and pickle whatever is made from a table."""

from functools import partial
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from .table import SHIPPED, Table, read_file

Loaded = TypeVar("Loaded", bound="TableModel")
_SHARED: dict[tuple[Any, ...], Any] = {}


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
        path = path or SHIPPED / f"{cls.KIND}.zip"
        return cls.from_bytes(read_file(path), origin=f"The table {path}", **options)

    @classmethod
    def from_bytes(cls: type[Loaded], data: bytes, *, origin: str = "The saved table", **options: Any) -> Loaded:
        options = (cls.__init__.__kwdefaults__ or {}) | options
        # By its bytes, not by its fingerprint, which a damaged copy or a table with another card has too.
        key = cls, data, *sorted(options.items())
        if key not in _SHARED:
            _SHARED[key] = cls(Table(data, kind=cls.KIND, origin=origin), **options)
        return _SHARED[key]

    @classmethod
    def loaded(cls: type[Loaded], fingerprint: str) -> Loaded | None:
        """The one with this fingerprint, if this process has loaded it."""
        return next((one for one in _SHARED.values() if one.fingerprint == fingerprint and type(one) is cls), None)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self).from_bytes, **self._options), (self.table.data,)
