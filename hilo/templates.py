"""One Jinja set-up for every template, in which a user's text is always escaped."""

import jinja2


def templates_of(package: str) -> jinja2.Environment:
    """The templates in a package's `templates` folder."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
