//! Checking the stock UOX3 shard's pack, beside `tombi`.

use std::process::Command;

use crate::bench::{Bench, Outcome, Target, corpus, cost, spellwright, succeed};

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let (shard, folder) = (corpus("uox3/current")?, tempfile::tempdir()?);
    let pack = folder.path().join("pack");
    succeed(&mut spellwright(&[&"convert", &shard, &"-o", &pack]))?;
    let mut checking = spellwright(&[&"check", &pack]);
    succeed(&mut checking)?;
    let check = cost(15, &mut checking, || ())?;
    let mut linting = Command::new("tombi");
    let tombi = cost(3, linting.args(["lint", "--offline"]).current_dir(&pack), || ())?;
    bench.report("check the stock pack", check.seconds, "s", Target::None);
    let ratio = tombi.seconds / check.seconds;
    bench.report("faster than tombi lint", ratio, "×", Target::AtLeast(20.0));
    let ratio = check.megabytes / tombi.megabytes;
    bench.report("its peak memory over tombi's", ratio, "×", Target::AtMost(1.0));
    Ok(())
}
