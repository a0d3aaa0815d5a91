//! The words for cones, lines, chains, channels, pushes and life-steal.

use spellwright_schema::{
    Area, AreaShape, Chain, Channel, Damage, Destination, Formula, Interruption, Number, Victims,
};

use super::Line;
use super::lasting::victims;
use crate::text::{Text, text};

/// " until a move or a wound", which follows a time with ", or".
pub(super) fn until(interruptions: &[Interruption], has_time: bool) -> Text {
    let start = if has_time { ", or until " } else { " until " };
    let words = interruptions.iter().map(|it| match it {
        Interruption::Move => "a move",
        Interruption::Wound => "a wound",
    });
    (!interruptions.is_empty()).then(|| text![start, Text::series(words, "or")]).into()
}

/// ", and heals the caster by 50% of the hit points taken".
pub(super) fn leech(damage: &Damage) -> Text {
    let words = || format!(", and heals the caster by {}% of the hit points taken", damage.leech);
    (damage.leech > 0).then(words).into()
}

/// One of those whom a chain jumps to.
fn link(who: Victims) -> &'static str {
    match who {
        Victims::Foes | Victims::FoesAndCaster => "foe",
        Victims::AllButParty => "being outside the caster's party",
        Victims::Summons => "summoned creature",
        Victims::Hidden => "hidden being",
        Victims::Ghosts => "ghost",
        Victims::InSight | Victims::Living => "living being",
    }
}

impl Line<'_, '_> {
    /// "1 tile", "2 to 4 tiles".
    fn tiles(&mut self, label: &str, count: &Formula) -> Text {
        let count = self.whole(label, count);
        let unit = if count.to_string() == "1" { " tile" } else { " tiles" };
        count + unit
    }

    /// An area that is a cone or a line.
    pub(super) fn beam(&mut self, area: &Area) -> Text {
        let length = self.tiles("Length", &area.radius);
        let width = area.width.as_ref().map(|width| self.tiles("Width", width));
        let outline = match (area.shape, width) {
            (AreaShape::Cone, None) => text!["right-angled cone ", length, " long"],
            (AreaShape::Cone, Some(width)) => {
                text!["cone ", length, " long and ", width, " wide at its end"]
            }
            (_, width) => {
                text!["line ", length, " long", width.map(|it| text![" and ", it, " wide"])]
            }
        };
        let aim = self.destination(Destination::Place);
        text!["reaches ", victims(area.who), " in a ", outline, ", from the caster towards ", aim]
    }

    pub(super) fn chain(&mut self, chain: &Chain) -> Text {
        let (jumps, radius) =
            (self.whole("Jumps", &chain.jumps), self.tiles("Jump", &chain.radius));
        let times = if jumps.to_string() == "1" { "once".into() } else { jumps + " times" };
        text![
            "reaches ",
            self.whom,
            ", then jumps up to ",
            times,
            ", at most ",
            radius,
            " at a time, to the nearest ",
            link(chain.who),
            " that it has not touched"
        ]
    }

    pub(super) fn channel(&mut self, channel: &Channel) -> Text {
        text![
            "is channelled",
            self.lasting(Some(&channel.lasts)),
            until(channel.interruptions(), true),
            "; ",
            self.interval(&channel.every)
        ]
    }

    pub(super) fn push(&mut self, tiles: &Formula) -> Text {
        let pull = self.teller.supposing(tiles, None).filter(|it| it.high < Number::ZERO);
        match pull.and_then(|_| format!("-({tiles})").parse().ok()) {
            Some(pull) => {
                text!["pulls ", self.whom, " up to ", self.tiles("Tiles", &pull), " closer"]
            }
            None => text!["knocks ", self.whom, " back up to ", self.tiles("Tiles", tiles)],
        }
    }
}
