//! Registers the weight with which entries are drawn at random, so that modifiers can change it. There are no nodes
//! here; `kernel::draws` does the drawing.

use crate::kernel::draws::WEIGHT;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package.value(&WEIGHT)
}
