//! The tags that the server knows.

use std::sync::LazyLock;

use foldhash::HashMap;
use spellwright_schema::Skill;

use super::{BlockKind, ERAS, Width};
use crate::Era;

/// How a tag's value is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The first number only; 0 if there is none.
    Number,
    /// Two numbers that are rolled between, or one.
    Range,
    /// Two unrelated numbers, or one for both.
    Pair,
    /// Numbers split on single spaces. One that is malformed stops the server.
    Words,
    /// A decimal fraction. One that is malformed stops the server.
    Fraction,
    Text,
    /// The value is ignored.
    Bare,
}

/// Where a tag has an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum On {
    Npc,
    Item,
    Both,
    Neither,
}

macro_rules! tags {
    ($($on:ident $shape:ident $width:ident: $($tag:ident $($spelling:literal)+),+;)*) => {
        /// A tag in the table that NPCs and items share.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Tag {
            $($($tag,)+)*
            /// A GET for one era.
            EraGet(Era),
            /// A skill by its name.
            Skill(Skill),
        }

        const PLAIN: &[(&str, Tag)] = &[$($($(($spelling, Tag::$tag),)+)+)*];

        impl Tag {
            fn traits(self) -> (On, Shape, Width) {
                match self {
                    $($(Self::$tag)|+ => (On::$on, Shape::$shape, Width::$width),)*
                    Self::EraGet(Era::Uo) => (On::Npc, Shape::Text, Width::I32),
                    Self::EraGet(_) => (On::Both, Shape::Text, Width::I32),
                    Self::Skill(_) => (On::Npc, Shape::Range, Width::U16),
                }
            }

            /// Its usual spelling.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $($(Self::$tag => [$($spelling),+][0],)+)*
                    Self::EraGet(era) => ERAS.iter().find(|row| row.0 == era).map_or("", |row| row.2),
                    Self::Skill(skill) => SKILLS[skill as usize],
                }
            }
        }
    };
}

tags! {
    Both Text I32: Get "GET", Name "NAME", NameList "NAMELIST", ColorList "COLORLIST" "COLOURLIST",
        PackItem "PACKITEM", Loot "LOOT", CustomInt "CUSTOMINTTAG", CustomString "CUSTOMSTRINGTAG",
        Origin "ORIGIN", SectionId "SECTIONID", Dir "DIRECTION" "DIR";
    Both Words U16: Id "ID", ElementResist "ELEMENTRESIST", ResistBonus "ERBONUS";
    Both Range I16: Str "STR" "ST" "STRENGTH", Dex "DEX" "DX" "DEXTERITY",
        Int "INT" "IN" "INTELLIGENCE", Hp "HP", Damage "DAMAGE" "ATT";
    Both Range U16: Def "DEF", DefBonus "DEFBONUS", ResistFire "RESISTFIRE",
        ResistCold "RESISTCOLD", ResistLightning "RESISTLIGHTNING", ResistPoison "RESISTPOISON";
    Both Number I16: LoDamage "LODAMAGE", HiDamage "HIDAMAGE", DamageIncrease "DAMAGEINCREASE",
        SwingSpeedIncrease "SWINGSPEEDINCREASE", HitChance "HITCHANCE",
        DefenseChance "DEFENSECHANCE", Luck "LUCK", HealthRegen "HEALTHREGENBONUS",
        StaminaRegen "STAMINAREGENBONUS", ManaRegen "MANAREGENBONUS";
    Both Number U16: Color "COLOR" "COLOUR", Race "RACE", Script "SCRIPT";
    Both Number I32: Tithing "TITHING";
    Both Number U32: Priv "PRIV";

    Npc Text I32: Title "TITLE", SkinList "SKINLIST", Flag "FLAG", Food "FOOD",
        EquipItem "EQUIPITEM", HairColor "HAIRCOLOR" "HAIRCOLOUR", ShopList "SHOPLIST",
        SellItem "SELLITEM", BuyItem "RSHOPITEM", ShopItem "SHOPITEM", NpcList "NPCLIST";
    Npc Range U16: HpMax "HPMAX", Gold "GOLD";
    Npc Range I16: StaminaMax "STAMINAMAX", ManaMax "MANAMAX", Stamina "STAMINA", Mana "MANA";
    Npc Pair U16: SkillByNumber "SKILL", ToPeace "TOPEACE", TamedHunger "TAMEDHUNGER",
        TamedThirst "TAMEDTHIRST";
    Npc Number I16: Fame "FAME", Karma "KARMA", SpAttack "SPATTACK", FleeAt "FLEEAT",
        ReattackAt "REATTACKAT", Fx1 "FX1", Fy1 "FY1", Fx2 "FX2", Fy2 "FY2", ToTame "TOTAME",
        ToProv "TOPROV", Awake "AWAKE", WillHunger "WILLHUNGER";
    Npc Number U16: Skin "SKIN", NpcAi "NPCAI", NpcWander "NPCWANDER", NpcGuild "NPCGUILD",
        ControlSlots "CONTROLSLOTS", Loyalty "LOYALTY", MaxLoyalty "MAXLOYALTY", Carve "CARVE",
        SayColor "SAYCOLOR" "SAYCOLOUR", EmoteColor "EMOTECOLOR" "EMOTECOLOUR";
    Npc Number I8: SpDelay "SPADELAY", Fz1 "FZ1";
    Npc Number U8: PoisonStrength "POISONSTRENGTH", Split "SPLIT", SplitChance "SPLITCHANCE";
    Npc Fraction I32: WalkingSpeed "WALKINGSPEED", RunningSpeed "RUNNINGSPEED",
        FleeingSpeed "FLEEINGSPEED", WalkingMounted "WALKINGSPEEDMOUNTED",
        RunningMounted "RUNNINGSPEEDMOUNTED", FleeingMounted "FLEEINGSPEEDMOUNTED";
    Npc Bare I32: Backpack "BACKPACK", MatchHair "COLORMATCHHAIR" "COLOURMATCHHAIR",
        Hireling "HIRELING", NoHireling "NOHIRELING", NoTrain "NOTRAIN", Runs "RUNS",
        Shopkeeper "SHOPKEEPER";

    Item Text I32: Name2 "NAME2", Event "EVENT", SpawnObj "SPAWNOBJ", SpawnObjList "SPAWNOBJLIST",
        ItemList "ITEMLIST", AddMenuItem "ADDMENUITEM";
    Item Words U32: Spells "SPELLS", More "MORE", More0 "MORE0", More1 "MORE1", More2 "MORE2",
        MoreX "MOREX", MoreY "MOREY", MoreZ "MOREZ", Ammo "AMMO", AmmoFx "AMMOFX";
    Item Pair U32: Value "VALUE";
    Item Pair U8: Interval "INTERVAL";
    Item Number I32: Weight "WEIGHT", WeightMax "WEIGHTMAX", Creator "CREATOR", Glow "GLOW";
    Item Number U8: Speed "SPD" "SPEED", Type "TYPE", Layer "LAYER", Visible "VISIBLE",
        Movable "MOVABLE";
    Item Number U16: Amount "AMOUNT", MaxItems "MAXITEMS", MaxHp "MAXHP", Restock "RESTOCK",
        GlowBc "GLOWBC", UsesLeft "USESLEFT", MaxUses "MAXUSES";
    Item Number I16: Dye "DYEABLE" "DYE", GlowType "GLOWTYPE", Corpse "CORPSE", Pileable "PILEABLE",
        Good "GOOD", StrAdd "STRADD" "ST2", DexAdd "DEXADD" "DX2", IntAdd "INTADD" "IN2",
        LowerStatReq "LOWERSTATREQ", ArmorClass "AC", DurabilityBonus "DURABILITYHPBONUS",
        Damageable "DAMAGEABLE", BaseRange "BASERANGE", MaxRange "MAXRANGE", Poisoned "POISONED",
        Heat "HEAT", Cold "COLD", Light "LIGHT", Lightning "LIGHTNING", Rain "RAIN", Snow "SNOW",
        PoisonDamage "POISONDAMAGE", HealthBonus "HEALTHBONUS", StaminaBonus "STAMINABONUS",
        ManaBonus "MANABONUS", HealthLeech "HEALTHLEECH", StaminaLeech "STAMINALEECH",
        ManaLeech "MANALEECH", ArtifactRarity "ARTIFACTRARITY", OffSpell "OFFSPELL", Decay "DECAY",
        Stealable "STEALABLE", Disabled "DISABLED", Wipe "WIPE", Rank "RANK", SkMade "SK_MADE";
    Item Bare I32: Newbie "NEWBIE", Dispellable "DISPELLABLE";

    Neither Number I32: WillThirst "WILLTHIRST", AdvObj "ADVOBJ", Poly "POLY", DyeHair "DYEHAIR",
        DyeBeard "DYEBEARD", DoorFlag "DOORFLAG";
    Neither Bare I32: KillHair "KILLHAIR", KillBeard "KILLBEARD", KillPack "KILLPACK";
}

/// In the order of [`Skill::ALL`].
#[rustfmt::skip]
const SKILLS: [&str; Skill::ALL.len()] = [
    "ALCHEMY", "ANATOMY", "ANIMALLORE", "ITEMID", "ARMSLORE", "PARRYING", "BEGGING",
    "BLACKSMITHING", "BOWCRAFT", "PEACEMAKING", "CAMPING", "CARPENTRY", "CARTOGRAPHY", "COOKING",
    "DETECTINGHIDDEN", "ENTICEMENT", "EVALUATINGINTEL", "HEALING", "FISHING", "FORENSICS",
    "HERDING", "HIDING", "PROVOCATION", "INSCRIPTION", "LOCKPICKING", "MAGERY", "MAGICRESISTANCE",
    "TACTICS", "SNOOPING", "MUSICIANSHIP", "POISONING", "ARCHERY", "SPIRITSPEAK", "STEALING",
    "TAILORING", "TAMING", "TASTEID", "TINKERING", "TRACKING", "VETERINARY", "SWORDSMANSHIP",
    "MACEFIGHTING", "FENCING", "WRESTLING", "LUMBERJACKING", "MINING", "MEDITATION", "STEALTH",
    "REMOVETRAP", "NECROMANCY", "FOCUS", "CHIVALRY", "BUSHIDO", "NINJITSU", "SPELLWEAVING",
    "IMBUING", "MYSTICISM", "THROWING",
];

const LONGEST_TAG: usize = 24;

impl Tag {
    /// Every spelling, in capitals.
    pub(crate) fn spellings() -> impl Iterator<Item = (&'static str, Self)> {
        let eras = ERAS.iter().map(|&(era, _, tag)| (tag, Self::EraGet(era)));
        let skills = SKILLS.into_iter().zip(Skill::ALL.iter().copied().map(Self::Skill));
        PLAIN.iter().copied().chain(eras).chain(skills)
    }

    /// The tag that a key names, in any letter case.
    pub(crate) fn named(key: &str) -> Option<Self> {
        static BY_NAME: LazyLock<HashMap<&[u8], Tag>> =
            LazyLock::new(|| Tag::spellings().map(|(name, tag)| (name.as_bytes(), tag)).collect());
        let mut buffer = [0; LONGEST_TAG];
        let capitals = buffer.get_mut(..key.len())?;
        capitals.copy_from_slice(key.as_bytes());
        capitals.make_ascii_uppercase();
        BY_NAME.get(&*capitals).copied()
    }

    pub(crate) fn on(self) -> On {
        self.traits().0
    }

    /// Whether it does anything in a kind of block.
    pub(crate) fn applies_to(self, kind: BlockKind) -> bool {
        matches!(
            (self.on(), kind),
            (On::Npc | On::Both, BlockKind::Npc) | (On::Item | On::Both, BlockKind::Item)
        )
    }

    /// Whether a second line of it on an NPC adds to the first.
    pub(crate) fn gathers(self) -> bool {
        use Tag::{BuyItem, EquipItem, Gold, Loot, PackItem, SellItem, ShopItem, ShopList};
        let goods = [EquipItem, PackItem, Loot, Gold, ShopList, SellItem, BuyItem, ShopItem];
        let sums = [Self::Script, Self::DefBonus, Self::ResistBonus];
        let keyed = [Self::CustomInt, Self::CustomString, Self::SkillByNumber];
        let dyes = [Self::Color, Self::ColorList, Self::HairColor];
        goods.contains(&self) || [sums, keyed, dyes].as_flattened().contains(&self)
    }

    /// Its shape on an NPC. On an item, STR and INT are single numbers and DIR is a number.
    pub(crate) fn shape(self) -> Shape {
        self.traits().1
    }

    pub(crate) fn width(self) -> Width {
        self.traits().2
    }
}

macro_rules! plain_tags {
    ($(#[$doc:meta])* $type:ident: $($tag:ident $spelling:literal)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $type {
            $($tag,)*
        }

        impl $type {
            pub(crate) const ALL: &[Self] = &[$(Self::$tag),*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$tag => $spelling,)* }
            }

            /// The tag that a key names, in any letter case.
            pub(crate) fn named(key: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|tag| tag.name().eq_ignore_ascii_case(key))
            }
        }
    };
}

plain_tags! {
    /// A tag of `[SPELL n]`.
    SpellTag: Name "NAME" Enable "ENABLE" Circle "CIRCLE" Mana "MANA" Stamina "STAMINA"
    Health "HEALTH" Tithing "TITHING" LoSkill "LOSKILL" HiSkill "HISKILL" ScrollLo "SCLO"
    ScrollHi "SCHI" Mantra "MANTRA" Action "ACTION" Delay "DELAY" DamageDelay "DAMAGEDELAY"
    RecoveryDelay "RECOVERYDELAY" BaseDamage "BASEDMG" Pearl "PEARL" Moss "MOSS" Garlic "GARLIC"
    Ginseng "GINSENG" Drake "DRAKE" Shade "SHADE" Ash "ASH" Silk "SILK" BatWing "BATWING"
    DaemonBlood "DAEMONBLOOD" GraveDust "GRAVEDUST" NoxCrystal "NOXCRYSTAL" PigIron "PIGIRON"
    Prompt "TARG" Flags "FLAGS" SoundFx "SOUNDFX" StatFx "STATFX" MoveFx "MOVEFX"
}

plain_tags! {
    /// A tag of `[CREATURE n]`.
    BodyTag: Icon "ICON" MountId "MOUNTID" Movement "MOVEMENT" Animal "ANIMAL" Human "HUMAN"
    Flies "FLIES" AntiBlink "ANTIBLINK" SoundStartAttack "SOUND_STARTATTACK" SoundIdle "SOUND_IDLE"
    SoundAttack "SOUND_ATTACK" SoundDefend "SOUND_DEFEND" SoundDie "SOUND_DIE"
    Attack1 "ANIM_ATTACK1" Attack2 "ANIM_ATTACK2" Attack3 "ANIM_ATTACK3" CastArea "ANIM_CASTAREA"
    CastTarget "ANIM_CASTTARGET" Cast3 "ANIM_CAST3"
}
