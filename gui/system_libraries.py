"""On Linux, Qt aborts when a system library is missing, and blames the wrong one. This names it."""

import ctypes
import os
import sys

NO_DISPLAY = "Digitlab found no display to open its window on. digitlab-cli works without one."
# Each library, and its package in Debian and Ubuntu.
ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
}
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def problem_with_system() -> str | None:
    if not sys.platform.startswith("linux"):
        return None
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    needed = ALWAYS | (FOR_X11 if platform == "xcb" else {})
    if missing := {library: package for library, package in needed.items() if not _loads(library)}:
        return (
            f"Digitlab needs system libraries that are missing: {', '.join(missing)}\n"
            f"On Debian or Ubuntu: sudo apt install {' '.join(missing.values())}"
        )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return NO_DISPLAY
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
