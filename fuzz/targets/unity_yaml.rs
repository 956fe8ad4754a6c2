//! One of the files of a small Unity project.

#![no_main]

use uitk::asset::Dialect;
use uitk_fuzz::{FONT, PICTURE, import_and_show};

const DOCUMENT: &[u8] = br#"<UXML><Style src="a.uss" />
    <Label text="Ab&#9;&lt;b>c&lt;i>d" style="-unity-font-definition: url(font.asset); text-shadow: 1px 1px 1px red" />
    <Image source="a.png#a" /><Box style="height: 9px; background-image: url(a.png); mask: graphic; mask-image: url(a.png)" />
    <Image source="a.renderTexture" />
</UXML>"#;

/// A second panel, without which no scene is read.
const OTHER_PANEL: &[u8] = b"%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  themeUss: {fileID: 0}\n";

const SEEDS: [(&str, &[u8]); 6] = [
    ("Assets/a.png.meta", include_bytes!("../seeds/unity_yaml/sprites.meta")),
    ("Assets/a.uss.meta", include_bytes!("../seeds/unity_yaml/sheet.meta")),
    ("Assets/a.renderTexture", include_bytes!("../seeds/unity_yaml/target.renderTexture")),
    ("Assets/a.unity", include_bytes!("../seeds/unity_yaml/scene.unity")),
    ("Assets/font.asset", include_bytes!("../seeds/unity_yaml/font.asset")),
    ("Assets/panel.asset", include_bytes!("../seeds/unity_yaml/panel.asset")),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // It replaces the seed that starts most like it.
    let shared_start = |seed: &[u8]| seed.iter().zip(input).take_while(|(a, b)| a == b).count();
    let mut files = SEEDS.to_vec();
    files.iter_mut().max_by_key(|(_, seed)| shared_start(seed)).expect("there are seeds").1 = input;
    files.extend([
        ("ProjectSettings/ProjectVersion.txt", &b""[..]),
        ("Assets/a.uxml", DOCUMENT),
        ("Assets/a.uxml.meta", b"guid: a0000000000000000000000000000001"),
        ("Assets/a.uss", b"Image { height: 9px } a + b {}"),
        ("Assets/a.png", PICTURE),
        ("Assets/a.ttf", FONT),
        ("Assets/a.ttf.meta", b"guid: a0000000000000000000000000000002"),
        ("Assets/font.asset.meta", b"guid: a0000000000000000000000000000003"),
        ("Assets/panel.asset.meta", b"guid: a0000000000000000000000000000004"),
        ("Assets/second-panel.asset", OTHER_PANEL),
    ]);
    import_and_show(&files, Dialect::Extended);
});
