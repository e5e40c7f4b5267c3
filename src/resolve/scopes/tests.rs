use std::path::Path;
use std::process::Command;

use super::*;
use crate::diagnostics::Sources;
use crate::resolve::admit;
use crate::syntax::Dialect;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scopes");

fn with_scopes<R>(source: &[u8], work: impl FnOnce(&Scopes) -> R) -> R {
    let parsed = admit::parse(&mut Sources::default(), Path::new("a.py"), source, Dialect::Manifest);
    work(&Scopes::analyse(&parsed.module.unwrap_or_else(|| panic!("{:?}", parsed.diagnostics)).body))
}

fn sorted<T: AsRef<str>>(words: impl Iterator<Item = T>) -> String {
    let mut words: Vec<_> = words.map(|word| word.as_ref().to_owned()).collect();
    words.sort();
    words.join(" ")
}

/// As `oracle.py` describes a symbol table.
fn describe(scopes: &Scopes, id: ScopeId) -> String {
    let scope = &scopes[id];
    let names = |storage| {
        let all = scope.variables.keys().chain(scope.declarations.keys());
        all.filter(move |name| scope.storage(name) == storage)
    };
    let own = if id == Scopes::MODULE {
        sorted(scope.variables.keys())
    } else {
        format!(
            "{}; global {}",
            sorted(names(Storage::Local).chain(names(Storage::Cell))),
            sorted(names(Storage::Global))
        )
    };
    let inner = scopes.table.iter().filter(|(_, inner)| inner.parent == Some(id));
    let inner = sorted(inner.map(|(inner, _)| describe(scopes, inner)));
    format!("({own}; free {}; {inner})", sorted(scope.free.keys()))
}

/// As `oracle.py` describes the code of each function and generator expression.
fn frames(scopes: &Scopes) -> Vec<String> {
    let frame_of = |id| scopes.outwards(id).find(|&id| scopes[id].kind != ScopeKind::Comprehension);
    let describe = |(id, scope): (ScopeId, &Scope)| {
        let parts = scopes.table.iter().filter(|&(part, _)| frame_of(part) == Some(id));
        let variables = parts.flat_map(|(_, part)| &part.variables).filter(|(_, variable)| variable.is_cell);
        let cells: crate::ids::IndexSet<_> = variables.map(|(name, _)| name).collect();
        let yields = if scope.yields { "yields" } else { "returns" };
        format!("{yields}; cell {}; free {}", sorted(cells.into_iter()), sorted(scope.free.keys()))
    };
    let functions = scopes.table.iter();
    functions
        .filter(|(_, it)| matches!(it.kind, ScopeKind::Function | ScopeKind::Generator))
        .map(describe)
        .collect()
}

#[test]
fn scopes_are_those_of_cpython() {
    let output = Command::new("python3").arg(format!("{FOLDER}/oracle.py")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let files: Vec<(String, String, Vec<String>)> = serde_json::from_slice(&output.stdout).unwrap();
    assert!(files.len() > 20);
    for (path, table, compiled) in files {
        with_scopes(&std::fs::read(&path).unwrap(), |scopes| {
            assert_eq!(describe(scopes, Scopes::MODULE), table, "{path}");
            // CPython compiles no code that cannot be reached, and `finally` twice.
            let frames = frames(scopes);
            compiled.iter().for_each(|frame| assert!(frames.contains(frame), "{path}: {frame}"));
        });
    }
}

#[test]
fn a_variable_knows_who_writes_it() {
    let source = "\
def outer(total):
    step = seen = last = 1
    def middle():
        def inner():
            nonlocal total
            global calls
            if step: total += 1
            del calls
    [last := x for x in ()]
    (seen := x for x in ())
";
    with_scopes(source.as_bytes(), |scopes| {
        let writes = |scope: u32, name: &str| {
            let variable = &scopes[ScopeId(scope)].variables[name];
            let show = |write: &Write| {
                let line = source[..write.end.to_usize()].lines().last().unwrap().trim();
                let marks = [(write.is_declared, " declared"), (write.is_in_block, " in a block")];
                let marks: String = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
                format!("{:?} in {}{marks} after `{line}`", write.kind, write.scope)
            };
            (variable.is_written_by_closure, variable.writes.iter().map(show).collect::<Vec<_>>().join(", "))
        };
        let first = "Assignment in s1 after `step = seen = last = 1`";
        let total = "Parameter in s1 after `def outer(total`, \
                     Assignment in s3 declared in a block after `if step: total += 1`";
        assert_eq!(writes(1, "total"), (true, total.into()));
        assert_eq!(writes(1, "step"), (false, first.into()));
        assert_eq!(
            writes(1, "last"),
            (false, format!("{first}, Assignment in s4 in a block after `[last := x`"))
        );
        assert_eq!(
            writes(1, "seen"),
            (true, format!("{first}, Assignment in s5 in a block after `(seen := x`"))
        );
        assert_eq!(writes(0, "calls"), (true, "Deletion in s3 declared after `del calls`".into()));
        assert_eq!(
            Vec::from_iter(scopes[ScopeId(2)].free.clone()),
            [("total", ScopeId(1)), ("step", ScopeId(1))]
        );
    });
}

#[test]
fn types_are_not_captured() {
    let source = b"\
def outer(T, U, V):
    def inner[T](x: U) -> U:
        y: U = T(V)
        type Alias = U
";
    with_scopes(source, |scopes| assert_eq!(sorted(scopes[ScopeId(2)].free.keys()), "V"));
}
