//! Projects on disk and in memory, and short ways to look at what they import to.

use std::path::{Path, PathBuf};

use uitk_asset::{ComputedValues, Declaration, Dialect, Texture, VisualTreeAsset};
use uitk_importer::{Import, Options};

/// The start of a TrueType file, which is all that the importer reads.
pub const FONT: &[u8] = b"\0\x01\0\0\0\0\0\0\0\0\0\0";

/// A temporary repository.
pub struct Folder {
    _guard: tempfile::TempDir,
    pub root: PathBuf,
}

impl Folder {
    pub fn new() -> Self {
        let guard = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(guard.path()).unwrap();
        std::fs::create_dir(root.join(".git")).unwrap();
        Self { _guard: guard, root }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    /// Writes a file with a `.meta`, which has the GUID `guid(id)` and then `settings`.
    pub fn asset(&self, name: &str, id: u32, contents: impl AsRef<[u8]>, settings: &str) -> &Self {
        let meta = format!("fileFormatVersion: 2\nguid: {}\n{settings}", guid(id));
        self.write(name, contents).write(&format!("{name}.meta"), meta)
    }

    pub fn import(&self, name: &str) -> Import {
        self.import_with(name, Options::default())
    }

    pub fn import_with(&self, name: &str, options: Options) -> Import {
        uitk_importer::import([self.path(name)], &options)
    }
}

pub fn guid(id: u32) -> String {
    format!("a{id:031x}")
}

/// A reference from one Unity asset to another.
pub fn reference(id: u32) -> String {
    format!("{{fileID: 11400000, guid: {},\n    type: 2}}", guid(id))
}

/// An `.asset` whose main object has these fields, indented by two spaces.
pub fn unity_asset(fields: &str) -> String {
    format!(
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Enabled: 1\n{fields}\n"
    )
}

pub fn uxml(body: &str) -> String {
    format!("<UXML xmlns=\"UnityEngine.UIElements\">{body}</UXML>")
}

pub fn picture(width: u32, height: u32, format: image::ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(width, height).write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    picture(width, height, image::ImageFormat::Png)
}

pub fn sheet(text: &str, dialect: Dialect) -> Import {
    uitk_importer::import_sources([("a.uss", text)], dialect)
}

/// Documents in the unity dialect, each given by what is inside its root.
pub fn documents(files: &[(&str, &str)]) -> Import {
    let text = |name: &str, body: &str| if name.ends_with(".uxml") { uxml(body) } else { body.to_owned() };
    uitk_importer::import_sources(files.iter().map(|(name, body)| (name, text(name, body))), Dialect::Unity)
}

/// Each diagnostic as `severity code`.
pub fn codes(import: &Import) -> Vec<String> {
    import
        .diagnostics
        .iter()
        .map(|diagnostic| format!("{} {}", diagnostic.severity, diagnostic.code))
        .collect()
}

#[track_caller]
pub fn assert_clean(import: &Import) {
    assert!(
        import.diagnostics.is_empty(),
        "{}",
        uitk_importer::render_diagnostics(&import.diagnostics, false)
    );
}

pub fn help(import: &Import) -> &str {
    import.diagnostics[0].help.as_deref().unwrap_or("")
}

pub fn names<T>(assets: &std::collections::BTreeMap<String, T>) -> Vec<&str> {
    assets.keys().map(String::as_str).collect()
}

/// The longhands as USS text.
pub fn longhands(declarations: &[Declaration]) -> Vec<String> {
    let text = |declaration: &Declaration| {
        let Declaration::Value(property, value) = declaration else { return None };
        let mut values = ComputedValues::default();
        values.set(*property, value);
        Some(format!("{}: {}", property.name(), values.to_uss(*property)))
    };
    declarations.iter().filter_map(text).collect()
}

/// The longhands of all the rules of a sheet.
pub fn declared(import: &Import, sheet: &str) -> Vec<String> {
    import.bundle.sheets[sheet].rules.iter().flat_map(|rule| longhands(&rule.declarations)).collect()
}

pub fn texture<'a>(import: &'a Import, name: &str) -> &'a Texture {
    let uitk_asset::Image::Texture(texture) = &*import.bundle.images[name] else {
        panic!("{name} is no texture")
    };
    texture
}

/// A document as `Type#name.class[attribute=value](children)`.
pub fn outline(import: &Import, document: &str) -> String {
    fn children(tree: &VisualTreeAsset, parent: usize) -> String {
        let nodes = tree.nodes.iter().enumerate().skip(1).filter(|(_, node)| node.parent as usize == parent);
        let texts = nodes.map(|(position, node)| {
            let mut text = tree.text(node.type_name).replace(VisualTreeAsset::BUILT_IN_NAMESPACE, "");
            text.extend(node.name.map(|name| format!("#{}", tree.text(name))));
            text.extend(node.classes.iter().map(|class| format!(".{}", tree.text(*class))));
            text.extend(
                node.attributes
                    .iter()
                    .map(|(name, value)| format!("[{}={}]", tree.text(*name), tree.text(*value))),
            );
            let inner = children(tree, position);
            if inner.is_empty() { text } else { format!("{text}({inner})") }
        });
        texts.collect::<Vec<_>>().join(" ")
    }
    children(&import.bundle.documents[document], 0)
}

pub fn repository_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)
}
