//! The words for the effects that last, or hold other effects.

use spellwright_schema::{
    Action, Alternative, Area, Destination, Disguise, Effect, Field, Modify, Number, Overlap,
    React, Repeat, Seconds, Status, Summon, Trigger, Victims,
};

use super::{Line, Teller, amounts, formula, only};
use crate::page::Bullet;
use crate::text::{Text, text};
use crate::words::{counted, long_time, name_of, percent, spaced, title_case};

pub(super) fn victims(who: Victims) -> &'static str {
    match who {
        Victims::Foes => "every foe",
        Victims::FoesAndCaster => "the caster or any foe",
        Victims::AllButParty => "anyone outside the caster's party",
        Victims::Summons => "every summoned creature",
        Victims::Hidden => "everyone hidden",
        Victims::Ghosts => "every ghost",
        Victims::InSight => "everyone in sight",
        Victims::Living => "everyone alive",
    }
}

fn recast(stacking: Overlap) -> &'static str {
    match stacking {
        Overlap::Extend => ", which a second cast extends",
        Overlap::Toggle => ", which a second cast ends",
        Overlap::Replace | Overlap::Keep | Overlap::Add => "",
    }
}

impl<'a> Teller<'a> {
    /// The sentences of the effects inside an action.
    pub(super) fn below(&mut self, effect: &'a Effect, whom: &'static str) -> Vec<Bullet> {
        match &effect.action {
            Action::Area(Area { effects, .. }) => self.within(effects, "each"),
            Action::Chain(chain) => self.within(&chain.effects, "each"),
            Action::Field(Field { effects, .. }) => self.within(effects, "the victim"),
            Action::Summon(Summon { effects, .. }) => self.within(effects, "the creature"),
            Action::Choose { options } => {
                let name = |option: &Alternative| {
                    let when =
                        option.when.as_ref().map(|when| text![", if ", formula::clause(when)]);
                    text![spaced(&option.name), when]
                };
                if options.iter().all(|option| option.effects.is_empty() && option.when.is_none()) {
                    return vec![
                        (Text::series(options.iter().map(name), "or").capitalised() + ".").into(),
                    ];
                }
                let bullet = |option: &'a Alternative| Bullet {
                    below: self.within(&option.effects, whom),
                    ..name(option).capitalised().into()
                };
                options.iter().map(bullet).collect()
            }
            _ => (effect.lists().into_iter())
                .flat_map(|(_, inner)| self.within(inner, whom))
                .collect(),
        }
    }
}

impl Line<'_, '_> {
    pub(super) fn modify(&mut self, modify: &Modify) -> Text {
        let stats = modify
            .stats
            .iter()
            .map(|stat| name_of(stat).replace("armor", "armour").replace("light", "night sight"));
        let skills = modify.skills.iter().map(|skill| title_case(&name_of(skill)));
        let resistances =
            modify.resistances.iter().map(|it| name_of(it) + " resistance (in per cent)");
        let stats = stats.chain(skills).chain(resistances);
        self.change(&Text::series(stats, "and").to_string(), &modify.by)
            + self.lasting(Some(&modify.lasts))
            + only(modify.cuts_pools, ", and cuts what no longer fits under the new maximum")
    }

    pub(super) fn status(&mut self, status: &Status) -> Text {
        let value = status
            .value
            .as_ref()
            .map(|value| text![" of strength ", self.amount("Strength", value)]);
        text![
            "puts ",
            self.whom,
            " under ",
            spaced(&status.name),
            value,
            self.lasting(status.lasts.as_ref()),
            super::reach::until(&status.broken_by, status.lasts.is_some()),
            recast(status.stacking)
        ]
    }

    pub(super) fn disguise(&mut self, disguise: &Disguise) -> Text {
        let changes = [
            ("body", disguise.body.is_some()),
            ("colour", disguise.hue.is_some()),
            ("name", disguise.names.is_some()),
        ];
        let changes =
            Text::series(changes.iter().filter(|change| change.1).map(|change| change.0), "and");
        let changes = if changes.is_empty() { "look".into() } else { changes };
        text![
            "gives ",
            self.whom,
            " another ",
            changes,
            self.lasting(Some(&disguise.lasts)),
            recast(disguise.stacking)
        ]
    }

    pub(super) fn react(&mut self, react: &React) -> Text {
        let (event, amount) = match react.to {
            Trigger::MeleeTaken => ("is struck in melee", "the damage"),
            Trigger::BlowDealt => ("lands a blow", "the damage"),
            Trigger::DamageTaken => ("is hurt", "the damage"),
            Trigger::Poisoned => ("is poisoned", "the poison's level"),
            Trigger::ManaCost => ("casts a spell", "its mana"),
            Trigger::Expiry => return "when its time is up".into(),
        };
        let when = if react.once { "the next time that " } else { "whenever " };
        let only = react.only.as_ref().map(|only| text![" and ", self.clause(only)]);
        let becomes = react.becomes.as_ref().map(|becomes| {
            let Some(share) = self.teller.share_of_amount(becomes) else {
                let is_off = becomes.as_constant().is_some_and(|value| value < Number::ZERO);
                let change = text![amount, " ", self.becomes(becomes)];
                return if is_off { ", it has no effect".into() } else { text![", ", change] };
            };
            self.assume_for(becomes);
            let verb = if share < 1.0 { " falls by " } else { " rises by " };
            text![", ", amount, verb, percent((share - 1.0).abs())]
        });
        let element = react.element.map(|it| {
            text![
                if becomes.is_some() { " and" } else { "," },
                " it deals ",
                name_of(&it),
                " damage"
            ]
        });
        text![when, self.whom, " ", event, only, becomes, element]
    }

    pub(super) fn repeat(&mut self, repeat: &Repeat) -> Text {
        let times = repeat.times.as_ref().map(|times| self.whole("Times", times) + " times");
        let is_spaced = repeat.every.as_constant() != Some(Number::ZERO);
        let every = is_spaced.then(|| self.interval(&repeat.every));
        let first = repeat.first.as_ref().map(|first| text!["first after ", self.time(first)]);
        Text::join([times, every, first], ", ")
    }

    pub(super) fn area(&mut self, area: &Area) -> Text {
        let centre = if area.around_altar {
            "the champion's altar"
        } else {
            self.destination(Destination::Place)
        };
        let radius = self.whole("Radius", &area.radius);
        let tiles = if radius.to_string() == "1" { " tile of " } else { " tiles of " };
        text!["reaches ", victims(area.who), " within ", radius, tiles, centre]
    }

    pub(super) fn field(&mut self, field: &Field) -> Text {
        let mut said = text![
            "lays a line of ",
            counted(field.pieces.into(), "piece"),
            " across the way",
            self.lasting(Some(&field.lasts)),
            only(field.blocks, ", which nobody can pass"),
        ];
        if !field.effects.is_empty() {
            let who = victims(field.who).replace("everyone", "anyone").replace("every", "any");
            let again = field.every.map(|every| self.touch_interval(field, every)).map(|every| {
                text![", and again ", amounts::every(&long_time(every.to_number())), " in it"]
            });
            said += text![". It touches ", who, " who steps in", again];
        }
        said
    }

    /// A field that rests touches again at the first of its checks after the rest.
    fn touch_interval(&self, field: &Field, every: Seconds) -> Seconds {
        let rest = field.rests.as_ref().and_then(|rests| self.teller.supposing(rests, None));
        let checks = rest.and_then(|rest| rest.high.checked_div(every.to_number()));
        let checks = checks.map_or(1, Number::ceil).max(1).unsigned_abs();
        Seconds::from_millis(every.millis().saturating_mul(checks))
    }

    pub(super) fn summon(&mut self, summon: &Summon) -> Text {
        let book = self.teller.book;
        let list = summon.list.as_ref().and_then(|list| book.index.get(list));
        let listed =
            list.iter().flat_map(|list| &list.entries).filter_map(|it| it.mobile_id.as_ref());
        let all: Vec<_> =
            if list.is_some() { listed.collect() } else { summon.creatures.iter().collect() };
        // A list may have several templates of one name, such as a horse of each colour.
        let mut names = foldhash::HashSet::default();
        let all = all.iter().map(|id| book.creature(id));
        let all: Vec<Text> = all.filter(|name| names.insert(name.to_string())).collect();
        let is_choice = all.len() > 1;
        let creatures = Text::series(all, "or");
        let mut said = text![
            "summons ",
            only(is_choice, "one of "),
            creatures,
            self.lasting(summon.lasts.as_ref())
        ];
        let slots = summon
            .slots
            .filter(|&slots| slots > 0)
            .map(|slots| format!("takes {}", counted(slots.into(), "follower slot")));
        let habits = [
            slots,
            summon.hunts.then(|| "hunts the target".into()),
            summon.uncontrollable.then(|| "obeys no order".into()),
            summon.ownerless.then(|| "serves no one and attacks whoever stands there".into()),
            summon.needs_room.then(|| "comes only if the caster has follower slots free".into()),
        ];
        if let Some(pick) = summon.pick.as_ref().filter(|pick| pick.as_str() != "choice") {
            self.working.push(text!["Which one depends on ", self.teller.causes(pick, ""), "."]);
        }
        let habits = Text::series(habits.into_iter().flatten(), "and");
        if !habits.is_empty() {
            said += text!["; it ", habits];
        }
        if let Some(most) = summon.keeps {
            self.working.push(format!("A caster keeps at most {most}.").into());
        }
        said
    }
}
