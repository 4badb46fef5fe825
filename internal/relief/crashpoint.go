//go:build !crashpoints

package relief

// crashPoint marks a step at which the tests kill a build with the crashpoints tag.
func crashPoint(string) {}
