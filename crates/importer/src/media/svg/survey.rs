//! A look at an SVG file before usvg gets it.
//!
//! usvg cannot be stopped once it runs, and a small file can keep it busy for ever. So what it would do is
//! estimated here, in one pass over the tags.

use std::collections::BTreeSet;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::arcs;
use super::copies::{Copies, Size};
use super::styling::Styling;
use super::units::Units;
use crate::diagnostic::Code;
use crate::limits::{
    MAX_ATTRIBUTES, MAX_NAMESPACES, MAX_SVG_NESTING, MAX_SVG_REPEATED_BYTES, MAX_SVG_SEGMENTS,
    MAX_SVG_STYLING_STEPS, MAX_TEXT_BYTES,
};
use crate::uxml::xml::root_cause;

const HUGE_ARCS: &str = "has arcs so large that they take more path segments";

/// Why a file is refused, in words that follow its name.
pub(super) type Fault = (Code, String);

/// A file that is within the limits.
#[derive(Default)]
pub(super) struct Survey {
    /// The file without its text and patterns. They are never drawn, and usvg can take exponential time over them.
    pub text: String,
    /// What the file has and a vector image cannot hold.
    pub left_out: BTreeSet<&'static str>,
}

/// An element whose end is yet to come.
#[derive(Default)]
struct Open {
    /// How many are declared on it and around it.
    namespaces: usize,
    is_in_clip_path: bool,
    stops: usize,
    /// The text so far, if it is a `<style>`.
    sheet: Option<String>,
}

#[derive(Default)]
struct Surveyor {
    found: Survey,
    open: Vec<Open>,
    /// What has been kept so far, with the most that its entities and arcs can add.
    size: Size,
    /// The most that one entity can add.
    entity_bytes: usize,
    arc_segments: usize,
    copies: Copies,
    styling: Styling,
    units: Units,
}

pub(super) fn survey(text: &str) -> Result<Survey, Fault> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut surveyor = Surveyor::default();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| invalid(&error))?;
        let written = text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                let has_content = matches!(event, Event::Start(_));
                surveyor.note_if_left_out(tag);
                if matches!(tag.local_name().into_inner(), "text" | "pattern") {
                    if has_content {
                        reader.read_to_end(tag.name()).map_err(|error| invalid(&error))?;
                    }
                    continue;
                }
                surveyor.enter(tag)?;
                if !has_content {
                    surveyor.leave();
                }
            }
            Event::End(_) => surveyor.leave(),
            Event::Text(_) | Event::GeneralRef(_) | Event::CData(_) => surveyor.content(written)?,
            Event::DocType(declarations) => surveyor.entities(declarations, text)?,
            Event::Eof => return surveyor.finish(),
            _ => surveyor.size.bytes += written.len(),
        }
        surveyor.found.text += written;
    }
}

impl Surveyor {
    fn is_in_clip_path(&self) -> bool {
        self.open.last().is_some_and(|parent| parent.is_in_clip_path)
    }

    fn note_if_left_out(&mut self, tag: &BytesStart) {
        let feature = match tag.local_name().into_inner() {
            "text" => "text",
            "image" => "pictures",
            "mask" => "masks",
            "filter" => "filters",
            "pattern" => "patterns",
            "marker" => "markers",
            _ if self.is_in_clip_path() && !is_frame(tag) => "clip paths",
            _ => return,
        };
        self.found.left_out.insert(feature);
    }

    fn enter(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        let name = tag.local_name().into_inner();
        let mut namespaces = self.open.last().map_or(0, |parent| parent.namespaces);
        let mut count = 0;
        for attribute in tag.attributes().with_checks(false).flatten() {
            count += 1;
            namespaces += usize::from(attribute.key.as_namespace_binding().is_some());
            if matches!(attribute.key.local_name().into_inner(), "style" | "stroke-dasharray") {
                self.styling.note_inherited(self.expanded_length(&attribute.value));
            }
        }
        within(count, MAX_ATTRIBUTES, "has more attributes on one element")?;
        within(namespaces, MAX_NAMESPACES, "has more namespaces")?;
        within(self.open.len() + 1, MAX_SVG_NESTING, "nests deeper")?;

        let ids = |attribute| -> Result<Vec<String>, Fault> {
            Ok(values(tag, attribute)?.iter().map(|id| id.trim().trim_start_matches('#').into()).collect())
        };
        self.copies.enter(ids("id")?, self.size);
        match (name, self.open.last_mut()) {
            ("use", _) => self.copies.note_uses(ids("href")?),
            ("linearGradient" | "radialGradient", _) => self.styling.linked_gradients += ids("href")?.len(),
            ("stop", Some(gradient)) => {
                gradient.stops += 1;
                self.styling.most_stops = self.styling.most_stops.max(gradient.stops);
            }
            _ => {}
        }

        let arc_segments = arcs::extra_segments(tag)?;
        self.arc_segments = self.arc_segments.saturating_add(arc_segments);
        within(self.arc_segments, MAX_SVG_SEGMENTS, HUGE_ARCS)?;
        self.units.note(tag)?;
        self.size += Size { bytes: self.expanded_length(tag) + arc_segments, elements: 1 };

        let is_in_clip_path = name == "clipPath" || self.is_in_clip_path();
        self.open.push(Open {
            namespaces,
            is_in_clip_path,
            stops: 0,
            sheet: (name == "style").then(String::new),
        });
        self.styling.depth = self.styling.depth.max(self.open.len());
        Ok(())
    }

    fn leave(&mut self) {
        self.copies.leave(self.size);
        self.styling.sheets.extend(self.open.pop().and_then(|element| element.sheet));
    }

    fn content(&mut self, written: &str) -> Result<(), Fault> {
        self.size.bytes += written.len();
        if let Some(Open { sheet: Some(sheet), .. }) = self.open.last_mut() {
            match written.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")) {
                Some(verbatim) => *sheet += verbatim,
                None => *sheet += &quick_xml::escape::unescape(written).map_err(|_| own_entity("<style>"))?,
            }
        }
        Ok(())
    }

    /// Illustrator declares entities for its namespaces and styles, so plain ones are let through.
    fn entities(&mut self, declarations: &str, file: &str) -> Result<(), Fault> {
        let has_markup = declarations.split('<').skip(1).any(|rest| !rest.starts_with('!'));
        let is_second = std::mem::replace(&mut self.entity_bytes, declarations.len()) > 0;
        let most_growth = self.entity_bytes.saturating_mul(file.matches('&').count()) as u64;
        if has_markup || is_second || declarations.contains('&') || most_growth > MAX_TEXT_BYTES {
            return Err((Code::LimitExceeded, "declares entities that hold markup or expand too far".into()));
        }
        Ok(())
    }

    fn expanded_length(&self, written: &str) -> usize {
        written.len() + self.entity_bytes * written.matches('&').count()
    }

    fn finish(self) -> Result<Survey, Fault> {
        let repeated = self.copies.total().ok_or_else(|| {
            let limit = MAX_SVG_REPEATED_BYTES >> 20;
            let fault = format!(
                "has `<use>` elements that go in a circle, or repeat more than the limit of {limit} MiB"
            );
            (Code::LimitExceeded, fault)
        })?;
        let steps = self.styling.steps(self.size.elements + repeated.elements);
        within(steps, MAX_SVG_STYLING_STEPS, "has styles and gradients that take more steps to apply")?;
        within(
            self.units.extra_segments(&self.styling.sheets, repeated.elements),
            MAX_SVG_SEGMENTS,
            HUGE_ARCS,
        )?;
        Ok(self.found)
    }
}

fn within(count: usize, limit: usize, excess: &str) -> Result<(), Fault> {
    if count > limit {
        Err((Code::LimitExceeded, format!("{excess} than the limit of {limit}")))
    } else {
        Ok(())
    }
}

fn invalid(error: &quick_xml::Error) -> Fault {
    (Code::UnusableAsset, format!("is not valid SVG: {}", root_cause(error)))
}

fn own_entity(place: &str) -> Fault {
    (Code::UnusableAsset, format!("has an entity that is not XML's in `{place}`"))
}

/// The values of the attributes with this name, in any namespace.
pub(super) fn values(tag: &BytesStart, name: &str) -> Result<Vec<String>, Fault> {
    let mut attributes = tag.attributes();
    let named =
        attributes.with_checks(false).flatten().filter(|found| found.key.local_name().into_inner() == name);
    named
        .map(|found| {
            found.normalized_value(XmlVersion::Implicit1_0).map(String::from).map_err(|_| own_entity(name))
        })
        .collect()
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
