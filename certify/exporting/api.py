"""`export`: a checked certificate as a page, a picture, LaTeX, or a folder for referees."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any

from ..api import check
from ..checker.certificate import replacing
from ..checker.errors import BadInput
from ..classes.load import load
from ..halfspaces import Halfspaces
from ..handwritten import read_certificate

_RENDERERS = {".html": "html", ".htm": "html", ".svg": "svg", ".tex": "latex"}


def names_folder(output: str | os.PathLike[str]) -> bool:
    return os.fspath(output).endswith(("/", os.sep)) or os.path.isdir(output) or not Path(output).suffix


def export(certificate: Any, output: str | os.PathLike[str], concepts: Any = None, **options: Any) -> None:
    """Check a certificate, then write it as the name `output` asks: .html, .svg, .tex, .cert, or a folder for referees.

    `certificate` is a path, a Certificate, or a result that has one. The other arguments are those of `check`.
    """
    suffix, folder = Path(output).suffix.lower(), names_folder(output)
    if folder:
        from .referee import require_vacant, write_folder

        require_vacant(output)
    elif suffix not in (*_RENDERERS, ".cert"):
        raise BadInput(f"cannot export to {output}: end the name with .html, .svg, .tex, .cert, or / for a folder")
    expected = concepts if concepts is None or Halfspaces.named(concepts) else load(concepts)
    # A stranger's file is first opened by the check, which runs within the limits.
    report = check(certificate, expected, **options)
    certificate = read_certificate(getattr(certificate, "certificate", certificate), expected)
    if folder:
        write_folder(certificate, report, output)
    elif suffix == ".cert":
        certificate.save(output)
    else:
        text = import_module(f"{__package__}.{_RENDERERS[suffix]}").render_document(report)
        with replacing(output) as file:
            file.write(text.encode())
