//! Colours on their way from one to another, against Björn Ottosson's matrices for OKLab.

use glam::{Mat3, Vec3, Vec4};
use motefx::{Easing, Glide, Keyframe, Player, Value};
use proptest::prelude::*;

/// Each list is a row.
const TO_CONES: [[f32; 3]; 3] = [
    [0.412_221_47, 0.536_332_55, 0.051_445_99],
    [0.211_903_5, 0.680_699_5, 0.107_396_96],
    [0.088_302_46, 0.281_718_85, 0.629_978_7],
];

/// OKLab is linear in the cube roots of the cones' responses, so its second matrix plays no part in a mix.
fn mixed(from: Vec4, to: Vec4, amount: f32) -> Vec4 {
    let to_cones = Mat3::from_cols_array_2d(&TO_CONES).transpose();
    let linear = |it: f32| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) };
    let encoded = |it: f32| if it <= 0.003_130_8 { it * 12.92 } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 };
    let weighted = |color: Vec4| (to_cones * color.truncate().map(linear)).map(f32::cbrt) * color.w;
    let alpha = from.lerp(to, amount).w;
    let roots = weighted(from).lerp(weighted(to), amount) / alpha;
    (to_cones.inverse() * (roots * roots * roots)).map(encoded).clamp(Vec3::ZERO, Vec3::ONE).extend(alpha)
}

/// In levels of 255.
fn tint(player: &mut Player) -> Vec4 {
    let Value::Text(hex) = player.get("tint").unwrap() else { panic!("it is no text") };
    let rgba = u32::from_str_radix(&format!("{:f<8}", &hex[1..]), 16).unwrap();
    Vec4::from(rgba.to_be_bytes().map(f32::from))
}

fn glided(from: impl Into<Value>, to: impl Into<Value>, amount: f32) -> Vec4 {
    let mut player = Player::new("haze").unwrap();
    let glide = Glide::new(1.0).easing(Easing::default());
    player.layer(0).unwrap().set("tint", from).unwrap().glide("tint", to, &glide).unwrap();
    player.advance(amount.into());
    tint(&mut player)
}

#[test]
fn a_colour_fades_to_transparent_without_darkening() {
    assert_eq!(glided("tomato", "transparent", 0.75), Vec4::new(255.0, 99.0, 71.0, 64.0));
}

#[test]
fn half_way_from_black_to_white_is_half_as_light() {
    assert_eq!(glided("black", "white", 0.5), Vec4::new(99.0, 99.0, 99.0, 255.0));
}

fn color() -> impl Strategy<Value = [f32; 4]> {
    let channel = || prop_oneof![Just(0f32), Just(1f32), 0.0..1f32];
    (channel(), channel(), channel(), 0.1..1f32).prop_map(Into::into)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn glides_and_keyframes_mix_in_oklab_weighted_by_alpha(from in color(), to in color(), amount in 0.0..1f32) {
        let expected = mixed(from.into(), to.into(), amount) * 255.0;
        let found = glided(from, to, amount);
        prop_assert!(found.abs_diff_eq(expected, 0.6), "{found} for {expected}");

        let mut player = Player::new("haze").unwrap();
        let keyframes = [Keyframe::at(0.0).set("tint", from), Keyframe::at(1.0).set("tint", to)];
        player.layer(0).unwrap().set_keyframes(&keyframes).unwrap();
        player.seek(amount.into()).unwrap();
        let found = tint(&mut player);
        // Keyframes are flattened into at most 64 lines, which cut the corner where a channel leaves 0.
        prop_assert!(found.abs_diff_eq(expected, 4.0), "{found} for {expected}");
    }
}
