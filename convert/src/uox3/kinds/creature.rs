//! `[CREATURE n]`: the movement, sounds and animations of a body.

use spellwright_schema::{Body, Graphic, Id, Movement};

use super::prelude::*;
use crate::uox3::table::MOVEMENTS;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    duplicates: Duplicates::Merged,
    tags: Some(tags),
    ..BlockKind::new("CREATURE", Category::Creatures, Header::Numbered("CREATURE", U16))
};

tags! { for Body:
    ICON (number(U16)) "Its picture in menus" => field!(icon);
    MOUNTID (number(U16)) "The item that stands for it when ridden" => field!(mount_item_id);
    SOUND_STARTATTACK (number(U16)) "Sound on starting a fight" => field!(sounds.start_attack);
    SOUND_IDLE (number(U16)) "Sound when idle" => field!(sounds.idle);
    SOUND_ATTACK (number(U16)) "Sound on attacking" => field!(sounds.attack);
    SOUND_DEFEND (number(U16)) "Sound when hurt" => field!(sounds.hurt);
    SOUND_DIE (number(U16)) "Sound on dying" => field!(sounds.death);
    ANIM_ATTACK1 (animation()) "First attack animation" => field!(animations.attack_1);
    ANIM_ATTACK2 (animation()) "Second attack animation" => field!(animations.attack_2);
    ANIM_ATTACK3 (animation()) "Third attack animation" => field!(animations.attack_3);
    ANIM_CASTAREA (animation()) "Animation of an area spell" => field!(animations.cast_area);
    ANIM_CASTTARGET (animation()) "Animation of an aimed spell" => field!(animations.cast_target);
    ANIM_CAST3 (animation()) "Third casting animation" => field!(animations.cast_3);
    MOVEMENT (word(MOVEMENTS)) "Where it can go" => movement();
    ANIMAL (bare()) "Counts as an animal" => flag!(animal = true);
    HUMAN (bare()) "Counts as a human" => flag!(human = true);
    FLIES (bare()) "Can fly" => flag!(flies = true);
    ANTIBLINK (bare()) "Avoids animations that make it flicker" => flag!(anti_blink = true);
    BASESOUND (text()) .adds() "Read only by old servers";
    SOUNDFLAG (text()) .adds() "Read only by old servers";
}

/// `id[,frames]`.
fn animation() -> ValueSpec {
    parts(',', [number(U16), number(U8)])
}

fn movement() -> Field {
    Field::set(|body, value| body.movement = Codec::read(value).filter(|it| *it != Movement::Land))
        .write(|body, context| body.movement.unwrap_or(Movement::Land).write(context))
}

impl Convert for Body {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.comment = reader.title();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.bodies, context)
    }

    fn numbered(number: i64) -> Self {
        let mut body = Self::default();
        body.body = Graphic(number.try_into().unwrap_or_default());
        body.id = Id::new(format!("body_0x{number:04x}"));
        body
    }

    fn header_number(&self) -> Option<String> {
        Some(format!("0x{:x}", self.body.0))
    }
}
