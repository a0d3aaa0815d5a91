//! `[SKILL n]`: how a skill or a stat is gained.

use spellwright_schema::{GainStep, Index, Number, Skill, SkillRules};

use super::prelude::*;
use crate::uox3::table::in_parts;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    duplicates: Duplicates::LastWins,
    tags: Some(tags),
    is_skipped: Some(|block, _| id_of(block).is_none()),
    ..BlockKind::new("SKILL", Category::Skills, Header::Numbered("SKILL", U8))
};

tags! { for SkillRules:
    NAME (text()) "Its name, which races' tags use too" => field!(name);
    STR (required(U16)) "How strongly it trains strength" => plain!(stat_weights.strength);
    DEX (required(U16)) "How strongly it trains dexterity" => plain!(stat_weights.dexterity);
    INT (required(U16)) "How strongly it trains intelligence" => plain!(stat_weights.intelligence);
    MADEWORD (text()) "The verb for what is crafted with it" => field!(made_word);
    SKILLDELAY (required(I32)) .since(Release::V4W) .marks("delay") "Seconds between uses, or -1 for the server's setting"
        => Field::set(|skill, value| skill.delay = value.whole_seconds())
            .write(|skill, _| skill.delay.map(whole_seconds));
    SKILLPOINT (parts(',', [required(U16), required(U8), required(U8), required(U8)]).with_at_least(3)) .mandatory() .adds() .marks_entry("gains")
        "From a level up: the percent chances of a gain on success and on failure, and its size"
        => Field::read(read_step).write_each(|skill, _| skill.gains.iter().map(|step| line_of(step, skill)).collect());
}

/// The ids of the records, in the order that the server numbers them.
fn ids() -> impl Iterator<Item = &'static str> {
    Skill::ALL.iter().map(|skill| skill.name()).chain(SkillRules::STATS)
}

fn id_of(block: &Block<'_>) -> Option<&'static str> {
    ids().nth(block.number?.try_into().ok()?)
}

/// The server keeps skills in tenths, and stats in whole points.
fn parts_in_point(rules: &SkillRules) -> i64 {
    if SkillRules::STATS.contains(&rules.id.as_str()) { 1 } else { 10 }
}

fn read_step(rules: &mut SkillRules, value: &mut TagValue<'_>) -> Option<()> {
    let points = |at| Number::ratio(value.read_part::<u16>(at)?.into(), parts_in_point(rules));
    let mut step = GainStep::default();
    (step.from, step.gain) = (points(0)?, points(3));
    (step.on_success, step.on_failure) = (value.read_part(1)?, value.read_part(2)?);
    rules.gains.push(step);
    Some(())
}

fn line_of(step: &GainStep, rules: &SkillRules) -> String {
    let written = |points| in_parts(points, parts_in_point(rules));
    let line = format!("{},{},{}", written(step.from), step.on_success, step.on_failure);
    step.gain.map(|gain| format!("{line},{}", written(gain))).unwrap_or(line)
}

impl Convert for SkillRules {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.skills, context)
    }

    fn id_claim(block: &Block<'_>, _: &DfnFile<'_>, _: &ShortIds) -> IdClaim {
        id_of(block).unwrap_or_default().to_owned().into()
    }

    fn written_as(&self, kind: KindRef, _: &Index<'_>) -> Option<Category> {
        self.header_number().map(|_| kind.category)
    }

    fn header_number(&self) -> Option<String> {
        ids().position(|id| self.id == id).map(|number| number.to_string())
    }
}
