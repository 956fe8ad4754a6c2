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

/// A document that shows an SVG with this inside.
fn drawing(body: &str) -> Vec<(String, String)> {
    let text = format!("<svg xmlns='http://www.w3.org/2000/svg'>{body}</svg>");
    [templates(0, 0, "<Image source='a.svg'/>"), vec![("a.svg".into(), text)]].concat()
}

/// A drawing that repeats a path ten times on each of `levels`.
fn copies(levels: usize, segments: usize) -> Vec<(String, String)> {
    let group = |level| format!("<g id='{}'>{}</g>", level + 1, format!("<use href='#{level}'/>").repeat(10));
    let (path, groups) = ("l1 1 1-1".repeat(segments), (0..levels).map(group).collect::<String>());
    drawing(&format!("<path id='0' d='M0 0{path}'/>{groups}"))
}

/// A document with this sheet.
fn sheet(text: String) -> Vec<(String, String)> {
    [templates(0, 0, "<Style src='a.uss'/>"), vec![("a.uss".into(), text)]].concat()
}

#[track_caller]
fn assert_refused(project: &Project, what: &str) {
    let caps = "ulimit -d 500000 && ulimit -t 10 && ulimit -s 1024";
    let output = run_capped(project, caps, "check ui/0.uxml --deny-warnings");
    let is_named = String::from_utf8_lossy(&output.stderr).contains("[limit-exceeded]");
    assert_eq!((output.status.code(), is_named), (Some(1), true), "{what}");
}

#[test]
fn a_huge_file_or_picture_is_refused_within_caps() {
    let project = Project::new();
    project.write("ui/0.uxml", "<UXML><Style src='a.uss'/></UXML>");
    for (name, length) in
        [("a.ttf", 4 << 30), ("a.svg", 1 << 30), ("a.uss.meta", 1 << 30), ("b.uss", 1 << 30)]
    {
        let path = project.path("ui").join(name);
        project.write("ui/a.uss", format!(".a {{ --a: url({name}) }}"));
        std::fs::File::create(&path).unwrap().set_len(length).unwrap();
        assert_refused(&project, name);
        std::fs::remove_file(path).unwrap();
    }
    // The header of a picture with 65,536 pixels on each side.
    project.write("ui/a.psd", b"8BPS\0\x01\0\0\0\0\0\0\0\x03\0\x01\0\0\0\x01\0\0\0\x08\0\x03");
    project.write("ui/a.uss", ".a { --a: url(a.psd) }");
    assert_refused(&project, "pixels");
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
        ("namespaces", templates(0, 0, &format!("<Box {}/>", numbered("xmlns:a#='a' ")))),
        (
            "a long namespace",
            templates(0, 0, &format!("<a xmlns='{}'>{}</a>", numbered("#"), numbered("<a/>"))),
        ),
        ("a long name", templates(2, 600, &format!("<Box name='{}'/>", numbered("a#")))),
        ("selector parts", sheet(numbered(".a# ") + "{}")),
        ("selector depth", sheet(numbered("a:is(") + &numbered(")") + "{}")),
        ("outer selectors", sheet(format!(".{} {{ {} }}", numbered("a#"), "b {}".repeat(5000)))),
        ("offsets", sheet(format!("@keyframes a {{ {} to {{ top: 0 }} }}", numbered("0.#%, ")))),
        ("copies of shapes", copies(9, 1)),
        ("copies of a long path", copies(4, 20_000)),
        ("SVG depth", drawing(&numbered("<g>"))),
        ("SVG attributes", drawing(&format!("<g {}/>", numbered("a#='' ")))),
        ("dashes", drawing("<path d='M0 0H250000' stroke='red' stroke-dasharray='0.5'/>")),
        ("a huge arc", drawing("<path d='M0 0A1e60 1e60 0 1 1 1e59 1'/>")),
        ("an arc that is scaled up", drawing("<path d='M1e60 0A1 1 0 1 1 0 0'/>")),
        ("one arc of many segments", drawing("<path d='M0 0a2 1e25 2 1 0 1e9 5'/>")),
        ("huge circles", drawing(&"<circle r='1e37'/>".repeat(100))),
        (
            "backtracking",
            drawing(&format!(
                "<style>a {}{{ fill: red }}</style>{}{}",
                "g ".repeat(20),
                "<g>".repeat(50),
                "</g>".repeat(50)
            )),
        ),
        (
            "a chain of siblings",
            drawing(&format!("<style>g{} {{ fill: red }}</style>{}", "+g".repeat(9000), "<g/>".repeat(9001))),
        ),
        (
            "shared declarations",
            drawing(&format!("<style>{}g {{ {} }}</style>", numbered("a#,"), numbered("fill:a#;"))),
        ),
        (
            "stops",
            drawing(&format!(
                "<linearGradient id='a'>{}</linearGradient>{}",
                numbered("<stop offset='.#'/>"),
                "<circle r='1' fill='url(#a)'/>".repeat(9000)
            )),
        ),
    ] {
        let project = Project::new();
        files.iter().for_each(|(name, text)| project.write(&format!("ui/{name}"), text));
        assert_refused(&project, what);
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
