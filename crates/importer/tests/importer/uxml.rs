use uitk_asset::Dialect::{Extended, Unity};
use uitk_importer::import_sources;

use crate::support::*;

const CARD: (&str, &str) = ("card.uxml", r#"<Label name="title" text="own" />"#);

#[test]
fn a_type_is_its_namespace_and_local_name() {
    let text = r#"<x:UXML xmlns:x="UnityEngine.UIElements" xmlns:e="UnityEditor.UIElements" xmlns:g="Game.Ui"
            xmlns:o="UnityEngine.Experimental.UIElements" xsi="damaged">
        <x:Label /><UnityEngine.UIElements.Box /><o:Button /><e:IntegerField /><e:Toolbar><g:Dial /></e:Toolbar><Game.Knob />
        <Label />
    </x:UXML>"#;
    let unity = import_sources([("a.uxml", text)], Unity);
    assert_eq!(
        outline(&unity, "a.uxml"),
        "Label Box Button IntegerField UnityEditor.UIElements.Toolbar(Game.Ui.Dial) Game.Knob Label"
    );
    assert_eq!(codes(&unity), ["warning unknown-element"]);
    let last_type = |import: &uitk_importer::Import| {
        let tree = &import.bundle.documents["a.uxml"];
        tree.text(tree.nodes.last().unwrap().type_name).to_string()
    };
    assert_eq!(last_type(&unity), "Label");
    assert_eq!(last_type(&import_sources([("a.uxml", text)], Extended)), "UnityEngine.UIElements.Label");
}

#[test]
fn attributes_are_unescaped_and_normalised() {
    let import = documents(&[("a.uxml", "<Label name='n' class=' a\tb a' text='x&#10;y\r\nz &lt;b&gt;' />")]);
    assert_eq!(outline(&import, "a.uxml"), "Label#n.a.b[text=x\ny z <b>]");
}

#[test]
fn malformed_xml_gives_an_empty_document() {
    for wrong in [
        "",
        "<UXML>",
        "<UXML><a></b></UXML>",
        "<UXML><ui:Label /></UXML>",
        "<UXML a:b='c' />",
        "<UXML><a text='b & c' /></UXML>",
        "<UXML><a text='&nbsp;' /></UXML>",
        "<UXML><a text='<b>' /></UXML>",
        "<UXML><a text=b /></UXML>",
        "<UXML><a b='1' b='2' /></UXML>",
        "<UXML><a <b='1' /></UXML>",
        "<UXML><a<b /></UXML>",
        "<UXML><a b='1'' c='2' /></UXML>",
        "<UXML><a b='1', c='2' /></UXML>",
        "<UXML><a \u{a0}b='1' /></UXML>",
        "<UXML /><UXML />",
        "<UXML /> after",
        "<html />",
    ] {
        let import = import_sources([("a.uxml", wrong)], Unity);
        assert_eq!(codes(&import), ["error xml-syntax"], "{wrong}");
        assert_eq!(import.bundle.documents["a.uxml"].nodes.len(), 1);
    }
}

#[test]
fn a_mismatched_tag_is_named() {
    let message = &documents(&[("a.uxml", "<Box></Label>")]).diagnostics[0].message;
    assert!(message.contains("</Box>") && message.contains("</Label>"), "{message}");
}

#[test]
fn an_instance_takes_its_templates_root_classes_and_then_its_sheets() {
    let import = import_sources(
        [
            (
                "a.uxml",
                r#"<UXML><Template name="T" src="t.uxml" /><Instance template="T" name="i" class="outer"><Style src="a.uss" /><Box /></Instance></UXML>"#,
            ),
            ("t.uxml", r#"<UXML class="inner" name="ignored"><Label /><Style src="t.uss" /></UXML>"#),
            ("a.uss", ""),
            ("t.uss", ""),
        ],
        Extended,
    );
    assert_clean(&import);
    assert_eq!(outline(&import, "a.uxml"), "TemplateContainer#i.outer.inner(Label Box)");
    let tree = &import.bundle.documents["a.uxml"];
    assert_eq!(
        tree.nodes[1].sheets.iter().map(|sheet| tree.text(*sheet).as_str()).collect::<Vec<_>>(),
        ["a.uss", "t.uss"]
    );
}

#[test]
fn overrides_follow_named_instances_and_the_outermost_wins() {
    let row = r#"<Template name="Card" src="card.uxml" />
        <Instance template="Card" name="left"><AttributeOverrides element-name="title" text="inner" tooltip="t" /></Instance>
        <Box name="box"><Instance template="Card" name="right" /></Box>"#;
    let page = r#"<Template name="Row" src="row.uxml" />
        <Instance template="Row" name="row">
            <AttributeOverrides element-name="title" text="A" />
            <AttributeOverrides element-name="title" text="later" />
            <AttributeOverrides element-name="right title" text="B" />
            <AttributeOverrides element-name="box right title" enabled="false" />
            <Label name="title" text="child" />
        </Instance>"#;
    let import = documents(&[CARD, ("row.uxml", row), ("page.uxml", page)]);
    assert_clean(&import);
    assert_eq!(
        outline(&import, "page.uxml"),
        "TemplateContainer#row(TemplateContainer#left(Label#title[text=A][tooltip=t]) \
         Box#box(TemplateContainer#right(Label#title[text=B])) Label#title[text=child])"
    );
}

#[test]
fn children_go_to_the_content_container_or_their_slot() {
    let frame = r#"<Box name="head" slot-name="top" /><Box name="body" content-container="" />"#;
    let page = r#"<Template name="F" src="frame.uxml" />
        <Instance template="F"><Label name="a" /><Label name="b" slot="top" /><Label name="c" slot="side" /></Instance>"#;
    let import = documents(&[("frame.uxml", frame), ("page.uxml", page)]);
    assert_eq!(codes(&import), ["error invalid-slot"]);
    assert_eq!(
        outline(&import, "page.uxml"),
        "TemplateContainer(Box#head(Label#b) Box#body Label#a Label#c)"
    );
    let nodes = &import.bundle.documents["page.uxml"].nodes;
    assert_eq!(nodes[1].content_container, Some(3));
    assert_eq!(
        nodes.iter().map(|node| node.bypasses_content_container).collect::<Vec<_>>(),
        [false, false, true, true, false, false, false]
    );
    assert_eq!(import.bundle.documents["frame.uxml"].nodes[0].content_container, Some(2));
}

#[test]
fn an_error_costs_only_its_node() {
    let template = r#"<Template name="C" src="card.uxml" />"#;
    for (body, code, left) in [
        ("<Style />".into(), "warning invalid-style-element", ""),
        (r#"<Style src="gone.uss" />"#.into(), "error missing-sheet", ""),
        (r#"<Style src="card.uxml" />"#.into(), "error missing-sheet", ""),
        (r#"<Style path="gone" />"#.into(), "warning missing-sheet", ""),
        (
            r#"<Template name="T" src="gone.uxml" /><Instance template="T"><Box /></Instance>"#.into(),
            "error missing-template",
            "",
        ),
        (
            r#"<Template path="a/T" /><Instance template="T" />"#.into(),
            "warning missing-template",
            "TemplateContainer(Label[text=Unknown Template: 'T']) ",
        ),
        (format!(r#"<Instance template="C" />{template}"#), "error unknown-template", ""),
        (template.repeat(2), "error invalid-template", ""),
        (r#"<Template name="T" />"#.into(), "error invalid-template", ""),
        (
            r#"<Template name="T" src="a.uxml" /><Instance template="T" />"#.into(),
            "error template-cycle",
            "TemplateContainer ",
        ),
        (r#"<AttributeOverrides element-name="a" />"#.into(), "warning invalid-override", ""),
        (
            format!(
                r#"{template}<Instance template="C"><AttributeOverrides element-name="title" class="x" /></Instance>"#
            ),
            "warning invalid-override",
            "TemplateContainer(Label#title[text=own]) ",
        ),
        (r#"<Box slot="x" />"#.into(), "error invalid-slot", "Box "),
        (
            r#"<Box contentContainer="" /><Box content-container="" />"#.into(),
            "error duplicate-content-container",
            "Box Box ",
        ),
        ("<Columns />".into(), "error misplaced-object", ""),
        ("<Box><Bindings><Label /></Bindings></Box>".into(), "error misplaced-object", "Box "),
        ("<Label>Hi</Label>".into(), "warning ignored-text", "Label "),
    ] {
        let body: String = body;
        let import = documents(&[CARD, ("a.uxml", &format!("{body}<Button />"))]);
        assert_eq!(codes(&import), [code], "{body}");
        assert_eq!(outline(&import, "a.uxml"), format!("{left}Button"));
    }
}

#[test]
fn data_children_create_no_elements() {
    let text = r#"<ui:UXML xmlns:ui="UnityEngine.UIElements"><ui:Template name="Cell" src="card.uxml" />
        <ui:Label><Bindings><ui:DataBinding property="text" /><Localization.Text table="t" /></Bindings></ui:Label>
        <ui:MultiColumnListView><ui:Columns><ui:Column name="who" cell-template="Cell" /></ui:Columns></ui:MultiColumnListView>
        <Game.Chart><points><Game.Point /><null /></points></Game.Chart></ui:UXML>"#;
    let import = import_sources([("a.uxml", text), (CARD.0, &uxml(CARD.1))], Unity);
    assert_clean(&import);
    assert_eq!(outline(&import, "a.uxml"), "Label MultiColumnListView Game.Chart");
    let tree = &import.bundle.documents["a.uxml"];
    let places: Vec<_> = tree.objects.iter().map(|object| (object.owner, object.parent)).collect();
    assert_eq!(
        places,
        [
            (1, None),
            (1, Some(0)),
            (1, Some(0)),
            (2, None),
            (2, Some(3)),
            (3, None),
            (3, Some(5)),
            (3, Some(5))
        ]
    );
    assert_eq!(tree.text(tree.objects[0].type_name), "Bindings");
    assert_eq!(tree.text(tree.objects[4].attributes[1].1), "card.uxml");
}

#[test]
fn equal_styles_and_texts_are_stored_once() {
    let import = documents(&[
        ("t.uxml", r#"<Box style="top:1px" />"#),
        (
            "a.uxml",
            r#"<Template name="T" src="t.uxml" /><Instance template="T" /><Box style="top: 1px;" /><Box style="" />"#,
        ),
    ]);
    let tree = &import.bundle.documents["a.uxml"];
    assert_eq!((tree.styles.len(), tree.texts.len()), (1, 2));
    assert_eq!(
        tree.nodes.iter().map(|node| node.style).collect::<Vec<_>>(),
        [None, None, Some(0), Some(0), None]
    );
}

#[test]
fn a_broken_style_attribute_costs_what_it_does_in_unity() {
    let styles = |wrong: &str, dialect| {
        let import = import_sources(
            [("a.uxml", uxml(&format!(r#"<Box style="top: 1px" /><Box style="left: 1px; {wrong}" />"#)))],
            dialect,
        );
        (codes(&import).join(","), import.bundle.documents["a.uxml"].styles.len())
    };
    assert_eq!(styles("width 2px", Unity), ("warning uss-syntax".into(), 1));
    assert_eq!(styles("width: 2em", Unity), ("error unsupported-unit".into(), 0));
    assert_eq!(styles("width: 2ch", Extended), ("warning unsupported-unit".into(), 2));
    assert_eq!(styles("width: var(--a, 0)", Unity), ("warning inline-variable".into(), 2));
    assert_eq!(styles("width: var(--a, 0)", Extended), (String::new(), 2));
}

#[test]
fn attributes_that_name_assets_hold_their_names() {
    let page = r#"<Template name="T" src="parts/t.uxml" /><ListView item-template="parts/t.uxml" /><Button icon-image="gone.png" />
        <Instance template="T"><AttributeOverrides element-name="i" source="a.png" /></Instance>"#;
    let files = [
        ("ui/page.uxml", uxml(page).into_bytes()),
        ("ui/parts/t.uxml", uxml(r#"<Image name="i" />"#).into_bytes()),
        ("ui/a.png", png(1, 1)),
    ];
    let import = import_sources(files, Unity);
    assert_eq!(codes(&import), ["warning missing-asset"]);
    assert_eq!(
        outline(&import, "ui/page.uxml"),
        "ListView[item-template=ui/parts/t.uxml] Button[icon-image=] TemplateContainer(Image#i[source=ui/a.png])"
    );
}

#[test]
fn ordinary_ways_to_save_a_file_give_the_same_bundle() {
    let (document, style) =
        (uxml("\n<Style src=\"Ü b/a.USS\" />\n<Label text=\"é\n漢\" />\n"), ".é {\n  top: 1px;\n}\n");
    let bundle = |save: &dyn Fn(&str) -> Vec<u8>, document: &str| {
        let import = import_sources([("a.UXML", save(document)), ("Ü b/a.USS", save(style))], Unity);
        assert_clean(&import);
        import.bundle.to_bytes()
    };
    let plain = |text: &str| text.as_bytes().to_vec();
    let clean = bundle(&plain, &document);
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
    assert_eq!(clean, bundle(&|text| format!("\u{feff}{text}").into(), &document));
    assert_eq!(clean, bundle(&|text| text.replace('\n', "\r\n").into(), &document));
    assert_eq!(clean, bundle(&|text| utf16(text).flat_map(u16::to_le_bytes).collect(), &document));
    assert_eq!(clean, bundle(&|text| utf16(text).flat_map(u16::to_be_bytes).collect(), &document));
    assert_eq!(
        clean,
        bundle(
            &plain,
            &format!("<?xml version=\"1.0\" encoding=\"utf-16\"?>\n<!-- a -->{document}<!-- b -->\n")
        )
    );
    assert_eq!(
        clean,
        bundle(&plain, &document.replace("b/a", "b\\a").replace("<Label", "<![CDATA[ ]]><Label"))
    );
    assert_eq!(clean, bundle(&plain, &document.replace("Ü b", "%C3%9C%20b")));
}

#[test]
fn other_encodings_are_named() {
    assert_eq!(codes(&import_sources([("a.uss", b".caf\xe9 { }")], Unity)), ["warning invalid-encoding"]);
    assert_eq!(codes(&import_sources([("a.uss", b".\0a\0{\0}\0")], Unity)), ["error invalid-encoding"]);
    assert_eq!(
        codes(&import_sources([("a.uxml", "version https://git-lfs.github.com/spec/v1\n")], Unity)),
        ["error lfs-pointer"]
    );
}
