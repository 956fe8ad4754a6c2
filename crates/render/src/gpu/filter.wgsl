// One pass of a filter, from one of a layer's textures to the other.

struct Effect {
    matrix: mat4x4f,
    offset: vec4f,
    direction: vec2f,
    sigma: f32,
    // 0 for a colour matrix.
    reach: f32,
}

@group(0) @binding(0) var<uniform> effect: Effect;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn read(at: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, at / vec2f(textureDimensions(source)), 0.0);
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    var color = textureLoad(source, vec2u(at.xy), 0);
    if effect.reach == 0.0 {
        color = straight(color);
        color = saturate(effect.matrix * select(color, encoded(color), LINEAR) + effect.offset);
        return premultiplied(select(color, decoded(color), LINEAR));
    }
    // One bilinear read between two texels weighs both.
    var total = 1.0;
    for (var near = 1.0; near <= effect.reach; near += 2.0) {
        let spread = vec2f(near, near + 1.0) / effect.sigma;
        let weights = exp(-0.5 * spread * spread);
        let weight = weights.x + weights.y;
        let step = effect.direction * (near + weights.y / max(weight, 1e-20));
        color += (read(at.xy + step) + read(at.xy - step)) * weight;
        total += 2.0 * weight;
    }
    return color / total;
}
