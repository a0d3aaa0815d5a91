//! Each rule set's numbers, as a player would look them up.

use spellwright_schema::{
    Action, AnareaRules, CambridgeRules, CdlibRules, Circle, Formula, Number, PoisonLevel,
    PoisonRules, Range, Rules, Seconds, Spell, UoRules, Window,
};

use super::spell_facts::window;
use super::tables;
use crate::book::Book;
use crate::page::{Block, Facts, Grid, Page};
use crate::sentences::shown;
use crate::text::{Text, text};
use crate::words::{capitalised, counted, dashed, name_of, percent, share, short_time};

pub(super) fn add(book: &Book<'_>, rules: &Rules, spells: &[&Spell], page: &mut Page) {
    match rules {
        Rules::Uo(rules) => uo(book, rules, spells, page),
        Rules::Cdlib(rules) => cdlib(rules, page),
        Rules::Cambridge(rules) => cambridge(book, rules, page),
        Rules::Anarea(rules) => anarea(book, rules, page),
        Rules::None {} => {}
    }
}

fn formulas(book: &Book<'_>, label: &str, all: &[(&str, &Formula)]) -> Block {
    let rows = all.iter().map(|&(what, formula)| vec![what.into(), shown(book, formula)]);
    Grid::block(label, &["What", "How it is worked out"], rows.collect())
}

/// The least and the greatest of some values.
fn extent<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<Range<T>> {
    values.map(Range::fixed).reduce(|a, b| Range::new(a.low.min(b.low), a.high.max(b.high)))
}

/// "1 s", "0.5–1.5 s".
fn times(times: impl Iterator<Item = Seconds>) -> Option<String> {
    extent(times.map(Seconds::to_number)).map(|extent| dashed(extent) + " s")
}

/// "20 to 60"; or "10–20 to 50–60", where they differ. A cast with no window never fails.
fn windows(all: impl Iterator<Item = Option<Window>> + Clone) -> Option<String> {
    let [low, high] = [|it: Window| it.low, |it: Window| it.high]
        .map(|end| extent(all.clone().flatten().map(end)).map(dashed));
    let window = low.zip(high).map(|(low, high)| format!("{low} to {high}"));
    let sure = all.clone().any(|window| window.is_none()).then(|| "never fails".to_owned());
    Some(Text::join([window, sure], ", or ").to_string()).filter(|it| !it.is_empty())
}

/// Each circle's figures are those of its spells, which may overrule the circle's own.
fn circles(rules: &UoRules, spells: &[&Spell]) -> Block {
    let row = |(number, circle): (u8, &Circle)| {
        let own: Vec<&Spell> =
            spells.iter().copied().filter(|it| it.circle == Some(number)).collect();
        let own = own.iter();
        let mana = extent(own.clone().map(|it| rules.mana(it))).map(dashed);
        let delay = times(own.clone().map(|it| rules.cast_delay(it)));
        let book = windows(own.clone().map(|it| rules.skill_window(it)));
        let scroll = windows(own.map(|it| rules.scroll_check(it)));
        let cells = [
            number.to_string(),
            mana.unwrap_or_else(|| circle.mana.to_string()),
            delay.unwrap_or_else(|| short_time(circle.cast_delay)),
            book.unwrap_or_else(|| window(circle.skill_window)),
            scroll.unwrap_or_else(|| window(circle.scroll_window)),
            window(circle.inscription_window),
        ];
        cells.map(Text::from).into()
    };
    let head = ["Circle", "Mana", "Delay", "From a book", "From a scroll", "To inscribe"];
    Grid::block("The circles", &head, (1..=u8::MAX).zip(&rules.circles).map(row).collect())
}

/// "three quarters"; or "half to three quarters", where spells have shares of their own.
fn resisted_shares(rules: &UoRules, spells: &[&Spell]) -> String {
    let effects = spells.iter().flat_map(|spell| spell.all_effects());
    let own = effects.filter_map(|(_, effect)| match &effect.action {
        Action::Damage(it) if !it.direct => Some(it.resisted_share.unwrap_or(rules.resisted_share)),
        _ => None,
    });
    match extent::<Number>(own).unwrap_or(Range::fixed(rules.resisted_share)) {
        Range { low, high } if low == high => share(low),
        Range { low, high } => format!("{} to {}", share(low), share(high)),
    }
}

fn uo(book: &Book<'_>, rules: &UoRules, spells: &[&Spell], page: &mut Page) {
    let note = "Across a window of skill, a cast grows from sure failure to sure success. Where the spells of a circle differ, the table gives the least and the most.";
    if spells.is_empty() || spells.iter().any(|spell| spell.circle.is_some()) {
        page.section("The circles", [circles(rules, spells), Block::Note(note.into())]);
    }

    let mut facts = Facts::default();
    facts.add("Usual range", counted(rules.range.into(), "tile"));
    let recovery = times(spells.iter().map(|spell| rules.recovery(spell)));
    facts.add("Recovery", recovery.unwrap_or_else(|| short_time(rules.recovery_delay)));
    if rules.disturbed_from_circle > 1 {
        facts.add("Disturbed from", format!("circle {}", rules.disturbed_from_circle));
    }
    facts.add("Disturbed by", rules.only_blows_disturb.then_some("a weapon or a fist"));
    let is_scaled = rules.damage_roll.is_empty();
    facts.add("Left if resisted", is_scaled.then(|| resisted_shares(rules, spells)));
    facts.add("Followers", counted(rules.follower_slots.into(), "slot"));
    let has_focus = rules.regeneration.mana.variables().any(|name| name == "focus");
    let all = [
        ("Chance of a skill check, up to 1", rules.skill_chance.as_ref()),
        ("Chance to resist, in 100", Some(&rules.resist_chance)),
        ("Damage is multiplied by", is_scaled.then_some(&rules.damage_scalar)),
        ("Chance to dispel, in 100", Some(&rules.dispel_chance)),
        ("Seconds lost when disturbed", Some(&rules.disturb_recovery)),
        ("Focus, for regaining mana", has_focus.then_some(&rules.regeneration.focus)),
        ("Seconds for a point of mana", Some(&rules.regeneration.mana)),
        ("A creature's highest circle", Some(&rules.creatures.highest_circle)),
    ];
    let all: Vec<_> =
        all.into_iter().filter_map(|(what, formula)| Some((what, formula?))).collect();
    let bonus =
        "Stats raise each skill below 100, and every check and formula reads the raised figure.";
    let bonus = (!rules.stat_weights.is_empty()).then(|| Block::Note(bonus.into()));
    page.section(
        "Casting",
        [Block::Facts(facts), formulas(book, "Casting", &all)].into_iter().chain(bonus),
    );
    damage_steps(book, rules, page);
    poison(book, &rules.poison, page);
}

fn damage_steps(book: &Book<'_>, rules: &UoRules, page: &mut Page) {
    let advantage =
        (!rules.damage_roll.is_empty()).then_some(("Advantage", &rules.damage_advantage));
    let roll = rules.damage_roll.iter().map(|step| ("Roll", step));
    let landing = rules.damage_landing.iter().map(|step| ("Landing", step));
    let steps: Vec<_> = advantage.into_iter().chain(roll).chain(landing).collect();
    if !steps.is_empty() {
        let note = "Each step of the roll and the landing gives the next amount. A monster's resistance is its own; a human's is that of the piece worn where the spell strikes.";
        page.section("Damage", [formulas(book, "Damage", &steps), Block::Note(note.into())]);
    }
}

fn poison(book: &Book<'_>, rules: &PoisonRules, page: &mut Page) {
    let level = |level: &PoisonLevel| {
        let by_share = || {
            format!(
                "{} of hits, from {} to {}",
                percent(level.share.to_f64()),
                level.least,
                level.most
            )
            .into()
        };
        vec![
            capitalised(&level.name).into(),
            level.damage.as_ref().map_or_else(by_share, |it| shown(book, it)),
            level
                .ticks
                .as_ref()
                .map_or_else(|| rules.ticks.to_string().into(), |it| shown(book, it)),
            short_time(level.every).into(),
        ]
    };
    let head = ["Poison", "Damage a tick", "Ticks", "Every"];
    let note = match rules.first_tick.millis() {
        0 => "The first tick comes at once.".into(),
        _ => format!("The first tick comes after {}.", short_time(rules.first_tick)),
    };
    let levels = Grid::block("Poison", &head, rules.levels.iter().map(level).collect());
    page.section("Poison", [levels, Block::Note(note.into())]);
}

fn cdlib(rules: &CdlibRules, page: &mut Page) {
    let mut facts = Facts::default();
    facts.add("Casting time, if a spell has none", short_time(rules.cast_delay()));
    facts.add("Difficulty, if a spell has none", rules.difficulty().to_string());
    facts.add("Mana lost on failure", format!("{}%", rules.failure_share()));
    facts.add("A hit breaks a cast", format!("{}%", rules.break_chance()));
    facts.add("Combat round", short_time(rules.round()));
    facts.add("Below a minimum skill", capitalised(&name_of(&rules.below_minimum)));
    page.section("Casting", [Block::Facts(facts)]);
    let guilds = rules
        .guilds
        .iter()
        .map(|(name, kind)| vec![name.into(), capitalised(&kind.to_string()).into()]);
    page.section("Guilds", [Grid::block("Guilds", &["Guild", "Kind"], guilds.collect())]);
}

fn cambridge(book: &Book<'_>, rules: &CambridgeRules, page: &mut Page) {
    let excess = text![
        "A cast's Excess is the caster's bonuses + ",
        shown(book, &rules.die),
        " + level, less the difficulty and the penalties for haste and fatigue."
    ];
    let all = [
        ("Difficulty", &rules.difficulty),
        ("Highest spell level", &rules.max_level),
        ("Standard time, in seconds", &rules.standard_time),
        ("Penalty for whole seconds less", &rules.hurry_penalty),
        ("Penalty for part of a second", &rules.split_second_penalty),
        ("Hours that fatigue lasts", &rules.fatigue_hours),
        ("Days barred after insanity", &rules.ban_days),
    ];
    page.section("Casting", [Block::Paragraph(excess), formulas(book, "Casting", &all)]);
    let own = &rules.tables;
    for id in [&own.excess, &own.insanity, &own.stat_bonuses, &own.specialisation, &own.fatigue] {
        if let Some(table) = book.hidden.get(id) {
            page.section(table.title(), tables::blocks(table));
        }
    }
    let clerics = &rules.clerics;
    let prayer = text![
        "A prayer is granted if ",
        shown(book, &clerics.die),
        format!(
            " + the piety committed beats its level. A roll of {} or less always fails.",
            clerics.always_fails
        )
    ];
    let all = [("Piety", &clerics.piety), ("A prayer's level", &clerics.level)];
    page.section("Clerics", [Block::Paragraph(prayer), formulas(book, "Clerics", &all)]);
}

fn anarea(book: &Book<'_>, rules: &AnareaRules, page: &mut Page) {
    let terms = Text::series(rules.throw.iter().map(|term| &term.name), "and");
    let all = [
        ("Spell points of a cast, if a spell has none of its own", &rules.sp_cost),
        ("Seconds of a cast, likewise", &rules.cast_seconds),
        ("Minus for interspell time", &rules.ist_minus),
        ("Blowback from a late abort", &rules.abort_blowback),
        ("Spell points of an Extension", &rules.extension.sp),
    ];
    let throw = text![
        "A Throw is the sum of ",
        terms,
        format!(", less its minuses. At another plane it counts {}.", share(rules.plane_ratio))
    ];
    page.section("Casting", [Block::Paragraph(throw), formulas(book, "Casting", &all)]);
    let all = [
        ("ChMod", &rules.chmod),
        ("At", &rules.at),
        ("The roll for spell points", &rules.sp_dice),
        ("Most spell points", &rules.max_sp),
        ("Spell levels that can be learnt", &rules.sll),
        ("Percent added to learning time", &rules.ult_modifier),
        ("Light concentrations", &rules.light_concentration),
    ];
    let breaks = Text::series(rules.break_points.iter().map(|it| shown(book, it)), "and");
    let breaks = (!breaks.is_empty())
        .then(|| text!["Tiredness lowers the characteristics at ", breaks, " spell points."]);
    page.section(
        "The caster",
        [formulas(book, "The caster", &all), Block::Paragraph(breaks.into())],
    );
    let recovery = &rules.recovery;
    let states = [
        ("Light activity", recovery.light),
        ("Rest", recovery.rest),
        ("Meditation", recovery.meditation),
        ("Sleep", recovery.sleep),
        ("Deep sleep", recovery.deep_sleep),
        ("Trance", recovery.trance),
    ];
    let mut facts = Facts::default();
    for (state, minutes) in states {
        facts.add(state, if minutes == 0 { "never".into() } else { format!("{minutes} min") });
    }
    page.section("Regaining a spell point", [Block::Facts(facts)]);
}
