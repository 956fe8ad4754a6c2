//! The images that `<sprite>` tags show in rich text.

use std::path::Path;

use uitk_asset::Name;

use super::read::DocumentReader;
use super::xml::{Attribute, Tag};
use crate::MISSING_PREFIX;
use crate::context::{Address, Wanted};
use crate::diagnostic::Span;
use crate::files::FileKind;
use crate::link::encode_path;

/// The attributes that controls show as rich text.
const RICH: [&str; 5] = ["text", "label", "title", "header-title", "choices"];

impl DocumentReader<'_, '_> {
    /// Imports the images of an attribute's tags, and gives its value with each under its name in the bundle.
    pub(super) fn with_sprites(&mut self, tag: &Tag, attribute: &Attribute) -> Name {
        let is_plain =
            tag.attribute("enable-rich-text").is_some_and(|on| on.value.eq_ignore_ascii_case("false"));
        if is_plain || !RICH.contains(&attribute.name) || !attribute.value.contains('<') {
            return Name::new(&attribute.value);
        }
        let mut is_verbatim = false;
        let parts = attribute.value.split('<').enumerate().map(|(position, part)| {
            let inside = part.split_once('>').filter(|_| position > 0).map_or("", |(inside, _)| inside);
            match inside.split(['=', ' ']).next().unwrap_or("").to_ascii_lowercase().as_str() {
                "noparse" => is_verbatim = true,
                "/noparse" => is_verbatim = false,
                "sprite" if !is_verbatim => {
                    if let Some((written, name)) = self.sprite(inside, &attribute.value_span) {
                        return part.replacen(written, &name, 1);
                    }
                }
                _ => {}
            }
            part.to_owned()
        });
        parts.collect::<Vec<_>>().join("<").into()
    }

    /// The file of a tag as it is written, and as the bundle names it.
    fn sprite<'t>(&mut self, tag: &'t str, span: &Span) -> Option<(&'t str, String)> {
        let (file, sprite) = match (value_after(tag, "sprite="), value_after(tag, " name=")) {
            (Some(sheet), Some(sprite)) => (sheet, sprite),
            (image, name) => image.or(name).map(|image| image.split_once('#').unwrap_or((image, "")))?,
        };
        // Any other name is that of one of Unity's sprite assets, or of an image that the program adds.
        FileKind::of(Path::new(file))?;
        let url = format!("/{}#{}", encode_path(file), encode_path(sprite));
        let name = self.context.resolve(Address::Url(&url), Wanted::Image, span.clone())?;
        // The program may yet add an image under the name that is written.
        Some((file, name.split('#').next().filter(|name| !name.starts_with(MISSING_PREFIX))?.to_owned()))
    }
}

fn value_after<'t>(tag: &'t str, key: &str) -> Option<&'t str> {
    let rest = &tag[tag.to_ascii_lowercase().find(key)? + key.len()..];
    match rest.strip_prefix(['"', '\'']) {
        Some(quoted) => Some(quoted.split_once(&rest[..1])?.0),
        None => rest.split(' ').next(),
    }
}
