"""Files from the model hub, for tests."""

from functools import cache
from pathlib import Path

import pytest


@cache
def hub_answers():
    """Asked once, and not again on failure: the client would retry for every file."""
    from huggingface_hub import constants, get_session

    try:
        get_session().head(constants.ENDPOINT, timeout=10, follow_redirects=False)
    except Exception:  # What is raised depends on the hub's HTTP client.
        return False
    return True


@cache
def _download(repo, filename):
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if not hub_answers():
        cached = try_to_load_from_cache(repo, filename)
        return Path(cached) if isinstance(cached, str) else ConnectionError()
    try:
        return Path(hf_hub_download(repo, filename))
    except Exception as error:
        return error


def hub_file(repo, filename):
    """The path of a file of the hub. Skips the test if it is neither there nor cached."""
    found = _download(repo, filename)
    if isinstance(found, Exception):
        pytest.skip(f"needs {filename} of {repo} from the model hub ({type(found).__name__})")
    return found
