//! What describes a column, and how wide columns come out.

use std::sync::Arc;

use crate::control::collection::settings::given_text;
use crate::{Attribute, Length, Object};

/// A column of a multi-column view, as `<Column>` describes it. Code starts from [`Column::new`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// What events and sort keys call it.
    pub name: Arc<str>,
    /// The text of its header, which a [`Translator`](crate::Translator) is asked for.
    pub title: Arc<str>,
    /// In pixels, or as a percentage of the view.
    pub width: Length,
    /// The least that it can be made.
    pub min_width: Length,
    /// The most that it can be made.
    pub max_width: Length,
    /// Whether it shows.
    pub is_visible: bool,
    /// Whether it takes a share of the width that the others leave. One that the user resizes no longer does.
    pub is_stretchable: bool,
    /// Whether a click on its header sorts.
    pub is_sortable: bool,
    /// Whether the user can resize it.
    pub is_resizable: bool,
    /// The document that its header shows in place of the title.
    pub header_template: Option<Arc<str>>,
    /// The document that its cells show in place of a Label.
    pub cell_template: Option<Arc<str>>,
    /// Where in an item of bound data its cells' values are.
    pub binding_path: Option<Arc<str>>,
}

fn length(attribute: Attribute) -> Length {
    let text = attribute.as_str().trim();
    let number =
        text.trim_end_matches(['%', 'p', 'x']).parse().ok().filter(|number: &f32| number.is_finite());
    number.map_or(Length::Auto, if text.ends_with('%') { Length::Percent } else { Length::Px })
}

impl Column {
    /// A column with Unity's defaults, which make it 35 pixels wide.
    pub fn new(name: &str, title: &str) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            width: Length::ZERO,
            min_width: Length::Px(35.0),
            max_width: Length::None,
            is_visible: true,
            is_stretchable: false,
            is_sortable: true,
            is_resizable: true,
            header_template: None,
            cell_template: None,
            binding_path: None,
        }
    }

    pub(super) fn declared_by(object: Object) -> Self {
        let mut column = Self::new("", "");
        for attribute in object.attributes() {
            match attribute.name {
                "name" => column.name = attribute.text(),
                "title" => column.title = attribute.text(),
                "width" => column.width = length(attribute),
                "min-width" => column.min_width = length(attribute),
                "max-width" => column.max_width = length(attribute),
                "visible" => column.is_visible = attribute.bool(),
                "stretchable" => column.is_stretchable = attribute.bool(),
                "sortable" => column.is_sortable = attribute.bool(),
                "resizable" => column.is_resizable = attribute.bool(),
                "header-template" => column.header_template = given_text(attribute),
                "cell-template" => column.cell_template = given_text(attribute),
                "binding-path" => column.binding_path = given_text(attribute),
                _ => {}
            }
        }
        column
    }

    /// The nearest width within its limits, in a view that is `room` wide.
    pub(super) fn limit(&self, width: f32, room: f32) -> f32 {
        let most = self.max_width.resolve(room).unwrap_or(f32::MAX).min(1e6);
        width.min(most).max(self.min_width.resolve(room).unwrap_or(0.0).min(1e6)).max(0.0)
    }
}

/// The width of each column. With `fills`, the stretchable ones share what the others leave; otherwise they only
/// grow from their own widths.
pub(super) fn widths<'a>(
    columns: impl Iterator<Item = &'a Column> + Clone,
    room: f32,
    fills: bool,
) -> Vec<f32> {
    let widths_with = |share: f32| {
        columns.clone().map(move |column| {
            let own = column.limit(column.width.resolve(room).unwrap_or(0.0), room);
            if column.is_stretchable {
                column.limit(if fills { share } else { own + share }, room)
            } else {
                own
            }
        })
    };
    // The total grows with the share, whatever limits the columns meet on the way.
    let (mut least, mut most) = (0.0, room);
    for _ in 0..32 {
        let share = (least + most) / 2.0;
        if widths_with(share).sum::<f32>() <= room { least = share } else { most = share }
    }
    widths_with(least).collect()
}
