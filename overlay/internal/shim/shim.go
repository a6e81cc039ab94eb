// Package shim supplies what the prebuilt ImGui archive needs to link.
// Import it wherever ImGui could otherwise be linked without it.
package shim
