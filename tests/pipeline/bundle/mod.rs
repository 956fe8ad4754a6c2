//! The bundle file.

mod contents;

use std::path::{Path, PathBuf};

use uitk::asset::{
    Assets, DataObject, Dialect, FORMAT_VERSION, MAX_ATTRIBUTES, MAX_DEPTH, MAX_ELEMENTS, MAX_EXPANSION,
    Node, Property, TextIndex, VisualTreeAsset,
};
use uitk::{Bundle, BundleError, Data, Panel};

use crate::support::*;

const HEADER_LENGTH: usize = 20;
const ROUNDS: u64 = 60;

fn sample() -> Bundle {
    let main = document(
        r#"<Template name="T" src="t.uxml"/><Instance template="T"><Button text="A" style="left: 1px"/></Instance>"#,
    );
    let files: [(&str, &[u8]); 3] = [
        ("main.uxml", main.as_bytes()),
        ("t.uxml", br#"<UXML><VisualElement class="a" content-container=""/></UXML>"#),
        ("main.uss", b".a > *:hover, #b { --c: red; color: var(--c, blue); filter: blur(1px); transition: all 1s } * { width: 30px }"),
    ];
    bundle_of(&files, Dialect::Extended)
}

#[test]
fn the_same_sources_give_the_same_bytes_which_load_from_memory_or_a_file() {
    let bytes = sample().to_bytes();
    assert_eq!(bytes, sample().to_bytes());
    assert_eq!(Bundle::from_bytes(bytes.clone()).unwrap(), sample());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sample.uitk");
    std::fs::write(&path, &bytes).unwrap();
    assert_eq!(Bundle::load(&path).unwrap(), sample());
}

#[test]
fn each_kind_of_damage_has_its_own_error() {
    let bytes = sample().to_bytes();
    let changed = |position: usize| {
        let mut bytes = bytes.clone();
        bytes[position] += 1;
        Bundle::from_bytes(bytes).unwrap_err()
    };
    assert!(matches!(changed(0), BundleError::NotABundle));
    assert!(matches!(changed(4), BundleError::UnsupportedVersion { found } if found == FORMAT_VERSION + 1));
    assert!(matches!(changed(HEADER_LENGTH + 9), BundleError::WrongChecksum));
    for length in 4..bytes.len() {
        assert!(matches!(Bundle::from_bytes(bytes[..length].to_vec()), Err(BundleError::WrongLength { .. })));
    }
    assert!(Bundle::load("absent.uitk").unwrap_err().to_string().contains("absent.uitk"));
}

#[test]
fn damage_behind_the_checksum_is_refused_or_harmless() {
    let original = sample().to_bytes();
    let (mut refused, mut drawn) = (0, 0);
    for (position, byte) in (HEADER_LENGTH..original.len())
        .flat_map(|position| [0, 1, 3, 0x7f, 0xff].map(|byte| (position, byte)))
    {
        let mut bytes = original.clone();
        bytes[position] = byte;
        correct_checksum(&mut bytes);
        let Ok(bundle) = Bundle::from_bytes(bytes) else {
            refused += 1;
            continue;
        };
        let mut panel = Panel::new(bundle);
        if panel.open_document("main.uxml").is_ok() {
            frame(&mut panel);
            drawn += 1;
        }
    }
    assert!(refused > 100 && drawn > 100, "{refused} refused, {drawn} drawn");
}

#[test]
fn a_crafted_document_is_held_to_the_importers_limits() {
    let is_loaded = |copies: usize, attributes: usize, name: &str, value: String| {
        let node =
            Node { attributes: vec![(TextIndex(0), TextIndex(1)); attributes].into(), ..Node::default() };
        let texts = vec![name.into(), value.as_str().into()];
        let tree = VisualTreeAsset { texts, nodes: vec![node; copies], ..VisualTreeAsset::default() };
        Bundle::new(Assets { documents: [("a".into(), tree.into())].into(), ..Assets::default() }).is_ok()
    };
    assert!(is_loaded(100, MAX_ATTRIBUTES, "text", "a,".repeat(100)));
    assert!(!is_loaded(1, MAX_ATTRIBUTES + 1, "text", String::new()));
    assert!(!is_loaded(1000, 1, "text", "a".repeat(MAX_EXPANSION / 1000)));
    assert!(!is_loaded(1000, 1, "choices", "a,".repeat(1000)));
    assert!(!is_loaded(MAX_ELEMENTS + 2, 0, "text", String::new()));
}

#[test]
fn crafted_data_objects_nest_no_deeper_than_elements() {
    let is_loaded = |depth: usize| {
        let object = |position: u32| DataObject { parent: position.checked_sub(1), ..DataObject::default() };
        let objects = (0..depth as u32).map(object).collect();
        let tree = VisualTreeAsset {
            texts: vec!["a".into()],
            styles: Vec::new(),
            nodes: vec![Node::default()],
            objects,
        };
        Bundle::new(Assets { documents: [("a".into(), tree.into())].into(), ..Assets::default() }).is_ok()
    };
    assert_eq!([MAX_DEPTH, MAX_DEPTH + 1].map(is_loaded), [true, false]);
}

fn format_1(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("format-1").join(name)
}

fn correct_checksum(bytes: &mut [u8]) {
    let checksum = crc32fast::hash(&bytes[HEADER_LENGTH..]);
    bytes[HEADER_LENGTH - 4..HEADER_LENGTH].copy_from_slice(&checksum.to_le_bytes());
}

/// Where the file of a bundle holds floating-point numbers.
fn positions_of_numbers(bundle: &Bundle) -> Vec<usize> {
    const MARK: f32 = 0.123_456_7;
    fn mark(data: &mut Data) {
        match data {
            Data::Number(number) if number.is_f64() => *data = MARK.into(),
            Data::Array(items) => items.iter_mut().for_each(mark),
            Data::Object(fields) => fields.values_mut().for_each(mark),
            _ => {}
        }
    }
    let mut assets = Assets::clone(bundle);
    let mut data = serde_json::json!([assets.sheets, assets.images, assets.fonts, assets.panels]);
    mark(&mut data);
    (assets.sheets, assets.images, assets.fonts, assets.panels) =
        serde::Deserialize::deserialize(&data).unwrap();
    let marked = Bundle::new(assets).unwrap().to_bytes();
    (0..marked.len()).filter(|position| marked[*position..].starts_with(&MARK.to_le_bytes())).collect()
}

#[test]
fn wild_numbers_in_any_kind_of_content_are_harmless() {
    const WILD: [f32; 10] =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e9, -1e9, 1e-38, 0.0, -1.0];
    let original = Bundle::load(format_1("bundle.uitk")).unwrap();
    let positions = positions_of_numbers(&original);
    let mut drawn = 0;
    for seed in 0..ROUNDS {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), original.to_bytes());
        for &position in &positions {
            if random.u8(..10) == 0 {
                bytes[position..position + 4].copy_from_slice(&random.choice(WILD).unwrap().to_le_bytes());
            }
        }
        correct_checksum(&mut bytes);
        let Ok(bundle) = Bundle::from_bytes(bytes) else { continue };
        let mut panel = Panel::new(bundle);
        panel.set_system_fonts(false);
        panel.open_document("Assets/main.uxml").unwrap();
        panel.set_size([160, 140]);
        frame(&mut panel);
        picture(&panel);
        assert!(!frame(&mut panel).needs_redraw, "seed {seed} never settles");
        drawn += 1;
    }
    assert!(positions.len() > 200 && drawn > ROUNDS / 2, "{} numbers, {drawn} drawn", positions.len());
}

/// Games have shipped bundles like this one, so it is never written again.
#[test]
fn a_stored_bundle_of_version_1_shows_as_it_did_and_as_its_sources_do() {
    let import = uitk_importer::import([format_1("sources")], &uitk_importer::Options::default());
    let expected = image::open(format_1("picture.png")).unwrap().into_rgba8();
    let [stored, fresh] = [Bundle::load(format_1("bundle.uitk")).unwrap(), import.bundle].map(|bundle| {
        let mut panel = Panel::new(bundle);
        panel.set_system_fonts(false);
        panel.open_document("Assets/main.uxml").unwrap();
        panel.set_size(expected.dimensions().into());
        frame(&mut panel);
        panel
    });
    let drawn = picture(&stored);
    // Rounding may differ between processors.
    assert!(drawn.iter().zip(&*expected).all(|(a, b)| a.abs_diff(*b) <= 8), "it draws another picture");
    assert!(drawn == picture(&fresh), "its sources draw another picture");

    // Cursors, transitions and other panels do not show in the picture.
    let styles = |panel: &Panel| -> Vec<String> {
        let elements = panel.get(panel.root()).unwrap().subtree();
        elements
            .flat_map(|element| Property::ALL.iter().map(move |each| element.style().to_uss(*each)))
            .collect()
    };
    assert_eq!(styles(&stored), styles(&fresh));
    let [stored, fresh] = [&stored, &fresh].map(|panel| panel.bundle());
    // A variant or an id that has changed its meaning shows here.
    assert_eq!(stored.sheets, fresh.sheets);
    assert_eq!((&stored.panels, &stored.fonts, &stored.setups), (&fresh.panels, &fresh.fonts, &fresh.setups));
}

#[test]
fn a_vector_image_is_held_to_the_limit_of_stops() {
    use uitk::asset::{Color, Gradient, Image, VectorImage, VectorPaint, VectorShape};
    let with_stops = |count| {
        let paint =
            VectorPaint::Radial(Gradient { transform: [1.0; 6], stops: vec![(0.5, Color::WHITE); count] });
        let shapes = vec![VectorShape { path: Vec::new(), even_odd: false, paint }];
        let image = Image::Vector(VectorImage { size: [1.0; 2], shapes });
        Bundle::new(Assets { images: [("a".into(), image.into())].into(), ..Assets::default() })
    };
    assert!(with_stops(Gradient::STOP_LIMIT).is_ok());
    assert!(matches!(with_stops(Gradient::STOP_LIMIT + 1), Err(BundleError::InvalidAsset { .. })));
}
