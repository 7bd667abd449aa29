//! The shape that a layer shows in.

/// Where the shape comes from. It is whatever is opaque in that picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipShape {
    /// One of the layer's own.
    Picture,
    Source,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clipping {
    pub shape: Option<ClipShape>,
    /// The layer shows outside the shape instead.
    pub is_inverted: bool,
}

impl Clipping {
    pub const INSIDE_SOURCE: Self = Self { shape: Some(ClipShape::Source), is_inverted: false };
}
