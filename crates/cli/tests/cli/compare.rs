//! `render --compare`, `render` on a folder, and `completions`.

use crate::{MENU, Project};

/// A box of 10 by 10 pixels, in a picture of 100 by 100: one per cent of it.
fn square(color: &str) -> String {
    format!(
        r#"<UXML xmlns="UnityEngine.UIElements"><VisualElement style="width: 10px; height: 10px; background-color: {color}"/></UXML>"#
    )
}

#[test]
fn the_cpu_draws_the_same_bytes_on_every_run() {
    let project = Project::new();
    let gallery = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/gallery/gallery.uxml");
    for output in ["1.png", "2.png"] {
        let mut command =
            project.command("render --size 640x360 --scale 0.5 --backend cpu --no-system-fonts -o");
        assert!(command.args([output, gallery]).status().unwrap().success());
    }
    assert!(project.read("1.png") == project.read("2.png"));
    let colors: std::collections::HashSet<_> = project.picture("1.png").pixels().copied().collect();
    assert!(colors.len() > 1000);
}

#[test]
fn compare_fails_above_the_tolerance_and_marks_what_differs() {
    let project = Project::new();
    let render = |options: &str| project.run(&format!("render a.uxml --size 100x100 {options}"));
    project.write("a.uxml", square("red"));
    render("-o out.png --compare good.png").expect(1, "cannot read the reference good.png");
    project.write("good.png", project.read("out.png"));
    assert_eq!(
        render("-o out.png --compare good.png --stats").expect(0, "the same").json()["backend"],
        "cpu"
    );

    project.write("a.uxml", square("rgb(254, 0, 0)"));
    render("-o out.png --compare good.png").expect(1, "100 of 10000 pixels");
    let difference = project.picture("out.diff.png");
    assert!(difference.enumerate_pixels().all(|(x, y, pixel)| (pixel[1] == 0) == (x < 10 && y < 10)));
    render("-o out.png --compare good.png --tolerance 0.99").expect(1, "out.diff.png");
    render("-o out.png --compare good.png --tolerance 1%").expect(0, "differ");
    project
        .run("render a.uxml --size 50x50 -o out.png --compare good.png --tolerance 100")
        .expect(1, "is 100x100");

    let reference = project.read("good.png");
    render("-o ui/../good.png --compare good.png").expect(2, "overwrite");
    render("-o new.png --compare ./new.png").expect(2, "overwrite");
    render("-o out.png --compare good.png --backend gpu").expect(2, "CPU");
    render("-o out.png --compare good.png --tolerance NaN").expect(2, "percentage");
    render("-o out.png --tolerance 1").expect(2, "--compare");
    project.write("a.uxml", square("red; background-image: url(good.png)"));
    render("-o good.png").expect(2, "uses good.png");
    assert!(project.read("good.png") == reference);
}

#[test]
fn a_folder_gives_a_picture_of_each_document_and_a_contact_sheet() {
    let project = Project::new();
    let render = |options: &str| project.run(&format!("render ui --size 100x100 --backend cpu {options}"));
    project.write("ui/deep/menu.uxml", square("blue"));
    render("-o good").expect(0, "2 documents, 0 with errors");
    assert_eq!(project.picture("good/deep/menu.uxml.png")[(5, 5)].0, [0, 0, 255, 255]);
    render("-o out --compare good").expect(0, "0 with errors");

    project.write("ui/deep/menu.uxml", square("red"));
    project.write("ui/new.uxml", MENU);
    project.write("ui/broken.uxml", "<UXML><b>");
    render("-o out --compare good").expect(1, "4 documents, 3 with errors");
    let page = String::from_utf8(project.read("out/index.html")).unwrap();
    for file in ["menu.uxml.png", "new.uxml.png", "deep/menu.uxml.diff.png", "deep/menu.uxml.reference.png"] {
        assert!(
            page.contains(&format!("src=\"./{file}\"")) && project.path("out").join(file).is_file(),
            "{file}"
        );
    }
    assert!(page.contains("xml-syntax") && !page.contains("<b>"));
    project.write("ui/deep/menu.uxml", square("blue"));
    render("-o out --compare good").expect(1, "4 documents, 2 with errors");
    assert_eq!(std::fs::read_dir(project.path("out/deep")).unwrap().count(), 1);

    render("-o good --compare good/").expect(2, "overwrite");
    render("-o out.png").expect(2, "folders");
    project.write("site/index.html", "mine");
    render("-o site").expect(2, "left alone");
}

#[test]
fn a_reference_whose_document_is_gone_fails_the_comparison_of_its_folder() {
    let project = Project::new();
    let render = |options: &str| {
        project.run(&format!("render --size 20x20 --backend cpu --no-system-fonts {options}"))
    };
    project.write("uitk.toml", "");
    project.write("ui/shop/cart.uxml", square("red"));
    project.write("ui/map/map.uxml", square("red"));
    render("ui -o good").expect(0, "3 documents");
    std::fs::remove_file(project.path("ui/shop/cart.uxml")).unwrap();
    render("ui/map -o good/out --compare good").expect(0, "0 with errors");
    render("ui -o out --compare good").expect(1, "1 reference with no document").expect(1, "cart.uxml.png");
    assert!(String::from_utf8(project.read("out/index.html")).unwrap().contains("no such document"));
}

#[test]
#[cfg(unix)]
fn names_stay_text_in_the_contact_sheet() {
    let project = Project::new();
    project.write("ui/a:\"><i>&#?% é.uxml", square("red"));
    project.run("render ui --size 20x20 --backend cpu -o out").expect(0, "2 documents");
    let page = String::from_utf8(project.read("out/index.html")).unwrap();
    assert!(page.contains("<h2>a:&quot;&gt;&lt;i&gt;&amp;#?% é.uxml</h2>") && !page.contains("<i>"));
    assert!(page.contains("href=\"./a%3A%22%3E%3Ci%3E%26%23%3F%25%20%C3%A9.uxml.png\""));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Project::new().run(&format!("completions {shell}")).expect(0, "").output.contains("tolerance")
        );
    }
}
