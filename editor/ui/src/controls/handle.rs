//! What a painted control needs to be moved by keys, and to make one undo step of each use.

use egui::{EventFilter, Id, Key, Modifiers, Response, Ui};

/// How many steps right and down the arrow keys have moved a control that has the focus. It keeps those keys, and takes
/// the focus once it has been dragged.
pub fn arrows(ui: &Ui, control: &Response) -> [i32; 2] {
    if control.drag_stopped() {
        control.request_focus();
    }
    if !control.has_focus() {
        return [0; 2];
    }
    let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(control.id, filter));
    ui.input_mut(|input| {
        let mut count = |key| input.count_and_consume_key(Modifiers::NONE, key) as i32;
        [count(Key::ArrowRight) - count(Key::ArrowLeft), count(Key::ArrowDown) - count(Key::ArrowUp)]
    })
}

/// The gesture of one press on a control, or of all that keys do while it has the focus. Ask in each frame.
pub fn gesture(ui: &Ui, control: &Response) -> Id {
    let (key, pass) = (control.id.with("gesture"), ui.ctx().cumulative_pass_nr());
    if control.gained_focus() || control.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
        ui.data_mut(|data| data.insert_temp(key, pass));
    }
    let gesture = key.with(ui.data(|data| data.get_temp::<u64>(key)));
    if control.drag_stopped() {
        ui.data_mut(|data| data.insert_temp(key, pass + 1));
    }
    gesture
}
