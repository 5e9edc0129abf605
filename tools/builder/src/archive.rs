//! The release archive for this platform: a zip that works wherever it is unpacked.

use std::env::consts::OS;

use anyhow::Result;

use crate::{Checkout, notices, packing, web};

const PACKAGES: &str = "-p roguewright-studio -p roguewright-player -p roguewright-cli -p roguewright-ffi";

pub fn build(checkout: &Checkout) -> Result<()> {
    web::build(checkout)?;
    checkout.build(&format!("--release {PACKAGES}"))?;
    let file = packing::pack(checkout.root, &checkout.target, &notices::of(checkout, PACKAGES)?)?;
    for system in ["windows", "macos", "linux"] {
        if system != OS && !checkout.target.join("players").join(system).is_dir() {
            eprintln!("It cannot export for {system}, since players/{system} is not in the target folder.");
        }
    }
    eprintln!("The archive: {}", file.display());
    Ok(())
}
