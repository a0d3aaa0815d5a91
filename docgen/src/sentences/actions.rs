//! The words for each kind of effect.

use spellwright_schema::internal::Expr;
use spellwright_schema::{
    Action, AnyPool, AreaShape, Damage, DamageStage, Destination, Drain, Effect, Formula, Heal,
    Number, PoisonLevel, Pool, Range, Resist, Rules,
};

use super::amounts::{Amount, between};
use super::{Line, only};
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

/// The formula with the opposite sign.
fn opposite(formula: &Formula) -> Option<Formula> {
    match formula.root() {
        Expr::Negate(_) => formula.as_str().trim_start_matches(['-', '−']).parse().ok(),
        _ => None,
    }
    .or_else(|| format!("-({formula})").parse().ok())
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
                "tests the caster's ",
                title_case(&spaced(skill.name())),
                ": the check fails below ",
                self.amount("Fails below", low),
                " and is sure from ",
                self.amount("Sure from", high)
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
                let values: Vec<Text> =
                    with.iter().map(|(name, value)| self.named(name, value)).collect();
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
                text!["the ", spaced(name), " is ", value]
            }
            Action::Report { name, value, unit } => {
                let unit = unit.as_ref().map(|unit| format!(" {unit}"));
                text!["gives ", self.named(name, value), unit]
            }
            Action::Message { text, .. } => text!["tells ", whom, " “", text.as_str(), "”"],
            Action::Event { name, values } => {
                let values: Vec<Text> =
                    values.iter().map(|(name, value)| self.named(name, value)).collect();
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

    /// "range 20", "range equal to the caster's level".
    fn named(&mut self, name: &str, value: &Formula) -> Text {
        let name = spaced(name);
        self.measure(&capitalised(&name), value)
            .of(|figure| Text::join([(&name).into(), figure], " "))
    }

    /// " to the caster", where that is not plain.
    fn to_whom(&self) -> Text {
        (self.whom != "the target").then(|| text![" to ", self.whom]).into()
    }

    fn damage(&mut self, damage: &Damage) -> Text {
        let element = damage.element.as_ref().map(|element| name_of(element) + " ");
        let unit = |figure| text![figure, " ", element.as_ref(), "damage"];
        let spell = self.teller.spell;
        let lands = !damage.direct && damage.skips != Some(DamageStage::Landing);
        let after = damage.after.or(spell.damage_delay.filter(|_| lands));
        let after = after.filter(|it| it.millis() > 0).map(|it| long_time(it.to_number()));
        let mut said = match self.measure("Damage", &damage.amount) {
            figure @ Amount::Figure(_) => {
                text![
                    "deals ",
                    figure.of(unit),
                    self.to_whom(),
                    after.map(|it| text![" after ", it])
                ]
            }
            // Words for an amount run on, so they come last.
            words => {
                let whom = (self.whom != "the target").then(|| self.whose().replace("'s", " "));
                text![after.map(|it| text!["after ", it, ", "]), "deals ", whom, words.of(unit)]
            }
        };
        let steps = [
            (", times ", "Times", &damage.times),
            (", divided by ", "Divided by", &damage.shared),
            (", at most ", "At most", &damage.at_most),
        ];
        for (joint, label, formula) in steps {
            let amount = formula.as_ref().map(|formula| self.amount(label, formula).to_string());
            said += amount.map(|amount| text![joint, amount.trim_end_matches(", otherwise 1")]);
        }
        if let Some(Rules::Uo(rules)) = self.teller.book.rules(spell).filter(|_| !damage.direct) {
            let is_rolled = damage.skips != Some(DamageStage::Roll);
            let has_landing = !rules.damage_landing.is_empty();
            said += match (is_rolled && !rules.damage_roll.is_empty(), lands && has_landing) {
                (true, true) => ", before its system's damage roll and the victim's defences",
                (true, false) => ", before its system's damage roll, and past all defences",
                (false, true) => ", before the victim's defences",
                (false, false) => "",
            };
            said += only(damage.lands_twice && has_landing, ", which count twice");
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
            let change = self.becomes(then);
            self.working.push(text!["Before it lands, the amount ", change, "."]);
        }
        said
    }

    /// "becomes half of the amount", for a formula that gives a new `amount`.
    pub(super) fn becomes(&mut self, formula: &Formula) -> Text {
        match self.in_words(formula, "amount") {
            Amount::Figure(words) | Amount::Phrase(words) => text!["becomes ", words],
            Amount::Depends(what) => text!["changes with ", what],
        }
    }

    fn heal(&mut self, heal: &Heal) -> Text {
        let sum = heal
            .bonus
            .as_ref()
            .and_then(|bonus| format!("({}) + {bonus}", heal.amount).parse().ok());
        let amount = self.count("Amount", sum.as_ref().unwrap_or(&heal.amount));
        let is_figure = matches!(amount, Amount::Figure(_));
        let amount = amount.of(|it| points(it, heal.pool));
        match is_figure || self.to_whom().is_empty() {
            true => text!["restores ", amount, self.to_whom()],
            false => text!["restores", self.to_whom(), " ", amount],
        }
    }

    fn drain(&mut self, drain: &Drain) -> Text {
        let is_all = drain.amount.as_str() == format!("target.{}", name_of(&drain.pool));
        let amount = if is_all {
            Amount::Figure("all the".into())
        } else {
            self.count("Amount", &drain.amount)
        };
        let is_figure = matches!(amount, Amount::Figure(_));
        let amount = amount.of(|it| points(it, drain.pool));
        let gives = only(drain.to_caster, " and gives it to the caster");
        match is_figure {
            true => text!["drains ", amount, " from ", self.whom, gives],
            false => text!["drains ", self.whom, " of ", amount, gives],
        }
    }

    /// "lowers the target's strength by 11".
    pub(super) fn change(&mut self, what: &str, by: &Formula) -> Text {
        // Whatever else it reads is taken as large, to tell a gain from a loss.
        let usual = self.teller.supposing(by, Some(1000));
        let loss = usual.filter(|it| it.high < Number::ZERO).and_then(|_| opposite(by));
        let (verb, amount) = match (loss, usual) {
            // The change is rounded down, so a loss is rounded up.
            (Some(loss), _) => {
                let words = |it: Range<Number>| between(it.map(|end| end.ceil().into()));
                let figure = self.said("Change", &loss, &words);
                ("lowers ", figure.map_or_else(|| self.amount("Change", &loss), Text::from))
            }
            (_, Some(usual)) if usual.low > Number::ZERO => ("raises ", self.whole("Change", by)),
            _ => ("changes ", self.whole("Change", by)),
        };
        text![verb, self.whose(), " ", what, " by ", amount]
    }

    fn resist(&mut self, resist: &Resist) -> Text {
        let how = match (&resist.chance, resist.window) {
            (Some(chance), _) => {
                text![", with ", self.chance(chance)]
            }
            (None, Some(window)) => format!(
                ": never below {} Resisting Spells, and always from {}",
                window.low, window.high
            )
            .into(),
            (None, None) => {
                resist.circle.map(|circle| format!(", as against circle {circle}")).into()
            }
        };
        text![self.whom, " may resist", how]
    }

    /// "a chance of 35%", from a formula in per cent.
    fn chance(&mut self, percent: &Formula) -> Text {
        let words =
            |it: Range<Number>| between(it.map(|end| end.clamp(Number::ZERO, 100.into()))) + "%";
        match self.said("Chance", percent, &words) {
            Some(figure) => text!["a chance of ", figure],
            None => self.in_words(percent, "").of(|_| "a percentage chance".into()),
        }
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
            Some((between(bounds), level.name.clone()))
        };
        let each: Option<Vec<_>> = (0..).zip(self.poison_levels()).map(at_level).collect();
        let odds = match each.as_deref() {
            Some([(weakest, _), others @ ..]) => {
                self.cite("Chance", chance);
                let others = others.iter().filter(|(chance, _)| chance != weakest);
                let others = others.map(|(chance, name)| format!("{chance}% if it is {name}"));
                let others = Some(Text::series(others, "and")).filter(|it| !it.is_empty());
                text!["a chance of ", weakest, "%", others.map(|it| text![", or ", it])]
            }
            _ => self.chance(chance),
        };
        text!["cures ", self.whose(), " poison, with ", odds]
    }

    fn poison(&mut self, level: &Formula) -> Text {
        let levels = self.poison_levels();
        let name = |level: Number| match usize::try_from(level.floor()) {
            Ok(at) => {
                levels.get(at).or(levels.last()).map_or(format!("level {at}"), |it| it.name.clone())
            }
            Err(_) => "no".into(),
        };
        let words = |bounds: Range<Number>| match (name(bounds.low), name(bounds.high)) {
            (low, high) if low == high => format!("{low} poison"),
            (low, high) => format!("{low} to {high} poison"),
        };
        match self.said("Strength", level, &words) {
            Some(poison) => text!["gives ", self.whom, " ", poison],
            None => {
                let strength = self.in_words(level, "").of(|_| "a level".into());
                text!["poisons ", self.whom, ", at ", strength]
            }
        }
    }

    pub(super) fn destination(&self, to: Destination) -> &'static str {
        use spellwright_schema::TargetKind::{self, Item, Location, Mobile};
        let chooses = |effect: &Effect| matches!(effect.action, Action::Choose { .. });
        match (to, self.teller.spell.target) {
            (Destination::Place, None | Some(TargetKind::None))
                if self.teller.spell.effects.iter().any(chooses) =>
            {
                "the chosen place"
            }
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
