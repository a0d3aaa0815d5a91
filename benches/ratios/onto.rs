//! `export --onto` takes under a second on the stock shard, and grows linearly with it.

use std::fs;
use std::path::Path;

use crate::bench::{Bench, Cost, Outcome, Target, corpus, cost, spellwright, succeed};
use crate::scale::generate;

/// An edit that nearly every item inherits, and a new record.
const PATCH: &str = "[[item]]\nid = 'base_item'\nweight = 3\n\n\
                     [[mobile]]\nid = 'kiln_king'\nbase_id = 'lich'\n";

/// The cost of exporting an edited pack onto the stock shard with so many `copies` of its NPCs
/// and items.
fn cost_of(folder: &Path, copies: usize) -> Outcome<Cost> {
    let stock = corpus("uox3/current")?;
    let shard = folder.join(format!("times{copies}"));
    let [patch, pack] = ["toml", "pack"].map(|name| shard.with_extension(name));
    generate(&stock, &shard, copies, false)?;
    fs::write(&patch, PATCH)?;
    succeed(&mut spellwright(&[&"convert", &shard, &patch, &"-o", &pack]))?;
    // Each run starts from the unedited shard, so that it has the edits to make.
    let restore = || {
        drop(fs::remove_dir_all(&shard));
        drop(generate(&stock, &shard, copies, false));
    };
    cost(3, &mut spellwright(&[&"export", &pack, &"--to", &"uox3", &"--onto", &shard]), restore)
}

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let folder = tempfile::tempdir()?;
    let (small, large) = (cost_of(folder.path(), 1)?, cost_of(folder.path(), 10)?);
    bench.report("export --onto, the stock shard", small.seconds, "s", Target::AtMost(1.0));
    let ratios =
        [("time", large.seconds / small.seconds), ("memory", large.megabytes / small.megabytes)];
    for (what, ratio) in ratios {
        let label = format!("export --onto, a shard ten times the size: {what}");
        bench.report(&label, ratio, "×", Target::AtMost(12.0));
    }
    Ok(())
}
