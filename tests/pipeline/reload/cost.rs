//! A reload costs what changed, and leaves nothing behind.

use uitk::Counters;

use super::project::Project;
use super::random::load;
use super::*;

const ROWS: usize = 500;

/// Rows of four elements each, under a title.
fn screen(title: &str, row: &str, sheet: &str) -> Files {
    let rows = r#"<Instance template="row" class="row"/>"#.repeat(ROWS);
    let elements = format!(r#"<Template name="row" src="row.uxml"/>{title}<Box>{rows}</Box>"#);
    Files::new(
        &elements,
        &format!(".row {{ height: 20px; flex-shrink: 0 }} .title {{ height: 20px }} {sheet}"),
    )
    .with("row.uxml", template(&format!(r#"<Label text="Name"/><Box>{row}</Box>"#)))
}

#[test]
fn an_edit_touches_only_the_elements_that_it_reaches() {
    let (title, count) = (r#"<Label class="title" text="Bag"/>"#, r#"<Label class="count" text="1"/>"#);
    let mut panel = screen(title, count, "").show();
    let mut work = |files: Files| {
        panel.replace_bundle(files.bundle());
        let Counters { elements_matched, texts_shaped, elements_painted, .. } = frame(&mut panel).counters;
        [elements_matched, texts_shaped, elements_painted]
    };
    assert_eq!(work(screen(title, count, "/* a comment */")), [0; 3]);
    let title = &title.replace("Bag", "Chest");
    assert_eq!(work(screen(title, count, "")), [0, 1, 1]);
    // The element that holds the sheet is matched too.
    assert_eq!(work(screen(title, count, ".title { color: red }")), [2, 0, 1]);
    let [matched, shaped, _] = work(screen(title, &count.replace('1', "2"), ".title { color: red }"));
    assert_eq!([matched, shaped], [0, ROWS]);
    let [matched, ..] =
        work(screen(&format!("<Box/>{title}"), &count.replace('1', "2"), ".title { color: red }"));
    assert_eq!(matched, 1);
}

#[test]
fn keyframes_that_only_move_to_another_line_restyle_nothing() {
    let sheet = "@keyframes fade { to { opacity: 0 } }";
    let mut panel = screen("", "", sheet).show();
    panel.replace_bundle(screen("", "", &format!("\n{sheet}")).bundle());
    assert_eq!(frame(&mut panel).counters.elements_matched, 0);
}

#[test]
fn a_thousand_reloads_do_not_grow_memory() {
    let mut project = Project::new(3, false);
    let mut edited = || {
        (0..4).for_each(|_| project.edit());
        project.files().bundle().to_bytes()
    };
    let versions: Vec<_> = (0..10).map(|_| edited()).collect();
    // Each is decoded afresh, as a new import shares nothing with the last.
    let read = |version: &Vec<u8>| Bundle::from_bytes(version.clone()).unwrap();
    let mut panel = load(read(&versions[0]));
    let mut reload = |times| {
        for version in versions.iter().cycle().take(times) {
            panel.replace_bundle(read(version));
            frame(&mut panel);
        }
    };
    allocation_counter::measure(|| reload(100));
    let growth = allocation_counter::measure(|| reload(1000)).bytes_current;
    assert!(growth < 4096, "{growth} bytes");
}
