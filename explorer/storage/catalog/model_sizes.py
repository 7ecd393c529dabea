"""The published sizes of well-known models."""

import tomllib

from explorer.analysis.embed.parameters import ModelSize
from explorer.storage.resources import resource_path


def published_sizes() -> dict[str, ModelSize]:
    listing = tomllib.loads(resource_path("models", "sizes.toml").read_text("utf-8"))
    return {name: ModelSize(**entry) for name, entry in listing["model"].items()}
