//! The C names under which a debugger finds the program's variables.

use crate::ir::Program;

const RESERVED: &str = "alignas alignof asm auto bool case char const constexpr default do double enum extern \
    false float goto i386 inline int linux long nullptr register restrict short signed sizeof static \
    static_assert struct switch thread_local true typedef typeof typeof_unqual union unix unsigned void \
    volatile NULL";
const RESERVED_STARTS: [&str; 10] =
    ["_", "post_", "POST_", "INT", "UINT", "SIZE_", "PTRDIFF_", "SIG_", "WCHAR_", "WINT_"];

/// Python's name, with a `_` after it if C or the generated code may have a use for it.
pub fn name(python: &str, program: &Program) -> String {
    let stem = python.trim_end_matches('_');
    let is_numbered = |letter| stem.strip_prefix(letter).is_some_and(|rest| rest.parse::<u32>().is_ok());
    let is_taken = RESERVED.split(' ').any(|word| word == stem)
        || RESERVED_STARTS.iter().any(|start| python.starts_with(start))
        || stem.ends_with("_t")
        || ['v', 'd'].into_iter().any(is_numbered)
        || program.primitives.values().any(|primitive| primitive.symbol == stem);
    format!("{python}{}", if is_taken { "_" } else { "" })
}
