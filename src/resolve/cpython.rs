//! Which modules come with CPython 3.12, whether postc has them or not.

use crate::target::System;

const EVERYWHERE: &str = "_thread abc aifc antigravity argparse array ast asyncio atexit audioop base64 bdb \
    binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs \
    codeop collections colorsys compileall concurrent configparser contextlib \
    contextvars copy copyreg csv ctypes dataclasses datetime dbm decimal difflib dis \
    doctest email encodings ensurepip enum errno faulthandler filecmp fileinput fnmatch \
    fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib gzip \
    hashlib heapq hmac html http idlelib imaplib imghdr importlib inspect io ipaddress \
    itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal \
    math mimetypes mmap modulefinder multiprocessing netrc nntplib ntpath nturl2path \
    numbers opcode operator optparse os pathlib pdb pickle pickletools pipes pkgutil \
    platform plistlib poplib posixpath pprint profile pstats py_compile pyclbr pydoc \
    pydoc_data pyexpat queue quopri random re reprlib rlcompleter runpy sched secrets \
    select selectors shelve shlex shutil signal site smtplib sndhdr socket socketserver \
    sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep \
    struct subprocess sunau symtable sys sysconfig tabnanny tarfile telnetlib tempfile \
    textwrap this threading time timeit tkinter token tokenize tomllib trace traceback \
    tracemalloc turtle turtledemo types typing unicodedata unittest urllib uu uuid venv \
    warnings wave weakref webbrowser wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport \
    zlib zoneinfo";
const ON_WINDOWS: &str = "msilib msvcrt nt winreg winsound";
const ON_UNIX: &str = "crypt curses fcntl grp nis ossaudiodev posix pty pwd readline resource spwd syslog \
    termios tty";

/// Those that every system has.
pub fn modules() -> impl Iterator<Item = &'static str> {
    EVERYWHERE.split(' ')
}

/// `top` has no dots.
pub fn has_module(top: &str, system: System) -> bool {
    let own = if system == System::Windows { ON_WINDOWS } else { ON_UNIX };
    modules().chain(own.split(' ')).any(|name| name == top)
}
