package settings

import "errors"

// ReadFile returns the entries of a settings file.
func ReadFile(path string) ([]Entry, error) {
	return nil, errors.New("--config " + Echo(path) + ": settings files cannot be read yet")
}
