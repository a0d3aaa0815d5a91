//! The stock UOX3 shard, beside Python's `tomllib` and beside `tombi`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::bench::{Bench, Outcome, Target, corpus, cost, spellwright, succeed};

/// Prints the seconds that reading takes, so that Python's own start is not counted against it.
const TOMLLIB: &str = "
import pathlib, sys, time, tomllib
paths = list(pathlib.Path(sys.argv[1]).rglob('*.toml'))
def once():
    start = time.perf_counter()
    for path in paths:
        tomllib.loads(path.read_text(encoding='utf-8'))
    return time.perf_counter() - start
print(min(once() for _ in range(5)))
";

fn tomllib_seconds(pack: &Path) -> Outcome<f64> {
    let output = Command::new("python3").args(["-c", TOMLLIB]).arg(pack).output()?;
    let seconds = String::from_utf8(output.stdout)?.trim().parse();
    Ok(seconds.map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?)
}

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let (shard, folder) = (corpus("uox3/current")?, tempfile::tempdir()?);
    let pack = folder.path().join("pack");
    let mut converting = spellwright(&[&"convert", &shard, &"-o", &pack]);
    let convert = cost(15, &mut converting, || drop(fs::remove_dir_all(&pack)))?;
    let python = tomllib_seconds(&pack)?;
    bench.report("convert the stock shard", convert.seconds, "s", Target::None);
    let ratio = python / convert.seconds;
    bench.report("faster than tomllib reads the result", ratio, "×", Target::AtLeast(10.0));
    bench.report("its peak memory", convert.megabytes, "MB", Target::AtMost(150.0));

    let mut checking = spellwright(&[&"check", &pack]);
    succeed(&mut checking)?;
    let check = cost(15, &mut checking, || ())?;
    let mut linting = Command::new("tombi");
    let tombi = cost(3, linting.args(["lint", "--offline"]).current_dir(&pack), || ())?;
    bench.report("check that pack", check.seconds, "s", Target::None);
    let ratio = tombi.seconds / check.seconds;
    bench.report("faster than tombi lint", ratio, "×", Target::AtLeast(20.0));
    let ratio = check.megabytes / tombi.megabytes;
    bench.report("its peak memory over tombi's", ratio, "×", Target::AtMost(1.0));
    Ok(())
}
