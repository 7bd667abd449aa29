//! Format 1 had one `picture`, which could be words, sized in pixels of the playground's preview.

use super::{catalogue::catalogue, field::Field, types::*};
use crate::error::Result;

/// The room that the preview had in a laptop's window.
const PREVIEW_WIDTH_PX: f64 = 1000.0;
const PREVIEW_HEIGHT_PX: f64 = 750.0;

/// What format 1's `picture` could be.
pub enum OldPicture {
    Plain(PictureRef),
    File(SceneFile),
    /// Their size is in pixels.
    Words(Words),
}

pub fn read_words(picture: &Field) -> Result<Words> {
    Ok(Words {
        text: picture.get("text").text(MAX_WORDS_LENGTH)?,
        size: picture.get("size").number(8.0, 600.0)?,
        color: picture.get("color").color()?,
        is_shown: true,
    })
}

/// `behind` applied to words too. The user's own picture, if it shows, now stays through a change of effect.
pub fn migrate(mut document: Document, old: OldPicture) -> Document {
    let needs_picture = catalogue().get(&document.layers[0].effect).map(|effect| effect.info.needs_picture);
    let is_own_picture = !matches!(old, OldPicture::Words(_) | OldPicture::Plain(PictureRef::Sample { .. }));
    document.behind |= is_own_picture && needs_picture == Some(true);
    let step = &mut document.steps[0];
    match old {
        OldPicture::Plain(picture) => step.picture = picture,
        OldPicture::File(file) => {
            step.picture = PictureRef::File { id: file.id.clone() };
            document.files = vec![file];
        }
        OldPicture::Words(words) => {
            let width_px = PREVIEW_WIDTH_PX.min(PREVIEW_HEIGHT_PX * document.aspect.ratio());
            let size = (10_000.0 * words.size / width_px).round() / 100.0;
            step.words = Words { size, is_shown: document.behind || needs_picture != Some(false), ..words };
            document.behind = false;
        }
    }
    document
}
