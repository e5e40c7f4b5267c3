"""Primitives for the file system and the process. runtime/include/post_os.h describes each."""

from typing import NoReturn

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive

STAT_FIELDS = 16


@primitive("post_os_stat")
def os_stat(path: bytes, follow_links: bool, fields: Buffer[Word]) -> Word: ...


@primitive("post_os_stat_descriptor")
def os_stat_descriptor(descriptor: Word, fields: Buffer[Word]) -> Word: ...


@primitive("post_os_access")
def os_access(path: bytes, mode: Word) -> Word: ...


@primitive("post_os_chmod")
def os_chmod(path: bytes, mode: Word) -> Word: ...


@primitive("post_os_set_times")
def os_set_times(path: bytes, times: Buffer[Word] | None) -> Word: ...


@primitive("post_os_truncate", effect="blocks")
def os_truncate(path: bytes, size: Word) -> Word: ...


@primitive("post_os_mkdir")
def os_mkdir(path: bytes, mode: Word) -> Word: ...


@primitive("post_os_rmdir")
def os_rmdir(path: bytes) -> Word: ...


@primitive("post_os_chdir")
def os_chdir(path: bytes) -> Word: ...


@primitive("post_os_unlink", effect="blocks")
def os_unlink(path: bytes) -> Word: ...


@primitive("post_os_rename", effect="blocks")
def os_rename(source: bytes, target: bytes) -> Word: ...


@primitive("post_os_replace", effect="blocks")
def os_replace(source: bytes, target: bytes) -> Word: ...


@primitive("post_os_link")
def os_link(target: bytes, path: bytes) -> Word: ...


@primitive("post_os_symlink")
def os_symlink(target: bytes, path: bytes) -> Word: ...


@primitive("post_os_getcwd")
def os_getcwd() -> str | None: ...


@primitive("post_os_full_path")
def os_full_path(path: bytes) -> str | None: ...


@primitive("post_os_final_path")
def os_final_path(path: bytes) -> str | None: ...


@primitive("post_os_readlink")
def os_readlink(path: bytes) -> str | None: ...


@primitive("post_os_list")
def os_list(path: bytes) -> str | None: ...


@primitive("post_os_home")
def os_home(user: bytes) -> str | None: ...


@primitive("post_os_error")
def os_error() -> Word: ...


@primitive("post_os_create", effect="blocks")
def os_create(path: bytes, mode: Word, exclusive: bool) -> Word: ...


@primitive("post_os_read", effect="blocks")
def os_read(descriptor: Word, data: bytes, size: Word) -> Word: ...


@primitive("post_os_write", effect="blocks")
def os_write(descriptor: Word, data: bytes, size: Word) -> Word: ...


@primitive("post_os_sync", effect="blocks")
def os_sync(descriptor: Word) -> Word: ...


@primitive("post_os_is_terminal")
def os_is_terminal(descriptor: Word) -> bool: ...


@primitive("post_os_random")
def os_random(data: bytes) -> Word: ...


@primitive("post_os_variable")
def os_variable(index: Word) -> str | None: ...


@primitive("post_os_set_variable")
def os_set_variable(name: bytes, value: bytes | None) -> Word: ...


@primitive("post_os_process_id")
def os_process_id() -> Word: ...


@primitive("post_os_parent_id")
def os_parent_id() -> Word: ...


@primitive("post_os_user_id")
def os_user_id() -> Word: ...


@primitive("post_os_group_id")
def os_group_id() -> Word: ...


@primitive("post_os_umask")
def os_umask(mask: Word) -> Word: ...


@primitive("post_os_cpu_count")
def os_cpu_count() -> Word: ...


@primitive("post_os_exit")
def os_exit(status: Word) -> NoReturn: ...
