//! Registers the nodes of a skin: its layers, its beats, and the values that read what is on show.

use schemars::JsonSchema;

use super::sections::merged;
use crate::content::skin::*;
use crate::declare::{Family, reflect};
use crate::effects::Package;

pub fn register(package: Package) -> Package {
    package
        .layer::<BoxLayer>()
        .layer::<PictureLayer>()
        .layer::<TextLayer>()
        .layer::<GaugeLayer>()
        .layer::<ButtonLayer>()
        .layer::<ListLayer>()
        .layer::<PartLayer>()
        .layer::<ParticlesLayer>()
        .layer::<ArrowLayer>()
        .layer::<RoomLayer>()
        .beat::<MotionBeat>()
        .beat::<PoseBeat>()
        .beat::<SpriteBeat>()
        .beat::<BurstBeat>()
        .beat::<BoltBeat>()
        .beat::<FlashBeat>()
        .beat::<ShakeBeat>()
        .beat::<NumberBeat>()
        .beat::<OverlayBeat>()
        .beat::<SoundBeat>()
        .beat::<ToneBeat>()
        .skin(Family::Condition, reflect::<InState>())
        .skin(Family::Condition, reflect::<HasFact>())
        .skin(Family::Condition, reflect::<HasAny>())
        .skin(Family::Number, reflect::<ShownNumber>())
        .skin(Family::Number, reflect::<Length>())
}

impl Package {
    fn layer<T: JsonSchema>(self) -> Self {
        self.skin(Family::Layer, merged(&[reflect::<LayerBasics>, reflect::<Pins>, reflect::<Stance>, reflect::<T>], 3))
    }

    fn beat<T: JsonSchema>(self) -> Self {
        self.skin(Family::Beat, merged(&[reflect::<T>, reflect::<Timing>], 0))
    }
}
