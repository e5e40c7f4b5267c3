//! Containers that a program nests to any depth, such as a trie of dicts or a syntax tree of tuples.
//!
//! Inference sees such a type grow by a level at each step. Past a depth that no one would write, it is folded into
//! one recursive union: its leaves, and each kind of its containers holding that union.

use rustc_hash::FxHashMap;

use super::Program;
use crate::ids::IndexSet;
use crate::tree::types::{Ty, Type};
use crate::typeck::declare::Hook;

const DEEPEST: usize = 6;
/// What a folded type counts as, so that one which still grows is soon folded again.
const FOLDED_DEPTH: usize = DEEPEST - 3;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Contents {
    leaves: Vec<Ty>,
    has_lists: bool,
    has_tuples: bool,
    /// Of its dicts.
    key: Option<Ty>,
}

#[derive(Default)]
pub struct Trees(FxHashMap<Contents, Ty>);

impl Program<'_> {
    pub fn is_tree(&self, ty: Ty) -> bool {
        self.types.names.contains_key(&ty) && self.types.is_union(ty)
    }

    pub(super) fn is_inferred_tree(&self, ty: Ty) -> bool {
        self.is_tree(ty) && self.trees.0.values().any(|&tree| tree == ty)
    }

    /// The recursive type that holds a `ty`, if that is nested too deeply to be meant as it stands.
    pub fn tree_for(&mut self, ty: Ty) -> Option<Ty> {
        (self.nesting(ty) >= DEEPEST || self.has_rival_trees(ty)).then(|| self.folded(&[ty]))
    }

    /// A fixed tuple that is nested too deeply, with the recursive type in place of each of its deepest items.
    pub fn with_folded_items(&mut self, ty: Ty) -> Option<Ty> {
        if !matches!(self.types[ty], Type::Tuple(_)) || self.nesting(ty) < DEEPEST {
            return None;
        }
        let items = self.types.parts(ty);
        let fold = |item| if self.nesting(item) + 1 < DEEPEST { item } else { self.folded(&[item]) };
        let items: Vec<_> = items.into_iter().map(fold).collect();
        Some(self.types.tuple(items))
    }

    /// A container's type, or else that of its like in the recursive type that it is growing into.
    pub fn unless_too_deep(&mut self, ty: Ty) -> Ty {
        // A pack of keywords is no container of the program's.
        if matches!(self.types[ty], Type::Tuple(_))
            && self.types.mentions(ty, |part| matches!(part, Type::Keyword(_)))
        {
            let parts: Vec<_> =
                self.types.parts(ty).into_iter().map(|part| self.unless_too_deep(part)).collect();
            return self.types.tuple(parts);
        }
        let Some(tree) = self.tree_for(ty) else { return ty };
        let mut members = self.types.members(tree).into_iter();
        members.find(|&member| self.is_same_container(member, ty)).unwrap_or(tree)
    }

    /// Whether a union has two containers of one kind, one of which belongs to a recursive type.
    fn has_rival_trees(&self, ty: Ty) -> bool {
        let members = self.types.members(ty);
        let is_recursive =
            |&member: &Ty| self.types.parts(member).iter().any(|part| self.types.names.contains_key(part));
        !self.types.names.contains_key(&ty)
            && members.iter().filter(|member| is_recursive(member)).any(|&first| {
                members.iter().any(|&second| second != first && self.is_same_container(first, second))
            })
    }

    fn nested_parts(&self, ty: Ty) -> Option<Vec<Ty>> {
        let is = |hook| self.is_hook(ty, hook);
        match self.types[ty] {
            _ if is(Hook::Dict) => Some(self.types.parts(ty).split_off(1)),
            Type::Tuple(_) => Some(self.types.parts(ty)),
            _ => (is(Hook::List) || is(Hook::Tuple)).then(|| self.types.parts(ty)),
        }
    }

    fn nesting(&self, ty: Ty) -> usize {
        let deepest = |parts: Vec<Ty>| parts.into_iter().map(|part| self.nesting(part)).max().unwrap_or(0);
        if self.types.names.contains_key(&ty) {
            if self.is_inferred_tree(ty) { FOLDED_DEPTH } else { 0 }
        } else if self.types.is_union(ty) {
            deepest(self.types.members(ty))
        } else {
            self.nested_parts(ty).map_or(0, |parts| 1 + deepest(parts))
        }
    }

    pub(super) fn folded(&mut self, types: &[Ty]) -> Ty {
        let (contents, seen) = self.contents(types);
        // The program may have a name for it.
        let aliases: Vec<_> = seen.into_iter().filter(|ty| self.types.names.contains_key(ty)).collect();
        let known = aliases.into_iter().find(|&alias| self.contents(&[alias]).0 == contents);
        known.or(self.trees.0.get(&contents).copied()).unwrap_or_else(|| self.add_tree(contents))
    }

    fn contents(&mut self, types: &[Ty]) -> (Contents, IndexSet<Ty>) {
        let (mut seen, mut next) = (IndexSet::from_iter(types.iter().copied()), 0);
        let mut contents = Contents::default();
        while let Some(&ty) = seen.get_index(next) {
            next += 1;
            match self.nested_parts(ty) {
                _ if self.types.is_union(ty) => seen.extend(self.types.members(ty)),
                Some(parts) if self.is_hook(ty, Hook::Dict) => {
                    contents.key =
                        Some(self.merge(contents.key.unwrap_or(Ty::EMPTY), self.types.parts(ty)[0]));
                    seen.extend(parts);
                }
                Some(parts) => {
                    *if self.is_hook(ty, Hook::List) {
                        &mut contents.has_lists
                    } else {
                        &mut contents.has_tuples
                    } = true;
                    seen.extend(parts);
                }
                None => contents.leaves.extend((!ty.is_void()).then_some(ty)),
            }
        }
        contents.leaves.sort_unstable();
        (contents, seen)
    }

    fn add_tree(&mut self, contents: Contents) -> Ty {
        let tree = self.types.reserve();
        let (mut members, mut shown) = (contents.leaves.clone(), Vec::new());
        shown.extend(members.iter().map(|&leaf| self.show(leaf)));
        for (hook, name, is_there) in
            [(Hook::List, "list", contents.has_lists), (Hook::Tuple, "tuple", contents.has_tuples)]
        {
            if is_there {
                members.push(self.hook_type(hook, &[tree]));
                shown.push(format!("{name}[...]"));
            }
        }
        if let Some(key) = contents.key {
            members.push(self.hook_type(Hook::Dict, &[key, tree]));
            shown.push(format!("dict[{}, ...]", self.show(key)));
        }
        // A lone container would have two ids, its own and the one inside it.
        members.extend((members.len() == 1).then_some(Ty::NONE));
        let whole = self.union(&members);
        self.types.define(tree, self.types[whole].clone(), shown.join(" | ").into());
        self.trees.0.insert(contents, tree);
        tree
    }
}
