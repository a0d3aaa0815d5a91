//! Each event, in words.

use spellwright_schema::{Id, Number, Spell};

use super::paths::{place_text, word_for};
use super::{Arena, Tone, spoken_time};
use crate::status::{MEDITATION, PARALYSIS, POISON};
use crate::{Alteration, Ending, Event, Look, Millis, MobileId, Outcome, Target};

pub(super) fn tone(event: &Event) -> Tone {
    match event {
        Event::CastEnded { outcome: Outcome::Success, .. }
        | Event::Healed { .. }
        | Event::Resurrected { .. } => Tone::Good,
        Event::CastEnded { .. }
        | Event::Refused { .. }
        | Event::Error { .. }
        | Event::Damage { .. }
        | Event::Died { .. } => Tone::Bad,
        Event::Paid { .. }
        | Event::Spent { .. }
        | Event::SkillTried { .. }
        | Event::Aggression { .. } => Tone::Quiet,
        _ => Tone::Plain,
    }
}

fn spaced(word: &str) -> String {
    word.replace('_', " ")
}

fn lasting(millis: Option<Millis>) -> String {
    millis.map(|millis| format!(" for {}", spoken_time(millis))).unwrap_or_default()
}

fn listed(parts: impl Iterator<Item = String>) -> String {
    let parts: Vec<String> = parts.collect();
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

fn signed(number: Number) -> String {
    if number < Number::ZERO { number.to_string() } else { format!("+{number}") }
}

fn ending(cause: Ending) -> &'static str {
    match cause {
        Ending::Expired => "runs out",
        Ending::Replaced => "is replaced",
        Ending::Used => "is used up",
        Ending::Dispelled => "is undone",
        Ending::Broken | Ending::Death | Ending::Withdrawn => "ends",
    }
}

fn look_text(look: &Look) -> String {
    let name = look.name.as_ref().map(|name| format!("the name {name}"));
    let body = look.body.map(|body| format!("body {body:#06X}"));
    let hue = look.hue.filter(|&hue| hue != 0).map(|hue| format!("hue {hue:#06X}"));
    listed([name, body, hue].into_iter().flatten())
}

impl Arena<'_> {
    /// A spell's name for people.
    pub(super) fn title(&self, key: &Id<Spell>) -> String {
        self.venue.index.get(key).map_or_else(|| spaced(key), |spell| spell.title().to_owned())
    }

    /// The sentence for an event, or for the `group` of like ones that it begins.
    pub(super) fn sentence<'e>(
        &self,
        event: &Event,
        group: impl Iterator<Item = &'e Event>,
    ) -> Option<String> {
        let who = |mobile: &MobileId| self.name(*mobile);
        Some(match event {
            Event::CastBegan { caster, spell, delay_ms, words, .. } => {
                let says = words.as_ref().map(|words| format!("says \"{words}\" and "));
                let (title, delay) = (self.title(spell), spoken_time(*delay_ms));
                format!(
                    "{} {}begins {title}, which takes {delay}",
                    who(caster),
                    says.unwrap_or_default()
                )
            }
            Event::TargetWanted { caster, spell } => {
                format!("{} holds {} ready to aim", who(caster), self.title(spell))
            }
            Event::Asked { mobile, options, .. } => {
                format!("{} is asked to choose: {}", who(mobile), options.join(", "))
            }
            Event::CastEnded { caster, spell, target, outcome } => {
                self.end_of_cast(*caster, spell, *target, *outcome)?
            }
            Event::Refused { mobile, reason, cliloc, text } => {
                let words = text.as_ref().map_or_else(|| reason.to_string(), ToString::to_string);
                let cliloc = cliloc.map(|number| format!(" (cliloc {number})")).unwrap_or_default();
                format!("{} is refused: {words}{cliloc}", who(mobile))
            }
            Event::Error { spell: Some(spell), message } => format!("error in {spell}: {message}"),
            Event::Error { spell: None, message } => format!("error: {message}"),
            Event::Paid { mobile, pool, amount } => {
                format!("{} pays {amount} {}", who(mobile), word_for(pool))
            }
            Event::Spent { mobile, .. } => {
                let items = group.filter_map(|event| match event {
                    Event::Spent { item, amount, .. } => Some(format!("{amount} {}", spaced(item))),
                    _ => None,
                });
                format!("{} uses up {}", who(mobile), listed(items))
            }
            Event::ChargeSpent { mobile, item, charges } => {
                let item = self.ground.name_of(item.0);
                format!("{} uses a charge of {item}, which has {charges} left", who(mobile))
            }
            // A try over the whole scale is only a chance to gain, and decides nothing.
            Event::SkillTried { window, .. }
                if window.low == Number::ZERO && window.high == self.venue.uo_rules().skill_cap =>
            {
                return None;
            }
            Event::SkillTried { mobile, skill, value, window, passed } => {
                let did = if *passed { "passes" } else { "fails" };
                let skill = spaced(skill.name());
                format!("{} {did} a check of {skill}: {value} in the window {window}", who(mobile))
            }
            Event::Resisted { mobile } => format!("{} resists", who(mobile)),
            Event::Reflected { by, caster } => {
                format!("{} turns the spell back on {}", who(by), who(caster))
            }
            Event::Aggression { attacker, victim, crime: true } => {
                format!("{} attacks {}, which is a crime", who(attacker), who(victim))
            }
            Event::Aggression { .. } | Event::Regenerated { .. } => return None,
            Event::Damage { target, amount, element, .. } => {
                let element = element.map(|element| word_for(element) + " ").unwrap_or_default();
                format!("{} takes {amount} {element}damage", who(target))
            }
            Event::Healed { target, pool, amount, .. } => {
                format!("{} regains {amount} {}", who(target), word_for(pool))
            }
            Event::Drained { target, pool, amount } => {
                format!("{} loses {amount} {}", who(target), word_for(pool))
            }
            Event::Adjusted { mobile, attribute, by } => {
                format!("{} gets {} {}", who(mobile), signed(*by), spaced(attribute))
            }
            Event::StatusBegan { mobile, status, value, lasts_ms } => {
                format!(
                    "{} {}{}",
                    who(mobile),
                    self.status_began_text(status, *value),
                    lasting(*lasts_ms)
                )
            }
            Event::StatusEnded { mobile, status, cause } => {
                format!("{}'s {} {}", who(mobile), spaced(status), ending(*cause))
            }
            Event::CureTried { target, cured: true, .. } => format!("{} is cured", who(target)),
            Event::CureTried { target, .. } => format!("the cure fails on {}", who(target)),
            Event::Disguised { mobile, look } => {
                format!("{} takes {}", who(mobile), look_text(look))
            }
            Event::Revealed { mobile } => format!("{} comes into view", who(mobile)),
            Event::Died { mobile, .. } => format!("{} dies", who(mobile)),
            Event::Resurrected { mobile } => format!("{} comes back to life", who(mobile)),
            Event::Teleported { mobile, from, to } | Event::Pushed { mobile, from, to } => {
                let how = if matches!(event, Event::Pushed { .. }) { "pushed" } else { "carried" };
                format!(
                    "{} is {how} from {} to {}",
                    who(mobile),
                    place_text(*from),
                    place_text(*to)
                )
            }
            Event::Summoned { creature, master, at, lasts_ms, .. } => {
                let (at, time) = (place_text(*at), lasting(*lasts_ms));
                format!("{} appears at {at} and serves {}{time}", who(creature), who(master))
            }
            Event::HeldOut { creature, .. } => format!("{} holds out", who(creature)),
            Event::Vanished { creature, .. } => format!("{} vanishes", who(creature)),
            Event::Created { mobile, item, amount } => {
                format!("{} gets {amount} {}", who(mobile), self.venue.item_name(item))
            }
            Event::Placed { template, lasts_ms, .. } => {
                let places = group.filter_map(|event| match event {
                    Event::Placed { at, .. } => Some(format!("({})", place_text(*at))),
                    _ => None,
                });
                format!("{template} appears at {}{}", listed(places), lasting(Some(*lasts_ms)))
            }
            Event::Removed { item, .. } => match group.count() {
                1 => format!("{} goes away", self.ground.name_of(item.0)),
                all => format!("{} and {} more go away", self.ground.name_of(item.0), all - 1),
            },
            Event::ItemAltered { item, how } => {
                let how = if *how == Alteration::Consumed { "spent".into() } else { word_for(how) };
                format!("{} is {how}", self.ground.name_of(item.0))
            }
            Event::BookOpened { mobile, spells, .. } => {
                format!("{} opens a book of {} spells", who(mobile), spells.count_ones())
            }
            Event::SpellAdded { mobile, spell, .. } => {
                format!("{} copies {} into a book", who(mobile), self.title(spell))
            }
            Event::SpellWithdrawn { spell } => format!("the pack no longer has `{spell}`"),
            Event::Inscribed { mobile, spell, written } => {
                let did = if *written { "writes" } else { "spoils" };
                format!("{} {did} a scroll of {}", who(mobile), self.title(spell))
            }
            Event::Message { to, text, cliloc: Some(number) } if text.is_empty() => {
                format!("{} is told cliloc {number}", who(to))
            }
            Event::Message { to, text, .. } => format!("{} is told: {text}", who(to)),
            Event::Reported { name, value, unit } => {
                format!("{}: {value} {}", spaced(name), unit.as_deref().unwrap_or_default())
                    .trim_end()
                    .into()
            }
            Event::Host { name, values, .. } => {
                let values = values.iter().map(|(name, value)| format!(", {name} {value}"));
                format!("the host is handed the event {name}{}", values.collect::<String>())
            }
            Event::Cdlib(_) | Event::Tabletop(_) => return None,
        })
    }

    fn status_began_text(&self, status: &str, value: Option<Number>) -> String {
        let stat = status.strip_suffix("_buff").or(status.strip_suffix("_curse"));
        match (status, stat, value) {
            (POISON, ..) => format!("suffers a {} poison", self.poison_name(value)),
            (PARALYSIS, ..) => "is paralysed".to_owned(),
            (MEDITATION, ..) => "enters a trance".to_owned(),
            (_, Some(stat), Some(by)) => {
                let by = if status.ends_with("_curse") { -by.abs() } else { by };
                format!("has {} {}", signed(by), spaced(stat))
            }
            (_, _, Some(value)) => format!("is under {} ({value})", spaced(status)),
            _ => format!("is under {}", spaced(status)),
        }
    }

    fn end_of_cast(
        &self,
        caster: MobileId,
        spell: &Id<Spell>,
        target: Target,
        outcome: Outcome,
    ) -> Option<String> {
        let (who, title) = (self.name(caster), self.title(spell));
        Some(match outcome {
            Outcome::Success => match target {
                Target::None => format!("{who} casts {title}"),
                Target::Mobile(mobile) => format!("{who} casts {title} on {}", self.name(mobile)),
                Target::Item(item) => {
                    format!("{who} casts {title} on {}", self.ground.name_of(item.0))
                }
                Target::Location(place) => format!("{who} casts {title} at {}", place_text(place)),
            },
            Outcome::Fizzle => format!("{who}'s {title} fizzles"),
            Outcome::Disturbed => format!("{who} is disturbed, and loses {title}"),
            Outcome::Cancelled => format!("{who}'s {title} is broken off"),
            Outcome::Nothing => format!("{who}'s {title} comes to nothing"),
            Outcome::Backfire => format!("{who}'s {title} backfires"),
            Outcome::Insanity => format!("{who}'s {title} ends in insanity"),
            Outcome::Refused | Outcome::Asked | Outcome::Error => return None,
        })
    }
}
