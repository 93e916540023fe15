"""Puts the shared library and its header in the wheel, and their sources in the source archive.

Cargo builds the library, unless the variable `LIKEWISE_LIBRARY` names one that is already built.
"""

import json
import os
import re
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

HERE = Path(__file__).resolve().parent
# Where a source archive keeps its part of the workspace.
PACKED = "workspace"
IS_PACKED = (HERE / PACKED).is_dir()
WORKSPACE = HERE / PACKED if IS_PACKED else HERE.parents[1]
NOTICES = ("LICENSE-APACHE", "LICENSE-MIT", "THIRD-PARTY-NOTICES.md")
SOURCES = ("Cargo.lock", "README.md", "core", "ffi", "include", *NOTICES)
# The releases of glibc 2 that auditwheel has a policy for. A later one names itself.
MANYLINUX_RELEASES = (17, 24, 26, 27, 28, 31, 34)


def build_library() -> Path:
    """Build the C ABI, and find it wherever cargo is set to put it."""
    command = ["cargo", "build", "--release", "--package", "likewise-ffi"]
    command.append("--message-format=json-render-diagnostics")
    # An archive's lock file lists members that it lacks. Cargo drops those, and keeps the versions.
    command += [] if IS_PACKED else ["--locked"]
    output = subprocess.run(command, cwd=WORKSPACE, check=True, stdout=subprocess.PIPE).stdout
    return next(
        Path(name)
        for message in map(json.loads, output.splitlines())
        if "cdylib" in message.get("target", {}).get("kind", ())
        for name in message.get("filenames", ())
        if name.endswith((".so", ".dylib", ".dll"))
    )


def platform_tag(library: Path) -> str:
    """Name the platform: with glibc, by the oldest release that has all that the library needs."""
    platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    code = library.read_bytes()
    releases = [int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)", code)]
    if b"\0GLIBC_ABI_DT_RELR\0" in code:
        releases.append(36)
    if not releases:
        return platform
    needed = max(releases)
    release = min((it for it in MANYLINUX_RELEASES if it >= needed), default=needed)
    return platform.replace("linux", f"manylinux_2_{release}")


class WorkspaceHook(BuildHookInterface[Any]):
    """Adds the files from outside this folder."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Fill in a source archive, or a wheel for one platform and every Python."""
        if self.target_name == "sdist":
            build_data["force_include"].update(self._sources())
            return
        prebuilt = os.environ.get("LIKEWISE_LIBRARY")
        library = Path(prebuilt).resolve() if prebuilt else build_library()
        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag(library)}")
        build_data["force_include"].update(
            {
                str(library): f"likewise/native/library{library.suffix}",
                str(WORKSPACE / "include/likewise.h"): "likewise/native/likewise.h",
            }
        )
        build_data["extra_metadata"].update(
            {str(WORKSPACE / name): f"licenses/{name}" for name in NOTICES}
        )

    def _sources(self) -> dict[str, str]:
        self._scratch = tempfile.TemporaryDirectory()
        manifest = Path(self._scratch.name, "Cargo.toml")
        whole = (WORKSPACE / manifest.name).read_text(encoding="utf-8")
        members = re.sub(r"members = \[[^]]*\]", 'members = ["core", "ffi"]', whole)
        manifest.write_text(members, encoding="utf-8")
        paths = [manifest, *(WORKSPACE / name for name in SOURCES)]
        return {str(path): f"{PACKED}/{path.name}" for path in paths}
