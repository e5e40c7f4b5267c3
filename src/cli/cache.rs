//! `postc cache`.

use std::process::ExitCode;

use super::arguments::CacheCommand;
use super::report;
use crate::error::Result;
use crate::toolchain::Cache;

pub fn cache(command: CacheCommand) -> Result<ExitCode> {
    let cache = Cache::locate()?;
    match command {
        CacheCommand::Dir => report::artifact(cache.root())?,
        CacheCommand::Clean => {
            report::note(&format!("removed {} entries from `{}`", cache.clean()?, cache.root().display()));
        }
    }
    Ok(ExitCode::SUCCESS)
}
