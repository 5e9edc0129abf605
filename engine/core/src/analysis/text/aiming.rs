//! Numbers that a program keeps only to aim by. Players are told what they will see of them, and not how they are kept.

use super::phraser::Phraser;
use super::programs::{bracketed, name_used};
use crate::analysis::Site;
use crate::document::{Json, Section};
use crate::language::{Message, Value};
use crate::number::Number;

impl Phraser<'_> {
    /// Says some steps at the head of `rows` in terms of aim, if they are for that, and gives how many they are.
    pub(super) fn aiming(self, rows: &[Site<'_>]) -> Option<(usize, Value)> {
        match (rows, rows.first()?.json().kind().filter(|_| self.for_players)?) {
            ([naming, later @ ..], "name_number") => Some((1, self.taking_aim(naming, later)?)),
            ([shot, count, ..], "shoot") => Some((2, self.spiral(shot, count)?)),
            _ => None,
        }
    }

    /// “Take aim at the target”, for a direction that is named for later steps to go in.
    fn taking_aim(self, naming: &Site<'_>, later: &[Site<'_>]) -> Option<Value> {
        let direction = naming.field("value").filter(|value| value.json().kind() == Some("direction"))?;
        let is_use = |node: &Json| name_used(node).is_some_and(|name| naming.json().text("as") == Some(name));
        let is_aim = later.iter().all(|row| is_only_an_angle(row.json(), &is_use));
        is_aim.then(|| self.with_fields(Message::new("take-aim"), &direction).into())
    }

    /// “Shoot 4 Spits, turning 17 degrees clockwise each time”, for a shot whose angle is a hidden count that goes up.
    fn spiral(self, shot: &Site<'_>, count: &Site<'_>) -> Option<Value> {
        let angle = shot.field("angle").filter(|angle| angle.json().kind() == Some("variable"))?;
        let variable = angle.json().text("variable")?;
        let is_own = |node: &Site<'_>| node.field("of").is_some_and(|of| of.json().kind() == Some("me"));
        let is_counted =
            count.json().kind() == Some("change_variable") && count.json().text("variable") == Some(variable);
        if !(is_counted && is_own(&angle) && is_own(count)) || shot.entry(Section::Variables, variable)?.flag("visible")
        {
            return None;
        }
        let by = count.field("by")?;
        let adds = match count.field("change")?.json().as_str()? {
            "add" => true,
            "subtract" => false,
            _ => return None,
        };
        let (degrees, is_clockwise) = match self.fixed(&by) {
            Some(number) if number < Number::ZERO => ((-number).into(), !adds),
            fixed if fixed.is_some() || by.json().kind() == Some("random") => (self.value(&by), adds),
            _ => (bracketed(self.value(&by)), adds),
        };
        // If the entry's text speaks of the variable anywhere else, it has to say how that changes.
        let entry = shot.root.at(&shot.path.first(2))?;
        let is_read = |node: &Json| node.kind() == Some("variable") && node.text("variable") == Some(variable);
        is_only_an_angle(entry, &is_read).then(|| {
            let straight = self.value(&shot.with_value(shot.json().clone().without("angle")));
            let message = Message::new("spiral").with("shot", straight).with("degrees", degrees);
            message.with("clockwise", is_clockwise).into()
        })
    }
}

/// Whether each node in a value for which `is_use` holds is the whole angle of something.
fn is_only_an_angle(value: &Json, is_use: &impl Fn(&Json) -> bool) -> bool {
    let fields = value.fields().filter(|(name, field)| !(&***name == "angle" && is_use(field)));
    !is_use(value) && value.items().iter().chain(fields.map(|(_, field)| field)).all(|it| is_only_an_angle(it, is_use))
}
