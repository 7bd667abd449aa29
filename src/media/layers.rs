//! Works out what a bundle plays, and gives a player its layers.

use super::{
    bundle::SceneBundle,
    sniff::{Kind, kind_of},
    visual::Visual,
};
use crate::{
    animation::keyframes::Keyframe,
    document::{ClipRef, Facts, MediaTraits, Medium, PictureRef, ResolvedScene},
    effects::Effect,
    error::Result,
    player::{Clip, Player},
};
use std::collections::BTreeMap;

/// The player has every layer and setting, and no source yet.
pub fn build(bundle: &SceneBundle) -> Result<(ResolvedScene, Player)> {
    let document = &bundle.document;
    let shaders = read_shaders(bundle)?;
    let facts = Facts {
        shaders: shaders.iter().map(|(&index, shader)| (index, shader.info().clone())).collect(),
        media: document.steps.iter().filter_map(|step| traits_of(bundle, &step.picture)).collect(),
    };
    document.check_inputs(&facts)?;
    let scene = document.resolve(&facts);
    let mut player = Player::default();
    player.set_fit(document.fit);
    player.set_seed(document.seed);
    player.set_speed(document.speed)?;
    for (index, layer) in scene.layers.iter().enumerate() {
        let effect = shaders.get(&index).cloned().map_or_else(|| Effect::named(&layer.effect), Ok)?;
        let mut own = player.add_layer(&effect)?;
        own.set_preset(layer.preset.as_deref().unwrap_or_default())?
            .set_blend(layer.blend)
            .set_opacity(layer.opacity)?;
        if let Some(shares) = layer.own_box {
            own.set_box(shares)?;
        }
        own.set_clip(layer.clip.as_ref().map(|clip| open_clip(bundle, clip)).transpose()?)
            .invert_clip(layer.clip_invert);
        for (name, value) in &layer.params {
            own.set(name, value.clone())?;
        }
        let mut keyframes: Vec<_> =
            layer.keyframes.iter().chain(scene.step_keyframes.iter().filter(|_| index == 0)).collect();
        keyframes.sort_by(|one, other| one.time.total_cmp(&other.time));
        if !keyframes.is_empty() {
            own.set_keyframes(&keyframes.into_iter().map(Keyframe::from).collect::<Vec<_>>())?;
        }
        own.repeat_keyframes(layer.period_s)?;
        for path in effect.imported_files() {
            own.import(path, Visual::open(bundle.import(index, path)?)?.picture()?)?;
        }
    }
    Ok((scene, player))
}

fn open_clip(bundle: &SceneBundle, clip: &ClipRef) -> Result<Clip> {
    Ok(match clip {
        ClipRef::Picture(picture) => Clip::Picture(Visual::open(bundle.picture(picture)?)?.picture()?),
        ClipRef::Source => Clip::Source,
    })
}

/// By the layer's index.
fn read_shaders(bundle: &SceneBundle) -> Result<BTreeMap<usize, Effect>> {
    let mut shaders = BTreeMap::new();
    for index in 0..bundle.document.layers.len() {
        shaders.extend(bundle.shader(index)?.map(|shader| (index, shader)));
    }
    Ok(shaders)
}

/// A file that cannot be read is an error only if it turns out to show.
fn traits_of(bundle: &SceneBundle, picture: &PictureRef) -> Option<(String, MediaTraits)> {
    let (PictureRef::File { id: key } | PictureRef::Url { url: key, .. }) = picture else { return None };
    let medium = match kind_of(&bundle.picture(picture).ok()?).ok()? {
        Kind::Raster(_) | Kind::Svg => Medium::Picture,
        Kind::Model => Medium::Model,
        Kind::Video => Medium::Video,
    };
    Some((key.clone(), MediaTraits { medium, moves: medium == Medium::Video }))
}
