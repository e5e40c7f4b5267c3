//! Whose code an extension or an embedded file is, from its package's metadata.

use std::collections::BTreeMap;
use std::fs;

use crate::extensions::Module;
use crate::interpreter::{Closure, Owner};
use crate::toolchain::{Cache, Credit, Embedded};

/// Longer than this, `License` holds the licence's text and not its name.
const LONGEST_NAME: usize = 60;

pub fn credit(module: &Module, cache: &Cache) -> Credit {
    let metadata = module.requirement().and_then(|_| fs::read(module.root(cache).join("PKG-INFO")).ok());
    from_metadata(&module.name, &String::from_utf8_lossy(&metadata.unwrap_or_default()))
}

pub fn embedded(closure: &Closure) -> Vec<Embedded> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for file in &closure.files {
        groups.entry(file.owner).or_default().push((file.path.clone(), file.stored));
    }
    let group = |(owner, files)| {
        let (package, version, licence) = match owner {
            Owner::Program => ("the program".into(), None, None),
            Owner::Postc => ("postc".into(), Some(env!("CARGO_PKG_VERSION").into()), None),
            Owner::Cpython => ("CPython".into(), Some(closure.python.clone()), Some("PSF-2.0".into())),
            Owner::Site(index) => {
                let site = &closure.sites[index];
                let metadata = fs::read(&site.metadata).unwrap_or_default();
                let credit = from_metadata("", &String::from_utf8_lossy(&metadata));
                (credit.package.unwrap_or(site.requirement.clone()), credit.version, credit.licence)
            }
        };
        Embedded { package, version, licence, files }
    };
    groups.into_iter().map(group).collect()
}

fn from_metadata(module: &str, metadata: &str) -> Credit {
    let values = |start: &'static str| {
        let headers = metadata.lines().take_while(|line| !line.is_empty());
        headers.filter_map(move |line| line.strip_prefix(start)).map(str::trim)
    };
    let first = |start| values(start).find(|value| !["", "UNKNOWN"].contains(value)).map(str::to_owned);
    let classified: Vec<_> =
        values("Classifier: License ::").filter_map(|value| value.rsplit(":: ").next()).collect();
    let licence = first("License-Expression:")
        .or_else(|| first("License:").filter(|name| name.len() <= LONGEST_NAME && !name.contains("opyright")))
        .or_else(|| (!classified.is_empty()).then(|| classified.join(", ")));
    Credit { module: module.to_owned(), package: first("Name:"), version: first("Version:"), licence }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_most_exact_statement_of_a_licence_wins() {
        let classifier = "Classifier: License :: OSI Approved :: MIT License\n";
        for (headers, wanted) in [
            ("License: BSD\nLicense-Expression: 0BSD\n", Some("0BSD")),
            ("License: BSD\r\n", Some("BSD")),
            ("License: Copyright 2020\n", Some("MIT License")),
            ("License: UNKNOWN\n", Some("MIT License")),
            ("Name: a\n\nLicense: of the description\n", None),
        ] {
            assert_eq!(
                super::from_metadata("m", &format!("{headers}{classifier}")).licence.as_deref(),
                wanted
            );
        }
    }
}
