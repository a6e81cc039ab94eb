// Package shim supplies what the prebuilt archives of ImGui and SDL need to link.
// Import it wherever ImGui could otherwise be linked without it.
package shim
