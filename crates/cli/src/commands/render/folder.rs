//! Every document of a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::{Map, Value};
use uitk_importer::{Diagnostic, Import, Input, Severity};
use walkdir::WalkDir;

use super::compare::Comparison;
use super::contact_sheet::{self, Card};
use super::studio::{Shot, Studio};
use super::{is_same_file, write_picture};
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
    let arguments @ Render { show, output, .. } = studio.arguments;
    let diagnostics = diagnostics_by_file(import);
    let (mut cards, mut stats, mut are_all_drawn) = (Vec::new(), Map::new(), true);
    for input in library::documents(import) {
        let files = files_behind(import, input);
        let own: Vec<_> = files.iter().filter_map(|file| diagnostics.get(file)).flatten().cloned().collect();
        let errors = own.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        let failures = errors.map(ToString::to_string).collect();
        let mut card = Card { name: input.name.clone(), failures, ..Card::default() };

        let shot = studio.shoot(Library::of_document(show, import, input, own), also_watch);
        are_all_drawn &= shot.is_ok();
        // One document that cannot be drawn must not cost the others.
        match shot.and_then(|shot| save(shot, arguments, &mut card, also_watch)) {
            Ok(counters) => _ = stats.insert(input.name.clone(), counters),
            Err(error) if error.is::<WrongCall>() => return Err(error),
            Err(error) => fail(&mut card, format!("{error:#}")),
        }
        cards.push(card);
    }
    if cards.is_empty() {
        bail!("{} holds no document", show.path.display());
    }
    let page = output.join(contact_sheet::FILE_NAME);
    if arguments.watch && !are_all_drawn {
        bail!("{} was not written", page.display());
    }

    let failed = cards.iter().filter(|card| !card.failures.is_empty()).count();
    let mut summary = format!("{}, {failed} with errors", counted(cards.len(), "document"));
    let orphans = orphans(arguments, import, also_watch);
    let outcome = Outcome::errors_if(failed > 0 || !orphans.is_empty() || import.has_errors());
    if !orphans.is_empty() {
        summary += &format!(", {} with no document", counted(orphans.len(), "reference"));
    }
    cards.extend(orphans);
    commands::write(
        &page,
        contact_sheet::write(&show.path.to_string_lossy(), &summary, &mut cards).as_bytes(),
    )?;
    console::status(format_args!("wrote {}: {summary}", page.display()));
    if arguments.stats {
        console::result(format_args!("{:#}", Value::Object(stats)))?;
    }
    Ok(outcome)
}

fn fail(card: &mut Card, reason: String) {
    console::error(format_args!("{}: {reason}", card.name));
    card.failures.push(reason);
}

/// Writes a document's picture, compares it if asked to, and gives its stats.
fn save(shot: Shot, arguments: &Render, card: &mut Card, also_watch: AlsoWatch) -> Result<Value> {
    let Render { output, compare, tolerance, .. } = arguments;
    // The `.uxml` stays in the names, so that no picture can take the place of art or of another's difference.
    let file = |ending| format!("{}.{ending}", card.name);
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

/// A failed card for each reference whose document should be in the folder, and is not.
fn orphans(arguments: &Render, import: &Import, also_watch: AlsoWatch) -> Vec<Card> {
    let Some(references) = &arguments.compare else { return Vec::new() };
    // The references may be those of a whole project, of which only one folder is drawn.
    let prefix = folder_name(&arguments.show.path, import);
    let drawn: BTreeSet<_> = library::documents(import).map(|input| Path::new(&input.name)).collect();
    let entries = WalkDir::new(references.join(prefix)).sort_by_file_name().into_iter();
    let is_output = |entry: &walkdir::DirEntry| {
        entry.file_type().is_dir() && is_same_file(entry.path(), &arguments.output)
    };
    let mut cards = Vec::new();
    for entry in entries.filter_entry(|entry| !is_output(entry)).flatten() {
        let reference = entry.path();
        let document = reference.strip_prefix(references).unwrap_or(reference).with_extension("");
        if has_extension(reference, "png") && has_extension(&document, "uxml") && !drawn.contains(&*document)
        {
            also_watch(reference);
            let mut card = Card { name: document.display().to_string(), ..Card::default() };
            fail(
                &mut card,
                format!("there is no such document; if that is meant, remove {}", reference.display()),
            );
            cards.push(card);
        }
    }
    cards
}

/// What the names of the documents in a folder start with. It is empty if the folder holds their root.
fn folder_name(folder: &Path, import: &Import) -> PathBuf {
    let from_names_top = |input: &Input| {
        let top = input.path.ancestors().nth(input.name.split('/').count())?.canonicalize().ok()?;
        Some(folder.canonicalize().ok()?.strip_prefix(top).ok()?.to_owned())
    };
    library::documents(import).next().and_then(from_names_top).unwrap_or_default()
}

/// By paths in the form that `canonicalize` gives.
fn diagnostics_by_file(import: &Import) -> BTreeMap<PathBuf, Vec<Diagnostic>> {
    let of_each_file = import.diagnostics.chunk_by(|a, b| a.file == b.file);
    of_each_file.filter_map(|found| Some((found[0].file.canonicalize().ok()?, found.to_vec()))).collect()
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
