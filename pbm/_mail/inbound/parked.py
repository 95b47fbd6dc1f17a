"""Mail that keeps raising. It stays whole, password and all, and so outside the database."""

import json
from pathlib import Path

from pbm._frozen import frozen
from pbm._home import Home, write_privately


@frozen
class Parked:
    path: Path
    at: float
    sender: str
    #: Where the code raised, without the exception's message.
    fault: str

    @property
    def name(self) -> str:
        return self.path.stem

    def drop(self) -> None:
        self.path.unlink(missing_ok=True)
        self.path.with_suffix(".json").unlink(missing_ok=True)


def park(home: Home, name: str, raw: bytes, sender: str, fault: str) -> bool:
    """Keep the mail, and say whether it is newly parked."""
    folder = home.folder / "parked"
    folder.mkdir(mode=0o700, exist_ok=True)
    label = folder / f"{name}.json"
    if label.exists():
        return False
    write_privately(label.with_suffix(".eml"), raw)
    facts = {"at": home.now(), "sender": sender, "fault": fault}
    write_privately(label, json.dumps(facts).encode())
    return True


def all_parked(home: Home) -> list[Parked]:
    labels = (home.folder / "parked").glob("*.json")
    found = [
        Parked(label.with_suffix(".eml"), **json.loads(label.read_bytes())) for label in labels
    ]
    return sorted(found, key=lambda parked: parked.at)
