"""The user's folders. None is created here: whoever writes to one creates it.

Setting ``TOKEN_EXPLORER_HOME`` puts all of them under one folder.
"""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("token-explorer", appauthor=False)


def config_folder() -> Path:
    return _folder("config", _PLATFORM.user_config_path)


def data_folder() -> Path:
    return _folder("data", _PLATFORM.user_data_path)


def cache_folder() -> Path:
    return _folder("cache", _PLATFORM.user_cache_path)


def log_folder() -> Path:
    return _folder("log", _PLATFORM.user_log_path)


def _folder(name: str, default: Path) -> Path:
    home = os.environ.get("TOKEN_EXPLORER_HOME")
    return Path(home).expanduser() / name if home else default
