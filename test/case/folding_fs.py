"""Mounts a folder so that names keep their spelling but match in any case and Unicode normalisation, as on APFS.

Usage: folding_fs.py <folder> <mount point>
"""

import os
import sys
import unicodedata
from collections.abc import Callable

from fusepy import FUSE

STAT_FIELDS = ("st_mode", "st_ino", "st_nlink", "st_uid", "st_gid", "st_size", "st_blocks")
VOLUME_FIELDS = ("f_bsize", "f_frsize", "f_blocks", "f_bfree", "f_bavail", "f_files", "f_ffree", "f_namemax")


def folded(name: str) -> str:
    # Names arrive as Latin-1, so that bytes which are not UTF-8 get through.
    return unicodedata.normalize("NFD", name.encode("latin-1").decode(errors="surrogateescape").casefold())


class FoldingFileSystem:
    use_ns = True

    def __init__(self, folder: str) -> None:
        self.folder = os.fsencode(folder)

    def __call__(self, operation: str, *args: object) -> object:
        method: Callable[..., object] = getattr(self, operation)
        return method(*args)

    def stored(self, path: str) -> bytes:
        """Where `path` is kept. A name that matches no entry stays as it is spelled."""
        parent, name = os.path.split(path)
        if name.startswith(".fuse_hidden"):
            # FUSE renames a file that is deleted while it is open, which must not keep its folder from being removed.
            return os.path.join(self.folder, name.encode())
        found = self.folder + path.encode("latin-1")
        if os.path.lexists(found):
            return found
        folder, wanted = self.stored(parent), folded(name)
        matches = (entry for entry in os.listdir(folder) if folded(entry.decode("latin-1")) == wanted)
        return os.path.join(folder, next(matches, name.encode("latin-1")))

    def getattr(self, path: str, handle: int | None = None) -> dict[str, int]:
        stats = os.fstat(handle) if handle else os.lstat(self.stored(path))
        times = {"st_atime": stats.st_atime_ns, "st_mtime": stats.st_mtime_ns, "st_ctime": stats.st_ctime_ns}
        return {field: getattr(stats, field) for field in STAT_FIELDS} | times

    def statfs(self, path: str) -> dict[str, int]:
        stats = os.statvfs(self.folder)
        return {field: getattr(stats, field) for field in VOLUME_FIELDS}

    def readdir(self, path: str, handle: int) -> list[str]:
        return [".", "..", *(entry.decode("latin-1") for entry in os.listdir(self.stored(path)))]

    def rename(self, old: str, new: str) -> None:
        source, target = self.stored(old), self.stored(new)
        if source == target:
            target = os.path.join(os.path.dirname(target), os.path.basename(new).encode("latin-1"))
        os.rename(source, target)

    def create(self, path: str, mode: int) -> int:
        return os.open(self.stored(path), os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)

    def open(self, path: str, flags: int) -> int:
        return os.open(self.stored(path), flags)

    def read(self, path: str, size: int, offset: int, handle: int) -> bytes:
        return os.pread(handle, size, offset)

    def write(self, path: str, data: bytes, offset: int, handle: int) -> int:
        return os.pwrite(handle, data, offset)

    def truncate(self, path: str, length: int, handle: int | None = None) -> None:
        os.truncate(handle or self.stored(path), length)

    def release(self, path: str, handle: int) -> None:
        os.close(handle)

    def mkdir(self, path: str, mode: int) -> None:
        os.mkdir(self.stored(path), mode)

    def rmdir(self, path: str) -> None:
        os.rmdir(self.stored(path))

    def unlink(self, path: str) -> None:
        os.unlink(self.stored(path))

    def symlink(self, path: str, target: str) -> None:
        os.symlink(target.encode("latin-1"), self.stored(path))

    def readlink(self, path: str) -> str:
        return os.readlink(self.stored(path)).decode("latin-1")

    def link(self, path: str, existing: str) -> None:
        os.link(self.stored(existing), self.stored(path), follow_symlinks=False)

    def chmod(self, path: str, mode: int) -> None:
        os.chmod(self.stored(path), mode)

    def chown(self, path: str, user: int, group: int) -> None:
        os.lchown(self.stored(path), user, group)

    def utimens(self, path: str, times: tuple[int, int]) -> None:
        os.utime(self.stored(path), ns=times, follow_symlinks=False)


if __name__ == "__main__":
    os.umask(0)
    # The kernel must remember no name, since it does not know which ones lead to the same file.
    uncached = {"entry_timeout": 0, "attr_timeout": 0, "negative_timeout": 0}
    options = {"foreground": True, "nothreads": True, "use_ino": True, "big_writes": True}
    FUSE(FoldingFileSystem(sys.argv[1]), sys.argv[2], encoding="latin-1", **options, **uncached)
