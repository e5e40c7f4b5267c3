//! Where a structure's fields lie, by the rules of CPython 3.12.

use std::rc::Rc;

use super::{CType, Constant, Evaluator};
use crate::c_abi::{self, Extent, Shape};
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::tree::types::{ClassId, Name};
use crate::typeck::declare::{Declarations, Hook, Member};

/// Far more than any memory, and small enough that no sum of sizes overflows.
const LARGEST_SIZE: u64 = 1 << 48;

#[derive(Clone)]
pub struct Field {
    pub name: Name,
    pub ty: CType,
    pub offset: u64,
    /// Of a bit field: how far up its unit it is, and its width.
    pub bits: Option<(u64, u64)>,
    /// The class that lists it.
    owner: ClassId,
}

pub struct Layout {
    class: ClassId,
    pub extent: Extent,
    is_union: bool,
    pack: Option<u64>,
    /// The base's come first.
    pub fields: Vec<Field>,
    /// Those of its anonymous members.
    lifted: Vec<Field>,
}

impl Layout {
    pub fn all_fields(&self) -> impl DoubleEndedIterator<Item = &Field> {
        self.fields.iter().chain(&self.lifted)
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.all_fields().rfind(|field| &*field.name == name)
    }

    pub(super) fn is_inherited(&self, field: &Field) -> bool {
        field.owner != self.class
    }
}

/// The unit that bit fields are being put in. Both are in bits.
#[derive(Clone, Copy)]
struct Unit {
    size: u64,
    used: u64,
}

struct Builder<'d, 'a> {
    decls: &'d Declarations<'a>,
    layout: Layout,
    /// Its fields' bytes are not in the target's order.
    is_swapped: bool,
    end: u64,
    unit: Option<Unit>,
    span: Span,
}

impl<'a> Declarations<'a> {
    pub fn c_layout(&self, class: ClassId) -> Result<Rc<Layout>, Diagnostic> {
        let known = self.ctypes.layouts.borrow().get(&class).cloned();
        if let Some(known) = known {
            let message = format!("`{}` holds itself", self.classes[class].name);
            return known.unwrap_or_else(|| {
                Err(Diagnostic::new(Code::BadDefinition, self.class_span(class), message))
            });
        }
        self.ctypes.layouts.borrow_mut().insert(class, None);
        let made = self.lay_out(class).map(Rc::new);
        self.ctypes.layouts.borrow_mut().insert(class, Some(made.clone()));
        made
    }

    pub fn c_extent(&self, ty: &CType) -> Result<Extent, Diagnostic> {
        let model = self.ctypes.model;
        let size = match *ty {
            CType::Array(ref item, length) => {
                let item = self.c_extent(item)?;
                return Ok(Extent { size: item.size.saturating_mul(length), ..item });
            }
            CType::Pointer(_) | CType::Function { .. } => model.pointer,
            CType::Class(class) | CType::Swapped(class) => match self.simple_code(class) {
                None => return Ok(self.c_layout(class)?.extent),
                Some('g') => return Ok(model.long_double),
                Some('b' | 'B' | 'c' | '?') => 1,
                Some('h' | 'H') => 2,
                Some('i' | 'I' | 'f') => 4,
                Some('q' | 'Q' | 'd') => 8,
                Some('u') => model.wchar,
                Some(_) => model.pointer,
            },
        };
        Ok(Extent { size, alignment: size.min(model.wide_alignment) })
    }

    /// A simple type's own letter, or `*`, `[`, `&` or `{` for a pointer, an array, a function or a record.
    pub fn c_code(&self, ty: &CType) -> char {
        match *ty {
            CType::Class(class) | CType::Swapped(class) => self.simple_code(class).unwrap_or('{'),
            CType::Pointer(_) => '*',
            CType::Array(..) => '[',
            CType::Function { .. } => '&',
        }
    }

    pub fn c_shape(&self, ty: &CType) -> Option<Shape> {
        Some(match (self.c_code(ty), ty) {
            (_, CType::Array(item, length)) => Shape::Array(Box::new(self.c_shape(item)?), *length),
            ('{', &CType::Class(class)) => {
                let layout = self.c_layout(class).ok()?;
                let member = |field: &Field| Some((self.c_shape(&field.ty)?, field.bits.map(|bits| bits.1)));
                Shape::Record(c_abi::Record {
                    is_union: layout.is_union,
                    pack: layout.pack,
                    size: layout.extent.size,
                    members: layout.fields.iter().map(member).collect::<Option<_>>()?,
                })
            }
            ('f', _) => Shape::Float,
            ('d', _) => Shape::Double,
            ('g', _) => Shape::LongDouble,
            ('*' | '&' | 'z' | 'Z' | 'P', _) => Shape::Pointer,
            (code, _) => {
                Shape::Integer { bytes: self.c_extent(ty).ok()?.size, is_signed: "bhiq".contains(code) }
            }
        })
    }

    /// The type as a structure of the other byte order holds it. A structure in one keeps its own order.
    pub fn swapped(&self, ty: &CType) -> Option<CType> {
        match (self.c_code(ty), ty) {
            (_, CType::Array(item, length)) => Some(CType::Array(Rc::new(self.swapped(item)?), *length)),
            ('b' | 'B' | 'c' | '{', _) | (_, CType::Swapped(_)) => Some(ty.clone()),
            (code, &CType::Class(class))
                if "hHiIqQfd".contains(code) && self.is_library(self.classes[class].module) =>
            {
                Some(CType::Swapped(class))
            }
            _ => None,
        }
    }

    /// The value of `_fields_` or its kin that one of these classes gives, and where it is written.
    fn layout_attribute(
        &self,
        mut classes: impl Iterator<Item = ClassId>,
        name: &str,
    ) -> Result<Option<(Constant, Span)>, Diagnostic> {
        let found = classes.find_map(|class| match self.classes[class].members.get(name)? {
            &Member::Value(global) => Some((class, &self.globals[global])),
            _ => None,
        });
        let Some((class, global)) = found else { return Ok(None) };
        let unknown = |span| {
            let message =
                format!("postc needs the `{name}` of `{}` as it compiles", self.classes[class].name);
            let hint = "assign it once, and write it with literals, C types and the module's constants";
            Diagnostic::new(Code::Unsupported, span, message).with_hint(hint)
        };
        let value =
            global.value.filter(|_| !global.is_rebound).ok_or_else(|| unknown(self.class_span(class)))?;
        let constant = Evaluator::new(self, &global.scope).evaluate(value).map_err(unknown)?;
        Ok(Some((constant, self.span(global.scope.module, value))))
    }

    fn lay_out(&self, class: ClassId) -> Result<Layout, Diagnostic> {
        let base = self.lineage(class).skip(1).find(|&base| self.derives_from(base, Hook::CRecord));
        let base = base.map(|base| self.c_layout(base)).transpose()?;
        let other = if self.ctypes.model.is_big_endian { Hook::CLittleEndian } else { Hook::CBigEndian };
        let has_mixin = |it: ClassId| self.classes[it].mixins.contains(&self.hook_class(other));
        let mut builder = Builder {
            decls: self,
            is_swapped: self.lineage(class).any(has_mixin),
            end: base.as_ref().map_or(0, |base| base.extent.size),
            unit: None,
            span: self.class_span(class),
            layout: Layout {
                class,
                extent: base.as_ref().map_or(Extent { size: 0, alignment: 1 }, |base| base.extent),
                is_union: self.derives_from(class, Hook::CUnion),
                pack: base.as_ref().and_then(|base| base.pack),
                fields: base.as_ref().map(|base| base.fields.clone()).unwrap_or_default(),
                lifted: base.as_ref().map(|base| base.lifted.clone()).unwrap_or_default(),
            },
        };
        let Some((listed, span)) = self.layout_attribute([class].into_iter(), "_fields_")? else {
            return Ok(builder.layout);
        };
        if let Some((pack, span)) = self.layout_attribute(self.lineage(class), "_pack_")? {
            builder.span = span;
            let pack =
                pack.size().ok_or_else(|| builder.invalid("`_pack_` must be a non-negative integer"))?;
            builder.layout.pack = Some(pack).filter(|&pack| pack != 0);
        }
        builder.span = span;
        for entry in listed.items().ok_or_else(|| builder.invalid("`_fields_` must be a sequence"))? {
            builder.add(&entry)?;
        }
        if let Some((names, span)) = self.layout_attribute([class].into_iter(), "_anonymous_")? {
            builder.span = span;
            for name in names.items().ok_or_else(|| builder.invalid("`_anonymous_` must be a sequence"))? {
                builder.lift(&name)?;
            }
        }
        let Extent { size, alignment } = &mut builder.layout.extent;
        *size = size.next_multiple_of(*alignment);
        Ok(builder.layout)
    }
}

impl Builder<'_, '_> {
    fn invalid(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::BadDefinition, self.span, message)
    }

    fn add(&mut self, entry: &Constant) -> Result<(), Diagnostic> {
        let (name, ty, width) = match entry {
            Constant::Tuple(parts)
                if let [Constant::Text(name), Constant::Type(ty), width @ ..] = &parts[..]
                    && width.len() < 2 =>
            {
                (name, ty, width.first())
            }
            _ => return Err(self.invalid("`_fields_` must be a sequence of (name, C type) pairs")),
        };
        let ty = if self.is_swapped { self.decls.swapped(ty) } else { Some(ty.clone()) };
        let ty = ty.ok_or_else(|| {
            self.invalid(format!("the type of `{name}` does not support the other byte order"))
        })?;
        let Extent { size, alignment } = self.decls.c_extent(&ty)?;
        if size > LARGEST_SIZE - self.end.min(LARGEST_SIZE) {
            return Err(self.invalid(format!("`{name}` is too large")));
        }
        let (alignment, code) = (alignment.min(self.layout.pack.unwrap_or(u64::MAX)), self.decls.c_code(&ty));
        if self.layout.is_union {
            (self.end, self.unit) = (0, None);
        }
        let bits = match width.map(|width| width.size().filter(|width| (1..=8 * size).contains(width))) {
            Some(_) if !"bBhHiIqQ?".contains(code) => {
                return Err(self.invalid(format!("`{name}` is a bit field, so it needs an integer type")));
            }
            Some(None) => return Err(self.invalid(format!("the number of bits of `{name}` is invalid"))),
            Some(Some(width)) => Some((self.place_bits(size, alignment, width), width)),
            None => {
                (self.end, self.unit) = (self.end.next_multiple_of(alignment) + size, None);
                None
            }
        };
        if bits.is_some_and(|(shift, width)| shift + width > 8 * size) {
            let message =
                format!("CPython 3.12 puts the bit field `{name}` outside its type, and cannot read it");
            return Err(self.invalid(message).with_hint("give it the type of the bit field before it"));
        }
        let extent = &mut self.layout.extent;
        *extent = Extent { size: extent.size.max(self.end), alignment: extent.alignment.max(alignment) };
        let (offset, owner) = (self.end - size, self.layout.class);
        self.layout.fields.push(Field { name: name.clone(), ty, offset, bits, owner });
        Ok(())
    }

    /// Gives the field's shift. Its unit then ends where the structure does.
    fn place_bits(&mut self, size: u64, alignment: u64, width: u64) -> u64 {
        let (model, bits) = (self.decls.ctypes.model, 8 * size);
        let shared = self.unit.filter(|unit| {
            unit.used + width <= unit.size.max(bits) && (!model.is_microsoft || unit.size == bits)
        });
        let unit = match shared {
            Some(unit) => {
                self.end += bits.saturating_sub(unit.size) / 8;
                Unit { size: unit.size.max(bits), ..unit }
            }
            None => {
                self.end = self.end.next_multiple_of(alignment) + size;
                Unit { size: bits, used: 0 }
            }
        };
        self.unit = Some(Unit { used: unit.used + width, ..unit });
        if self.is_swapped != model.is_big_endian { unit.size - unit.used - width } else { unit.used }
    }

    fn lift(&mut self, name: &Constant) -> Result<(), Diagnostic> {
        let field = if let Constant::Text(name) = name { self.layout.field(name) } else { None };
        let (inner, start) = match field {
            Some(&Field { ty: CType::Class(inner), offset, .. })
                if self.decls.derives_from(inner, Hook::CRecord) =>
            {
                (self.decls.c_layout(inner)?, offset)
            }
            _ => return Err(self.invalid("`_anonymous_` must name fields that are structures or unions")),
        };
        let owner = self.layout.class;
        let moved =
            inner.all_fields().map(|field| Field { offset: start + field.offset, owner, ..field.clone() });
        self.layout.lifted.extend(moved);
        Ok(())
    }
}
