"""The error for a module whose extra is not installed."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def needed(extra: str) -> Iterator[None]:
    """Words any import that fails inside it as the command that mends that."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"this part of gridbreak needs {error.name or 'more packages'}: "
            f'run pip install "gridbreak[{extra}]"'
        ) from error
