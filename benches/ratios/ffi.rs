//! A cast through the C interface, against one from Rust in the same small world.

use std::path::Path;
use std::process::Command;

use crate::bench::{Bench, Outcome, Target, spellwright, succeed};
use crate::engine::{RUNS, classic, fireball};

const CASTS: u32 = 200_000;

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let (root, scratch) = (env!("CARGO_MANIFEST_DIR"), tempfile::tempdir()?);
    let [source, pack, program] = ["source", "pack", "fireballs"].map(|it| scratch.path().join(it));
    std::fs::create_dir(&source)?;
    let in_rust = classic(&source)?;
    succeed(&mut spellwright(&[&"convert", &source, &"--preset", &"magery", &"-o", &pack]))?;

    // With this benchmark among the targets, cargo reuses the engine that it has just built.
    let build = "build --release -p spellwright -p spellwright-ffi --lib --bench ratios";
    succeed(Command::new(env!("CARGO")).args(build.split(' ')).current_dir(root))?;
    let library = Path::new(env!("CARGO_BIN_EXE_spellwright")).with_file_name("");
    let sources = "-O2 benches/ratios/fireballs.c examples/c/world.c -Iffi/include -Iexamples/c";
    let mut compile = Command::new("cc");
    compile.args(sources.split(' ')).arg("-o").arg(&program).arg("-L").arg(&library);
    succeed(compile.arg("-lspellwright_ffi").current_dir(root))?;

    let mut in_c = Command::new(program);
    in_c.arg(pack).args([CASTS.to_string(), RUNS.to_string()]).env("LD_LIBRARY_PATH", library);
    let seconds: f64 =
        String::from_utf8(in_c.output()?.stdout)?.parse().map_err(|_| "the C host failed")?;
    let ratio = seconds / f64::from(CASTS) / fireball(&in_rust, 0, CASTS)?;
    bench.report("a cast through C, over one from Rust", ratio, "×", Target::AtMost(2.0));
    Ok(())
}
