"""A reader's predictions, kept in a file beside their notebooks. See docs/reference/formats.md."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import quote

from gems_and_gold.common import files

VERSION = 1


@dataclass(frozen=True)
class Reply:
    """What a reader has done with a prediction. `Reply()` is nothing yet."""

    guess: str = ""
    revealed: bool = False


class SavedPrediction:
    """The place of one question in the reader's file.

    The file is named for its reader, because a course folder may be shared or handed on.
    """

    def __init__(self, lesson: str, question: str) -> None:
        reader = os.environ.get("JUPYTERHUB_USER") or Path.home().name
        self._path = Path(f".predictions-{quote(reader, safe='')}.json").absolute()
        self._lesson, self._question = lesson, question

    def read(self) -> Reply:
        return self._lessons().get(self._lesson, {}).get(self._question, Reply())

    def write(self, reply: Reply) -> None:
        lessons = self._lessons()  # read again, since another lesson's kernel may have added to it
        lessons.setdefault(self._lesson, {})[self._question] = reply
        record = {"version": VERSION, "lessons": lessons}
        files.write(self._path, json.dumps(record, default=asdict, indent=1))

    def _lessons(self) -> dict[str, dict[str, Reply]]:
        """Raises for a file that it cannot understand, so that none is ever overwritten."""
        if not self._path.exists():
            return {}
        try:
            record = json.loads(self._path.read_bytes())
            if record["version"] <= VERSION:
                return {
                    lesson: {
                        name: Reply(str(reply["guess"]), bool(reply["revealed"]))
                        for name, reply in replies.items()
                    }
                    for lesson, replies in record["lessons"].items()
                }
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ValueError(f"{self._path} is damaged. Delete it to start afresh.") from None
        raise ValueError(f"{self._path} is from a newer release. Upgrade gems-and-gold.")
