//! `uitk render`

mod compare;
mod contact_sheet;
mod folder;
mod stats;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use image::RgbaImage;
use image::codecs::png::PngEncoder;
use serde_json::Value;
use uitk::Ui;
use uitk::render::cpu;
use uitk::render::gpu::{Offscreen, Submission};
use uitk_importer::Import;

use crate::arguments::{Backend, Render};
use crate::library::{Library, has_extension};
use crate::stage::Stage;
use crate::watch::{self, AlsoWatch};
use crate::{Outcome, WrongCall, console};
use compare::Comparison;

pub fn run(mut arguments: Render) -> Result<Outcome> {
    if arguments.compare.is_some() {
        if arguments.backend == Backend::Gpu {
            bail!(WrongCall("--compare draws on the CPU, since GPUs differ; leave --backend out".into()));
        }
        (arguments.backend, arguments.show.no_system_fonts) = (Backend::Cpu, true);
    }
    let Render { show, output, compare, .. } = &arguments;
    let is_folder = show.path.is_dir();
    let difference = output.with_extension("diff.png");
    if is_folder {
        folder::check_call(&arguments)?;
    } else if !has_extension(output, "png") {
        // This also keeps a slip of the hand from overwriting a source file.
        bail!(WrongCall("the picture is a PNG, so its name must end in .png".into()));
    }
    if compare.iter().any(|reference| [output, &difference].iter().any(|ours| is_same_file(ours, reference)))
    {
        bail!(WrongCall("the output would overwrite what --compare names; give -o another name".into()));
    }

    let importer = if is_folder { Library::importer_of_sources(show)? } else { Library::importer(show)? };
    let by_name = show.panel.iter().chain(&show.theme).chain(&show.stylesheet).map(Path::new);
    let by_path = [&show.path].into_iter().chain(&show.data).chain(&show.font).chain(compare);
    let further_files: Vec<_> = by_path.map(PathBuf::as_path).chain(by_name).collect();
    // A folder of pictures that also holds the sources must still be watched for new ones.
    let holds_sources = real_path(&show.path).zip(real_path(output)).is_some_and(|(a, b)| a.starts_with(b));
    let outputs: &[&Path] = if holds_sources { &[] } else { &[output, &difference] };
    let mut studio = Studio { arguments: &arguments, gpu: OnceCell::new() };
    watch::run(importer, arguments.watch, outputs, &further_files, |import, also_watch| {
        if arguments.watch && import.has_errors() {
            bail!("{} was not written", output.display());
        }
        if is_folder {
            return folder::draw(&mut studio, import, also_watch);
        }
        let shot = studio.shoot(Library::from_import(show, import)?, import, also_watch)?;
        write_picture(output, &shot.picture)?;
        if arguments.watch {
            eprintln!("wrote {}", output.display());
        }
        if arguments.stats {
            console::result(format_args!("{:#}", shot.stats))?;
        }
        let Some(reference) = compare else { return Ok(shot.outcome) };
        let comparison = Comparison::of(&shot.picture, reference, arguments.tolerance)?;
        write_picture(&difference, &comparison.difference)?;
        if !comparison.passes {
            bail!("{}; see {}", comparison.summary, difference.display());
        }
        eprintln!("{}", console::printable(comparison.summary));
        Ok(shot.outcome)
    })
}

/// Draws documents as the command line says.
struct Studio<'a> {
    arguments: &'a Render,
    /// Opened once, since that takes longer than most pictures.
    gpu: OnceCell<Option<Offscreen>>,
}

struct Shot {
    picture: RgbaImage,
    stats: Value,
    outcome: Outcome,
}

impl Studio<'_> {
    fn shoot(&mut self, mut library: Library, import: &Import, also_watch: AlsoWatch) -> Result<Shot> {
        let Render { show, output, watch, .. } = self.arguments;
        let steps = library.prepare(&show.steps);
        library.further_files.iter().for_each(|file| also_watch(file));
        if *watch && library.has_errors() {
            bail!("{} was not written", output.display());
        }
        let mut used = import.dependencies.values().flatten();
        if used.any(|file| has_extension(file, "png") && is_same_file(output, file)) {
            bail!(WrongCall(format!("the document uses {}; give -o another name", output.display())));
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

fn write_picture(path: &Path, picture: &RgbaImage) -> Result<()> {
    let mut file = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut file))?;
    super::write(path, &file)
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    real_path(a).is_some_and(|a| Some(a) == real_path(b))
}

/// Whether or not it exists yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().find_map(|known| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?)))
}
