//! `postc build` and `postc run`.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::arguments::{Build, Emit, Run};
use super::selection::Selection;
use super::{backends, report};
use crate::backends::Registry;
use crate::driver::{self, Kind, Options, Output, Places, Product, Program, Translation};
use crate::error::{Context, Error, Result};
use crate::options::Artifact;
use crate::target::Target;
use crate::toolchain::{find, process};

/// Builds each input for each target, and stops at the first failure.
pub fn build(mut arguments: Build, registry: &Registry) -> Result<ExitCode> {
    let selection = arguments.common.select()?;
    arguments.library.fill_in(&selection);
    let targets = arguments.common.targets(arguments.target.as_slice(), &selection)?;
    let options = arguments
        .common
        .options(backends::choose(registry, selection.backend(arguments.backend.as_deref()))?);
    let flags_for_one = [
        ("--output", arguments.output.is_some(), selection.inputs.len() * targets.len()),
        ("--emit", arguments.emit.is_some(), selection.inputs.len() * targets.len()),
        ("--prefix", arguments.library.prefix.is_some(), targets.len()),
        ("--module-name", arguments.library.module_name.is_some(), selection.inputs.len()),
    ];
    if let Some((flag, _, count)) = flags_for_one.iter().find(|&&(_, is_given, count)| is_given && count > 1)
    {
        return Err(Error::usage(format!("`{flag}` is for one artifact, and the project has {count}"))
            .with_hint("name the file and its `--target`"));
    }
    let mut builder = Builder { arguments: &arguments, selection: &selection, options, written: Vec::new() };
    for target in targets {
        selection.inputs.iter().try_for_each(|input| builder.build(input, target))?;
    }
    Ok(ExitCode::SUCCESS)
}

struct Builder<'a> {
    arguments: &'a Build,
    selection: &'a Selection,
    options: Options,
    written: Vec<PathBuf>,
}

impl Builder<'_> {
    fn build(&mut self, input: &Path, target: &'static Target) -> Result<()> {
        let (arguments, library, options) = (self.arguments, &self.arguments.library, &self.options);
        let program = Program::open(input, &arguments.common.search_paths)?;
        let asked = library.kind(arguments.output.as_deref());
        let translation = driver::translate(&program, target, options, asked.map(Kind::artifact))?;
        if let Some(form) = arguments.emit {
            return emit(form, &translation, arguments.output.as_deref(), &program);
        }
        let is_library = translation.compiled.artifact == Artifact::Library;
        let kind = asked.unwrap_or(if is_library { Kind::Shared } else { Kind::Executable });
        let mut product = Product::new(kind, library.module_name.as_deref(), &program)?;
        let places = match &library.prefix {
            Some(prefix) => product.places_under(prefix, target.system),
            None => {
                let binary = arguments
                    .output
                    .clone()
                    .unwrap_or_else(|| self.default_path(input, &product, &program, target));
                product.places(binary, library.emit_header, library.emit_manifest)
            }
        };
        if self.written.contains(&places.binary) {
            return Err(Error::failed(format!(
                "two of the project's artifacts would be `{}`",
                places.binary.display()
            ))
            .with_hint("give each entry, and each target, a name of its own"));
        }
        product.file_name = places.binary.file_name().map(|name| name.to_string_lossy().into_owned());
        let texts = companions(&places, &product, &translation, &program)?;
        let output =
            if matches!(kind, Kind::Static | Kind::Object) { Output::Archive } else { Output::Executable };
        output.check(&places.binary, &program)?;
        if arguments.keep_c {
            keep_sources(
                &places.binary,
                &product,
                &translation,
                options.backend.source_extension(),
                &program,
            )?;
        }
        report::interpreter(translation.interpreted());
        let binary = translation.build(&product, &program, target, options)?;
        output.write(&places.binary, &fs::read(&binary).cannot("read", &binary)?, &program)?;
        report::artifact(&places.binary)?;
        for (path, text) in texts {
            Output::Companion.write(path, text.as_bytes(), &program)?;
            report::artifact(path)?;
        }
        self.written.push(places.binary);
        Ok(())
    }

    fn default_path(&self, input: &Path, product: &Product, program: &Program, target: &Target) -> PathBuf {
        match self.selection.project().and_then(|table| table.out_dir.as_ref()) {
            Some(folder) => {
                let is_named = self.arguments.library.module_name.is_some();
                folder.join(&target.name).join(product.name_in_project(is_named, program, target.system))
            }
            None => product.default_path(input, program, target.system),
        }
    }
}

/// The header, manifest and stub, once it is known that none replaces a file of the user's.
fn companions<'a>(
    places: &'a Places,
    product: &Product,
    translation: &Translation,
    program: &Program,
) -> Result<Vec<(&'a Path, String)>> {
    let abi = &translation.compiled.abi;
    let mut texts = Vec::new();
    texts.extend(places.header.as_deref().map(|path| (path, abi.header(&product.name))));
    texts.extend(places.manifest.as_deref().map(|path| (path, abi.manifest(&product.name))));
    for (path, _) in &texts {
        if *path == places.binary {
            return Err(Error::usage(format!("`{}` would be two of the outputs", path.display()))
                .with_hint("choose another suffix with `-o`"));
        }
        Output::Companion.check(path, program)?;
    }
    match &places.stub {
        Some(path) if Output::Companion.check(path, program).is_ok() => texts.push((path, abi.stub())),
        Some(path) => report::note(&format!("`{}` was not written by postc, and is kept", path.display())),
        None => {}
    }
    Ok(texts)
}

fn keep_sources(
    binary: &Path,
    product: &Product,
    translation: &Translation,
    extension: &str,
    program: &Program,
) -> Result<()> {
    let mut folder = binary.as_os_str().to_owned();
    folder.push("-c");
    let folder = Path::new(&folder);
    for unit in &translation.units {
        Output::Text.write(
            &folder.join(format!("{}.{extension}", unit.name)),
            unit.text.as_bytes(),
            program,
        )?;
    }
    if product.kind != Kind::Executable {
        let text = product.interface_source(&translation.compiled.abi);
        Output::Text.write(&folder.join("pp-interface.c"), text.as_bytes(), program)?;
    }
    report::note(&format!("the generated source is in `{}`", folder.display()));
    Ok(())
}

/// Becomes the program, so that its signals and exit status are its own.
pub fn run(mut arguments: Run, registry: &Registry) -> Result<ExitCode> {
    let selection = arguments.common.select()?;
    let common = &arguments.common;
    let target = common.target(arguments.target.as_deref())?;
    let program = Program::open(selection.only_input()?, &common.search_paths)?;
    find::runner(target, Path::new(""))?;
    let executable = driver::executable(
        &program,
        target,
        &common.options(backends::choose(registry, selection.backend(arguments.backend.as_deref()))?),
    )?;
    let mut command = find::runner(target, &executable)?;
    if target.emulator().is_none() {
        command.arg0(&program.project.entry);
    }
    process::trace(command.args(&arguments.arguments));
    Err(command.exec()).cannot("start", &executable)
}

fn emit(form: Emit, translation: &Translation, output: Option<&Path>, program: &Program) -> Result<()> {
    let text = match form {
        Emit::Ir => translation.compiled.program.to_string(),
        Emit::Json => translation.compiled.program.to_json().to_string() + "\n",
        Emit::Source => {
            translation.units.iter().map(|unit| unit.text.as_str()).collect::<Vec<_>>().join("\n")
        }
    };
    let Some(output) = output else { return report::result(&text) };
    Output::Text.write(output, text.as_bytes(), program)?;
    report::artifact(output)
}
