//! The manual's examples other than Rust, which are doctests, and its links.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TextMergeStream};

use crate::{MENU, Project};

/// What an example may be told: that the files it names are not there.
const EXCUSED_CODES: [&str; 3] = ["missing-asset", "missing-sheet", "missing-template"];

struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        Self { text: std::fs::read_to_string(&path).unwrap(), path }
    }

    fn events(&self) -> Vec<Event<'_>> {
        TextMergeStream::new(Parser::new(&self.text)).collect()
    }

    /// The language and the text of each code block.
    fn blocks(&self) -> Vec<(String, String)> {
        let block = |pair: &[Event]| match pair {
            [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(text)] => {
                Some((language.to_string(), text.to_string()))
            }
            _ => None,
        };
        self.events().windows(2).filter_map(block).collect()
    }

    /// The anchors that GitHub gives the headings.
    fn anchors(&self) -> Vec<String> {
        let headings = self.text.lines().filter(|line| line.starts_with('#'));
        let anchor = |heading: &str| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
        };
        headings.map(anchor).collect()
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn pages() -> impl Iterator<Item = Page> {
    let files = ["", "docs", "docs/extended"]
        .into_iter()
        .flat_map(|folder| repository().join(folder).read_dir().unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()))
        .map(Page::read)
}

fn examples(language: &str) -> Vec<String> {
    let blocks = pages().flat_map(|page| page.blocks());
    let examples: Vec<_> = blocks.filter(|block| block.0 == language).map(|block| block.1).collect();
    assert!(!examples.is_empty());
    examples
}

#[track_caller]
fn assert_imports(project: &Project, name: &str, example: &str) {
    project.write(name, example);
    let report = project.run(&format!("check {name} --format json")).json();
    for diagnostic in report["diagnostics"].as_array().unwrap() {
        assert!(EXCUSED_CODES.contains(&diagnostic["code"].as_str().unwrap()), "{diagnostic}\n{example}");
    }
}

#[test]
fn every_block_is_of_a_kind_that_is_tested() {
    let doctested = std::fs::read_to_string(repository().join("tests/docs.rs")).unwrap();
    for page in pages() {
        let name = page.path.strip_prefix(repository()).unwrap().to_str().unwrap().replace('\\', "/");
        for (language, _) in page.blocks() {
            match language.as_str() {
                "rust" | "rust,no_run" => assert!(doctested.contains(&format!("{name:?}")), "{name}"),
                "css" | "sh" | "toml" | "xml" => {}
                // Diagrams and output.
                "jsonc" | "text" => {}
                _ => panic!("{name} has a block of {language:?}"),
            }
        }
    }
}

#[test]
fn sheets_import() {
    examples("css").iter().for_each(|sheet| assert_imports(&Project::new(), "example.uss", sheet));
}

#[test]
fn documents_import() {
    for mut document in examples("xml") {
        if !document.contains("<UXML") {
            document = format!(r#"<UXML xmlns="UnityEngine.UIElements">{document}</UXML>"#);
        }
        let project = Project::new();
        project.write("card.uxml", r#"<UXML><Label name="title" /><Box slot-name="footer" /></UXML>"#);
        assert_imports(&project, "example.uxml", &document);
    }
}

#[test]
fn settings_are_read() {
    for settings in examples("toml") {
        let project = Project::new();
        project.write("Game/uitk.toml", settings);
        project.write("Shared/com.example.ui/package.json", r#"{"name": "com.example.ui"}"#);
        for sheet in ["Dark.tss", "Common.uss", "Hud.uss", "menu.uss", "Hud/menu.uss"] {
            project.write(&format!("Game/Assets/UI/{sheet}"), "");
        }
        for document in ["Dial.uxml", "Hud/Hud.uxml"] {
            project.write(&format!("Game/Assets/UI/{document}"), MENU);
        }
        project.write(
            "Game/Assets/UI/Panel.asset",
            "%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  themeUss: {fileID: 0}\n",
        );
        project.write(
            "Game/Assets/Icons/hud.png",
            std::fs::read(repository().join("docs/images/hud.png")).unwrap(),
        );
        let run = project.run("check Game").expect(0, "");
        assert!(!run.messages.contains("invalid-config"), "{}", run.messages);
    }
}

/// Those that start with `cargo` take minutes. `.ci/installs` runs the ones that a new user needs.
#[test]
fn commands_run() {
    let project = Project::new();
    let document = r#"<UXML xmlns="UnityEngine.UIElements"><Button name="play"/><Box name="drawer"/></UXML>"#;
    for name in ["MyGame/Assets/UI/Title.uxml", "Menu.uxml", "samples/hud/hud.uxml"] {
        project.write(name, document);
    }
    project.run("render ui/menu.uxml -o good/menu.png --backend cpu --no-system-fonts").expect(0, "");

    for line in examples("sh").concat().lines().filter(|line| line.starts_with("uitk ")) {
        let words = shlex::split(line).unwrap();
        let output = project.command(&words[1]).args(&words[2..]).output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        let lacks_only_a_display = words[1] == "preview" && messages.contains("DISPLAY");
        assert!(output.status.success() || lacks_only_a_display, "{line}\n{messages}");
    }
}

#[test]
fn the_doctests_embed_the_documents_that_the_pages_show() {
    let mut compared = 0;
    for example in examples("xml").into_iter().chain(examples("css")) {
        let (comment, text) = example.split_once('\n').unwrap();
        if let Some(name) = comment.split(' ').find(|word| word.starts_with("ui/")) {
            assert_eq!(std::fs::read_to_string(repository().join("tests").join(name)).unwrap(), text);
            compared += 1;
        }
    }
    assert!(compared > 0);
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for event in page.events() {
            let Event::Start(Tag::Link { dest_url: link, .. } | Tag::Image { dest_url: link, .. }) = event
            else {
                continue;
            };
            if link.starts_with("https://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let is_there = target.exists()
                && (anchor.is_empty() || Page::read(target).anchors().contains(&anchor.into()));
            assert!(is_there, "{} links to {link}", page.path.display());
        }
    }
}
