"""Keep a notebook to a folder of its own, and off the network.

An audit hook refuses what Python itself is asked to do, and can say what that was. On Linux,
Landlock holds compiled code and other programs to the same rules.
"""

import contextlib
import errno
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The variables that Python and a shell need. Any other may hold a key.
KEPT_VARIABLES = (
    *("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("PYTHONHOME", "PYTHONUTF8", "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT"),
)
# Programs, libraries, fonts and a few public facts about the machine.
SYSTEM_FILES = """
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/share /usr/local/bin
    /usr/local/lib /usr/local/share /nix/store /System/Library /Library/Fonts /etc/fonts
    /etc/ld.so.cache /etc/localtime /etc/mime.types /etc/apache2/mime.types /etc/os-release
    /etc/ssl/certs /dev/urandom /proc/self /proc/cpuinfo /proc/meminfo /proc/stat
    /sys/devices/system/cpu /sys/fs/cgroup
"""
# The version that came with Linux 6.7. Earlier ones know only of files.
LANDLOCK_WITH_TCP = 4

# Audit events, by what they do. One that changes files has the places of its paths.
READS = {"open", "os.listdir", "os.scandir"}
CHANGES = {
    **dict.fromkeys(["os.mkdir", "os.remove", "os.rmdir", "os.truncate", "shutil.rmtree"], (0,)),
    **dict.fromkeys(["os.chdir", "os.chmod", "os.chown", "os.utime", "sqlite3.connect"], (0,)),
    **dict.fromkeys(["os.rename", "os.link"], (0, 1)),
    "os.symlink": (1,),
}
LOOKS_UP = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
CONNECTS = {"socket.connect", "socket.bind", "socket.sendto"}
STARTS = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"}
WATCHED = {*READS, *CHANGES, *LOOKS_UP, *CONNECTS, *STARTS}


def landlock_version() -> int:
    """0 where the system has none, or a container forbids it."""
    if sys.platform == "linux":
        import landlockpy

        with contextlib.suppress(OSError):
            return landlockpy.abi_version()
    return 0


def describe(landlock: int) -> str:
    if not landlock:
        return "Confined by Python's audit hooks alone, which stop accidents but not attacks."
    both = f"Confined by Landlock {landlock} and audit hooks"
    if landlock < LANDLOCK_WITH_TCP:
        return f"{both}, but on this kernel other programs can reach the network."
    return f"{both}."


def environment(home: Path) -> dict[str, str]:
    """For a process whose home and temporary folders lie in ``home``."""
    (home / "tmp").mkdir(parents=True, exist_ok=True)
    return {
        **{name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"], str(home)),
        **dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(home / "tmp")),
        **dict.fromkeys(["USER", "USERNAME"], "learner"),
        "SPANLIB_PROGRESS": "off",
    }


def python_folders() -> list[Path]:
    """Not all of ``sys.path``: a checkout is on it, and instructors keep their downloads there."""
    sites = [each for each in sys.path if each.endswith(("site-packages", "dist-packages"))]
    return [Path(each).resolve() for each in (sys.prefix, sys.base_prefix, *sites)]


def outside_packages() -> list[Path]:
    """The loaded packages that lie elsewhere, as the course's do in a checkout."""
    specs = [getattr(sys.modules[name], "__spec__", None) for name in list(sys.modules)]
    top_level = [spec for spec in specs if spec and spec.origin and "." not in spec.name]
    packages = [spec for spec in top_level if spec.submodule_search_locations is not None]
    folders = [Path(spec.origin).resolve().parent for spec in packages]
    known = python_folders()
    return [folder for folder in folders if not is_within(folder, known)]


def readable_paths() -> list[Path]:
    system = [Path(each).resolve() for each in SYSTEM_FILES.split() if os.path.exists(each)]
    return [*python_folders(), *outside_packages(), *system]


def is_within(path: str | Path, folders: list[Path]) -> bool:
    real = Path(os.path.realpath(path))
    return any(map(real.is_relative_to, folders))


def confine(own: Path, shared: Path, landlock: bool, report: Callable[[str], None]) -> None:
    """From now on, write only in ``own``, and read only that, ``shared`` and what Python needs.

    ``report`` hears of each attempt that the hook refuses, even if the notebook catches the error.
    """
    writable = [own, Path(os.path.realpath(os.devnull))]
    readable = [*writable, shared, *readable_paths()]
    if landlock:
        _apply_landlock(own, readable)

    def forbidden(event: str, arguments: tuple[Any, ...]) -> str | None:
        if event in STARTS:
            return None if landlock else "start a program"  # No hook would follow it.
        if event in LOOKS_UP or event in CONNECTS:
            # Port 0 is any free one: libraries bind it to learn whether there is IPv6.
            probes = event == "socket.bind" and arguments[1][:2] == ("::1", 0)
            # On Windows, asyncio talks to itself through a pair of loopback sockets. Two frames
            # up, past the hook, is the function that asked.
            pairs = sys._getframe(2).f_code.co_name.endswith("socketpair")
            return None if probes or pairs else "use the network"
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
            event = "os.truncate"  # Opening a file to write is judged as a change to it.
        for place in CHANGES.get(event, (0,)):
            if arguments[place] is None or isinstance(arguments[place], int):
                continue  # the working folder, or a file that is open already
            path = os.fsdecode(arguments[place])
            if event in CHANGES and not is_within(path, writable):
                return f"{'move to' if event == 'os.chdir' else 'change'} {path}"
            if os.path.exists(path) and not is_within(path, readable):
                return f"read {path}"
        return None

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in WATCHED and (action := forbidden(event, arguments)):
            if not action.startswith(("read /proc/", "read /sys/")):  # Libraries look, and cope.
                report(f"was not allowed to {action}")
            raise PermissionError(errno.EACCES, f"While it is graded, a notebook may not {action}")

    sys.addaudithook(hook)


def _apply_landlock(own: Path, readable: list[Path]) -> None:
    from landlockpy import AccessFS, Ruleset, Scope

    # A ruleset denies every kind of access that the kernel knows of, the network's included.
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path in readable:
            listing = AccessFS.READ_DIR if path.is_dir() else AccessFS.NONE
            rules.allow_path(path, AccessFS.READ_FILE | AccessFS.EXECUTE | listing)
        rules.allow_path(os.devnull, AccessFS.WRITE_FILE)
        rules.allow_path(own, rules.handled_fs & ~(AccessFS.MAKE_BLOCK | AccessFS.MAKE_CHAR))
        rules.restrict()
