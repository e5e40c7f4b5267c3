"""Primitives for Linux's calls. runtime/include/post_linux.h describes each."""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive
from postyp import UInt8, UInt64

SPAWN_FIELDS = 12
SPAWN_IN_SETUP = 1 << 16
SPAWN_IN_CHDIR = 1 << 17

SIGNAL_DEFAULT = 0
SIGNAL_IGNORE = 1
SIGNAL_NOTE = 2


@primitive("post_linux_file_constant", effect="pure", engine="linux")
def file_constant(index: Word) -> Word: ...


@primitive("post_linux_open", effect="blocks", engine="linux")
def open(path: bytes, flags: Word, mode: Word) -> Word: ...


@primitive("post_linux_dup2", engine="linux")
def dup2(source: Word, target: Word, is_inherited: bool) -> Word: ...


@primitive("post_linux_pipe", engine="linux")
def pipe(fields: Buffer[Word], flags: Word) -> Word: ...


@primitive("post_linux_lseek", engine="linux")
def lseek(descriptor: Word, offset: Word, whence: Word) -> int: ...


@primitive("post_linux_pread", effect="blocks", engine="linux")
def pread(descriptor: Word, data: bytes, offset: Word) -> Word: ...


@primitive("post_linux_pwrite", effect="blocks", engine="linux")
def pwrite(descriptor: Word, data: bytes, offset: Word) -> Word: ...


@primitive("post_linux_ftruncate", effect="blocks", engine="linux")
def ftruncate(descriptor: Word, size: Word) -> Word: ...


@primitive("post_linux_fdatasync", effect="blocks", engine="linux")
def fdatasync(descriptor: Word) -> Word: ...


@primitive("post_linux_fchmod", engine="linux")
def fchmod(descriptor: Word, mode: Word) -> Word: ...


@primitive("post_linux_chown", engine="linux")
def chown(path: bytes, user: Word, group: Word, follows: bool) -> Word: ...


@primitive("post_linux_mkfifo", engine="linux")
def mkfifo(path: bytes, mode: Word) -> Word: ...


@primitive("post_linux_statvfs", engine="linux")
def statvfs(path: bytes, fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_sync", effect="blocks", engine="linux")
def sync() -> None: ...


@primitive("post_linux_fcntl", effect="blocks", engine="linux")
def fcntl(descriptor: Word, command: Word, number: Word, data: Buffer[UInt8] | None) -> Word: ...


@primitive("post_linux_ioctl", effect="blocks", engine="linux")
def ioctl(descriptor: Word, request: Word, number: Word, data: Buffer[UInt8] | None) -> Word: ...


@primitive("post_linux_flock", effect="blocks", engine="linux")
def flock(descriptor: Word, operation: Word) -> Word: ...


@primitive("post_linux_lockf", effect="blocks", engine="linux")
def lockf(descriptor: Word, operation: Word, size: Word, start: Word, whence: Word) -> Word: ...


@primitive("post_linux_poll", effect="blocks", engine="linux")
def poll(fields: Buffer[Word], count: Word, milliseconds: Word) -> Word: ...


@primitive("post_linux_spawn", engine="linux")
def spawn(lists: bytes, fields: Buffer[Word], folder: bytes | None) -> Word: ...


@primitive("post_linux_exec", engine="linux")
def exec(lists: bytes, fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_fork", engine="linux")
def fork() -> Word: ...


@primitive("post_linux_system", effect="blocks", engine="linux")
def system(command: bytes) -> Word: ...


@primitive("post_linux_waitpid", effect="blocks", engine="linux")
def waitpid(process: Word, options: Word, fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_kill", engine="linux")
def kill(process: Word, number: Word) -> Word: ...


@primitive("post_linux_setsid", engine="linux")
def setsid() -> Word: ...


@primitive("post_linux_getsid", engine="linux")
def getsid(process: Word) -> Word: ...


@primitive("post_linux_getpgid", engine="linux")
def getpgid(process: Word) -> Word: ...


@primitive("post_linux_setpgid", engine="linux")
def setpgid(process: Word, group: Word) -> Word: ...


@primitive("post_linux_geteuid", engine="linux")
def geteuid() -> Word: ...


@primitive("post_linux_getegid", engine="linux")
def getegid() -> Word: ...


@primitive("post_linux_setuid", engine="linux")
def setuid(user: Word) -> Word: ...


@primitive("post_linux_setgid", engine="linux")
def setgid(group: Word) -> Word: ...


@primitive("post_linux_uname", engine="linux")
def uname(index: Word) -> str: ...


@primitive("post_linux_set_action", engine="linux")
def set_action(number: Word, action: Word) -> Word: ...


@primitive("post_linux_action", engine="linux")
def action(number: Word) -> Word: ...


@primitive("post_linux_take_signal", engine="linux")
def take_signal() -> Word: ...


@primitive("post_linux_set_wakeup", engine="linux")
def set_wakeup(descriptor: Word) -> Word: ...


@primitive("post_linux_sigmask", engine="linux")
def sigmask(how: Word, bits: UInt64) -> UInt64: ...


@primitive("post_linux_sigpending", engine="linux")
def sigpending() -> UInt64: ...


@primitive("post_linux_sigwait", effect="blocks", engine="linux")
def sigwait(bits: UInt64) -> Word: ...


@primitive("post_linux_alarm", engine="linux")
def alarm(seconds: Word) -> Word: ...


@primitive("post_linux_setitimer", engine="linux")
def setitimer(which: Word, fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_pause", effect="blocks", engine="linux")
def pause() -> None: ...


@primitive("post_linux_openpty", engine="linux")
def openpty(fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_tcgetattr", engine="linux")
def tcgetattr(descriptor: Word, fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_tcsetattr", effect="blocks", engine="linux")
def tcsetattr(descriptor: Word, when: Word, fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_tcdrain", effect="blocks", engine="linux")
def tcdrain(descriptor: Word) -> Word: ...


@primitive("post_linux_tcflush", engine="linux")
def tcflush(descriptor: Word, queue: Word) -> Word: ...


@primitive("post_linux_tcflow", engine="linux")
def tcflow(descriptor: Word, action: Word) -> Word: ...


@primitive("post_linux_tcsendbreak", effect="blocks", engine="linux")
def tcsendbreak(descriptor: Word, duration: Word) -> Word: ...


@primitive("post_linux_socket", engine="linux-sockets")
def socket(family: Word, kind: Word, protocol: Word) -> Word: ...


@primitive("post_linux_socketpair", engine="linux-sockets")
def socketpair(family: Word, kind: Word, protocol: Word, fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_bind", engine="linux-sockets")
def bind(descriptor: Word, address: bytes) -> Word: ...


@primitive("post_linux_connect", effect="blocks", engine="linux-sockets")
def connect(descriptor: Word, address: bytes) -> Word: ...


@primitive("post_linux_listen", engine="linux-sockets")
def listen(descriptor: Word, backlog: Word) -> Word: ...


@primitive("post_linux_accept", effect="blocks", engine="linux-sockets")
def accept(descriptor: Word, address: bytes, fields: Buffer[Word]) -> Word: ...


@primitive("post_linux_shutdown", engine="linux-sockets")
def shutdown(descriptor: Word, how: Word) -> Word: ...


@primitive("post_linux_socket_name", engine="linux-sockets")
def socket_name(descriptor: Word, of_peer: bool, address: bytes) -> Word: ...


@primitive("post_linux_getsockopt", engine="linux-sockets")
def getsockopt(descriptor: Word, level: Word, name: Word, data: bytes) -> Word: ...


@primitive("post_linux_setsockopt", engine="linux-sockets")
def setsockopt(descriptor: Word, level: Word, name: Word, data: bytes) -> Word: ...


@primitive("post_linux_sendto", effect="blocks", engine="linux-sockets")
def sendto(
    descriptor: Word, data: bytes, start: Word, flags: Word, address: bytes | None
) -> Word: ...


@primitive("post_linux_recvfrom", effect="blocks", engine="linux-sockets")
def recvfrom(
    descriptor: Word, data: bytes, flags: Word, address: bytes | None, fields: Buffer[Word] | None
) -> Word: ...


@primitive("post_linux_set_patience", engine="linux-sockets")
def set_patience(descriptor: Word, microseconds: Word) -> Word: ...


@primitive("post_linux_has_patience", engine="linux-sockets")
def has_patience(descriptor: Word) -> bool: ...


@primitive("post_linux_inet_pton", engine="linux-sockets")
def inet_pton(family: Word, text: bytes) -> bytes | None: ...


@primitive("post_linux_inet_ntop", engine="linux-sockets")
def inet_ntop(family: Word, packed: bytes) -> str: ...


@primitive("post_linux_getaddrinfo", effect="blocks", engine="linux-sockets")
def getaddrinfo(
    host: bytes | None, service: bytes | None, fields: Buffer[Word]
) -> bytes | None: ...


@primitive("post_linux_gai_strerror", engine="linux-sockets")
def gai_strerror(code: Word) -> str: ...


@primitive("post_linux_open_folder", engine="linux")
def open_folder(parent: Word, name: bytes, forces: bool) -> Word: ...


@primitive("post_linux_list_folder", engine="linux")
def list_folder(descriptor: Word) -> str | None: ...


@primitive("post_linux_unlinkat", engine="linux")
def unlinkat(parent: Word, name: bytes, is_folder: bool) -> Word: ...


@primitive("post_linux_libc_version", engine="linux")
def libc_version() -> str: ...


@primitive("post_linux_page_size", engine="linux")
def page_size() -> Word: ...


@primitive("post_linux_mmap", engine="linux")
def mmap(size: Word, protection: Word, flags: Word, descriptor: Word, offset: Word) -> Word: ...


@primitive("post_linux_mremap", engine="linux")
def mremap(address: Word, size: Word, new_size: Word) -> Word: ...


@primitive("post_linux_munmap", engine="linux")
def munmap(address: Word, size: Word) -> None: ...


@primitive("post_linux_msync", effect="blocks", engine="linux")
def msync(address: Word, size: Word) -> Word: ...


@primitive("post_linux_madvise", engine="linux")
def madvise(address: Word, size: Word, advice: Word) -> Word: ...


@primitive("post_linux_load", engine="linux")
def load(data: bytes, address: Word) -> None: ...


@primitive("post_linux_store", engine="linux")
def store(address: Word, data: bytes) -> None: ...


@primitive("post_linux_search", engine="linux")
def search(address: Word, size: Word, sought: bytes, is_last: bool) -> Word: ...
