"""Turn the bytes of a user's file into text."""

from collections.abc import Sequence

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
#: What editors and spreadsheets save, on Windows and on a Mac.
OF_FILES = (*UNICODE, "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "mac-roman")


def decode(data: bytes, encodings: Sequence[str] = OF_FILES) -> str:
    """The text, in the likeliest of the encodings, and without a byte order mark.

    >>> decode("Jan Kamiński".encode("cp1250")), decode("Zoë".encode("utf-16"))
    ('Jan Kamiński', 'Zoë')
    """
    import chardet

    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", errors="replace")  # None if it is not text
