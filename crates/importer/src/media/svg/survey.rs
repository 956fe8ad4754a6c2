//! A look at an SVG file before usvg gets it.

use std::collections::BTreeSet;
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use crate::diagnostic::Code;
use crate::limits::{MAX_SVG_NESTING, MAX_SVG_REPEATED_BYTES, MAX_TEXT_BYTES};
use crate::uxml::xml::root_cause;

/// Checks the limits that usvg does not, and lists what will be left out.
pub(super) fn survey(text: &str) -> Result<BTreeSet<&'static str>, (Code, String)> {
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut depth, mut patterns, mut clip_depth) = (0_usize, 0, None);
    let mut left_out = BTreeSet::new();
    let mut copies = Copies::default();
    // How much longer the entities so far may make the text.
    let (mut entity_length, mut growth) = (0, 0);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| (Code::UnusableAsset, format!("is not valid SVG: {}", root_cause(&error))))?;
        let end = reader.buffer_position() as usize;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                copies
                    .enter(tag, start + growth)
                    .ok_or((Code::UnusableAsset, "has an entity in an id".into()))?;
                growth += entity_length * tag.matches('&').count();
                let name = tag.local_name().into_inner();
                left_out.extend(match name {
                    "text" => Some("text"),
                    "image" => Some("pictures"),
                    "mask" => Some("masks"),
                    "filter" => Some("filters"),
                    "pattern" => Some("patterns"),
                    "marker" => Some("markers"),
                    _ if clip_depth.is_some() && !is_frame(tag) => Some("clip paths"),
                    _ => None,
                });
                patterns += usize::from(name == "pattern");
                if matches!(event, Event::Start(_)) {
                    clip_depth = clip_depth.or((name == "clipPath").then_some(depth));
                    depth += 1;
                } else {
                    copies.leave(end + growth);
                }
                // One pattern can be filled with the next.
                if depth + patterns > MAX_SVG_NESTING {
                    return Err((
                        Code::LimitExceeded,
                        format!("nests deeper than the limit of {MAX_SVG_NESTING}"),
                    ));
                }
            }
            Event::End(_) => {
                copies.leave(end + growth);
                depth = depth.saturating_sub(1);
                clip_depth.take_if(|start| *start == depth);
            }
            Event::DocType(declarations) => {
                let has_markup = declarations.split('<').skip(1).any(|rest| !rest.starts_with('!'));
                entity_length += declarations.len();
                let most_growth = entity_length.saturating_mul(text.matches('&').count()) as u64;
                if has_markup || declarations.contains('&') || most_growth > MAX_TEXT_BYTES {
                    return Err((
                        Code::LimitExceeded,
                        "declares entities that hold markup or expand too far".into(),
                    ));
                }
            }
            Event::Eof if copies.are_within_limit() => return Ok(left_out),
            Event::Eof => {
                let limit = MAX_SVG_REPEATED_BYTES >> 20;
                let fault = format!(
                    "has `<use>` elements that go in a circle, or repeat more than the limit of {limit} MiB"
                );
                return Err((Code::LimitExceeded, fault));
            }
            _ => {}
        }
    }
}

/// Drawing programs clip every icon to a rectangle around it, to no effect.
fn is_frame(tag: &BytesStart) -> bool {
    let is_rectangle = |path: &str| {
        let commands: Vec<_> = path.chars().filter(char::is_ascii_alphabetic).collect();
        commands.len() <= 6 && commands.iter().all(|command| "MHVZ".contains(command.to_ascii_uppercase()))
    };
    matches!(tag.local_name().into_inner(), "rect" | "g")
        || tag.try_get_attribute("d").ok().flatten().is_some_and(|path| is_rectangle(&path.value))
}

/// What `<use>` elements repeat. usvg builds each copy in full.
#[derive(Default)]
struct Copies {
    /// The id that each `<use>` names, in order.
    uses: Vec<String>,
    /// The elements with each id: their length in bytes, and which of `uses` are in them.
    originals: FxHashMap<String, Vec<(usize, Range<usize>)>>,
    /// For each open element: its ids, where it starts, and how many `uses` came before.
    open: Vec<(Vec<String>, usize, usize)>,
}

impl Copies {
    fn enter(&mut self, tag: &BytesStart, start: usize) -> Option<()> {
        self.open.push((values(tag, "id")?, start, self.uses.len()));
        if tag.local_name().into_inner() == "use" {
            self.uses.extend(values(tag, "href")?);
        }
        Some(())
    }

    fn leave(&mut self, end: usize) {
        let Some((ids, start, first_use)) = self.open.pop() else { return };
        for id in ids {
            self.originals.entry(id).or_default().push((end - start, first_use..self.uses.len()));
        }
    }

    /// Each step is paid for, so a circle ends too.
    fn are_within_limit(&self) -> bool {
        let (mut waiting, mut bytes) = (Vec::from_iter(&self.uses), 0);
        while let Some(id) = waiting.pop().filter(|_| bytes <= MAX_SVG_REPEATED_BYTES) {
            for (length, uses) in self.originals.get(id).into_iter().flatten() {
                bytes += length;
                waiting.extend(&self.uses[uses.clone()]);
            }
        }
        bytes <= MAX_SVG_REPEATED_BYTES
    }
}

/// The ids in the attributes with this name, in any namespace. Nothing if one holds an entity that is not XML's.
fn values(tag: &BytesStart, name: &str) -> Option<Vec<String>> {
    let mut attributes = tag.attributes();
    let named =
        attributes.with_checks(false).flatten().filter(|found| found.key.local_name().into_inner() == name);
    let values = named.map(|found| found.normalized_value(XmlVersion::Implicit1_0).ok());
    values.map(|value| Some(value?.trim().trim_start_matches('#').to_owned())).collect()
}
