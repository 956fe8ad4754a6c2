//! Panels that follow real files. Each is updated only when its waker is called, as an idle window is.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use uitk::{Bundle, Color, Panel, Query, Sources, Theme, Ui};

use crate::support::{document, edit, frame, named};

const OVERLAY: &str = "uitk-reload-errors";

struct Folder {
    files: tempfile::TempDir,
    sources: Sources,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let sources = Sources::folder(Some(folder.path().to_str().unwrap().to_owned().leak()));
        let folder = Self { files: folder, sources };
        files.iter().for_each(|(name, text)| folder.save(name, text));
        folder
    }

    fn new() -> Self {
        Self::with(&[("main.uxml", &document("<TextField name='a' />")), ("main.uss", "#a { width: 10px }")])
    }

    fn save(&self, name: &str, text: &str) {
        std::fs::write(self.files.path().join(name), text).unwrap();
    }
}

struct Host {
    panel: Panel,
    wakes: Receiver<()>,
}

impl Host {
    fn new(folder: &Folder) -> Self {
        let (mut panel, (sender, wakes)) = (Panel::new(Bundle::default()), channel());
        panel.hot_reload(&folder.sources);
        panel.set_waker(move || _ = sender.send(()));
        panel.set_size([400, 300]);
        panel.set_system_fonts(false);
        panel.add_document("main.uxml").unwrap();
        frame(&mut panel);
        Self { panel, wakes }
    }

    #[track_caller]
    fn until(&mut self, is_reached: impl Fn(&Ui) -> bool) {
        while !is_reached(&self.panel) {
            self.wakes.recv_timeout(Duration::from_secs(60)).expect("a wake");
            frame(&mut self.panel);
        }
    }
}

fn width(ui: &Ui) -> f32 {
    named(ui, "a").layout().width
}

fn errors(ui: &Ui) -> Option<&str> {
    ui.get(ui.find(OVERLAY).ok()?).ok()?.text()
}

#[test]
fn a_save_reaches_every_panel_at_its_next_update_from_one_import() {
    let folder = Folder::new();
    let (mut first, mut second) = (Host::new(&folder), Host::new(&folder));
    let field = first.panel.find("a").unwrap();
    first.panel.set_value(field, "typed").unwrap();

    folder.save("main.uss", "#a { width: 20px }");
    first.until(|ui| width(ui) == 20.0);
    assert_eq!(width(&second.panel), 10.0);
    second.until(|ui| width(ui) == 20.0);
    let [ours, theirs] = [&first, &second].map(|host| &host.panel.bundle().sheets["main.uss"]);
    assert!(std::sync::Arc::ptr_eq(ours, theirs));
    assert_eq!(first.panel.value::<String>(field).unwrap(), "typed");

    drop(second);
    folder.save("main.uss", "#a { width: 30px }");
    first.until(|ui| width(ui) == 30.0);
    frame(&mut first.panel);
    assert_eq!(allocation_counter::measure(|| assert!(!frame(&mut first.panel).needs_redraw)).count_total, 0);
}

#[test]
fn a_broken_save_shows_its_errors_over_the_last_good_version() {
    let folder = Folder::new();
    let mut host = Host::new(&folder);
    let count = host.panel.element_count();
    folder.save("main.uxml", "<UXML><Label");
    host.until(|ui| {
        errors(ui).is_some_and(|text| text.contains("main.uxml:1:") && text.contains("xml-syntax"))
    });
    assert_eq!(width(&host.panel), 10.0);
    assert_ne!(host.panel.pick([2.0, 2.0]), host.panel.find(OVERLAY).ok());
    let mut late = Panel::<()>::new(Bundle::default());
    late.hot_reload(&folder.sources);
    assert!(errors(&late).is_some() && late.add_document("main.uxml").is_ok());

    folder.save("main.uss", "#a { width: 20px }");
    folder.save("main.uxml", &document("<TextField name='a' />"));
    host.until(|ui| width(ui) == 20.0);
    assert_eq!(host.panel.element_count(), count);
}

#[test]
fn the_errors_look_the_same_in_any_theme_and_scale_and_quote_text_as_it_is() {
    let hostile =
        "* { color: black; font-size: 1px; letter-spacing: 9px } :root > * { opacity: 0; display: none }
                   Label { visibility: hidden; scale: 0; -unity-font-style: italic; height: 2px }";
    let folder = Folder::with(&[("main.uxml", &document("")), ("main.uss", ""), ("hostile.tss", hostile)]);
    let (mut plain, mut themed) = (Host::new(&folder), Host::new(&folder));
    themed.panel.set_theme(Theme::Sheet("hostile.tss".into())).unwrap();
    let mut pictures = Vec::new();
    for name in ["size=0>", "<size=0>"] {
        folder.save("main.uxml", &document(&format!("<Style src='{}.uss' />", name.replace('<', "&lt;"))));
        for (host, scale) in [(&mut plain, 1.0), (&mut themed, 4.0)] {
            host.until(|ui| errors(ui).is_some_and(|text| text.contains(&format!("`{name}.uss`"))));
            host.panel.set_scale(scale);
            frame(&mut host.panel);
            pictures.push(uitk::render::cpu::render(host.panel.render_data(), [400, 300], Color::BLACK));
        }
    }
    let ink = |picture: &image::RgbaImage| picture.pixels().filter(|pixel| pixel[1] > 128).count();
    let inks: Vec<_> = pictures.iter().map(ink).collect();
    assert!(inks[0] > 1000 && inks[0].abs_diff(inks[1]) < inks[0] / 20, "{inks:?}");
    // As a tag, it would hide all that follows.
    assert!(inks[2] > inks[0], "{inks:?}");
}

#[test]
fn an_added_bundle_follows_its_own_sources_until_it_is_removed() {
    let (game, extension) = (Folder::new(), Folder::with(&[("main.uss", "#a { width: 50px }")]));
    let mut host = Host::new(&game);
    let added = host.panel.add_bundle(Bundle::default());
    host.panel.hot_reload_added(added, &extension.sources);
    extension.save("main.uss", "#a { width: 60px }");
    host.until(|ui| width(ui) == 60.0);

    extension.save("more.uxml", "<UXML");
    host.until(|ui| errors(ui).is_some());
    game.save("other.uss", ".b { top: 0 }");
    host.until(|ui| ui.bundle().sheets.contains_key("other.uss"));
    assert!(errors(&host.panel).is_some());
    host.panel.remove_bundle(added).unwrap();
    frame(&mut host.panel);
    assert_eq!((width(&host.panel), errors(&host.panel)), (10.0, None));
}

#[test]
fn a_document_that_is_missing_for_a_while_keeps_its_state() {
    let folder = Folder::new();
    let mut host = Host::new(&folder);
    edit(&mut host.panel, "a").add_class("mine");
    std::fs::remove_file(folder.files.path().join("main.uxml")).unwrap();
    folder.save("main.uss", "#a { width: 20px }");
    host.until(|ui| width(ui) == 20.0);
    host.panel.instantiate("main.uxml").unwrap();

    folder.save("main.uxml", &document("<TextField name='a' /><Label name='b' />"));
    host.until(|ui| ui.find("b").is_ok());
    assert_eq!(host.panel.query(Query::Class("mine")).count(), 1);
}

/// Standard error can be read only from outside, so the test runs itself again.
#[test]
fn a_program_with_no_logging_prints_warnings() {
    const INSIDE: &str = "UITK_IS_INNER_RUN";
    if std::env::var_os(INSIDE).is_some() {
        Host::new(&Folder::with(&[("main.uxml", &document("")), ("main.uss", "#a { colour: red }")]));
        return;
    }
    let mut inner = std::process::Command::new(std::env::current_exe().unwrap());
    let output = inner.arg("a_program_with_no_logging_prints_warnings").env(INSIDE, "1").output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && printed.contains("did you mean `color`?"), "{printed}");
}
