//! What Cargo is told. The pipeline's tests compile and run the code.

use std::path::{Path, PathBuf};

use super::run;

struct Game(tempfile::TempDir);

impl Game {
    fn with(files: &[(&str, &str)]) -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        for (name, text) in files.iter().chain(&[(".git/HEAD", ""), ("target/out/file", "")]) {
            crate::write_atomically(game.path(name), text.as_bytes()).unwrap();
        }
        game
    }

    fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(name)
    }

    fn build(&self, folder: &str) -> Result<Vec<String>, String> {
        run(self.path(folder).to_str().unwrap(), &self.path("target/out"))
    }
}

fn values<'a>(instructions: &'a [String], key: &str) -> Vec<&'a str> {
    instructions.iter().filter_map(|line| line.strip_prefix(key)?.strip_prefix('=')).collect()
}

#[test]
fn cargo_watches_the_sources_and_where_a_missing_file_would_be_and_nothing_else() {
    let game = Game::with(&[
        ("uitk.toml", ""),
        ("src/main.rs", ""),
        ("art/other.txt", ""),
        ("ui/deep/a.uss", ".a { background-image: url(/art/icons/late.png) }"),
    ]);
    let instructions = game.build("ui").unwrap();
    let triggers: Vec<_> = values(&instructions, "rerun-if-changed").into_iter().map(Path::new).collect();
    assert_eq!(triggers, ["art", "ui", "uitk.toml"].map(|name| game.path(name)));
    assert!(matches!(values(&instructions, "warning")[..], [only] if only.contains("a.uss:1:")));
}

#[test]
fn an_error_fails_the_build_with_its_source_line() {
    let game = Game::with(&[("ui/a.uxml", "<UXML><Label name='unclosed'></UXML>")]);
    let reason = game.build("ui").unwrap_err();
    assert!(reason.contains("xml-syntax") && reason.contains("name='unclosed'"), "{reason}");
    assert!(game.build("").unwrap_err().contains("its own folder"));
    assert!(game.build("absent").unwrap_err().contains("absent"));
}

#[test]
#[cfg(unix)]
fn a_file_name_stays_text_for_cargo_and_the_compiler() {
    let name = "ui/a\"\ncargo::rustc-cfg=oops\n```\u{202e}.uxml";
    let game = Game::with(&[(name, "<UXML><Label txet='misspelt' /></UXML>")]);
    let instructions = game.build("ui").unwrap();
    assert!(!values(&instructions, "warning").is_empty());
    assert!(instructions.iter().all(|line| !line.contains('\n')));

    let file = values(&instructions, "rustc-env")[0].split_once('=').unwrap().1;
    let code = std::fs::read_to_string(file).unwrap();
    assert!(code.contains(r#"= "a\"\ncargo::rustc-cfg=oops\n```\u{202e}.uxml";"#), "{code}");
    assert_eq!(code.matches("```").count(), 1);
}
