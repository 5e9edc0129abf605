//! glTF models.

use glam::Vec3;
use serde_json::json;

/// One upright triangle on two joints. Only its tip hangs on the second joint, which a clip carries sideways.
fn skinned_triangle() -> Vec<u8> {
    let floats = |numbers: &[f32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let arrays = [
        (floats(&[-0.5, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 1.0, 0.0]), "VEC3", 3),
        (vec![0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0], "VEC4", 3),
        (floats(&[1.0, 0.0, 0.0, 0.0].repeat(3)), "VEC4", 3),
        (floats(&[0.0, 1.0]), "SCALAR", 2),
        (floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0]), "VEC3", 2),
    ];
    let (mut blob, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (bytes, kind, count)) in arrays.into_iter().enumerate() {
        views.push(json!({ "buffer": 0, "byteOffset": blob.len(), "byteLength": bytes.len() }));
        let component = if index == 1 { 5121 } else { 5126 };
        accessors.push(json!({ "bufferView": index, "componentType": component, "type": kind, "count": count }));
        blob.extend(bytes);
    }
    (accessors[0]["min"], accessors[0]["max"]) = (json!([-0.5, 0, 0]), json!([0.5, 1, 0]));
    let text = json!({
        "asset": { "version": "2.0" }, "buffers": [{ "byteLength": blob.len() }], "bufferViews": views, "accessors": accessors,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } }] }],
        "nodes": [{ "mesh": 0, "skin": 0 }, { "children": [2] }, {}],
        "skins": [{ "joints": [1, 2] }],
        "animations": [{ "name": "Walk", "samplers": [{ "input": 3, "output": 4 }],
            "channels": [{ "sampler": 0, "target": { "node": 2, "path": "translation" } }] }],
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: text.to_string().into_bytes().into(), bin: Some(blob.into()) }.to_vec().unwrap()
}

#[test]
fn a_clip_moves_the_corners_that_hang_on_its_joint_and_no_others() {
    let model = roguewright_files::model::read(&skinned_triangle()).unwrap();
    let corners = |frame: usize| &model.parts[0].places[frame * 3..][..3];
    let (at_rest, halfway) = (corners(0), corners(model.clips[1].frame_at(0.5)));
    let moved: Vec<_> = at_rest.iter().zip(halfway).map(|(from, to)| Vec3::distance(*from, *to)).collect();
    assert!(moved[0] == 0.0 && moved[1] == 0.0 && (moved[2] - 0.5).abs() < 1e-4, "{moved:?}");
}
