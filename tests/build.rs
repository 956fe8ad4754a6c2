//! Embeds the manual's example, and the documents that try the generated code.

fn main() {
    uitk_importer::build("ui");
    uitk_importer::build("awkward");
}
