"""The bits of a file's mode."""

ST_MODE = 0
ST_INO = 1
ST_DEV = 2
ST_NLINK = 3
ST_UID = 4
ST_GID = 5
ST_SIZE = 6
ST_ATIME = 7
ST_MTIME = 8
ST_CTIME = 9

S_IFIFO = 0o10000
S_IFCHR = 0o20000
S_IFDIR = 0o40000
S_IFBLK = 0o60000
S_IFREG = 0o100000
S_IFLNK = 0o120000
S_IFSOCK = 0o140000
S_IFDOOR = 0
S_IFPORT = 0
S_IFWHT = 0
S_ISUID = 0o4000
S_ISGID = 0o2000
S_ENFMT = S_ISGID
S_ISVTX = 0o1000
S_IREAD = 0o400
S_IWRITE = 0o200
S_IEXEC = 0o100
S_IRWXU = 0o700
S_IRUSR = 0o400
S_IWUSR = 0o200
S_IXUSR = 0o100
S_IRWXG = 0o70
S_IRGRP = 0o40
S_IWGRP = 0o20
S_IXGRP = 0o10
S_IRWXO = 0o7
S_IROTH = 0o4
S_IWOTH = 0o2
S_IXOTH = 0o1

UF_NODUMP = 0x1
UF_IMMUTABLE = 0x2
UF_APPEND = 0x4
UF_OPAQUE = 0x8
UF_NOUNLINK = 0x10
UF_COMPRESSED = 0x20
UF_HIDDEN = 0x8000
SF_ARCHIVED = 0x10000
SF_IMMUTABLE = 0x20000
SF_APPEND = 0x40000
SF_NOUNLINK = 0x100000
SF_SNAPSHOT = 0x200000

FILE_ATTRIBUTE_READONLY = 0x1
FILE_ATTRIBUTE_HIDDEN = 0x2
FILE_ATTRIBUTE_SYSTEM = 0x4
FILE_ATTRIBUTE_DIRECTORY = 0x10
FILE_ATTRIBUTE_ARCHIVE = 0x20
FILE_ATTRIBUTE_DEVICE = 0x40
FILE_ATTRIBUTE_NORMAL = 0x80
FILE_ATTRIBUTE_TEMPORARY = 0x100
FILE_ATTRIBUTE_SPARSE_FILE = 0x200
FILE_ATTRIBUTE_REPARSE_POINT = 0x400
FILE_ATTRIBUTE_COMPRESSED = 0x800
FILE_ATTRIBUTE_OFFLINE = 0x1000
FILE_ATTRIBUTE_NOT_CONTENT_INDEXED = 0x2000
FILE_ATTRIBUTE_ENCRYPTED = 0x4000
FILE_ATTRIBUTE_INTEGRITY_STREAM = 0x8000
FILE_ATTRIBUTE_VIRTUAL = 0x10000
FILE_ATTRIBUTE_NO_SCRUB_DATA = 0x20000


def S_IMODE(mode: int, /) -> int:
    return mode & 0o7777


def S_IFMT(mode: int, /) -> int:
    return mode & 0o170000


def S_ISDIR(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFDIR


def S_ISCHR(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFCHR


def S_ISBLK(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFBLK


def S_ISREG(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFREG


def S_ISFIFO(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFIFO


def S_ISLNK(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFLNK


def S_ISSOCK(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFSOCK


def S_ISDOOR(mode: int, /) -> bool:
    return False


def S_ISPORT(mode: int, /) -> bool:
    return False


def S_ISWHT(mode: int, /) -> bool:
    return False


def filemode(mode: int, /) -> str:
    text = "?pc?d?b?-?l?s???"[S_IFMT(mode) >> 12]
    for shift, special in [(2, "Ss"), (1, "Ss"), (0, "Tt")]:
        bits = mode >> 3 * shift
        text += "-r"[bits >> 2 & 1] + "-w"[bits >> 1 & 1]
        text += (special if mode >> 9 + shift & 1 else "-x")[bits & 1]
    return text
