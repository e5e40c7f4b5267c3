//! A release build embeds these folders, and must notice a file that is added to one. A debug build
//! reads them from the checkout when it runs, unless it has the feature `embed`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_set = |name| std::env::var_os(name).is_some();
    if !is_set("CARGO_CFG_DEBUG_ASSERTIONS") || is_set("CARGO_FEATURE_EMBED") {
        for folder in ["cpyext", "runtime", "stdlib", "targets"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
