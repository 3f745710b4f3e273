def is_id(text: str) -> bool:
    """Whether what a form or an address holds could be a row's id."""
    return text.isascii() and text.isdecimal() and len(text) < 19
