//! The C of the stubs through which a program reaches C libraries. The C compiler then follows the target's ABI.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::c_abi::{DataModel, Prototype, Record, Shape, Stub};
use crate::ids::IndexSet;
use crate::target::{System, Target};

/// How many callbacks of one prototype can be alive, since each needs code of its own.
const HOSTED_CALLBACKS: usize = 256;
const BARE_CALLBACKS: usize = 8;

/// The C library's variadic functions, by how many parameters they name. Some targets pass the rest differently.
const VARIADIC: [&str; 4] = [
    "printf scanf wprintf wscanf syscall prctl ptrace warn warnx",
    "sprintf fprintf dprintf asprintf sscanf fscanf fwprintf swscanf open fcntl ioctl syslog sem_open mq_open \
     execl execle execlp err errx",
    "snprintf swprintf openat semctl strfmon",
    "mremap clone",
];

pub struct Stubs<'a> {
    pub target: &'a Target,
    /// The optional symbols that no library has.
    pub absent: &'a BTreeSet<String>,
    /// The names that `CDLL` accepts.
    pub libraries: &'a [&'a str],
}

impl Stubs<'_> {
    /// Whether a narrow integer at this position must be made to fill its register, as libffi has it do. Programs
    /// count on that when they pass an `int` for a `size_t`. Other targets' compilers do it themselves.
    fn widens(&self, position: usize) -> bool {
        match (&*self.target.arch, self.target.system) {
            ("aarch64", System::Macos) => position < 8,
            (arch, _) => matches!(arch, "x86_64" | "aarch64"),
        }
    }

    pub fn source(&self, stubs: &[&Stub]) -> String {
        let mut writer =
            Writer { options: self, records: IndexSet::default(), types: String::new(), code: String::new() };
        // A symbol has the type of its first declaration, which WebAssembly holds a call to.
        let mut stubs = stubs.to_vec();
        stubs.sort_by_key(|stub| (matches!(stub, Stub::Address { .. }), stub.symbol()));
        stubs.into_iter().for_each(|stub| writer.add(stub));
        let DataModel { pointer, long, wchar, wide_alignment, .. } = self.target.c_model();
        let names: String = self.libraries.iter().map(|name| format!("{name}/")).collect();
        format!(
            "#include \"post_ctypes.h\"\n\nPOST_C_MODEL({pointer}, {long}, {wchar}, {wide_alignment});\n\
             const char post_c_libraries[] = {};\n\n{}{}",
            literal(&names),
            writer.types,
            writer.code
        )
    }
}

fn literal(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'_' | b'/' | b'.' | b'-' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

fn list(items: &[String]) -> String {
    if items.is_empty() { "void".into() } else { items.join(", ") }
}

struct Writer<'a> {
    options: &'a Stubs<'a>,
    records: IndexSet<Record>,
    types: String,
    code: String,
}

impl Writer<'_> {
    fn add(&mut self, stub: &Stub) {
        let own = stub.symbol();
        let is_absent = stub.wanted().is_some_and(|symbol| self.options.absent.contains(symbol));
        match stub {
            Stub::Call { symbol, prototype, fixed } => {
                self.call(&own, symbol.as_deref(), prototype, *fixed, is_absent)
            }
            Stub::Address { .. } if is_absent => {
                _ = writeln!(self.code, "uint64_t {own}(void) {{ return 0; }}\n")
            }
            Stub::Address { symbol, is_data, .. } => {
                let declared =
                    if *is_data { format!("char {own}_c[]") } else { format!("void {own}_c(void)") };
                _ = writeln!(self.code, "extern {declared} POST_C_SYMBOL({});", literal(symbol));
                _ = writeln!(self.code, "uint64_t {own}(void) {{ return (uintptr_t){own}_c; }}\n");
            }
            Stub::Callback(prototype) => self.callback(&own, prototype),
        }
    }

    fn type_of(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Integer { bytes, is_signed } => {
                format!("{}int{}_t", if *is_signed { "" } else { "u" }, 8 * bytes)
            }
            Shape::Pointer => "void *".into(),
            Shape::Float => "float".into(),
            Shape::Double => "double".into(),
            Shape::LongDouble => "long double".into(),
            Shape::Array(item, length) => format!("__typeof__({}[{length}])", self.type_of(item)),
            Shape::Record(record) => self.record(record),
        }
    }

    fn result_type(&mut self, prototype: &Prototype) -> String {
        prototype.result.as_ref().map_or("void".into(), |shape| self.type_of(shape))
    }

    fn record(&mut self, record: &Record) -> String {
        if let Some(at) = self.records.get_index_of(record) {
            return format!("record{at}");
        }
        let mut members = String::new();
        for (at, (shape, width)) in record.members.iter().enumerate() {
            let width = width.map(|width| format!(" : {width}")).unwrap_or_default();
            _ = write!(members, " {} m{at}{width};", self.type_of(shape));
        }
        let name = format!("record{}", self.records.insert_full(record.clone()).0);
        let keyword = if record.is_union { "union" } else { "struct" };
        let pack = record
            .pack
            .filter(|it| it.is_power_of_two() && *it <= 16)
            .map(|it| it.to_string())
            .unwrap_or_default();
        _ = writeln!(
            self.types,
            "#pragma pack({pack})\ntypedef {keyword} {{{members} }} {name};\n#pragma pack()"
        );
        name
    }

    fn call(
        &mut self,
        own: &str,
        symbol: Option<&str>,
        prototype: &Prototype,
        fixed: Option<usize>,
        is_absent: bool,
    ) {
        let (mut params, mut types, mut body) = (Vec::new(), Vec::new(), String::new());
        params.extend(symbol.is_none().then(|| "uint64_t code".to_owned()));
        params
            .extend(matches!(prototype.result, Some(Shape::Record(_))).then(|| "uint64_t place".to_owned()));
        for (at, shape) in prototype.params.iter().enumerate() {
            let mut ty = self.type_of(shape);
            let value = match shape {
                Shape::Record(Record { size, .. }) => format!("{{}};\n    POST_C_LOAD(a{at}, w{at}, {size})"),
                Shape::Float => format!("post_c_to_float(w{at})"),
                Shape::Double | Shape::LongDouble => format!("post_c_to_double(w{at})"),
                Shape::Integer { .. } => format!("({ty})w{at}"),
                _ => format!("(void *)(uintptr_t)w{at}"),
            };
            if matches!(shape, Shape::Integer { .. }) && self.options.widens(at) {
                ty = "int64_t".into();
            }
            _ = writeln!(body, "    {ty} a{at} = {value};");
            params.push(format!("uint64_t w{at}"));
            types.push(ty);
        }
        if is_absent {
            _ = writeln!(self.code, "uint64_t {own}({}) {{ __builtin_trap(); }}\n", list(&params));
            return;
        }
        let args: Vec<_> = (0..types.len()).map(|at| format!("a{at}")).collect();
        let known =
            VARIADIC.iter().position(|names| names.split_whitespace().any(|name| Some(name) == symbol));
        let types = match known.map(|at| at + 1).or(fixed).filter(|&fixed| fixed <= types.len()) {
            Some(fixed) => format!("{}, ...", types[..fixed].join(", ")),
            None if types.is_empty() => "void".into(),
            None => format!("{} POST_C_MAY_BE_VARIADIC", types.join(", ")),
        };
        let result = self.result_type(prototype);
        let callee = match symbol {
            Some(symbol) => {
                _ = writeln!(
                    self.code,
                    "extern {result} {own}_c({types}) POST_C_SYMBOL({});",
                    literal(symbol)
                );
                format!("{own}_c")
            }
            None => format!("(({result}(*)({types}))(uintptr_t)code)"),
        };
        let kept = prototype.result.as_ref().map(|_| format!("{result} result = ")).unwrap_or_default();
        let ending = match &prototype.result {
            None => "return 0".into(),
            Some(Shape::Record(Record { size, .. })) => {
                format!("POST_C_STORE(place, result, {size});\n    return 0")
            }
            Some(Shape::Float) => "return post_c_from_float(result)".into(),
            Some(Shape::Double | Shape::LongDouble) => "return post_c_from_double((double)result)".into(),
            Some(Shape::Integer { .. }) => "return (uint64_t)result".into(),
            Some(_) => "return (uintptr_t)result".to_owned(),
        };
        _ = writeln!(
            self.code,
            "uint64_t {own}({}) {{\n{body}    POST_C_PAUSE();\n    {kept}{callee}({});\n    POST_C_RESUME();\n    {ending};\n}}\n",
            list(&params),
            args.join(", ")
        );
    }

    /// Each slot has a function that only adds its number to the arguments.
    fn callback(&mut self, own: &str, prototype: &Prototype) {
        let count =
            if self.options.target.system == System::None { BARE_CALLBACKS } else { HOSTED_CALLBACKS };
        let result = self.result_type(prototype);
        let params: Vec<_> = prototype
            .params
            .iter()
            .enumerate()
            .map(|(at, shape)| format!("{} a{at}", self.type_of(shape)))
            .collect();
        let each = |text: fn(usize) -> String| (0..params.len()).map(text).collect::<String>();
        let (args, places) = (each(|at| format!("a{at}, ")), each(|at| format!(", &a{at}")));
        let (stored, returns) =
            if prototype.result.is_some() { (&*result, "return ") } else { ("int", "(void)") };
        let (out, all) = (&mut self.code, [params.clone(), vec!["size_t slot".into()]].concat().join(", "));
        _ = writeln!(out, "static post_c_slot *{own}_slots[{count}];");
        _ = writeln!(out, "__attribute__((noinline)) static {result} {own}_enter({all}) {{");
        _ = writeln!(out, "    {stored} result = 0;\n    void *places[] = {{&result{places}}};");
        _ = writeln!(out, "    POST_C_CALL_BACK({own}_slots[slot], places);\n    {returns}result;\n}}");
        for slot in 0..count {
            _ = writeln!(
                out,
                "static {result} {own}_{slot}({}) {{ {returns}{own}_enter({args}{slot}); }}",
                list(&params)
            );
        }
        let functions: Vec<_> = (0..count).map(|slot| format!("(post_c_code){own}_{slot}")).collect();
        _ = writeln!(out, "static const post_c_code {own}_code[] = {{{}}};", functions.join(", "));
        _ = writeln!(out, "post_object *{own}(int64_t enter, post_object *callback) {{");
        _ = writeln!(
            out,
            "    return post_c_claim({own}_slots, {own}_code, {count}, enter, callback);\n}}\n"
        );
    }
}
