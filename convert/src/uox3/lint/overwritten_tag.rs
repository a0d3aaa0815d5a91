use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::lineage::slot;
use super::{Found, Subject, excerpt};
use crate::uox3::dfn::{BlockKind, BodyTag, Entry, SpellTag, Tag};

pub(super) static RULE: Rule = Rule::new(
    "overwritten-tag",
    Severity::Warning,
    "A later line of the same block undoes a tag.",
)
.explain(
    "For most tags the last one wins, and `NAME`, `SKIN` and an item's `COLOR` each share a slot \
     with their list. On an NPC, `STR` and `HPMAX` refill hits, which undoes an `HP` above them; \
     so it is with `STAMINA` and `MANA`. A repeat of the same value is not reported, and \
     neither is a `NAME` above a `NAMELIST`, which stock data uses as a label.",
)
.bad(&[(NPCS, "[rat]\n{\nFAME=150\nKARMA=-150\nFAME=300\n}\n")])
.good(&[(NPCS, "[rat]\n{\nKARMA=-150\nFAME=300\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    let kind = subject.kind();
    let is_judged = subject.is_template() || matches!(kind, BlockKind::Spell | BlockKind::Creature);
    if !is_judged || subject.block.entries.len() < 2 || subject.has_swallowed() {
        return;
    }
    // There are only so many slots, so searching them is no worse than linear.
    let mut written: Vec<(Slot, &Entry<'_>)> = Vec::with_capacity(16);
    for entry in subject.entries() {
        let Some(own) = Slot::of(kind, entry) else { continue };
        for undone in [Some(own), own.refills(kind)].into_iter().flatten() {
            let Some(at) = written.iter().position(|(slot, _)| *slot == undone) else { continue };
            let (_, earlier) = written.swap_remove(at);
            let is_repeat =
                earlier.tag == entry.tag && earlier.value.eq_ignore_ascii_case(entry.value);
            let is_label = (earlier.tag, entry.tag) == (Some(Tag::Name), Some(Tag::NameList));
            if !is_repeat && !is_label {
                let [old, new] = [earlier, entry].map(|entry| excerpt(entry.line));
                let help =
                    if undone == own { "keep one of them" } else { "move it below that line" };
                let fault = format!("`{old}` is undone by `{new}` below it");
                found.push(subject.report(&RULE, earlier.line, fault).help(help));
            }
        }
        written.push((own, entry));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Template(Tag),
    Spell(SpellTag),
    Creature(BodyTag),
}

impl Slot {
    fn of(kind: BlockKind, entry: &Entry<'_>) -> Option<Self> {
        match kind {
            BlockKind::Spell => SpellTag::named(entry.key).map(Self::Spell),
            BlockKind::Creature => BodyTag::named(entry.key).map(Self::Creature),
            _ => slot(kind, entry).map(Self::Template),
        }
    }

    /// The pool that writing this slot fills to the brim.
    fn refills(self, kind: BlockKind) -> Option<Self> {
        let (Self::Template(tag), BlockKind::Npc) = (self, kind) else { return None };
        match tag {
            Tag::Str | Tag::HpMax => Some(Self::Template(Tag::Hp)),
            Tag::Dex | Tag::StaminaMax => Some(Self::Template(Tag::Stamina)),
            Tag::Int | Tag::ManaMax => Some(Self::Template(Tag::Mana)),
            _ => None,
        }
    }
}
