"""A short chat, written with a tokenizer's own special tokens."""

from explorer.core.tokenizer import Tokenizer

CHAT_MARKS = ("<|im_start|>", "<|im_end|>")
"""ChatML's, which SmolLM2 and Qwen use."""
_HEADER_MARKS = ("<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>")
_ENDINGS = ("<|endoftext|>", "</s>")
_QUESTION = "Hello!"


def special_spellings(tokenizer: Tokenizer) -> list[str]:
    return [token.content for token in tokenizer.pipeline.added if token.special]


def chat_sample(tokenizer: Tokenizer) -> str:
    """With ChatML's marks, as plain text, for a tokenizer that has no special token."""
    own = special_spellings(tokenizer)
    if set(_HEADER_MARKS) <= set(own):
        start, end, turn = _HEADER_MARKS
        return f"{start}user{end}\n\n{_QUESTION}{turn}{start}assistant{end}\n\n"
    if not own or set(CHAT_MARKS) <= set(own):
        start, end = CHAT_MARKS
        return f"{start}user\n{_QUESTION}{end}\n{start}assistant\n"
    end = next((spelling for spelling in _ENDINGS if spelling in own), own[-1])
    return f"User: {_QUESTION}{end}Assistant: Hi.{end}"
