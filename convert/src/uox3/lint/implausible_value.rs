use std::ops::{Range, RangeInclusive};

use spellwright_schema::{Ai, Diagnostic, Rule, Severity, Skill};

use super::example::NPCS;
use super::numbers::Field;
use crate::uox3::dfn::{BlockKind, SpellTag, Tag};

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
/// Past the last hue, and short of the bits that say how one is drawn, as ghosts use them.
const NO_HUES: Range<i64> = 3001..0x4000;

/// What a number stands for.
enum Meaning {
    Skill,
    Hue,
    Ai,
    /// One of a run of values, and a sentence that says which.
    Within(RangeInclusive<i64>, &'static str),
}

fn meaning(field: &Field<'_>, position: usize) -> Option<Meaning> {
    let within = |values, help| Some(Meaning::Within(values, help));
    match (field.subject.kind(), field.tag(), position) {
        (BlockKind::Hues, ..)
        | (_, Some(Tag::Color | Tag::Skin | Tag::SayColor | Tag::EmoteColor), _) => {
            Some(Meaning::Hue)
        }
        (BlockKind::Spell, ..) => match SpellTag::named(field.entry.key)? {
            SpellTag::LoSkill | SpellTag::HiSkill | SpellTag::ScrollLo | SpellTag::ScrollHi => {
                Some(Meaning::Skill)
            }
            SpellTag::Circle => within(1..=8, "circles run from 1 to 8"),
            SpellTag::Mana | SpellTag::Stamina => {
                within(0..=1000, "a cost runs from 0 to a few hundred")
            }
            _ => None,
        },
        (_, Some(Tag::Skill(_) | Tag::ToTame | Tag::ToProv), _)
        | (_, Some(Tag::ToPeace), 0)
        | (_, Some(Tag::SkillByNumber), 1) => Some(Meaning::Skill),
        (_, Some(Tag::SkillByNumber), _) => {
            within(0..=Skill::ALL.len() as i64 - 1, "skills are numbered from 0 to 57")
        }
        (_, Some(Tag::NpcAi), _) => Some(Meaning::Ai),
        (_, Some(Tag::FleeAt | Tag::ReattackAt | Tag::SplitChance), _)
        | (_, Some(Tag::TamedHunger | Tag::TamedThirst), 1) => {
            within(-1..=100, "it is a percentage")
        }
        (_, Some(Tag::SpAttack), _) => {
            within(-1..=8, "it is a tier from 1 to 8, not a spell's id or a mask")
        }
        (_, Some(Tag::NpcWander), _) => within(0..=8, "the ways to wander run from 0 to 8"),
        (_, Some(Tag::PoisonStrength), _) => within(0..=5, "poisons run from 1 to 5"),
        (_, Some(Tag::Layer), _) => within(0..=29, "layers run from 1 to 29"),
        (_, Some(Tag::Movable), _) => within(0..=4, "it runs from 0 to 4"),
        (_, Some(Tag::Visible), _) => within(0..=3, "it runs from 0 to 3"),
        (_, Some(Tag::Decay), _) => within(0..=1, "only 1 turns decay on"),
        _ => None,
    }
}

pub(super) fn check(field: &Field<'_>) -> Option<Diagnostic> {
    if field.tag() == Some(Tag::Value) {
        let mut prices = field.values().map(|(_, price)| price);
        let (asked, paid) = (prices.next()?, prices.next()?);
        let fault = || format!("vendors ask {asked} and pay {paid}");
        let help = "the price that players pay comes first";
        // Goods that are never sold, such as logs, have no asking price.
        return (paid > asked && asked > 0)
            .then(|| field.report(&RULE, field.text, &fault()).help(help));
    }
    field.values().enumerate().find_map(|(position, (word, value))| {
        let (fault, help) = match meaning(field, position)? {
            Meaning::Skill if value > MOST_SKILL => (
                format!("that is a skill of {}", value / 10),
                "skills are in tenths: 1000 is 100.0",
            ),
            Meaning::Hue if NO_HUES.contains(&value) => {
                (format!("no client has the hue {word}"), "hues run from 0 to 3000 (0x0BB8)")
            }
            Meaning::Ai if Ai(value as u16).name().is_none() => {
                (format!("there is no behaviour {word}"), "use 0, 1, 2, 4 to 12, 17, 32, 88 or 666")
            }
            Meaning::Within(values, help) if !values.contains(&value) => {
                (format!("{word} is out of range"), help)
            }
            _ => return None,
        };
        Some(field.report(&RULE, word, &fault).help(help))
    })
}
