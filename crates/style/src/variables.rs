//! Custom properties and `var()`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use uitk_asset::{AssetRef, Name, Needs, Token};

/// Unity's limit on the values in one declaration.
const MAX_VALUES: usize = 100;
/// The arguments of functions do not count toward that, so that calculations and gradients have room.
const MAX_TOKENS: usize = 10 * MAX_VALUES;
/// Variables that expand to nothing escape that limit, so lookups have one too.
const MAX_LOOKUPS: usize = 4 * MAX_VALUES;

/// The custom properties that an element sees. Values stay as written, because Unity resolves a `var()`
/// inside one at the element that uses it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variables(Option<Arc<Layer>>);

#[derive(Debug)]
struct Layer {
    own: FxHashMap<Name, Arc<[Token]>>,
    outer: Variables,
    /// What these and the outer ones ask of the panel.
    needs: Needs,
}

impl Variables {
    /// These variables, overridden by `definitions`, of which later ones win.
    pub fn with<'a>(&self, definitions: impl Iterator<Item = (&'a Name, &'a Arc<[Token]>)>) -> Self {
        let own: FxHashMap<_, _> = definitions.map(|(name, value)| (name.clone(), value.clone())).collect();
        if own.is_empty() {
            return self.clone();
        }
        let needs =
            own.values().map(|value| Needs::of(value) & Needs::PANEL).fold(self.needs(), Needs::union);
        Self(Some(Arc::new(Layer { own, outer: self.clone(), needs })))
    }

    /// At least what any of their values asks of the panel.
    pub fn needs(&self) -> Needs {
        self.0.as_ref().map_or(Needs::empty(), |layer| layer.needs)
    }

    /// Equal addresses mean equal variables, for as long as one of the two is alive.
    pub fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |layer| Arc::as_ptr(layer).addr())
    }

    /// Whether both add the same definitions to the same outer variables.
    pub fn is_like(&self, other: &Self) -> bool {
        matches!((&self.0, &other.0), (Some(a), Some(b)) if a.outer.address() == b.outer.address() && a.own == b.own)
    }

    fn get(&self, name: &Name) -> Option<&[Token]> {
        let mut layers = std::iter::successors(self.0.as_deref(), |layer| layer.outer.0.as_deref());
        layers.find_map(|layer| layer.own.get(name)).map(|value| &**value)
    }

    /// `tokens` with each `var()` replaced; nothing if a variable is undefined or an asset is missing.
    pub fn substitute(&self, tokens: &[Token]) -> Option<SmallVec<[Token; 4]>> {
        let mut expansion =
            Expansion { variables: self, output: SmallVec::new(), open: SmallVec::new(), lookups: 0 };
        expansion.expand(tokens).ok()?;
        let (mut rest, mut values) = (&expansion.output[..], 0);
        while let Some(token) = rest.split_off_first() {
            values += 1;
            if let Token::Function(_) = token {
                rest = Token::split_at_close(rest).1;
            }
        }
        Some(expansion.output)
            .filter(|output| values <= MAX_VALUES && !output.contains(&Token::Asset(AssetRef::NONE)))
    }
}

enum Failure {
    Undefined,
    TooLarge,
}

struct Expansion<'a> {
    variables: &'a Variables,
    output: SmallVec<[Token; 4]>,
    /// The variables being expanded. One that is met again counts as undefined.
    open: SmallVec<[&'a Name; 8]>,
    lookups: usize,
}

impl<'a> Expansion<'a> {
    fn expand(&mut self, tokens: &'a [Token]) -> Result<(), Failure> {
        let mut rest = tokens;
        while let Some(token) = rest.split_off_first() {
            match token {
                Token::Var(name) => self.expand_variable(name)?,
                Token::VarOr(name) => {
                    let length = self.output.len();
                    match self.expand_variable(name) {
                        Err(Failure::Undefined) => self.output.truncate(length),
                        // All that follows is the fallback.
                        outcome => return outcome,
                    }
                }
                Token::VarOrUntilClose(name) => {
                    let (length, (fallback, after)) = (self.output.len(), Token::split_at_close(rest));
                    rest = after;
                    match self.expand_variable(name) {
                        Err(Failure::Undefined) => self.output.truncate(length),
                        Err(failure) => return Err(failure),
                        Ok(()) => continue,
                    }
                    self.expand(fallback)?;
                }
                _ if self.output.len() == MAX_TOKENS => return Err(Failure::TooLarge),
                _ => self.output.push(token.clone()),
            }
        }
        Ok(())
    }

    fn expand_variable(&mut self, name: &'a Name) -> Result<(), Failure> {
        self.lookups += 1;
        if self.lookups > MAX_LOOKUPS {
            return Err(Failure::TooLarge);
        }
        let value =
            self.variables.get(name).filter(|_| !self.open.contains(&name)).ok_or(Failure::Undefined)?;
        self.open.push(name);
        let outcome = self.expand(value);
        self.open.pop();
        outcome
    }
}
