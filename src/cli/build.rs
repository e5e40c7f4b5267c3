//! `postc build` and `postc run`.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::ExitCode;

use super::arguments::{Build, Emit, Run};
use super::{backends, report};
use crate::backends::Registry;
use crate::driver::{self, Kind, Output, Places, Product, Program, Translation};
use crate::error::{Context, Error, Result};
use crate::options::Artifact;
use crate::target::System;
use crate::toolchain::find;

pub fn build(arguments: &Build, registry: &Registry) -> Result<ExitCode> {
    let (common, library) = (&arguments.common, &arguments.library);
    let (target, options) = (
        common.target(arguments.target.as_deref())?,
        common.options(backends::choose(registry, &arguments.backend)?),
    );
    let program = Program::open(&common.input, &common.search_paths)?;
    let asked = library.kind(arguments.output.as_deref());
    let translation = driver::translate(&program, target, &options, asked.map(Kind::artifact))?;
    if let Some(form) = arguments.emit {
        return emit(form, &translation, arguments.output.as_deref(), &program);
    }
    let is_library = translation.compiled.artifact == Artifact::Library;
    let kind = asked.unwrap_or(if is_library { Kind::Shared } else { Kind::Executable });
    let product = Product::new(kind, library.module_name.as_deref(), &program)?;
    let places = match &library.prefix {
        Some(prefix) => product.places_under(prefix),
        None => {
            let suffix = if target.system == System::Wasi { "wasm" } else { "" };
            let default = || product.default_path(&common.input, &program).with_added_extension(suffix);
            let binary = arguments.output.clone().unwrap_or_else(default);
            product.places(binary, library.emit_header, library.emit_manifest)
        }
    };
    let texts = companions(&places, &product, &translation, &program)?;
    let output =
        if matches!(kind, Kind::Static | Kind::Object) { Output::Archive } else { Output::Executable };
    output.check(&places.binary, &program)?;
    if arguments.keep_c {
        keep_sources(&places.binary, &product, &translation, options.backend.source_extension(), &program)?;
    }
    let binary = translation.build(&product, &program, target, &options)?;
    output.write(&places.binary, &fs::read(&binary).cannot("read", &binary)?, &program)?;
    announce(&places.binary)?;
    for (path, text) in texts {
        Output::Companion.write(path, text.as_bytes(), &program)?;
        announce(path)?;
    }
    Ok(ExitCode::SUCCESS)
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
        Some(path) => {
            report::status(&format!("postc: `{}` was not written by postc, and is kept", path.display()))
        }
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
    report::status(&format!("postc: the generated source is in `{}`", folder.display()));
    Ok(())
}

/// Becomes the program, so that its signals and exit status are its own.
pub fn run(arguments: &Run, registry: &Registry) -> Result<ExitCode> {
    let common = &arguments.common;
    let target = common.target(arguments.target.as_deref())?;
    let program = Program::open(&common.input, &common.search_paths)?;
    find::runner(target, Path::new(""))?;
    let executable = driver::executable(
        &program,
        target,
        &common.options(backends::choose(registry, &arguments.backend)?),
    )?;
    let mut command = find::runner(target, &executable)?;
    if target.emulator().is_none() {
        command.arg0(&program.project.entry);
    }
    Err(command.args(&arguments.arguments).exec()).cannot("start", &executable)
}

fn emit(form: Emit, translation: &Translation, output: Option<&Path>, program: &Program) -> Result<ExitCode> {
    let text = match form {
        Emit::Ir => translation.compiled.program.to_string(),
        Emit::Json => translation.compiled.program.to_json().to_string() + "\n",
        Emit::Source => {
            translation.units.iter().map(|unit| unit.text.as_str()).collect::<Vec<_>>().join("\n")
        }
    };
    let Some(output) = output else { return report::result(&text).map(|()| ExitCode::SUCCESS) };
    Output::Text.write(output, text.as_bytes(), program)?;
    announce(output)
}

fn announce(artifact: &Path) -> Result<ExitCode> {
    report::result(&format!("{}\n", artifact.display()))?;
    Ok(ExitCode::SUCCESS)
}
