//! Alias and line information. Lines are always there, and reach the object file only with `-g`.

use std::fmt::Write;

use super::string;
use crate::ids::IndexSet;
use crate::ir::{Function, Location, Program, UnitId};

/// A node, as `!12`.
#[derive(Clone, Copy, PartialEq)]
pub struct Node(usize);

impl std::fmt::Display for Node {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "!{}", self.0)
    }
}

pub struct Metadata {
    nodes: IndexSet<String>,
    compile_unit: Node,
}

impl Metadata {
    pub fn new(program: &Program, unit: UnitId) -> Self {
        let mut metadata = Self { nodes: IndexSet::default(), compile_unit: Node(0) };
        let file = metadata.file(&program.units[unit]);
        let kind = if program.machine.has_debug_info { "FullDebug" } else { "NoDebug" };
        metadata.compile_unit = metadata.node(format!(
            "distinct !DICompileUnit(language: DW_LANG_C99, file: {file}, producer: \"postc\", emissionKind: {kind})"
        ));
        metadata
    }

    fn node(&mut self, text: String) -> Node {
        Node(self.nodes.insert_full(text).0)
    }

    fn file(&mut self, path: &str) -> Node {
        self.node(format!("!DIFile(filename: {}, directory: \"\")", string(path.as_bytes())))
    }

    /// Accesses with different names never overlap.
    pub fn access_tag(&mut self, name: &str) -> Node {
        let root = self.node("!{!\"postc\"}".into());
        let class = self.node(format!("!{{!\"{name}\", {root}, i64 0}}"));
        self.node(format!("!{{{class}, {class}, i64 0}}"))
    }

    pub fn subprogram(&mut self, program: &Program, function: &Function, at: Location) -> Node {
        let (file, line, unit) = (self.file(&program.files[at.file]), at.line, self.compile_unit);
        self.node(format!(
            "distinct !DISubprogram(name: {}, linkageName: \"{}\", scope: {file}, file: {file}, line: {line}, \
             scopeLine: {line}, type: !DISubroutineType(types: !{{}}), spFlags: DISPFlagDefinition, unit: {unit})",
            string(function.name.as_bytes()),
            function.symbol
        ))
    }

    /// `scope` is the subprogram of a function defined at `home`.
    pub fn line(&mut self, program: &Program, mut scope: Node, home: Location, at: Location) -> Node {
        if at.file != home.file {
            let file = self.file(&program.files[at.file]);
            scope = self.node(format!("!DILexicalBlockFile(scope: {scope}, file: {file}, discriminator: 0)"));
        }
        self.node(format!("!DILocation(line: {}, scope: {scope})", at.line))
    }

    pub fn finish(mut self) -> String {
        let version = self.node("!{i32 2, !\"Debug Info Version\", i32 3}".into());
        let mut out =
            format!("\n!llvm.dbg.cu = !{{{}}}\n!llvm.module.flags = !{{{version}}}\n", self.compile_unit);
        self.nodes.iter().enumerate().for_each(|(at, text)| _ = writeln!(out, "!{at} = {text}"));
        out
    }
}
