//! Painting one element: shadows, background, border, clip, its own content, then its outline.

use glam::Vec2;
use uitk_asset::{Bundle, Color, Name, Overflow, Visibility, VisualStyle};
use uitk_layout::{LayoutBox, NodeId};
use uitk_render::{BoxGeometry, Clip, ClipId, GlyphImage, ImageContent, Painter, Rect, RenderData};
use uitk_text::{GlyphFormat, GlyphKey, ShapedText, Sprite, TextEngine, TextFrame, TextPaint, TextRect};

use super::{Canvas, Entry, Listed, Place};
use crate::Ui;
use crate::content::Graphics;
use crate::geometry::text_frame;

impl Ui {
    /// Returns the clip of the element's content.
    pub(super) fn paint_element(
        &mut self,
        element: NodeId,
        entry: Entry,
        layout: &LayoutBox,
        place: Place,
        visible: Rect,
    ) -> ClipId {
        self.counters.elements_painted += 1;
        let geometry = self.box_geometry(layout, place.origin);
        let (style, scale) = (self.style.computed(element.index()), self.scale());
        let overflow = self.clipping(element);
        let content = &mut self.tree[element].content;
        let data = &mut self.repaint.data;
        let listed = &mut self.repaint.listed[entry as usize];
        listed.text_area = None;

        let background = content.graphics.as_ref().and_then(|graphics| graphics.background_override());
        let (box_clip, content_clip) =
            update_clips(data, listed, &geometry, &style.visual, overflow, background, place);
        let mut painter = data.paint(&mut self.repaint.links[entry as usize].block, place.node, box_clip);
        if style.inherited.visibility == Visibility::Hidden {
            return content_clip;
        }
        painter.underlay(&geometry, &style.visual);
        painter.background(&geometry, &style.visual, background);
        painter.inset_shadows(&geometry, &style.visual);
        painter.border(&geometry, &style.visual);

        // An element's background masks its descendants, not its own picture or text.
        painter.set_clip(listed.clip.unwrap_or(box_clip));
        if let Some(graphics) = &mut content.graphics {
            paint_graphics(&mut painter, graphics, &geometry, &style.visual);
        }
        if let Some(text) = &mut content.text {
            let inside = geometry.content_rect();
            let (frame, mut marked) = (text_frame(inside, style, scale), text.marked.take());
            let shaped = text.shaped(&mut self.text, style, scale);
            // A mesh modifier can move any glyph into sight.
            let is_in_place = content.graphics.as_ref().is_none_or(|graphics| graphics.modifiers.is_empty());
            listed.text_area = (shaped.is_long() && is_in_place).then_some(visible);
            let seen = listed.text_area.map(|area| {
                let (min, max) = (area.min - inside.min, area.max - inside.min);
                TextRect { left: min.x, top: min.y, right: max.x, bottom: max.y }
            });
            let mut paint = |painter: &mut Painter| {
                let frame =
                    seen.map_or(frame, |seen| frame.seen_within(seen)).raster_scale(place.raster_scale);
                paint_text(painter, shaped, &frame, inside.min, &mut self.text, &self.bundle);
            };
            match &mut marked {
                Some(marked) => {
                    marked.paint(&mut painter, shaped, &frame, &geometry, listed.text_area, paint)
                }
                None => paint(&mut painter),
            }
            text.marked = marked;
        }
        painter.set_clip(box_clip);
        painter.outline(&geometry, &style.visual, style.inherited.color);
        if let Some(graphics) = content.graphics.as_ref().filter(|graphics| !graphics.modifiers.is_empty()) {
            painter.modify(graphics.modifiers.iter().map(AsRef::as_ref), scale);
        }
        content_clip
    }
}

/// Returns the clip of the element's own box, and that of its children.
fn update_clips(
    data: &mut RenderData,
    listed: &mut Listed,
    geometry: &BoxGeometry,
    style: &VisualStyle,
    overflow: Overflow,
    background: Option<&Name>,
    place: Place,
) -> (ClipId, ClipId) {
    let outer_mask = style.mask_image.is_some().then(|| geometry.mask_clip(place.node, place.clip));
    let box_clip = keep_clip(data, &mut listed.outer_mask, outer_mask)
        .inspect(|mask| data.paint_mask(*mask).mask_image(geometry, style))
        .unwrap_or(place.clip);

    let clip = (overflow != Overflow::Visible).then(|| geometry.overflow_clip(style, place.node, box_clip));
    let clip = keep_clip(data, &mut listed.clip, clip).unwrap_or(box_clip);

    let inner_mask = data.background_masks(style, overflow).then(|| geometry.mask_clip(place.node, clip));
    let content_clip = keep_clip(data, &mut listed.inner_mask, inner_mask)
        .inspect(|mask| data.paint_mask(*mask).background(geometry, style, background))
        .unwrap_or(clip);
    (box_clip, content_clip)
}

/// Creates, changes or frees the clip in `held`, so that it is the `wanted` one.
fn keep_clip(data: &mut RenderData, held: &mut Option<ClipId>, wanted: Option<Clip>) -> Option<ClipId> {
    match (*held, wanted) {
        (Some(id), Some(clip)) => data.set_clip(id, clip),
        (None, Some(clip)) => *held = Some(data.create_clip(clip)),
        (_, None) => held.take().into_iter().for_each(|id| data.free_clip(id)),
    }
    *held
}

fn paint_graphics(
    painter: &mut Painter,
    graphics: &mut Graphics,
    geometry: &BoxGeometry,
    style: &VisualStyle,
) {
    if let Some(source) = graphics.picture_source() {
        let (picture, [x, y, width, height]) = (&graphics.picture, graphics.picture.uv);
        let uv = Rect::new(x, y, width, height);
        painter.image(geometry, style, &ImageContent { source, fit: picture.fit, tint: picture.tint, uv });
    }
    if let Some(drawing) = &mut graphics.drawing {
        drawing(&mut Canvas::new(painter, geometry));
    }
}

fn paint_text(
    painter: &mut Painter,
    text: &ShapedText,
    frame: &TextFrame,
    origin: Vec2,
    engine: &mut TextEngine,
    bundle: &Bundle,
) {
    text.paint(
        frame,
        // Handing each glyph over through memory took as long as all else that is done with it.
        #[inline(always)]
        |paint| match paint {
            TextPaint::Glyph(glyph) => {
                let position = origin + Vec2::new(glyph.x as f32, glyph.y as f32) * glyph.pixel_size;
                let rasterize = || rasterize(engine, glyph.key);
                painter.scaled_glyph(glyph.key.into(), position, glyph.pixel_size, glyph.color, rasterize);
            }
            TextPaint::Rect(rect, color) => painter.fill(placed(rect, origin), color),
            TextPaint::Sprite(rect, tint, sprite) => {
                paint_sprite(painter, placed(rect, origin), tint, &sprite_image(sprite, bundle))
            }
        },
    );
}

fn placed(rect: TextRect, origin: Vec2) -> Rect {
    Rect { min: origin + Vec2::new(rect.left, rect.top), max: origin + Vec2::new(rect.right, rect.bottom) }
}

fn rasterize(engine: &mut TextEngine, key: GlyphKey) -> Option<GlyphImage> {
    let uitk_text::GlyphImage { left, top, width, height, format, pixels } = engine.rasterize(key)?;
    Some(GlyphImage { left, top: -top, width, height, colored: format != GlyphFormat::Coverage, pixels })
}

fn paint_sprite(painter: &mut Painter, rect: Rect, tint: Color, source: &Name) {
    let content = ImageContent { tint, ..ImageContent::new(source) };
    painter.image(&BoxGeometry::new(rect), &VisualStyle::default(), &content);
}

/// The name of the image that a `<sprite>` tag means. An index counts a sheet's sprites by name.
fn sprite_image(sprite: &Sprite, bundle: &Bundle) -> Name {
    match (sprite.asset.as_deref(), sprite.name.as_deref(), sprite.index) {
        (Some(sheet), Some(name), _) => format!("{sheet}#{name}").into(),
        (Some(sheet), None, Some(index)) => {
            let prefix = format!("{sheet}#");
            let sprites = bundle.images.range(prefix.clone()..).map(|(name, _)| name);
            let found = sprites.take_while(|name| name.starts_with(&prefix)).nth(index as usize);
            found.map_or(sheet, String::as_str).into()
        }
        (Some(image), None, None) | (None, Some(image), _) => image.into(),
        (None, None, index) => format!("<sprite={}>", index.unwrap_or(0)).into(),
    }
}
