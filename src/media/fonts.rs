//! The machine's fonts, which are looked for when the first text is laid out.

use cosmic_text::FontSystem;
use resvg::usvg::{
    FontdbResolver,
    fontdb::{Database, FaceInfo, Family, Language},
};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

pub const EMOJI: &str = "Noto Color Emoji";
const SANS_SERIF: [&str; 6] = ["Noto Sans", "DejaVu Sans", "Liberation Sans", "Segoe UI", "Helvetica", "Arial"];
const SERIF: [&str; 4] = ["Noto Serif", "DejaVu Serif", "Liberation Serif", "Times New Roman"];
const MONOSPACE: [&str; 4] = ["Noto Sans Mono", "DejaVu Sans Mono", "Liberation Mono", "Courier New"];
/// A logo often names only these. A browser then finds a sans-serif font, where the SVG library would take a serif.
const OFTEN_NAMED: [&str; 4] = ["Arial", "Helvetica", "Helvetica Neue", "system-ui"];

pub fn for_words() -> MutexGuard<'static, FontSystem> {
    static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| {
        let mut fonts = FontSystem::new();
        fonts.db_mut().set_sans_serif_family(load().family_name(&Family::SansSerif));
        fonts.into()
    });
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn for_svg() -> &'static FontdbResolver {
    static RESOLVER: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(load));
    &RESOLVER
}

fn load() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts.set_sans_serif_family(installed(&fonts, Family::SansSerif, &SANS_SERIF));
    fonts.set_serif_family(installed(&fonts, Family::Serif, &SERIF));
    fonts.set_monospace_family(installed(&fonts, Family::Monospace, &MONOSPACE));
    for name in OFTEN_NAMED {
        if faces_of(&fonts, name).is_empty() {
            for face in faces_of(&fonts, fonts.family_name(&Family::SansSerif)) {
                fonts
                    .push_face_info(FaceInfo { families: vec![(name.into(), Language::English_UnitedStates)], ..face });
            }
        }
    }
    fonts
}

fn faces_of(fonts: &Database, family: &str) -> Vec<FaceInfo> {
    fonts.faces().filter(|face| face.families.iter().any(|(name, _)| name == family)).cloned().collect()
}

/// The database takes the system's first choice for a generic family, whether or not that is installed.
fn installed(fonts: &Database, generic: Family, usual: &[&str]) -> String {
    let families = || fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str());
    let mut choices = [fonts.family_name(&generic)].into_iter().chain(usual.iter().copied()).chain(families());
    choices.find(|&choice| families().any(|name| name == choice)).unwrap_or_default().into()
}
