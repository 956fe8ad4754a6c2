// One pass of a filter, from one of a layer's textures to the other.

struct Effect {
    matrix: mat4x4f,
    offset: vec4f,
    // From one tap of a blur to the next.
    stride: vec2f,
    // In strides, or 0 for a colour matrix.
    sigma: f32,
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
    if effect.sigma == 0.0 {
        color = straight(color);
        color = saturate(effect.matrix * select(color, encoded(color), LINEAR) + effect.offset);
        return premultiplied(select(color, decoded(color), LINEAR));
    }
    var total = 1.0;
    for (var tap = 1.0; tap <= ceil(3.0 * effect.sigma + 1.0); tap += 1.0) {
        let weight = exp(-0.5 * tap * tap / (effect.sigma * effect.sigma));
        color += (read(at.xy + effect.stride * tap) + read(at.xy - effect.stride * tap)) * weight;
        total += 2.0 * weight;
    }
    return color / total;
}
