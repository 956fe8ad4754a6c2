//! The command under the system's caps on memory, time, stack and file size.

use std::process::{Command, Output};

use crate::Project;

/// Runs the words of `line` after the shell's `caps`.
fn run_capped(project: &Project, caps: &str, line: &str) -> Output {
    let script = format!("{caps} && exec \"$0\" {line}");
    let arguments = ["-c", &script, env!("CARGO_BIN_EXE_uitk")];
    Command::new("sh").args(arguments).current_dir(project.path("")).output().unwrap()
}

/// Documents of which each holds `copies` instances of the next, and the last holds `leaf`.
fn templates(levels: usize, copies: usize, leaf: &str) -> Vec<(String, String)> {
    let link =
        |next| format!("<Template name='T' src='{next}.uxml'/>{}", "<Instance template='T'/>".repeat(copies));
    let body = |level| if level < levels { link(level + 1) } else { leaf.into() };
    (0..=levels).map(|level| (format!("{level}.uxml"), format!("<UXML>{}</UXML>", body(level)))).collect()
}

/// A drawing that repeats a path ten times on each of `levels`.
fn drawing(levels: usize, segments: usize) -> Vec<(String, String)> {
    let group = |level| format!("<g id='{}'>{}</g>", level + 1, format!("<use href='#{level}'/>").repeat(10));
    let (path, groups) = ("l1 1 1-1".repeat(segments), (0..levels).map(group).collect::<String>());
    let text = format!("<svg xmlns='http://www.w3.org/2000/svg'><path id='0' d='M0 0{path}'/>{groups}</svg>");
    [templates(0, 0, "<Image source='a.svg'/>"), vec![("a.svg".into(), text)]].concat()
}

#[test]
fn input_past_a_limit_is_refused_within_caps_on_memory_time_and_stack() {
    let numbered = |item: &str| (0..50_000).map(|n| item.replace('#', &n.to_string())).collect::<String>();
    for (what, files) in [
        ("elements", templates(9, 100, "")),
        ("depth", templates(0, 0, &"<Box>".repeat(200_000))),
        ("brackets", templates(0, 0, &format!("<Box style='top: {}'/>", "calc(".repeat(50_000)))),
        ("text", templates(2, 100, &format!("<Label text='{}'/>", "a ".repeat(50_000)))),
        ("choices", templates(1, 1000, &format!("<RadioButtonGroup choices='{}'/>", "a,".repeat(2000)))),
        ("attributes", templates(0, 0, &format!("<Box {}/>", numbered("a#='' ")))),
        ("classes", templates(0, 0, &format!("<Box class='{}'/>", numbered("a# ")))),
        ("copies of shapes", drawing(9, 1)),
        ("copies of a long path", drawing(4, 20_000)),
    ] {
        let project = Project::new();
        files.iter().for_each(|(name, text)| project.write(&format!("ui/{name}"), text));
        let caps = "ulimit -d 500000 && ulimit -t 10 && ulimit -s 1024";
        let output = run_capped(&project, caps, "check ui/0.uxml --deny-warnings");
        let is_named = String::from_utf8_lossy(&output.stderr).contains("[limit-exceeded]");
        assert_eq!((output.status.code(), is_named), (Some(1), true), "{what}");
    }
}

#[test]
fn a_killed_import_or_a_full_disk_leaves_the_old_bundle_whole() {
    let project = Project::new();
    project.run("import ui -o out/ui.uitk").expect(0, "");
    let old = project.read("out/ui.uitk");
    project.write("ui/long.uxml", format!("<UXML><Label text='{}'/></UXML>", "a".repeat(9000)));

    // Writing past the cap fails if the signal is ignored, and otherwise kills the process.
    let full = run_capped(&project, "trap '' XFSZ && ulimit -f 4", "import ui -o out/ui.uitk");
    assert!(full.status.code() == Some(1) && String::from_utf8_lossy(&full.stderr).contains("ui.uitk"));
    assert_eq!(project.path("out").read_dir().unwrap().count(), 1);
    let killed = run_capped(&project, "ulimit -c 0 && ulimit -f 4", "import ui -o out/ui.uitk");
    assert_eq!((killed.status.code(), project.read("out/ui.uitk")), (None, old));
}
