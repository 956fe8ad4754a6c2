// The one pipeline: six vertices for each entry of the draw list, and no vertex buffer.

// What `variant.rs` leaves switched on.
override DRAWN_FEATURES: u32;
override MASK_FEATURES: u32;
override HAS_CLIPS: bool;
override HAS_LAYERS: bool;

struct Node {
    linear: mat2x2f,
    inverse: mat2x2f,
    translation: vec2f,
    opacity: f32,
}

struct Clip {
    rect: vec4f,
    radii_x: vec4f,
    radii_y: vec4f,
    node: u32,
    parent: u32,
    mask: vec2u,
    softness: vec2f,
}

struct Batch {
    to_clip_space: mat4x4f,
    // The part of the panel to draw.
    area: vec4f,
    // The picture in each slot.
    pictures: array<vec4u, 2>,
    // Not empty if the batch draws no primitives, but the layer in slot 0 over this rectangle.
    layer: vec4f,
    // Not zero under a host's matrix, where the panel's pixels are not the target's.
    target_size: vec2f,
    layer_clip: u32,
    // Two halves.
    panel_size: u32,
}

@group(0) @binding(0) var<storage> words: array<vec4u>;
@group(0) @binding(1) var<storage> entries: array<u32>;
@group(0) @binding(2) var<storage> nodes: array<Node>;
@group(0) @binding(3) var<storage> clips: array<Clip>;
@group(0) @binding(4) var coverage_atlas: texture_2d_array<f32>;
@group(0) @binding(5) var color_atlas: texture_2d_array<f32>;
@group(0) @binding(6) var bilinear: sampler;
@group(1) @binding(0) var<uniform> batch: Batch;
@group(1) @binding(1) var slot_0: texture_2d<f32>;
@group(1) @binding(2) var slot_1: texture_2d<f32>;
@group(1) @binding(3) var slot_2: texture_2d<f32>;
@group(1) @binding(4) var slot_3: texture_2d<f32>;
@group(1) @binding(5) var slot_4: texture_2d<f32>;
@group(1) @binding(6) var slot_5: texture_2d<f32>;
@group(1) @binding(7) var slot_6: texture_2d<f32>;
@group(1) @binding(8) var slot_7: texture_2d<f32>;

// Set on the index of a record that is a triangle.
const IS_TRIANGLE = 1u << 31u;

// In software a read from a buffer costs more than all the arithmetic of a rounded box, so what every pixel
// needs is read once for each vertex.
struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) panel: vec2f,
    // The record, the first clip that can cut it, and the primitive's tag and body.
    @location(1) @interpolate(flat, either) indices: vec4u,
    // The node's inverse. Then its translation, its opacity, and 1 if every pixel of the quad has just `color`.
    @location(2) @interpolate(flat, either) inverse: vec4f,
    @location(3) @interpolate(flat, either) node: vec4f,
    // The rest of the primitive, which for a triangle is its source.
    @location(4) @interpolate(flat, either) color: vec4f,
    @location(5) @interpolate(flat, either) rect: vec4f,
    @location(6) @interpolate(flat, either) outline: vec4f,
    @location(7) @interpolate(flat, either) radii_x: vec4f,
    @location(8) @interpolate(flat, either) radii_y: vec4f,
    @location(9) @interpolate(flat, either) first: vec4u,
    @location(10) @interpolate(flat, either) second: vec4u,
    @location(11) @interpolate(flat, either) third: vec4u,
}

fn varyings(at: vec2f, record: u32, clip: u32, node: Node, shown: Primitive, is_plain: bool) -> Varyings {
    return Varyings(
        batch.to_clip_space * vec4f(at, 0.0, 1.0),
        at,
        vec4u(record, clip, shown.tag, shown.body),
        vec4f(node.inverse[0], node.inverse[1]),
        vec4f(node.translation, node.opacity, f32(is_plain)),
        shown.color, shown.rect, shown.outline, shown.radii_x, shown.radii_y, shown.first, shown.second, shown.third,
    );
}

// The upright rectangle around a rectangle after a linear map and a shift.
fn around(rect: vec4f, linear: mat2x2f, shift: vec2f) -> vec4f {
    let low = mat2x2f(linear[0] * rect.x, linear[1] * rect.y);
    let high = mat2x2f(linear[0] * rect.z, linear[1] * rect.w);
    return vec4f(
        min(low[0], high[0]) + min(low[1], high[1]) + shift,
        max(low[0], high[0]) + max(low[1], high[1]) + shift,
    );
}

fn grown(rect: vec4f, by: vec2f) -> vec4f {
    return rect + vec4f(-by, by);
}

// The part of a quad that has pixels whose colour a rectangle can reach.
fn trimmed(quad: vec4f, rect: vec4f, margin: vec2f) -> vec4f {
    return vec4f(max(quad.xy, floor(rect.xy - margin)), min(quad.zw, ceil(rect.zw + margin)));
}

// How much of the panel one of the target's pixels spans near a point, or nothing without a host's matrix.
fn projected_margin(at: vec2f) -> vec2f {
    if batch.target_size.x == 0.0 {
        return vec2f(0.0);
    }
    let matrix = batch.to_clip_space;
    let point = matrix * vec4f(at, 0.0, 1.0);
    let scale = batch.target_size * 0.5 / max(point.w * point.w, 1e-9);
    let across = (matrix[0].xy * point.w - point.xy * matrix[0].w) * scale;
    let down = (matrix[1].xy * point.w - point.xy * matrix[1].w) * scale;
    let area = max(abs(across.x * down.y - across.y * down.x), 1e-9);
    return min(vec2f(abs(down.x) + abs(down.y), abs(across.x) + abs(across.y)) / area, vec2f(64.0));
}

// Whether a clip leaves all of a quad as it is.
fn spares(clip: Clip, node: Node, quad: vec4f) -> bool {
    let local = around(quad - node.translation.xyxy, node.inverse, vec2f(0.0));
    let room = vec4f(local.xy - clip.rect.xy, clip.rect.zw - local.zw);
    let is_off_corners = all((room.xzzx >= clip.radii_x) | (room.yyww >= clip.radii_y));
    return clip.mask.y == 0u && all(room >= clip.softness.xyxy) && is_off_corners;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = index % 6u;
    var record = 0u;
    var bounds = batch.layer;
    var first_clip = batch.layer_clip;
    var own_node = Node();
    var primitive = Primitive();
    var is_plain = false;
    if batch.layer.z <= batch.layer.x {
        record = entries[index / 6u];
        let head = words[record + 1u];
        let node = nodes[head.x >> 8u];
        if record == 0u || node.opacity == 0.0 {
            return Varyings();
        }
        own_node = node;
        first_clip = head.y;
        if uses(DRAWN_FEATURES, TRIANGLES) && (head.x & 7u) == TRIANGLE {
            let at = node.linear * floats(record + 2u + min(corner, 2u)).xy + node.translation;
            let source_distance = words[record + 5u].w;
            if source_distance != 0u {
                primitive = read_primitive(record - source_distance, DRAWN_FEATURES);
            }
            return varyings(at, record | IS_TRIANGLE, first_clip, node, primitive, false);
        }
        primitive = read_primitive(record, DRAWN_FEATURES);
        // A magnified glyph fades out over more than the half pixel that other edges take.
        let is_soft = (head.x & 7u) == GLYPH && node.linear[0].x != 1.0;
        bounds = around(grown(primitive.rect, vec2f(select(0.0, 0.5, is_soft))), node.linear, node.translation);
        is_plain = (head.x & 0xffu) == SOLID && node.linear[0].y == 0.0 && node.linear[1].x == 0.0;
    }

    // The quad is upright and on whole pixels, which keeps positions exact and makes it easy to crop. Most quads
    // then need no clip in the fragment shader.
    let seen = trimmed(batch.area, bounds, vec2f(0.0));
    let margin = projected_margin((seen.xy + seen.zw) * 0.5);
    var quad = trimmed(grown(batch.area, margin), bounds, margin);
    var index_of_clip = first_clip;
    for (var depth = 0u; index_of_clip != 0u && depth < arrayLength(&clips); depth++) {
        let clip = clips[index_of_clip];
        let node = nodes[clip.node];
        quad = trimmed(quad, around(clip.rect, node.linear, node.translation), margin);
        if index_of_clip == first_clip && spares(clip, node, grown(quad, margin)) {
            first_clip = clip.parent;
        }
        index_of_clip = clip.parent;
    }
    if any(quad.zw <= quad.xy) {
        return Varyings();
    }
    let at = select(quad.xy, quad.zw, ((vec2u(0x32u, 0x2cu) >> vec2u(corner)) & vec2u(1u)) != vec2u(0u));
    is_plain = is_plain && first_clip == 0u && all(quad.xy - margin >= bounds.xy) && all(quad.zw + margin <= bounds.zw);
    return varyings(at, record, first_clip, own_node, primitive, is_plain);
}

fn in_node(pixel: Pixel, inverse: mat2x2f, translation: vec2f) -> Pixel {
    return pixel_at(inverse * (pixel.at - translation), inverse * pixel.steps);
}

fn clip_coverage(first: u32, panel: Pixel) -> f32 {
    var coverage = 1.0;
    var index = first;
    for (var depth = 0u; index != 0u && coverage > 0.0 && depth < arrayLength(&clips); depth++) {
        let clip = clips[index];
        let pixel = in_node(panel, nodes[clip.node].inverse, nodes[clip.node].translation);
        let inside = min(pixel.at - clip.rect.xy, clip.rect.zw - pixel.at);
        let fade = select(vec2f(1.0), saturate(inside / max(clip.softness, vec2f(1e-6))), clip.softness > vec2f(0.0));
        coverage *= rounded_coverage(clip.rect, clip.radii_x, clip.radii_y, pixel) * fade.x * fade.y;
        var hidden = select(0.0, 1.0, clip.mask.y != 0u);
        if MASK_FEATURES != 0u {
            for (var record = clip.mask.x; record < clip.mask.y; record += words[record + 1u].w) {
                hidden *= 1.0 - shade(read_primitive(record, MASK_FEATURES), pixel, MASK_FEATURES).a;
            }
        }
        coverage *= 1.0 - hidden;
        index = clip.parent;
    }
    return coverage;
}

fn for_target(color: vec4f) -> vec4f {
    if LINEAR {
        return premultiplied(decoded(straight(color)));
    }
    return color;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let steps = mat2x2f(dpdx(in.panel), dpdy(in.panel));
    if in.node.w != 0.0 {
        return for_target(in.color * in.node.z);
    }
    let panel = pixel_at(in.panel, steps);
    var coverage = 1.0;
    if HAS_CLIPS {
        coverage = clip_coverage(in.indices.y, panel);
    }
    if HAS_LAYERS && in.indices.x == 0u {
        let at = (panel.at - batch.layer.xy) / vec2f(textureDimensions(slot_0));
        return textureSampleLevel(slot_0, bilinear, at, 0.0) * coverage;
    }
    var pixel = in_node(panel, mat2x2f(in.inverse.xy, in.inverse.zw), in.node.xy);
    var color = vec4f(coverage * in.node.z);
    if uses(DRAWN_FEATURES, TRIANGLES) && in.indices.x >= IS_TRIANGLE {
        let record = in.indices.x - IS_TRIANGLE;
        let a = floats(record + 2u);
        let b = floats(record + 3u) - a;
        let c = floats(record + 4u) - a;
        let rest = words[record + 5u];
        let to_weights = mat2x2f(c.y, -b.y, -c.x, b.x) * (1.0 / (b.x * c.y - b.y * c.x));
        let weights = to_weights * (pixel.at - a.xy);
        let first = unpack4x8unorm(rest.x);
        let mixed = first + (unpack4x8unorm(rest.y) - first) * weights.x + (unpack4x8unorm(rest.z) - first) * weights.y;
        // The vertex stage crops quads to the panel, which it cannot do for a triangle.
        color *= premultiplied(saturate(mixed)) * rect_coverage(batch.area, panel);
        pixel = pixel_at(a.zw + mat2x2f(b.zw, c.zw) * weights, mat2x2f(b.zw, c.zw) * to_weights * pixel.steps);
    }
    var primitive = Primitive(
        in.indices.z, in.indices.w, in.color, in.rect, in.outline, in.radii_x, in.radii_y, in.first, in.second, in.third,
    );
    if uses(DRAWN_FEATURES, BACKDROP) && (primitive.tag & 7u) == IMAGE && uses(primitive.first.z, BACKDROP) {
        // It lies still on the panel however the element is transformed, and only the shape is left to `shade`.
        let scene = read_slot(primitive.first, panel.at / vec2f(halves(batch.panel_size)), 0u);
        primitive.color *= select(scene, premultiplied(encoded(straight(scene))), LINEAR);
        primitive.tag ^= IMAGE ^ SOLID;
    }
    if primitive.tag != 0u && color.a > 0.0 {
        color *= shade(primitive, pixel, DRAWN_FEATURES);
    }
    return for_target(color);
}
