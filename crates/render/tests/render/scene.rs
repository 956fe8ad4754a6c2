//! Builds small scenes, and checks what both submitters make of them.

use std::io::Cursor;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use glam::{Affine2, IVec2, UVec2, Vec2};
use uitk_asset::{Assets, Bundle, Color, Image, Length, Texture, TextureFilter, VisualStyle};
use uitk_render::gpu::{Offscreen, Submission};
use uitk_render::{
    Block, BoxGeometry, Clip, ClipId, GlyphImage, NodeId, Painter, Rect, RenderData, RgbaImage, RoundedRect,
    cpu,
};

pub const BLACK: Color = Color::BLACK;
pub const WHITE: Color = Color::WHITE;
pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);
pub const YELLOW: Color = Color::rgb(255, 255, 0);

pub fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

pub fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::new(x as f32, y as f32, width as f32, height as f32)
}

pub fn rounded(rect: Rect, radius: f32) -> RoundedRect {
    RoundedRect::new(rect, [Vec2::splat(radius); 4])
}

/// Turns clockwise about a point.
pub fn turned(degrees: f32, x: f32, y: f32) -> Affine2 {
    let center = Vec2::new(x, y);
    Affine2::from_angle_translation(degrees.to_radians(), center) * Affine2::from_translation(-center)
}

pub fn showing(image: &str) -> VisualStyle {
    VisualStyle { background_image: image.into(), ..VisualStyle::default() }
}

pub fn with_radius(radius: Length, style: VisualStyle) -> VisualStyle {
    VisualStyle {
        border_top_left_radius: radius,
        border_top_right_radius: radius,
        border_bottom_right_radius: radius,
        border_bottom_left_radius: radius,
        ..style
    }
}

/// The colours are top, right, bottom, left.
pub fn with_border([top, right, bottom, left]: [Color; 4], style: VisualStyle) -> VisualStyle {
    VisualStyle {
        border_top_color: top,
        border_right_color: right,
        border_bottom_color: bottom,
        border_left_color: left,
        ..style
    }
}

pub fn bordered(rect: Rect, width: f32) -> BoxGeometry {
    BoxGeometry { border: [width; 4], ..BoxGeometry::new(rect) }
}

pub fn pixels(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| color(x, y).to_array().into())
}

/// Red and green above blue and yellow.
pub fn quarters(width: u32, height: u32) -> RgbaImage {
    pixels(width, height, |x, y| {
        [[RED, GREEN], [BLUE, YELLOW]][(2 * y / height) as usize][(2 * x / width) as usize]
    })
}

/// A glyph that is a full square standing on the baseline.
pub fn square_glyph(size: u32) -> Option<GlyphImage> {
    let pixels = vec![255; (size * size) as usize];
    Some(GlyphImage { left: 0, top: size as i32, width: size, height: size, colored: false, pixels })
}

pub trait PaintGlyph {
    /// Draws a glyph at its own size, with its pen position at a whole pixel.
    fn glyph<P: AsRef<[u8]>>(
        &mut self,
        key: u128,
        at: IVec2,
        color: Color,
        image: impl FnOnce() -> Option<GlyphImage<P>>,
    );
}

impl PaintGlyph for Painter<'_> {
    fn glyph<P: AsRef<[u8]>>(
        &mut self,
        key: u128,
        at: IVec2,
        color: Color,
        image: impl FnOnce() -> Option<GlyphImage<P>>,
    ) {
        self.scaled_glyph(key, at.as_vec2(), 1.0, color, image);
    }
}

/// The shared device, or nothing on a machine without an adapter.
pub fn gpu() -> Option<MutexGuard<'static, Offscreen>> {
    static GPU: LazyLock<Option<Mutex<Offscreen>>> = LazyLock::new(|| match Offscreen::new() {
        Ok(offscreen) => Some(Mutex::new(offscreen)),
        Err(error) => {
            assert!(std::env::var_os("UITK_REQUIRE_GPU").is_none(), "{error}");
            None
        }
    });
    if GPU.is_none() {
        println!("skipped: there is no graphics adapter");
    }
    GPU.as_ref().map(|gpu| gpu.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

pub struct Scene {
    pub data: RenderData,
    pub blocks: Vec<Block>,
    pub size: UVec2,
    pub assets: Assets,
    /// Where the next blocks go.
    pub node: NodeId,
    pub clip: ClipId,
}

impl Scene {
    pub fn new(width: u32, height: u32) -> Self {
        let (data, size) = (RenderData::default(), UVec2::new(width, height));
        Self {
            data,
            blocks: Vec::new(),
            size,
            assets: Assets::default(),
            node: NodeId::ROOT,
            clip: ClipId::NONE,
        }
    }

    pub fn add_image(&mut self, name: &str, image: Image) {
        self.assets.images.insert(name.into(), Arc::new(image));
        self.data.set_bundle(Bundle::new(self.assets.clone()).unwrap());
    }

    /// Adds a PNG file and a texture of it, whose settings `adjust` may change.
    pub fn add_texture(&mut self, name: &str, pixels: RgbaImage, adjust: impl FnOnce(&mut Texture)) {
        let mut file = Cursor::new(Vec::new());
        pixels.write_to(&mut file, image::ImageFormat::Png).unwrap();
        self.assets.files.insert(name.into(), file.into_inner().into());
        let mut texture = Texture::whole(name.into(), pixels.width(), pixels.height());
        adjust(&mut texture);
        self.add_image(name, Image::Texture(texture));
    }

    pub fn add_sharp(&mut self, name: &str, pixels: RgbaImage) {
        self.add_texture(name, pixels, |texture| texture.filter = TextureFilter::Point);
    }

    /// Paints a new block, in front of the others.
    pub fn paint(&mut self) -> Painter<'_> {
        self.blocks.push(Block::default());
        self.repaint(self.blocks.len() - 1)
    }

    pub fn repaint(&mut self, block: usize) -> Painter<'_> {
        self.data.paint(&mut self.blocks[block], self.node, self.clip)
    }

    pub fn element(&mut self, geometry: BoxGeometry, style: &VisualStyle) {
        let mut painter = self.paint();
        painter.background(&geometry, style, None);
        painter.border(&geometry, style);
    }

    pub fn plain(&mut self, rect: Rect, style: &VisualStyle) {
        self.element(BoxGeometry::new(rect), style);
    }

    pub fn enter_node(&mut self, transform: Affine2, opacity: f32) -> NodeId {
        let parent = self.node;
        self.node = self.data.create_node(parent);
        self.data.set_node(self.node, parent, transform, opacity);
        self.node
    }

    pub fn enter_clip(&mut self, shape: impl Into<RoundedRect>) -> ClipId {
        let clip = Clip { node: self.node, parent: self.clip, shape: shape.into(), softness: Vec2::ZERO };
        self.clip = self.data.create_clip(clip);
        self.clip
    }

    pub fn enter_mask(&mut self, rect: Rect, style: &VisualStyle) -> ClipId {
        let geometry = BoxGeometry::new(rect);
        self.clip = self.data.create_clip(geometry.mask_clip(self.node, self.clip));
        self.data.paint_mask(self.clip).background(&geometry, style, None);
        self.clip
    }

    pub fn leave_all(&mut self) {
        (self.node, self.clip) = (NodeId::ROOT, ClipId::NONE);
    }

    pub fn order_all(&mut self) {
        let mut order = self.data.order();
        self.blocks.iter().for_each(|block| order.block(block));
    }

    /// Draws all the blocks over black.
    #[track_caller]
    pub fn render(&mut self) -> Pictures {
        self.order_all();
        self.render_as_ordered()
    }

    #[track_caller]
    pub fn render_as_ordered(&mut self) -> Pictures {
        self.render_over(BLACK)
    }

    #[track_caller]
    pub fn render_over(&mut self, background: Color) -> Pictures {
        self.data.commit();
        let mut pictures =
            Pictures { all: vec![("cpu", cpu::render(&self.data, self.size, background))], submission: None };
        if let Some(mut gpu) = gpu() {
            let (picture, submission) = gpu.render(&self.data, self.size, background).unwrap();
            pictures.all.push(("gpu", picture));
            pictures.submission = Some(submission);
        }
        pictures.save();
        pictures.assert_agreement();
        pictures
    }
}

/// One picture from each submitter.
pub struct Pictures {
    pub all: Vec<(&'static str, RgbaImage)>,
    pub submission: Option<Submission>,
}

impl Pictures {
    pub fn save(&self) {
        let Some(folder) = std::env::var_os("UITK_SAVE_PICTURES") else { return };
        let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
        for (submitter, picture) in &self.all {
            picture.save(std::path::Path::new(&folder).join(format!("{test}-{submitter}.png"))).unwrap();
        }
    }

    /// Within 0.2% on average, and no pixel far off: the two only smooth edges a little differently.
    #[track_caller]
    fn assert_agreement(&self) {
        let [(_, cpu), (_, gpu)] = &self.all[..] else { return };
        let differences = || cpu.iter().zip(gpu.iter()).map(|(a, b)| a.abs_diff(*b));
        let mean = differences().map(f64::from).sum::<f64>() / cpu.len() as f64 / 255.0;
        assert!(mean < 0.002, "the submitters differ by {:.3}% on average", mean * 100.0);
        let (index, worst) = differences().enumerate().max_by_key(|&(_, difference)| difference).unwrap();
        let (x, y) = (index as u32 / 4 % cpu.width(), index as u32 / 4 / cpu.width());
        assert!(worst < 100, "at {x}, {y} the CPU has {:?} and the GPU {:?}", cpu[(x, y)], gpu[(x, y)]);
    }

    #[track_caller]
    pub fn expect_within(&self, tolerance: u8, x: u32, y: u32, expected: Color) -> &Self {
        for (submitter, picture) in &self.all {
            let found = picture[(x, y)].0;
            let is_close = found.iter().zip(expected.to_array()).all(|(a, b)| a.abs_diff(b) <= tolerance);
            assert!(is_close, "{submitter}: the pixel at {x}, {y} is {}, not {expected}", Color::from(found));
        }
        self
    }

    /// Allows for the rounding of 8-bit arithmetic.
    #[track_caller]
    pub fn expect(&self, x: u32, y: u32, expected: Color) -> &Self {
        self.expect_within(2, x, y, expected)
    }

    /// Checks each pixel for which `expected`, given the pixel's centre, names a colour.
    #[track_caller]
    pub fn expect_all(&self, expected: impl Fn(Vec2) -> Option<Color>) -> &Self {
        let mut checked = 0;
        for (x, y, _) in self.all[0].1.enumerate_pixels() {
            if let Some(color) = expected(UVec2::new(x, y).as_vec2() + 0.5) {
                self.expect(x, y, color);
                checked += 1;
            }
        }
        assert!(checked > 0, "no pixel was checked");
        self
    }

    /// Checks that the picture is these rectangles, the later over the earlier, on black.
    #[track_caller]
    pub fn expect_rects(&self, rects: &[(Rect, Color)]) -> &Self {
        self.expect_all(|at| {
            Some(rects.iter().rfind(|(rect, _)| contains(*rect, at)).map_or(BLACK, |&(_, color)| color))
        })
    }

    #[track_caller]
    pub fn expect_draw_calls(&self, count: u32) -> &Self {
        assert_eq!(self.submission.map_or(count, |submission| submission.draw_calls), count);
        self
    }
}

pub fn contains(rect: Rect, at: Vec2) -> bool {
    at.cmpgt(rect.min).all() && at.cmplt(rect.max).all()
}

/// The colour on either side of an edge at a signed distance, and nothing where the edge is smoothed.
pub fn either_side(distance: f32, inside: Color, outside: Color) -> Option<Color> {
    (distance.abs() > 0.8).then_some(if distance < 0.0 { inside } else { outside })
}
