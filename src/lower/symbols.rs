//! Linker names. They come from what a thing is, not from when it was met, so that an edit elsewhere leaves
//! a unit's text alone; and they hold only letters, digits and underscores, whatever the program's names do.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

const READABLE_LENGTH: usize = 60;

#[derive(Default)]
pub struct Symbols(FxHashSet<String>);

impl Symbols {
    pub fn unique(&mut self, prefix: &str, full_name: &str) -> String {
        let words = full_name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut readable = words.collect::<Vec<_>>().join("_");
        readable.truncate(READABLE_LENGTH);
        let mut hasher = FxHasher::default();
        loop {
            full_name.hash(&mut hasher);
            let symbol = format!("{prefix}_{readable}_{:06x}", hasher.finish() & 0xFF_FFFF);
            if self.0.insert(symbol.clone()) {
                return symbol;
            }
        }
    }
}
