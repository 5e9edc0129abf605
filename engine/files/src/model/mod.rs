//! glTF models, read into what the 3D view draws: triangles, and their corners' places in each frame of each clip.
//!
//! A model is scaled to one cell wide, or one and a half high, with its feet at 0 and its face toward the east. Only
//! base colours and their pictures are kept, and morph targets are left out.

mod posing;

use std::io;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::Vec3;
use gltf::buffer::{Buffer, Source};
use gltf::{Gltf, Node, Primitive};

use posing::{Pose, Skinning};

/// The most corners that a model may have, since each is kept for every frame.
pub const MOST_VERTICES: usize = 30_000;
const MOST_PARTS: usize = 256;
const MOST_NODES: usize = 4096;
const FRAMES_A_SECOND: f32 = 24.0;
const MOST_FRAMES: usize = 32;
const TALLEST: f32 = 1.5;
/// The words by which the clips for standing, walking and attacking are known.
const CLIP_NAMES: [&[&str]; 3] = [&["idle", "stand"], &["walk", "run", "move", "fly"], &["attack", "cast", "shoot"]];

#[derive(Debug)]
pub struct Model {
    pub parts: Vec<Part>,
    /// For standing, walking and attacking.
    pub clips: [Clip; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub frames: Range<usize>,
    pub seconds: f32,
}

/// The triangles that share a material.
#[derive(Debug, Default)]
pub struct Part {
    pub indices: Vec<u32>,
    /// For each corner. They are in sRGB.
    pub colors: Vec<[u8; 4]>,
    pub uvs: Vec<[f32; 2]>,
    /// The places of all corners in the first frame, then in the second, and so on.
    pub places: Vec<Vec3>,
    /// A PNG or JPEG file.
    pub picture: Option<Vec<u8>>,
}

impl Clip {
    /// The frame that shows after so long, round and round.
    pub fn frame_at(&self, seconds: f32) -> usize {
        let share = (seconds / self.seconds.max(0.01)).rem_euclid(1.0);
        self.frames.start + ((share * self.frames.len() as f32) as usize).min(self.frames.len().saturating_sub(1))
    }
}

fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::other(cause.into())
}

fn damaged() -> io::Error {
    refusal("it is damaged, or cut short")
}

pub fn check_header(bytes: &[u8]) -> io::Result<()> {
    if bytes.starts_with(b"glTF") { Ok(()) } else { Err(refusal("it is not binary glTF. Export the model as .glb")) }
}

/// The file's own data, for the readers of the crate `gltf`.
fn data<'a>(file: &'a Gltf) -> impl Fn(Buffer<'_>) -> Option<&'a [u8]> + Clone {
    |buffer| file.blob.as_deref().filter(|_| matches!(buffer.source(), Source::Bin))
}

pub fn read(bytes: &[u8]) -> io::Result<Model> {
    check_header(bytes)?;
    let parse = || bake(&Gltf::from_slice(bytes).map_err(|cause| refusal(format!("it is no sound glTF: {cause}")))?);
    catch_unwind(AssertUnwindSafe(parse)).unwrap_or_else(|_| Err(damaged()))
}

fn bake(file: &Gltf) -> io::Result<Model> {
    if file.buffers().any(|buffer| !matches!(buffer.source(), Source::Bin)) {
        return Err(refusal("some of it is in other files. Export it as one .glb"));
    }
    let primitives = file.nodes().flat_map(|node| {
        let all = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
        all.filter(|it| it.mode() == gltf::mesh::Mode::Triangles).map(move |primitive| (node.clone(), primitive))
    });
    let primitives: Vec<_> = primitives.take(MOST_PARTS + 1).collect();
    let counts = primitives.iter().filter_map(|(_, it)| it.get(&gltf::Semantic::Positions)).map(|it| it.count());
    let corners = counts.fold(0, usize::saturating_add);
    let longest = file.accessors().map(|it| it.count()).max().unwrap_or_default();
    if corners > MOST_VERTICES || longest > 12 * MOST_VERTICES {
        return Err(refusal(format!("it has more than the limit of {MOST_VERTICES} vertices")));
    } else if primitives.len() > MOST_PARTS || file.nodes().len() > MOST_NODES {
        return Err(refusal(format!("it has more than the limit of {MOST_PARTS} meshes or {MOST_NODES} nodes")));
    } else if corners == 0 {
        return Err(refusal("it has no triangles"));
    }

    let (clips, poses) = poses(file);
    let mut sources: Vec<(Option<usize>, Vec<Skinning>)> = Vec::new();
    let mut parts: Vec<Part> = Vec::new();
    for (node, primitive) in &primitives {
        // Meshes without a picture all go into one part, so that most models are one draw call.
        let image = picture_of(primitive).map(|image| image.index());
        let place = sources.iter().position(|(known, _)| *known == image).unwrap_or(sources.len());
        if place == sources.len() {
            sources.push((image, Vec::new()));
            parts.push(Part { picture: picture_of(primitive).and_then(|it| bytes_of(file, &it)), ..Part::default() });
        }
        sources[place].1.push(add(file, node, primitive, &mut parts[place]).ok_or_else(damaged)?);
    }
    for (part, (_, meshes)) in parts.iter_mut().zip(&sources) {
        part.places = poses.iter().flat_map(|pose| meshes.iter().flat_map(|mesh| mesh.places(pose))).collect();
    }
    fit(&mut parts).ok_or_else(damaged)?;
    Ok(Model { parts, clips })
}

/// The clips, and the poses that are their frames. The first pose is the model at rest.
fn poses(file: &Gltf) -> ([Clip; 3], Vec<Pose>) {
    let mut poses = vec![Pose::at_rest(file)];
    let found = CLIP_NAMES.map(|words| {
        let is_named = |name: &str| words.iter().any(|word| name.to_lowercase().contains(word));
        file.animations().find(|animation| animation.name().is_some_and(is_named))
    });
    // Clips with other names say nothing of their use, and the first is then played all the time.
    let found = if found.iter().all(Option::is_none) { [file.animations().next(), None, None] } else { found };
    let mut last = Clip { frames: 0..1, seconds: 1.0 };
    let clips = found.map(|animation| {
        if let Some(tracks) = animation.map(|animation| posing::Tracks::of(file, &animation)) {
            let count = ((tracks.seconds * FRAMES_A_SECOND).ceil() as usize).clamp(1, MOST_FRAMES);
            last = Clip { frames: poses.len()..poses.len() + count, seconds: tracks.seconds };
            poses.extend((0..count).map(|frame| tracks.pose(file, tracks.seconds * frame as f32 / count as f32)));
        }
        last.clone()
    });
    (clips, poses)
}

fn picture_of<'a>(primitive: &Primitive<'a>) -> Option<gltf::Image<'a>> {
    Some(primitive.material().pbr_metallic_roughness().base_color_texture()?.texture().source())
}

fn bytes_of(file: &Gltf, image: &gltf::Image<'_>) -> Option<Vec<u8>> {
    let gltf::image::Source::View { view, .. } = image.source() else { return None };
    Some(file.blob.as_ref()?.get(view.offset()..)?.get(..view.length())?.to_vec())
}

/// Adds a mesh's triangles and colours to a part, and returns what places its corners.
fn add(file: &Gltf, node: &Node<'_>, primitive: &Primitive<'_>, part: &mut Part) -> Option<Skinning> {
    let reader = primitive.reader(data(file));
    let places: Vec<_> = reader.read_positions()?.map(Vec3::from).collect();
    let (first, count) = (part.colors.len() as u32, places.len());
    let indices: Vec<_> =
        reader.read_indices().map_or_else(|| (0..count as u32).collect(), |it| it.into_u32().collect());
    if indices.iter().any(|index| *index as usize >= count) {
        return None;
    }
    part.indices.extend(indices.chunks_exact(3).flatten().map(|index| first + index));
    let base = primitive.material().pbr_metallic_roughness().base_color_factor();
    let own = reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgba_f32());
    part.colors.extend(own.chain(std::iter::repeat([1.0; 4])).take(count).map(|own| {
        let [red, green, blue] = [0, 1, 2].map(|part| ((base[part] * own[part]).powf(1.0 / 2.2) * 255.0).round() as u8);
        [red, green, blue, u8::MAX]
    }));
    let uvs = reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32());
    part.uvs.extend(uvs.chain(std::iter::repeat([0.0; 2])).take(count));
    let joints = reader.read_joints(0).zip(reader.read_weights(0));
    let joints = joints.map(|(joints, weights)| joints.into_u16().zip(weights.into_f32()).collect());
    Some(Skinning::new(file, node, places, joints.unwrap_or_default()))
}

/// Scales, centres and turns all frames alike, by the model at rest. `None` if it has no size.
fn fit(parts: &mut [Part]) -> Option<()> {
    let at_rest = parts.iter().flat_map(|part| &part.places[..part.colors.len()]);
    let (low, high) = at_rest.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
    let (size, feet) = (high - low, ((low + high) / 2.0).with_y(low.y));
    let scale = 1.0 / size.x.max(size.z).max(size.y / TALLEST);
    for place in parts.iter_mut().flat_map(|part| &mut part.places) {
        let own = (*place - feet) * scale;
        *place = Some(Vec3::new(own.z, own.y, -own.x)).filter(|it| it.is_finite())?;
    }
    Some(())
}
