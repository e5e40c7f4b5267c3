"""The exceptions of the DB-API, and SQLite's result codes."""

from __future__ import annotations

from typing import Any

from _postc.calls import declare

CODES: dict[str, int] = {}
declare(
    CODES,
    "SQLITE_",
    "ABORT=4 AUTH=23 BUSY=5 CANTOPEN=14 CONSTRAINT=19 CORRUPT=11 DONE=101 EMPTY=16 ERROR=1 "
    "FORMAT=24 FULL=13 INTERNAL=2 INTERRUPT=9 IOERR=10 LOCKED=6 MISMATCH=20 MISUSE=21 NOLFS=22 "
    "NOMEM=7 NOTADB=26 NOTFOUND=12 OK=0 PERM=3 PROTOCOL=15 RANGE=25 READONLY=8 ROW=100 SCHEMA=17 "
    "TOOBIG=18 NOTICE=27 WARNING=28 ABORT_ROLLBACK=516 BUSY_RECOVERY=261 CANTOPEN_FULLPATH=782 "
    "CANTOPEN_ISDIR=526 CANTOPEN_NOTEMPDIR=270 CORRUPT_VTAB=267 IOERR_ACCESS=3338 "
    "IOERR_BLOCKED=2826 IOERR_CHECKRESERVEDLOCK=3594 IOERR_CLOSE=4106 IOERR_DELETE=2570 "
    "IOERR_DELETE_NOENT=5898 IOERR_DIR_CLOSE=4362 IOERR_DIR_FSYNC=1290 IOERR_FSTAT=1802 "
    "IOERR_FSYNC=1034 IOERR_LOCK=3850 IOERR_NOMEM=3082 IOERR_RDLOCK=2314 IOERR_READ=266 "
    "IOERR_SEEK=5642 IOERR_SHMLOCK=5130 IOERR_SHMMAP=5386 IOERR_SHMOPEN=4618 IOERR_SHMSIZE=4874 "
    "IOERR_SHORT_READ=522 IOERR_TRUNCATE=1546 IOERR_UNLOCK=2058 IOERR_WRITE=778 "
    "LOCKED_SHAREDCACHE=262 READONLY_CANTLOCK=520 READONLY_RECOVERY=264 CONSTRAINT_CHECK=275 "
    "CONSTRAINT_COMMITHOOK=531 CONSTRAINT_FOREIGNKEY=787 CONSTRAINT_FUNCTION=1043 "
    "CONSTRAINT_NOTNULL=1299 CONSTRAINT_PRIMARYKEY=1555 CONSTRAINT_TRIGGER=1811 "
    "CONSTRAINT_UNIQUE=2067 CONSTRAINT_VTAB=2323 READONLY_ROLLBACK=776 IOERR_MMAP=6154 "
    "NOTICE_RECOVER_ROLLBACK=539 NOTICE_RECOVER_WAL=283 BUSY_SNAPSHOT=517 IOERR_GETTEMPPATH=6410 "
    "WARNING_AUTOINDEX=284 CANTOPEN_CONVPATH=1038 IOERR_CONVPATH=6666 CONSTRAINT_ROWID=2579 "
    "READONLY_DBMOVED=1032 AUTH_USER=279 IOERR_VNODE=6922 IOERR_AUTH=7178 OK_LOAD_PERMANENTLY=256 "
    "IOERR_BEGIN_ATOMIC=7434 IOERR_COMMIT_ATOMIC=7690 IOERR_ROLLBACK_ATOMIC=7946 "
    "ERROR_MISSING_COLLSEQ=257 ERROR_RETRY=513 READONLY_CANTINIT=1288 READONLY_DIRECTORY=1544 "
    "CORRUPT_SEQUENCE=523 LOCKED_VTAB=518 CANTOPEN_DIRTYWAL=1294 ERROR_SNAPSHOT=769 "
    "CANTOPEN_SYMLINK=1550 CONSTRAINT_PINNED=2835 OK_SYMLINK=512 BUSY_TIMEOUT=773 "
    "CORRUPT_INDEX=779 IOERR_DATA=8202 IOERR_CORRUPTFS=8458",
)


def _define(name: str, base: type) -> Any:
    return type(name, (base,), {"__module__": "sqlite3"})


Warning = _define("Warning", Exception)
Error = _define("Error", Exception)
InterfaceError = _define("InterfaceError", Error)
DatabaseError = _define("DatabaseError", Error)
DataError = _define("DataError", DatabaseError)
IntegrityError = _define("IntegrityError", DatabaseError)
InternalError = _define("InternalError", DatabaseError)
NotSupportedError = _define("NotSupportedError", DatabaseError)
OperationalError = _define("OperationalError", DatabaseError)
ProgrammingError = _define("ProgrammingError", DatabaseError)
ALL = {
    kind.__name__: kind
    for kind in (Warning, Error, *Error.__subclasses__(), *DatabaseError.__subclasses__())
}

_MEANINGS = {
    DataError: "TOOBIG",
    IntegrityError: "CONSTRAINT MISMATCH",
    InterfaceError: "MISUSE RANGE",
    InternalError: "INTERNAL NOTFOUND",
    OperationalError: "ERROR PERM ABORT BUSY LOCKED READONLY INTERRUPT IOERR FULL CANTOPEN "
    "PROTOCOL EMPTY SCHEMA",
}
_KINDS = {CODES["SQLITE_" + it]: kind for kind, names in _MEANINGS.items() for it in names.split()}
_NAMES = {code: name for name, code in CODES.items()}


def raise_error(code: int, message: str) -> None:
    if code & 0xFF == CODES["SQLITE_NOMEM"]:
        raise MemoryError
    error = _KINDS.get(code & 0xFF, DatabaseError)(message)
    error.sqlite_errorcode, error.sqlite_errorname = code, _NAMES.get(code, "unknown")
    raise error
