//! `render`, `inspect` and `preview`.

use serde_json::{Value, json};

use crate::Project;

fn inspect(project: &Project, options: &str, steps: &[&str]) -> Value {
    let line = format!("inspect ui/menu.uxml --format json {options}");
    project.run_with_steps(line.trim(), steps).expect(0, "").json()["elements"].take()
}

#[test]
fn inspect_lists_rectangles_states_and_styles() {
    let button = &inspect(&Project::new(), "", &["hover #play", "wait 250"])[0];
    let fields = ["path", "type", "name", "rect", "text", "states"].map(|field| &button[field]);
    assert_eq!(json!(fields), json!(["0", "Button", "play", [4, 2, 145, 39], "Play", ["hover"]]));
    assert_eq!(json!([button["style"]["color"], button["style"]["opacity"]]), json!(["#1b1b1bff", "1"]));
}

#[test]
fn media_flags_are_set_from_the_command_line() {
    let project = Project::new();
    project.write("extra.uss", "@media (gamepad) and (--night) { Button:first-child { opacity: 0.5 } }");
    for (flags, opacity) in [("--media gamepad", "1"), ("--media --night --media gamepad", "0.5")] {
        let options = format!("--dialect extended --stylesheet extra.uss {flags}");
        assert_eq!(inspect(&project, &options, &[])[0]["style"]["opacity"], opacity);
    }
}

#[test]
fn the_safe_area_is_set_from_the_command_line_clockwise_from_the_top() {
    let (project, sides) = (Project::new(), ["top", "right", "bottom", "left"]);
    let insets = sides.map(|side| format!("env(safe-area-inset-{side})")).join(" ");
    project.write("extra.uss", format!("Button {{ inset: {insets} }}"));
    let options = "--dialect extended --stylesheet extra.uss --scale 2 --safe-area 2,4,6,8";
    let style = &inspect(&project, options, &[])[0]["style"];
    assert_eq!(sides.map(|side| &style[side]), ["1px", "2px", "3px", "4px"]);
}

#[test]
fn steps_do_what_a_script_would() {
    let project = Project::new();
    project.write("ui/row.uxml", r#"<UXML><Label text="Row"/></UXML>"#);
    let steps = [
        "add-class 10,10 big",
        "style Button left: 5px; --x: 2px; top: var(--x)",
        "text 'Button.big' Two words",
        "append :root ui/row.uxml",
        "hide TemplateContainer > Label",
    ];
    let elements = inspect(&project, "", &steps);
    assert_eq!(json!([elements[0]["layout"], elements[0]["text"]]), json!([[9, 4, 120, 39], "Two words"]));
    assert_eq!(json!([elements[2]["path"], elements[2]["style"]["display"]]), json!(["1/0", "none"]));
    project
        .run_with_steps("inspect ui/menu.uxml", &["click #absent"])
        .expect(1, "no element matches `#absent`");
    project.run_with_steps("inspect ui/menu.uxml", &["jump #play"]).expect(2, "no step `jump`");
}

#[test]
fn steps_work_the_keyboard_the_gamepad_and_the_wheel() {
    let project = Project::new();
    project.write(
        "ui/menu.uxml",
        r#"<UXML><TextField name="name"/><Toggle name="a"/><Toggle name="b"/>
           <ScrollView style="height: 50px"><Box name="long" style="height: 500px"/></ScrollView></UXML>"#,
    );
    let steps = [
        "focus #name",
        "type two  words!",
        "key Backspace",
        "key Tab",
        "key Space",
        "nav down",
        "nav submit",
    ];
    let named = |elements: &Value, name| {
        elements.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
    };
    let filled = inspect(&project, "", &steps);
    assert_eq!(
        json!(["name", "a", "b"].map(|name| named(&filled, name)["value"].take())),
        json!(["two  words", true, true])
    );

    let top = |elements: &Value| named(elements, "long")["rect"][1].as_f64().unwrap();
    // A notch is three lines of 36 pixels.
    assert_eq!(top(&filled) - top(&inspect(&project, "", &["scroll ScrollView 0 2"])), 216.0);
    for (step, message) in
        [("key Down", "no key `Down`"), ("nav north", "left, right"), ("scroll #a 1", "DX DY")]
    {
        project.run_with_steps("inspect ui/menu.uxml", &[step]).expect(2, message);
    }
    project.run_with_steps("inspect ui/menu.uxml", &["focus #long"]).expect(1, "cannot take focus");
}

#[test]
fn themes_and_sheets_apply_to_sources_and_bundles_alike() {
    let project = Project::new();
    project.run("import ui -o ui.uitk").expect(0, "");
    project.write("extra.uss", "Button { left: 50px }");
    for document in ["ui/menu.uxml", "ui.uitk"] {
        let run = project
            .run(&format!("inspect {document} --format json --theme none --stylesheet extra.uss --scale 2"));
        assert_eq!(run.expect(0, "").json()["elements"][0]["rect"], json!([50, 0, 120, 17]), "{document}");
    }
}

#[test]
fn render_draws_what_did_import_and_names_each_substitution() {
    let project = Project::new();
    project.write(
        "ui/menu.uxml",
        crate::MENU.replace(
            "</UXML>",
            r#"<Style src="absent.uss"/><Dial xmlns="Game"/><Label text="&#x10FFFD;"/></UXML>"#,
        ),
    );
    let run = project.run("render ui/menu.uxml -o out.png --size 200x100 --backend cpu --no-system-fonts --background blue --stats");
    let stats = run.expect(1, "absent.uss").json();
    let kinds: Vec<_> =
        stats["substitutions"].as_array().unwrap().iter().map(|entry| &entry["kind"]).collect();
    assert_eq!(json!(kinds), json!(["missing-sheet", "unknown-element", "missing-glyph"]));
    assert_eq!(json!([stats["backend"], stats["elements"], stats["dialect"]]), json!(["cpu", 3, "extended"]));
    let picture = project.picture("out.png");
    assert_eq!(
        [picture.get_pixel(10, 10).0, picture.get_pixel(190, 10).0],
        [[255, 0, 0, 255], [0, 0, 255, 255]]
    );
}

#[test]
#[cfg(not(feature = "yoga"))]
fn a_build_without_yoga_says_how_to_get_it() {
    Project::new().run("inspect ui/menu.uxml --layout yoga").expect(2, "--features yoga");
}

#[test]
fn inspect_lists_rules_when_asked() {
    let project = Project::new();
    assert_eq!(inspect(&project, "", &[])[0].get("rules"), None);
    let rules = &inspect(&project, "--rules", &["hover #play"])[0]["rules"];
    assert_eq!(
        [&rules[0]["selector"], &rules[0]["file"], &rules[0]["line"], &rules[1]["declarations"][0]["lost"]],
        [&json!("#play:hover"), &json!("ui/menu.uss"), &json!(1), &json!(true)]
    );
    let text = project.run_with_steps("inspect ui/menu.uxml --rules", &["hover #play"]).output;
    assert!(text.contains("  > #play  ui/menu.uss:1\n  >     width: 120px;  (lost)\n"), "{text}");
}

#[test]
#[cfg(target_os = "linux")]
fn preview_goes_on_to_the_display_unless_no_save_can_help() {
    let project = Project::new();
    project.run("preview ui/menu.uxml").expect(1, "cannot reach a display");
    project.run("preview ui/other.uxml").expect(1, "could not be imported");
    project.run_with_steps("preview ui/menu.uxml", &["click #absent"]).expect(1, "step 1 failed");
    project.write("ui/menu.uxml", "<UXML><Button");
    project.run_with_steps("preview ui/menu.uxml", &["click #play"]).expect(1, "cannot reach a display");
}

#[test]
fn the_royale_title_screen_is_drawn_alike_on_wgpu_and_the_cpu() {
    let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared");
    let data = std::env::var("UITK_TEST_DATA").unwrap_or_else(|_| beside.into());
    let source =
        std::path::Path::new(&data).join("corpus/Unity-Technologies+UIToolkitUnityRoyaleRuntimeDemo");
    for (is_there, requirement) in [
        (source.is_dir(), "UITK_REQUIRE_TEST_DATA"),
        (uitk::render::gpu::Offscreen::new().is_ok(), "UITK_REQUIRE_GPU"),
    ] {
        if !is_there {
            assert!(std::env::var_os(requirement).is_none(), "{requirement} is set, and not met");
            return eprintln!("skipped: it needs the test data and a graphics adapter");
        }
    }
    let project = Project::new();
    project.write("ui.uitk", uitk_importer::import([source], &Default::default()).bundle.to_bytes());
    let [on_cpu, on_gpu] = ["cpu", "gpu"].map(|backend| {
        let line = format!(
            "render ui.uitk --document Assets/UI/Uxml/TitleScreen.uxml -o out.png --backend {backend} --stats"
        );
        let stats = project.run(&line).expect(0, "").json();
        assert_eq!(
            json!([stats["substitutions"], stats["draw_calls"]]),
            json!([[], u8::from(backend == "gpu")])
        );
        project.picture("out.png")
    });
    assert!(on_cpu.pixels().all(|pixel| pixel.0[3] == 255), "the art covers the screen");
    let difference: usize = on_cpu.iter().zip(on_gpu.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(difference < on_cpu.len() * 255 / 100);
}

#[test]
fn data_fills_a_documents_bindings() {
    let project = Project::new();
    let label =
        r#"<Label><Bindings><DataBinding property="text" data-source-path="hero.name"/></Bindings></Label>"#;
    project.write("ui/menu.uxml", format!("<UXML>{label}</UXML>"));
    project.write("data.json", "\u{feff}{\"hero\": {\"name\": \"Ada\"}}");
    assert_eq!(inspect(&project, "--data data.json", &[])[0]["text"], "Ada");
    project.write("data.json", "{}");
    project.run("inspect ui/menu.uxml --data data.json").expect(0, "nothing at `hero.name`");
    project.write("data.json", "{");
    project.run("inspect ui/menu.uxml --data data.json").expect(1, "line 1");
}

#[test]
#[cfg(feature = "yoga")]
fn yoga_lays_out_a_document() {
    assert_eq!(inspect(&Project::new(), "--layout yoga", &[])[0]["rect"], json!([4, 2, 120, 39]));
}

#[test]
fn a_bundle_still_names_what_was_missing_at_import() {
    let project = Project::new();
    project.write("ui/menu.uss", "Button { background-image: url('absent.png') }");
    project.run("import ui -o ui.uitk").expect(0, "absent.png");
    for document in ["ui.uitk", "ui/menu.uxml"] {
        let stats =
            project.run(&format!("render {document} -o out.png --size 50x50 --backend cpu --stats")).json();
        let substitutions = stats["substitutions"].as_array().unwrap();
        assert!(
            substitutions.len() == 1 && substitutions[0].to_string().contains("absent.png"),
            "{substitutions:?}"
        );
    }
}
