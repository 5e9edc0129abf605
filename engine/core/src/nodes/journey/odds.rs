//! Drawing entries at random: from an act's lists, and from pools.

use crate::kernel::draws::WEIGHT;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package.value(&WEIGHT)
}
