//! What each pass makes of a program in `tests/ir/`. `docs/testing.md` describes the cases.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::*;
use crate::ir::{Function, Inlining, Program};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ir");
pub const ENTRY: &str = "main.py";

pub struct OneFile<'a>(pub &'a str);

impl Loader for OneFile<'_> {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok((path == Path::new(ENTRY)).then(|| self.0.into()))
    }

    fn list(&self, _: &Path) -> Option<Vec<String>> {
        None
    }
}

fn optimised(source: &str) -> Program {
    let work = || {
        let (project, mut sources) =
            (Project { entry: ENTRY.into(), ..Project::default() }, Sources::default());
        let semantics =
            Semantics { is_standard: source.contains("# postc: flags --standard"), ..Semantics::default() };
        let (loader, system) = (&OneFile(source), System::Linux);
        let request = Request { project: &project, loader, semantics, system };
        let (_, artifact, mut checked) =
            analyse(&request, Purpose::Build(Some(Artifact::Executable)), &mut sources, typeck::check)
                .unwrap();
        rewrite::run(&mut checked.program, artifact, semantics, System::Linux);
        // It has one set of vector instructions, and so one copy of a kernel.
        let machine = ir::Machine {
            arch: "aarch64".into(),
            pointer_bytes: 8,
            has_vectors: true,
            has_switches: true,
            ..Default::default()
        };
        let (mut program, _) = lower::lower(&checked.program, &sources, machine);
        for function in program.functions.values_mut().filter(|function| function.name.starts_with("subject"))
        {
            function.inlining = Inlining::Never;
        }
        passes::run(&mut program).unwrap();
        program
    };
    on_large_stack(work).unwrap().unwrap()
}

/// Whether it holds lines of the program's functions, which the top level only calls.
fn has_own_lines(function: &Function) -> bool {
    function.name != "<module>" && function.insts().any(|inst| inst.location.is_some())
}

fn listing(mut program: Program) -> String {
    let (mut shown, reached) = (Vec::new(), program.call_groups().concat());
    // The loop of a kernel has no lines, and is told by the symbol of its turn.
    let functions = reached.iter().map(|&id| &program.functions[id]);
    let symbols: Vec<_> = functions
        .filter(|it| has_own_lines(it))
        .map(|it| it.symbol.trim_end_matches("_turn").to_owned())
        .collect();
    for id in reached {
        let function = &mut program.functions[id];
        shown.push(symbols.contains(&function.symbol).then_some(function.heat));
        // A symbol spells out the library's modules and types.
        function.symbol = if function.name.starts_with("f_") { "unnamed" } else { &function.name }.to_owned();
    }
    let text = program.to_string();
    let functions = text.split("\nfunction ").skip(1).zip(shown);
    let functions = functions.filter_map(|(text, heat)| Some(format!("; {:?}\nfunction {text}", heat?)));
    renumbered(&functions.collect::<Vec<_>>().join("\n"))
}

/// Numbers values, data and alias classes in the order of the text, which the rest of the program cannot change.
fn renumbered(text: &str) -> String {
    let mut numbers: HashMap<char, HashMap<&str, usize>> = HashMap::new();
    let mut result = String::new();
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
        if word == "function" {
            numbers.remove(&'v');
        }
        match word.chars().next().filter(|first| "vda".contains(*first) && word[1..].parse::<u32>().is_ok()) {
            Some(kind) => {
                let seen = numbers.entry(kind).or_default();
                let next = seen.len();
                result += &format!("{kind}{}{}", seen.entry(word).or_insert(next), &piece[word.len()..]);
            }
            None => result += piece,
        }
    }
    result
}

fn stems(folder: &str) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources =
        paths.filter(|path| path.extension().is_none_or(|suffix| suffix != "snap" && suffix != "new"));
    sources.map(|path: PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned()).collect()
}

#[test]
fn each_pass_gives_its_reviewed_ir() {
    for name in stems(FOLDER) {
        let source = fs::read_to_string(format!("{FOLDER}/{name}.py")).unwrap();
        insta::with_settings!({snapshot_path => FOLDER, prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, listing(optimised(&source)));
        });
    }
}

#[test]
fn a_program_has_the_exception_classes_of_one_form_of_errors() {
    let has = |source: &str| {
        let program = optimised(source);
        ["PlainError", "ZeroDivisionError", "KeyboardInterrupt"].map(|class| {
            let describes =
                |data: &ir::Data| matches!(data, ir::Data::Descriptor(it) if it.symbol.contains(class));
            program.data.values().any(describes)
        })
    };
    let divides = "def subject(n: int) -> int:\n    return 1 // n\n";
    let catching = |class| format!("{divides}try:\n    subject(0)\nexcept {class}:\n    pass\n");
    assert_eq!(has(&format!("{divides}subject(0)\n")), [true, false, false]);
    assert_eq!(has(&catching("ArithmeticError")), [false, true, false]);
    assert_eq!(has(&catching("Exception")), [false, true, true]);
}

#[test]
fn an_edit_of_a_large_module_moves_no_other_function_to_another_piece() {
    let pieces = |first_steps: usize| {
        let function = |at| {
            let steps = "    x = x ^ (x >> 3) ^ 7\n".repeat(if at == 0 { first_steps } else { 60 });
            format!("def subject{at}(x: int) -> int:\n{steps}    return x\nprint(subject{at}(3))\n")
        };
        let program = optimised(&(0..60).map(function).collect::<String>());
        let subjects = program.functions.values().filter(|function| function.name.starts_with("subject"));
        subjects.map(|function| program.units[function.unit].clone()).collect::<Vec<_>>()
    };
    let before = pieces(60);
    assert!(before.iter().any(|unit| *unit != before[0]), "{before:?}");
    assert_eq!(pieces(70), before);
}
