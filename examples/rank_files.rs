//! Suspectra as a library: `cargo run --example rank_files -- coverage.json junit.xml`.

use std::fs::File;

use suspectra::Analysis;
use suspectra::import::Origin;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut analysis = Analysis::new();
    for path in std::env::args().skip(1) {
        analysis.add(&path, Origin::Named, File::open(&path)?);
    }
    for diagnostic in analysis.diagnostics() {
        eprintln!("{diagnostic}");
    }
    for entry in analysis.entries(0, 1)? {
        println!("{}: {} failing and {} passing tests run it", entry.element, entry.ef, entry.ep);
    }
    Ok(())
}
