"""An example of each way in which a row can point at a person.

Each app keeps its own in `personal_data.py` beside its tests. `test_personal_data.py` tries them.
"""

from collections.abc import Callable
from typing import NamedTuple

EXAMPLES = {}


class Example(NamedTuple):
    arrange: Callable
    withheld: str
    not_merged: str


def example(*fields, withheld="", not_merged=""):
    """Marks a function that, given a user, stores a row whose field points at them.

    A field is written `app.Model.field`. `withheld` says why the row is not in that user's
    download, and `not_merged` why it does not follow a guest, or why no guest has one.
    """

    def register(arrange):
        EXAMPLES.update(dict.fromkeys(fields, Example(arrange, withheld, not_merged)))
        return arrange

    return register
