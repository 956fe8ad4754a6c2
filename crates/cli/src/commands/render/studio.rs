//! From a document to its picture.

use std::cell::OnceCell;

use anyhow::{Result, bail};
use image::RgbaImage;
use serde_json::Value;
use uitk::Ui;
use uitk::render::cpu;
use uitk::render::gpu::{Offscreen, Submission};

use super::stats;
use crate::Outcome;
use crate::arguments::{Backend, Render};
use crate::library::Library;
use crate::stage::Stage;
use crate::watch::AlsoWatch;

/// Draws documents as the command line says.
pub struct Studio<'a> {
    pub arguments: &'a Render,
    /// Opened once, since that takes longer than most pictures.
    gpu: OnceCell<Option<Offscreen>>,
}

pub struct Shot {
    pub picture: RgbaImage,
    pub stats: Value,
    pub outcome: Outcome,
}

impl<'a> Studio<'a> {
    pub fn new(arguments: &'a Render) -> Self {
        Self { arguments, gpu: OnceCell::new() }
    }

    pub fn shoot(&mut self, mut library: Library, also_watch: AlsoWatch) -> Result<Shot> {
        let Render { show, output, watch, .. } = self.arguments;
        let steps = library.prepare(&show.steps);
        library.further_files.iter().for_each(|file| also_watch(file));
        if *watch && library.has_errors() {
            bail!("{} was not written", output.display());
        }
        let stage = Stage::play(library, &steps?, show)?;
        let (picture, submission) = self.draw(&stage.panel)?;
        Ok(Shot { picture, stats: stats::stats(&stage, submission), outcome: stage.outcome() })
    }

    /// The picture, and what the GPU was given if it drew it.
    fn draw(&mut self, ui: &Ui) -> Result<(RgbaImage, Option<Submission>)> {
        let (data, size) = (ui.render_data(), ui.size());
        let (backend, background) =
            (self.arguments.backend, self.arguments.show.background.unwrap_or_default());
        if self.gpu.get().is_none() {
            self.gpu = OnceCell::from(match backend {
                Backend::Cpu => None,
                Backend::Gpu => Some(Offscreen::new()?),
                Backend::Auto => Offscreen::new().ok().filter(Offscreen::is_hardware),
            });
        }
        let gpu = self.gpu.get_mut().and_then(Option::as_mut);
        match gpu.map(|gpu| gpu.render(data, size, background)) {
            Some(Ok((picture, submission))) => Ok((picture, Some(submission))),
            Some(Err(error)) if backend == Backend::Gpu => Err(error.into()),
            _ => Ok((cpu::render(data, size, background), None)),
        }
    }
}
