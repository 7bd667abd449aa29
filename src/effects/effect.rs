//! Finds an effect by name, or makes one of a shader.

use super::{
    beam, bokeh, bounce,
    emitter::{self, burst::Burst},
    explode, haze,
    logic::EffectLogic,
    orb,
    shader::ShaderEffect,
    swarm,
};
use crate::{
    error::{Error, ErrorCode, Result},
    params::{EffectInfo, palette::with_palette},
    passes::plan::{Import, ShaderData},
};
use std::{fmt, rc::Rc};

type CreateLogic = fn() -> Box<dyn EffectLogic>;

/// Two lists, so that a program which is handed the tables does not link them.
macro_rules! rust_effects {
    ($($name:ident::$logic:ident),+) => {
        /// The effects that have logic of their own.
        const RUST_EFFECTS: &[(&str, CreateLogic)] = &[$((stringify!($name), || Box::<$name::$logic>::default())),+];
        const TABLES: &[fn() -> EffectInfo] =
            &[$(|| EffectInfo { params: with_palette($name::params()), presets: $name::presets(), ..EffectInfo::default() }),+];
    };
}

rust_effects!(
    explode::Explode,
    orb::Orb,
    haze::Haze,
    bokeh::Bokeh,
    bounce::Simulation,
    swarm::Swarm,
    emitter::Emitter,
    beam::Beam
);

/// Each name with its source. The tag's wasm leaves them out, and is handed one's [`ShaderData`] on first use.
const SHADER_EFFECTS: &[(&str, &str)] =
    if cfg!(feature = "shader-effects") { include!(concat!(env!("OUT_DIR"), "/shader_effects.rs")) } else { &[] };

/// One of our effects, or a shader of your own. It holds no values, so any number of layers can be made of it.
///
/// ```
/// let haze = motefx::Effect::named("haze")?;
/// assert!(haze.info().presets.contains_key("desert"));
/// assert_eq!(haze.info().params["amplitude"].max, Some(0.1));
/// # Ok::<(), motefx::Error>(())
/// ```
#[derive(Clone)]
pub struct Effect {
    pub(crate) logic: Box<dyn EffectLogic>,
    pub(crate) info: Rc<EffectInfo>,
    pub(crate) imports: Rc<[Import]>,
}

impl Effect {
    /// The names that [`Effect::named`] takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        RUST_EFFECTS.iter().map(|effect| effect.0).chain(SHADER_EFFECTS.iter().map(|effect| effect.0))
    }

    /// One of our effects, in any letter case.
    pub fn named(name: &str) -> Result<Self> {
        let is_it = |known: &str| known.eq_ignore_ascii_case(name.trim());
        if let Some(((name, _), tables)) = RUST_EFFECTS.iter().zip(TABLES).find(|(effect, _)| is_it(effect.0)) {
            return Self::with_tables(name, tables());
        }
        #[cfg(feature = "shader-effects")]
        if let Some((_, source)) = SHADER_EFFECTS.iter().find(|effect| is_it(effect.0)) {
            return Self::from_shader(source, None);
        }
        Err(unknown(name))
    }

    /// Reads an ISF, Shadertoy, glslCanvas or gl-transitions shader. Its inputs become parameters.
    ///
    /// A fault in the GLSL itself is found by the driver, so it is reported when the effect is first drawn.
    ///
    /// ```
    /// let code = "uniform float level; void main() { gl_FragColor = vec4(level, 0, 0, 1); }";
    /// let mut player = motefx::Player::with_effect(&motefx::Effect::from_shader(code, None)?);
    /// player.set("level", 0.5)?;
    /// # Ok::<(), motefx::Error>(())
    /// ```
    #[cfg(feature = "import")]
    pub fn from_shader(fragment: &str, vertex: Option<&str>) -> Result<Self> {
        Ok(Self::from_data(crate::import::import_shader(fragment, vertex)?.data))
    }

    /// Its parameters and presets.
    pub fn info(&self) -> &EffectInfo {
        &self.info
    }

    /// The paths of the pictures that its shader imports. Give each to [`LayerMut::import`](crate::LayerMut::import).
    pub fn imported_files(&self) -> impl Iterator<Item = &str> {
        self.imports.iter().filter_map(|import| if let Import::File(path) = import { Some(&**path) } else { None })
    }

    /// A Rust effect, given what [`Effect::info`] says of it.
    pub(crate) fn with_tables(name: &str, info: EffectInfo) -> Result<Self> {
        let (_, create) = RUST_EFFECTS.iter().find(|effect| effect.0 == name).ok_or_else(|| unknown(name))?;
        Ok(Self::new(create(), info, Vec::new()))
    }

    #[doc(hidden)]
    pub fn runs_per_lap(&self, has_second: bool) -> f64 {
        self.logic.runs_per_lap(has_second)
    }

    #[doc(hidden)]
    pub fn from_data(ShaderData { info, plan, code, imports }: ShaderData) -> Self {
        Self::new(Box::new(ShaderEffect::new(plan, code, &info)), info, imports)
    }

    #[doc(hidden)]
    pub fn burst() -> Self {
        Self::new(Box::<Burst>::default(), EffectInfo::default(), Vec::new())
    }

    fn new(logic: Box<dyn EffectLogic>, mut info: EffectInfo, imports: Vec<Import>) -> Self {
        info.needs_picture = logic.traits().needs_picture;
        info.attaches = logic.traits().attaches;
        info.takes_model = logic.traits().takes_model;
        Self { logic, info: info.into(), imports: imports.into() }
    }
}

fn unknown(name: &str) -> Error {
    Error::not_one_of(ErrorCode::UnknownEffect, "an effect", name, &Effect::names().collect::<Vec<_>>())
}

impl fmt::Debug for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Effect").field("info", &self.info).finish_non_exhaustive()
    }
}
