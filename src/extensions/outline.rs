//! What an extension's sources say of it, short of running them. It is a good guess, not a proof.

use indexmap::IndexSet;

#[derive(Default)]
pub struct Outline {
    /// The module's functions, classes and constants.
    pub names: IndexSet<String>,
    /// The modules that it imports, at any time.
    pub imports: IndexSet<String>,
}

const IMPORTING: [&str; 4] = [
    "PyImport_ImportModule",
    "PyImport_ImportModuleNoBlock",
    "PyImport_ImportModuleLevel",
    "_PyImport_GetModuleAttrString",
];

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Words, string literals with their opening quote, and other single characters. Comments are left out.
fn c_tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let past = |end: &str| text[2..].find(end).map_or(text.len(), |at| at + 2 + end.len());
        let size = match first {
            '/' if text.starts_with("/*") => past("*/"),
            '/' if text.starts_with("//") => past("\n"),
            '"' | '\'' => {
                let mut is_escaped = false;
                let end = text[1..].find(|c| {
                    let ends = !is_escaped && (c == first || c == '\n');
                    is_escaped = !is_escaped && c == '\\';
                    ends
                });
                tokens.push(&text[..end.map_or(text.len(), |at| at + 1)]);
                end.map_or(text.len(), |at| at + 2)
            }
            _ => {
                let size = if is_word(first) {
                    text.find(|c| !is_word(c)).unwrap_or(text.len())
                } else {
                    first.len_utf8()
                };
                tokens.extend((!first.is_whitespace()).then(|| &text[..size]));
                size
            }
        };
        text = &text[size..];
    }
    tokens
}

impl Outline {
    pub fn add_c(&mut self, text: &str, module: &str) {
        let tokens = c_tokens(text);
        let statements = || tokens.split(|&token| token == ";");
        let defines = |statement: &&[&str], kind| statement.contains(&kind) && statement.contains(&"=");
        let definitions: Vec<&str> =
            statements().filter(|it| defines(it, "PyModuleDef")).flatten().copied().collect();
        for table in statements().filter(|statement| defines(statement, "PyMethodDef")) {
            let mut from_name = table.iter().skip_while(|&&token| token != "PyMethodDef").skip(1);
            if from_name.next().is_some_and(|name| definitions.contains(name)) {
                let names = table.windows(2).filter(|pair| pair[0] == "{");
                self.names.extend(names.filter_map(|pair| pair[1].strip_prefix('"')).map(str::to_owned));
            }
        }
        for window in tokens.windows(5) {
            let &[function, "(", first, comma, second] = window else { continue };
            if function.starts_with("PyModule_Add") && comma == "," {
                self.names.extend(
                    second
                        .strip_prefix('"')
                        .or(function.ends_with("Macro").then_some(second))
                        .map(str::to_owned),
                );
            } else if IMPORTING.contains(&function) {
                self.imports.extend(first.strip_prefix('"').map(str::to_owned));
            }
        }
        // A class's name starts with its module's.
        let top = module.split('.').next().unwrap_or_default().trim_matches('_');
        let dotted = tokens.iter().filter_map(|token| token.strip_prefix('"')?.rsplit_once('.'));
        let is_class = |(path, name): &(&str, &str)| {
            path.trim_start_matches('_').starts_with(top)
                && path.chars().all(|c| is_word(c) || c == '.')
                && name.starts_with(char::is_uppercase)
                && name.chars().all(is_word)
        };
        self.names.extend(dotted.filter(is_class).map(|(_, name)| name.to_owned()));
    }

    pub fn add_cython(&mut self, text: &str, module: &str) {
        for line in text.lines() {
            let words: Vec<&str> = line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
            match words[..] {
                ["import", name, ..] | ["from", name, "import", ..]
                    if !["cython", "__future__"].contains(&name) =>
                {
                    let level = name.len() - name.trim_start_matches('.').len();
                    let package = module.rsplitn(level + 1, '.').last().filter(|_| level > 0);
                    let parts =
                        package.into_iter().chain(Some(&name[level..]).filter(|rest| !rest.is_empty()));
                    self.imports.insert(parts.collect::<Vec<_>>().join("."));
                }
                _ if line.starts_with(char::is_whitespace) => {}
                ["def" | "cpdef" | "class", ..] | ["cdef", "class", ..] | ["async", "def", ..] => {
                    let head = line.split(['(', ':']).next().unwrap_or_default().trim_end();
                    self.names.extend(head.rsplit(|c| !is_word(c)).next().map(str::to_owned));
                }
                [name, "=", ..] if name.chars().all(is_word) => _ = self.names.insert(name.to_owned()),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn c_names_and_imports() {
        let mut outline = Outline::default();
        outline.add_c(
            r#"static PyMethodDef of_type[] = {{"method", f}, {NULL}}; /* PyImport_ImportModule("no"); */
               static PyMethodDef all[] = {{"pack", f, 0, "a \"doc\"; {"}, {NULL}};
               static struct PyModuleDef def = {HEAD, "m", NULL, -1, all};
               PyTypeObject t = {.tp_name = "pkg._m.Packer"}; char c = '"';
               PyModule_AddIntMacro(m, LEVEL); PyModule_AddObject(m, "error", e); PyImport_ImportModule("re");"#,
            "pkg._m",
        );
        assert!(outline.names.iter().eq(["pack", "LEVEL", "error", "Packer"]), "{:?}", outline.names);
        assert!(outline.imports.iter().eq(["re"]));
    }

    #[test]
    fn cython_names_and_imports() {
        let mut outline = Outline::default();
        let text = "import cython\nfrom .errors import A\nfrom libc cimport x\nLIMIT = 3\ncdef class Parser(Base):\n    \
                    def feed(self):\n        import re\ncpdef bytes parse(x):\ncdef int hidden():\n";
        outline.add_cython(text, "pkg.sub.parser");
        assert!(outline.names.iter().eq(["LIMIT", "Parser", "parse"]), "{:?}", outline.names);
        assert!(outline.imports.iter().eq(["pkg.sub.errors", "re"]), "{:?}", outline.imports);
    }
}
