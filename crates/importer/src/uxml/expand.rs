//! Builds the stored tree of a document, with every instance replaced by its template's elements.
//!
//! Each call of [`Expander::element`] goes one level deeper in the result, so `MAX_DEPTH` bounds the
//! recursion. Everything that is written is paid for from a budget, so that no import can
//! exhaust memory.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{DataObject, Declarations, MAX_DEPTH, Name, Node, TextIndex, VisualTreeAsset};

use super::size::{Sizes, too_deep};
use super::{Document, Element, Instance, slips};
use crate::diagnostic::{Code, Finding, Span};
use crate::limits::{MAX_ATTRIBUTES, MAX_EXPANSION};

const ELEMENT_COST: usize = 8;
/// A name is stored once, but compared at each use.
const NAME_BYTES_PER_PART: usize = 1024;

pub(crate) struct Expansion {
    pub tree: Arc<VisualTreeAsset>,
    /// Those of the document itself. Each template is also expanded on its own, and has its own.
    pub findings: Vec<Finding>,
    /// What it took from the budget.
    pub cost: usize,
    ran_out_of_budget: bool,
    /// For each node but the first.
    #[cfg_attr(not(feature = "build"), expect(dead_code))]
    pub origins: Vec<Origin>,
}

impl Expansion {
    /// Whether expanding again with this budget would give the same.
    pub fn holds_with(&self, budget: usize) -> bool {
        !self.ran_out_of_budget && self.cost <= budget
    }
}

/// Where an element was written.
#[cfg_attr(not(feature = "build"), expect(dead_code))]
pub(crate) struct Origin {
    /// The instance whose template it is in, or 0 for the document itself.
    pub container: u32,
    /// The template that it is an instance of.
    pub template: Option<Name>,
}

/// Gives the document for a template's name, as used by another document. Nothing cuts a cycle.
pub(crate) type Templates<'a> = &'a dyn Fn(&Name, &Name) -> Option<&'a Document>;

pub(crate) fn expand<'a>(
    name: &'a Name,
    document: &'a Document,
    templates: Templates<'a>,
    sizes: &mut Sizes,
    budget: usize,
) -> Expansion {
    let mut expander = Expander {
        templates,
        budget,
        cost: 0,
        tree: VisualTreeAsset::default(),
        origins: Vec::new(),
        depths: vec![0],
        texts: FxHashMap::default(),
        styles_by_address: FxHashMap::default(),
        styles_by_content: FxHashMap::default(),
        scopes: Vec::new(),
        named_instances: Vec::new(),
        unknown_slots: Vec::new(),
        override_slips: Vec::new(),
        outermost: None,
    };
    expander.tree.nodes.push(Node::default());
    let outcome = sizes.check(name, document, templates).and_then(|()| expander.document(name, document, 0));
    let Expander { mut tree, cost, mut origins, unknown_slots, override_slips, outermost, .. } = expander;
    let mut findings = [unknown_slots, override_slips].concat();
    if let Err(excess) = outcome {
        let message = format!("with its templates expanded, {excess}; the document is empty");
        findings = vec![Finding { span: outermost, ..Finding::new(Code::LimitExceeded, message) }];
        tree = VisualTreeAsset { nodes: vec![Node::default()], ..VisualTreeAsset::default() };
        origins = Vec::new();
    }
    Expansion { tree: tree.into(), findings, cost, ran_out_of_budget: cost > budget, origins }
}

struct Expander<'a> {
    templates: Templates<'a>,
    budget: usize,
    cost: usize,
    tree: VisualTreeAsset,
    origins: Vec<Origin>,
    /// For each node, the depth of the element that its children are physically put in.
    depths: Vec<usize>,
    texts: FxHashMap<&'a Name, TextIndex>,
    styles_by_address: FxHashMap<usize, u32>,
    styles_by_content: FxHashMap<Vec<u8>, u32>,
    /// The instances with overrides that we are in, outermost first, each with where its paths start in
    /// `named_instances`.
    scopes: Vec<(&'a Instance, usize)>,
    named_instances: Vec<Name>,
    unknown_slots: Vec<Finding>,
    override_slips: Vec<Finding>,
    /// The instance in the document itself that is being expanded.
    outermost: Option<Span>,
}

/// One use of a document, and the nodes that it offers to the children of its instance.
struct Use<'a> {
    name: &'a Name,
    document: &'a Document,
    container: u32,
    content_container: Option<u32>,
    slots: FxHashMap<&'a Name, u32>,
}

impl<'a> Expander<'a> {
    /// Builds a document's elements inside `container`, and gives its slots.
    fn document(
        &mut self,
        name: &'a Name,
        document: &'a Document,
        container: u32,
    ) -> Result<FxHashMap<&'a Name, u32>, String> {
        let root = &document.elements[0];
        self.pay(root.classes.len() + root.sheets.len())?;
        self.dress(container, root)?;
        let mut used =
            Use { name, document, container, content_container: None, slots: FxHashMap::default() };
        for child in &root.children {
            self.element(&mut used, *child, container, document.has_content_container)?;
        }
        if let Some(inner) = used.content_container {
            self.tree.nodes[container as usize].content_container = Some(inner);
            self.depths[container as usize] = self.depths[inner as usize];
        }
        Ok(used.slots)
    }

    fn element(
        &mut self,
        used: &mut Use<'a>,
        position: usize,
        parent: u32,
        bypasses: bool,
    ) -> Result<(), String> {
        let element = &used.document.elements[position];
        let node = self.add_node(element, parent, bypasses)?;
        self.origins.push(Origin { container: used.container, template: None });
        if element.is_content_container {
            used.content_container = Some(node);
        }
        used.slots.extend(element.slot_name.iter().map(|name| (name, node)));

        let mut slots = None;
        if let Some(instance) = &element.instance
            && let Some(template) = (self.templates)(used.name, &instance.template)
        {
            self.origins[node as usize - 1].template = Some(instance.template.clone());
            if used.container == 0 {
                self.outermost = Some(element.span.clone());
            }
            let (scope_count, name_count) = (self.scopes.len(), self.named_instances.len());
            self.named_instances.extend(element.name.clone());
            if !instance.overrides.is_empty() {
                self.scopes.push((instance, self.named_instances.len()));
            }
            slots = Some(self.document(&instance.template, template, node)?);
            if used.container == 0 {
                let first = node as usize + 1;
                slips::check_overrides(
                    &instance.written_overrides,
                    &self.tree,
                    first,
                    &mut self.override_slips,
                );
            }
            self.scopes.truncate(scope_count);
            self.named_instances.truncate(name_count);
        }
        for child in &element.children {
            let slot = slots.as_ref().and_then(|slots| self.slot_of(used, *child, slots));
            self.element(used, *child, slot.unwrap_or(node), false)?;
        }
        Ok(())
    }

    fn slot_of(&mut self, used: &Use<'a>, position: usize, slots: &FxHashMap<&Name, u32>) -> Option<u32> {
        let element = &used.document.elements[position];
        let name = element.slot.as_ref()?;
        if !slots.contains_key(name) && used.container == 0 {
            let message =
                format!("the template has no slot named `{name}`; the element is added like any child");
            self.unknown_slots.push(Finding::new(Code::InvalidSlot, message).at(element.span.clone()));
        }
        slots.get(name).copied()
    }

    fn pay(&mut self, cost: usize) -> Result<(), String> {
        self.cost = self.cost.saturating_add(cost);
        if self.cost > self.budget {
            return Err(format!("this import is larger than the limit of {MAX_EXPANSION} parts"));
        }
        Ok(())
    }

    fn add_node(&mut self, element: &'a Element, parent: u32, bypasses: bool) -> Result<u32, String> {
        let position = self.tree.nodes.len() as u32;
        let depth = self.depths[parent as usize] + 1;
        if depth >= MAX_DEPTH {
            return Err(too_deep());
        }
        self.pay(ELEMENT_COST * (1 + element.objects.len()) + element.classes.len() + element.sheets.len())?;

        let node = Node {
            parent,
            bypasses_content_container: bypasses,
            type_name: element.type_name.as_ref().map(|name| self.text(name)).unwrap_or_default(),
            base_type: element.base_type.as_ref().map(|name| self.text(name)),
            name: element.name.as_ref().map(|name| self.text(name)),
            style: element.style.as_ref().map(|style| self.style(style)),
            attributes: self.attributes(element)?.into(),
            ..Node::default()
        };
        self.tree.nodes.push(node);
        self.depths.push(depth);
        self.dress(position, element)?;

        let first_object = self.tree.objects.len();
        for object in &element.objects {
            let object = DataObject {
                owner: position,
                parent: object.parent.map(|parent| (first_object + parent) as u32),
                type_name: self.text(&object.type_name),
                attributes: self.pairs(&object.attributes)?,
            };
            self.tree.objects.push(object);
        }
        Ok(position)
    }

    /// Adds the classes and sheets of `element` that the node does not have yet.
    fn dress(&mut self, node: u32, element: &'a Element) -> Result<(), String> {
        let classes: Vec<_> = element.classes.iter().map(|class| self.text(class)).collect();
        let sheets: Vec<_> = element.sheets.iter().map(|sheet| self.text(sheet)).collect();
        let node = &mut self.tree.nodes[node as usize];
        for (held, added) in [(&mut node.classes, classes), (&mut node.sheets, sheets)] {
            held.extend(added);
            if held.len() > 1 {
                let mut seen = FxHashSet::default();
                held.retain(|text| seen.insert(*text));
            }
        }
        if node.longest_list() > MAX_ATTRIBUTES {
            return Err(format!(
                "an element has more attributes, classes or sheets than the limit of {MAX_ATTRIBUTES}"
            ));
        }
        Ok(())
    }

    /// The element's attributes with the overrides applied. Of several for one name the outermost wins,
    /// then the one with the longer path, then the first written.
    fn attributes(&mut self, element: &'a Element) -> Result<Vec<(TextIndex, TextIndex)>, String> {
        let mut overrides = Vec::new();
        if let Some(name) = element.name.as_ref().filter(|_| !self.scopes.is_empty()) {
            self.named_instances.push(name.clone());
            for (instance, start) in &self.scopes {
                let path = &self.named_instances[*start..];
                let paths = (path.len() > 1).then_some(path).into_iter().chain([std::slice::from_ref(name)]);
                overrides.extend(paths.filter_map(|path| instance.overrides.get(path)).flatten());
            }
            self.named_instances.pop();
            self.pay(overrides.len() + self.scopes.len())?;
        }
        if overrides.is_empty() {
            return self.pairs(&element.attributes);
        }
        let mut winners = FxHashMap::default();
        for pair in overrides.iter().rev() {
            winners.insert(&pair.0, *pair);
        }
        let mut pairs: Vec<_> =
            element.attributes.iter().map(|own| winners.remove(&own.0).unwrap_or(own)).collect();
        pairs.extend(overrides.iter().filter_map(|added| winners.remove(&added.0)));
        self.pairs(pairs)
    }

    fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = &'a (Name, Name)>,
    ) -> Result<Vec<(TextIndex, TextIndex)>, String> {
        let store = |(name, value): &'a (Name, Name)| {
            self.pay(VisualTreeAsset::parts_of_attribute(name, value))?;
            Ok((self.text(name), self.text(value)))
        };
        pairs.into_iter().map(store).collect()
    }

    fn text(&mut self, text: &'a Name) -> TextIndex {
        self.cost += text.len() / NAME_BYTES_PER_PART;
        *self.texts.entry(text).or_insert_with(|| {
            self.tree.texts.push(text.clone());
            TextIndex(self.tree.texts.len() as u32 - 1)
        })
    }

    fn style(&mut self, style: &Declarations) -> u32 {
        *self.styles_by_address.entry(Arc::as_ptr(style).addr()).or_insert_with(|| {
            let content = postcard::to_stdvec(style).expect("plain data always serialises");
            *self.styles_by_content.entry(content).or_insert_with(|| {
                self.tree.styles.push(style.clone());
                self.tree.styles.len() as u32 - 1
            })
        })
    }
}
