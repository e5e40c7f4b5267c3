//! The diagnostic codes. This one table feeds `postc explain` and `docs/diagnostics.md`.

use std::fmt;

macro_rules! codes {
    ($($name:ident = $number:literal, $title:literal, $explanation:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $(#[doc = $title] $name = $number,)*
        }

        impl Code {
            /// Every code, in ascending order.
            pub const ALL: &[Code] = &[$(Code::$name),*];

            pub fn title(self) -> &'static str {
                match self {
                    $(Code::$name => $title,)*
                }
            }

            /// What the rule is and how to meet it, in Markdown.
            pub fn explanation(self) -> &'static str {
                match self {
                    $(Code::$name => $explanation,)*
                }
            }
        }
    };
}

codes! {
    Syntax = 0, "Syntax error",
        "The file is not valid Python 3.12: it cannot be decoded or parsed, or it breaks a rule that\n\
         CPython's compiler enforces, such as `return` outside a function.";
    ExecStatement = 1, "`exec` statement",
        "`exec code` is Python 2. A compiled program has no interpreter, so put the code in a function\n\
         and call it.";
    NeedsInterpreter = 2, "Call that needs an interpreter",
        "`eval`, `exec`, `compile`, `globals`, `locals`, `vars`, `dir` and `breakpoint` need source code\n\
         or namespaces at run time, and a compiled program has neither. Call functions directly, and\n\
         keep values that are chosen by name in a `dict`.";
    Reflection = 3, "Attribute chosen at run time",
        "Attributes have fixed places in a compiled object, so `getattr`, `setattr`, `delattr` and\n\
         `hasattr` are not available. Write `value.name`, test the type with `isinstance`, or use a `dict`.";
    DynamicImport = 4, "Call to `__import__`",
        "All modules are found when the program is compiled. Use an `import` statement.";
    DynamicClass = 5, "Class made at run time",
        "`type(name, bases, namespace)` makes a class whose layout the compiler cannot know. Use a `class`\n\
         statement.";
    Global = 6, "`global` statement",
        "A function cannot rebind a module's names. Pass the value in and return the new one, or keep it\n\
         in a field of an object.";
    Nonlocal = 7, "`nonlocal` statement",
        "A nested function cannot rebind the names of the function around it. Return the new value, or\n\
         keep it in a field of an object that both can see.";
    RelativeImport = 8, "Relative import",
        "Imports name a module in full: write `from package.module import name` for\n\
         `from .module import name`.";
    Metaclass = 9, "Metaclass",
        "Classes are laid out by the compiler, so no code may take part in making them. Use a base class\n\
         or `@dataclass`.";
    MultipleInheritance = 10, "Multiple inheritance",
        "A class has at most one base. Keep the others as fields, or describe what they share with a\n\
         `Protocol`. Write `class Box[T](Base)` in place of a `Generic[T]` base.";
    AsyncDef = 11, "`async def`",
        "POST Python has no coroutines. Use a plain `def`.";
    Await = 12, "`await`",
        "POST Python has no coroutines. Call a plain function and use its result.";
    AsyncFor = 13, "`async for`",
        "POST Python has no asynchronous iteration, in loops or in comprehensions. Use a plain `for`.";
    AsyncWith = 14, "`async with`",
        "POST Python has no asynchronous context managers. Use a plain `with`.";
    UnannotatedParameter = 20, "Parameter without a type",
        "An exported function or a kernel needs the whole type of each parameter, as in\n\
         `def scale(x: list[float]) -> float`. Under `--standard` every function does. A first parameter\n\
         named `self` or `cls` is exempt.";
    UnannotatedReturn = 21, "Function without a return type",
        "An exported function or a kernel needs a return annotation, which is `-> None` if it returns\n\
         nothing. Under `--standard` every function does, `__init__` included.";
    VariadicPositional = 22, "`*args` parameter",
        "A function takes a fixed number of arguments. Take a `list[T]` or a `tuple[T, ...]` instead.";
    VariadicKeyword = 23, "`**kwargs` parameter",
        "A function takes a fixed set of arguments. Name each one, with a default, or take a\n\
         `dict[str, T]`.";
    StarredArgument = 24, "Starred argument",
        "`f(*values)` hides the number of arguments from the compiler. Pass each one, or pass the\n\
         sequence whole.";
    Delete = 25, "`del` statement",
        "Values are released when their last reference goes. To remove an item, call `pop`; to remove a\n\
         slice, assign `[]` to it.";
    Yield = 30, "`yield`",
        "POST Python has no generator functions. Return a list, use a generator expression, or write a\n\
         class with `__iter__` and `__next__`.";
    YieldFrom = 31, "`yield from`",
        "POST Python has no generator functions. Collect the items with `list.extend` and return the list.";
    Lambda = 32, "`lambda`",
        "A lambda cannot carry annotations. Define a function with annotations and pass its name.";
    ExceptStar = 33, "`except*`",
        "POST Python has no exception groups. Use a plain `except`.";
    TypeMismatch = 100, "Mismatched types",
        "A value's type is not the one that its place requires. Convert the value, narrow it with\n\
         `isinstance` or `is not None`, or change the annotation.";
    UndefinedName = 101, "Undefined name",
        "The name is not a local, a name of the module, an import or a built-in.";
    NoAttribute = 102, "No such attribute",
        "The value's type has no field or method of this name. Every member of a union must have it, so\n\
         rule out `None` first.";
    BadArguments = 103, "Arguments do not fit",
        "The call passes too many or too few arguments, repeats one, or uses a keyword that the function\n\
         does not have. Or its constant regular expression is wrong, and no handler round the call or its\n\
         callers could catch `re.error`.";
    BadOperand = 104, "Unsupported operand",
        "The operator, subscript, call or loop is not defined for a value of this type.";
    BadAnnotation = 105, "Invalid annotation",
        "The expression is not a type, or has the wrong number of type arguments.";
    CannotInfer = 106, "Type cannot be inferred",
        "Nothing in the function fixes this value's type. Annotate it, as in `names: list[str] = []`.";
    MissingReturn = 107, "Missing return",
        "The function can reach its end, where Python returns `None`, but its return type excludes `None`.\n\
         Return a value or raise on every path.";
    LiteralOutOfRange = 108, "Literal out of range",
        "The number does not fit its type. A literal beside a sized operand takes that operand's type, and\n\
         in some builds an `int` has 64 bits.";
    BadDefinition = 109, "Invalid definition",
        "The function, class or variable is defined in a way that contradicts itself or another\n\
         definition.";
    ReadOnly = 110, "Assignment to something read-only",
        "The target cannot be changed once it is made, like a `Final` name or a field of a frozen\n\
         dataclass. Make a new value instead.";
    ShapeMismatch = 300, "Shapes that do not match",
        "The ranks or declared extents of these arrays show that they cannot be assigned, broadcast or\n\
         multiplied. What the types do not show is checked when the program runs.";
    BadIndex = 301, "Invalid array index",
        "The index has more parts than the array has axes, lies outside a declared extent, or is not an int,\n\
         a slice, `...`, `None` or an array of ints or bools.";
    DtypeMismatch = 302, "Array of another dtype",
        "An array is never converted implicitly, since the copy would not share its elements. Use `astype`.";
    BadArrayType = 303, "Invalid array type",
        "An array is declared as `Array[DType]`, with an optional `Shape[...]` and then an optional layout, or\n\
         as `NDArray[DType]`. With a bare `np.ndarray`, the dtype must follow from the value that is passed,\n\
         returned or stored in a field.";
    BadLayout = 310, "Invalid ufunc layout",
        "A layout names the core dimensions of each input and output, as in `(m,k),(k,n)->(m,n)`. Names\n\
         are in lower case, a scalar is `()`, and an array's declared rank must agree.";
    DataFrame = 400, "DataFrame code",
        "postc does not implement the standard's DataFrame profile. Use lists or dataclasses.";
    CircularImport = 500, "Circular import",
        "Modules are initialised in import order, so none may import itself, directly or through others.\n\
         Move what they share into a module of its own.";
    DuplicateExport = 501, "Duplicate public name",
        "The public functions of a library share one C namespace. Rename one of them, or make it private\n\
         with a leading underscore. Executables are exempt.";
    UnresolvedCall = 502, "Call target not found",
        "The function is not defined in this module, imported from a POST module or a listed extension,\n\
         or built in.";
    PrivateCall = 503, "Call to another module's private function",
        "A function whose name starts with an underscore is visible only in its own module. Rename it, or\n\
         call it through a public function.";
    ModuleNotFound = 504, "Module not found",
        "The module is not beside the entry file, on a `--search-path`, in postc's standard library or\n\
         among the extensions in `pyproject.toml`.";
    NoCForm = 505, "Export that C cannot call",
        "A C library's functions take and return numbers, `str`, `bytes`, arrays, and dataclasses or fixed\n\
         tuples of those. Make any other function private or leave it out of `__all__`, or build an\n\
         extension module.";
    Unsupported = 900, "Not supported",
        "The code is valid POST Python, but postc cannot compile it. The message names the construct.";
    Limit = 901, "Limit exceeded",
        "The code is past one of the compiler's limits; the message says which. docs/limits.md lists them.";
}

impl Code {
    /// Reads `PP032`, `pp032` or `32`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_uppercase();
        let number: u32 = text.strip_prefix("PP").unwrap_or(&text).parse().ok()?;
        Self::ALL.iter().copied().find(|&code| code as u32 == number)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "PP{:03}", *self as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    const INTRODUCTION: &str = "# Diagnostic codes\n\n\
        `postc explain CODE` prints an entry of this page. Both come from the table in\n\
        `src/diagnostics/codes.rs`; after changing it, run `POSTC_BLESS=1 cargo test --lib manual`.\n\n\
        PP001 to PP033, PP500 and PP503 are the rules of [`--standard`](language.md#the-standard). Without it, postc\n\
        reports one only for [what it cannot compile](language.md#what-is-refused).\n";

    #[test]
    fn the_manual_matches_the_table() {
        let entry = |code: &Code| format!("\n## {code}: {}\n\n{}\n", code.title(), code.explanation());
        let page = INTRODUCTION.to_owned() + &Code::ALL.iter().map(entry).collect::<String>();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/diagnostics.md");
        if std::env::var_os("POSTC_BLESS").is_some() {
            std::fs::write(path, &page).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == page, "{path} is stale: rerun with POSTC_BLESS=1");
    }

    #[test]
    fn codes_ascend_and_read_back() {
        assert!(Code::ALL.is_sorted_by_key(|&code| code as u32));
        for &code in Code::ALL {
            assert_eq!(Code::parse(&code.to_string()), Some(code));
        }
        assert_eq!(Code::parse("pp32"), Some(Code::Lambda));
        assert_eq!(Code::parse("PP999"), None);
    }
}
