//! Wall time from saving a file to the frame that shows it, the wait for quiet included.

use std::fs;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use uitk::{Panel, Sources};
use uitk_importer::{Importer, Options};

use super::Conditions;
use super::screen::{DOCUMENT, document};
use crate::peer::engine::UXML;
use crate::report::Finding;
use crate::scene;
use crate::timing::median;

const SHEET: &str = "screen.uss";
const TEMPLATE: &str = "card.uxml";
/// With its container, an instance has eleven elements.
const INSTANCES: usize = 1_000;
const PATIENCE: Duration = Duration::from_secs(10);

/// What is saved: a description, the file, and a text in it with what replaces it. Each changes every card.
const EDITS: [[&str; 4]; 4] = [
    ["a colour in the sheet", SHEET, "#2b303b", "#502020"],
    ["a width in the sheet", SHEET, "width: 180px", "width: 150px"],
    ["a text in the template", TEMPLATE, "Equip", "Wear"],
    [
        "a new element in the template",
        TEMPLATE,
        r#"<Label class="desc""#,
        r#"<Label text="New"/><Label class="desc""#,
    ],
];

pub fn measure(conditions: Conditions) -> Result<Vec<Finding>> {
    let folder = tempfile::tempdir()?;
    let instances = r#"<Instance template="card"/>"#.repeat(INSTANCES);
    let root = (UXML.container)("root", &(UXML.container)("viewport", &(UXML.container)("row", &instances)));
    fs::write(
        folder.path().join(DOCUMENT),
        document(&format!(r#"<Template name="card" src="{TEMPLATE}"/>{root}"#)),
    )?;
    let card = format!(r#"<UXML xmlns="UnityEngine.UIElements">{}</UXML>"#, scene::card(&UXML, 0));
    fs::write(folder.path().join(TEMPLATE), card)?;
    fs::write(folder.path().join(SHEET), scene::sheet())?;

    let mut panel = Panel::new(uitk_importer::import([folder.path()], &Options::default()).bundle);
    panel.add_document(DOCUMENT)?;
    let (wake, woken) = mpsc::channel();
    panel.set_waker(move || _ = wake.send(()));
    panel.hot_reload(&Sources::watch(Importer::new([folder.path()], Options::default()), |_| {}));
    panel.update(Duration::ZERO);

    let mut findings = Vec::new();
    for [description, file, old, new] in EDITS {
        let path = folder.path().join(file);
        let original = fs::read_to_string(&path)?;
        let mut times = Vec::new();
        for text in [&original.replace(old, new), &original].repeat(conditions.rounds) {
            let start = Instant::now();
            fs::write(&path, text)?;
            while !panel.update(Duration::ZERO).needs_redraw {
                woken.recv_timeout(PATIENCE).with_context(|| format!("{description} never showed"))?;
            }
            times.push(start.elapsed().as_secs_f64());
        }
        ensure!(panel.problems().is_empty(), "{:?}", panel.problems());
        let work = format!("From saving {description} to its frame, at {} elements", panel.element_count());
        findings.push(Finding::time(work, median(times), conditions.limit(50.0)));
    }
    Ok(findings)
}
