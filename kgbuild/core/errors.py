"""The one exception that kgbuild raises on purpose."""


class KgbuildError(Exception):
    """A problem that the user can fix. The message names the input and the remedy."""
