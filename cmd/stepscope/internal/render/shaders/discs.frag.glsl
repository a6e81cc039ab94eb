#version 330 core

uniform float radius; // pixels
uniform float stroke; // pixels; 0 fills

flat in vec2 centre;
flat in vec4 paint;

out vec4 fragment;

void main() {
    float depth = max(radius, 0.5) + 0.5 - distance(gl_FragCoord.xy, centre);
    float hole = stroke > 0.0 ? clamp(depth - stroke, 0.0, 1.0) : 0.0;
    fragment = paint * (clamp(depth, 0.0, 1.0) - hole);
}
