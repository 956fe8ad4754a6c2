//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use uitk::Color;
use uitk::asset::Dialect;
use uitk_importer::Options;

use crate::steps::Step;

/// The longest side of a picture, which is that of an imported one too.
const MAX_SIDE: u32 = 16_384;

/// Import, check, draw and preview UXML and USS files, without Unity.
#[derive(Parser)]
#[command(name = "uitk", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write files or folders, with all that they refer to, into one bundle
    Import(Import),
    /// Report what is wrong in files or folders
    Check(Check),
    /// Draw a document to a PNG file, or all those of a folder
    Render(Render),
    /// Print a document's elements with their rectangles and computed styles
    Inspect(Inspect),
    /// Show a document in a window that follows each save, with an inspector
    Preview(Show),
    /// Print the script that lets a shell complete these commands
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Import {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The bundle to write
    #[arg(short, long, value_name = "FILE.uitk")]
    pub output: PathBuf,
    /// Write what did import even if there are errors
    #[arg(long)]
    pub keep_going: bool,
    /// Import again after each change; the bundle stays as it is while there are errors
    #[arg(long, conflicts_with = "keep_going")]
    pub watch: bool,
    /// Also take the images and fonts that nothing mentions, for a program to name
    #[arg(long)]
    pub include_unreferenced: bool,
    #[command(flatten)]
    pub sources: Sources,
}

#[derive(Args)]
pub struct Check {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How to print the diagnostics; JSON goes to standard output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    #[command(flatten)]
    pub sources: Sources,
}

#[derive(Args)]
pub struct Render {
    /// The picture to write; for a folder, the folder to put the pictures and index.html in
    #[arg(short, long, value_name = "FILE.png")]
    pub output: PathBuf,
    /// Draw again after each change; the output stays as it is while there are errors
    #[arg(long)]
    pub watch: bool,
    /// Compare with a picture, or a folder of them, and fail if they differ; implies the CPU and no system fonts
    #[arg(long, value_name = "FILE.png")]
    pub compare: Option<PathBuf>,
    /// The percentage of pixels that may differ
    #[arg(long, value_name = "PERCENT", requires = "compare", default_value = "0", value_parser = percentage)]
    pub tolerance: f64,
    /// What draws the picture
    #[arg(long, value_enum, default_value_t)]
    pub backend: Backend,
    /// Print, as JSON, the last frame's counters, the set-up used and every substitution
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub show: Show,
}

#[derive(Args)]
pub struct Inspect {
    /// Text lists the styles that differ from the default; JSON lists them all
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Also list each element's rules, with file and line and the declarations that lost
    #[arg(long)]
    pub rules: bool,
    #[command(flatten)]
    pub show: Show,
}

#[derive(Args)]
pub struct Sources {
    /// The folder that asset names and `/` paths start from [default: found for each file]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// What sheets may hold [default: unity in a Unity project, else extended]
    #[arg(long, value_enum)]
    pub dialect: Option<DialectName>,
}

impl Sources {
    pub fn options(&self) -> Options {
        let dialect = self.dialect.map(|name| match name {
            DialectName::Unity => Dialect::Unity,
            DialectName::Extended => Dialect::Extended,
        });
        Options { root: self.root.clone(), dialect, ..Options::default() }
    }
}

#[derive(Args)]
pub struct Show {
    /// A .uxml file or a bundle; `render` also takes a folder
    #[arg(value_name = "DOC")]
    pub path: PathBuf,
    /// Which document of the bundle, if it has several
    #[arg(long, value_name = "NAME")]
    pub document: Option<String>,
    /// The size in physical pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    pub size: [u32; 2],
    /// Physical pixels per UI pixel [default: from the panel]
    #[arg(long, value_name = "N", value_parser = scale)]
    pub scale: Option<f32>,
    /// The insets of the safe area in physical pixels, for `env()`
    #[arg(long, value_name = "TOP,RIGHT,BOTTOM,LEFT", value_parser = safe_area)]
    pub safe_area: Option<uitk::layout::Edges>,
    /// Sets a flag for `@media`: `gamepad`, `prefers-reduced-motion` or the game's own, such as `--night`
    #[arg(long, value_name = "FLAG", allow_hyphen_values = true)]
    pub media: Vec<uitk::MediaFlag>,
    /// A PanelSettings file, or `none` [default: the one that the project pairs with the document]
    #[arg(long, value_name = "FILE.asset")]
    pub panel: Option<String>,
    /// A theme, or `none` [default: the panel's]
    #[arg(long, value_name = "FILE")]
    pub theme: Option<String>,
    /// An extra sheet on the document's root; repeatable
    #[arg(long, value_name = "FILE")]
    pub stylesheet: Vec<String>,
    /// The data that the document's bindings show
    #[arg(long, value_name = "FILE.json")]
    pub data: Option<PathBuf>,
    /// A font for the characters that the document's own lack; repeatable
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
    /// Do not fall back to installed fonts
    #[arg(long)]
    pub no_system_fonts: bool,
    /// The colour behind the document [default: transparent, or grey in a window]
    #[arg(long, value_name = "COLOR", value_parser = color)]
    pub background: Option<Color>,
    /// The layout processor
    #[arg(long, value_enum, default_value_t)]
    pub layout: Layout,
    /// A step to take, with a frame after it; repeatable
    #[arg(long = "do", value_name = "STEP", long_help = crate::steps::HELP)]
    pub steps: Vec<Step>,
    #[command(flatten)]
    pub sources: Sources,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DialectName {
    /// What Unity 6.3 accepts
    Unity,
    /// That, and uitk's additions
    Extended,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Backend {
    /// A hardware GPU if there is one, else the CPU
    #[default]
    Auto,
    /// wgpu, on a software adapter if need be
    Gpu,
    /// The CPU, which gives the same picture on every run
    Cpu,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Layout {
    #[default]
    Taffy,
    Yoga,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("expected a width and a height from 1 to {MAX_SIDE}, as in 1280x720"))
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.01..=100.0).contains(scale))
        .ok_or("expected a number from 0.01 to 100")
}

fn safe_area(text: &str) -> Result<uitk::layout::Edges, &'static str> {
    let insets: Option<Vec<f32>> =
        text.split(',').map(|inset| inset.trim().parse::<u16>().ok().map(f32::from)).collect();
    match insets.as_deref() {
        Some(&[top, right, bottom, left]) => Ok(uitk::layout::Edges { left, top, right, bottom }),
        _ => Err("expected four whole numbers, as in 88,0,68,0"),
    }
}

fn color(text: &str) -> Result<Color, &'static str> {
    Color::from_css(text).ok_or("expected a colour such as black, '#202830' or 'rgb(32, 40, 48)'")
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("expected a percentage from 0 to 100")
}
