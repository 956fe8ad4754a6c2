//! Content at and past the limits of a running panel.

use std::time::Duration;

use image::RgbaImage;
use uitk::asset::TextureFilter;

use crate::support::*;

fn on_small_stack(run: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn long_chains_of_variables_and_imports_fit_a_small_stack() {
    on_small_stack(|| {
        for (length, width) in [(300, "7px"), (1000, "auto")] {
            let links: String = (0..length).map(|n| format!("--v{n}: var(--v{});", n + 1)).collect();
            let panel =
                panel(r#"<Box name="a"/>"#, &format!("#a {{ {links} --v{length}: 7px; width: var(--v0) }}"));
            assert_eq!(value(&panel, "a", "width"), width);
        }

        // Each is imported twice, which must not double the work.
        let link = |n| (format!("{n}.uss"), format!("@import '{0}.uss'; @import '{0}.uss';", n + 1));
        let mut files: Vec<_> = (0..1000).map(link).collect();
        files.push(("1000.uss".into(), "#a { width: 7px }".into()));
        files.push(("main.uss".into(), link(0).1));
        files.push(("main.uxml".into(), document(r#"<Box name="a"/>"#)));
        let mut panel = show(uitk_importer::import_sources(files, uitk::asset::Dialect::Unity).bundle);
        frame(&mut panel);
        assert_eq!(value(&panel, "a", "width"), "7px");
    });
}

#[test]
fn only_the_first_32_animations_of_an_element_run() {
    for (before, width) in [(31, "7px"), (32, "auto")] {
        let names = "other 1s, ".repeat(before);
        let keyframes = "@keyframes other { to { top: 0 } } @keyframes last { from, to { width: 7px } }";
        let panel = panel(r#"<Box name="a"/>"#, &format!("{keyframes} #a {{ animation: {names} last 1s }}"));
        assert_eq!(value(&panel, "a", "width"), width);
    }
}

#[test]
fn a_long_run_of_new_texts_and_images_holds_steady_memory() {
    let mut panel = panel(r#"<Box name="list"/>"#, "");
    let mut churn = |rounds: std::ops::Range<u32>| {
        allocation_counter::measure(|| {
            for round in rounds {
                let name = format!("picture {round}");
                panel.set_image(&name, RgbaImage::new(8 + round % 40, 16), TextureFilter::Smooth);
                let words: String = (0..8).map(|word| format!("{} ", round * 8 + word)).collect();
                let mut list = edit(&mut panel, "list");
                let mut label = list.add_new("Label").unwrap();
                label.set_text(words).style().background_image(&*name);
                let label = label.id();
                panel.update(Duration::from_millis(16));
                panel.remove(label).unwrap();
                panel.remove_image(&name);
            }
        })
    };
    // The cache of words fills up during the first rounds.
    let warming = churn(0..2000).bytes_max as i64;
    assert!(churn(2000..6000).bytes_current < warming);
}
