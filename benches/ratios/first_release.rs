//! This build beside the first release, and the inputs on which that one was quadratic.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::bench::{Bench, Cost, Outcome, Target, corpus, cost, spellwright, succeed};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const FIRST_RELEASE: &str = "a19a369";

/// The binary that `SPELLWRIGHT_FIRST_RELEASE` names, or else one built from the git history.
fn first_release() -> Outcome<PathBuf> {
    if let Some(binary) = std::env::var_os("SPELLWRIGHT_FIRST_RELEASE") {
        return Ok(binary.into());
    }
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("first-release");
    let mut install = Command::new(env!("CARGO"));
    install.args(["install", "--locked", "--git", &format!("file://{REPOSITORY}")]);
    succeed(install.args(["--rev", FIRST_RELEASE, "spellwright", "--root"]).arg(&root))?;
    Ok(root.join("bin/spellwright"))
}

/// A binary, with a folder of its own in which it has converted the stock shard to `stock` and the
/// sample world to `sample`. Each makes its own, since the first release cannot read today's packs.
struct Side {
    binary: PathBuf,
    folder: tempfile::TempDir,
}

impl Side {
    fn new(binary: PathBuf, shard: &Path) -> Outcome<Self> {
        let side = Self { binary, folder: tempfile::tempdir()? };
        let sample = Path::new(REPOSITORY).join("fixtures");
        for (input, output) in [(shard, "stock"), (&sample, "sample")] {
            succeed(&mut side.command(&[&"convert", &input, &"-o", &output]))?;
        }
        Ok(side)
    }

    fn command(&self, arguments: &[&dyn AsRef<OsStr>]) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(arguments).current_dir(&self.folder);
        command
    }

    fn cost(&self, runs: usize, arguments: &[&dyn AsRef<OsStr>]) -> Outcome<Cost> {
        let clear = || drop(fs::remove_dir_all(self.folder.path().join("output")));
        cost(runs, &mut self.command(arguments), clear)
    }
}

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let shard = corpus("uox3/current")?;
    let old = Side::new(first_release()?, &shard)?;
    let new = Side::new(env!("CARGO_BIN_EXE_spellwright").into(), &shard)?;
    let mut compare = |what: &str,
                       runs,
                       arguments: &[&dyn AsRef<OsStr>],
                       most: [Option<f64>; 2]| {
        let (old, new) = (old.cost(runs, arguments)?, new.cost(runs, arguments)?);
        let [time, memory] = most.map(|most| most.map_or(Target::None, Target::AtMost));
        bench.report(what, new.seconds, "s", Target::None);
        bench.report("  its time over the first release's", new.seconds / old.seconds, "×", time);
        bench.report("  its memory over that", new.megabytes / old.megabytes, "×", memory);
        Outcome::Ok(())
    };
    let convert: &[&dyn AsRef<OsStr>] = &[&"convert", &shard, &"-o", &"output"];
    compare("convert the stock shard", 9, convert, [Some(1.0), Some(1.0)])?;
    let export: &[&dyn AsRef<OsStr>] = &[&"export", &shard, &"--to=moongate", &"-o", &"output"];
    compare("export it to Moongate", 7, export, [Some(0.67), Some(0.67)])?;
    compare("check its pack", 9, &[&"check", &"stock"], [None, Some(0.5)])?;
    let simulate: &[&dyn AsRef<OsStr>] =
        &[&"simulate", &"sample", &"uo:fireball", &"-n", &"1000000"];
    compare("simulate a million Fireballs", 3, simulate, [Some(0.5), None])?;
    compare(
        "docs of the sample world",
        5,
        &[&"docs", &"sample", &"-o", &"output"],
        [Some(0.5), None],
    )?;

    let ratio = dangling_ids(50_000)? / dangling_ids(5_000)?;
    bench.report(
        "check a list of 50,000 dangling ids, over 5,000",
        ratio,
        "×",
        Target::AtMost(12.0),
    );
    let ratio = piped_lines(&new, 3_000)? / piped_lines(&new, 300)?;
    bench.report("play --state with 3,000 piped lines, over 300", ratio, "×", Target::AtMost(12.0));
    Ok(())
}

fn dangling_ids(count: usize) -> Outcome<f64> {
    let folder = tempfile::tempdir()?;
    let entries: String = (0..count).map(|at| format!("{{ item_id = 'gone_{at}' }},\n")).collect();
    fs::write(folder.path().join("pack.toml"), "format = 1\n")?;
    fs::create_dir(folder.path().join("data"))?;
    let list = format!("[[loot]]\nid = 'long'\nentries = [\n{entries}]\n");
    fs::write(folder.path().join("data/list.toml"), list)?;
    Ok(cost(3, &mut spellwright(&[&"check", &folder.path()]), || ())?.seconds)
}

fn piped_lines(side: &Side, count: usize) -> Outcome<f64> {
    let [lines, state] = ["lines.txt", "state.json"].map(|name| side.folder.path().join(name));
    fs::write(&lines, (0..count).map(|at| format!("spawn lich{at} lich\n")).collect::<String>())?;
    let mut play = side.command(&[&"play", &"sample", &"--state", &state]);
    crate::bench::quickest(3, || {
        let _ = fs::remove_file(&state);
        succeed(play.stdin(fs::File::open(&lines)?))
    })
}
