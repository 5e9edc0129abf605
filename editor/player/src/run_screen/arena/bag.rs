//! The subject of the bag: a hero's equipment, weapons and relics.

use egui::Role;
use roguewright_engine::internal::skin::{Collection, Command, Purpose, State};
use roguewright_engine::view::{BagView, EquipmentView};

use super::super::hud::Hud;
use crate::subject::{Action, Subject};
use crate::{presenting, words};

fn piece(piece: &EquipmentView) -> Subject<'_> {
    let tile = presenting::ranked_tile(&piece.face, piece.slot.clone()).state(State::Selected, piece.is_worn);
    match piece.input {
        Some(input) => {
            tile.labelled(Role::Button, words::about("input-wear", &piece.face.name)).choice(Some(Action::Input(input)))
        }
        None => tile,
    }
}

pub fn subject<'a>(hud: Hud<'a>, bag: &'a BagView) -> Subject<'a> {
    let equipment = |is_worn| bag.equipment.iter().filter(move |it| it.is_worn == is_worn).map(piece);
    let tiles = |all: &'a [_], kind| all.iter().map(move |face| presenting::ranked_tile(face, words::say(kind)));
    hud.bare(Purpose::Bag)
        .list(Collection::Slots, equipment(true))
        .list(Collection::Goods, equipment(false))
        .list(Collection::Weapons, tiles(&bag.weapons, "kind-weapon"))
        .list(Collection::Relics, tiles(&bag.relics, "kind-relic"))
        .offers(Command::Close, true)
}
