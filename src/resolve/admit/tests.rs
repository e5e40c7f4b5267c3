use super::*;
use crate::diagnostics::{Format, render};

fn codes(source: impl AsRef<[u8]>, dialect: Dialect) -> Vec<Code> {
    let mut sources = Sources::default();
    let parsed = parse(&mut sources, Path::new("a.py"), source.as_ref(), dialect);
    let shown = render(&parsed.diagnostics, &sources, Format::Full, false);
    assert_eq!(shown.matches("a.py").count(), parsed.diagnostics.len(), "{shown}");
    let codes: Vec<Code> = parsed.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    let is_fatal = |code: &Code| matches!(code, Code::Syntax | Code::ExecStatement | Code::Limit);
    assert_eq!(parsed.module.is_none(), codes.iter().any(is_fatal));
    codes
}

#[test]
fn what_cpython_refuses_is_a_syntax_error() {
    let cases: [&[u8]; 21] = [
        b"x = '\xe9'",
        b"x = '\0'",
        b"\xff\xfex\0",
        b"# coding: ascii\nx = '\xc3\xa9'",
        b"# coding: klingon\n",
        b"\xef\xbb\xbf# coding: latin-1\n",
        b"x = (",
        b"x = t'a'",
        b"return 1",
        b"class A:\n return",
        b"break",
        b"while x:\n pass\nelse:\n continue",
        b"while x:\n def f() -> None:\n  break",
        b"def f(a: int, a: int) -> None: pass",
        b"f(a=1, a=2)",
        b"*a, *b = c",
        b"x = 1\nfrom __future__ import annotations",
        b"def f() -> None:\n from a import *",
        b"try: pass\nexcept: pass\nexcept A: pass",
        b"class A:\n x = [y := 1 for _ in z]",
        b"if x:\n        a\n\tb",
    ];
    for source in cases {
        assert_eq!(codes(source, Dialect::Post), [Code::Syntax], "{}", source.escape_ascii());
    }
}

#[test]
fn global_and_nonlocal_follow_cpython() {
    let refused = [
        "def f(x):\n global x",
        "def f():\n print(x)\n global x",
        "def f():\n global x\n x: int = 1",
        "x = 1\ndef f():\n nonlocal x",
        "class A:\n x = 1\n def f(self):\n  nonlocal x",
    ];
    for source in refused {
        assert_eq!(codes(source, Dialect::Manifest), [Code::Syntax], "{source}");
    }
    let accepted = [
        "def f(a=x):\n global x",
        "def f():\n print([x for _ in y])\n global x",
        "def f():\n def g():\n  nonlocal x\n x = 1",
        "class A:\n def f(self):\n  nonlocal __class__",
    ];
    for source in accepted {
        assert_eq!(codes(source, Dialect::Manifest), [], "{source}");
    }
    assert_eq!(codes("def f() -> None:\n nonlocal x", Dialect::Post), [Code::Nonlocal]);
}

#[test]
fn identifiers_are_normalised() {
    assert_eq!(codes("\u{ff45}val('1')", Dialect::Post), [Code::NeedsInterpreter]);
}

#[test]
fn a_structural_code_wins_over_a_syntax_error() {
    assert_eq!(
        codes("await x\nyield 1\nnonlocal y", Dialect::Post),
        [Code::Await, Code::Yield, Code::Nonlocal]
    );
    assert_eq!(codes("exec 'x = 1'", Dialect::Post), [Code::ExecStatement]);
    assert_eq!(codes("yield 1", Dialect::Manifest), [Code::Syntax]);
}

#[test]
fn only_programs_are_held_to_the_subset() {
    for dialect in [Dialect::Manifest, Dialect::Library, Dialect::Stub] {
        assert_eq!(codes("def f(*args):\n yield lambda: eval('1')", dialect), []);
    }
}

#[test]
fn the_default_dialect_refuses_what_needs_an_interpreter() {
    assert_eq!(codes("from . import a\neval('1')", Dialect::Python), [Code::NeedsInterpreter]);
    assert_eq!(codes("class A(metaclass=M): pass", Dialect::Python), [Code::Metaclass]);
    assert_eq!(codes("nonlocal y", Dialect::Python)[0], Code::Syntax);
}

#[test]
fn a_program_may_reuse_the_name_of_a_forbidden_builtin() {
    assert_eq!(codes("def compile() -> None: pass\ncompile()", Dialect::Post), []);
    assert_eq!(codes("def f(dir: F) -> None: dir()\ndir()", Dialect::Post), [Code::NeedsInterpreter]);
    assert_eq!(
        codes("class A:\n def eval(self) -> None: eval('1')", Dialect::Post),
        [Code::NeedsInterpreter]
    );
}

#[test]
fn depth_is_limited_and_width_is_not() {
    let indented: String = (0..150).map(|depth| format!("{}if x:\n", " ".repeat(depth))).collect();
    assert_eq!(codes(indented, Dialect::Post), [Code::Limit]);
    for step in ["(", "[)", "-", "a+", "a.", "f()", "not ", "a if b else ", "lambda a, b: ", "f'{"] {
        assert_eq!(codes(step.repeat(50_000) + "a", Dialect::Post), [Code::Limit], "{step}");
    }
    for item in ["-f(1), ", "'a' ", "f'{a}' "] {
        assert_eq!(codes(format!("[{}]", item.repeat(10_000)), Dialect::Post), [], "{item}");
    }
    assert_eq!(codes(vec![b'\n'; syntax::MAX_FILE_BYTES + 1], Dialect::Post), [Code::Limit]);
}
