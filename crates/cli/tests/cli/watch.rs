//! `import --watch` and `render --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use uitk::Bundle;

use crate::Project;

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(mut command: Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (messages, (sender, lines)) = (BufReader::new(child.stderr.take().unwrap()), channel());
        std::thread::spawn(move || messages.lines().try_for_each(|line| sender.send(line.ok()?).ok()));
        Self { child, lines }
    }

    /// Waits for the end of the next round, which must have said this.
    #[track_caller]
    fn round(&self, expected: &str) {
        let mut said = String::new();
        while !said.ends_with("waiting for changes") {
            said += &self.lines.recv_timeout(Duration::from_secs(60)).expect(&said);
        }
        assert!(said.contains(expected), "{said}");
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[test]
fn import_follows_saves_and_leaves_the_bundle_alone_while_there_are_errors() {
    let project = Project::new();
    let rules = || Bundle::load(project.path("ui/ui.uitk")).unwrap().sheets["menu.uss"].rules.len();
    let watching = Watching::start(project.command("import ui -o ui/ui.uitk --watch"));
    watching.round("wrote");
    project.write("ui/menu.uss", "#play { width: 1qx }}}");
    watching.round("was not written");
    assert_eq!(rules(), 2);
    project.write("ui/menu.uss", "#play { width: 1px }");
    watching.round("wrote");
    assert_eq!(rules(), 1);
}

#[test]
fn render_follows_all_that_it_reads_but_not_what_it_writes() {
    let project = Project::new();
    let label = |color| {
        format!(
            "<UXML xmlns='UnityEngine.UIElements'><Box style='height: 90px; background-color: {color}'/></UXML>"
        )
    };
    project.write("data.json", "{}");
    project.write("extra/part.uxml", label("blue"));
    project.write("ui/menu.uxml", "<UXML xmlns='UnityEngine.UIElements'><Box name='a'/></UXML>");
    let line = "render ui/menu.uxml -o ui/out.png --size 50x50 --backend cpu --no-system-fonts --data data.json --watch";
    let mut command = project.command(line);
    command.args(["--do", "append #a extra/part.uxml"]);
    let watching = Watching::start(command);
    let middle = || project.picture("ui/out.png")[(25, 25)].0;
    watching.round("wrote");
    assert_eq!(middle(), [0, 0, 255, 255]);

    project.write("extra/part.uxml", "<UXML");
    watching.round("was not written");
    assert_eq!(middle(), [0, 0, 255, 255]);
    project.write("extra/part.uxml", label("red"));
    watching.round("wrote");
    assert_eq!(middle(), [255, 0, 0, 255]);
    project.write("data.json", "{");
    watching.round("cannot read the data");
    project.write("ui/menu.uxml", "<UXML");
    watching.round("xml-syntax");
    assert_eq!(middle(), [255, 0, 0, 255]);
}

#[test]
fn only_a_call_that_is_wrong_from_the_start_ends_the_watch() {
    let project = Project::new();
    let line = "render ui/menu.uxml -o ui/out.png --size 50x50 --backend cpu --no-system-fonts --watch";
    let watching = Watching::start(project.command(line));
    watching.round("wrote");
    project.write("ui/menu.uss", "#play { background-image: url(out.png) }");
    watching.round("give -o another name");
    project.run(line).expect(2, "give -o another name");
    project.write("ui/menu.uss", "");
    watching.round("wrote");
}

#[test]
fn the_contact_sheet_stays_while_a_document_cannot_be_drawn() {
    let project = Project::new();
    project.write("data.json", "{}");
    let line = "render ui -o out --size 20x20 --backend cpu --no-system-fonts --data data.json --watch";
    let watching = Watching::start(project.command(line));
    watching.round("wrote");
    let page = project.read("out/index.html");
    project.write("data.json", "{");
    watching.round("index.html was not written");
    assert!(project.read("out/index.html") == page);
}
