//! What the extended dialect adds to painting. `chromium/cases/paint.toml` holds the pictures to Chromium's.

mod backdrop;
mod decoration;
mod z_index;

use std::sync::{LazyLock, Mutex, MutexGuard};

use image::RgbaImage;
use uitk::render::gpu::Offscreen;
use uitk::{Color, Ui};

/// One device, so that each shader is compiled once.
fn shared_gpu() -> Option<MutexGuard<'static, Offscreen>> {
    static GPU: LazyLock<Option<Mutex<Offscreen>>> = LazyLock::new(|| crate::support::gpu().map(Mutex::new));
    GPU.as_ref().map(|gpu| gpu.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

/// What each submitter draws.
pub fn pictures(ui: &Ui, background: Color) -> Vec<(&'static str, RgbaImage)> {
    let (data, size) = (ui.render_data(), ui.size());
    let on_gpu = shared_gpu().map(|mut gpu| ("GPU", gpu.render(data, size, background).unwrap().0));
    [("CPU", uitk::render::cpu::render(data, size, background))].into_iter().chain(on_gpu).collect()
}

/// Checks a pixel on both submitters, over black.
#[track_caller]
fn expect(ui: &Ui, pixels: &[([u32; 2], [u8; 3])]) {
    for (submitter, picture) in pictures(ui, Color::BLACK) {
        for ([x, y], expected) in pixels {
            let found = picture[(*x, *y)].0;
            let is_close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 4);
            assert!(is_close, "{submitter}: the pixel at {x}, {y} is {found:?}, not {expected:?}");
        }
    }
}
