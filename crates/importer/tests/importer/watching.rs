//! Real files, saved in each way that editors save them.
//!
//! A test waits for the result that it expects. That nothing came of a change is shown by making another one
//! after it, whose result has to be the next.

use std::fs;
use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use uitk_importer::{Import, Importer, Options, Watcher, WatcherThread};

use crate::support::*;

struct Session {
    folder: Folder,
    first: Import,
    imports: Receiver<Import>,
    _thread: WatcherThread,
}

fn rules(count: usize) -> String {
    ".a { top: 0 }\n".repeat(count)
}

fn rules_of(import: &Import, sheet: &str) -> Option<usize> {
    Some(import.bundle.sheets.get(sheet)?.rules.len())
}

/// The pause of a slow editor: much longer than the wait for quiet.
fn dawdle() {
    std::thread::sleep(Duration::from_millis(40));
}

impl Session {
    /// Watches `ui`, in which `a.uxml` loads `styles/a.uss`, which has one rule.
    fn new(prepare: impl FnOnce(&Folder)) -> Self {
        let folder = Folder::new();
        folder
            .write("ui/a.uxml", uxml("<Style src='styles/a.uss' /><Box />"))
            .write("ui/styles/a.uss", rules(1));
        prepare(&folder);
        let mut watcher = Watcher::new(Importer::new([folder.path("ui")], Options::default()));
        let (first, (sender, imports)) = (watcher.import(|_| {}), channel());
        let thread = watcher.spawn(move |import| _ = sender.send(import)).unwrap();
        Self { folder, first, imports, _thread: thread }
    }

    #[track_caller]
    fn next(&self) -> Import {
        self.imports.recv_timeout(Duration::from_secs(60)).expect("an import")
    }

    #[track_caller]
    fn until(&self, is_reached: impl Fn(&Import) -> bool) -> Import {
        loop {
            let import = self.next();
            if is_reached(&import) {
                return import;
            }
        }
    }

    #[track_caller]
    fn expect_next(&self, count: usize) -> Import {
        let import = self.next();
        assert_clean(&import);
        assert_eq!(rules_of(&import, "styles/a.uss"), Some(count));
        import
    }
}

#[test]
fn each_way_of_saving_gives_one_import_of_the_whole_file() {
    let session = Session::new(|_| {});
    let [sheet, beside] = ["a.uss", "a.uss.tmp"].map(|name| session.folder.path("ui/styles").join(name));
    let ways: [&dyn Fn(&str); 6] = [
        &|text| fs::write(&sheet, text).unwrap(),
        &|text| {
            fs::write(&sheet, "").unwrap();
            dawdle();
            fs::write(&sheet, text).unwrap();
        },
        &|text| {
            let (mut file, (head, tail)) = (fs::File::create(&sheet).unwrap(), text.split_at(rules(1).len()));
            file.write_all(head.as_bytes()).unwrap();
            if cfg!(target_os = "linux") {
                dawdle();
            }
            file.write_all(tail.as_bytes()).unwrap();
        },
        &|text| {
            fs::write(&beside, text).unwrap();
            fs::rename(&beside, &sheet).unwrap();
        },
        &|text| {
            fs::remove_file(&sheet).unwrap();
            dawdle();
            fs::write(&sheet, text).unwrap();
        },
        &|text| {
            fs::rename(&sheet, &beside).unwrap();
            fs::write(&sheet, text).unwrap();
            fs::remove_file(&beside).unwrap();
        },
    ];
    for (count, save) in (2..).zip(ways.iter().chain(&ways)) {
        save(&rules(count));
        let import = session.expect_next(count);
        assert!(Arc::ptr_eq(&import.bundle.documents["a.uxml"], &session.first.bundle.documents["a.uxml"]));
    }
}

#[test]
fn a_file_that_stays_empty_or_missing_is_taken_so_and_recovers() {
    let session = Session::new(|_| {});
    session.folder.write("ui/styles/a.uss", "");
    session.expect_next(0);
    fs::remove_dir_all(session.folder.path("ui/styles")).unwrap();
    assert_eq!(codes(&session.next()), ["error missing-sheet"]);
    session.folder.write("ui/styles/a.uss", rules(2));
    session.expect_next(2);
}

#[test]
fn a_replaced_folder_is_followed() {
    let session = Session::new(|_| {});
    let folder = &session.folder;
    for (count, moves_away) in [(2, true), (4, false), (6, true)] {
        folder.write("new/a.uxml", uxml("")).write("new/styles/a.uss", rules(count));
        match moves_away {
            true => fs::rename(folder.path("ui"), folder.path(&format!("old{count}"))).unwrap(),
            false => fs::remove_dir_all(folder.path("ui")).unwrap(),
        }
        fs::rename(folder.path("new"), folder.path("ui")).unwrap();
        session.expect_next(count);
        folder.write("ui/styles/a.uss", rules(count + 1));
        session.expect_next(count + 1);
    }
}

#[test]
fn files_that_appear_later_are_found_wherever_they_are() {
    let session = Session::new(|folder| {
        folder.write("uitk.toml", "").write("ui/b.uss", ".b { background-image: url(/art/icons/late.png) }");
    });
    assert_eq!(codes(&session.first), ["warning missing-asset"]);
    session.folder.write("art/icons/late.png", png(2, 2));
    assert_clean(&session.until(|import| import.bundle.images.contains_key("art/icons/late.png")));
    session.folder.write("ui/new/deep/c.uxml", uxml(""));
    session.until(|import| import.bundle.documents.contains_key("ui/new/deep/c.uxml"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_appears_during_an_import_counts_as_new() {
    let folder = Folder::new();
    folder.write("a.uxml", uxml("<Style src='a.uss' />"));
    let mut watcher = Watcher::new(Importer::new([&folder.root], Options::default()));
    // After the folder is listed, and before the reference is followed.
    assert_clean(
        &watcher.import(|progress| _ = (progress.done == 0).then(|| folder.write("a.uss", rules(1)))),
    );
    folder.write("a.uxml", uxml(""));
    assert_eq!(watcher.wait().bundle, folder.import("").bundle);
}

#[test]
fn every_kind_of_source_is_watched() {
    let session = Session::new(|folder| {
        let sheet =
            "@import '/Packages/kit/kit.tss'; .b { background-image: url(b.png); -unity-font: url(b.ttf) }";
        folder.write("ui/uitk.toml", "packages = ['../kit']").write("kit/kit.tss", rules(1));
        folder.write("ui/b.uss", sheet).write("ui/b.png", png(2, 2)).write("ui/b.ttf", FONT);
        folder.write("ui/b.uxml", uxml("<Template name='A' src='a.uxml' /><Instance template='A' />"));
    });
    let folder = &session.folder;
    assert_clean(&session.first);
    folder.write("kit/kit.tss", rules(2));
    session.until(|import| rules_of(import, "Packages/kit/kit.tss") == Some(2));
    folder.write("ui/a.uxml", uxml("<Label />"));
    session.until(|import| outline(import, "b.uxml") == "TemplateContainer(Label)");
    folder.write("ui/b.png", png(3, 3));
    session.until(|import| import.bundle.files["b.png"] == png(3, 3));
    folder.write("ui/b.ttf", [FONT, b"more"].concat());
    session.until(|import| import.bundle.files["b.ttf"].ends_with(b"more"));
    for (mode, filter) in [(0, uitk_asset::TextureFilter::Point), (1, uitk_asset::TextureFilter::Smooth)] {
        folder.write(
            "ui/b.png.meta",
            format!("guid: {}\nTextureImporter:\n  textureSettings:\n    filterMode: {mode}\n", guid(1)),
        );
        session.until(|import| texture(import, "b.png").filter == filter);
    }
    folder.write("ui/uitk.toml", "exclude = ['b.*']");
    session.until(|import| !import.bundle.documents.contains_key("b.uxml"));
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_to_its_target_and_when_it_is_changed() {
    use std::os::unix::fs::symlink;
    let session = Session::new(|folder| {
        fs::rename(folder.path("ui"), folder.path("real")).unwrap();
        folder.write("real/.one/b.uss", rules(1)).write("real/.two/b.uss", rules(5));
        folder.write("real/b.uxml", uxml("<Style src='skin/b.uss' />"));
        for (target, link) in [("real", "ui"), (".one", "real/skin"), ("circle", "real/circle")] {
            symlink(target, folder.path(link)).unwrap();
        }
    });
    let folder = &session.folder;
    folder.write("real/.one/b.uss", rules(2));
    session.until(|import| rules_of(import, ".one/b.uss") == Some(2));
    symlink(".two", folder.path("link")).unwrap();
    fs::rename(folder.path("link"), folder.path("real/skin")).unwrap();
    session.until(|import| rules_of(import, ".two/b.uss") == Some(5));
}

#[test]
fn a_reference_through_endless_folders_is_only_missing() {
    let session = Session::new(|_| {});
    session.folder.write("ui/styles/a.uss", format!("@import '{}a.uss';", "a/".repeat(50_000)));
    assert_eq!(codes(&session.next()), ["warning missing-sheet"]);
}

#[test]
fn what_changes_nothing_gives_no_import() {
    let session = Session::new(|folder| _ = folder.write("ui/target/CACHEDIR.TAG", ""));
    for noise in ["ui/target/x.uss", "ui/Library/x.uss", "ui/.git/x.uss", "ui/.a.uxml.swp", "ui/notes.txt"] {
        session.folder.write(noise, "broken {");
    }
    session.folder.write("ui/styles/a.uss", rules(1));
    dawdle();
    session.folder.write("ui/styles/a.uss", rules(2));
    session.expect_next(2);
}

/// Linux lists a process's watches, each with the inode of its folder.
#[test]
#[cfg(target_os = "linux")]
fn generated_folders_are_not_even_watched() {
    use std::os::unix::fs::MetadataExt;
    let generated = ["ui/target", "ui/Library", "ui/Library/PackageCache", "ui/.git", ".git"];
    let session = Session::new(|folder| {
        generated.iter().for_each(|name| _ = folder.write(&format!("{name}/file"), ""));
        folder.write("ui/target/CACHEDIR.TAG", "");
    });
    let files = fs::read_dir("/proc/self/fdinfo").unwrap().flatten();
    let watches: String = files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect();
    let is_watched =
        |name| watches.contains(&format!(" ino:{:x} ", session.folder.path(name).metadata().unwrap().ino()));
    assert!(is_watched("ui/styles"));
    assert_eq!(generated.map(is_watched), [false; 5]);
}
