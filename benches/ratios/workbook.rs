//! Converting a workbook.

use std::hint::black_box;
use std::path::Path;

use calamine::{Reader, Xlsx, open_workbook};

use crate::bench::{Bench, Outcome, Target, corpus, quickest, spellwright, succeed};

const ROUNDS: usize = 9;

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let workbook = corpus("tabletop/pathfinder_spells.xlsx")?;
    let scratch = tempfile::tempdir()?;
    let (mut alone, mut converting) = (f64::INFINITY, f64::INFINITY);
    // Turn about, so that a busy moment does not fall on one side only.
    for round in 0..ROUNDS {
        let pack = scratch.path().join(round.to_string());
        let convert = || succeed(&mut spellwright(&[&"convert", &workbook, &"-o", &pack]));
        alone = alone.min(quickest(1, || read_every_sheet(&workbook))?);
        converting = converting.min(quickest(1, convert)?);
    }
    bench.report("convert the Pathfinder workbook, 2,905 spells", converting, "s", Target::None);
    let ratio = converting / alone;
    bench.report("the same, over calamine alone reading it", ratio, "×", Target::AtMost(1.5));
    Ok(())
}

fn read_every_sheet(path: &Path) -> Outcome {
    let mut book: Xlsx<_> = open_workbook(path)?;
    for name in book.sheet_names() {
        black_box(book.worksheet_range(&name)?);
    }
    Ok(())
}
