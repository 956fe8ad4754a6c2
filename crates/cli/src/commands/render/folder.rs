//! Every document of a folder.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::{Map, Value};
use uitk_importer::{Import, Input, Severity};

use super::compare::Comparison;
use super::contact_sheet::{self, Card};
use super::{Studio, write_picture};
use crate::arguments::Render;
use crate::console::counted;
use crate::library::{self, Library, has_extension};
use crate::watch::AlsoWatch;
use crate::{Outcome, WrongCall, commands, console};

/// The endings of the pictures that a failed comparison adds.
const REFERENCE: &str = "reference.png";
const DIFFERENCE: &str = "diff.png";

pub fn check_call(Render { output, compare, .. }: &Render) -> Result<()> {
    if has_extension(output, "png")
        || output.is_file()
        || compare.iter().any(|references| references.is_file())
    {
        bail!(WrongCall("DOC is a folder, so -o and --compare name folders too".into()));
    }
    let page = output.join(contact_sheet::FILE_NAME);
    if std::fs::read(&page).is_ok_and(|text| !contact_sheet::is_one(&text)) {
        bail!(WrongCall(format!(
            "{} exists and is not a contact sheet, so it is left alone",
            page.display()
        )));
    }
    Ok(())
}

pub fn draw(studio: &mut Studio, import: &Import, also_watch: AlsoWatch) -> Result<Outcome> {
    let Render { show, output, .. } = studio.arguments;
    let (mut cards, mut stats) = (Vec::new(), Map::new());
    for input in library::documents(import) {
        let mut card = Card { name: input.name.clone(), ..Card::default() };
        // One document that cannot be drawn must not cost the others.
        match draw_one(studio, import, input, &mut card, also_watch) {
            Ok(counters) => _ = stats.insert(input.name.clone(), counters),
            Err(error) if error.is::<WrongCall>() => return Err(error),
            Err(error) => {
                console::error(format_args!("{}: {error:#}", input.name));
                card.failures.push(format!("{error:#}"));
            }
        }
        cards.push(card);
    }
    if cards.is_empty() {
        bail!("{} holds no document", show.path.display());
    }

    let page = output.join(contact_sheet::FILE_NAME);
    let failed = cards.iter().filter(|card| !card.failures.is_empty()).count();
    let summary = format!("{}, {failed} with errors", counted(cards.len(), "document"));
    commands::write(
        &page,
        contact_sheet::write(&show.path.to_string_lossy(), &summary, &mut cards).as_bytes(),
    )?;
    eprintln!("wrote {}: {summary}", page.display());
    if studio.arguments.stats {
        console::result(format_args!("{:#}", Value::Object(stats)))?;
    }
    Ok(Outcome::errors_if(failed > 0 || import.has_errors()))
}

fn draw_one(
    studio: &mut Studio,
    import: &Import,
    input: &Input,
    card: &mut Card,
    also_watch: AlsoWatch,
) -> Result<Value> {
    let Render { show, output, compare, tolerance, .. } = studio.arguments;
    let mut library = Library::of_document(show, import, input);
    let files = files_behind(import, input);
    library
        .diagnostics
        .retain(|diagnostic| diagnostic.file.canonicalize().is_ok_and(|file| files.contains(&file)));
    let errors = library.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    card.failures.extend(errors.map(ToString::to_string));
    let shot = studio.shoot(library, import, also_watch)?;
    // The `.uxml` stays in the names, so that no picture can take the place of art or of another's difference.
    let file = |ending| format!("{}.{ending}", input.name);
    let mut add = |label, ending, picture| {
        let file = file(ending);
        write_picture(&output.join(&file), picture).map(|()| card.pictures.push((label, file)))
    };
    add("Picture", "png", &shot.picture)?;
    if let Some(references) = compare {
        // Those of an earlier run would tell of a failure that is over.
        for ending in [REFERENCE, DIFFERENCE] {
            std::fs::remove_file(output.join(file(ending))).ok();
        }
        let reference = references.join(file("png"));
        also_watch(&reference);
        let comparison = Comparison::of(&shot.picture, &reference, *tolerance)?;
        if !comparison.passes {
            // A copy, so that the output folder can be looked at on another machine.
            add("Reference", REFERENCE, &comparison.reference)?;
            add("Difference", DIFFERENCE, &comparison.difference)?;
            bail!(comparison.summary);
        }
        card.remark = comparison.summary;
    }
    if shot.outcome == Outcome::Errors && card.failures.is_empty() {
        bail!("a document that a step appends has errors");
    }
    Ok(shot.stats)
}

/// A document's file, with all that it refers to, in the form that `canonicalize` gives.
fn files_behind(import: &Import, input: &Input) -> BTreeSet<PathBuf> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![&input.path]);
    while let Some(file) = pending.pop() {
        if seen.insert(file) {
            pending.extend(import.dependencies.get(file).into_iter().flatten());
        }
    }
    seen.iter().filter_map(|file| file.canonicalize().ok()).collect()
}
