//! The syntax of a constant regular expression: its groups, or the error that CPython finds in it.
//! `runtime/engines/re/` compiles the pattern when the program runs, and finds the same errors.

mod reader;
#[cfg(test)]
mod tests;

use reader::Reader;

/// Past this the runtime may run out of depth, and nothing is said here.
const DEEPEST: usize = 100;
/// For no limit.
const MOST_REPEATS: u64 = u32::MAX as u64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Groups {
    pub count: usize,
    /// Some group may take no part in a match.
    pub has_optional: bool,
}

#[derive(Debug, PartialEq)]
pub enum Flaw {
    /// The message of an `re.error`, with no position.
    Error(String, Option<usize>),
    /// Something rare, which is left to the runtime.
    Unknown,
}

type Parsed<T> = Result<T, Flaw>;

fn error<T>(message: impl Into<String>, position: usize) -> Parsed<T> {
    Err(Flaw::Error(message.into(), Some(position)))
}

/// A pattern of bytes has one character for each.
pub fn analyse(pattern: &[char], is_text: bool, is_verbose: bool) -> Parsed<Groups> {
    let mut parser = Parser { input: Reader::new(pattern, is_text)?, ..Parser::default() };
    parser.alternatives(is_verbose)?;
    if parser.input.peek().is_some() {
        return error("unbalanced parenthesis", parser.input.at);
    }
    match parser.conditions.iter().find(|(number, _)| *number > parser.groups.len()) {
        Some(&(number, position)) => error(format!("invalid group reference {number}"), position),
        None if parser.looks_behind_loosely => {
            Err(Flaw::Error("look-behind requires fixed-width pattern".into(), None))
        }
        None => Ok(Groups { count: parser.groups.len(), has_optional: parser.has_optional }),
    }
}

/// The fewest and the most characters that something matches.
#[derive(Clone, Copy, Default)]
struct Width(u64, u64);

impl Width {
    const ONE: Self = Self(1, 1);

    fn then(self, next: Self) -> Self {
        Self(self.0.saturating_add(next.0), self.1.saturating_add(next.1))
    }

    fn or(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

#[derive(Clone, Copy)]
enum Item {
    Plain(Width),
    /// Such as `^`, which cannot be repeated.
    Position,
    Repeated(Width),
}

impl Item {
    fn width(self) -> Width {
        match self {
            Self::Plain(width) | Self::Repeated(width) => width,
            Self::Position => Width::default(),
        }
    }
}

struct Group {
    name: Option<String>,
    /// `None` while it is open.
    width: Option<Width>,
}

#[derive(Default)]
struct Parser<'a> {
    input: Reader<'a>,
    groups: Vec<Group>,
    /// Each group that a conditional names by number, and where.
    conditions: Vec<(usize, usize)>,
    groups_before_behind: Option<usize>,
    depth: usize,
    has_optional: bool,
    looks_behind_loosely: bool,
}

impl Parser<'_> {
    /// The groups past this many may take no part.
    fn doubt(&mut self, earlier: usize) {
        self.has_optional |= self.groups.len() > earlier;
    }

    fn alternatives(&mut self, mut is_verbose: bool) -> Parsed<Width> {
        let earlier = self.groups.len();
        let mut width = self.sequence(&mut is_verbose, self.depth == 0)?;
        while self.input.take('|') {
            width = width.or(self.sequence(&mut is_verbose, false)?);
            self.doubt(earlier);
        }
        Ok(width)
    }

    fn sequence(&mut self, is_verbose: &mut bool, is_first: bool) -> Parsed<Width> {
        let (mut before, mut last, mut earlier) = (Width::default(), None, 0);
        while let Some(letter) = self.input.peek().filter(|letter| !"|)".contains(*letter)) {
            let start = self.input.at;
            self.input.next();
            if *is_verbose && self.input.skips(letter) {
                continue;
            }
            if let Some((least, most)) = self.input.counts(letter)? {
                let Width(shortest, longest) = match last {
                    Some(Item::Plain(width)) => width,
                    Some(Item::Repeated(_)) => return error("multiple repeat", start),
                    _ => return error("nothing to repeat", start),
                };
                _ = self.input.take('?') || self.input.take('+');
                last =
                    Some(Item::Repeated(Width(shortest.saturating_mul(least), longest.saturating_mul(most))));
                self.doubt(if least == 0 { earlier } else { self.groups.len() });
                continue;
            }
            let groups = self.groups.len();
            let item = match letter {
                '\\' => Some(self.escape(start)?),
                '[' => Some(self.input.set(start).map(|()| Item::Plain(Width::ONE))?),
                '^' | '$' => Some(Item::Position),
                '(' => self.bracket(is_verbose, is_first && last.is_none(), start)?.map(Item::Plain),
                _ => Some(Item::Plain(Width::ONE)),
            };
            if item.is_some() {
                before = before.then(last.map(Item::width).unwrap_or_default());
                (last, earlier) = (item, groups);
            }
        }
        Ok(before.then(last.map(Item::width).unwrap_or_default()))
    }

    fn escape(&mut self, start: usize) -> Parsed<Item> {
        if "AZbB".contains(self.input.escaped(start)) {
            return Ok(Item::Position);
        }
        match self.input.group_number(start) {
            Some(number) if number > self.groups.len() => {
                error(format!("invalid group reference {number}"), start + 1)
            }
            Some(number) => self.reference(number, start).map(Item::Plain),
            None => self.input.character(start).map(|_| Item::Plain(Width::ONE)),
        }
    }

    fn reference(&self, number: usize, position: usize) -> Parsed<Width> {
        let Some(width) = self.groups[number - 1].width else {
            return error("cannot refer to an open group", position);
        };
        self.check_behind(number).map(|()| width)
    }

    fn check_behind(&self, number: usize) -> Parsed<()> {
        let is_closed = self.groups.get(number - 1).is_some_and(|group| group.width.is_some());
        match self.groups_before_behind {
            Some(_) if !is_closed => error("cannot refer to an open group", self.input.at),
            Some(count) if number > count => {
                error("cannot refer to group defined in the same lookbehind subpattern", self.input.at)
            }
            _ => Ok(()),
        }
    }

    fn number_of(&self, name: &str) -> Option<usize> {
        self.groups.iter().position(|group| group.name.as_deref() == Some(name)).map(|at| at + 1)
    }

    fn named(&self, name: &str, position: usize) -> Parsed<usize> {
        self.input.check_name(name, position)?;
        self.number_of(name).map_or_else(|| error(format!("unknown group name '{name}'"), position), Ok)
    }

    fn inside(&mut self, start: usize, body: impl FnOnce(&mut Self) -> Parsed<Width>) -> Parsed<Width> {
        self.depth += 1;
        let width = if self.depth > DEEPEST { Err(Flaw::Unknown) } else { body(self) }?;
        self.depth -= 1;
        if self.input.take(')') { Ok(width) } else { error("missing ), unterminated subpattern", start) }
    }

    fn enclosed(&mut self, is_verbose: bool, start: usize) -> Parsed<Width> {
        self.inside(start, |this| this.alternatives(is_verbose))
    }

    fn capture(&mut self, name: Option<String>, is_verbose: bool, start: usize) -> Parsed<Width> {
        let at = self.groups.len();
        if let Some((name, earlier)) = name.as_ref().and_then(|name| Some((name, self.number_of(name)?))) {
            let message =
                format!("redefinition of group name '{name}' as group {}; was group {earlier}", at + 1);
            return error(message, start + "(?P<".len());
        }
        self.groups.push(Group { name, width: None });
        let width = self.enclosed(is_verbose, start)?;
        self.groups[at].width = Some(width);
        Ok(width)
    }

    /// `None` for a comment, or for flags that apply to the whole.
    fn bracket(&mut self, is_verbose: &mut bool, is_first: bool, start: usize) -> Parsed<Option<Width>> {
        if !self.input.take('?') {
            return self.capture(None, *is_verbose, start).map(Some);
        }
        if self.input.peek().is_some_and(|letter| "aiLmsux-t".contains(letter)) {
            let (verbosity, has_body) = self.input.flags()?;
            return if has_body {
                self.enclosed(verbosity.unwrap_or(*is_verbose), start).map(Some)
            } else if is_first {
                *is_verbose |= verbosity.is_some();
                Ok(None)
            } else {
                error("global flags not at the start of the expression", start)
            };
        }
        let first = self.input.next();
        let second = if matches!(first, Some('P' | '<')) { self.input.next() } else { first };
        let position = self.input.at;
        let width = match (first, second) {
            (Some(':' | '>'), _) => self.enclosed(*is_verbose, start),
            (Some('('), _) => self.conditional(*is_verbose, start),
            (Some('#'), _) if self.input.passes(')') => return Ok(None),
            (Some('#'), _) => error("missing ), unterminated comment", start),
            (Some('P'), Some('<')) => {
                let name = self.input.name('>')?;
                self.input.check_name(&name, position)?;
                self.capture(Some(name), *is_verbose, start)
            }
            (Some('P'), Some('=')) => {
                let name = self.input.name(')')?;
                self.reference(self.named(&name, position)?, position)
            }
            (Some('<' | '=' | '!'), Some(sign @ ('=' | '!'))) => {
                self.look(first == Some('<'), sign == '!', *is_verbose, start)
            }
            (_, None) => error("unexpected end of pattern", position),
            _ => error(format!("unknown extension {}", self.input.since(start + 1)), start + 1),
        };
        width.map(Some)
    }

    fn look(&mut self, is_behind: bool, is_negated: bool, is_verbose: bool, start: usize) -> Parsed<Width> {
        let (outer, earlier) = (self.groups_before_behind, self.groups.len());
        self.groups_before_behind = outer.or(is_behind.then_some(earlier));
        let Width(shortest, longest) = self.enclosed(is_verbose, start)?;
        self.groups_before_behind = outer;
        if is_behind && shortest >= MOST_REPEATS {
            return Err(Flaw::Unknown);
        }
        self.looks_behind_loosely |= is_behind && shortest != longest;
        self.doubt(if is_negated { earlier } else { self.groups.len() });
        Ok(Width::default())
    }

    fn conditional(&mut self, mut is_verbose: bool, start: usize) -> Parsed<Width> {
        let (position, earlier) = (self.input.at, self.groups.len());
        let name = self.input.name(')')?;
        let number = match name.parse::<u16>() {
            _ if !name.bytes().all(|byte| byte.is_ascii_digit()) => self.named(&name, position)?,
            Ok(0) => return error("bad group number", position),
            Ok(number) => number.into(),
            Err(_) => return Err(Flaw::Unknown),
        };
        self.conditions.push((number, position));
        self.check_behind(number)?;
        self.inside(start, |this| {
            let yes = this.sequence(&mut is_verbose, false)?;
            let no =
                if this.input.take('|') { this.sequence(&mut is_verbose, false)? } else { Width::default() };
            this.doubt(earlier);
            match this.input.peek() {
                Some('|') => error("conditional backref with more than two branches", this.input.at),
                _ => Ok(yes.or(no)),
            }
        })
    }
}
