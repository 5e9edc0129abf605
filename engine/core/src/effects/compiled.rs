//! A game as the interpreter runs it: its tables, and the nodes that its programs and formulas are made of.

use std::ops::Deref;

use super::packages::OutsideNode;
use super::{ConditionNode, EntryNode, LocationNode, NumberNode, Packages, Pronoun, Step, ThingsNode};
use crate::declare::fields::EntryId;
use crate::document::{Document, Path};
use crate::tables::{RecentTexts, Tables};

/// A game that is ready to play. It dereferences to its [`Tables`], which are all that code below the interpreter is
/// given.
pub struct Compiled {
    pub tables: Tables,
    pub packages: Packages,
    /// If the game has been translated, its document as it is written.
    pub untranslated: Option<Document>,
    /// The rules text of each entry as views have needed it.
    pub texts: Box<[RecentTexts]>,
    /// The steps of all programs. Those of one program stand side by side.
    pub steps: Vec<CompiledStep>,
    pub numbers: Vec<Box<dyn NumberNode>>,
    pub conditions: Vec<Box<dyn ConditionNode>>,
    pub things: Vec<Box<dyn ThingsNode>>,
    pub(crate) entry_nodes: Vec<Box<dyn EntryNode>>,
    pub(crate) locations: Vec<Box<dyn LocationNode>>,
    /// For each of `things`, the pronoun that it is, if any.
    pub pronouns: Vec<Option<Pronoun>>,
    pub value_paths: ValuePaths,
    /// The lines of scenarios and the steps of caves, each with where it is written.
    pub outside_nodes: Vec<(OutsideNode, Path)>,
}

impl Deref for Compiled {
    type Target = Tables;

    #[inline]
    fn deref(&self) -> &Tables {
        &self.tables
    }
}

impl Compiled {
    /// One of the nodes that are run outside the interpreter, if it is of the family whose trait object is `T`.
    pub fn outside_node<T: ?Sized + 'static>(&self, index: u32) -> Option<(&T, &Path)> {
        let (node, path) = self.outside_nodes.get(index as usize)?;
        Some((node.downcast_ref::<Box<T>>()?, path))
    }
}

/// Where each of the game's value nodes is written.
#[derive(Default)]
pub struct ValuePaths {
    pub numbers: Vec<Path>,
    pub conditions: Vec<Path>,
    pub things: Vec<Path>,
    pub entries: Vec<Path>,
    pub locations: Vec<Path>,
}

/// One step of a program, with where it is written.
pub struct CompiledStep {
    pub node: Box<dyn Step>,
    /// The local that holds its result, if that has a name.
    pub result: Option<u32>,
    pub entry: EntryId,
    pub path: Path,
    /// A designer wrote the step, and not the compiler.
    pub is_row: bool,
}
