"""The exceptions that kgbuild raises on purpose."""


class KgbuildError(Exception):
    """A problem that the user can fix. The message names the input and the remedy."""


class WriteError(KgbuildError):
    """The fault is the disk's, so going on with another input would not help."""
