"""One deal, played to its end. Its cards leave only through `views` and `redaction`."""
