//! The GLSL that names an effect's parameters, written by the compiler so that the wasm holds no table to write it from.
//! A parameter `size` is `u_size`, and the option `round` of a choice `shape` is `shape_round`.

use super::param::{Kind, Layout};

pub struct Declarations {
    room: [u8; 4096],
    length: usize,
}

impl Declarations {
    pub const fn of(layout: Layout) -> Self {
        let (mut text, mut index) = (Self { room: [0; 4096], length: 0 }, 0);
        text.add(&["uniform vec4 mfx_values["]).number(layout.len()).add(&["];\n"]);
        while index < layout.len() {
            let (name, kind) = layout[index];
            let end = if matches!(kind, Kind::Color) { "]\n" } else { "].x\n" };
            text.add(&["#define u_", name, " mfx_values["]).number(index).add(&[end]);
            let (options, mut value) = (if let Kind::Choice(options) = kind { options } else { &[] }, 0);
            while value < options.len() {
                text.add(&["#define ", name, "_", options[value], " (u_", name, "=="]).number(value).add(&[".)\n"]);
                value += 1;
            }
            index += 1;
        }
        text
    }

    pub const fn bytes(&self) -> &[u8] {
        self.room.split_at(self.length).0
    }

    const fn add(&mut self, mut pieces: &[&str]) -> &mut Self {
        while let [piece, rest @ ..] = pieces {
            self.room.split_at_mut(self.length).1.split_at_mut(piece.len()).0.copy_from_slice(piece.as_bytes());
            (self.length, pieces) = (self.length + piece.len(), rest);
        }
        self
    }

    const fn number(&mut self, number: usize) -> &mut Self {
        if number > 9 {
            self.number(number / 10);
        }
        self.add(&[as_text(&[b'0' + (number % 10) as u8])])
    }
}

pub const fn as_text(bytes: &[u8]) -> &str {
    let Ok(text) = str::from_utf8(bytes) else { panic!("it is made of whole strings") };
    text
}
