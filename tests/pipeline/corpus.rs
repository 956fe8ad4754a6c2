//! Real Unity projects, from their files to pixels.

use uitk::{Bundle, Color, Panel};
use uitk_importer::Options;

use crate::support::*;

#[test]
fn every_document_draws_alike_on_both_submitters() {
    let Some(corpus) = test_data("corpus") else { return };
    let mut gpu = gpu();
    let mut documents = 0;
    for project in
        std::fs::read_dir(corpus).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
    {
        // Each file is named, because walking a folder skips those that Unity skips.
        let files =
            glob::glob(&format!("{}/**/*.uxml", glob::Pattern::escape(project.to_str().unwrap()))).unwrap();
        let import = uitk_importer::import(files.map(Result::unwrap), &Options::default());
        let bundle = Bundle::from_bytes(import.bundle.to_bytes()).unwrap();
        // One panel a project decodes each picture once.
        let mut panel = Panel::new(bundle);
        panel.set_system_fonts(false);
        panel.set_size([640, 360]);
        panel.set_scale(0.6);
        for input in &import.inputs {
            let document = panel.open_document(&input.name).unwrap();
            frame(&mut panel);
            let on_cpu = picture(&panel);
            if let Some(gpu) = &mut gpu {
                let (on_gpu, _) = gpu.render(panel.render_data(), panel.size(), Color::BLACK).unwrap();
                // Each may round a blend either way, which over a large translucent area is one level everywhere.
                let excess: u32 = on_cpu
                    .iter()
                    .zip(on_gpu.iter())
                    .map(|(a, b)| u32::from(a.abs_diff(*b).saturating_sub(1)))
                    .sum();
                let difference = f64::from(excess) / 255.0 / on_cpu.len() as f64;
                assert!(
                    difference < 0.0002,
                    "{} differs by {difference} beyond rounding",
                    input.path.display()
                );
            }
            panel.remove(document).unwrap();
            documents += 1;
        }
    }
    assert_eq!(documents, 267);
}
