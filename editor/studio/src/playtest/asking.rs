//! The menu of a right click in the game, which leads to the entry and to the layouts under the pointer.

use egui::{Id, Popup, PopupKind, Pos2, Role, Ui};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_player::preview::{AskedAbout, Traced};
use roguewright_ui::controls::ListItem;

use crate::project::path_of;
use crate::requests::Request;
use crate::widgets::dropdown::{Item, item_at};

#[derive(Default)]
pub struct PointerMenu {
    /// Where it has been opened, and what it leads to.
    open: Option<(Pos2, Vec<Item<Path>>)>,
}

fn layout_item(root: &Site<'_>, layer: &Traced) -> Option<Item<Path>> {
    let (id, path) = (&layer.layout.id, path_of(layer));
    let name = entry_name(root.entry(Section::Layouts, id)?, id);
    // The game's own copy may have other layers than the default one that has stood in for it.
    let is_stand_in = layer.layout.is_default && root.root.at(&path.first(2)).is_some();
    let item = Item::new("layout-template", &name, if is_stand_in { path.first(2) } else { path });
    Some(Item { detail: "layout".into(), ..item })
}

impl PointerMenu {
    /// `asked` is what has been right-clicked in this frame.
    pub fn show(&mut self, ui: &Ui, root: &Site<'_>, asked: Option<AskedAbout>, requests: &mut Vec<Request>) {
        if let Some((asked, at)) = asked.zip(ui.input(|input| input.pointer.interact_pos())) {
            let entry = asked.entry.map(|entry| Path::parse(&entry)).filter(|entry| root.root.at(entry).is_some());
            let entry = entry.map(|entry| {
                let noun = entry
                    .section()
                    .and_then(|section| root.packages.section(section))
                    .map(|it| it.label.to_lowercase());
                Item { detail: noun.unwrap_or_default(), ..item_at(root, &entry, entry.clone()) }
            });
            let items = entry.into_iter().chain(asked.layers.iter().filter_map(|layer| layout_item(root, layer)));
            self.open = Some((at, items.collect()));
            // The click that has opened the menu would close it again in this frame.
            return ui.ctx().request_repaint();
        }
        let Some((at, items)) = &self.open else { return };
        let mut is_open = !items.is_empty();
        let popup = Popup::new(Id::unique("what is here"), ui.ctx().clone(), *at, ui.layer_id()).kind(PopupKind::Menu);
        popup.open_bool(&mut is_open).width(250.0).show(|ui| {
            ui.set_width(250.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            for item in items {
                let line =
                    ListItem { role: Role::MenuItem, icon_color: item.color, ..ListItem::new(&item.icon, &item.label) };
                if ui.add(line.detail(&item.detail)).clicked() {
                    requests.push(Request::ShowBeside(item.value.clone()));
                }
            }
        });
        self.open.take_if(|_| !is_open);
    }
}
