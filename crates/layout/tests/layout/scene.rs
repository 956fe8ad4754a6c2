//! A plain tree that reports its edits to a layout pass.

use uitk_asset::{Display, GridStyle, LayoutStyle};
use uitk_layout::{Constraint, LayoutPass, LayoutProcessor, LayoutTree, NodeId, Rect, TaffyProcessor};

/// A layout style with these fields changed.
macro_rules! style {
    ($($field:ident: $value:expr),* $(,)?) => {
        uitk_asset::LayoutStyle { $($field: $value.into(),)* ..Default::default() }
    };
}

/// A grid style with these fields changed.
macro_rules! grid {
    ($($field:ident: $value:expr),* $(,)?) => {
        uitk_asset::GridStyle { $($field: $value.into(),)* ..Default::default() }
    };
}

pub const ROOT: NodeId = NodeId(0);

/// Makes a processor.
pub type Processor = fn() -> Box<dyn LayoutProcessor>;

pub const TAFFY: Processor = || Box::new(TaffyProcessor::new());

/// Every processor that this build has, by name.
pub const PROCESSORS: &[(&str, Processor)] = &[
    ("taffy", TAFFY),
    #[cfg(feature = "yoga")]
    ("yoga", || Box::new(uitk_layout::YogaProcessor::new())),
];

/// Words of one size in UI pixels, with no space between them, that wrap.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    pub words: u32,
    pub word_size: [f32; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub style: LayoutStyle,
    pub grid: GridStyle,
    pub text: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct Tree {
    /// Nothing in a free slot.
    pub nodes: Vec<Option<Node>>,
    pub size: [f32; 2],
    pub scale: f32,
}

impl Tree {
    pub fn node(&self, id: NodeId) -> &Node {
        self.nodes[id.index()].as_ref().expect("layout asked about a removed node")
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        self.nodes[id.index()].as_mut().unwrap()
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len() as u32).map(NodeId).filter(|id| self.nodes[id.index()].is_some())
    }

    /// The subtree of `id`, children before their parent.
    pub fn subtree(&self, id: NodeId) -> Vec<NodeId> {
        self.node(id).children.iter().flat_map(|child| self.subtree(*child)).chain([id]).collect()
    }
}

impl LayoutTree for Tree {
    fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    fn children(&self, node: NodeId) -> &[NodeId] {
        &self.node(node).children
    }

    fn style(&self, node: NodeId) -> &LayoutStyle {
        &self.node(node).style
    }

    fn grid_style(&self, node: NodeId) -> &GridStyle {
        &self.node(node).grid
    }

    fn narrowest_width(&mut self, node: NodeId) -> f32 {
        self.node(node).text.unwrap().word_size[0] * self.scale
    }

    /// Words stand four fifths of the way down their line.
    fn baseline(&mut self, node: NodeId, _: [f32; 2]) -> Option<f32> {
        Some(self.node(node).text?.word_size[1] * self.scale * 0.8)
    }

    fn has_content(&self, node: NodeId) -> bool {
        self.node(node).text.is_some()
    }

    fn measure(&mut self, node: NodeId, width: Constraint, height: Constraint) -> [f32; 2] {
        for limit in [width, height].into_iter().filter_map(Constraint::limit) {
            assert!(limit >= 0.0 && limit.fract() == 0.0, "a limit of {limit}");
        }
        let text = self.node(node).text.unwrap();
        let (words, [word, line]) = (text.words as f32, text.word_size.map(|side| side * self.scale));
        let per_line = width.limit().map_or(words, |limit| (limit / word).floor().min(words)).max(1.0);
        [per_line * word, (words / per_line).ceil() * line]
    }
}

pub struct Scene {
    pub tree: Tree,
    pub pass: LayoutPass,
    free: Vec<NodeId>,
}

impl Scene {
    /// An empty root of 400 x 300.
    pub fn new(processor: Processor) -> Self {
        Self::of(Tree { nodes: vec![Some(Node::default())], size: [400.0, 300.0], scale: 1.0 }, processor)
    }

    pub fn of(tree: Tree, processor: Processor) -> Self {
        let mut pass = LayoutPass::new();
        pass.set_processor(processor());
        tree.ids().for_each(|id| pass.node_created(id));
        Self { tree, pass, free: Vec::new() }
    }

    pub fn add(&mut self, parent: NodeId, style: LayoutStyle) -> NodeId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.tree.nodes.push(None);
            NodeId(self.tree.nodes.len() as u32 - 1)
        });
        self.tree.nodes[id.index()] = Some(Node { style, ..Node::default() });
        self.pass.node_created(id);
        self.attach(id, parent, usize::MAX);
        id
    }

    pub fn add_grid(&mut self, parent: NodeId, style: LayoutStyle, grid: GridStyle) -> NodeId {
        let id = self.add(parent, LayoutStyle { display: Display::Grid, ..style });
        self.restyle_grid(id, |style| *style = grid);
        id
    }

    pub fn add_text(
        &mut self,
        parent: NodeId,
        style: LayoutStyle,
        words: u32,
        word_size: [f32; 2],
    ) -> NodeId {
        let id = self.add(parent, style);
        self.set_text(id, Some(Text { words, word_size }));
        id
    }

    pub fn attach(&mut self, id: NodeId, parent: NodeId, index: usize) {
        self.detach(id);
        self.tree.node_mut(id).parent = Some(parent);
        let siblings = &mut self.tree.node_mut(parent).children;
        let index = index.min(siblings.len());
        siblings.insert(index, id);
        self.pass.child_inserted(parent, index, id);
    }

    pub fn detach(&mut self, id: NodeId) {
        if let Some(parent) = self.tree.node_mut(id).parent.take() {
            let siblings = &mut self.tree.node_mut(parent).children;
            let index = siblings.iter().rposition(|child| *child == id).unwrap();
            siblings.remove(index);
            self.pass.child_removed(parent, index);
        }
    }

    pub fn remove(&mut self, id: NodeId) {
        self.detach(id);
        for id in self.tree.subtree(id) {
            self.tree.nodes[id.index()] = None;
            self.pass.node_removed(id);
            self.free.push(id);
        }
    }

    pub fn restyle(&mut self, id: NodeId, change: impl FnOnce(&mut LayoutStyle)) {
        change(&mut self.tree.node_mut(id).style);
        self.pass.style_changed(id);
    }

    pub fn restyle_grid(&mut self, id: NodeId, change: impl FnOnce(&mut GridStyle)) {
        change(&mut self.tree.node_mut(id).grid);
        self.pass.style_changed(id);
    }

    pub fn set_text(&mut self, id: NodeId, text: Option<Text>) {
        self.tree.node_mut(id).text = text;
        self.pass.content_changed(id);
    }

    pub fn run(&mut self) {
        let (size, scale) = (self.tree.size, self.tree.scale);
        self.pass.run(&mut self.tree, ROOT, size, scale);
    }

    /// Left, top, width and height, after a run if one is due.
    pub fn rect(&mut self, id: NodeId) -> [f32; 4] {
        self.run();
        let Rect { x, y, width, height } = self.pass.layout_box(id).rect;
        [x, y, width, height]
    }
}

/// Runs `test` on a new scene for each processor.
pub fn on_every_processor(test: impl Fn(&mut Scene)) {
    for (name, processor) in PROCESSORS {
        println!("with {name}");
        test(&mut Scene::new(*processor));
    }
}
