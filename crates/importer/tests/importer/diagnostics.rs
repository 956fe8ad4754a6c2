use uitk_asset::Dialect::{Extended, Unity};
use uitk_importer::{Code, import_sources, render_diagnostics, write_atomically};

use crate::support::*;

#[test]
fn a_diagnostic_shows_its_line() {
    let import = sheet("/* é */\r\n.é { colr: red }", Unity);
    let expected = "\
warning[unknown-property]: USS has no property `colr`; Unity ignores it
 --> a.uss:2:6
  |
2 | .é { colr: red }
  |      ^^^^
  |
  = help: did you mean `color`?

";
    assert_eq!(render_diagnostics(&import.diagnostics, false), expected);
    assert!(render_diagnostics(&import.diagnostics, true).contains('\x1b'));
    let json = serde_json::to_value(&import.diagnostics[0]).unwrap();
    assert_eq!(
        json.to_string().split(",\"message\"").next().unwrap(),
        r#"{"file":"a.uss","line":2,"column":6,"severity":"warning","code":"unknown-property""#
    );
}

#[test]
fn positions_in_a_style_attribute_count_entities_as_written() {
    let line = "  --a: &quot;&#233;&quot;; colr: red\" />";
    let import = documents(&[("a.uxml", &format!("<Box style=\"top: 0;\r\n{line}"))]);
    assert_eq!(
        (import.diagnostics[0].line, import.diagnostics[0].column as usize),
        (2, line.find("colr").unwrap() + 1)
    );
}

#[test]
fn a_misspelt_name_in_a_style_attribute_is_marked_where_it_is() {
    let document = uxml("<Box\nstyle='animation: fdae 1s' />");
    let import =
        import_sources([("a.uxml", &*document), ("a.uss", "@keyframes fade { to { top: 0 } }")], Extended);
    assert_eq!(
        (import.diagnostics[0].line, import.diagnostics[0].column as usize),
        (2, "style='animation: f".len())
    );
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let import = import_sources([("\x1b[2J.uss", "}"), ("\x1b[2J.png", "")], Unity);
    assert!(
        import.diagnostics.len() == 2 && !render_diagnostics(&import.diagnostics, false).contains('\x1b')
    );
}

#[test]
fn all_mistakes_come_in_one_run_and_a_template_reports_once() {
    let import = documents(&[
        ("t.uxml", "<Lable /><Lable /><Style src='a.uss' />"),
        (
            "u.uxml",
            "<Template name='T' src='t.uxml' /><Instance template='T' /><Instance template='T' /><Style src='a.uss' />",
        ),
        ("a.uss", ".a { top: 1em; left 0 } .b + .c { color: #1 }"),
    ]);
    let expected = [
        "error unsupported-unit",
        "error uss-syntax",
        "error unsupported-selector",
        "error malformed-value",
        "warning unknown-element",
    ];
    assert_eq!(codes(&import), expected);
}

#[test]
fn slips_and_web_habits_come_with_their_fix() {
    for (written, fix) in [
        ("font-weight: 700", "`-unity-font-style: bold`"),
        ("text-align: center", "`-unity-text-align: middle-center`"),
        ("unity-text-align: middle-left", "`-unity-text-align`"),
        ("border: 1px solid red", "`border-width` and `border-color`"),
        ("alin-self: center", "`align-self`"),
        ("width: 2em", "`28px`"),
        ("margin: 1 2", "`margin: 1px 2px`"),
        ("rotate: 45", "`rotate: 45deg`"),
        ("opacity: 50%", "`opacity: 0.5`"),
        ("cursor: pointer", "`cursor: link`"),
        ("align-items: start", "`align-items: flex-start`"),
        ("flex-direction: colum", "`flex-direction: column`"),
        ("color: yelow", "`color: yellow`"),
        ("color: hsl(120, 100%, 50%)", "`#00ff00ff`"),
        ("color: rgb(0, 0, 255, 0.2)", "`#0000ff33`"),
    ] {
        let import = sheet(&format!(".a {{ {written} }}"), Unity);
        assert!(
            import.diagnostics.len() == 1 && help(&import).contains(fix),
            "{written}: {:?}",
            import.diagnostics
        );
    }
    for (written, code, fix) in [
        ("<Buton />", "unknown-element", "`Button`"),
        ("<Label txet='a' />", "unknown-attribute", "`text`"),
        ("<Label id='a' />", "unknown-attribute", "`name`"),
        ("<Image scale-mode='scale-to-fit' />", "invalid-attribute", "`ScaleToFit`"),
        ("<Slider value='0,5' />", "invalid-attribute", "a point"),
        ("<Box style='-unity-font: url(f%20SDF.asset)' />", "missing-asset", "`/f.ttf`"),
        ("<Style src='mian.uss' />", "missing-sheet", "`main.uss`"),
    ] {
        let import = documents(&[("a.uxml", written), ("main.uss", ""), ("f.ttf", "true")]);
        assert!(
            import.diagnostics[0].code.name() == code && help(&import).contains(fix),
            "{written}: {:?}",
            import.diagnostics
        );
    }
    assert_clean(&documents(&[(
        "a.uxml",
        "<Toggle value='True' picking-mode='ignore' from-a-later-unity='1' /><ListViewH xmlns='' txet='a' />",
    )]));
}

#[test]
fn the_reference_page_lists_every_code_with_its_severity() {
    let page = std::fs::read_to_string(repository_file("docs/diagnostics.md")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` | "));
    let listed: Vec<_> =
        rows.map(|(code, rest)| (code, rest.split(' ').next().unwrap().to_owned())).collect();
    assert_eq!(
        listed,
        Code::ALL.iter().map(|code| (code.name(), code.usual_severity().to_string())).collect::<Vec<_>>()
    );
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = Folder::new();
    let path = folder.path("new/ui.uitk");
    write_atomically(&path, b"first").unwrap();
    let permissions = |name| folder.path(name).metadata().unwrap().permissions();
    folder.write("ordinary", "");
    assert_eq!(permissions("new/ui.uitk"), permissions("ordinary"));

    // A second name for the old file shows that it was replaced, never written into.
    std::fs::hard_link(&path, folder.path("old")).unwrap();
    write_atomically(&path, b"second").unwrap();
    assert!(
        write_atomically(path.join("inside"), b"third").is_err()
            && write_atomically(folder.path("new"), b"third").is_err()
    );
    assert_eq!(
        [&path, &folder.path("old")].map(|path| std::fs::read_to_string(path).unwrap()),
        ["second", "first"]
    );
    assert_eq!(std::fs::read_dir(folder.path("new")).unwrap().count(), 1);
}
