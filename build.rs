//! A release build embeds these folders, and must notice a file that is added to one. A debug build
//! reads them from the checkout when it runs.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        for folder in ["cpyext", "runtime", "stdlib", "targets"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
