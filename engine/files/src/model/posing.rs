//! Where a model's nodes and corners are at some time of a clip.

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use gltf::{Animation, Gltf, Node};

use super::data;

/// The transform of each node, in the model's own space.
pub struct Pose(Vec<Mat4>);

/// The translation, the rotation and the scale of one node, against its parent.
type Local = (Vec3, Quat, Vec3);

fn at_rest(file: &Gltf) -> Vec<Local> {
    let local = |node: Node<'_>| {
        let (translation, rotation, scale) = node.transform().decomposed();
        (translation.into(), Quat::from_array(rotation), scale.into())
    };
    file.nodes().map(local).collect()
}

impl Pose {
    pub fn at_rest(file: &Gltf) -> Self {
        Self::of(file, &at_rest(file))
    }

    fn of(file: &Gltf, locals: &[Local]) -> Self {
        let mut is_child = vec![false; locals.len()];
        file.nodes().flat_map(|node| node.children()).for_each(|child| is_child[child.index()] = true);
        let mut open: Vec<_> = file.nodes().filter(|it| !is_child[it.index()]).map(|it| (it, Mat4::IDENTITY)).collect();
        // A node is placed once, even if a damaged file leads round to it again.
        let mut placed = vec![None; locals.len()];
        while let Some((node, parent)) = open.pop() {
            if placed[node.index()].is_none() {
                let (translation, rotation, scale) = locals[node.index()];
                let own = parent * Mat4::from_scale_rotation_translation(scale, rotation.normalize(), translation);
                placed[node.index()] = Some(own);
                open.extend(node.children().map(|child| (child, own)));
            }
        }
        Self(placed.into_iter().map(|own| own.unwrap_or(Mat4::IDENTITY)).collect())
    }
}

/// How one property of one node changes.
struct Track {
    node: usize,
    property: Property,
    is_stepped: bool,
    keys: Vec<(f32, Vec4)>,
}

pub struct Tracks {
    all: Vec<Track>,
    pub seconds: f32,
}

impl Tracks {
    pub fn of(file: &Gltf, animation: &Animation<'_>) -> Self {
        let tracks = animation.channels().take(3 * super::MOST_NODES).filter_map(|channel| {
            let (reader, interpolation) = (channel.reader(data(file)), channel.sampler().interpolation());
            let values: Vec<Vec4> = match reader.read_outputs()? {
                ReadOutputs::Translations(all) => all.map(|it| Vec3::from(it).extend(0.0)).collect(),
                ReadOutputs::Scales(all) => all.map(|it| Vec3::from(it).extend(0.0)).collect(),
                ReadOutputs::Rotations(all) => all.into_f32().map(Vec4::from).collect(),
                ReadOutputs::MorphTargetWeights(_) => return None,
            };
            // A spline has a tangent on each side of each value. Its values alone are near enough between frames.
            let (first, stride) = if interpolation == Interpolation::CubicSpline { (1, 3) } else { (0, 1) };
            let keys: Vec<_> = reader.read_inputs()?.zip(values.into_iter().skip(first).step_by(stride)).collect();
            let (target, is_stepped) = (channel.target(), interpolation == Interpolation::Step);
            (!keys.is_empty()).then(|| Track {
                node: target.node().index(),
                property: target.property(),
                is_stepped,
                keys,
            })
        });
        let all: Vec<_> = tracks.collect();
        Self { seconds: all.iter().filter_map(|track| Some(track.keys.last()?.0)).fold(0.0, f32::max), all }
    }

    pub fn pose(&self, file: &Gltf, seconds: f32) -> Pose {
        let mut locals = at_rest(file);
        for Track { node, property, is_stepped, keys } in &self.all {
            let next = keys.partition_point(|(time, _)| *time <= seconds);
            let [(start, from), (end, to)] = [next.saturating_sub(1), next.min(keys.len() - 1)].map(|key| keys[key]);
            let share = if *is_stepped || end <= start { 0.0 } else { (seconds - start) / (end - start) };
            let local = &mut locals[*node];
            match property {
                Property::Translation => local.0 = from.lerp(to, share).truncate(),
                Property::Rotation => {
                    local.1 = Quat::from_vec4(from).normalize().slerp(Quat::from_vec4(to).normalize(), share)
                }
                _ => local.2 = from.lerp(to, share).truncate(),
            }
        }
        Pose::of(file, &locals)
    }
}

/// The corners of one mesh, with what moves them: its node, or the joints of its skin.
pub struct Skinning {
    node: usize,
    places: Vec<Vec3>,
    /// For each corner, up to four joints and their weights.
    influences: Vec<([u16; 4], [f32; 4])>,
    /// For each joint, its node and the inverse of that at binding.
    joints: Vec<(usize, Mat4)>,
}

impl Skinning {
    pub fn new(file: &Gltf, node: &Node<'_>, places: Vec<Vec3>, influences: Vec<([u16; 4], [f32; 4])>) -> Self {
        let joints = node.skin().map(|skin| {
            let inverses = skin.reader(data(file)).read_inverse_bind_matrices().into_iter().flatten();
            let inverses = inverses.map(|it| Mat4::from_cols_array_2d(&it)).chain(std::iter::repeat(Mat4::IDENTITY));
            skin.joints().map(|joint| joint.index()).zip(inverses).collect()
        });
        Self { node: node.index(), places, influences, joints: joints.unwrap_or_default() }
    }

    pub fn places(&self, pose: &Pose) -> Vec<Vec3> {
        let joints: Vec<_> = self.joints.iter().map(|(node, inverse)| pose.0[*node] * *inverse).collect();
        let place = |(corner, at): (usize, &Vec3)| match self.influences.get(corner).filter(|_| !joints.is_empty()) {
            Some((indices, weights)) => {
                let moved = |index: &u16| joints.get(usize::from(*index)).map_or(*at, |it| it.transform_point3(*at));
                indices.iter().zip(weights).map(|(index, weight)| moved(index) * *weight).sum()
            }
            None => pose.0[self.node].transform_point3(*at),
        };
        self.places.iter().enumerate().map(place).collect()
    }
}
