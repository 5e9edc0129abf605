//! What an enemy is like in each of its phases.

use std::ops::Range;
use std::sync::Arc;

use super::Appearance;
use crate::content::{EnemyEntry, EnemyPhase, Pattern};

/// An enemy in one phase.
#[derive(Clone, Debug)]
pub struct Form {
    pub appearance: Arc<Appearance>,
    /// The places, among all its moves, of those that it picks from.
    pub moves: Range<u32>,
    pub pattern: Pattern,
}

impl Form {
    /// One form for the start of a fight and one for each phase, or none for an enemy with no phases. The moves of the
    /// phases are taken out of them, and put after the enemy's own, so that one number says which move is meant.
    pub fn all_of(enemy: &mut EnemyEntry, appearance: &Arc<Appearance>) -> Vec<Self> {
        if enemy.phases.is_empty() {
            return Vec::new();
        }
        let mut form =
            Self { appearance: appearance.clone(), moves: 0..enemy.moves.len() as u32, pattern: enemy.pattern };
        let mut forms = vec![form.clone()];
        for phase in &mut enemy.phases {
            if !phase.moves.is_empty() {
                let first = enemy.moves.len() as u32;
                enemy.moves.append(&mut phase.moves);
                form.moves = first..enemy.moves.len() as u32;
            }
            form.pattern = phase.pattern.unwrap_or(form.pattern);
            form.appearance = Arc::new(changed(&form.appearance, phase));
            forms.push(form.clone());
        }
        forms
    }
}

fn changed(before: &Appearance, phase: &EnemyPhase) -> Appearance {
    let Appearance { entry, mut name, look } = before.clone();
    let mut look = look.illustrated(&phase.picture, phase.icon.as_deref().unwrap_or_default(), &phase.color);
    look.animation = phase.animation.clone().or(look.animation);
    look.size = phase.size.or(look.size);
    for (field, own) in [(&mut name, &phase.name), (&mut look.music, &phase.music)] {
        if !own.trim().is_empty() {
            field.clone_from(own);
        }
    }
    Appearance { entry, name, look }
}
