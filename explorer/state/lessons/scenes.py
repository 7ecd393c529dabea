"""What setting a scene needs of a session, and how a lesson file names what is on its shelf."""

from explorer.core.errors import ExplorerError
from explorer.learning.lessons.scene import OWN_TOKENIZERS
from explorer.state.moves import Moves
from explorer.state.shelf import Shelf
from explorer.storage.catalog.entries import ENTRIES

_MADE_HERE = (*OWN_TOKENIZERS, "random")


def key_of(name: str) -> str:
    """The shelf's key for a tokenizer or a table."""
    return f":{name}" if name in _MADE_HERE else name


def name_of(key: str) -> str:
    return key[1:] if key.startswith(":") and key[1:] in _MADE_HERE else key


def not_portable(what: str) -> ExplorerError:
    return ExplorerError(
        f"{what} is on this computer only, so a scene cannot use it: "
        "choose one that the app offers."
    )


def portable_name(key: str, shelf: Shelf) -> str:
    if key not in ENTRIES and name_of(key) == key:
        raise not_portable(shelf.title(key))
    return name_of(key)


def loading(key: str, shelf: Shelf) -> Moves:
    shelf.request(key)
    while shelf.loading(key):
        yield
    if shelf.tokenizer(key) is None:
        raise ExplorerError(f"{shelf.title(key)} could not be read: download it again.")
