//! The caret and the selection in an element's text.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use uitk_asset::Color;
use uitk_render::{BoxGeometry, Painter, Rect};
use uitk_text::edit::{Caret, CaretMap};
use uitk_text::{ShapedText, TextFrame, TextRect};

use crate::ElementMut;
use crate::geometry::text_frame;

/// What is painted with a text that is being edited or selected. Offsets index [`CaretMap::text`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextMarks {
    /// The bytes that have a band behind them.
    pub selection: Range<usize>,
    /// The colour of the band.
    pub selection_color: Color,
    /// The bytes that an input method is composing, which are underlined.
    pub composing: Range<usize>,
    /// The caret, while it shows.
    pub caret: Option<Caret>,
    /// The colour of the caret and the underline.
    pub caret_color: Color,
}

/// A text's marks, with the map that places them.
#[derive(Default)]
pub(crate) struct Marked {
    marks: TextMarks,
    map: Option<Arc<CaretMap>>,
}

impl ElementMut<'_> {
    /// Keeps a line for the caret when its text is empty or ends in a line break.
    pub fn set_text_editable(&mut self, is_editable: bool) -> &mut Self {
        self.change_text_options(|options| options.editable = is_editable)
    }

    /// Shows a caret and a selection in its text, until `None` or another text is set.
    pub fn set_text_marks(&mut self, marks: Option<TextMarks>) -> &mut Self {
        let marked = &mut self.ui.tree[self.node].text_mut().marked;
        if marked.as_ref().map(|marked| &marked.marks) == marks.as_ref() {
            return self;
        }
        match marks {
            Some(marks) => marked.get_or_insert_default().marks = marks,
            None => *marked = None,
        }
        self.redraw()
    }

    /// Where a caret can stand in its text, in UI pixels from its top left corner. The text is that of now, in
    /// the style and the box of the last update or input.
    pub fn caret_map(&mut self) -> Arc<CaretMap> {
        let is_attached = self.as_ref().is_attached();
        let ui = &mut *self.ui;
        let geometry = ui.box_geometry(&ui.layout.layout_box(self.node), Vec2::ZERO);
        let style = ui.style.computed(self.node.index());
        let text = ui.tree[self.node].text_mut();
        // Outside the panel, nothing marks a text as stale.
        text.shaped.take_if(|_| !is_attached);
        let shaped = text.shaped(&mut ui.text, style, geometry.scale).clone();
        let frame = text_frame(geometry.content_rect(), style, geometry.scale);
        text.marked.get_or_insert_default().map(&shaped, &frame, &geometry).clone()
    }
}

impl Marked {
    fn map(&mut self, shaped: &ShapedText, frame: &TextFrame, geometry: &BoxGeometry) -> &Arc<CaretMap> {
        let (origin, scale) = ((geometry.content_rect().min - geometry.rect.min).into(), geometry.scale);
        self.map.take_if(|map| !map.is_for(shaped, frame, origin, scale));
        self.map.get_or_insert_with(|| CaretMap::new(shaped, frame, origin, scale).into())
    }

    /// Paints the selection, then has the text painted, then paints the caret over it.
    pub fn paint(
        &mut self,
        painter: &mut Painter,
        shaped: &ShapedText,
        frame: &TextFrame,
        geometry: &BoxGeometry,
        seen: Option<Rect>,
        paint_text: impl FnOnce(&mut Painter),
    ) {
        let marks = self.marks.clone();
        let map = self.map(shaped, frame, geometry);
        let snapped = |x, y| geometry.rect.min + (Vec2::new(x, y) * geometry.scale).round();
        let placed = |rect: TextRect| Rect {
            min: snapped(rect.left, rect.top),
            max: snapped(rect.right, rect.bottom),
        };
        let thickness = geometry.scale.round().max(1.0);

        let mut selection = marks.selection;
        if let Some(seen) = seen.filter(|_| !selection.is_empty()) {
            let [top, bottom] =
                [seen.min.y - 1.0, seen.max.y + 1.0].map(|y| (y - geometry.rect.min.y) / geometry.scale);
            let lines = map.lines_between(top, bottom);
            selection = selection.start.max(lines.start)..selection.end.min(lines.end);
        }
        map.range_rects(selection, |rect| painter.fill(placed(rect), marks.selection_color));
        paint_text(painter);
        map.range_rects(marks.composing, |rect| {
            let Rect { min, max } = placed(rect);
            painter.fill(Rect { min: min.with_y(max.y - thickness), max }, marks.caret_color);
        });
        if let Some(caret) = marks.caret {
            let Rect { min, max } = placed(map.caret_rect(caret));
            painter.fill(Rect { min, max: max + Vec2::X * thickness }, marks.caret_color);
        }
    }
}
