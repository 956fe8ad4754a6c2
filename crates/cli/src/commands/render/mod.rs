//! `uitk render`

mod compare;
mod contact_sheet;
mod folder;
mod stats;
mod studio;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use image::RgbaImage;
use image::codecs::png::PngEncoder;
use uitk_importer::Import;

use crate::arguments::{Backend, Render};
use crate::library::{Library, has_extension};
use crate::watch::{self, AlsoWatch};
use crate::{Outcome, WrongCall, console};
use compare::Comparison;
use studio::Studio;

pub fn run(mut arguments: Render) -> Result<Outcome> {
    if arguments.compare.is_some() {
        if arguments.backend == Backend::Gpu {
            bail!(WrongCall("--compare draws on the CPU, since GPUs differ; leave --backend out".into()));
        }
        (arguments.backend, arguments.show.no_system_fonts) = (Backend::Cpu, true);
    }
    let Render { show, output, compare, .. } = &arguments;
    let is_folder = show.path.is_dir();
    let difference = difference_of(output);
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
    let mut studio = Studio::new(&arguments);
    watch::run(importer, arguments.watch, outputs, &further_files, |import, also_watch| {
        if arguments.watch && import.has_errors() {
            bail!("{} was not written", output.display());
        }
        let draw = if is_folder { folder::draw } else { draw_document };
        draw(&mut studio, import, also_watch)
    })
}

fn draw_document(studio: &mut Studio, import: &Import, also_watch: AlsoWatch) -> Result<Outcome> {
    let Render { show, output, compare, tolerance, .. } = studio.arguments;
    let mut used = import.dependencies.values().flatten();
    if used.any(|file| has_extension(file, "png") && is_same_file(output, file)) {
        bail!(WrongCall(format!("the document uses {}; give -o another name", output.display())));
    }
    let shot = studio.shoot(Library::from_import(show, import)?, also_watch)?;
    write_picture(output, &shot.picture)?;
    if studio.arguments.watch {
        console::status(format_args!("wrote {}", output.display()));
    }
    if studio.arguments.stats {
        console::result(format_args!("{:#}", shot.stats))?;
    }
    if let Some(reference) = compare {
        let (comparison, difference) =
            (Comparison::of(&shot.picture, reference, *tolerance)?, difference_of(output));
        write_picture(&difference, &comparison.difference)?;
        if !comparison.passes {
            bail!("{}; see {}", comparison.summary, difference.display());
        }
        console::status(comparison.summary);
    }
    Ok(shot.outcome)
}

fn difference_of(picture: &Path) -> PathBuf {
    picture.with_extension("diff.png")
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
