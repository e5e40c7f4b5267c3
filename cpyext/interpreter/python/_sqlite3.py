"""`_sqlite3`."""

from __future__ import annotations

from typing import Any

import _postc_sqlite as _native
from _postc import calls as _calls
from _postc.sqlite import errors as _errors
from _postc.sqlite.blobs import Blob  # noqa: F401
from _postc.sqlite.connections import LEGACY_TRANSACTION_CONTROL, Connection  # noqa: F401
from _postc.sqlite.cursors import Cursor  # noqa: F401
from _postc.sqlite.errors import (  # noqa: F401
    DatabaseError,
    DataError,
    Error,
    IntegrityError,
    InterfaceError,
    InternalError,
    NotSupportedError,
    OperationalError,
    ProgrammingError,
    Warning,
)
from _postc.sqlite.values import (  # noqa: F401
    PARSE_COLNAMES,
    PARSE_DECLTYPES,
    PrepareProtocol,
    Row,
    adapt,
    adapters,
    converters,
    register_adapter,
    register_converter,
)

sqlite_version, threadsafety, _deprecated_version = _native.version, 3, "2.6.0"
_calls.names_of(__name__).update(_errors.CODES)
_calls.declare(
    _calls.names_of(__name__),
    "SQLITE_",
    "DENY=1 IGNORE=2 CREATE_INDEX=1 CREATE_TABLE=2 CREATE_TEMP_INDEX=3 CREATE_TEMP_TABLE=4 "
    "CREATE_TEMP_TRIGGER=5 CREATE_TEMP_VIEW=6 CREATE_TRIGGER=7 CREATE_VIEW=8 DELETE=9 "
    "DROP_INDEX=10 DROP_TABLE=11 DROP_TEMP_INDEX=12 DROP_TEMP_TABLE=13 DROP_TEMP_TRIGGER=14 "
    "DROP_TEMP_VIEW=15 DROP_TRIGGER=16 DROP_VIEW=17 INSERT=18 PRAGMA=19 READ=20 SELECT=21 "
    "TRANSACTION=22 UPDATE=23 ATTACH=24 DETACH=25 ALTER_TABLE=26 REINDEX=27 ANALYZE=28 "
    "CREATE_VTABLE=29 DROP_VTABLE=30 FUNCTION=31 SAVEPOINT=32 RECURSIVE=33 LIMIT_LENGTH=0 "
    "LIMIT_SQL_LENGTH=1 LIMIT_COLUMN=2 LIMIT_EXPR_DEPTH=3 LIMIT_COMPOUND_SELECT=4 LIMIT_VDBE_OP=5 "
    "LIMIT_FUNCTION_ARG=6 LIMIT_ATTACHED=7 LIMIT_LIKE_PATTERN_LENGTH=8 LIMIT_VARIABLE_NUMBER=9 "
    "LIMIT_TRIGGER_DEPTH=10 LIMIT_WORKER_THREADS=11 DBCONFIG_ENABLE_FKEY=1002 "
    "DBCONFIG_ENABLE_TRIGGER=1003 DBCONFIG_ENABLE_FTS3_TOKENIZER=1004 "
    "DBCONFIG_ENABLE_LOAD_EXTENSION=1005 DBCONFIG_NO_CKPT_ON_CLOSE=1006 DBCONFIG_ENABLE_QPSG=1007 "
    "DBCONFIG_TRIGGER_EQP=1008 DBCONFIG_RESET_DATABASE=1009 DBCONFIG_DEFENSIVE=1010 "
    "DBCONFIG_WRITABLE_SCHEMA=1011 DBCONFIG_DQS_DDL=1014 DBCONFIG_DQS_DML=1013 "
    "DBCONFIG_LEGACY_ALTER_TABLE=1012 DBCONFIG_ENABLE_VIEW=1015 DBCONFIG_LEGACY_FILE_FORMAT=1016 "
    "DBCONFIG_TRUSTED_SCHEMA=1017",
)


def connect(*args: Any, **options: Any) -> Any:
    return (args[5] if len(args) > 5 else options.get("factory", Connection))(*args, **options)


def complete_statement(statement: str) -> bool:
    return _native.is_complete(statement)


def enable_callback_tracebacks(enable: Any, /) -> None:
    _native.show_errors(bool(enable))
