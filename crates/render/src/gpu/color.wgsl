// Conversions that both shaders use.

// Whether the target blends in linear light.
override LINEAR: bool = false;

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn straight(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

// Both take and give straight alpha.
fn decoded(color: vec4f) -> vec4f {
    let curve = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
}

fn encoded(color: vec4f) -> vec4f {
    let curve = 1.055 * pow(max(color.rgb, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curve, color.rgb * 12.92, color.rgb <= vec3f(0.0031308)), color.a);
}
