"""A short fingerprint of data, so that a repr shows when a picture or a widget has changed."""

import hashlib


def digest(data: object) -> str:
    """Eight characters that change whenever the repr of the data does."""
    return hashlib.sha256(repr(data).encode("utf-8")).hexdigest()[:8]
