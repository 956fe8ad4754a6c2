//! The `font` shorthand.

use super::Shorthand;
use crate::value::reader::Reader;
use crate::{FontFamily, FontSlant, FontWeight, LineHeight, List, PropertyType, Token, Value};

/// The style, the weight, the size, the line height and the families. What is left out is `normal`.
pub(super) fn font(reader: &mut Reader, _: Shorthand) -> Option<[Value; 5]> {
    let (mut slant, mut weight) = (None, None);
    for _ in 0..2 {
        if reader.keyword("normal") {
            continue;
        }
        slant = slant
            .or_else(|| reader.one_of(&[("italic", FontSlant::Italic), ("oblique", FontSlant::Oblique)]));
        weight = weight.or_else(|| (FontWeight::GRAMMAR.read)(reader));
    }
    let size = super::Property::FontSize.read(reader)?;
    let line_height =
        if reader.token(&Token::Slash) { (LineHeight::GRAMMAR.read)(reader)? } else { LineHeight::Normal };
    Some([
        slant.unwrap_or(FontSlant::Normal).into_value(),
        weight.unwrap_or(FontWeight::NORMAL.into()).into_value(),
        size,
        line_height.into_value(),
        List::read(reader, FontFamily::read)?.into_value(),
    ])
}
