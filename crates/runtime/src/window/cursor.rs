//! From USS cursors to winit's.

use image::imageops::FilterType;
use uitk_asset::{Bundle, Cursor, CursorShape, Image};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorIcon, CustomCursor, MAX_CURSOR_SIZE};

/// An image that is missing, or is no texture, gives the arrow.
pub(super) fn convert(
    cursor: &Cursor,
    bundle: &Bundle,
    event_loop: &ActiveEventLoop,
) -> winit::window::Cursor {
    match cursor {
        Cursor::Shape(shape) => icon(*shape).into(),
        Cursor::Image(image, hotspot) => {
            let custom = image.0.as_ref().and_then(|name| custom(name, *hotspot, bundle, event_loop));
            custom.map_or_else(Default::default, Into::into)
        }
    }
}

fn custom(
    name: &str,
    hotspot: [i32; 2],
    bundle: &Bundle,
    event_loop: &ActiveEventLoop,
) -> Option<CustomCursor> {
    let Image::Texture(texture) = bundle.images.get(name)?.as_ref() else { return None };
    let file = image::load_from_memory(bundle.files.get(texture.file.as_str())?.as_ref()).ok()?;
    let [x, y, width, height] = texture.region.map(|figure| figure as u32);
    let size = texture.size.map(|side| (side as u16).clamp(1, MAX_CURSOR_SIZE));
    let pixels =
        file.crop_imm(x, y, width, height).resize_exact(size[0].into(), size[1].into(), FilterType::Triangle);
    let [x, y] = [0, 1].map(|axis| hotspot[axis].clamp(0, i32::from(size[axis]) - 1) as u16);
    let source = CustomCursor::from_rgba(pixels.into_rgba8().into_raw(), size[0], size[1], x, y).ok()?;
    Some(event_loop.create_custom_cursor(source))
}

fn icon(shape: CursorShape) -> CursorIcon {
    match shape {
        CursorShape::Arrow | CursorShape::ArrowMinus => CursorIcon::Default,
        CursorShape::Text => CursorIcon::Text,
        CursorShape::Link => CursorIcon::Pointer,
        CursorShape::ResizeVertical => CursorIcon::NsResize,
        CursorShape::ResizeHorizontal | CursorShape::SlideArrow => CursorIcon::EwResize,
        CursorShape::ResizeUpRight | CursorShape::ScaleArrow => CursorIcon::NeswResize,
        CursorShape::ResizeUpLeft => CursorIcon::NwseResize,
        CursorShape::MoveArrow => CursorIcon::Move,
        CursorShape::RotateArrow | CursorShape::Orbit => CursorIcon::AllScroll,
        CursorShape::ArrowPlus => CursorIcon::Copy,
        CursorShape::Pan => CursorIcon::Grab,
        CursorShape::Zoom => CursorIcon::ZoomIn,
        CursorShape::Fps => CursorIcon::Crosshair,
        CursorShape::SplitResizeUpDown => CursorIcon::RowResize,
        CursorShape::SplitResizeLeftRight => CursorIcon::ColResize,
        CursorShape::NotAllowed => CursorIcon::NotAllowed,
    }
}
