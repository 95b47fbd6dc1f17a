"""`@frozen`: a frozen dataclass that is quick to define.

`dataclass(frozen=True)` writes and compiles six methods for each class. With some 200 classes, that
would be a quarter of the time that a command takes. Here only `__init__` is compiled.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """It compares, hashes and prints by its fields. It is mypy that refuses to change one."""
    made: Any = dataclass(eq=False, repr=False)(cls)
    its_fields = fields(made)
    shown = [each.name for each in its_fields if each.repr]
    compared = [each.name for each in its_fields if each.compare]
    values = attrgetter(*compared) if compared else lambda _: ()

    def __eq__(self: T, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: T) -> int:
        return hash(values(self))

    def __repr__(self: T) -> str:
        pairs = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__qualname__}({pairs})"

    for method in __eq__, __hash__, __repr__:
        if method.__name__ not in vars(cls):
            setattr(cls, method.__name__, method)
    return cls
