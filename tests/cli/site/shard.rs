//! A small UOX3 shard with a world, for the tests of the guide.

use crate::support::Folder;

/// Writes `[header] TAG=value; TAG=value` lines as DFN blocks.
pub(super) fn blocks(lines: &str) -> String {
    let block = |line: &str| {
        let (header, tags) = line.trim().split_once("] ").unwrap();
        format!("{header}]\n{{\n{}\n}}\n", tags.replace("; ", "\n"))
    };
    lines.trim().lines().map(block).collect()
}

const NPCS: &str = "
    [base_ratmanmage] NAMELIST=1; ID=0x8F; STR=100; INT=200; MAGERY=700; SPATTACK=1
    [ratmanmage_t2a] GET=base_ratmanmage; FAME=1
    [ratmanmage_lbr] GET=base_ratmanmage; FAME=2
    [ratmanmage] GETT2A=ratmanmage_t2a; GETLBR=ratmanmage_lbr
    [ancientlich] NAMELIST=1; ID=0x4F; STR=200; BACKPACK; LOOT=lowlevelscrolls,2; CARVE=1
    [graydragon] NAME=a dragon; ID=0xC; STR=800; TOTAME=939
    [reddragon] NAME=a dragon; ID=0x3B; STR=900; TOTAME=939
    [dragon] GET=graydragon reddragon
    [m_smith] NAMELIST=1; TITLE=the Smith; ID=0x190; STR=50; TOTAME=2000; SHOPKEEPER; SHOPLIST=smith
    [f_smith] NAMELIST=1; TITLE=the Smith; ID=0x191; STR=50; TOTAME=2000; SHOPKEEPER; SHOPLIST=smith
    [smith] GET=m_smith f_smith
    [zorgath_core] NAME=Zorgath; ID=0x9; STR=990; INT=500; SPATTACK=8; BACKPACK; PACKITEM=doomfang; PACKITEM=ruby
    [zorgath] GET=zorgath_core; FAME=9000
    [zorgath_enraged] GET=zorgath; STR=999
    [RANDOMNAME 1] Skritt
    [NPCLIST crypt] ancientlich; zorgath; dragon";

const ITEMS: &str = "
    [base_gear] WEIGHT=100
    [ingot] GET=base_gear; NAME=iron ingot; ID=0x1BF2; VALUE=8 4
    [dagger] GET=base_gear; NAME=a dagger; ID=0xF52; DAMAGE=3 15; VALUE=20 10
    [ruby] NAME=a ruby; ID=0xF13
    [bone] NAME=bone; ID=0xF7E
    [mushroom] NAME=mushroom; ID=0xD16
    [lamp_post] NAME=lamp post; ID=0xB20
    [doomfang] NAME=Doomfang; ID=0x13FF; DAMAGE=50 60
    [LOOTLIST lowlevelscrolls] 1|ruby; 1|bone; 2|blank
    [SHOPLIST smith] SELLITEM=ingot; SELLITEM=dagger; VALUE=30; RSHOPITEM=ruby";

const REGIONS: &str = "
    [REGION 1] NAME=the town of Ashby; X1=100; Y1=100; X2=200; Y2=200; GUARDED=1; MARK=1; RECALL=1
    [REGION 2] NAME=the Crypt; X1=400; Y1=100; X2=500; Y2=200; DUNGEON=1; MAGICDAMAGE=1; TELEPORT=0
    [REGION 3] NAME=Vault of Whispers; X1=700; Y1=300; X2=777; Y2=400; MAGICDAMAGE=1
    [REGION 255] MARK=1; GATE=1; RECALL=1; MAGICDAMAGE=1";

const SPAWNS: &str = "
    [REGIONSPAWN 1] NPC=smith; MAXNPCS=1; X1=150; Y1=150; X2=160; Y2=160
    [REGIONSPAWN 2] NAME=Zorgath and his court; NPCLIST=crypt; MAXNPCS=5; X1=410; Y1=110; X2=490; Y2=190
    [REGIONSPAWN 3] NPC=ratmanmage; MAXNPCS=2; X1=710; Y1=310; X2=723; Y2=320
    [REGIONSPAWN 4] NPC=ratmanmage; ITEM=mushroom; MAXNPCS=2; MAXITEMS=2; X1=250; Y1=300; X2=300; Y2=350
    [REGIONSPAWN 5] NPC=zorgath; MAXNPCS=1; X1=333; Y1=20; X2=340; Y2=30
    [REGIONSPAWN 6] NPC=dragon; X1=110; Y1=110; X2=120; Y2=120";

const RECIPES: &str = "
    [RESOURCE METAL] ID=0x1BF2
    [ITEM 1] NAME=dagger; ID=0xF52; RESOURCE=METAL 3; SKILL=7 100 600; ADDITEM=dagger
    [ITEM 2] NAME=Doomfang; ID=0x13FF; RESOURCE=METAL 50; SKILL=7 990 1000; ADDITEM=doomfang
    [ITEM 3] NAME=Unfinished trap; ID=0x1BF2; RESOURCE=METAL 1; SKILL=7 0 500";

const SPELLS: &str = "
    [SPELL 1] NAME=Clumsy; ENABLE=1; CIRCLE=1; MANA=4
    [SPELL 4] NAME=Heal; ENABLE=1; CIRCLE=1; MANA=4
    [SPELL 8] NAME=Weaken; ENABLE=1; CIRCLE=1; MANA=4
    [SPELL 12] NAME=Harm; ENABLE=1; CIRCLE=2; MANA=6
    [SPELL 18] NAME=Fireball; ENABLE=1; CIRCLE=3; MANA=9";

/// A folder with the shard in `shard`.
pub(super) fn small_shard() -> Folder {
    let files = [
        ("npc/all", NPCS),
        ("items/all", ITEMS),
        ("regions/regions", REGIONS),
        ("spawn/all", SPAWNS),
        ("create/all", RECIPES),
        ("spells/spells", SPELLS),
        ("carve/carve", "[CARVE 1] ADDITEM=bone"),
    ];
    let folder = Folder::new();
    for (path, lines) in files {
        folder.write(&format!("shard/dfndata/{path}.dfn"), blocks(lines));
    }
    folder
}
