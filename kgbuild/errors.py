"""Errors that a user can mend. Each message states the cause and the remedy."""


class KgbuildError(Exception):
    """Base of every error that kgbuild raises on purpose."""


class InputError(KgbuildError):
    """A file, name or option cannot be used as given."""


class ModelError(KgbuildError):
    """A spaCy pipeline or a trained model is missing or unusable."""


class StoreError(KgbuildError):
    """The store is missing, locked, full or of another format."""


class QueryError(KgbuildError):
    """A query is malformed, refused or stopped."""


class UnknownProcessError(KgbuildError):
    """The graph has no process of that name."""
