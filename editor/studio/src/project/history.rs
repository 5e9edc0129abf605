//! The one undo history.

use roguewright_engine::Document;
use roguewright_engine::internal::document::{Patch, Path};

#[derive(Debug)]
pub struct UndoStep {
    pub name: String,
    /// The patches that take the step back or, once it is undone, do it again.
    pub patches: Vec<Patch>,
    /// The paths of the files that the step has added to the game's art.
    pub art: Vec<String>,
    /// The places to show after undoing the step, and after redoing it.
    pub places: [Path; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Way {
    Back,
    Forth,
}

#[derive(Debug, Default)]
pub struct History {
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    /// The gesture that the last step belongs to, while that may go on.
    gesture: Option<egui::Id>,
}

impl History {
    /// Edits of one gesture, such as typing a word, become one step.
    pub fn record(&mut self, mut step: UndoStep, gesture: Option<egui::Id>) {
        if let Some(earlier) = self.done.pop_if(|_| gesture.is_some() && gesture == self.gesture) {
            step.patches.extend(earlier.patches);
            step.art.extend(earlier.art);
            [step.places[0], _] = earlier.places;
        }
        self.done.push(step);
        self.undone.clear();
        self.gesture = gesture;
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Takes back a gesture that is still going on, leaving no trace of it. Returns whether there was one.
    pub fn abandon(&mut self, gesture: egui::Id, document: &mut Document) -> bool {
        let is_going_on = self.gesture == Some(gesture);
        if is_going_on {
            self.travel(Way::Back, document);
            self.undone.clear();
        }
        is_going_on
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.done.last().map(|step| &*step.name)
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|step| &*step.name)
    }

    /// Returns the step that was undone or redone, and the place to show.
    pub fn travel(&mut self, way: Way, document: &mut Document) -> Option<(&UndoStep, Path)> {
        self.gesture = None;
        let (from, to) = match way {
            Way::Back => (&mut self.done, &mut self.undone),
            Way::Forth => (&mut self.undone, &mut self.done),
        };
        let step = from.pop()?;
        to.push(UndoStep { patches: document.apply(step.patches)?, ..step });
        to.last().map(|step| (step, step.places[way as usize].clone()))
    }
}
