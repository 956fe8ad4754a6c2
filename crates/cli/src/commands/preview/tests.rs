//! The preview without its window, updated only when it is woken.

use std::path::Path;
use std::time::Duration;

use clap::Parser;
use uitk::{Bundle, Panel};
use uitk_importer::{Importer, Options, write_atomically};

use super::Subject;
use crate::arguments::{Arguments, Command};

const BOUND: &str =
    r#"<Label><Bindings><DataBinding property="text" data-source-path="name"/></Bindings></Label>"#;

fn save_document(path: &Path, elements: &str) {
    let text = format!("<UXML xmlns='UnityEngine.UIElements'>{elements}</UXML>");
    write_atomically(path, text.as_bytes()).unwrap();
}

/// Previews with these arguments, and after each save waits for the texts that go with it.
fn preview(arguments: &[&str], first: &str, saves: &[(&dyn Fn(), &str)]) {
    let arguments = Arguments::parse_from(["uitk", "preview"].iter().chain(arguments));
    let Command::Preview(show) = arguments.command else { unreachable!() };
    let (mut panel, (sender, wakes)) = (Panel::new(Bundle::default()), std::sync::mpsc::channel());
    panel.set_system_fonts(false);
    let mut subject = Subject::new(&show, &mut panel).unwrap();
    panel.set_waker(move || _ = sender.send(()));
    let mut texts = || {
        subject.catch_up(&mut panel);
        panel.update(Duration::ZERO);
        let elements = panel.get(panel.root()).unwrap().subtree();
        elements.filter_map(|element| element.text()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(texts(), first);
    for (save, expected) in saves {
        wakes.try_iter().count();
        save();
        loop {
            wakes.recv_timeout(Duration::from_secs(60)).expect(expected);
            if texts() == *expected {
                break;
            }
        }
    }
}

#[test]
fn it_follows_the_data_and_what_a_step_appends_and_keeps_the_last_good_ones() {
    let folder = tempfile::tempdir().unwrap();
    let [main, part, data] = ["main.uxml", "part.uxml", "data.json"].map(|name| folder.path().join(name));
    let save_data = |text: &str| write_atomically(&data, text.as_bytes()).unwrap();
    save_document(&main, &format!("{BOUND}<Box name='a'/>"));
    save_document(&part, "<Label text='one'/>");
    save_data(r#"{"name": "Ada"}"#);
    preview(
        &[main.to_str().unwrap(), "--data", data.to_str().unwrap(), "--do", "append #a part.uxml"],
        "Ada one",
        &[
            (&|| save_data(r#"{"name": "Bo"}"#), "Bo one"),
            (&|| save_document(&part, "<Label text='two'/>"), "Bo two"),
            (&|| save_data("{"), "Bo two"),
            (&|| save_document(&part, "<Label"), "Bo two"),
            (&|| save_document(&main, &format!("<Box name='a'/>{BOUND}")), "two Bo"),
            (&|| save_document(&part, "<Label text='three'/>"), "three Bo"),
        ],
    );
}

#[test]
fn it_follows_a_bundle() {
    let folder = tempfile::tempdir().unwrap();
    let [main, bundle] = ["main.uxml", "ui.uitk"].map(|name| folder.path().join(name));
    let ship = |text: &str| {
        save_document(&main, &format!("<Label text='{text}'/>"));
        let import = Importer::new([&main], Options::default()).run();
        write_atomically(&bundle, &import.bundle.to_bytes()).unwrap();
    };
    ship("one");
    let spoil = || write_atomically(&bundle, b"UITK").unwrap();
    preview(&[bundle.to_str().unwrap()], "one", &[(&spoil, "one"), (&|| ship("two"), "two")]);
}
