//! The diagnostic codes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Syntax = 0,
    TypeMismatch = 100,
    UndefinedName = 101,
    NoAttribute = 102,
    BadArguments = 103,
    BadOperand = 104,
    BadAnnotation = 105,
    CannotInfer = 106,
    MissingReturn = 107,
    LiteralOutOfRange = 108,
    BadDefinition = 109,
    ReadOnly = 110,
    DataFrame = 400,
    CircularImport = 500,
    DuplicateExport = 501,
    UnresolvedCall = 502,
    PrivateCall = 503,
    ModuleNotFound = 504,
    Unsupported = 900,
    Limit = 901,
}
