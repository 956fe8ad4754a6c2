//! Content at and past the limits of a running panel.

mod depth;
mod growth;
mod memory;
mod numbers;

use crate::support::*;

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
