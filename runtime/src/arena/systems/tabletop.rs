//! What the two tabletop rule sets share in the arena: sheets, sentences and the JSON summary.

use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};
use spellwright_schema::{Number, System};

use super::terms_text;
use crate::arena::{Arena, ArenaError, Done, Entry, spoken_time};
use crate::{Command, Event, MobileId, TabletopNote, TabletopOrder};

/// Gives an order. A refusal of it is an event, as that of a cast is.
pub(super) fn order(
    arena: &mut Arena<'_>,
    actor: MobileId,
    system: &System,
    order: TabletopOrder,
) -> bool {
    arena.command(Command::Tabletop { actor, system: system.name.clone(), order }).is_ok()
}

/// A caster's figures, with its `condition`. Asking leaves no trace in the log.
pub(super) fn figures(
    arena: &mut Arena<'_>,
    who: MobileId,
    system: &System,
) -> Done<IndexMap<String, String>> {
    let told = arena.log.len();
    order(arena, who, system, TabletopOrder::Report);
    let answer = arena.log.split_off(told);
    match answer.iter().find_map(Entry::event) {
        Some(Event::Tabletop(TabletopNote::Sheet { figures, condition, .. })) => {
            let condition =
                ("condition".to_owned(), condition.as_deref().unwrap_or("none").to_owned());
            Ok(figures
                .iter()
                .map(|(name, value)| (name.clone(), value.to_string()))
                .chain([condition])
                .collect())
        }
        Some(Event::Error { message, .. }) => Err(ArenaError::new(message.as_str())),
        _ => Err(ArenaError::new(format!("{} has no sheet", arena.name(who)))),
    }
}

/// The figures as a line of a sheet.
pub(super) fn line(figures: &IndexMap<String, String>) -> String {
    let telling = figures.iter().filter(|(_, value)| *value != "none");
    telling.map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
}

fn hours(hours: Number) -> String {
    spoken_time(
        hours.checked_mul(3_600_000.into()).map_or(0, |millis| millis.floor().unsigned_abs()),
    )
}

pub(super) fn sentence(arena: &Arena<'_>, event: &Event) -> Option<String> {
    let Event::Tabletop(note) = event else { return None };
    let who = |mobile: &MobileId| arena.name(*mobile);
    Some(match note {
        TabletopNote::Sum { name, terms, total, .. } => {
            let name = match name.as_str() {
                "excess" => "Excess",
                "throw" => "Throw",
                _ => "Margin",
            };
            format!("{name} {total} = {}", terms_text(terms))
        }
        TabletopNote::Gives { name, text } => {
            format!("the chart gives {text} for {}", name.replace('_', " "))
        }
        TabletopNote::Backfire { caster, name, excess } => {
            let excess = excess.map(|excess| format!(", at Excess {excess}")).unwrap_or_default();
            format!("{} suffers {name}{excess}", who(caster))
        }
        TabletopNote::Insane { caster, condition, lasts_ms, levels_lost, ban_ms } => {
            let lasts = lasts_ms.map_or("good".to_owned(), spoken_time);
            let ban = spoken_time(*ban_ms);
            format!(
                "{}: {condition} for {lasts}; levels lost: {levels_lost}; no casting for {ban}",
                who(caster)
            )
        }
        TabletopNote::PointsSpent { caster, what, amount, left } => {
            let left = left.map(|left| format!(", and has {left}")).unwrap_or_default();
            let what = if what.len() == 2 { what.to_uppercase() } else { what.clone() };
            format!("{} spends {amount} {what}{left}", who(caster))
        }
        TabletopNote::Tired { caster, drain } => {
            format!("{} tires: -{drain} to St, DxPh, Co, DxM and Wp", who(caster))
        }
        TabletopNote::Countered { target, by, throw } => {
            format!("{}'s counterspell takes {by} off the Throw, leaving {throw}", who(target))
        }
        TabletopNote::Studied { caster, spell, hours: spent, percent } => {
            format!(
                "{} studies {} for {}, and knows {percent}% of it",
                who(caster),
                arena.title(spell),
                hours(*spent)
            )
        }
        TabletopNote::Extended { caster, spell, ends_ms } => {
            format!(
                "{} extends {} until {}",
                who(caster),
                arena.title(spell),
                spoken_time(*ends_ms)
            )
        }
        TabletopNote::Sheet { .. } => String::new(),
    })
}

pub(super) fn summarise(event: &Event, summary: &mut Map<String, Json>) {
    match event {
        Event::Tabletop(TabletopNote::Sum { name, total, .. }) => {
            summary.entry(name.as_str()).or_insert((*total).into());
        }
        Event::Tabletop(TabletopNote::PointsSpent { what, left: Some(left), .. }) => {
            summary.entry(what.as_str()).or_insert((*left).into());
        }
        Event::Reported { name, value, .. } => {
            summary.entry("gives").or_insert(json!({}))[name.as_str()] = json!(value)
        }
        _ => {}
    }
}
