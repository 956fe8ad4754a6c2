//! Selectors as USS text.

use std::fmt::{self, Display, Formatter, Write};

use super::{Component, Nth, PseudoClass, Selector};

type Lists = [Vec<Vec<Component>>];

/// USS text. A nested rule's selector is written out in full, or else has `&` for the outer rule's.
impl Display for Selector {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_complex(&self.components, &self.lists, f)
    }
}

fn write_complex(components: &[Component], lists: &Lists, f: &mut Formatter) -> fmt::Result {
    let mut steps = components.iter().rev().filter(|component| component.is_combinator());
    for compound in components.rsplit(Component::is_combinator) {
        if compound.is_empty() {
            f.write_char('*')?;
        }
        compound.iter().chain(steps.next()).try_for_each(|component| write_component(component, lists, f))?;
    }
    Ok(())
}

fn write_component(component: &Component, lists: &Lists, f: &mut Formatter) -> fmt::Result {
    match component {
        Component::Type(name) => write!(f, "{}", Identifier(name)),
        Component::Name(name) => write!(f, "#{}", Identifier(name)),
        Component::Class(name) => write!(f, ".{}", Identifier(name)),
        Component::PseudoClass(wanted) => {
            let known = PseudoClass::NAMES.iter().find(|(_, state)| state == wanted);
            write!(f, ":{}", known.map_or("", |(name, _)| name))
        }
        Component::Never => f.write_str(":unknown"),
        Component::Descendant => f.write_str(" "),
        Component::Child => f.write_str(" > "),
        Component::NextSibling => f.write_str(" + "),
        Component::LaterSibling => f.write_str(" ~ "),
        Component::Empty => f.write_str(":empty"),
        Component::OnlyChild => f.write_str(":only-child"),
        Component::Nth(Nth::FIRST) => f.write_str(":first-child"),
        Component::Nth(Nth::LAST) => f.write_str(":last-child"),
        Component::Nth(nth) => write_nth(*nth, ")", f),
        Component::NthOf(nth, _) => write_nth(*nth, " of ", f),
        Component::Is(_) => f.write_str(":is("),
        Component::Where(_) => f.write_str(":where("),
        Component::Not(_) => f.write_str(":not("),
        Component::Parent { .. } => f.write_str("&"),
    }?;
    let Some(list) = component.list() else { return Ok(()) };
    for (position, alternative) in lists.get(list).into_iter().flatten().enumerate() {
        f.write_str(if position == 0 { "" } else { ", " })?;
        write_complex(alternative, &lists[..list], f)?;
    }
    f.write_char(')')
}

fn write_nth(nth: Nth, end: &str, f: &mut Formatter) -> fmt::Result {
    f.write_str(if nth.from_end { ":nth-last-child(" } else { ":nth-child(" })?;
    match (nth.step, nth.offset) {
        (2, 0) => write!(f, "even{end}"),
        (2, 1) => write!(f, "odd{end}"),
        (0, offset) => write!(f, "{offset}{end}"),
        (step, 0) => write!(f, "{step}n{end}"),
        (1, offset) => write!(f, "n{offset:+}{end}"),
        (-1, offset) => write!(f, "-n{offset:+}{end}"),
        (step, offset) => write!(f, "{step}n{offset:+}{end}"),
    }
}

/// A name, with the escapes that it needs.
struct Identifier<'a>(&'a str);

impl Display for Identifier<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.char_indices().try_for_each(|(at, letter)| match letter {
            '0'..='9' if matches!(&self.0[..at], "" | "-") => write!(f, "\\3{letter} "),
            '-' if self.0.len() == 1 => f.write_str("\\-"),
            '-' | '_' | '\u{80}'.. => f.write_char(letter),
            _ if letter.is_ascii_alphanumeric() => f.write_char(letter),
            _ if letter.is_ascii_control() => write!(f, "\\{:x} ", u32::from(letter)),
            _ => write!(f, "\\{letter}"),
        })
    }
}
