#version 330 core

in vec2 local;
flat in vec4 form;
flat in vec4 paint;

out vec4 fragment;

void main() {
    vec2 size = form.xy;
    float corner = form.z, stroke = form.w;

    vec2 beyond = abs(local) - size + corner;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;

    // A fill is a stroke as wide as the shape, so that a hairline fades as it thins.
    float width = stroke > 0.0 ? stroke : 2.0 * min(size.x, size.y);
    float depth = 0.5 - outside;
    fragment = paint * (clamp(depth, 0.0, 1.0) - clamp(depth - width, 0.0, 1.0));
}
