//! The bundle file.

use uitk::asset::{Dialect, FORMAT_VERSION, Property};
use uitk::{Bundle, BundleError, Panel};

use crate::support::*;

const HEADER_LENGTH: usize = 20;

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
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("sample.uitk");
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
        let checksum = crc32fast::hash(&bytes[HEADER_LENGTH..]);
        bytes[HEADER_LENGTH - 4..HEADER_LENGTH].copy_from_slice(&checksum.to_le_bytes());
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

/// Stored ids must outlive additions to the table, wherever those are inserted.
#[test]
fn property_ids_are_those_of_the_format() {
    let ids = [Property::Display, Property::ColumnGap, Property::Opacity, Property::TransitionTimingFunction]
        .map(u16::from);
    assert_eq!(ids, [1, 37, 73, 103]);
}
