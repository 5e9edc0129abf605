//! Registers the nodes of a skin: its layers, its beats, and the values that read what is on show.

use std::sync::Arc;

use schemars::JsonSchema;

use super::sections::merged;
use crate::content::skin::*;
use crate::declare::{Family, reflect};
use crate::effects::Package;

pub fn register(package: Package) -> Package {
    package
        .layer::<BoxLayer>(Some([100, 60]))
        .layer::<PictureLayer>(Some([80, 80]))
        .layer::<TextLayer>(Some([160, 40]))
        .layer::<GaugeLayer>(Some([160, 20]))
        .layer::<ButtonLayer>(Some([200, 48]))
        .layer::<ListLayer>(None)
        .layer::<PartLayer>(None)
        .layer::<ParticlesLayer>(None)
        .layer::<ArrowLayer>(None)
        .layer::<RoomLayer>(None)
        .beat::<MotionBeat>()
        .beat::<PoseBeat>()
        .beat::<SpriteBeat>()
        .beat::<BurstBeat>()
        .beat::<BoltBeat>()
        .beat::<FlashBeat>()
        .beat::<ShakeBeat>()
        .beat::<NumberBeat>()
        .beat::<OverlayBeat>()
        .beat::<BubbleBeat>()
        .beat::<SoundBeat>()
        .beat::<ToneBeat>()
        .skin(Family::Condition, reflect::<InState>())
        .skin(Family::Condition, reflect::<HasFact>())
        .skin(Family::Condition, reflect::<HasAny>())
        .skin(Family::Number, reflect::<ShownNumber>())
        .skin(Family::Number, reflect::<Length>())
}

impl Package {
    /// A new layer starts with this width and height or, with `None`, fills the one around it.
    fn layer<T: JsonSchema>(self, size: Option<[i64; 2]>) -> Self {
        let mut record = merged(&[reflect::<LayerBasics>, reflect::<Pins>, reflect::<Stance>, reflect::<T>], 3);
        let sides = record
            .iter_mut()
            .flat_map(|record| &mut record.fields)
            .filter(|field| matches!(&*field.name, "width" | "height"));
        for (field, length) in sides.zip(size.into_iter().flatten()) {
            Arc::make_mut(field).start = Some(length.into());
        }
        self.skin(Family::Layer, record)
    }

    fn beat<T: JsonSchema>(self) -> Self {
        self.skin(Family::Beat, merged(&[reflect::<T>, reflect::<Timing>], 0))
    }
}
