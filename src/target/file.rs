//! Target files: those in `targets/`, and the user's own. `docs/targets.md` gives the format.

use std::fs;
use std::path::Path;

use toml::{Table, Value};

use super::{Format, Target};
use crate::error::{Context, Error, Result};

/// Every release reads every earlier format.
const FORMAT: i64 = 1;

const KEYS: [&str; 17] = [
    "format",
    "name",
    "base",
    "spellings",
    "system",
    "arch",
    "elf-machine",
    "pointer-bytes",
    "byte-order",
    "linkage",
    "zig",
    "cc",
    "cpu",
    "cflags",
    "zig-flags",
    "link-flags",
    "runner",
];
const RUNNER_KEYS: [&str; 4] = ["command", "environment", "files", "packages"];
/// These add to the base's; any other key replaces it.
const FLAG_KEYS: [&str; 3] = ["cflags", "zig-flags", "link-flags"];

type Reading<T> = std::result::Result<T, String>;

pub fn read(path: &Path) -> Result<Target> {
    let bytes = fs::read(path).map_err(|cause| {
        Error::usage(format!("cannot read the target file `{}`: {cause}", path.display()))
    })?;
    let place = std::path::absolute(path).cannot("find", path)?;
    parse(&bytes, &place).map_err(|problem| {
        Error::usage(format!("cannot use the target file `{}`: {}", path.display(), problem.trim_end()))
            .with_hint("docs/targets.md describes its keys")
    })
}

pub fn parse(bytes: &[u8], path: &Path) -> Reading<Target> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8")?;
    let mut own: Table =
        text.trim_start_matches('\u{feff}').parse().map_err(|error: toml::de::Error| error.to_string())?;
    // First, since a later format may have keys that this one lacks.
    match own.remove("format") {
        None | Some(Value::Integer(1..=FORMAT)) => {}
        Some(Value::Integer(later)) if later > FORMAT => {
            return Err(format!("it has format {later}, and this postc reads up to {FORMAT}; upgrade postc"));
        }
        Some(_) => return Err(format!("`format` must be a version number, such as {FORMAT}")),
    }
    check_keys(&own, &KEYS, "")?;
    if let Some(Value::Table(runner)) = own.get("runner") {
        check_keys(runner, &RUNNER_KEYS, "runner.")?;
    }
    let folder = path.parent().unwrap_or(path);
    own.iter_mut().for_each(|(_, value)| fill_in_folder(value, &folder.to_string_lossy()));
    own.entry("name").or_insert(path.file_stem().unwrap_or_default().to_string_lossy().as_ref().into());
    let has_own_runner = path.is_absolute() && own.contains_key("runner");
    let mut target: Target = over_base(own)?.try_into().map_err(|error| one_line(&error))?;
    target.has_own_runner = has_own_runner;
    target.cc = target.cc.map(|cc| if cc.components().count() > 1 { folder.join(cc) } else { cc });
    check_meaning(&target).map(|()| target)
}

fn one_line(error: &toml::de::Error) -> String {
    error.to_string().trim_end().replace('\n', " ").replace("missing field", "with no `base`, it needs")
}

fn check_keys(table: &Table, known: &[&str], prefix: &str) -> Reading<()> {
    let Some(key) = table.keys().find(|key| !known.contains(&key.as_str())) else { return Ok(()) };
    let nearest =
        known.iter().min_by_key(|name| strsim::damerau_levenshtein(name, &key.to_lowercase())).unwrap_or(&"");
    Err(format!("unknown key `{prefix}{key}`; the nearest known one is `{prefix}{nearest}`"))
}

fn fill_in_folder(value: &mut Value, folder: &str) {
    match value {
        Value::String(text) => *text = text.replace("{folder}", folder),
        Value::Array(items) => items.iter_mut().for_each(|item| fill_in_folder(item, folder)),
        Value::Table(table) => table.iter_mut().for_each(|(_, item)| fill_in_folder(item, folder)),
        _ => {}
    }
}

fn over_base(mut own: Table) -> Reading<Table> {
    let Some(base) = own.remove("base") else { return Ok(own) };
    let name = base.as_str().ok_or("`base` must be the name of one of `postc targets`")?;
    let base = Target::built_in(name).map_err(|error| format!("in `base`, {error}"))?;
    let mut table = Table::try_from(base).expect("a target is made of what TOML holds");
    table.remove("spellings");
    for (key, value) in own {
        match (table.get_mut(&key), value) {
            (Some(Value::Array(flags)), Value::Array(more)) if FLAG_KEYS.contains(&key.as_str()) => {
                flags.extend(more);
            }
            (_, value) => _ = table.insert(key, value),
        }
    }
    Ok(table)
}

fn check_meaning(target: &Target) -> Reading<()> {
    let problem = if ![4, 8].contains(&target.pointer_bytes) {
        "`pointer-bytes` must be 4 or 8"
    } else if target.zig.is_none() && target.cc.is_none() {
        "it names no compiler: give `base`, `zig` or `cc`"
    } else if target.elf_machine.is_none() && target.system.format() == Format::Elf {
        "with no `base`, it needs `elf-machine`"
    } else if target.runner.as_ref().is_some_and(|runner| runner.command.is_empty()) {
        "`runner.command` is empty"
    } else {
        return Ok(());
    };
    Err(problem.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(text: &str) -> Reading<Target> {
        parse(text.as_bytes(), Path::new("/sdk/board.toml"))
    }

    /// Users keep such files: this text must never change.
    #[test]
    fn format_1_opens_whole() {
        let target = board(
            "\u{feff}format = 1\r\nname = 'b'\r\nspellings = ['c']\nsystem = 'linux'\narch = 'mips'\n\
             elf-machine = 8\npointer-bytes = 4\nbyte-order = 'big'\nlinkage = 'static'\nzig = 'z'\n\
             cc = 'bin/gcc'\ncpu = 'mips32'\ncflags = ['-I{folder}/include']\nzig-flags = ['-a']\n\
             link-flags = ['-lm']\n[runner]\ncommand = ['q']\nfiles = ['/f']\npackages = ['p']\n\
             environment = { A = 'b' }",
        );
        let wanted = "name = 'b'\nspellings = ['c']\nsystem = 'linux'\narch = 'mips'\nelf-machine = 8\n\
             pointer-bytes = 4\nbyte-order = 'big'\nlinkage = 'static'\nzig = 'z'\ncc = '/sdk/bin/gcc'\n\
             cpu = 'mips32'\ncflags = ['-I/sdk/include']\nzig-flags = ['-a']\nlink-flags = ['-lm']\n\
             runner = { command = ['q'], environment = { A = 'b' }, files = ['/f'], packages = ['p'] }";
        assert_eq!(Table::try_from(target.unwrap()).unwrap(), wanted.parse().unwrap());
    }

    #[test]
    fn a_file_says_whether_zig_links_glibc_whatever_its_name() {
        for (text, wanted) in [
            ("base = 'aarch64-linux-gnu'", true),
            ("base = 'x86-linux-musl'\nzig = 'x86-linux-gnu.2.28'", true),
            ("base = 'x86-linux-musl'\nname = 'my-linux-gnu'", false),
            ("base = 'x86_64-windows-gnu'", false),
        ] {
            assert_eq!(board(text).unwrap().zig_links_glibc(), wanted, "{text}");
        }
    }

    #[test]
    fn a_base_gives_the_rest_and_its_flags_come_first() {
        let target = board("base = 'aarch64-linux-gnu.2.17'\nlink-flags = ['-lx']").unwrap();
        assert_eq!((&*target.name, target.zig.as_deref()), ("board", Some("aarch64-linux-gnu.2.17")));
        assert_eq!(target.link_flags, ["-Wl,--gc-sections", "-lm", "-lx"]);
    }

    #[test]
    fn each_mistake_is_named() {
        for (text, wanted) in [
            ("link_flags = []", "the nearest known one is `link-flags`"),
            ("[runner]\ncomand = []", "the nearest known one is `runner.command`"),
            ("format = 2\nnew = 1", "upgrade postc"),
            ("format = '1'", "`format` must be"),
            ("", "with no `base`, it needs `arch`"),
            ("base = 'x86-64-linux-musl'", "did you mean `x86_64-linux-musl`"),
            ("base = 'x86-linux-musl'\npointer-bytes = 2", "4 or 8"),
            ("base = 'x86-linux-musl'\ncflags = '-O1'", "`cflags`"),
            ("base = 'x86-linux-musl'\nrunner.command = []", "is empty"),
            ("base = ", "line 1"),
        ] {
            let problem = board(text).unwrap_err();
            assert!(problem.contains(wanted), "{text}: {problem}");
        }
    }
}
