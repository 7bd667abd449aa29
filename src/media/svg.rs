//! Reads an SVG. As in an `<img>`, it can embed pictures, and cannot link to any file.

use super::{drawing, file::MediaFile, fonts};
use crate::{error::Result, player::Picture};
use glam::Vec2;
use resvg::usvg::{Options, Resolvers, Tree};

pub fn open(file: &MediaFile) -> Result<Picture> {
    let options = Options { font_size: 16.0, ..Options::default() };
    let resolvers = Resolvers { font: fonts::for_svg(), ..Resolvers::default() };
    let tree = Tree::from_data_nested(&file.read()?, &options, &resolvers)
        .map_err(|cause| file.unreadable(format_args!("is an SVG that cannot be read: {cause}")))?;
    let size = Vec2::new(tree.size().width(), tree.size().height());
    Ok(drawing::picture(size, move |transform, pixmap| resvg::render(&tree, transform, pixmap)))
}
