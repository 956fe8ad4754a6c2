//! The value grammar, with expected values from Unity's documented and measured behaviour.

use uitk::Property;
use uitk::asset::{
    ComputedValues, Declaration, Dialect, PanelSettings, PropertyName, ScaleMode, ScreenMatch,
};

/// The longhands that a declaration sets, as USS text with ` | ` between them.
pub fn read(declaration: &str, dialect: Dialect) -> String {
    let (declarations, _) = uitk_importer::parse_declarations(declaration, dialect);
    let to_uss = |declaration: &Declaration| {
        let Declaration::Value(property, value) = declaration else { panic!("{declaration:?}") };
        let mut values = ComputedValues::default();
        values.set(*property, value);
        values.to_uss(*property)
    };
    declarations.iter().map(to_uss).collect::<Vec<_>>().join(" | ")
}

#[test]
fn values_are_read_as_unity_reads_them() {
    let cases = [
        ("margin: 1px 2% auto", "1px | 2% | auto | 2%"),
        ("border-radius: 1px 2px", "1px | 2px | 1px | 2px"),
        ("flex: none", "0 | 0 | auto"),
        ("flex: auto", "1 | 1 | auto"),
        ("flex: initial", "0 | 1 | auto"),
        ("flex: 2", "2 | 1 | 0%"),
        ("flex: 2 3", "2 | 3 | 0%"),
        ("flex: 2 40px", "2 | 1 | 40px"),
        ("flex: 2 3 auto", "2 | 3 | auto"),
        ("flex: 40px", "0 | 1 | 40px"),
        ("flex: 1 1 0", "1 | 0 | 0%"),
        ("background-position: top", "center | top 0px"),
        ("background-position: bottom right", "right 0px | bottom 0px"),
        ("background-position: 5px 50%", "left 5px | top 50%"),
        ("background-position: right 5px bottom", "right 5px | bottom 0px"),
        ("background-position: 10px", "center | center"),
        ("background-position: left 10px", "center | center"),
        ("background-position: 50% top", "center | center"),
        ("background-size: 20px", "20px auto"),
        ("background-repeat: repeat-y", "no-repeat repeat"),
        ("-unity-background-scale-mode: scale-to-fit", "center | center | no-repeat no-repeat | contain"),
        ("-unity-text-outline: red 2px", "2px | #ff0000ff"),
        ("-unity-text-outline: 2 red", "0px | #ff0000ff"),
        ("translate: 5px", "5px 5px"),
        ("rotate: 0.25turn", "90deg"),
        ("rotate: 45", "0deg"),
        ("transform-origin: bottom left", "0% 100%"),
        ("transform-origin: top", "50% 0%"),
        ("text-shadow: 1px 2px", "1px 2px 0px #00000000"),
        ("transition: width 1s ease-in 200ms, 2s", "width, all | 1s, 2s | 0.2s, 0s | ease-in, ease"),
        ("transition: width 1", "all | 0s | 0s | ease"),
        ("transition-duration: 2", "2s"),
        ("color: RebeccaPurple", "#663399ff"),
        ("color: rgb(1, 0.5, 0)", "#ff8000ff"),
        ("-unity-slice-top: -2.9", "-2"),
        ("width: 12", "12px"),
        ("opacity: 50%", "50"),
        ("border-top-width: 5%", "5px"),
        ("width: 1px 2px", "1px"),
        ("color: reddish", "#00000000"),
        ("display: block", "flex"),
        ("align-content: space-between", "auto"),
    ];
    for (declaration, expected) in cases {
        assert_eq!(read(declaration, Dialect::Unity), expected, "{declaration}");
    }
}

#[test]
fn the_extended_dialect_drops_wrong_values_and_adds_properties() {
    assert_eq!(read("display: block; color: reddish", Dialect::Extended), "");
    assert_eq!(read("gap: 1px 2px", Dialect::Extended), "1px | 2px");
    assert_eq!(read("gap: 1px 2px", Dialect::Unity), "");
}

#[test]
fn the_text_of_every_initial_value_reads_back() {
    let initial = ComputedValues::default();
    let takes_no_none = [Property::Font, Property::FontDefinition];
    for property in Property::ALL.iter().filter(|property| !takes_no_none.contains(property)) {
        let text = initial.to_uss(*property);
        assert_eq!(read(&format!("{}: {text}", property.name()), Dialect::Extended), text, "{property:?}");
    }
}

#[test]
fn panel_settings_give_unitys_scale() {
    let scale = |scale_mode, dpi| {
        PanelSettings { scale_mode, scale: 2.0, ..Default::default() }.scale_for([1920, 1080], dpi)
    };
    let screen =
        |screen_match| ScaleMode::ScaleWithScreenSize { reference_resolution: [1200, 800], screen_match };
    let physical = ScaleMode::ConstantPhysicalSize { reference_dpi: 100.0, fallback_dpi: 50.0 };
    assert_eq!(scale(ScaleMode::ConstantPixelSize, Some(144.0)), 2.0);
    assert_eq!([Some(150.0), Some(0.0), None].map(|dpi| scale(physical, dpi)), [3.0, 1.0, 1.0]);
    let matches = [
        ScreenMatch::WidthOrHeight(0.0),
        ScreenMatch::WidthOrHeight(0.5),
        ScreenMatch::Shrink,
        ScreenMatch::Expand,
    ];
    assert_eq!(matches.map(|screen_match| scale(screen(screen_match), None)), [3.2, 2.95, 3.2, 2.7]);
}

#[test]
fn the_sheets_in_the_manual_of_the_extended_dialect_are_sound() {
    for page in ["layout", "motion", "selectors", "values"] {
        let path = format!("{}/../docs/extended/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let sheet: String = text.split("```").filter_map(|block| block.strip_prefix("css")).collect();
        let import = uitk_importer::import_sources([("main.uss", sheet.as_bytes())], Dialect::Extended);
        assert_eq!(uitk_importer::render_diagnostics(&import.diagnostics, false), "", "{page}");
        assert!(!import.bundle.sheets["main.uss"].rules.is_empty(), "{page}");
    }
}

fn property_reference() -> String {
    let initial = ComputedValues::default();
    let code = |text: &str| format!("`{}`", text.replace('|', "\\|"));
    let title = |name: PropertyName| {
        code(name.name()) + if name.dialect() == Dialect::Extended { " †" } else { "" }
    };
    let (mut longhands, mut shorthands) = (String::new(), String::new());
    for name in PropertyName::all() {
        let start = format!("| {} | {} |", title(name), code(name.syntax()));
        if let PropertyName::Longhand(property) = name {
            let inherited = if property.is_inherited() { "yes" } else { "" };
            let changes: Vec<_> = property.change().iter_names().map(|(change, _)| change).collect();
            let rest =
                format!("{inherited} | {:?} | {}", property.animation(), changes.join(", ")).to_lowercase();
            longhands += &format!("{start} {} | {rest} |\n", code(&initial.to_uss(property)));
        } else {
            let sets: Vec<_> = name.longhands().iter().map(|longhand| code(longhand.name())).collect();
            shorthands += &format!("{start} {} |\n", sets.join(", "));
        }
    }
    format!(
        "# Properties\n\n\
         <!-- Generated from the property table: UITK_UPDATE=1 cargo test -p uitk-tests property_reference -->\n\n\
         Values are in the notation of CSS specifications. Lengths are in `px`. Every property also takes `initial`,\n\
         `unset` and `var()`, and `all` takes `initial`. † marks what only the extended dialect has.\n\n\
         In code, each longhand has a typed setter on `ElementMut::style()` and a field in `Element::style()`.\n\n\
         ## Longhands\n\n\
         The last column says what a change makes stale. `transform` and `effect` repaint nothing.\n\n\
         | Property | Values | Initial | Inherited | Transition | Makes stale |\n| --- | --- | --- | --- | --- | --- |\n\
         {longhands}\n## Shorthands\n\n| Property | Values | Sets |\n| --- | --- | --- |\n{shorthands}"
    )
}

#[test]
fn the_property_reference_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/properties.md");
    if std::env::var_os("UITK_UPDATE").is_some() {
        std::fs::write(path, property_reference()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == property_reference(),
        "run the test with UITK_UPDATE=1"
    );
}
