package disk

import (
	"encoding/json"
	"fmt"
)

const largestDocument = 64 << 20

// WriteJSON stores value durably. Its type must have a "version" field.
func WriteJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return fmt.Errorf("encoding %s: %w", path, err)
	}
	return Write(path, append(data, '\n'))
}

// ReadJSON loads a document whose "version" is from 1 to newest. A later
// version is an error, so that an old program never rewrites what it cannot read.
func ReadJSON(path string, newest int, value any) error {
	data, _, err := Read(path, largestDocument)
	if err != nil {
		return err
	}
	var header struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	if header.Version < 1 || header.Version > newest {
		return fmt.Errorf("%s has format version %d, and this bed-down reads up to %d", path, header.Version, newest)
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}
