"""A speed trick, which a reader can skip: the server answers the same without it.

`python -m benchmarks.tricks` measures it.
"""

from gunicorn.config import Config


def fix_settings(config: Config) -> None:
    """gunicorn reads dozens of settings for each request, each through a slow `__getattr__`."""
    vars(config).update(
        (name, setting.get())
        for name, setting in config.settings.items()
        if not hasattr(Config, name)
    )
