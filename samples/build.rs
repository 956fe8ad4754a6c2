//! Imports each sample's folder into a bundle, which the program embeds.

fn main() {
    for sample in ["hud", "gallery", "frontend"] {
        uitk_importer::build(sample);
    }
}
