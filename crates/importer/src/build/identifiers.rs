//! Rust identifiers for names that may be anything.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToSnakeCase, ToUpperCamelCase};
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Case {
    Snake,
    Camel,
}

/// An identifier for each of the names of one namespace, in raw form so that keywords serve too.
///
/// Of names that come out alike, one that needed no change keeps its spelling, and the others end in a hash of
/// theirs. Numbering them would let an edit hand one element's identifier to another.
pub(super) fn identifiers<'a>(
    names: impl IntoIterator<Item = (&'a str, Case)>,
) -> BTreeMap<(&'a str, Case), String> {
    let mut alike = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, case) in names {
        alike.entry(convert(name, case)).or_default().insert((name, case));
    }
    let mut taken: BTreeSet<_> = alike.keys().cloned().collect();
    let mut identifiers = BTreeMap::new();
    for (plain, names) in &alike {
        let keeper = names.iter().find(|(name, _)| names.len() == 1 || name == plain);
        for key in names {
            let mut identifier = plain.clone();
            if Some(key) != keeper {
                identifier += &format!("_{:04x}", crc32fast::hash(key.0.as_bytes()) as u16);
                while !taken.insert(identifier.clone()) {
                    identifier.push('_');
                }
            }
            identifiers.insert(*key, format!("r#{identifier}"));
        }
    }
    identifiers
}

fn convert(name: &str, case: Case) -> String {
    let words = name.nfkc().map(|character| if is_xid_continue(character) { character } else { ' ' });
    let words: String = words.collect();
    let cased = if case == Case::Snake { words.to_snake_case() } else { words.to_upper_camel_case() };
    // The compiler compares identifiers in this form.
    let identifier: String = cased.nfc().collect();
    match identifier.as_str() {
        "" => "unnamed".into(),
        // These have no raw form.
        "self" | "Self" | "super" | "crate" => identifier + "_",
        _ if identifier.starts_with(is_xid_start) => identifier,
        _ => format!("_{identifier}"),
    }
}
