#version 330 core

uniform vec2 size;    // pixels
uniform vec2 picture; // size, in its own units
uniform float blend;
uniform float radius; // pixels
uniform float opacity;
uniform vec4 color;   // transparent to use the ramp
uniform vec4 ramp[4];

in vec2 previous;
in vec2 current;
in float tint;

flat out vec2 centre; // pixels
flat out vec4 paint;  // premultiplied

void main() {
    vec2 place = mix(previous, current, blend) / picture;
    centre = place * size;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);

    // A disc that could fall between pixels is drawn larger and fainter. The
    // twelfth is the area that the soft edge adds.
    float drawn = max(radius, 0.5);
    float strength = radius * radius / (drawn * drawn + 1.0 / 12.0);
    gl_PointSize = 2.0 * drawn + 1.0;

    vec3 stops = clamp(3.0 * tint - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
    vec4 tinted = mix(mix(mix(ramp[0], ramp[1], stops.x), ramp[2], stops.y), ramp[3], stops.z);
    paint = (color.a > 0.0 ? color : tinted) * opacity * strength;
}
