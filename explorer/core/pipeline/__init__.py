"""The stages around a model: added tokens, normalisers, splitters and decoders."""
