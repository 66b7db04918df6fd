"""Pictures and files as `data:` URIs, which put them inside a page."""

import base64
import re

SVG = "image/svg+xml"
# In order of preference.
PICTURE_TYPES = [
    SVG,
    "image/png",
    "image/jpeg",
    "image/gif",
    "image/webp",
    "image/avif",
    "image/bmp",
]

_SVG_START = re.compile(r"<svg\b[^>]*>")
_SVG_NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
}


def data_uri(mime_type: str, content: bytes) -> str:
    return f"data:{mime_type};base64,{base64.b64encode(content).decode()}"


def picture_uri(mime_type: str, content: str) -> str:
    """For a picture as a notebook stores it: in base64, or as the text of an SVG."""
    if mime_type == SVG and "<" in content:
        svg = _SVG_START.sub(_declare_namespaces, content, count=1)
        return data_uri(SVG, svg.encode(errors="replace"))
    return f"data:{mime_type};base64,{content.strip()}"


def _declare_namespaces(start_tag: re.Match[str]) -> str:
    """Jupyter draws an SVG that leaves them out, but a browser's `img` does not."""
    tag = start_tag[0]
    for attribute, namespace in _SVG_NAMESPACES.items():
        if not re.search(rf"\s{attribute}\s*=", tag):
            tag = tag.replace("<svg", f'<svg {attribute}="{namespace}"', 1)
    return tag
