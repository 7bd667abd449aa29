//! No sequence of calls panics, hangs or upsets GL, whatever they are given. `MOTEFX_RUNS=1000` tries more of them.

use super::{
    image::{GREEN, assert_color, chart, solid},
    rig::{COUNTER, Gpu, shader, still},
};
use motefx::{
    BlendMode, Easing, Effect, Fit, Glide, Keyframe, Model, Picture, Player, Result, Source, Step, Target, Trigger,
    Value, random::Random,
};

/// None is a time that is both allowed and slow to replay.
const NUMBERS: [f64; 14] =
    [0.0, -0.0, 0.3, 0.5, 1.0, 2.0, -1.0, 1e-300, 1e9, f64::MAX, f64::MIN, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
const WORDS: [&str; 10] = ["", " ", "nan", "1e999", "red", "#12", "1 2", "rgb(1e99 nan 0)", "classic", "é\0"];
const EASINGS: [&str; 4] = ["linear", "steps(3)", "cubic-bezier(0, 9e8, 1, -9e8)", "linear(9e8 9e8%, 0 -9e8%)"];
const INDICES: [usize; 6] = [0, 0, 0, 1, 2, usize::MAX];
const SIDES: [u32; 8] = [1, 2, 9, 16, 16, 33, 0, u32::MAX];

struct Caller {
    random: Random,
    effects: Vec<Effect>,
    model: Model,
}

impl Caller {
    fn below(&mut self, count: usize) -> usize {
        (self.random.unit() * count as f32) as usize
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }

    fn number(&mut self) -> f64 {
        self.pick(&NUMBERS)
    }

    fn place(&mut self) -> Option<[f32; 2]> {
        Some([self.number() as f32, self.number() as f32]).filter(|_| self.below(5) > 0)
    }

    /// Never the first, which has feedback: that would replay all of the layers beneath it, hundreds of times.
    fn effect(&mut self) -> Effect {
        let index = 1 + self.below(self.effects.len() - 1);
        self.effects[index].clone()
    }

    fn easing(&mut self) -> Easing {
        self.pick(&EASINGS).parse().unwrap()
    }

    fn glide(&mut self) -> Glide {
        Glide::new(self.number()).easing(self.easing())
    }

    fn picture(&mut self) -> Result<Picture> {
        let [width, height] = [self.pick(&SIDES), self.pick(&SIDES)];
        let bytes = (width as usize).saturating_mul(height as usize).min(2000) * 4;
        Picture::from_rgba(width, height, vec![self.pick(&[0, 200]); bytes])
    }

    fn source(&mut self) -> Result<Source> {
        Ok(if self.below(4) == 0 { self.model.clone().into() } else { self.picture()?.into() })
    }

    /// One of the layer's parameters, or a word that is none, with a value that may be of any kind.
    fn setting(&mut self, player: &Player, layer: usize) -> (String, Value) {
        let params = player.layer_info(layer).map(|info| &info.params);
        let Some((name, param)) = params.and_then(|params| params.get_index(self.below(params.len() + 2))) else {
            return (self.pick(&["opacity", "step", ""]).into(), self.number().into());
        };
        let value = match self.below(8) {
            0 => self.pick(&WORDS).into(),
            1 => Value::Vector((0..self.below(6)).map(|_| self.number()).collect()),
            // Millions of particles are allowed, and only slow.
            _ if name == "count" => self.pick(&[-1.0, 0.0, 50.0, f64::NAN]).into(),
            _ if !param.options.is_empty() => self.pick(&param.options).into(),
            _ => self.number().into(),
        };
        (name.clone(), value)
    }

    fn keyframes(&mut self, player: &Player, layer: usize) -> Vec<Keyframe> {
        let keyframe = |_| {
            let (name, value) = self.setting(player, layer);
            let time_s = if self.below(4) == 0 { self.number() } else { 0.5 };
            let keyframe = Keyframe::at(time_s).easing(self.easing());
            if self.below(4) == 0 { keyframe.reset(&name) } else { keyframe.set(&name, value) }
        };
        (0..2).map(keyframe).collect()
    }

    fn change_layer(&mut self, player: &mut Player) -> Result<()> {
        let index = self.pick(&INDICES);
        let (name, value) = self.setting(player, index);
        let keyframes = self.keyframes(player, index);
        let mut layer = player.layer(index)?;
        match self.below(13) {
            0 => layer.set_preset(self.pick(&WORDS))?,
            1 => layer.glide(&name, value, &self.glide())?,
            2 => layer.reset(&name)?,
            3 => layer.set_tween(Some(self.glide())),
            4 => layer.set_opacity(self.number())?,
            5 => layer.set_blend(self.pick(&[BlendMode::Normal, BlendMode::Add])),
            6 | 7 => layer.set_keyframes(&keyframes)?,
            8 => layer.repeat_keyframes(self.number())?,
            9 => layer.import(self.pick(&WORDS), self.picture()?)?,
            _ => layer.set(&name, value)?,
        };
        layer.get(&name).map(drop)
    }

    fn call(&mut self, player: &mut Player, gpu: &mut Gpu, target: Target) -> Result<()> {
        match self.below(40) {
            0 => drop(player.add_layer(&self.effect())?.set("count", 200)?),
            1 => player.remove_layer(self.pick(&INDICES))?,
            2 => player.move_layer(self.pick(&INDICES), self.pick(&INDICES))?,
            3 => player.set_source(self.source()?),
            4 => player.clear_source(),
            5 => player.set_morph_target(self.picture().ok()),
            6 => player.set_mask(self.picture().ok()),
            7 => player.set_fit(self.pick(&[Fit::Cover, Fit::Contain, Fit::Fill])),
            8 => player.set_seed(self.number()),
            9 => player.set_speed(self.pick(&[0.0, 1e-300, 2.0, -1.0, f64::NAN, f64::INFINITY]))?,
            10 | 11 => player.advance(self.number()),
            12 | 13 => player.seek(self.number())?,
            14 => player.set_pointer(self.place(), self.below(2) == 0),
            15 => player.click(self.place()),
            16 => {
                let scroll = Trigger::Scroll(self.number() as f32);
                player.set_trigger(self.pick(&[Trigger::Loop, Trigger::Switch(true), scroll]));
            }
            17 => player.set_sound(self.number() as f32, &vec![self.number() as f32; self.pick(&[0, 3, 5000])]),
            18 | 19 => {
                let steps = (0..self.below(5)).filter_map(|_| Some(Step::new(self.source().ok()?).hold(self.number())));
                player.set_steps(steps)?;
            }
            20 => player.set_step(Some(self.number()).filter(|_| self.below(3) > 0))?,
            21 => player.next_step(),
            22 => player.previous_step(),
            23 => player.go_to_step(self.pick(&INDICES))?,
            24 => *player = player.clone(),
            25 => player.render(gpu.renderer(), Target { width: self.pick(&SIDES), ..target })?,
            26..30 => drop(gpu.try_snapshot(player, [self.pick(&SIDES), self.pick(&SIDES)])?),
            _ => self.change_layer(player)?,
        }
        Ok(())
    }
}

#[test]
fn no_sequence_of_calls_panics_or_hangs() {
    let sound = r#"/*{ "INPUTS": [{ "NAME": "bands", "TYPE": "audioFFT" }, { "NAME": "side", "TYPE": "float", "MAX": 9 }],
        "PASSES": [{ "TARGET": "a", "WIDTH": "$side / $side * $side", "HEIGHT": "sqrt($side)" }] }*/
        void main() { gl_FragColor = IMG_THIS_PIXEL(bands); }"#;
    let users = [COUNTER, sound, "vec4 transition(vec2 p) { return getToColor(p) * progress; }"].map(shader);
    // Fluid is to the player what COUNTER is, and far slower to replay.
    let ours = Effect::names().filter(|&name| name != "fluid").map(|name| Effect::named(name).unwrap());
    let mut caller = Caller {
        random: Random::new(1, 0),
        effects: users.into_iter().chain(ours).collect(),
        model: Model::from_obj(b"v 0 0 0\nv 1 0 0").unwrap(),
    };
    let mut gpu = Gpu::embedded();
    let target = gpu.target([33, 8], [0.0; 4]);
    let runs: usize = std::env::var("MOTEFX_RUNS").map_or(51, |runs| runs.parse().unwrap());
    for run in 0..runs {
        println!("Run {run}");
        let mut player = Player::with_effect(&caller.effects[run % caller.effects.len()]);
        player.set_source(chart([16, 16]).picture());
        let _ = player.set("count", 200);
        for _ in 0..40 {
            if let Err(error) = caller.call(&mut player, &mut gpu, target) {
                assert!(error.message().len() > 10, "{error:?}");
            }
            assert!(player.time().is_finite() && player.poster_time().is_finite());
            assert!(player.step().is_none_or(f64::is_finite));
            player.is_animating();
        }
    }
    let mut player = still();
    player.set_source(solid(GREEN));
    assert_color(gpu.color(&mut player), GREEN);
}
