//! Wavefront OBJ, as far as a cloud of points needs it: positions, vertex colours and faces.
//! It is read here and not by a mesh library, because those drop vertices that no face uses.

use super::{mesh::Mesh, text::with_lf_endings};
use crate::error::{Error, ErrorCode, Result, within_limit};
use earcut::Earcut;
use glam::{DVec3, Vec3};

const MAX_TRIANGLES: usize = 5_000_000;
const MAX_VERTICES: usize = 5_000_000;
/// Cutting up a concave face can take time that grows with the square of this.
const MAX_CONCAVE_CORNERS: usize = 10_000;

fn broken<T>(line: usize, why: &str) -> Result<T> {
    Err(Error::new(ErrorCode::SourceFormat, format!("Line {line} of the model {why}.")))
}

pub fn import_obj(bytes: &[u8]) -> Result<Mesh> {
    let text = with_lf_endings(&String::from_utf8_lossy(bytes)).replace("\\\n", " ");
    let mut places = Vec::new();
    let mut colors = Vec::new();
    let mut corners = Vec::new();
    let mut faces = Vec::new();
    for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        let mut words = line.split('#').next().unwrap_or("").split_whitespace();
        match words.next() {
            Some("v") => {
                let numbers: Vec<f64> = words
                    .take(7)
                    .map_while(|word| word.parse().ok().filter(|number: &f64| number.is_finite()))
                    .collect();
                let [x, y, z, ref rest @ ..] = numbers[..] else {
                    return broken(index + 1, "is a vertex without three numbers");
                };
                places.push(DVec3::new(x, y, z));
                colors.push(if let [r, g, b, ..] = *rest { Some(DVec3::new(r, g, b).as_vec3()) } else { None });
                within_limit(places.len(), MAX_VERTICES, "vertices")?;
            }
            Some("f") => {
                let start = corners.len();
                for word in words {
                    match word.split('/').next().and_then(|number| number.parse::<i64>().ok()) {
                        Some(number) => {
                            corners.push(if number < 0 { places.len() as i64 + number } else { number - 1 })
                        }
                        None => return broken(index + 1, "is a face with a corner that is not a number"),
                    }
                }
                faces.push((index + 1, start..corners.len()));
                within_limit(
                    corners.len().saturating_sub(2 * faces.len()).max(faces.len()),
                    MAX_TRIANGLES,
                    "triangles",
                )?;
            }
            _ => {}
        }
    }
    if places.is_empty() {
        return Err(Error::new(ErrorCode::SourceFormat, "The model has no vertices."));
    }
    let places = normalise(&places);
    let mut triangles = Vec::new();
    for (line, face) in faces {
        let known = |&corner: &i64| u32::try_from(corner).ok().filter(|&at| (at as usize) < places.len());
        let Some(face) = corners[face].iter().map(known).collect::<Option<Vec<u32>>>() else {
            return broken(line, "names a vertex that does not exist");
        };
        triangulate(&face, &places, &mut triangles)?;
    }
    // Some programs write colours from 0 to 255.
    let scale = if colors.iter().flatten().any(|color| color.max_element() > 1.5) { 255.0 } else { 1.0 };
    Ok(Mesh { places, colors: colors.into_iter().map(|color| Some(color? / scale)).collect(), triangles })
}

/// Centres the model in a ball of radius 1, in doubles, so that no offset or scale loses its detail.
fn normalise(places: &[DVec3]) -> Vec<Vec3> {
    let (low, high) =
        places.iter().fold((DVec3::MAX, DVec3::MIN), |(low, high), &place| (low.min(place), high.max(place)));
    let centre = low / 2.0 + high / 2.0;
    let extent = (high / 2.0 - low / 2.0).max_element().max(f64::MIN_POSITIVE);
    let boxed = |place: &DVec3| ((*place - centre) / extent).as_vec3();
    let radius = places.iter().map(|place| boxed(place).length()).fold(1e-6, f32::max);
    places.iter().map(|place| boxed(place) / radius).collect()
}

/// The triangles are wound as the face is.
fn triangulate(face: &[u32], places: &[Vec3], triangles: &mut Vec<[u32; 3]>) -> Result<()> {
    let place = |corner: u32| places[corner as usize];
    let facing = |[a, b, c]: [u32; 3]| (place(b) - place(a)).cross(place(c) - place(a));
    let fan = (2..face.len()).map(|at| [face[0], face[at - 1], face[at]]);
    let normal = fan.clone().map(facing).sum::<Vec3>().normalize_or_zero();
    // A fan in which no triangle is turned over covers the face exactly.
    if fan.clone().all(|triangle| facing(triangle).dot(normal) >= -1e-12) {
        triangles.extend(fan);
        return Ok(());
    }
    within_limit(face.len(), MAX_CONCAVE_CORNERS, "corners in a concave face")?;
    let (across, up) = normal.any_orthonormal_pair();
    let mut cut = Vec::<u32>::new();
    let outline = face.iter().map(|&corner| [across, up].map(|axis| f64::from(place(corner).dot(axis))));
    Earcut::new().earcut(outline, &[], &mut cut);
    triangles.extend(cut.as_chunks().0.iter().map(|corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|at| face[at as usize]);
        if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
    }));
    Ok(())
}
