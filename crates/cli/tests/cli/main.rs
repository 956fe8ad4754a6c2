//! The command, run as users run it.

mod compare;
mod import;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod show;
mod watch;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const MENU: &str =
    r#"<UXML xmlns="UnityEngine.UIElements"><Style src="menu.uss"/><Button name="play" text="Play"/></UXML>"#;
const SHEET: &str =
    "#play { width: 120px; background-color: red; transition: width 1s linear } #play:hover { width: 220px }";

/// A scratch folder with `ui/menu.uxml` and its sheet, which is the command's working directory.
struct Project(tempfile::TempDir);

struct Run {
    status: i32,
    output: String,
    messages: String,
}

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("ui/menu.uxml", MENU);
        project.write("ui/menu.uss", SHEET);
        project
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        uitk_importer::write_atomically(self.path(name), contents.as_ref()).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn picture(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_uitk"));
        command
            .current_dir(self.0.path())
            .args(line.split(' '))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs the words of `line`, then each of `steps` behind `--do`.
    fn run_with_steps(&self, line: &str, steps: &[&str]) -> Run {
        let output = self.command(line).args(steps.iter().flat_map(|step| ["--do", step])).output().unwrap();
        let [text, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), output: text, messages }
    }

    fn run(&self, line: &str) -> Run {
        self.run_with_steps(line, &[])
    }
}

impl Run {
    #[track_caller]
    fn expect(self, status: i32, message: &str) -> Self {
        assert!(
            self.status == status && self.messages.contains(message),
            "status {}: {}",
            self.status,
            self.messages
        );
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.output).unwrap()
    }
}
