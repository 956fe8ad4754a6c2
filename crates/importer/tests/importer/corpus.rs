//! Real Unity projects.

use std::path::PathBuf;

use uitk_asset::{Bundle, Theme};
use uitk_importer::{Code, Options, import};

use crate::support::*;

fn corpus() -> Option<PathBuf> {
    let data = std::env::var_os("UITK_TEST_DATA").map_or_else(|| repository_file("../shared"), PathBuf::from);
    let corpus = dunce::canonicalize(data.join("corpus")).ok();
    if corpus.is_none() {
        assert!(std::env::var_os("UITK_REQUIRE_TEST_DATA").is_none(), "no corpus in {}", data.display());
        println!("skipped: no corpus in {}", data.display());
    }
    corpus
}

/// These projects all load in Unity. Each kind of warning listed here has been checked against its file.
#[test]
fn the_corpus_has_no_errors_and_only_true_warnings() {
    let Some(corpus) = corpus() else { return };
    let all = import([&corpus], &Options { check_only: true, ..Options::default() });
    assert_eq!(all.bundle.documents.len(), 267);
    // Its documents are marked as extensions of the editor, though they are the game's screens.
    let tracker = all.bundle.setups.iter().filter(|(name, _)| name.starts_with("SergeyKhanin"));
    assert_eq!(tracker.filter(|(_, setup)| setup.panel.is_some()).count(), 9);
    let mut kinds = codes(&all);
    kinds.sort();
    kinds.dedup();
    // For an image of Unity's default theme.
    assert_eq!(kinds.remove(0), "note missing-asset");
    let expected = [
        "ignored-text",
        "invalid-attribute",
        "invalid-meta",
        "invalid-value",
        "lfs-pointer",
        "missing-asset",
        "missing-package",
        "missing-theme",
        "stale-path",
        "undefined-variable",
        "unknown-property",
        "unknown-pseudo-class",
        "uss-syntax",
    ];
    assert_eq!(kinds, expected.map(|code| format!("warning {code}")));
}

#[test]
fn unitys_own_sample_imports_cleanly_with_its_art_and_theme() {
    let Some(corpus) = corpus() else { return };
    // The `.meta` of one of its fonts does hold a merge conflict.
    let royale =
        import([corpus.join("Unity-Technologies+UIToolkitUnityRoyaleRuntimeDemo")], &Options::default());
    assert!(
        royale
            .diagnostics
            .iter()
            .all(|diagnostic| matches!(diagnostic.code, Code::MissingAsset | Code::InvalidMeta)),
        "{:?}",
        royale.diagnostics
    );
    let bundle = Bundle::from_bytes(royale.bundle.to_bytes()).unwrap();
    assert_eq!(bundle, royale.bundle);
    let panel = bundle.setups["Assets/UI/Uxml/TitleScreen.uxml"].panel.as_ref().unwrap();
    let Theme::Sheet(theme) = &bundle.panels[panel.as_str()].theme else { panic!("the panel has no theme") };
    assert!(bundle.sheets[theme.as_str()].is_theme && !bundle.images.is_empty() && !bundle.fonts.is_empty());
}

#[test]
fn an_editor_window_gets_a_hint_that_names_its_sheet() {
    let Some(corpus) = corpus() else { return };
    let window =
        corpus.join("CoplayDev+unity-mcp/MCPForUnity/Editor/Windows/MCPForUnityEditorWindowNew.uxml");
    let window = import([window], &Options::default());
    assert_eq!(codes(&window), ["note unattached-sheet"]);
    assert!(window.diagnostics[0].message.contains("MCPForUnityEditorWindowNew.uss"));
}
