//! The words for each kind of effect.

use spellwright_schema::{
    Action, AnyPool, AreaShape, Damage, DamageStage, Destination, Drain, Formula, Heal, Number,
    PoisonLevel, Pool, Range, Resist, Rules,
};

use super::amounts::between;
use super::{Line, only, shown};
use crate::text::{Text, text};
use crate::words::{capitalised, long_time, name_of, share, spaced, title_case};

/// "5 hit points", "as much mana".
fn points(amount: Text, pool: AnyPool) -> Text {
    match (pool, amount.to_string()) {
        (AnyPool::Gauge(Pool::Hits), one) if one == "1" => amount + " hit point",
        (AnyPool::Gauge(Pool::Hits), share) if share.ends_with("as much") => {
            amount + " in hit points"
        }
        (AnyPool::Gauge(Pool::Hits), _) => amount + " hit points",
        _ => text![amount, " ", name_of(&pool)],
    }
}

impl<'a> Line<'_, 'a> {
    /// Starts in lower case, with the spell as its subject.
    pub(super) fn action(&mut self, action: &Action) -> Text {
        let (book, whom, whose) = (self.teller.book, self.whom, self.whose());
        match action {
            Action::Damage(damage) => self.damage(damage) + super::reach::leech(damage),
            Action::Heal(heal) => self.heal(heal),
            Action::Drain(drain) => self.drain(drain),
            Action::Modify(modify) => self.modify(modify),
            Action::Adjust { attribute, by } => self.change(&spaced(attribute), by),
            Action::Resist(resist) => self.resist(resist),
            Action::Check { skill, low, high } => text![
                "checks the caster's ",
                title_case(&spaced(skill.name())),
                ", which grows sure from ",
                self.amount("From", low),
                " to ",
                self.amount("To", high)
            ],
            Action::Poison { level } => self.poison(level),
            Action::Cure { chance } => self.cure(chance),
            Action::Paralyze { lasts } => {
                text!["freezes ", whom, self.lasting(Some(lasts)), ", or until hurt"]
            }
            Action::Disturb {} => text!["ruins ", whose, " cast and ends any paralysis"],
            Action::Hide { lasts } => text![
                "hides ",
                whom,
                self.lasting(Some(lasts)),
                ", or until a step, a blow or a cast"
            ],
            Action::Reveal {} => text!["reveals ", whom],
            Action::Reflect { lasts } => text![
                "turns back the next reflectable spell aimed at ",
                whom,
                self.lasting(lasts.as_ref())
            ],
            Action::Disguise(disguise) => self.disguise(disguise),
            Action::Status(status) => self.status(status),
            Action::React(react) => self.react(react),
            Action::End { status } => text!["ends ", whose, " ", spaced(status)],
            Action::Resurrect { .. } => text!["offers to bring ", whom, " back to life"],
            Action::Teleport { to } => text!["carries ", whom, " to ", self.destination(*to)],
            Action::Gate { lasts, .. } => text![
                "opens a gate each way between the caster and ",
                self.destination(Destination::Place),
                self.lasting(Some(lasts))
            ],
            Action::Field(field) => self.field(field),
            Action::Summon(summon) => self.summon(summon),
            Action::Dispel {} if whom == "the caster" => {
                "dispels the field or gate that it is aimed at".into()
            }
            Action::Dispel {} if self.teller.book.pack.follows_uox3() => {
                text!["may dispel ", whom, ", by Magery against Resisting Spells"]
            }
            Action::Dispel {} => {
                text!["may dispel ", whom, ", by Magery against the creature's difficulty"]
            }
            Action::Create { items, amount } => {
                let count = amount.as_ref().map(|amount| self.whole("Amount", amount) + " of ");
                let items = Text::series(items.iter().map(|item| book.item(item)), "or");
                text!["puts ", count, items, " in ", whose, " pack"]
            }
            Action::Mark {} => "marks the rune with the place where the caster stands".into(),
            Action::Lock { level } => {
                let level =
                    level.as_ref().map(|level| text![", at level ", self.whole("Level", level)]);
                text!["locks the container by magic", level]
            }
            Action::Unlock {} => "unlocks the container".into(),
            Action::Trap { power } if power.as_constant() == Some(Number::ZERO) => {
                "takes the trap off the container".into()
            }
            Action::Trap { power } => {
                text!["sets a trap of power ", self.whole("Power", power), " on the container"]
            }
            Action::Use {} => "uses the item from afar".into(),
            Action::Consume {} => "uses up what it is aimed at".into(),
            Action::Area(area) if area.shape != AreaShape::Circle => self.beam(area),
            Action::Area(area) => self.area(area),
            Action::Chain(chain) => self.chain(chain),
            Action::Channel(channel) => self.channel(channel),
            Action::Push { tiles } => self.push(tiles),
            Action::Delay { after, .. } => text!["after ", self.time(after)],
            Action::Repeat(repeat) => self.repeat(repeat),
            Action::Choose { .. } => "lets the caster choose".into(),
            Action::Cast { spell, with } => {
                let values =
                    with.iter().map(|(name, value)| text![spaced(name), " ", shown(value)]);
                let spell = book.spell(&self.teller.spell.system, spell);
                text![
                    "does to ",
                    whom,
                    " what ",
                    spell,
                    " does",
                    only(!with.is_empty(), ", with "),
                    Text::series(values, "and")
                ]
            }
            Action::Let { name, value, .. } => {
                let value = self.amount(&capitalised(&spaced(name)), value);
                text!["works out ", Text::code(spaced(name)), " as ", value]
            }
            Action::Report { name, value, unit } => {
                let unit = unit.as_ref().map(|unit| format!(" {unit}"));
                text![
                    "gives ",
                    spaced(name),
                    " ",
                    self.amount(&capitalised(&spaced(name)), value),
                    unit
                ]
            }
            Action::Message { text, .. } => text!["tells ", whom, " “", text.as_str(), "”"],
            Action::Event { name, values } => {
                let values: Vec<Text> = values
                    .iter()
                    .map(|(name, value)| {
                        text![spaced(name), " ", self.amount(&capitalised(&spaced(name)), value)]
                    })
                    .collect();
                text![
                    "leaves “",
                    spaced(name),
                    "” to the game",
                    only(!values.is_empty(), ", with "),
                    Text::series(values, "and")
                ]
            }
            // A group has no words of its own: its effects follow it.
            Action::Group { .. } => Text::default(),
        }
    }

    /// " to the caster", where that is not plain.
    fn to_whom(&self) -> Text {
        (self.whom != "the target").then(|| text![" to ", self.whom]).into()
    }

    fn damage(&mut self, damage: &Damage) -> Text {
        let element = damage.element.as_ref().map(|element| name_of(element) + " ");
        let mut said = text![
            "deals ",
            self.amount("Damage", &damage.amount),
            " ",
            element,
            "damage",
            self.to_whom()
        ];
        let spell = self.teller.spell;
        let lands = !damage.direct && damage.skips != Some(DamageStage::Landing);
        let after = damage.after.or(spell.damage_delay.filter(|_| lands));
        if let Some(after) = after.filter(|after| after.millis() > 0) {
            said += text![" after ", long_time(after.to_number())];
        }
        let steps = [
            (", times ", "Times", &damage.times),
            (", divided by ", "Divided by", &damage.shared),
            (", at most ", "At most", &damage.at_most),
        ];
        for (joint, label, formula) in steps {
            said += formula.as_ref().map(|formula| text![joint, self.amount(label, formula)]);
        }
        if let Some(Rules::Uo(rules)) = self.teller.book.rules(spell).filter(|_| !damage.direct) {
            let is_rolled = damage.skips != Some(DamageStage::Roll);
            let has_landing = !rules.damage_landing.is_empty();
            said += match (is_rolled && !rules.damage_roll.is_empty(), lands && has_landing) {
                (true, true) => ", before the rules' roll and landing steps",
                (true, false) => ", before the rules' roll, with no landing steps",
                (false, true) => ", before the rules' landing steps",
                (false, false) => "",
            };
            said += only(damage.lands_twice && has_landing, ", which it takes twice");
            if is_rolled
                && rules.damage_roll.is_empty()
                && (spell.resistable || rules.always_resistable)
            {
                said += text![
                    ", ",
                    share(damage.resisted_share.unwrap_or(rules.resisted_share)),
                    " if resisted"
                ];
            }
        }
        if let Some(then) = &damage.then {
            self.working.push(text!["Before it lands, the amount becomes ", shown(then), "."]);
        }
        said
    }

    fn heal(&mut self, heal: &Heal) -> Text {
        let sum = heal
            .bonus
            .as_ref()
            .and_then(|bonus| format!("({}) + {bonus}", heal.amount).parse().ok());
        let amount = self.whole("Amount", sum.as_ref().unwrap_or(&heal.amount));
        text!["restores ", points(amount, heal.pool), self.to_whom()]
    }

    fn drain(&mut self, drain: &Drain) -> Text {
        let is_all = drain.amount.as_str() == format!("target.{}", name_of(&drain.pool));
        let amount = if is_all { "all the".into() } else { self.whole("Amount", &drain.amount) };
        text![
            "drains ",
            points(amount, drain.pool),
            " from ",
            self.whom,
            only(drain.to_caster, " and gives it to the caster")
        ]
    }

    /// "lowers the target's strength by 11".
    pub(super) fn change(&mut self, what: &str, by: &Formula) -> Text {
        let floored =
            self.bounds("Change", by).map(|bounds| bounds.map(|end| Number::from(end.floor())));
        let (verb, amount) = match floored {
            Some(Range { low, high }) if high < Number::ZERO => {
                ("lowers ", between(Range::new(-high, -low)).into())
            }
            Some(bounds) if bounds.low > Number::ZERO => ("raises ", between(bounds).into()),
            Some(bounds) => ("changes ", between(bounds).into()),
            None => {
                match by.as_str().strip_prefix('-').and_then(|name| self.teller.worked_out(name)) {
                    Some(name) => ("lowers ", text!["that ", Text::code(spaced(name))]),
                    None => ("changes ", self.whole("Change", by)),
                }
            }
        };
        text![verb, self.whose(), " ", what, " by ", amount]
    }

    fn resist(&mut self, resist: &Resist) -> Text {
        let how = match (&resist.chance, resist.window) {
            (Some(chance), _) => {
                text![", with a chance of ", self.amount("Chance", chance), " in 100"]
            }
            (None, Some(window)) => format!(
                ", which grows sure from {} to {} Resisting Spells",
                window.low, window.high
            )
            .into(),
            (None, None) => {
                resist.circle.map(|circle| format!(", as against circle {circle}")).into()
            }
        };
        text![self.whom, " may resist", how]
    }

    fn poison_levels(&self) -> &'a [PoisonLevel] {
        match self.teller.book.rules(self.teller.spell) {
            Some(Rules::Uo(rules)) => &rules.poison.levels,
            _ => &[],
        }
    }

    fn cure(&mut self, chance: &Formula) -> Text {
        if chance.as_constant().is_some_and(|percent| percent >= 100.into()) {
            return text!["cures ", self.whose(), " poison"];
        }
        let at_level = |(at, level): (i64, &PoisonLevel)| {
            self.teller.only_unknown(chance).filter(|&name| name == "poison_level")?;
            let bounds = self.teller.supposing(chance, Some(at))?;
            let bounds = bounds.map(|end| end.floor().clamp(0, 100).into());
            Some(format!("{}% if it is {}", between(bounds), level.name))
        };
        let each: Option<Vec<String>> = (0..).zip(self.poison_levels()).map(at_level).collect();
        let odds = match each.filter(|each| !each.is_empty()) {
            Some(each) => {
                self.cite("Chance", chance);
                Text::series(each, "and")
            }
            None => self.whole("Chance", chance) + " in 100",
        };
        text!["cures ", self.whose(), " poison, with a chance of ", odds]
    }

    fn poison(&mut self, level: &Formula) -> Text {
        let levels = self.poison_levels();
        let name = |level: Number| Some(&levels.get(usize::try_from(level.floor()).ok()?)?.name);
        let names =
            self.bounds("Level", level).and_then(|bounds| name(bounds.low).zip(name(bounds.high)));
        match names {
            Some((low, high)) if low == high => text!["gives ", self.whom, " ", low, " poison"],
            Some((low, high)) => text!["gives ", self.whom, " from ", low, " to ", high, " poison"],
            None => {
                text!["poisons ", self.whom, " at level ", shown(level), ", where 0 is the weakest"]
            }
        }
    }

    pub(super) fn destination(&self, to: Destination) -> &'static str {
        use spellwright_schema::TargetKind::{self, Item, Location, Mobile};
        match (to, self.teller.spell.target) {
            (Destination::Shrine, _) => "the nearest shrine",
            (Destination::Place, Some(Item)) => "the rune's place",
            (Destination::Place, Some(Location)) => "the chosen spot",
            (Destination::Place, Some(Mobile)) => "the target",
            (Destination::Place, None | Some(TargetKind::None)) | (Destination::Caster, _) => {
                "the caster"
            }
        }
    }
}
