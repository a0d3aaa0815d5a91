//! Timing, and printing figures beside their targets.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub(crate) enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

#[derive(Default)]
pub(crate) struct Bench {
    pub(crate) met: usize,
    pub(crate) missed: usize,
}

impl Bench {
    /// Prints a figure, its unit (`×` for a ratio) and whether it meets its target.
    pub(crate) fn report(&mut self, what: &str, figure: f64, unit: &str, target: Target) {
        let (bound, met) = match target {
            Target::AtLeast(least) => (format!("at least {least}"), figure >= least),
            Target::AtMost(most) => (format!("at most {most}"), figure <= most),
            Target::None => return println!("  {what:<62}{figure:>9.2} {unit}"),
        };
        *(if met { &mut self.met } else { &mut self.missed }) += 1;
        println!(
            "  {what:<62}{figure:>9.2} {unit:<4}{bound}: {}",
            if met { "met" } else { "MISSED" }
        );
    }
}

/// The seconds that the quickest of `runs` takes. Other work on the machine only ever adds time.
pub(crate) fn quickest(runs: usize, mut work: impl FnMut() -> Outcome) -> Outcome<f64> {
    (0..runs).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        work()?;
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

/// A file or folder of the corpus, which `SPELLWRIGHT_CORPUS` may move.
pub(crate) fn corpus(below: &str) -> Outcome<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let path =
        std::env::var_os("SPELLWRIGHT_CORPUS").map_or_else(beside, PathBuf::from).join(below);
    if path.exists() {
        Ok(path)
    } else {
        Err(format!("{} is missing; set SPELLWRIGHT_CORPUS", path.display()).into())
    }
}

pub(crate) fn spellwright(arguments: &[&dyn AsRef<OsStr>]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spellwright"));
    command.args(arguments);
    command
}

/// Runs a command in silence; any exit but 0 is an error.
pub(crate) fn succeed(command: &mut Command) -> Outcome {
    let status = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .map_err(|cause| format!("{command:?}: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?}: {status}").into()) }
}

/// What a command took.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
}

/// The least time and peak memory of a command over `runs`; `before` readies each, untimed.
/// A finding is no failure here, so exit 1 counts as a run.
pub(crate) fn cost(runs: usize, command: &mut Command, before: impl Fn()) -> Outcome<Cost> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut least = Cost { seconds: f64::INFINITY, megabytes: f64::INFINITY };
    for _ in 0..runs {
        before();
        let start = Instant::now();
        let used = command.spawn().map_err(|cause| format!("{command:?}: {cause}"))?.wait4()?;
        least.seconds = least.seconds.min(start.elapsed().as_secs_f64());
        least.megabytes = least.megabytes.min(used.rusage.maxrss as f64 / 1e6);
        if !matches!(used.status.code(), Some(0 | 1)) {
            return Err(format!("{command:?}: {}", used.status).into());
        }
    }
    Ok(least)
}
