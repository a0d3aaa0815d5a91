use crate::check::example::MANIFEST;
use crate::check::magic::uo_spells;
use crate::check::{Context, Found};
use crate::{Mobile, Number, Record, Rule, Seconds, Severity, Skill};

pub(super) static RULE: Rule = Rule::new(
    "wrong-unit",
    Severity::Warning,
    "A skill or a delay is so far from the usual that it is probably in another unit.",
)
.explain(
    "A pack has skills in points and times in seconds, but a spawn's `minutes`. UOX3 has skills \
     in tenths of a point, a recipe's `DELAY` in hundredths of a second and, in old releases, a \
     spell's in tenths. A figure copied from one to the other is ten or a hundred times off.",
)
.bad(&[
    MANIFEST,
    (
        "templates/mobiles/undead.toml",
        r#"[[mobile]]
id = "wight"
body = 0x1A
skills = { magery = 850 }
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        "templates/mobiles/undead.toml",
        r#"[[mobile]]
id = "wight"
body = 0x1A
skills = { magery = 85 }
"#,
    ),
]);

const POINTS: &str = "a pack has skills in points (85), and UOX3 in tenths (850)";
/// The strongest stock creatures reach 250 points.
const MOST_CREATURE_SKILL: i64 = 300;
/// The hardest stock recipe is certain at 150 points.
const MOST_PLAYER_SKILL: i64 = 200;
/// The slowest classic spells take under half of this.
const SLOW_CAST: Seconds = Seconds::from_millis(10_000);
const SLOW_ACTION: Seconds = Seconds::from_millis(300_000);
const INSTANT_CRAFT: Seconds = Seconds::from_millis(100);
const MINUTES_A_WEEK: u32 = 7 * 24 * 60;

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let (pack, mut judge) = (context.pack, Judge(found));
    pack.mobiles.iter().for_each(|mobile| judge.mobile(mobile));
    for (spell, _) in uo_spells(context) {
        for (path, window) in
            [("skill_window", spell.skill_window), ("scroll_window", spell.scroll_window)]
        {
            judge.toml_skill(spell, path, window.map(|window| window.high));
        }
        for (path, delay) in
            [("cast_delay", spell.cast_delay), ("recovery_delay", spell.recovery_delay)]
        {
            let help = "it is in seconds, not tenths or milliseconds";
            judge.time(spell, path, delay.filter(|&delay| delay >= SLOW_CAST), help);
        }
    }
    for recipe in &pack.recipes {
        for (at, skill) in recipe.skills.iter().enumerate() {
            judge.skill(
                recipe,
                &format!("skills.{at}"),
                skill.min.max(skill.max),
                MOST_PLAYER_SKILL,
            );
        }
        let is_odd = |delay: &Seconds| {
            *delay != Seconds::ZERO && !(INSTANT_CRAFT..SLOW_ACTION).contains(delay)
        };
        let help = "a pack has it in seconds, and UOX3 in hundredths of a second";
        judge.time(recipe, "delay", recipe.delay.filter(is_odd), help);
    }
    for ore in &pack.ores {
        judge.skill(ore, "min_skill", ore.min_skill.unwrap_or_default(), MOST_PLAYER_SKILL);
    }
    for skill in &pack.skills {
        let help = "it is in seconds, not milliseconds";
        judge.time(skill, "delay", skill.delay.filter(|&delay| delay > SLOW_ACTION), help);
    }
    for spawn in &pack.spawns {
        if let Some(minutes) = spawn.minutes.filter(|minutes| minutes.high > MINUTES_A_WEEK) {
            judge.report(
                spawn,
                "minutes",
                format!("{minutes} minutes"),
                "it is in minutes, not seconds",
            );
        }
    }
}

struct Judge<'a>(&'a mut Found);

impl Judge<'_> {
    fn report(&mut self, record: &dyn Record, path: &str, figure: String, help: &str) {
        let message = format!("`{path}` of {} comes to {figure}", record.address());
        self.0.push(RULE.on(record, path, message).help(help));
    }

    fn time(&mut self, record: &dyn Record, path: &str, odd: Option<Seconds>, help: &str) {
        if let Some(seconds) = odd {
            self.report(record, path, format!("{seconds} seconds"), help);
        }
    }

    fn skill(&mut self, record: &dyn Record, path: &str, points: Number, most: i64) {
        if points > Number::whole(most) {
            self.report(record, path, format!("{points} points"), POINTS);
        }
    }

    /// A skill of a creature or a spell. In a UOX3 file, `implausible-value` reports the same.
    fn toml_skill(&mut self, record: &dyn Record, path: &str, points: Option<Number>) {
        let Some(points) = points.filter(|&it| it > Number::whole(MOST_CREATURE_SKILL)) else {
            return;
        };
        if record.origin().span_of(path).is_none_or(|span| span.file().name.ends_with(".toml")) {
            self.skill(record, path, points, MOST_CREATURE_SKILL);
        }
    }

    fn mobile(&mut self, mobile: &Mobile) {
        for (skill, roll) in &mobile.skills {
            if roll.high > Number::whole(MOST_CREATURE_SKILL) {
                self.toml_skill(mobile, &format!("skills.{skill}"), Some(roll.high));
            }
        }
        self.toml_skill(mobile, "skill_to_tame", mobile.skill_to_tame);
        if let Some((skill, points)) = skill_a_tenth_of_its_partner(mobile) {
            self.report(
                mobile,
                &format!("skills.{skill}"),
                format!("only {points} points"),
                POINTS,
            );
        }
    }
}

/// Skills that creatures have at about the same level.
const PARTNERS: [[Skill; 2]; 2] =
    [[Skill::Tactics, Skill::Wrestling], [Skill::Magery, Skill::EvaluatingIntelligence]];

/// A creature with one of these needs no Wrestling.
const WEAPON_SKILLS: [Skill; 4] =
    [Skill::Swordsmanship, Skill::MaceFighting, Skill::Fencing, Skill::Archery];

/// A skill whose partner is a master's, and which would be one too at ten times its figure.
fn skill_a_tenth_of_its_partner(mobile: &Mobile) -> Option<(Skill, Number)> {
    let points = |skill| mobile.skills.get(&skill).map(|roll| roll.high);
    let is_armed = WEAPON_SKILLS.iter().any(|skill| mobile.skills.contains_key(skill));
    let pairs = PARTNERS.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
    pairs.filter(|&(skill, _)| !(is_armed && skill == Skill::Wrestling)).find_map(
        |(skill, partner)| {
            let (low, high) = (points(skill)?, points(partner)?);
            let is_tenth =
                (Number::whole(5)..=Number::whole(12)).contains(&low) && high >= Number::whole(60);
            is_tenth.then_some((skill, low))
        },
    )
}
