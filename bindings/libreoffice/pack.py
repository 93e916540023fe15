"""Packs the extension, with the Python package and library of a wheel inside it."""

import re
from argparse import ArgumentParser
from pathlib import Path
from string import Template
from zipfile import ZIP_DEFLATED, ZipFile

SOURCE = Path(__file__).with_name("extension")


def pack(wheel_path: Path, target: Path) -> None:
    """Write the `.oxt`."""
    _, version, *_, platform = wheel_path.stem.split("-")
    # LibreOffice installs an extension for a platform that it does not know, but never loads it.
    platform = re.sub(r"^manylinux_\d+_\d+", "linux", platform)
    with ZipFile(wheel_path) as wheel, ZipFile(target, "w", ZIP_DEFLATED) as extension:
        for name in wheel.namelist():
            extension.writestr(f"pythonpath/{name}", wheel.read(name))
        for path in sorted(SOURCE.rglob("*.*")):
            name = path.relative_to(SOURCE).as_posix()
            if name == "description.xml":
                template = Template(path.read_text(encoding="utf-8"))
                extension.writestr(name, template.substitute(version=version, platform=platform))
            elif path.suffix != ".pyc":
                extension.write(path, name)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("extension", type=Path, help="the .oxt to write")
    arguments = parser.parse_args()
    pack(arguments.wheel, arguments.extension)
