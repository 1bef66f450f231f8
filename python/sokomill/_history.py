"""How a table was made. It travels in the schema's metadata, and `write` puts it in the manifest and the card."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

KEY = b"sokomill"


@dataclass(frozen=True)
class History:
    calls: list[str] = field(default_factory=list)
    seed: int | None = None
    # What `generate` asked the library for, as JSON.
    request: str | None = None

    @staticmethod
    def of(source: Any) -> History:
        """What a table says of itself. Another source, or a table from elsewhere, has an empty history."""
        metadata = getattr(getattr(source, "schema", None), "metadata", None) or {}
        try:
            return History(**json.loads(metadata[KEY]))
        except (KeyError, TypeError, ValueError):
            return History()

    @staticmethod
    def joined(histories: Iterable[History]) -> History:
        """The calls of all, each once. A seed is kept only if all have the same."""
        all_ = list(histories)
        calls = list(dict.fromkeys(call for history in all_ for call in history.calls))
        origins = {(history.seed, history.request) for history in all_}
        return History(calls, *origins.pop()) if len(origins) == 1 else History(calls)

    def then(self, name: str, arguments: Iterable[Any], options: Mapping[str, Any]) -> History:
        given = {key: value for key, value in options.items() if value is not None and value is not False}
        shown = [f"{key}={_shown(value)}" for key, value in given.items() if key not in ("threads", "stream")]
        call = f"sokomill.{name}({', '.join([*map(_shown, arguments), *shown])})"
        return History([*self.calls, call], self.seed, self.request)

    def metadata(self) -> dict[bytes, str]:
        return {KEY: json.dumps(asdict(self))}


def _shown(value: Any) -> str:
    """A value as it would be typed, or for a large one only what it is."""
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:
        value = value.item()
    is_plain = isinstance(value, str | int | float | tuple | range | list | dict)
    is_small = is_plain and (not hasattr(value, "__len__") or isinstance(value, str) or len(value) <= 20)
    if is_small and len(text := repr(value)) <= 200 and "\n" not in text:
        return text
    return f"<{len(value):,} rows>" if hasattr(value, "__len__") else "<rows>"
