//! The pictures that come with motefx, which a scene may use by name.

choice!(
    /// A picture that comes with motefx.
    #[derive(Default)]
    pub Art {
        #[default]
        Balloons = "balloons",
        Dunes = "dunes",
        Sea = "sea",
        Forest = "forest",
        Night = "night",
        Bolt = "bolt",
        Leaf = "leaf",
        Orbit = "orbit",
    }
);

impl Art {
    /// The picture.
    pub fn svg(self) -> &'static str {
        match self {
            Self::Balloons => include_str!("../../www/art/balloons.svg"),
            Self::Dunes => include_str!("../../examples/art/dunes.svg"),
            Self::Sea => include_str!("../../examples/art/sea.svg"),
            Self::Forest => include_str!("../../examples/art/forest.svg"),
            Self::Night => include_str!("../../examples/art/night.svg"),
            Self::Bolt => include_str!("../../examples/art/bolt.svg"),
            Self::Leaf => include_str!("../../examples/art/leaf.svg"),
            Self::Orbit => include_str!("../../examples/art/orbit.svg"),
        }
    }

    /// What it shows, for those who cannot see it.
    pub fn alt(self) -> &'static str {
        match self {
            Self::Balloons => "Balloons over a lake at sunset",
            Self::Dunes => "Dunes under a low sun",
            Self::Sea => "A sailing boat on a calm sea",
            Self::Forest => "Pines in the mist",
            Self::Night => "Snowy mountains by moonlight",
            Self::Bolt => "A logo of a bolt",
            Self::Leaf => "A logo of a leaf",
            Self::Orbit => "A logo of an orbit",
        }
    }
}
