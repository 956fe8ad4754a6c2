//! `import` and `check`.

use serde_json::json;

use crate::Project;

#[test]
fn a_bundle_is_the_same_each_time_and_needs_no_sources() {
    let project = Project::new();
    project.run("import ui -o a.uitk").expect(0, "1 document, 1 sheet");
    project.run("import ui -o b.uitk").expect(0, "");
    assert_eq!(project.read("a.uitk"), project.read("b.uitk"));
    std::fs::remove_dir_all(project.path("ui")).unwrap();
    project.run("render a.uitk -o a.png --size 200x100 --backend cpu").expect(0, "");
    assert_eq!(project.picture("a.png").get_pixel(10, 10).0, [255, 0, 0, 255]);
    project.run("render a.uitk -o a.png --document other.uxml").expect(1, "it has menu.uxml");
}

#[test]
fn an_error_leaves_the_old_bundle_unless_told_to_keep_going() {
    let project = Project::new();
    project.run("import ui -o ui.uitk").expect(0, "");
    let good = project.read("ui.uitk");
    project.write("ui/broken.uxml", "<UXML><Label></UXML>");
    project.run("import ui -o ui.uitk").expect(1, "ui.uitk was not written");
    project.run("import absent -o ui.uitk --keep-going").expect(1, "ui.uitk was not written");
    assert_eq!(project.read("ui.uitk"), good);
    project.run("import ui -o ui.uitk --keep-going").expect(1, "2 documents");
    project.run("inspect ui.uitk").expect(2, "--document: broken.uxml, menu.uxml");
}

#[test]
fn a_source_file_is_never_taken_for_the_output() {
    let project = Project::new();
    project.run("import ui -o ui/menu.uss").expect(2, "is not a bundle");
    project.run("render ui/menu.uxml -o ui/menu.uss").expect(2, ".png");
    assert_eq!(project.read("ui/menu.uss"), crate::SHEET.as_bytes());
}

#[test]
fn a_damaged_bundle_is_named_as_one() {
    let project = Project::new();
    project.run("import ui -o ui.uitk").expect(0, "");
    project.write("ui.uitk", &project.read("ui.uitk")[..40]);
    project.run("inspect ui.uitk").expect(1, "damaged");
}

#[test]
fn check_shows_the_place_and_the_line_of_every_mistake() {
    let project = Project::new();
    project.run("check ui --deny-warnings").expect(0, "0 errors, 0 warnings");
    project.write("ui/menu.uss", "a {\n  colr: red;\n  widht: 1px;\n}");
    project.run("check ui").expect(0, "menu.uss:2:3").expect(0, "  widht: 1px;");
    let found = &project.run("check ui --deny-warnings --format json").expect(1, "").json()["diagnostics"];
    let fields = ["file", "line", "column", "severity", "code"].map(|field| &found[1][field]);
    assert_eq!(json!(fields), json!(["ui/menu.uss", 3, 3, "warning", "unknown-property"]));
}

#[test]
fn a_reader_of_the_messages_that_has_gone_is_no_error() {
    let project = Project::new();
    for line in ["check ui", "import ui -o ui.uitk"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert!(project.command(line).stderr(writer).status().unwrap().success(), "{line}");
    }
}
