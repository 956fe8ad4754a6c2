//! The extended dialect against measurements from Chromium. `tests/chromium/README.md` describes the cases.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbaImage;
use serde::Deserialize;
use uitk::asset::{Declaration, Dialect};
use uitk::{Color, Panel, Property, Theme};

use crate::support::{document, mean_difference, named, show};

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    elements: String,
    sheet: String,
    size: [f32; 2],
    scale: f32,
    properties: Vec<String>,
    times: Vec<u64>,
    hits: Vec<[f32; 2]>,
    pixels: Option<u8>,
    tolerance: f32,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            elements: String::new(),
            sheet: String::new(),
            size: [400.0, 300.0],
            scale: 1.0,
            properties: Vec::new(),
            times: vec![0],
            hits: Vec::new(),
            pixels: None,
            tolerance: 0.52,
        }
    }
}

#[derive(Deserialize)]
struct Expected {
    cases: BTreeMap<String, Vec<Sample>>,
}

#[derive(Deserialize)]
struct Sample {
    elements: BTreeMap<String, Measured>,
    hits: Vec<String>,
}

#[derive(Deserialize)]
struct Measured {
    rect: [f32; 4],
    #[serde(flatten)]
    values: BTreeMap<String, String>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("chromium")
}

impl Case {
    fn show(&self) -> Panel {
        let mut files = vec![
            ("main.uxml".to_owned(), document(&self.elements).into_bytes()),
            ("main.uss".to_owned(), self.sheet.clone().into_bytes()),
        ];
        for entry in fs::read_dir(folder()).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if self.sheet.contains(&name) && entry.path().is_file() {
                files.push((name, fs::read(entry.path()).unwrap()));
            }
        }
        let import = uitk_importer::import_sources(files, Dialect::Extended);
        assert!(!import.has_errors(), "{}", uitk_importer::render_diagnostics(&import.diagnostics, false));
        let mut panel = show(import.bundle);
        panel.set_theme(Theme::None).unwrap();
        panel.set_scale(self.scale);
        panel.set_size(self.size.map(|side| (side * self.scale) as u32));
        panel.update(Duration::ZERO);
        panel
    }

    fn differences(&self, panel: &Panel, sample: &Sample) -> Vec<String> {
        let mut differences = Vec::new();
        for (name, measured) in &sample.elements {
            let element = named(panel, name);
            let rect = element.rect();
            let ours =
                if element.is_displayed() { [rect.x, rect.y, rect.width, rect.height] } else { [0.0; 4] };
            let edges = |[x, y, width, height]: [f32; 4]| [x, y, x + width, y + height];
            if !edges(ours).iter().zip(edges(measured.rect)).all(|(a, b)| (a - b).abs() <= self.tolerance) {
                differences.push(format!("#{name} is at {ours:?}, not {:?}", measured.rect));
            }
            for property in &self.properties {
                let (theirs, property) = (&measured.values[property], Property::from_name(property).unwrap());
                let ours = element.style().to_uss(property);
                if !is_close(&ours, &as_we_write(property, theirs)) {
                    differences.push(format!("#{name} has {}: {ours}, not {theirs}", property.name()));
                }
            }
        }
        assert_eq!(self.hits.len(), sample.hits.len(), "run regenerate.py");
        for (point, theirs) in self.hits.iter().zip(&sample.hits) {
            let ours = panel.pick(*point);
            let ours = ours.map_or("", |hit| panel.get(hit).unwrap().name());
            if ours != theirs {
                differences.push(format!("{point:?} hits #{ours}, not #{theirs}"));
            }
        }
        differences
    }
}

/// Chromium's text for a value, in our spelling: `rgb(255, 0, 0)` becomes `#ff0000ff`.
fn as_we_write(property: Property, text: &str) -> String {
    let declaration = format!("{}: {text}", property.name());
    let (declarations, _) = uitk_importer::parse_declarations(&declaration, Dialect::Extended);
    let [Declaration::Value(_, value)] = &*declarations else { return text.to_owned() };
    let mut values = uitk::asset::ComputedValues::default();
    values.set(property, value);
    values.to_uss(property)
}

/// Whether two values differ only by rounding: one level of a colour, or a hundredth in a number.
fn is_close(ours: &str, theirs: &str) -> bool {
    let number = |word: &str| {
        let digits = word.trim_end_matches(|c: char| c.is_alphabetic() || c == '%');
        Some((digits.parse::<f32>().ok()?, word[digits.len()..].to_owned()))
    };
    let color = |word: &str| Some(u32::from_str_radix(word.strip_prefix('#')?, 16).ok()?.to_be_bytes());
    let are_close = |(a, b): (&str, &str)| match (number(a).zip(number(b)), color(a).zip(color(b))) {
        (Some(((a, unit), (b, their_unit))), _) => unit == their_unit && (a - b).abs() <= 0.01,
        (_, Some((a, b))) => a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 1),
        _ => a == b,
    };
    let [ours, theirs] = [ours, theirs].map(|text| text.split([' ', ',', '(', ')']));
    ours.clone().count() == theirs.clone().count() && ours.zip(theirs).all(are_close)
}

/// An edge may be smoothed differently, so a pixel only has to lie between its neighbours in Chromium's picture.
fn picture_difference(ours: &RgbaImage, theirs: &RgbaImage, levels: u8) -> Option<String> {
    let mean = mean_difference(ours, theirs);
    let is_off = |(x, y, pixel): &(u32, u32, &image::Rgba<u8>)| {
        let near = |at: u32| at.saturating_sub(1)..=at + 1;
        let around = || near(*x).flat_map(|x| near(*y).filter_map(move |y| theirs.get_pixel_checked(x, y)));
        let ranges = [0, 1, 2].map(|channel| {
            around()
                .fold((255, 0), |(low, high), theirs| (theirs[channel].min(low), theirs[channel].max(high)))
        });
        // Where several smoothed edges meet, their errors add up in proportion to the contrast.
        let slack = levels + ranges.iter().map(|(low, high)| (high - low) / 6).max().unwrap_or(0);
        let allowed = ranges.map(|(low, high)| low.saturating_sub(slack)..=high.saturating_add(slack));
        allowed.iter().zip(pixel.0).any(|(allowed, ours)| !allowed.contains(&ours))
    };
    let off = ours.enumerate_pixels().find(is_off);
    off.map(|(x, y, pixel)| format!("the pixel at {x}, {y} is {:?}, not {:?}", pixel.0, theirs[(x, y)].0))
        .or_else(|| (mean > 0.005).then(|| format!("the pictures differ by {:.2}% on average", mean * 100.0)))
}

fn differences_in(topic: &str) -> Vec<String> {
    let read = |path: String| fs::read_to_string(folder().join(path)).unwrap();
    let cases: BTreeMap<String, Case> = toml::from_str(&read(format!("cases/{topic}.toml"))).unwrap();
    let expected: Expected = serde_json::from_str(&read(format!("expected/{topic}.json"))).unwrap();
    assert!(cases.keys().eq(expected.cases.keys()), "run regenerate.py {topic}");

    let mut differences = Vec::new();
    for ((name, case), samples) in cases.iter().zip(expected.cases.values()) {
        assert_eq!(case.times.len(), samples.len(), "run regenerate.py {topic}");
        let (mut panel, mut now) = (case.show(), 0);
        for (&time, sample) in case.times.iter().zip(samples) {
            assert!(!sample.elements.is_empty(), "{topic}/{name} names no element");
            panel.update(Duration::from_millis(time - std::mem::replace(&mut now, time)));
            let found = case.differences(&panel, sample).into_iter();
            differences.extend(found.map(|difference| format!("{topic}/{name} at {time} ms: {difference}")));
        }
        if let Some(pictures) = std::env::var_os("UITK_SAVE_PICTURES") {
            let picture = uitk::render::cpu::render(panel.render_data(), panel.size(), Color::WHITE);
            picture.save(Path::new(&pictures).join(format!("{topic}-{name}.uitk.png"))).unwrap();
        }
        if let Some(levels) = case.pixels {
            let theirs = image::open(folder().join(format!("expected/{topic}-{name}.chromium.png"))).unwrap();
            for (submitter, ours) in crate::paint::pictures(&panel, Color::WHITE) {
                let found = picture_difference(&ours, &theirs.to_rgba8(), levels);
                differences.extend(
                    found.map(|difference| format!("{topic}/{name} on the {submitter}: {difference}")),
                );
            }
        }
    }
    differences
}

#[test]
fn every_case_agrees_with_chromium() {
    let files: Vec<_> =
        fs::read_dir(folder().join("cases")).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!files.is_empty());
    let topics = files.iter().map(|file| file.file_stem().unwrap().to_str().unwrap());
    let differences: Vec<_> = topics.flat_map(differences_in).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
