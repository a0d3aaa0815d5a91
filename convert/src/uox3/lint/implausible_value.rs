use std::ops::Range;

use spellwright_schema::{Ai, Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::numbers::Field;
use crate::uox3::kinds::race;
use crate::uox3::server::Plausible;

pub(super) static RULE: Rule = Rule::new(
    "implausible-value",
    Severity::Warning,
    "A number is outside what the game can mean by it.",
)
.explain(
    "The server takes it, but it is almost surely a slip: a skill above 300, a percentage above \
     100, a hue that no client has, a behaviour or a layer with no meaning, or an item that \
     vendors buy for more than they ask. Skills are written in tenths, so `9500` is 950.",
)
.bad(&[(NPCS, "[rat]\n{\nWRESTLING=9500\n}\n")])
.good(&[(NPCS, "[rat]\n{\nWRESTLING=950\n}\n")]);

/// In tenths. The strongest stock creatures reach 250 points.
const MOST_SKILL: i64 = 3000;
/// Tenths that look like a skill in whole points.
const LIKE_POINTS: Range<i64> = 20..101;
const IN_TENTHS: &str = "skills are in tenths: 1000 is 100.0";
/// Past the last hue, and short of the bits that say how one is drawn, as ghosts use them.
const NO_HUES: Range<i64> = 3001..0x4000;

pub(super) fn check(field: &Field<'_>) -> Option<Diagnostic> {
    if field.subject.block.kind == &race::KIND
        && field.entry.name().is_some_and(race::is_skill_bonus)
    {
        return check_skill_bonus(field);
    }
    if field.spec.plausible[0] == Some(Plausible::Prices) {
        let mut prices = field.values().map(|(_, price)| price);
        let (asked, paid) = (prices.next()?, prices.next()?);
        let fault = || format!("vendors ask {asked} and pay {paid}");
        let help = "the price that players pay comes first";
        // Goods that are never sold, such as logs, have no asking price.
        return (paid > asked && asked > 0)
            .then(|| field.report(&RULE, field.text, &fault()).help(help));
    }
    field.values().enumerate().find_map(|(position, (word, value))| {
        let (fault, help) = match field.spec.plausible[position.min(1)]? {
            Plausible::Mastery if LIKE_POINTS.contains(&value) && !may_end_early(field, value) => {
                (format!("it never fails from a skill of {}", value as f64 / 10.0), IN_TENTHS)
            }
            Plausible::Skill | Plausible::Mastery if value > MOST_SKILL => {
                (format!("that is a skill of {}", value / 10), IN_TENTHS)
            }
            Plausible::Hue if NO_HUES.contains(&value) => {
                (format!("no client has the hue {word}"), "hues run from 0 to 3000 (0x0BB8)")
            }
            Plausible::Behaviour if Ai(value as u16).name().is_none() => {
                (format!("there is no behaviour {word}"), "use 0, 1, 2, 4 to 12, 17, 32, 88 or 666")
            }
            Plausible::Within(low, high, help) if !(low..=high).contains(&value) => {
                (format!("{word} is out of range"), help)
            }
            _ => return None,
        };
        Some(field.report(&RULE, word, &fault).help(help))
    })
}

/// A race's bonus is a position in `[COMBAT MODS]`, which is easily taken for a percentage.
fn check_skill_bonus(field: &Field<'_>) -> Option<Diagnostic> {
    let (word, position) = field.values().next()?;
    let count = race::bonuses_of_shard(field.subject.library).len();
    (position >= count as i64).then(|| {
        let fault = format!("[COMBAT MODS] has no entry {word}");
        let help = "write the position of a bonus in that block, counting from 0, not the bonus";
        field.report(&RULE, word, &fault).help(help)
    })
}

/// Whether the line is a recipe's `SKILL` whose low `end` is no sign of a wrong unit: it starts
/// at 0, or it starts above its end, which `upside-down-window` reports.
fn may_end_early(field: &Field<'_>, end: i64) -> bool {
    let start = field.entry.value().split(' ').nth(1).and_then(|word| field.subject.number(word));
    start.is_some_and(|start| start == 0 || start > end)
}
