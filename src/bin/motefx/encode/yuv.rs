//! Frames as players assume them to be: limited-range BT.709, with a colour for each two by two pixels.
//!
//! The loops are written so that the compiler does several pixels at once.

const RED: f32 = 0.2126;
const GREEN: f32 = 0.7152;
const BLUE: f32 = 0.0722;
const TO_Y: f32 = 219.0 / 255.0;
const TO_U: f32 = 112.0 / 255.0 / (1.0 - BLUE);
const TO_V: f32 = 112.0 / 255.0 / (1.0 - RED);

/// Fills `planes` with luma, two of colour and perhaps alpha. Both sides must be even.
pub fn to_yuv(pixels: &[[u8; 4]], width: usize, has_alpha: bool, planes: &mut Vec<u8>) {
    let area = pixels.len();
    planes.resize(area * 3 / 2, 0);
    let (lumas, chroma) = planes.split_at_mut(area);
    let (us, vs) = chroma.split_at_mut(area / 4);
    for (luma, &pixel) in lumas.iter_mut().zip(pixels) {
        let [red, green, blue, _] = channels(pixel);
        *luma = rounded(16.0 + TO_Y * luma_of(red, green, blue));
    }
    for (rows, (us, vs)) in pixels.chunks(width * 2).zip(us.chunks_mut(width / 2).zip(vs.chunks_mut(width / 2))) {
        let (upper, lower) = rows.split_at(width);
        let blocks = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
        for ((u, v), (upper, lower)) in us.iter_mut().zip(vs).zip(blocks) {
            [*u, *v] = chroma_of([upper[0], upper[1], lower[0], lower[1]]);
        }
    }
    if has_alpha {
        planes.extend(pixels.iter().map(|pixel| pixel[3]));
    }
}

fn chroma_of(block: [[u8; 4]; 4]) -> [u8; 2] {
    let block = block.map(channels);
    // What cannot be seen has no say in the colour that it shares.
    let cover = block.iter().map(|pixel| pixel[3]).sum::<f32>().max(1.0);
    let [red, green, blue] = [0, 1, 2].map(|at| block.iter().map(|pixel| pixel[at] * pixel[3]).sum::<f32>());
    let luma = luma_of(red, green, blue);
    [rounded(128.0 + TO_U * (blue - luma) / cover), rounded(128.0 + TO_V * (red - luma) / cover)]
}

fn luma_of(red: f32, green: f32, blue: f32) -> f32 {
    RED * red + GREEN * green + BLUE * blue
}

fn channels(pixel: [u8; 4]) -> [f32; 4] {
    let word = u32::from_le_bytes(pixel);
    [0, 8, 16, 24].map(|shift| (word >> shift & 0xff) as f32)
}

/// From 2^23 on, a float's lowest bits are its whole number. `as u8` would check the range of each value apart.
fn rounded(level: f32) -> u8 {
    (level + 8_388_608.0).to_bits() as u8
}
