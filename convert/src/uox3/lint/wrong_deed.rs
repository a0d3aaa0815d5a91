use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::{HOUSES, ITEMS};
use super::{Subject, excerpt};
use crate::uox3::kinds::{house, item};

const DEED: (&str, &str) = (ITEMS, "[hut_deed]\n{\nID=0x14f0\nMOREX=1\n}\n");

pub(super) static RULE: Rule = Rule::new(
    "wrong-deed",
    Severity::Warning,
    "A house turns back into the deed of another house.",
)
.explain(
    "A deed builds the `[HOUSE n]` of its `MOREX`, and a house that is taken down gives its \
     `HOUSE_DEED`. Where the two disagree, usually after a block was copied, a player gets \
     another building back. Add-ons may share a deed between their two facings, and are not \
     checked.",
)
.bad(&[DEED, (HOUSES, "[HOUSE 2]\n{\nID=0x4064\nHOUSE_DEED=hut_deed\n}\n")])
.good(&[DEED, (HOUSES, "[HOUSE 1]\n{\nID=0x4064\nHOUSE_DEED=hut_deed\n}\n")]);

/// Lower graphics are add-ons.
const FIRST_MULTI: i64 = 0x4000;

pub(super) fn check(subject: Subject<'_>) -> Option<Diagnostic> {
    let Subject { library, block, .. } = subject;
    if block.kind != &house::KIND || subject.number(block.last_value(house::ID)?)? < FIRST_MULTI {
        return None;
    }
    let name = block.last_value(house::HOUSE_DEED)?;
    let deed = library.block_at(library.place_of(&item::KIND, name)?);
    let builds = deed.number(deed.block.last_value(item::MOREX)?)?;
    (builds != subject.number(block.name())?).then(|| {
        let fault = format!("its deed `{}` builds [HOUSE {builds}]", excerpt(name));
        subject.report(&RULE, name, fault).help("name its own deed, or correct that deed's `MOREX`")
    })
}
