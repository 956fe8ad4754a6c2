//! What each tag does.

use super::Parser;
use super::style::{Alignment, Case, Length, Link, Object, Setting, Sprite};
use super::syntax::{self, Tag, Unit};
use crate::style::MAX_FONT_SIZE;

/// The tags that have a closing form.
const PAIRED: [&str; 36] = [
    "a",
    "action",
    "align",
    "allcaps",
    "alpha",
    "b",
    "color",
    "cspace",
    "font",
    "font-weight",
    "gradient",
    "i",
    "indent",
    "line-height",
    "line-indent",
    "link",
    "lowercase",
    "margin",
    "margin-left",
    "margin-right",
    "mark",
    "material",
    "mspace",
    "nobr",
    "rotate",
    "s",
    "scale",
    "size",
    "smallcaps",
    "style",
    "sub",
    "sup",
    "u",
    "uppercase",
    "voffset",
    "width",
];

const CHARACTERS: [(&str, &str); 6] = [
    ("br", "\n"),
    ("nbsp", "\u{A0}"),
    ("zwsp", "\u{200B}"),
    ("zwj", "\u{200D}"),
    ("shy", "\u{AD}"),
    ("page", ""),
];

/// Subscripts and superscripts: their size, and their rise in ems of the surrounding text.
const SCRIPT_SIZE: f32 = 0.5;
const SUPERSCRIPT_RISE: f32 = 0.45;
const SUBSCRIPT_RISE: f32 = -0.12;

fn paired(name: &str) -> Option<&'static str> {
    PAIRED.into_iter().find(|known| known.eq_ignore_ascii_case(name))
}

impl<'a> Parser<'a> {
    /// Obeys the text between two angle brackets, or returns `None` and changes nothing.
    pub(super) fn tag(&mut self, text: &'a str) -> Option<()> {
        if text.eq_ignore_ascii_case("/noparse") {
            self.verbatim = false;
        } else if self.verbatim {
            return None;
        } else if let Some(name) = text.strip_prefix('/') {
            self.close(paired(name)?);
        } else if text.starts_with('#') {
            self.opening_tag("color", &Tag::parse("color")?, Some(text))?;
        } else {
            let tag = Tag::parse(text)?;
            match paired(tag.name) {
                Some(name) => self.opening_tag(name, &tag, tag.value)?,
                None => self.lone_tag(&tag)?,
            }
        }
        Some(())
    }

    fn lone_tag(&mut self, tag: &Tag<'_>) -> Option<()> {
        match tag.name.to_ascii_lowercase().as_str() {
            "noparse" if tag.is_bare() => self.verbatim = true,
            "cr" if tag.is_bare() => self.push_object(Object::Jump(self.style.indent)),
            "space" => self.push_object(Object::Space(self.pixels(tag.value)?)),
            "pos" => {
                let position = self.box_length(tag.value)?;
                self.push_object(Object::Jump(position));
            }
            "sprite" => {
                let sprite = sprite(tag)?;
                self.push_object(Object::Sprite(self.markup.extras.sprites.len() as u32));
                self.markup.extras.sprites.push(sprite);
            }
            name => self.push_text(CHARACTERS.iter().find(|(known, _)| *known == name && tag.is_bare())?.1),
        }
        Some(())
    }

    fn opening_tag(&mut self, name: &'static str, tag: &Tag<'a>, value: Option<&'a str>) -> Option<()> {
        let mut second = None;
        let setting = match name {
            "b" if tag.is_bare() => Setting::Bold(true),
            "i" if tag.is_bare() => Setting::Italic(true),
            "u" if tag.is_bare() => Setting::Underline(true),
            "s" if tag.is_bare() => Setting::Strike(true),
            "sub" if tag.is_bare() => self.script(SUBSCRIPT_RISE),
            "sup" if tag.is_bare() => self.script(SUPERSCRIPT_RISE),
            "uppercase" | "allcaps" if tag.is_bare() => Setting::Case(Case::Upper),
            "lowercase" if tag.is_bare() => Setting::Case(Case::Lower),
            "smallcaps" if tag.is_bare() => Setting::Case(Case::SmallCapitals),
            "nobr" if tag.is_bare() => Setting::NoBreak(true),
            "font-weight" => {
                second = Some(Setting::Bold(false));
                Setting::Weight(Some(value?.parse::<u16>().ok()?.clamp(1, 1000)))
            }
            "font" => {
                self.markup.font_names.push(value?);
                Setting::Font(Some(self.markup.font_names.len() as u32 - 1))
            }
            "size" => Setting::Size(Some(self.size(value?)?)),
            "color" => {
                second = Some(Setting::Alpha(None));
                Setting::Color(Some(syntax::color(value?)?))
            }
            "alpha" => Setting::Alpha(Some(syntax::alpha(value?)?)),
            "mark" if tag.is_bare() => Setting::Highlight(syntax::color("#ffff0040")),
            "mark" => Setting::Highlight(Some(syntax::color(value.or(tag.attribute("color"))?)?)),
            "cspace" => Setting::Spacing(self.pixels(value)?),
            "mspace" => Setting::Monospace(Some(self.pixels(value)?)),
            "voffset" => Setting::Raise(self.pixels(value)?),
            "rotate" => Setting::Rotation(syntax::number(value?)?.0.round().rem_euclid(360.0) as u16),
            "a" | "link" => {
                let target = if name == "a" { tag.attribute("href")? } else { value? };
                let links = &mut self.markup.extras.links;
                links.push(Link { target: target.into(), is_url: name == "a" });
                Setting::Link(Some(links.len() as u32 - 1))
            }
            "align" => Setting::Alignment(Some(alignment(value?)?)),
            "indent" => {
                let indent = self.box_length(value)?;
                self.open(name, Setting::Indent(indent), None);
                // At the start of a line the indent applies by itself; elsewhere the pen has to go to it.
                if !self.markup.text.is_empty() && !self.markup.text.ends_with('\n') {
                    self.push_object(Object::Jump(indent));
                }
                return Some(());
            }
            "line-indent" => Setting::LineIndent(self.box_length(value)?),
            "margin" => {
                let margin = self.box_length(value)?;
                second = Some(Setting::MarginRight(margin));
                Setting::MarginLeft(margin)
            }
            "margin-left" => Setting::MarginLeft(self.box_length(value)?),
            "margin-right" => Setting::MarginRight(self.box_length(value)?),
            "width" => Setting::Width(Some(self.box_length(value)?)),
            "line-height" => Setting::LineHeight(Some(self.length(value)?)),
            // These name assets that a bundle does not hold, or have no use here. They are hidden.
            "action" | "gradient" | "material" | "scale" | "style" => return value.map(drop),
            _ => return None,
        };
        self.open(name, setting, second);
        Some(())
    }

    fn em(&self) -> f32 {
        self.style.font_size(self.font_size)
    }

    fn script(&self, rise: f32) -> Setting {
        Setting::Script([self.style.script[0] * SCRIPT_SIZE, self.style.script[1] + rise * self.em()])
    }

    /// Relative sizes refer to the element's size, not to that of the enclosing tag.
    fn size(&self, value: &str) -> Option<f32> {
        let size = match syntax::number(value)? {
            (pixels, Unit::Pixels) if value.starts_with(['+', '-']) => self.font_size + pixels * self.scale,
            (pixels, Unit::Pixels) => pixels * self.scale,
            (ems, Unit::Em) => ems * self.font_size,
            (percent, Unit::Percent) => percent / 100.0 * self.font_size,
        };
        Some(size.clamp(0.0, MAX_FONT_SIZE))
    }

    fn length(&self, value: Option<&str>) -> Option<Length> {
        Some(match syntax::number(value?)? {
            (pixels, Unit::Pixels) => Length { pixels: pixels * self.scale, share: 0.0 },
            (ems, Unit::Em) => Length { pixels: ems * self.em(), share: 0.0 },
            (percent, Unit::Percent) => Length { pixels: 0.0, share: percent / 100.0 },
        })
    }

    /// A length whose percentages are of the font size.
    fn pixels(&self, value: Option<&str>) -> Option<f32> {
        Some(self.length(value)?.resolve(self.em()))
    }

    /// A length whose percentages are of the box's width.
    fn box_length(&mut self, value: Option<&str>) -> Option<Length> {
        let length = self.length(value)?;
        self.markup.extras.depends_on_width |= length.share != 0.0;
        Some(length)
    }
}

fn alignment(value: &str) -> Option<Alignment> {
    Some(match value.to_ascii_lowercase().as_str() {
        "left" => Alignment::Share(0.0),
        "center" => Alignment::Share(0.5),
        "right" => Alignment::Share(1.0),
        "justified" => Alignment::Justified,
        "flush" => Alignment::Flush,
        _ => return None,
    })
}

fn sprite(tag: &Tag<'_>) -> Option<Sprite> {
    let bare_index = tag.value.and_then(|value| value.parse().ok());
    let sprite = Sprite {
        asset: tag.value.filter(|_| bare_index.is_none()).map(Box::from),
        name: tag.attribute("name").map(Box::from),
        index: bare_index.or_else(|| tag.attribute("index")?.parse().ok()),
        color: tag.attribute("color").and_then(syntax::color),
        takes_text_color: tag.attribute("tint") == Some("1"),
    };
    (sprite.asset.is_some() || sprite.name.is_some() || sprite.index.is_some()).then_some(sprite)
}
