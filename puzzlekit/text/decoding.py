"""Turn the bytes of a user's file into text."""

from collections.abc import Sequence

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WINDOWS = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257")
#: What editors and spreadsheets save.
OF_FILES = (*UNICODE, *WINDOWS, "mac-roman", "koi8-r")


def decode(data: bytes, encodings: Sequence[str] = OF_FILES) -> str:
    """The text, in the likeliest of the encodings, and without a byte order mark.

    >>> decode("Jan Kamiński".encode("cp1250")), decode("Zoë".encode("utf-16"))
    ('Jan Kamiński', 'Zoë')
    """
    return data.decode(encoding_of(data, encodings), errors="replace")


def encoding_of(data: bytes, encodings: Sequence[str] = OF_FILES) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"  # None if it is not text
