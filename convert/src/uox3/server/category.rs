//! The folders of `dfndata`.

macro_rules! categories {
    ($($category:ident $folder:literal)*) => {
        /// A folder of `dfndata`. Each is its own namespace.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Category {
            $($category,)*
        }

        impl Category {
            pub(crate) const ALL: &[Self] = &[$(Self::$category),*];

            pub(crate) fn folder(self) -> &'static str {
                match self { $(Self::$category => $folder,)* }
            }
        }
    };
}

categories! {
    Npc "npc" Items "items" Spells "spells" Creatures "creatures" Colors "colors" Carve "carve"
    HardItems "harditems" Spawn "spawn" Create "create" Newbie "newbie" Advance "advance"
    Command "command" House "house" Html "html" Location "location" Maps "maps" Menus "menus"
    Misc "misc" MsgBoard "msgboard" Race "race" Regions "regions" Skills "skills" Titles "titles"
    Weather "weather"
}

impl Category {
    /// The category of a folder's name, in any letter case.
    pub(crate) fn of_folder(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|category| category.folder().eq_ignore_ascii_case(name))
    }
}
