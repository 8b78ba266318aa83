"""Finds whether another user could have changed a file whose contents will be run.

The users who can change the program anyway are trusted: this process's, root, and the owner of the
program's files. Windows keeps permissions in another form, and is not checked.
"""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import grp
    import pwd

_ROOT = 0
_PROGRAM_OWNER = Path(__file__).stat().st_uid


def exposed_folder(folder: Path) -> Path | None:
    """Give the folder, or one above it, if another user could put files in the folder through it.

    A sticky parent, such as /tmp, lets nobody replace what is not theirs. Folders higher up often
    belong to others, and count only if they are open to everyone.
    """
    if sys.platform == "win32":
        return None
    for place in dict.fromkeys([folder.absolute(), Path(os.path.realpath(folder))]):
        for height, path in enumerate([place, *place.parents]):
            with suppress(FileNotFoundError, NotADirectoryError):
                if _exposes(path.lstat(), height):
                    return path
    return None


def others_can_write(status: os.stat_result) -> bool:
    """Say whether a user who is not trusted can change the file or folder."""
    if sys.platform == "win32":
        return False
    if not _has_trusted_owner(status) or status.st_mode & stat.S_IWOTH:
        return True
    return bool(status.st_mode & stat.S_IWGRP) and not _has_private_group(status)


def _exposes(status: os.stat_result, height: int) -> bool:
    """Say whether a path, so many levels above a folder, opens that folder to other users."""
    if not stat.S_ISDIR(status.st_mode):
        return height <= 1 and not _has_trusted_owner(status)
    is_sticky = bool(status.st_mode & stat.S_ISVTX)
    if height > 1:
        return bool(status.st_mode & stat.S_IWOTH) and not is_sticky
    if height == 1 and is_sticky:
        return not _has_trusted_owner(status)
    return others_can_write(status)


def _has_trusted_owner(status: os.stat_result) -> bool:
    return status.st_uid in (_ROOT, _PROGRAM_OWNER, os.geteuid())


def _has_private_group(status: os.stat_result) -> bool:
    """Say whether the group is its owner's alone, as on systems whose usual umask is 002."""
    try:
        owner = pwd.getpwuid(status.st_uid)
        group = grp.getgrgid(status.st_gid)
    except KeyError:
        return False
    is_own = group.gr_gid == owner.pw_gid and group.gr_name == owner.pw_name
    return is_own and owner.pw_uid != _ROOT and set(group.gr_mem) <= {owner.pw_name}
