//! Nothing that a program says, or is called, changes the code or the commands that are made from it.

use std::process::Command;

use crate::support::{Project, oracle, succeeds};

const MODULE: &str = include_str!("user_text.py");
const USES: &str = "
print(ascii(malloc()), printf(1), free(FILE(1.0, 2.0, 3.0, 4.0), 1.0, 1.0, 1.0, 1.0), post_alloc(1, 2, 3))
print(FILE(1.0, 2.0, 3.0, 4.0), list(struct), ascii(TEXT), DATA, float(sin(1.0, 2.0)), 関数(switch=1))
";
const FOLDER: &str = "-a \"b\" 'c' *\\ ??/ %s%n $(x) `y`;\n#error é*";
const FILE: &str = "@-o \"x\" ??) %n\n#error */.py";

#[test]
fn an_executable_prints_it_on_each_backend() {
    let entry = format!("./{FOLDER}/{}", FILE.replace('/', "\\"));
    let main = format!("from stdio import *\n{USES}関数(-1)\n");
    let project = Project::new("").with(&entry, main).with(&format!("{FOLDER}/stdio.py"), MODULE);
    for flags in ["diff", "diff -g"] {
        let mut diff = project.postc(&format!("{flags} --backend c --backend llvm --backend qbe"));
        assert_eq!(succeeds(diff.arg(&entry)).matches("same as CPython").count(), 3);
    }
}

#[test]
fn a_librarys_header_compiles_after_the_usual_ones() {
    let name = "-a \"b\" ??) %n\n#error *\\é";
    let entry = format!("./{FOLDER}/{}.py", name.replace('\\', ""));
    let caller = "#include <assert.h>\n#include <errno.h>\n#include <limits.h>\n#include <math.h>\n\
                  #include <stdio.h>\n#include <stdlib.h>\n#include \"out.h\"\n\
                  int main(void) { printf(\"%d\\n\", (int)pp_printf(1, 2, 3, 4)); }\n";
    let project = Project::new("").with(&entry, MODULE).with("caller.c", caller);
    for (kind, output, language) in [("--shared", "./out.so", "c"), ("--staticlib", "./out.a", "c++")] {
        let flags = format!("build -g --emit-header --emit-manifest {kind} -o {output}");
        succeeds(project.postc(&flags).arg(&entry));
        let mut cc = Command::new("cc");
        cc.args(["-trigraphs", "-Wall", "-Werror", "-x", language, "caller.c", "-x", "none", output, "-lm"]);
        succeeds(cc.current_dir(project.path("")));
        assert_eq!(succeeds(Command::new(project.path("a.out")).current_dir(project.path(""))), "10\n");
        let manifest = std::fs::read(project.path("out.json")).unwrap();
        assert!(serde_json::from_slice::<serde_json::Value>(&manifest).is_ok());
    }
}

#[test]
fn an_extension_module_and_its_stub_keep_it() {
    let entry = format!("./{FOLDER}/stdio.py");
    let checks = "import ast, inspect, pathlib, stdio\n\
                  for each in stdio, printf, malloc:\n    print(ascii(each.__doc__.replace('\\0', r'\\0')))\n\
                  print(ascii([p.default for p in inspect.signature(malloc).parameters.values()]))\n\
                  print(ascii(ast.get_docstring(ast.parse(pathlib.Path('stdio.pyi').read_text()))))\n";
    let main = format!("from stdio import *\n{USES}{checks}");
    let project = Project::new(&main)
        .with(&entry, MODULE)
        .with("source/main.py", &main)
        .with("source/stdio.py", MODULE)
        .with("source/stdio.pyi", MODULE);
    succeeds(project.postc("build -g --ext-module -o stdio.abi3.so").arg(&entry));
    let python = |folder: &str| {
        let mut python = Command::new(oracle());
        succeeds(python.args(["-B", "main.py"]).current_dir(project.path(folder)))
    };
    assert_eq!(python(""), python("source"));
}
