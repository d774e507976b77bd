"""The page's files. They are the same for everyone and hold no one's data, so they need no token."""

from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

PAGE = "/ui"

_STATIC = Path(__file__).with_name("static")
# gravis is installed for this file alone, and never imported. Other carriers bring IPython or Flask along.
_VIS_NETWORK = "gravis/_internal/plotting/third_party/vis-network/vis-network.min.def.js"

# Not from `mimetypes`, which on Windows reads a registry that may call a script plain text.
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    # With no policy to make trusted HTML, the browser refuses to parse any string as markup.
    "require-trusted-types-for 'script'; trusted-types 'none'"
)


def graph_library() -> Path | None:
    try:
        return Path(str(distribution("gravis").locate_file(_VIS_NETWORK)))
    except PackageNotFoundError:
        return None


def files() -> dict[str, Path]:
    """Each file by its URL's path. No other path is served, so none can lead out of the folder."""
    served = (file for file in _STATIC.rglob("*") if file.suffix in MEDIA_TYPES)
    found = {f"{PAGE}/{file.relative_to(_STATIC).as_posix()}": file for file in served}
    found[PAGE] = found.pop(f"{PAGE}/index.html")
    if library := graph_library():
        found[f"{PAGE}/vis-network.js"] = library
    return found
