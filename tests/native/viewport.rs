use glam::{UVec2, Vec2};
use motefx::{
    Fit,
    input::viewport::{Placement, View, drawing_size, drawn_ratio},
};
use proptest::prelude::*;

#[test]
fn fits_lay_out_as_css_does() {
    let place = |fit: Fit| {
        let rect = Placement::new(Vec2::new(200.0, 100.0), View::exact(UVec2::splat(400), 4096), fit.into()).picture;
        [rect.origin.x, rect.origin.y, rect.size.x, rect.size.y]
    };
    assert_eq!(place(Fit::Cover), [-200.0, 0.0, 800.0, 400.0]);
    assert_eq!(place(Fit::Contain), [0.0, 100.0, 400.0, 200.0]);
    assert_eq!(place(Fit::Fill), [0.0, 0.0, 400.0, 400.0]);
}

#[test]
fn pixel_ratio_is_followed_up_to_two_or_for_a_clip_all_the_way() {
    let at = |ratio, is_clipped| drawing_size(Vec2::new(400.0, 200.0), drawn_ratio(ratio, is_clipped), 4096);
    let sizes = [at(1.25, false), at(2.0, false), at(3.0, false), at(3.0, true)];
    assert_eq!(sizes, [[500, 250], [800, 400], [800, 400], [1200, 600]].map(UVec2::from));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn drawings_and_sheets_stay_within_the_limits(
        css in prop::array::uniform2(0.0..20_000f32),
        natural in prop::array::uniform2(prop_oneof![Just(1f32), 1.0..16_000f32]),
        ratio in 0.3..5f32,
        max_side in prop::sample::select(vec![2048u32, 4096, 16384]),
        fit in prop::sample::select(vec![Fit::Cover, Fit::Contain, Fit::Fill]),
    ) {
        let size = drawing_size(css.into(), ratio, max_side);
        prop_assert!(size.min_element() >= 1 && size.max_element() <= max_side);
        prop_assert!((size.x - 1) * (size.y - 1) <= 3840 * 2160);
        let crop = Placement::new(natural.into(), View::exact(size, max_side), fit.into()).crop.size;
        prop_assert!(crop.min_element() >= 1.0 && crop.max_element() <= max_side as f32);
    }
}
