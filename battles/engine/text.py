"""Bytes into text."""

from charset_normalizer import from_bytes

from battles.engine.errors import FormatError

# No detector can tell the other old character sets apart in a short list of names, so those have to be chosen.
UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
WINDOWS_WESTERN = "cp1252"


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the character set that it was read in."""
    candidates = [encoding] if encoding else [*UNICODE, WINDOWS_WESTERN]
    if not encoding and b"\0" not in data:  # or any text of an even length could pass for UTF-16
        candidates = ["utf_8", WINDOWS_WESTERN]
    # With the usual threshold, a file of figures and symbols is taken not to be text at all.
    match = from_bytes(data, cp_isolation=candidates, threshold=1.0, preemptive_behaviour=False).best()
    if match is None:
        raise FormatError(f"it is not text in {encoding or 'Unicode or Windows Western'}")
    return str(match), match.encoding
